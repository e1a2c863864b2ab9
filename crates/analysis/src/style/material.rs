//! Counting material in pawns, as players do, and playing out captures to see what it comes to.

use std::cmp::Reverse;

use zeitnot_rules::{Color, Move, Position, Role};

/// Captures that follow each other for longer are rare, and positions full of them would take long.
const LONGEST_EXCHANGE: u32 = 6;
/// More than all the material.
const ALL: i32 = 1000;

pub fn value(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 0][role.index()]
}

/// How many pawns that side is ahead.
pub fn balance(position: &Position, color: Color) -> i32 {
    let count = |color, role| position.board().pieces(color, role).count() as i32;
    Role::ALL.into_iter().map(|role| value(role) * (count(color, role) - count(!color, role))).sum()
}

/// The balance that the side to move can have, up to level, by its best move and the captures that follow.
pub fn most_kept(position: &Position) -> i32 {
    let plies = longest_exchange(position);
    let keep = |best: i32, &played: &Move| {
        if best >= 0 { best } else { best.max(-settle(&position.after(played), 0, -best, plies)) }
    };
    // Captures come first, since they decide soonest.
    let mut moves = position.legal_moves();
    moves.sort_by_key(|&played| position.captured(played).is_none());
    moves.iter().fold(-ALL, keep)
}

/// The mover's balance once captures no longer pay.
pub fn settled(position: &Position) -> i32 {
    settle(position, -ALL, ALL, longest_exchange(position))
}

/// Only a composer sets up so many men or queens, and playing out their captures could take minutes.
fn longest_exchange(position: &Position) -> u32 {
    let board = position.board();
    let pieces = (board.occupied() ^ board.by_role(Role::Pawn)).count();
    let is_crowded = board.occupied().count() > 32 || pieces > 18 || board.by_role(Role::Queen).count() > 6;
    if is_crowded { 0 } else { LONGEST_EXCHANGE }
}

/// The mover's balance once captures no longer pay, within the bounds.
fn settle(position: &Position, mut lowest: i32, highest: i32, plies: u32) -> i32 {
    lowest = lowest.max(balance(position, position.turn()));
    if lowest >= highest || plies == 0 {
        return lowest.min(highest);
    }
    let gain = |played: Move| Some((value(position.captured(played)?.role), -value(position.mover(played))));
    let mut moves = position.legal_moves();
    moves.sort_by_key(|&played| Reverse(gain(played)));
    for &capture in moves.iter().take_while(|&&played| gain(played).is_some()) {
        lowest = lowest.max(-settle(&position.after(capture), -highest, -lowest, plies - 1));
        if lowest >= highest {
            return highest;
        }
    }
    lowest
}
