//! What the pieces attack, and from that, which quiet moves are urgent.

use zeitnot_rules::{Bitboard, Move, Position, Role, attacks};

use crate::tunable::tunable;

const ESCAPE_WEIGHTS: [i32; 6] = [0, 2, 2, 3, 5, 0];

tunable! {
    /// In the units of a move's history: for a safe check, and for taking a piece out of a cheaper one's reach.
    safe_check_urgency = 12_016;
    escape_urgency = 4988;
}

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

    /// Whether a piece of the side to move is attacked by a cheaper one.
    #[inline(always)]
    pub fn any_piece_in_danger(&self, position: &Position) -> bool {
        let board = position.board();
        let feared = |role: Role| self.by_cheaper[role.index()] & board.by_role(role);
        let in_danger = feared(Role::Knight) | feared(Role::Bishop) | feared(Role::Rook) | feared(Role::Queen);
        (in_danger & board.by_color(position.turn())).any()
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
        escapes * escape_urgency() * ESCAPE_WEIGHTS[role] + i32::from(checks_safely) * safe_check_urgency()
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
