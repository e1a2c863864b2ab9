//! How a game ends by the rules.

use std::fmt;

use crate::{Bitboard, Color, Position, Role, Variant};

/// Who won. It prints as in PGN: `1-0`, `0-1` or `1/2-1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// That side won.
    Win(Color),
    /// Neither did.
    Draw,
}

impl Outcome {
    /// 1, ½ or 0.
    pub fn points_for(self, color: Color) -> f64 {
        match self {
            Outcome::Win(winner) => f64::from(winner == color),
            Outcome::Draw => 0.5,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outcome::Win(winner) => winner.pick("1-0", "0-1"),
            Outcome::Draw => "1/2-1/2",
        })
    }
}

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move has no move. In historical Shatranj it loses.
    Stalemate,
    /// Neither side can win.
    InsufficientMaterial,
    /// [`Variant::halfmove_limit`] was reached: the fifty-move rule, or Shatranj's seventy.
    MoveRule,
    /// The position has stood three times.
    Repetition,
    /// Kinglet: a side has no pawns.
    NoPawns,
    /// Historical Shatranj: a king is bare, or both are.
    BareKing,
}

/// An outcome with the rule behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Verdict {
    /// Who won.
    pub outcome: Outcome,
    /// By which rule.
    pub ending: Ending,
}

impl Position {
    /// How the game has ended, if this position alone shows it. [`Game::verdict`](crate::Game::verdict) also sees
    /// repetitions. A draw that a player could claim counts as made.
    pub fn verdict(&self) -> Option<Verdict> {
        let (outcome, ending) = if self.count_moves() == 0 {
            return Some(self.verdict_without_moves());
        } else if self.is_insufficient_material() {
            (Outcome::Draw, Ending::InsufficientMaterial)
        } else if self.halfmoves >= self.variant.halfmove_limit() {
            (Outcome::Draw, Ending::MoveRule)
        } else {
            return None;
        };
        Some(Verdict { outcome, ending })
    }

    fn verdict_without_moves(&self) -> Verdict {
        let loss = Outcome::Win(!self.turn);
        self.variant_verdict().unwrap_or(match self.variant {
            _ if self.is_check() => Verdict { outcome: loss, ending: Ending::Checkmate },
            Variant::Shatranj => Verdict { outcome: loss, ending: Ending::Stalemate },
            _ => Verdict { outcome: Outcome::Draw, ending: Ending::Stalemate },
        })
    }

    /// The verdict of a rule that only this variant has: Kinglet's last pawn, or Shatranj's bare king.
    #[inline]
    pub fn variant_verdict(&self) -> Option<Verdict> {
        let (us, them) = (self.turn, !self.turn);
        let (outcome, ending) = match self.variant {
            Variant::Kinglet => {
                // Only a composed position leaves both sides without pawns. The side to move has then lost.
                let loser = [us, them].into_iter().find(|&side| self.board.pieces(side, Role::Pawn).is_empty())?;
                (Outcome::Win(!loser), Ending::NoPawns)
            }
            Variant::Shatranj => match (self.board.by_color(us).count(), self.board.by_color(them).count()) {
                (1, 1) => (Outcome::Draw, Ending::BareKing),
                (_, 1) => (Outcome::Win(us), Ending::BareKing),
                // Against a single piece, a bared king gets one move in which to take it.
                (1, 3..) => (Outcome::Win(them), Ending::BareKing),
                _ => return None,
            },
            _ => return None,
        };
        Some(Verdict { outcome, ending })
    }

    /// Whether neither side has the material to win.
    #[inline(always)]
    pub fn is_insufficient_material(&self) -> bool {
        (self.board.by_role(Role::Pawn) | self.board.by_role(Role::Rook)).is_empty()
            && !self.has_winning_material(Color::White)
            && !self.has_winning_material(Color::Black)
    }

    /// Whether `color` could still win if the opponent helped. If not, the opponent's flag fall is a draw.
    pub fn has_winning_material(&self, color: Color) -> bool {
        let board = &self.board;
        let men = board.by_color(color) & !board.by_role(Role::King);
        let enemy_men = board.by_color(!color) & !board.by_role(Role::King);
        match self.variant {
            Variant::Kinglet => true,
            _ if men.is_empty() => false,
            Variant::Shatranj => true,
            Variant::ShatranjRival => men.several() || enemy_men.any() || (men & board.by_role(Role::Rook)).any(),
            // A king that may take its own pieces cannot be hemmed in by them.
            Variant::Selftake => self.can_mate(men, Bitboard::EMPTY),
            Variant::Chess | Variant::Chess960 => self.can_mate(men, enemy_men),
        }
    }

    /// Whether `men` can mate a king that has `blockers` to stand in its way.
    fn can_mate(&self, men: Bitboard, blockers: Bitboard) -> bool {
        let role = |role| self.board.by_role(role);
        if (men & (role(Role::Pawn) | role(Role::Rook) | role(Role::Queen))).any() {
            return true;
        }
        if (men & role(Role::Knight)).any() {
            // A queen beside the king could always take the knight.
            return men.several() || (blockers & !role(Role::Queen)).any();
        }
        let bishops = (men | blockers) & role(Role::Bishop);
        let on_both_colours = (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any();
        on_both_colours || (blockers & (role(Role::Pawn) | role(Role::Knight))).any()
    }
}
