//! The basic mates, from positions drawn by lot, against the best defence.

use std::sync::Arc;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_rules::{Bitboard, Board, Color, Fen, Position, Role, Variant};

use super::state::{Play, SavedGame};
use crate::app::App;
use crate::error::Result;
use crate::new_game::{Seat, Timing};
use crate::opponent::Opponent;
use crate::store::checked_name;
use crate::store::games;

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Drill {
    TwoRooks,
    Queen,
    Rook,
    TwoBishops,
    BishopAndKnight,
}

impl Drill {
    pub fn title(self) -> &'static str {
        match self {
            Drill::TwoRooks => "Mate with two rooks",
            Drill::Queen => "Mate with the queen",
            Drill::Rook => "Mate with the rook",
            Drill::TwoBishops => "Mate with two bishops",
            Drill::BishopAndKnight => "Mate with bishop and knight",
        }
    }

    fn pieces(self) -> &'static [Role] {
        match self {
            Drill::TwoRooks => &[Role::Rook, Role::Rook],
            Drill::Queen => &[Role::Queen],
            Drill::Rook => &[Role::Rook],
            Drill::TwoBishops => &[Role::Bishop, Role::Bishop],
            Drill::BishopAndKnight => &[Role::Bishop, Role::Knight],
        }
    }

    /// The lone king is in the centre, and White's men are on the first two ranks, where it cannot fork them.
    fn draw(self) -> Option<Position> {
        let shuffled = |squares: Bitboard| {
            let mut squares: Vec<_> = squares.into_iter().collect();
            squares.shuffle(&mut rand::rng());
            squares
        };
        let mut board = Board::empty();
        let centre = shuffled(Bitboard::rank(5)).into_iter().find(|square| (2..6).contains(&square.file()))?;
        board.set(centre, Some(Role::King.of(Color::Black)));
        let men = self.pieces().iter().chain(&[Role::King]);
        for (square, role) in shuffled(Bitboard::rank(0) | Bitboard::rank(1)).into_iter().zip(men) {
            board.set(square, Some(role.of(Color::White)));
        }
        let position = Fen::from_board(board, Color::White).to_position(Variant::Chess).ok()?.0;
        position.verdict().is_none().then_some(position)
    }
}

#[derive(Deserialize, TS)]
pub struct NewDrill {
    drill: Drill,
    name: String,
}

pub fn drill(app: &Arc<App>, NewDrill { drill, name }: NewDrill) -> Result<i64> {
    let start = std::iter::repeat_with(|| drill.draw()).flatten().next().expect("the draws never run out");
    let seats =
        [Seat::Person { name: checked_name(&name)?.to_owned() }, Seat::Computer { opponent: Opponent::strongest() }];
    let mut record = SavedGame::new(&start, seats, Timing::MoveTime { seconds: 0.3 }, games::today(&app.store)?);
    record.drill = Some(drill);
    Play::new(record)?.insert(&app.store)
}
