//! Measures how each player plays, from the moves alone.

use anyhow::{Result, ensure};
use zeitnot_analysis::names::{has_words, no_such_player};
use zeitnot_analysis::style::{Styles, Tally};
use zeitnot_formats::pgn::Repeats;

use crate::{Context, Source, WithRepeats};

pub struct Request {
    pub sources: Vec<Source>,
    /// Words of the names that are wanted. With none, everyone is.
    pub players: Vec<String>,
    pub least_games: u64,
}

pub fn run(request: &Request, context: &Context) -> Result<WithRepeats<Styles>> {
    let Request { sources, players, least_games } = request;
    let is_wanted = |name: &str| players.is_empty() || players.iter().any(|wanted| has_words(name, wanted));
    let (mut tally, mut repeats) = (Tally::of(&is_wanted), Repeats::default());
    for input in context.files(sources) {
        let name = input.name().to_owned();
        for game in context.new_games(input, &mut repeats) {
            context.keep(tally.add(&game).map_err(|cause| game.problem(&name, cause)));
        }
    }
    context.check_cancelled()?;
    context.tell_of_repeats(repeats.count());
    ensure!(tally.names().next().is_some(), "there is no game with moves to measure");
    for wanted in players {
        ensure!(tally.names().any(|name| has_words(name, wanted)), no_such_player(wanted, tally.names()));
    }
    let mut styles = tally.styles();
    styles.players.retain(|player| player.games >= *least_games);
    ensure!(!styles.players.is_empty(), "no player that was asked for has {least_games} games");
    Ok(WithRepeats::new(styles, repeats.count()))
}
