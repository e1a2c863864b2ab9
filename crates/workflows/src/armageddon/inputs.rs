//! Reads the players' games and the openings, and sums them up for the journal.

use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use crc32fast::Hasher;
use zeitnot_armageddon::{Openings, Players};
use zeitnot_formats::pgn::Repeats;
use zeitnot_formats::{Input, OpeningOptions, read_openings};
use zeitnot_lookup::Book;
use zeitnot_rules::{Game, Position, Variant};

use super::request::PlayersGames;
use crate::{Context, Source};

/// Far more than a run plays, and few enough to hold in memory.
const MOST_OPENINGS: usize = 100_000;
/// So many walks through a book sum it up.
const BOOK_WALKS: u64 = 200;

/// `prepare` may change how the games are kept.
pub fn read_players(
    games: &PlayersGames,
    seed: u64,
    prepare: impl FnOnce(Players) -> Players,
    context: &Context,
) -> Result<Players> {
    let input = games.source.open()?;
    let file = if let Source::Path(path) = &games.source { path.file_name() } else { None };
    let name = file.map_or(input.name().into(), |name| name.to_string_lossy());
    let mut players = prepare(Players::new(&name, games.min_elo, seed));
    let mut repeats = Repeats::default();
    context.new_games(input, &mut repeats).for_each(|game| players.consider(&game));
    context.check_cancelled()?;
    context.tell_of_repeats(repeats.count());
    if let Some(cause) = players.shortcoming() {
        bail!(cause);
    }
    Ok(players)
}

pub fn read_lines(path: &Path, plies: usize, context: &Context) -> Result<Openings> {
    if Book::is_surely_at(path) {
        let book = Book::open(path)?;
        let start = Game::new(Position::start(Variant::Chess));
        book.moves(&start).first().with_context(|| format!("{}: the book has no first move", path.display()))?;
        return Ok(Openings::Book { book, plies });
    }
    let (options, mut lines) = (OpeningOptions { plies: Some(plies), ..OpeningOptions::default() }, Vec::new());
    for opening in read_openings(Input::open(path)?, options, |warning| context.warn(warning)) {
        let Some(opening) = context.keep(opening) else { continue };
        if lines.len() == MOST_OPENINGS {
            context.warn(format_args!("{}: only the first {MOST_OPENINGS} openings are used", path.display()));
            break;
        }
        ensure!(
            opening.verdict().is_none(),
            "{}: opening {} is a finished game; give lines to play on from",
            path.display(),
            lines.len() + 1
        );
        lines.push(opening);
    }
    ensure!(!lines.is_empty(), "{}: there is no opening in this file", path.display());
    Ok(Openings::Lines(lines))
}

pub fn players_digest(players: &Players) -> u32 {
    let mut digest = Hasher::new();
    for (game, sides) in players.games() {
        absorb(&mut digest, game);
        sides.iter().for_each(|side| digest.update(&[side.index() as u8]));
    }
    for turn in players.turns() {
        digest.update(&[turn.situation.pool as u8, turn.situation.speed as u8]);
        digest.update(&turn.seconds.unwrap_or(-1.0).to_le_bytes());
    }
    digest.finalize()
}

pub fn openings_digest(openings: &Openings) -> Option<u32> {
    let mut digest = Hasher::new();
    match openings {
        Openings::MadeUp => return None,
        Openings::Lines(lines) => lines.iter().for_each(|line| absorb(&mut digest, line)),
        Openings::Book { book, plies } => {
            (0..BOOK_WALKS)
                .for_each(|seed| absorb(&mut digest, &book.walk(Position::start(Variant::Chess), *plies, seed)));
        }
    }
    Some(digest.finalize())
}

fn absorb(digest: &mut Hasher, game: &Game) {
    digest.update(game.start().to_string().as_bytes());
    game.moves().iter().for_each(|played| digest.update(&[played.from().index() as u8, played.to().index() as u8]));
}
