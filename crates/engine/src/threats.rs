//! What the pieces attack, and from that, which quiet moves may be the point of a combination.

use zeitnot_rules::{Bitboard, Color, Move, Position, Role, attacks};

use crate::exchange::lives;

/// In the units of a move's history: for a safe check, and for taking a piece out of a cheaper one's reach.
const SAFE_CHECK_URGENCY: i32 = 12_016;
const ESCAPE_URGENCY: i32 = 4988;
const ESCAPE_WEIGHTS: [i32; 6] = [0, 2, 2, 3, 5, 0];

/// As the side to move sees them.
#[derive(Clone, Copy, Default)]
pub struct Threats {
    /// The squares that the opponent attacks.
    pub all: Bitboard,
    /// By role, the squares that a cheaper enemy piece attacks.
    by_cheaper: [Bitboard; 6],
    /// By role, the squares from which it would attack the enemy king.
    checks: [Bitboard; 6],
}

impl Threats {
    #[inline(always)]
    pub fn of(position: &Position) -> Threats {
        let (board, variant, them) = (position.board(), position.variant(), !position.turn());
        let by = |role| reach(position, role, board.pieces(them, role));
        let pawns = attacks::pawns(them, board.pieces(them, Role::Pawn));
        let minors = pawns | by(Role::Knight) | by(Role::Bishop);
        let rooks = minors | by(Role::Rook);

        let none = Bitboard::EMPTY;
        let king = if variant.has_check() { board.pieces(them, Role::King) } else { none };
        let to_king = |role| reach(position, role, king);
        let (diagonal, straight) = (to_king(Role::Bishop), to_king(Role::Rook));
        let (queen_checks, queen_fears) =
            if variant.is_shatranj() { (to_king(Role::Queen), pawns) } else { (diagonal | straight, rooks) };
        Threats {
            all: rooks | by(Role::Queen) | by(Role::King),
            by_cheaper: [none, pawns, pawns, minors, queen_fears, none],
            checks: [attacks::pawns(them, king), to_king(Role::Knight), diagonal, straight, queen_checks, none],
        }
    }

    /// Discovered checks are left out, since they cost more to find.
    #[inline(always)]
    pub fn gives_check(&self, position: &Position, played: Move) -> bool {
        self.checks[position.mover(played).index()].contains(played.to())
    }

    /// What is added to a quiet move's history when moves are ordered.
    #[inline(always)]
    pub fn urgency(&self, position: &Position, played: Move) -> i32 {
        let role = position.mover(played).index();
        let feared = self.by_cheaper[role];
        let escapes = i32::from(feared.contains(played.from())) - i32::from(feared.contains(played.to()));
        let checks_safely = (self.checks[role] & !self.all).contains(played.to());
        escapes * ESCAPE_URGENCY * ESCAPE_WEIGHTS[role] + i32::from(checks_safely) * SAFE_CHECK_URGENCY
    }
}

/// What the opponent's pieces of that role would attack from those squares.
#[inline(always)]
fn reach(position: &Position, role: Role, squares: Bitboard) -> Bitboard {
    let mut attacked = Bitboard::EMPTY;
    for from in squares {
        attacked |= position.variant().attacks(role.of(!position.turn()), from, position.board().occupied());
    }
    attacked
}

#[inline(always)]
fn around_king(position: &Position, side: Color) -> Bitboard {
    let king = position.board().pieces(side, Role::King).first().filter(|_| position.variant().has_check());
    king.map_or(Bitboard::EMPTY, attacks::king)
}

/// Whether an attack is closing in on that side's king, or on the last men that it must keep. The evaluation then says
/// little: a queen down may be winning.
#[inline(always)]
pub fn is_besieged(position: &Position, side: Color, attacked: Bitboard) -> bool {
    let (board, variant, around) = (position.board(), position.variant(), around_king(position, side));
    if lives(board, variant, side).is_some_and(|lives| lives.count() <= 2 && (lives & attacked).any()) {
        return true;
    }
    let walls = if variant.has_self_capture() { Bitboard::EMPTY } else { board.by_color(side) };
    let flights = (around & !attacked & !walls).count();
    flights <= 2 && 2 * (around & attacked).count() >= flights + 2
}

/// Whether the piece comes to attack a new square beside the enemy king.
#[inline(always)]
pub fn joins_attack(position: &Position, played: Move) -> bool {
    let (piece, occupied) = (position.mover(played).of(position.turn()), position.board().occupied());
    let from = |square| position.variant().attacks(piece, square, occupied);
    (from(played.to()) & !from(played.from()) & around_king(position, !position.turn())).any()
}

/// A pawn move to the sixth rank or beyond.
#[inline(always)]
pub fn is_far_push(position: &Position, played: Move) -> bool {
    position.mover(played) == Role::Pawn && played.to().relative_to(position.turn()).rank() >= 5
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use zeitnot_rules::Variant;

    use super::*;

    #[test]
    fn a_move_is_called_a_check_just_when_the_piece_that_moves_gives_one() {
        let (mut rng, mut checks) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), 0);
        for &variant in Variant::ALL.iter().cycle().take(60) {
            let mut position = Position::start(variant);
            while position.verdict().is_none() {
                let (threats, legal) = (Threats::of(&position), position.legal_moves());
                for &played in legal.iter().filter(|&&m| position.captured(m).is_none() && m.promotion().is_none()) {
                    let is_direct = position.after(played).checkers().contains(played.to());
                    if played.castling_side().is_none() {
                        assert_eq!(threats.gives_check(&position, played), is_direct, "{position} {played:?}");
                    }
                    checks += u32::from(is_direct);
                }
                position.play(*legal.choose(&mut rng).unwrap());
            }
        }
        assert!(checks > 1000, "{checks}");
    }
}
