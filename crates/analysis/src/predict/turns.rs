//! What each player of a recorded game knew before each move, and how long the move then took.

use zeitnot_formats::pgn::PgnGame;
use zeitnot_people::{Clocks, Pool, Situation, Speed, Spending};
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

/// Each move before any null move, and the situation after the last. A player without a rating is taken to have
/// `unrated`, or else the opponent's.
pub fn turns(pgn: &PgnGame, unrated: Option<u32>) -> (Vec<Turn>, Situation) {
    turns_in(&guess_pool(pgn), pgn, unrated)
}

/// The same for a game of that pool, such as `lichess-blitz`, whatever its tags say.
pub fn turns_in(pool: &str, pgn: &PgnGame, unrated: Option<u32>) -> (Vec<Turn>, Situation) {
    let (site, speed) = pool.split_once('-').unwrap_or_default();
    let pool = Pool::named(site).unwrap_or(Pool::Fide);
    let speed = Speed::ALL.into_iter().find(|known| known.name() == speed).unwrap_or(Speed::Classical);
    let ratings =
        Color::ALL.map(|side| pgn.tags.rating(side).or(unrated).or(pgn.tags.rating(!side)).unwrap_or(USUAL_RATING));
    let control = pgn.tags.known("TimeControl").and_then(|tag| TimeControl::parse(tag, BareUnit::Seconds).ok());
    let stage = control.as_ref().map(|control| &control.stages()[0]).filter(|stage| stage.base > 0);

    // The mover's, and then the opponent's. A clock is known from its first reading on.
    let (mut left, mut spending, mut mover) = ([None::<f32>; 2], [Spending::default(); 2], pgn.start().turn());
    let (mut turns, mut plies) = (Vec::new(), pgn.plies());
    loop {
        let number = pgn.start().fullmove_number() as usize + (turns.len() + pgn.start().turn().index()) / 2;
        let increment = stage.map(|it| if number < it.from_move as usize { 0.0 } else { it.increment as f32 / 1000.0 });
        let clocks = increment.zip(left[0].zip(left[1]));
        let clocks = clocks.map(|(increment, left)| Clocks { left: left.into(), increment, spending });
        let situation = Situation { pool, speed, ratings: [mover, !mover].map(|side| ratings[side.index()]), clocks };
        let Some((played, ply)) = plies.next().and_then(|ply| Some((ply.played?, ply))) else {
            return (turns, situation);
        };
        let clock_after = ply.clock().map(|clock| clock.as_secs_f32());
        let seconds =
            clocks.zip(clock_after).map(|(clocks, after)| (clocks.left[0] + clocks.increment - after).max(0.0));
        seconds.inspect(|&seconds| spending[0].note(seconds));
        (left, spending, mover) = ([left[1], clock_after], [spending[1], spending[0]], !mover);
        turns.push(Turn { situation, played, seconds, clock_after });
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_formats::Input;
    use zeitnot_formats::pgn::Reader;

    use super::*;

    #[test]
    fn an_increment_counts_from_the_move_at_which_it_starts() {
        let text = "[TimeControl \"60+5@3\"]\n\n1. e4 {[%clk 0:01:00]} e5 {[%clk 0:01:00]} 2. Nf3 {[%clk 0:00:58]} \
            Nc6 {[%clk 0:00:57]} 3. Bb5 {[%clk 0:00:59]} a6 {[%clk 0:01:01]} *";
        let game = Reader::new(Input::from_text("game", text), drop).next().unwrap().unwrap();
        let seconds: Vec<_> = turns(&game, None).0.iter().filter_map(|turn| turn.seconds).collect();
        assert_eq!(seconds, [2.0, 3.0, 4.0, 1.0]);
    }
}
