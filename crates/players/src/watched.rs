//! An engine whose searches someone looks on at.

use std::sync::Arc;

use zeitnot_protocol::{Control, Decision, Engine, EngineError, Identity, Limits, OptionSpec, Progress};
use zeitnot_rules::{Game, Outcome, Variant};

/// Is shown each game that an engine is about to search.
pub type Watch = Arc<dyn Fn(&Game) + Send + Sync>;

pub struct Watched {
    pub engine: Box<dyn Engine>,
    pub watch: Watch,
}

impl Engine for Watched {
    fn identity(&self) -> &Identity {
        self.engine.identity()
    }

    fn options(&self) -> &[OptionSpec] {
        self.engine.options()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        self.engine.set_option(name, value)
    }

    fn new_game(&mut self, variant: Variant) -> Result<(), EngineError> {
        self.engine.new_game(variant)
    }

    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, EngineError> {
        (self.watch)(game);
        self.engine.search(game, limits, control, progress)
    }

    fn game_over(&mut self, game: &Game, outcome: Outcome, reason: &str) {
        self.engine.game_over(game, outcome, reason);
    }

    fn transcript(&self) -> Option<String> {
        self.engine.transcript()
    }
}
