//! Sets the model of people beside the moves that people played.

mod accuracy;
mod turns;

use serde::{Deserialize, Serialize};
use zeitnot_people::{Model, Scene, glance};
use zeitnot_protocol::{Engine, EngineError};
use zeitnot_rules::{Game, Position, UciMove};

pub use self::accuracy::{Accuracy, Tally};
pub use self::turns::{Turn, turns};

/// What the model expected of one move.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
}

/// The engine must have [`zeitnot_people::GLANCE_OPTIONS`].
pub fn foresee(engine: &mut dyn Engine, start: &Position, turns: &[Turn]) -> Result<Vec<Foreseen>, EngineError> {
    let (model, mut game, mut foreseen) = (Model::shipped(), Game::new(start.clone()), Vec::new());
    engine.new_game(start.variant())?;
    for (ply, turn) in (1..).zip(turns) {
        let (scene, glances) = (Scene::new(&game, turn.situation), glance(engine, &game)?);
        let (moves, chances) = (scene.position.legal_moves(), model.chances(&scene, &glances));
        let first = moves.iter().zip(&chances).max_by(|a, b| a.1.total_cmp(b.1)).map_or(turn.played, |best| *best.0);
        let own = moves.iter().position(|&legal| legal == turn.played).expect("a game's moves are legal");
        let [played, first] = [turn.played, first].map(|it| UciMove::from_move(it, start.variant()).to_string());
        let seconds = model.thinking_time(&scene, &glances, &chances).map(|time| time.quantile(0.5));
        foreseen.push(Foreseen { ply, played, first, chance: chances[own].max(f32::MIN_POSITIVE), seconds });
        game.play(turn.played);
    }
    Ok(foreseen)
}
