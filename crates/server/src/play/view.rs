//! A game in play, as the page shows it.

use serde::Serialize;
use ts_rs::TS;

use super::drills::Drill;
use super::table::State;
use crate::board::{BoardView, Side, san};
use crate::line::LineView;
use crate::new_game::{Bidding, Seat, Timing};

#[derive(Serialize, TS)]
pub struct GameView {
    id: i64,
    revision: i64,
    /// White's, then Black's; as are the names and the clocks.
    seats: [Seat; 2],
    names: [String; 2],
    /// The milliseconds left when this was sent.
    clocks: Option<[u64; 2]>,
    clock_runs: bool,
    timing: Timing,
    drill: Option<Drill>,
    bidding: Option<Bidding>,
    /// The start, and the position after each move. Only the last can be played on.
    boards: Vec<BoardView>,
    moves: Vec<PlayedView>,
    can_take_back: bool,
    is_halted: bool,
    is_thinking: bool,
    thinking: Option<LineView>,
    trouble: Option<String>,
    end: Option<EndView>,
}

#[derive(Serialize, TS)]
struct PlayedView {
    number: u32,
    side: Side,
    san: String,
}

#[derive(Serialize, TS)]
struct EndView {
    result: String,
    winner: Option<Side>,
    reason: String,
}

impl GameView {
    pub fn new(id: i64, state: &State) -> GameView {
        let (play, game, record) = (&state.play, state.play.game(), &state.play.record);
        let board = |(ply, position): (usize, _)| {
            let last = ply.checked_sub(1).map(|before| game.moves()[before]);
            let is_playable = ply == game.moves().len() && play.awaits_person();
            if is_playable { BoardView::playable(position, last) } else { BoardView::still(position, last) }
        };
        let moves = game.moves().iter().zip(game.positions()).map(|(&played, before)| PlayedView {
            number: before.fullmove_number(),
            side: before.turn().into(),
            san: san(played, before),
        });
        GameView {
            id,
            revision: state.revision,
            seats: record.seats.clone(),
            names: record.seats.each_ref().map(Seat::name),
            clocks: play.clocks().map(|clocks| clocks.map(|clock| clock.left())),
            clock_runs: play.clock_runs(),
            timing: record.timing,
            drill: record.drill,
            bidding: record.bidding.clone(),
            boards: game.positions().iter().enumerate().map(board).collect(),
            moves: moves.collect(),
            can_take_back: play.can_take_back(),
            is_halted: record.is_halted,
            is_thinking: play.is_going() && play.opponent(play.turn()).is_some(),
            thinking: state.thinking.clone(),
            trouble: state.trouble.clone(),
            end: play.conclusion().map(|end| EndView {
                result: end.outcome.to_string(),
                winner: end.winner.map(Side::from),
                reason: end.reason,
            }),
        }
    }
}
