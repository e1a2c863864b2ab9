//! What one side did in one game, for each measure.

use zeitnot_rules::{Bitboard, Color, Game, Move, Outcome, Position, Role};

use super::Measure;
use super::material::value;
use super::sacrifice::{self, Sacrifice};
use crate::review::Phase;

const LARGE_SACRIFICE: u32 = 2;
const NEAR_KING: u8 = 2;
const LAST_EARLY_MOVE: u32 = 30;
/// The three files at each edge.
const WINGS: [Bitboard; 2] = [Bitboard(0x0707_0707_0707_0707), Bitboard(0xE0E0_E0E0_E0E0_E0E0)];
/// The ranks, counted from 1, that two pawns must have reached to make a storm.
const STORM_RANKS: [u8; 2] = [5, 4];

/// A sum over some occasions, such as 3 checks in 40 moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    pub sum: u64,
    pub occasions: u64,
}

#[derive(Default)]
pub struct Habits {
    /// In the order of [`Measure::ALL`].
    pub counts: [Count; Measure::ALL.len()],
    pub sacrifice: Option<Sacrifice>,
}

impl Habits {
    pub fn of(game: &Game, color: Color, outcome: Option<Outcome>) -> Habits {
        let (mut habits, mut has_stormed, positions) = (Habits::default(), false, game.positions());
        for (ply, &played) in game.moves().iter().enumerate().filter(|(ply, _)| positions[*ply].turn() == color) {
            let (before, after) = (&positions[ply], &positions[ply + 1]);
            habits.note(Measure::Checks, after.is_check());
            // After a capture the exchange is under way already, and in check there is little choice.
            let follows_capture = ply > 0 && positions[ply - 1].captured(game.moves()[ply - 1]).is_some();
            if !follows_capture && !before.is_check() && before.legal_moves().iter().any(|&it| is_trade(before, it)) {
                habits.note(Measure::TradesTaken, is_trade(before, played));
            }
            if Phase::of(before) != Phase::Endgame {
                habits.note_attack(after, played, color);
                has_stormed |= before.mover(played) == Role::Pawn && is_storm(after, played, color);
            }
        }
        habits.note(Measure::PawnStorms, has_stormed);
        if let Some(outcome) = outcome {
            habits.note_result(game, color, outcome);
        }
        habits
    }

    fn note(&mut self, measure: Measure, amount: impl Into<u64>) {
        let count = &mut self.counts[measure as usize];
        count.sum += amount.into();
        count.occasions += 1;
    }

    fn note_attack(&mut self, after: &Position, played: Move, color: Color) {
        let board = after.board();
        let king = board.pieces(!color, Role::King).first();
        self.note(Measure::MovesNearKing, king.is_some_and(|king| king.distance(played.to()) <= NEAR_KING));
        for square in board.by_color(color) & !board.by_role(Role::Pawn) & !board.by_role(Role::King) {
            self.note(Measure::PieceRank, square.relative_to(color).rank() + 1);
        }
    }

    fn note_result(&mut self, game: &Game, color: Color, outcome: Outcome) {
        let length = game.positions()[game.moves().len().saturating_sub(1)].fullmove_number();
        self.note(Measure::EarlyDraws, outcome == Outcome::Draw && length <= LAST_EARLY_MOVE);
        if outcome == Outcome::Win(color) {
            self.note(Measure::WinLength, length);
        }
        // In a lost game, nothing but an engine could tell a sacrifice from a blunder.
        if outcome != Outcome::Win(!color) {
            self.sacrifice = sacrifice::largest(game, color, outcome);
            let pawns = self.sacrifice.map_or(0, |sacrifice| sacrifice.pawns);
            self.note(Measure::Sacrifices, pawns > 0);
            self.note(Measure::LargeSacrifices, pawns >= LARGE_SACRIFICE);
        }
    }
}

/// Whether a piece takes one of the same value, and can be taken back.
fn is_trade(position: &Position, played: Move) -> bool {
    let is_even = |victim: Role| victim != Role::Pawn && value(victim) == value(position.mover(played));
    position.captured(played).is_some_and(|victim| is_even(victim.role))
        && position.after(played).legal_moves().iter().any(|reply| reply.to() == played.to())
}

/// Whether the pawn that has just moved is part of a storm.
fn is_storm(position: &Position, played: Move, color: Color) -> bool {
    let board = position.board();
    let is_target = |wing: &Bitboard| (*wing & board.pieces(!color, Role::King)).any() && wing.contains(played.to());
    let pawns = WINGS.into_iter().find(is_target).unwrap_or_default() & board.pieces(color, Role::Pawn);
    let reaching = |rank: u8| pawns.into_iter().filter(|pawn| pawn.relative_to(color).rank() + 1 >= rank).count();
    board.pieces(color, Role::Queen).any()
        && STORM_RANKS.into_iter().zip(1..).all(|(rank, least)| reaching(rank) >= least)
}
