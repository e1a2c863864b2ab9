//! Opening, middlegame and endgame.

use serde::{Deserialize, Serialize};
use zeitnot_rules::{Bitboard, Color, Position, Role};

/// Pieces other than kings and pawns, of both sides together.
const MOST_PIECES_IN_ENDGAME: u32 = 6;
const FEWEST_PIECES_IN_OPENING: u32 = 11;
/// With fewer men on its first rank, a side has developed.
const FEWEST_AT_HOME: u32 = 4;
const LAST_OPENING_MOVE: u32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Phase; 3] = [Phase::Opening, Phase::Middlegame, Phase::Endgame];

    pub fn of(position: &Position) -> Phase {
        let board = position.board();
        let pieces = (board.occupied() & !(board.by_role(Role::Pawn) | board.by_role(Role::King))).count();
        let is_home = |color| (board.by_color(color) & Bitboard::relative_rank(color, 0)).count() >= FEWEST_AT_HOME;
        let is_early = position.fullmove_number() <= LAST_OPENING_MOVE && Color::ALL.into_iter().all(is_home);
        match pieces {
            ..=MOST_PIECES_IN_ENDGAME => Phase::Endgame,
            FEWEST_PIECES_IN_OPENING.. if is_early => Phase::Opening,
            _ => Phase::Middlegame,
        }
    }

    pub fn name(self) -> &'static str {
        ["Opening", "Middlegame", "Endgame"][self as usize]
    }
}
