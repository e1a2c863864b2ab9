//! What one player's games say: what to work on, or how to prepare against them.

mod playouts;

use std::sync::Once;

use anyhow::{Result, anyhow};
use zeitnot_analysis::scoring::{Key, Store, Subject};
use zeitnot_coach::find::Filter;
use zeitnot_coach::player::{Profile, Scrutiny, Settings};
use zeitnot_coach::prepare::{Dossier, Tree};
use zeitnot_coach::{Gathering, OwnGame, OwnGames};
use zeitnot_formats::pgn::Repeats;
use zeitnot_jobs::{Flow, Job};
use zeitnot_people::Scout;
use zeitnot_players::{Build, Player};
use zeitnot_protocol::{Control, EngineError};
use zeitnot_rules::Color;

use self::playouts::Playouts;
pub use self::playouts::level_for;
use crate::{Context, Source};

pub const USUAL_NODES: u64 = 20_000;
pub const USUAL_GAMES: usize = 300;

/// Whose games, and which of them.
pub struct Games {
    pub sources: Vec<Source>,
    /// Words of the name.
    pub player: String,
    /// Its own `player` is not used.
    pub filter: Filter,
}

impl Games {
    pub fn read(&self, context: &Context) -> Result<OwnGames> {
        let filter = Filter { player: Some(self.player.clone()), ..self.filter.clone() };
        let (mut gathering, mut repeats) = (Gathering::new(&self.player), Repeats::default());
        for input in context.files(&self.sources) {
            context.new_games(input, &mut repeats).for_each(|game| gathering.add(&game));
        }
        context.check_cancelled()?;
        context.tell_of_repeats(repeats.count());
        let mut own = gathering.finish().map_err(|cause| anyhow!(cause))?;
        if !self.filter.is_empty() {
            own.games
                .retain(|game| filter.colour.is_none_or(|colour| colour == game.colour) && filter.passes(&game.pgn));
        }
        anyhow::ensure!(!own.games.is_empty(), "none of the games of {} passes the filters", own.name);
        Ok(own)
    }
}

pub struct Request {
    pub games: Games,
    pub settings: Settings,
    /// Only so many of the latest games are analysed.
    pub most_analysed: usize,
}

pub fn profile(request: &Request, context: &Context) -> Result<Profile> {
    let own = request.games.read(context)?;
    let first = own.games.len().saturating_sub(request.most_analysed);
    let mut scrutinies = vec![None; first];
    scrutinies.extend(scrutinise(&own.games[first..], request.settings, context)?.into_iter().map(Some));
    Ok(Profile::new(&own, &scrutinies, request.settings.unrated))
}

/// From the store, where it has them.
pub fn scrutinise(games: &[OwnGame], settings: Settings, context: &Context) -> Result<Vec<Scrutiny>> {
    let ours = Player::builtin();
    let build = Build::of(&ours, &[])?.store_key("scrutiny", &[]) + zeitnot_people::SIGNATURE;
    let (store, warning, mut all) = (context.store.clone().map(Store::new), Once::new(), Vec::new());
    let work = |(scout, playouts): &mut (Scout, Playouts), own: &&OwnGame, job: &Job<'_>| {
        let subject = Subject { side: Some(own.colour), ..Subject::of(&own.pgn) };
        let key = Key::new(&build, &(settings, Scrutiny::circumstances(own)), &subject);
        if let Some(stored) = store.as_ref().and_then(|store| store.get(&key)) {
            return Ok(Some(stored));
        }
        let control = Control::cancelled_by(job.cancel_flag());
        let made = Scrutiny::of(
            own,
            settings,
            scout,
            &mut |game, situation, seed| playouts.play(game, situation, seed),
            &control,
        )?;
        if let Some(Err(error)) = store.as_ref().zip(made.as_ref()).map(|(store, made)| store.put(&key, made)) {
            warning.call_once(|| context.warn(format_args!("{error}; the run goes on")));
        }
        Ok::<_, EngineError>(made)
    };
    context.progress().set_message("games analysed");
    context.each(games.iter(), Default::default, work, |_, made| {
        all.extend(made?);
        Ok(Flow::Continue)
    })?;
    Ok(all)
}

/// `unrated` stands in for a rating that the games do not give.
pub fn dossier(games: &Games, unrated: Option<u32>, context: &Context) -> Result<Dossier> {
    let (own, mut colours) = (games.read(context)?, Vec::new());
    for (colour, tree) in Color::ALL.into_iter().filter_map(|colour| Some((colour, Tree::of(&own, colour)?))) {
        let mut mistakes = Vec::new();
        context.progress().set_message(format!("moves with {colour} checked"));
        context.each(
            tree.habits().into_iter(),
            || (),
            |(), habit, _| habit.mistake(),
            |_, mistake| {
                mistakes.extend(mistake);
                Ok(Flow::Continue)
            },
        )?;
        colours.push(tree.finish(mistakes));
    }
    anyhow::ensure!(!colours.is_empty(), "no game of {} is from the usual start", own.name);
    let situation = own.situation(unrated);
    let (pool, level) = level_for(situation);
    Ok(Dossier {
        player: own.name,
        rating: situation.ratings[0],
        pool: situation.pool.name(),
        level,
        level_pool: pool.name(),
        colours,
    })
}
