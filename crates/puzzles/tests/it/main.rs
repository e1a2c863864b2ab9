//! What needs no engine. The tests that need one are the program's, since only it links ours.

mod mates;
mod reading;
mod starter;
mod themes;

use zeitnot_formats::Input;
use zeitnot_formats::epd::{parse_line, read_move};
use zeitnot_protocol::{Control, Decision, Engine, EngineError, Identity, Limits, OptionSpec, Progress};
use zeitnot_puzzles::{Examiner, Filter, Puzzle, Settings, read_puzzles};
use zeitnot_rules::{Game, Move, Position, Variant};

/// Fails whatever it is asked, so that an answer can only be the solver's.
#[derive(Default)]
struct NoEngine(Identity);

impl Engine for NoEngine {
    fn identity(&self) -> &Identity {
        &self.0
    }

    fn options(&self) -> &[OptionSpec] {
        &[]
    }

    fn set_option(&mut self, _: &str, _: &str) -> Result<(), EngineError> {
        Err(EngineError::Unsupported("take options"))
    }

    fn new_game(&mut self, _: Variant) -> Result<(), EngineError> {
        Err(EngineError::Unsupported("play"))
    }

    fn search(
        &mut self,
        _: &Game,
        _: &Limits,
        _: &Control,
        _: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, EngineError> {
        Err(EngineError::Unsupported("search"))
    }
}

fn with_solver<T>(work: impl FnOnce(&mut Examiner<'_>) -> T) -> T {
    work(&mut Examiner::new(&mut NoEngine::default(), Settings::nodes(1), &Control::default()))
}

fn position(fen: &str) -> Position {
    parse_line(fen, Variant::Chess).unwrap().0.position
}

fn moves(start: &Position, text: &str) -> Vec<Move> {
    let mut now = start.clone();
    text.split_whitespace().map(|word| read_move(word, &now).inspect(|&played| now.play(played)).unwrap()).collect()
}

fn puzzles(text: &str) -> Vec<Puzzle> {
    read_puzzles(Input::from_text("set", text), Filter::default(), drop).map(Result::unwrap).collect()
}
