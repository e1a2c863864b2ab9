//! The real games of each rating and clock.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::Result;
use zeitnot_formats::pgn::PgnGame;
use zeitnot_people::Pool;
use zeitnot_rules::Color;

use crate::corpus::{Corpus, read_games};

/// Games between players who are further apart are left out.
const WIDEST_GAP: u32 = 150;
const MOST_GAMES: u32 = 500;

pub struct Band {
    pub pool: Pool,
    pub ratings: Range<u32>,
    /// As PGN has it. Games at a board are slow ones, and came without.
    pub clock: Option<&'static str>,
}

pub const BANDS: [Band; 9] = [
    Band { pool: Pool::ChessCom, ratings: 800..1200, clock: Some("180") },
    Band { pool: Pool::ChessCom, ratings: 1200..1600, clock: Some("180+2") },
    Band { pool: Pool::ChessCom, ratings: 2000..2600, clock: Some("180+2") },
    Band { pool: Pool::Lichess, ratings: 1400..1800, clock: Some("600+0") },
    Band { pool: Pool::Lichess, ratings: 1800..2200, clock: Some("180+0") },
    Band { pool: Pool::Fide, ratings: 1300..1500, clock: None },
    Band { pool: Pool::Fide, ratings: 1700..1900, clock: None },
    Band { pool: Pool::Fide, ratings: 2100..2300, clock: None },
    Band { pool: Pool::Fide, ratings: 2500..2700, clock: None },
];

pub fn read(corpus: &Corpus, pool: Pool) -> Result<Vec<PgnGame>> {
    let file = ["board-classical", "lichess-clocks", "chesscom-clocks"][pool as usize];
    let mut games = read_games(&corpus.data.join(format!("people/{file}.pgn.zst")))?;
    games.retain(|pgn| pgn.tags.known("FEN").is_none() && pgn.plies().nth(3).is_some());
    Ok(games)
}

/// The few accounts that play in most of the online games. Their habits would pass for everyone's.
pub fn regulars(games: &[PgnGame]) -> BTreeSet<String> {
    let mut counts = BTreeMap::<&str, u32>::new();
    games
        .iter()
        .flat_map(|pgn| Color::ALL.map(|side| pgn.tags.player(side)))
        .flatten()
        .for_each(|name| *counts.entry(name).or_default() += 1);
    counts.into_iter().filter(|&(_, games)| games > MOST_GAMES).map(|(name, _)| name.to_owned()).collect()
}

pub fn mean_rating(pgn: &PgnGame) -> Option<u32> {
    let (white, black) = pgn.tags.rating(Color::White).zip(pgn.tags.rating(Color::Black))?;
    (white.abs_diff(black) <= WIDEST_GAP).then(|| white.midpoint(black))
}

/// In an arena a player may give up half the clock, and such games are left out.
pub fn is_whole(pgn: &PgnGame) -> bool {
    let has_most =
        |base: f64| pgn.plies().take(2).all(|ply| ply.clock().is_some_and(|it| it.as_secs_f64() > 0.6 * base));
    pgn.tags.known("TimeControl").and_then(base_seconds).is_none_or(has_most)
}

fn base_seconds(clock: &str) -> Option<f64> {
    clock.split('+').next()?.parse().ok()
}

impl Band {
    pub fn name(&self) -> String {
        let pool = ["FIDE", "Lichess", "chess.com"][self.pool as usize];
        format!("{pool} {}-{}, {}", self.ratings.start, self.ratings.end - 1, self.clock.unwrap_or("slow"))
    }

    pub fn base_seconds(&self) -> Option<f64> {
        base_seconds(self.clock?)
    }

    pub fn holds(&self, pgn: &PgnGame) -> bool {
        mean_rating(pgn).is_some_and(|rating| self.ratings.contains(&rating))
            && pgn.tags.known("TimeControl") == self.clock
            && is_whole(pgn)
    }
}
