//! An engine that says what a test tells it to.

use zeitnot_protocol::{
    Control, Decision, Engine, EngineError, Identity, Limits, Line, OptionKind, OptionSpec, Progress,
};
use zeitnot_rules::{Game, Variant};

struct Scripted<F> {
    script: F,
    identity: Identity,
    options: [OptionSpec; 1],
}

/// In each search it reports the script's lines until it is stopped, and decides on the last.
pub fn engine(script: impl FnMut(&Game, &Limits) -> Vec<Line> + Send) -> impl Engine {
    let options = [OptionSpec::new("MultiPV", OptionKind::Spin { default: 1, min: 1, max: 9 })];
    Scripted { script, identity: Identity::default(), options }
}

impl<F: FnMut(&Game, &Limits) -> Vec<Line> + Send> Engine for Scripted<F> {
    fn identity(&self) -> &Identity {
        &self.identity
    }

    fn options(&self) -> &[OptionSpec] {
        &self.options
    }

    fn set_option(&mut self, _: &str, _: &str) -> Result<(), EngineError> {
        Ok(())
    }

    fn new_game(&mut self, _: Variant) -> Result<(), EngineError> {
        Ok(())
    }

    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, EngineError> {
        let mut decision = Decision::default();
        for line in (self.script)(game, limits).into_iter().take_while(|_| !control.is_stopped()) {
            progress(Progress::Line(&line));
            (decision.best, decision.line) = (line.moves.first().copied(), Some(line));
        }
        Ok(decision)
    }
}
