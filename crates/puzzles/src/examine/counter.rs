//! A short exhaustive search that counts only material and mate. To an engine a knight alone is no better than a
//! draw, but to a beginner it is a rook won.

use std::cmp::Reverse;

use zeitnot_analysis::style::material::{balance, value};
use zeitnot_rules::{Color, Move, MoveFilter, Position};

/// In pawns, and more than all the material.
pub const MATE: i32 = 200;
const LONGEST_EXCHANGE: i32 = 8;
/// For one question. Only a composed position comes near it, and the solver is then taken to fail.
const MOST_NODES: u32 = 3_000_000;

struct Counter {
    solver: Color,
    nodes: u32,
}

/// The mover's balance after `played` and so many moves in all, against any defence. Below `floor` it is not exact.
pub fn worth(position: &Position, played: Move, moves: u32, floor: i32) -> i32 {
    let mut counter = Counter { solver: position.turn(), nodes: 0 };
    -counter.search(&position.after(played), 2 * moves as i32 - 2, [-MATE, 1 - floor], true)
}

/// The defences to `played` that leave its mover the least after one more move, or so many more.
pub fn best_replies(position: &Position, played: Move, more_moves: u32) -> Vec<Move> {
    let (after, mut least, mut best) = (position.after(played), MATE, Vec::new());
    for reply in ordered(&after, MoveFilter::All) {
        let mut counter = Counter { solver: position.turn(), nodes: 0 };
        let left = counter.search(&after.after(reply), 2 * more_moves as i32 - 1, [-MATE, least + 1], true);
        if left < least {
            (least, best) = (left, Vec::new());
        }
        best.extend((left == least).then_some(reply));
    }
    best
}

fn gain(position: &Position, played: Move) -> i32 {
    position.captured(played).map_or(0, |victim| value(victim.role))
        + played.promotion().map_or(0, |role| value(role) - 1)
}

fn ordered(position: &Position, filter: MoveFilter) -> Vec<Move> {
    let mut moves = Vec::with_capacity(48);
    position.for_each_move(filter, |played| moves.push(played));
    moves.sort_by_cached_key(|&played| (Reverse(gain(position, played)), value(position.mover(played))));
    moves
}

impl Counter {
    /// From `plies` of 0 down, only captures, promotions and escapes from check are played.
    fn search(
        &mut self,
        position: &Position,
        mut plies: i32,
        [mut least, most]: [i32; 2],
        mut may_extend: bool,
    ) -> i32 {
        let (is_solver, is_check, now) =
            (position.turn() == self.solver, position.is_check(), balance(position, position.turn()));
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            return if is_solver { -MATE } else { MATE };
        }
        // A check must not push a loss out of sight, nor put off a gain.
        if is_solver && is_check && plies > 0 && std::mem::take(&mut may_extend) {
            plies += 2;
        }
        let may_stand = plies <= 0 && !is_check;
        if may_stand && (now >= most || plies <= -LONGEST_EXCHANGE) {
            return now;
        }
        least = if may_stand { least.max(now) } else { least };
        let moves = ordered(position, if may_stand { MoveFilter::Noisy } else { MoveFilter::All });
        if moves.is_empty() && !may_stand {
            // To stalemate the defender is to keep none of a lead.
            return if is_check {
                -MATE
            } else if is_solver {
                now
            } else {
                now.max(0)
            };
        }
        for played in moves {
            if least >= most || (may_stand && now + gain(position, played) <= least) {
                break;
            }
            least = least.max(-self.search(&position.after(played), plies - 1, [-most, -least], may_extend));
        }
        least
    }
}
