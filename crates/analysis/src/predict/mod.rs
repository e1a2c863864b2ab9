//! Sets the model of people beside the moves that people played.

mod accuracy;
mod ending;
mod turns;

use serde::Serialize;
use zeitnot_people::{Endings, Model, Scout};
use zeitnot_rules::{Game, Position, UciMove};

pub use self::accuracy::{Accuracy, Correlation, Tally};
pub use self::ending::End;
pub use self::turns::{Turn, turns, turns_in};

/// What the model expected of one move.
#[derive(Clone, Debug, Serialize)]
pub struct Foreseen {
    /// From 1.
    pub ply: usize,
    pub played: String,
    /// The model's first choice.
    pub first: String,
    /// That of the move that was played.
    pub chance: f32,
    /// The median of the time that it expected.
    pub seconds: Option<f32>,
    /// The chances that the player resigns in place of moving, and would agree to a draw.
    pub resigns: f32,
    pub would_draw: f32,
}

pub fn foresee(model: &Model, scout: &mut Scout, start: &Position, turns: &[Turn]) -> Vec<Foreseen> {
    let mut game = Game::new(start.clone());
    let foresee = |(ply, turn): (usize, &Turn)| {
        let appraisal = model.appraise(scout, &game);
        let forecast = appraisal.forecast(turn.situation);
        let (moves, chances) = (game.position().legal_moves(), forecast.chances());
        let first = moves.iter().zip(&chances).max_by(|a, b| a.1.total_cmp(b.1)).map_or(turn.played, |best| *best.0);
        let own = moves.iter().position(|&legal| legal == turn.played).expect("a game's moves are legal");
        let [played, first] = [turn.played, first].map(|it| UciMove::from_move(it, start.variant()).to_string());
        let (seconds, Endings { resigns, would_draw, .. }) =
            (forecast.thinking_time().map(|time| time.quantile(0.5)), forecast.endings());
        game.play(turn.played);
        Foreseen { ply, played, first, chance: chances[own], seconds, resigns, would_draw }
    };
    (1..).zip(turns).map(foresee).collect()
}
