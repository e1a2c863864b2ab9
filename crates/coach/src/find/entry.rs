//! All that a filter needs to know of a game, in a few hundred bytes.

use std::str::FromStr;
use std::sync::LazyLock;

use zeitnot_analysis::fairplay::guess_pool;
use zeitnot_formats::pgn::{Date, PgnGame};
use zeitnot_lookup::Opening;
use zeitnot_rules::{Color, Move, Outcome, Position, Variant};

use super::Sketch;

static USUAL_START: LazyLock<Position> = LazyLock::new(|| Position::start(Variant::Chess));

/// How fast a game was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

impl Speed {
    const ALL: [Speed; 5] = [Speed::Bullet, Speed::Blitz, Speed::Rapid, Speed::Classical, Speed::Correspondence];

    /// None if the tags could mean several.
    pub fn of(pgn: &PgnGame) -> Option<Speed> {
        // chess.com gives a daily game one move in so many seconds.
        match pgn.tags.known("TimeControl").and_then(|tag| tag.strip_prefix("1/")?.parse::<u32>().ok()) {
            Some(86_400..) => Some(Speed::Correspondence),
            _ => guess_pool(pgn).split_once('-')?.1.parse().ok(),
        }
    }

    pub fn name(self) -> &'static str {
        ["bullet", "blitz", "rapid", "classical", "correspondence"][self as usize]
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Speed, Self::Err> {
        let known = Speed::ALL.into_iter().find(|speed| speed.name().eq_ignore_ascii_case(text));
        known.ok_or("a speed is bullet, blitz, rapid, classical or correspondence")
    }
}

/// `Text` is a string, or an index's number for one.
#[derive(Clone, Debug)]
pub struct Entry<Text = String> {
    /// White's and Black's, as are the ratings.
    pub names: [Text; 2],
    pub ratings: [Option<u16>; 2],
    pub date: Option<Date>,
    pub outcome: Option<Outcome>,
    pub speed: Option<Speed>,
    /// Its code and its name, or nothing.
    pub opening: Text,
    /// None for the usual one.
    pub start: Option<Box<Position>>,
    /// The main line, as [`Move::to_bits`] gives it.
    pub moves: Box<[u16]>,
    pub sketch: Sketch,
}

impl Entry {
    pub fn of(pgn: &PgnGame) -> Entry {
        let (tags, game) = (&pgn.tags, pgn.main_line());
        Entry {
            names: Color::ALL.map(|side| tags.player(side).unwrap_or_default().to_owned()),
            ratings: Color::ALL.map(|side| tags.rating(side)?.try_into().ok()),
            date: tags.date(),
            outcome: tags.outcome(),
            speed: Speed::of(pgn),
            opening: Opening::of(game.positions()).map(|opening| opening.to_string()).unwrap_or_default(),
            start: (*game.start() != *USUAL_START).then(|| Box::new(game.start().clone())),
            moves: game.moves().iter().copied().map(Move::to_bits).collect(),
            sketch: Sketch::of(game.positions()),
        }
    }
}

impl<Text> Entry<Text> {
    pub(super) fn start(&self) -> &Position {
        self.start.as_deref().unwrap_or(&USUAL_START)
    }

    /// The first ply at which `look` finds what it seeks. It says false once that can no longer come.
    #[inline]
    pub(super) fn first_ply(&self, mut look: impl FnMut(&Position, usize) -> Option<bool>) -> Option<usize> {
        let (mut position, mut ply) = (self.start().clone(), 0);
        loop {
            if let Some(is_found) = look(&position, ply) {
                return is_found.then_some(ply);
            }
            position.play(position.move_from_bits(*self.moves.get(ply)?)?);
            ply += 1;
        }
    }
}
