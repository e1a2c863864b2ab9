//! An engine whose moves something else has a hand in.

use zeitnot_protocol::{Control, Decision, Engine, EngineError, Identity, Limits, OptionSpec, Progress};
use zeitnot_rules::{Game, Variant};

pub struct Steered<F> {
    pub engine: Box<dyn Engine>,
    /// Stands in for each of the engine's searches.
    pub steer: F,
}

impl<F: FnMut(&mut dyn Engine, &Game, &Limits) -> Result<Decision, EngineError> + Send> Engine for Steered<F> {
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
        _: &Control,
        _: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, EngineError> {
        (self.steer)(&mut *self.engine, game, limits)
    }
}

/// An engine's move, with nobody to stop or follow its search.
pub fn decide(engine: &mut dyn Engine, game: &Game, limits: &Limits) -> Result<Decision, EngineError> {
    engine.search(game, limits, &Control::default(), &mut |_| {})
}
