//! Themes that the moves of a solution show.

use zeitnot_analysis::style::material::{balance, value};
use zeitnot_rules::{Bitboard, Color, Move, Position, Role, Square, attacks};

use crate::gain::{is_mate, positions};

/// In pawns: more than a pawn given up.
const LEAST_SACRIFICE: i32 = 2;

/// A main line on the board.
pub struct Play<'a> {
    moves: &'a [Move],
    positions: Vec<Position>,
    solver: Color,
}

/// One of the solver's moves.
#[derive(Clone, Copy)]
struct Turn<'a> {
    ply: usize,
    before: &'a Position,
    played: Move,
    after: &'a Position,
}

impl<'a> Play<'a> {
    pub fn new(start: &Position, moves: &'a [Move]) -> Play<'a> {
        Play { moves, positions: positions(start, moves), solver: start.turn() }
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    fn turns(&self) -> impl Iterator<Item = Turn<'_>> {
        let turn =
            |ply| Turn { ply, before: &self.positions[ply], played: self.moves[ply], after: &self.positions[ply + 1] };
        (0..self.moves.len()).step_by(2).map(turn)
    }

    /// A man that is safe attacks two pieces, each of which it could win. On the way to a mate that is by the by.
    pub fn has_fork(&self) -> bool {
        !is_mate(self.end())
            && self.turns().filter(|turn| turn.ply + 1 < self.moves.len()).any(|Turn { played, after, .. }| {
                let (square, board) = (played.to(), after.board());
                let is_target = |&target: &Square| {
                    let is_loose = is_undefended(after, target) && !reach(after, target).contains(square);
                    worth(after, target) > worth(after, square) || is_loose
                };
                let pieces = reach(after, square) & board.by_color(!self.solver) & !board.by_role(Role::Pawn);
                board.role_at(square) != Some(Role::King)
                    && !is_in_danger(after, square)
                    && pieces.into_iter().filter(is_target).count() >= 2
            })
    }

    /// A man that shields its king cannot take what it attacks, or cannot run from what attacks it.
    pub fn has_pin(&self) -> bool {
        self.turns().any(|Turn { after, .. }| {
            pins(after).any(|(pinned, pinner)| {
                let prey = reach(after, pinned) & after.board().by_color(self.solver) & !Bitboard::of(pinner);
                let is_held_off = |prey| worth(after, prey) > worth(after, pinned) || is_undefended(after, prey);
                let is_outbid = attackers(after, pinned, self.solver, after.board().occupied())
                    .any(|from| worth(after, from) < worth(after, pinned));
                let is_stuck = is_undefended(after, pinned) && !reach(after, pinned).contains(pinner);
                prey.into_iter().any(is_held_off) || is_outbid || is_stuck
            })
        })
    }

    /// The gain itself rests on a pin: a pinned man is taken, or one cannot take back.
    pub fn wins_by_pin(&self) -> bool {
        self.turns().filter(|turn| turn.before.captured(turn.played).is_some()).any(
            |Turn { ply, played, after, .. }| {
                let was_pinned = ply > 0 && pins(&self.positions[ply - 1]).any(|(pinned, _)| pinned == played.to());
                let would_take_back = pins(after).any(|(pinned, _)| reach(after, pinned).contains(played.to()));
                was_pinned || (would_take_back && after.legal_moves().iter().all(|reply| reply.to() != played.to()))
            },
        )
    }

    /// An attacked piece steps off a line, and the lesser one behind it is taken.
    pub fn has_skewer(&self) -> bool {
        self.turns().skip(1).any(|Turn { ply, before, played, .. }| {
            let (fled, path) = (self.moves[ply - 1], attacks::between(played.from(), played.to()));
            before.captured(played).is_some()
                && path.contains(fled.from())
                && fled.to() != played.to()
                && worth(before, fled.to()) > worth(before, played.to())
                && is_in_danger(before, played.to())
        })
    }

    /// A move opens another piece's line: to the king, or to a man that the next move takes.
    pub fn has_discovered_attack(&self) -> bool {
        let uncovers_check = |turn: Turn<'_>| {
            turn.played.castling_side().is_none() && (turn.after.checkers() & !Bitboard::of(turn.played.to())).any()
        };
        let uses_opened_line = |Turn { ply, before, played, .. }: Turn<'_>| {
            let opener = self.moves[ply - 2];
            before.captured(played).is_some()
                && self.moves[ply - 1].to() != played.to()
                && opener.castling_side().is_none()
                && opener.to() != played.from()
                && attacks::between(played.from(), played.to()).contains(opener.from())
        };
        self.turns().any(uncovers_check) || self.turns().skip(1).any(uses_opened_line)
    }

    pub fn has_double_check(&self) -> bool {
        self.turns().any(|turn| turn.after.checkers().several())
    }

    /// The first move takes a piece that nothing defends, and keeps it.
    pub fn takes_hanging_piece(&self) -> bool {
        let (start, first) = (&self.positions[0], self.moves[0]);
        let lead = |plies: usize| self.positions.get(plies).map(|position| balance(position, self.solver));
        start.captured(first).is_some_and(|victim| victim.role != Role::Pawn)
            && is_undefended(start, first.to())
            && lead(3).is_none_or(|later| Some(later) >= lead(1))
    }

    /// The solver is still behind the start after the move that could have taken back.
    pub fn has_sacrifice(&self) -> bool {
        let base = balance(&self.positions[0], self.solver);
        let defender_promotes = self.moves.iter().skip(1).step_by(2).any(|reply| reply.promotion().is_some());
        !defender_promotes && self.turns().any(|turn| balance(turn.after, self.solver) <= base - LEAST_SACRIFICE)
    }

    pub fn has_promotion(&self) -> bool {
        self.turns().any(|turn| turn.played.promotion().is_some())
    }
}

