//! What an engine makes of every legal move, at the depths that a person takes in at once.

use zeitnot_protocol::{Control, Engine, EngineError, Limits, Progress};
use zeitnot_rules::Game;

/// The engine must have these set.
pub const GLANCE_OPTIONS: [(&str, &str); 2] = [("MultiPV", "256"), ("Hash", "1")];
const DEPTHS: usize = 2;
/// A mate counts as this many centipawns.
const DECISIVE: i32 = 3000;

/// One move's score for the mover, at each depth from 1.
pub type Glance = [i16; DEPTHS];

/// In the order of the legal moves.
pub fn glance(engine: &mut dyn Engine, game: &Game) -> Result<Vec<Glance>, EngineError> {
    let moves = game.position().legal_moves();
    let mut glances = vec![[0; DEPTHS]; moves.len()];
    engine.search(game, &Limits::depth(DEPTHS as u32), &Control::default(), &mut |progress| {
        if let Progress::Line(line) = progress
            && let Some(index) = moves.iter().position(|played| line.moves.first() == Some(played))
        {
            // A search that ends early has seen all that there is.
            let from = (line.depth as usize).clamp(1, DEPTHS) - 1;
            glances[index][from..].fill(line.score.clamped(DECISIVE) as i16);
        }
    })?;
    Ok(glances)
}
