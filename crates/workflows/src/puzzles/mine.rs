//! Finds puzzles with one clear solution in played games.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, bail};
use zeitnot_analysis::names::{name_key, no_such_player};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::Flow;
use zeitnot_puzzles::{Filter, Limit, Puzzle, Settings};
use zeitnot_rules::{Color, San};

use super::workers::Workers;
use crate::context::orthodox;
use crate::{Analyst, Context, Source};

const DEFAULT_NODES: u64 = 300_000;

pub struct Request {
    pub sources: Vec<Source>,
    pub analyst: Analyst,
    /// With none, a search gets 300,000 nodes.
    pub limit: Limit,
    /// Find only the chances that this player missed.
    pub player: Option<String>,
    /// Find puzzles for beginners in place of the usual ones, and only those that pass this filter.
    pub basics: Option<Filter>,
    /// Stop after this many puzzles.
    pub count: Option<u64>,
}

/// Hands each puzzle to `take`, and says how many games it searched.
pub fn run(request: &Request, context: &Context, mut take: impl FnMut(&Puzzle) -> Result<()>) -> Result<u64> {
    let usual = Settings::nodes(DEFAULT_NODES);
    let workers =
        Workers::start(&request.analyst, Settings { limit: request.limit.or(usual.limit), ..usual }, context)?;
    let (wanted, mut others) = (request.player.as_deref().map(name_key), BTreeSet::new());
    let games = context.files(&request.sources).flat_map(|input| {
        let name = input.name().to_owned();
        context
            .games(input)
            .filter_map(move |pgn| Some((context.keep(orthodox(pgn, &name, "puzzles are for"))?, name.clone())))
    });
    let mut sides = games.flat_map(|game| sides(game, wanted.as_deref(), &mut others)).peekable();
    if sides.peek().is_none() {
        drop(sides);
        let Some(player) = &request.player else { bail!("there is no game to search") };
        bail!(no_such_player(player, others.iter().map(String::as_str)));
    }
    let (mut seen, mut searched) = (HashSet::new(), 0);
    workers.run(
        sides,
        |examiner, Side { pgn, side, .. }| match &request.basics {
            Some(filter) => examiner.mine_basics(&pgn.main_line(), *side, filter),
            None => examiner.mine(&pgn.main_line(), *side),
        },
        |Side { pgn, file, .. }, found| {
            searched += 1;
            for mut mined in context.keep(found.map_err(|error| pgn.problem(file, error))).unwrap_or_default() {
                if !seen.insert(mined.puzzle.position.key()) {
                    continue;
                }
                mined.puzzle.source = Some(source(pgn, mined.ply));
                context.progress().suspend(|| take(&mined.puzzle))?;
                if Some(seen.len() as u64) == request.count {
                    return Ok(Flow::Stop);
                }
            }
            Ok(Flow::Continue)
        },
    )?;
    Ok(searched)
}

/// A game to search, for one side's chances or for both sides'.
struct Side {
    pgn: PgnGame,
    file: String,
    side: Option<Color>,
}

/// The game once for each side that the player has, or once for both if no player is wanted.
fn sides((pgn, file): (PgnGame, String), wanted: Option<&str>, others: &mut BTreeSet<String>) -> Vec<Side> {
    let Some(wanted) = wanted else { return vec![Side { pgn, file, side: None }] };
    let named = Color::ALL.into_iter().filter_map(|side| Some((side, pgn.tags.player(side)?)));
    let (own, rest): (Vec<_>, Vec<_>) = named.partition(|(_, name)| name_key(name) == wanted);
    others.extend(rest.into_iter().map(|(_, name)| name.to_owned()));
    own.into_iter().map(|(side, _)| Side { pgn: pgn.clone(), file: file.clone(), side: Some(side) }).collect()
}

/// Such as `Tal - Botvinnik, Moscow, 1960.03.26, move 21, where Nf4 was played`.
fn source(pgn: &PgnGame, ply: usize) -> String {
    let (game, tags) = (pgn.main_line(), &pgn.tags);
    let players = match Color::ALL.map(|side| tags.player(side)) {
        [None, None] => format!("Game {}", pgn.number()),
        [white, black] => format!("{} - {}", white.unwrap_or("?"), black.unwrap_or("?")),
    };
    let position = &game.positions()[ply];
    let played = game.moves().get(ply).map(|&played| format!("where {} was played", San::from_move(played, position)));
    let date = tags.date().map(|date| date.to_string().trim_end_matches(['.', '?']).to_owned());
    let number = format!("move {}", position.fullmove_number());
    let parts = [Some(players), tags.known("Site").map(str::to_owned), date, Some(number), played];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
