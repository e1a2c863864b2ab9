//! The basic mates: what to aim for against a bare king, where learned weights see only that the game is won.

use zeitnot_rules::{Bitboard, Color, Position, Role, Square};

use crate::exchange::piece_values;
use crate::value::Value;

/// Above what the other evaluations give for the same material, so that taking the last piece never looks bad.
const CERTAIN_WIN: i32 = 9000;
const PER_STEP_TO_EDGE: i32 = 40;
const PER_STEP_BETWEEN_KINGS: i32 = 30;
/// Bishop and knight mate only in a corner of the bishop's colour, and must drive the king there along the edge.
const PER_STEP_TO_CORNER: i32 = 250;
const PER_PAWN_STEP: i32 = 60;

#[inline(always)]
pub fn against_bare_king(position: &Position) -> Option<Value> {
    let board = position.board();
    let (white, black) = (board.by_color(Color::White).several(), board.by_color(Color::Black).several());
    if white == black { None } else { mop_up(position, if white { Color::White } else { Color::Black }) }
}

#[inline(never)]
fn mop_up(position: &Position, strong: Color) -> Option<Value> {
    let (board, variant) = (position.board(), position.variant());
    let role = |role| board.by_role(role);
    let bishops = role(Role::Bishop);
    let has_major = role(Role::Rook).any() || (role(Role::Queen).any() && !variant.is_shatranj());
    let has_both_bishops = (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any();
    let has_bishop_and_knight = bishops.any() && role(Role::Knight).any();
    if variant.bare_king_loses() {
        let is_saved = position.legal_moves().iter().any(|&reply| position.captured(reply).is_some());
        let units = if position.turn() == strong { CERTAIN_WIN } else { -CERTAIN_WIN * i32::from(!is_saved) };
        return Some(Value::estimate(units));
    }
    if !variant.has_check() || (variant.is_shatranj() && !has_major) {
        return None;
    }
    if !(has_major || has_both_bishops || has_bishop_and_knight) {
        // Two knights cannot force mate. With pawns, it depends on where they stand.
        return (role(Role::Pawn).is_empty() && role(Role::Knight).count() <= 2).then_some(Value::ZERO);
    }
    if position.turn() != strong && !position.is_check() && position.count_moves() == 0 {
        return Some(Value::ZERO);
    }

    let (hunter, quarry) = (board.pieces(strong, Role::King).first()?, board.pieces(!strong, Role::King).first()?);
    let material: i32 = Role::ALL.iter().map(|&r| role(r).count() as i32 * piece_values(variant)[r.index()]).sum();
    let pawn_steps: i32 = role(Role::Pawn).into_iter().map(|at| i32::from(at.relative_to(strong).rank())).sum();
    let confinement = if has_major || has_both_bishops {
        PER_STEP_TO_EDGE * (from_centre(quarry.file()) + from_centre(quarry.rank()))
    } else {
        PER_STEP_TO_CORNER * (nearness_to_corner(quarry, (bishops & Bitboard::DARK).any()) - 7)
    };
    let units = CERTAIN_WIN + material + PER_PAWN_STEP * pawn_steps + confinement
        - PER_STEP_BETWEEN_KINGS * i32::from(hunter.distance(quarry));
    Some(Value::estimate(if position.turn() == strong { units } else { -units }))
}

fn from_centre(coordinate: u8) -> i32 {
    i32::from(coordinate.max(7 - coordinate)) - 4
}

/// From 0 on the other colour's long diagonal to 7 in a corner of that colour.
fn nearness_to_corner(square: Square, dark: bool) -> i32 {
    let file = if dark { square.file() } else { 7 - square.file() };
    (i32::from(file + square.rank()) - 7).abs()
}
