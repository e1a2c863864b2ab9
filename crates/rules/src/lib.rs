#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod attacks;
mod bitboard;
mod board;
mod castling;
mod clock_face;
mod ending;
mod fen;
mod game;
mod legality;
mod movegen;
mod moves;
mod perft;
mod piece;
mod position;
mod san;
mod setup;
mod square;
mod time_control;
mod uci;
mod variant;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use castling::CastlingSide;
pub use clock_face::ClockFace;
pub use ending::{Ending, Outcome, Verdict};
pub use fen::{Fen, ParseFenError};
pub use game::Game;
pub use legality::{IllegalReason, MoveError};
pub use movegen::MoveFilter;
pub use moves::{Move, MoveList};
pub use perft::perft;
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use san::{ParseMoveError, San};
pub use setup::{PositionError, SetupWarning};
pub use square::Square;
pub use time_control::{BareUnit, ClockUnit, Stage, TimeControl, TimeControlError};
pub use uci::UciMove;
pub use variant::{UnknownVariant, Variant};
