//! What each player of a recorded game knew before each move, and how long the move then took.

use zeitnot_formats::pgn::PgnGame;
use zeitnot_people::{Clocks, Pool, Situation, Speed};
use zeitnot_rules::{BareUnit, Color, Move, TimeControl};

use crate::fairplay::guess_pool;

/// For a game in which neither player has one.
const USUAL_RATING: u32 = 1500;

#[derive(Clone, Copy)]
pub struct Turn {
    /// Nothing in it comes from this move or a later one.
    pub situation: Situation,
    pub played: Move,
    pub seconds: Option<f32>,
    pub clock_after: Option<f32>,
}

/// Each move before any null move. A player without a rating is taken to have the opponent's.
pub fn turns(pgn: &PgnGame) -> Vec<Turn> {
    let guessed = guess_pool(pgn);
    let (site, speed) = guessed.split_once('-').unwrap_or_default();
    let pool = [("lichess", Pool::Lichess), ("chesscom", Pool::ChessCom)].into_iter().find(|pool| pool.0 == site);
    let speed = Speed::ALL.into_iter().find(|known| known.name() == speed).unwrap_or(Speed::Classical);
    let rating = |side: Color| pgn.tags.rating(side).or(pgn.tags.rating(!side)).unwrap_or(USUAL_RATING);
    let control = pgn.tags.known("TimeControl").and_then(|tag| TimeControl::parse(tag, BareUnit::Seconds).ok());
    let stage = control.as_ref().map(|control| &control.stages()[0]).filter(|stage| stage.base > 0);
    let control = stage.map(|stage| [stage.base, stage.increment].map(|milliseconds| milliseconds as f32 / 1000.0));

    // The mover's, and then the opponent's. A clock is known from its first reading on.
    let (mut left, mut last_spent, mut mover) = ([None::<f32>; 2], [0.0; 2], pgn.start().turn());
    let turn = |ply: zeitnot_formats::pgn::Ply<'_>| {
        let clocks = control.zip(left[0].zip(left[1]));
        let clocks =
            clocks.map(|([base, increment], (own, other))| Clocks { left: [own, other], last_spent, base, increment });
        let clock_after = ply.clock().map(|clock| clock.as_secs_f32());
        let seconds =
            clocks.zip(clock_after).map(|(clocks, after)| (clocks.left[0] + clocks.increment - after).max(0.0));
        let (pool, ratings) = (pool.map_or(Pool::Fide, |pool| pool.1), [mover, !mover].map(rating));
        (left, last_spent, mover) = ([left[1], clock_after], [last_spent[1], seconds.unwrap_or(0.0)], !mover);
        Some(Turn { situation: Situation { pool, speed, ratings, clocks }, played: ply.played?, seconds, clock_after })
    };
    pgn.plies().map_while(turn).collect()
}
