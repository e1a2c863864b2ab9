//! The seam through which a model of people plays the levels of chess and Chess960.

use zeitnot_protocol::{Control, Decision, Limits};
use zeitnot_rules::{Game, Position};

use crate::eval::{Style, UNITS_PER_PAWN};

/// The values of the option `Rating Pool`.
pub const POOLS: [&str; 3] = ["fide", "lichess", "chesscom"];

pub trait StandIn: Send {
    fn new_game(&mut self);

    /// The game's last position has a move.
    fn decide(&mut self, brief: &Brief<'_>) -> Decision;
}

/// One turn, with all that the options say about it.
pub struct Brief<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub rating: u32,
    pub pool: &'static str,
    /// False if the options have put their own price on a short clock, which is already taken off the rating.
    pub heeds_clock: bool,
    /// A factor for the time that it takes over a move.
    pub pace: f32,
    /// How much worse than level a draw is for the mover, in centipawns.
    pub contempt: i32,
    pub is_armageddon: bool,
    /// Differs from move to move.
    pub seed: u64,
    pub(crate) style: Option<&'a Style>,
}

impl Brief<'_> {
    /// What the personality adds to a position's worth for the mover, in centipawns.
    pub fn liking(&self, position: &Position) -> i32 {
        let units = self.style.map_or(0, |style| style.evaluate(position));
        (if position.turn() == self.game.position().turn() { units } else { -units }) * 100 / UNITS_PER_PAWN
    }
}
