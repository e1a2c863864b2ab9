//! What a line wins, and when that is plain to see.

use zeitnot_analysis::style::material::settled;
use zeitnot_rules::{Ending, Move, Position};

/// In pawns: the exchange.
pub const LEAST_GAIN: i32 = 2;

pub fn is_mate(position: &Position) -> bool {
    position.verdict().is_some_and(|verdict| verdict.ending == Ending::Checkmate)
}

/// The position before each move, and after the last.
pub fn positions(start: &Position, moves: &[Move]) -> Vec<Position> {
    let mut all = vec![start.clone()];
    for (index, &played) in moves.iter().enumerate() {
        all.push(all[index].after(played));
    }
    all
}

pub fn end_of(start: &Position, moves: &[Move]) -> Position {
    moves.iter().fold(start.clone(), |position, &played| position.after(played))
}

/// Whether the side to move mates at the end of the line.
pub fn ends_in_mate(start: &Position, moves: &[Move]) -> bool {
    moves.len() % 2 == 1 && is_mate(&end_of(start, moves))
}

/// How many pawns the side that has just moved is ahead, once the captures that pay are made.
pub fn kept(after_move: &Position) -> i32 {
    -settled(after_move)
}

/// The plies after which the mover has mated, or has won material that no capture takes back. `base` is the mover's
/// balance when the puzzle began.
pub fn plain_after(position: &Position, line: &[Move], base: i32) -> Option<usize> {
    let all = positions(position, line);
    (1..all.len()).step_by(2).find(|&plies| {
        let now = kept(&all[plies]);
        let grows = || all.get(plies + 2).is_some_and(|later| kept(later) >= now + LEAST_GAIN);
        is_mate(&all[plies]) || (now > 0 && now >= base + LEAST_GAIN && !grows())
    })
}