/// In pawns, with the king above all.
fn worth(position: &Position, square: Square) -> i32 {
    position.board().role_at(square).map_or(0, |role| if role == Role::King { 100 } else { value(role) })
}

fn reach_through(position: &Position, from: Square, occupied: Bitboard) -> Bitboard {
    position.board().piece_at(from).map_or(Bitboard::EMPTY, |piece| position.variant().attacks(piece, from, occupied))
}

/// The squares that the man on `from` attacks.
fn reach(position: &Position, from: Square) -> Bitboard {
    reach_through(position, from, position.board().occupied())
}

fn attackers(position: &Position, target: Square, color: Color, occupied: Bitboard) -> impl Iterator<Item = Square> {
    let men = position.board().by_color(color).into_iter();
    men.filter(move |&from| reach_through(position, from, occupied).contains(target))
}

/// A defender that stands behind an attacker counts.
fn is_undefended(position: &Position, square: Square) -> bool {
    let (Some(piece), occupied) = (position.board().piece_at(square), position.board().occupied()) else {
        return false;
    };
    let left =
        attackers(position, square, !piece.color, occupied).fold(occupied, |left, from| left ^ Bitboard::of(from));
    attackers(position, square, piece.color, left).next().is_none()
}

/// It is attacked by a lesser man, or by any while it has no defender.
pub fn is_in_danger(position: &Position, square: Square) -> bool {
    let Some(piece) = position.board().piece_at(square) else { return false };
    attackers(position, square, !piece.color, position.board().occupied())
        .any(|from| worth(position, from) < worth(position, square) || is_undefended(position, square))
}

/// The mover's men that are pinned to their king, each with the piece that pins it.
fn pins(position: &Position) -> impl Iterator<Item = (Square, Square)> {
    let (board, side) = (position.board(), position.turn());
    board.pieces(side, Role::King).into_iter().flat_map(move |king| {
        attackers(position, king, !side, Bitboard::EMPTY).filter_map(move |pinner| {
            let shields = attacks::between(king, pinner) & board.occupied();
            Some(((shields & board.by_color(side)).first().filter(|_| !shields.several())?, pinner))
        })
    })
}
