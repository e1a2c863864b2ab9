//! All that needs a search: solving, checking, mining, and judging answers.

mod basics;
mod check;
mod counter;
mod finding;
mod judge;
mod lines;
mod mine;
mod mine_basics;
mod prover;
mod solve;
mod vet;
mod weigh;

use zeitnot_analysis::scoring::Limit;
use zeitnot_protocol::{Control, Engine, Score};
use zeitnot_rules::Position;

pub use self::finding::{Audit, Finding};
pub use self::judge::Judgement;
pub use self::mine::Mined;
pub use self::prover::PROVED_MOVES;
use self::prover::Prover;
pub use self::vet::Vetted;

/// The least score that counts as a win.
const WIN: Score = Score::Centipawns(200);
/// The least that counts as one where a problem gives its solution and nothing wins more: a book may win just a pawn.
const SMALL_WIN: Score = Score::Centipawns(100);
/// The least that is a win beyond doubt.
const SURE_WIN: Score = Score::Centipawns(300);
/// The least that counts as a draw.
const DRAW: Score = Score::Centipawns(-100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// For each search. It must not be empty.
    pub limit: Limit,
    /// Where there is no mate, moves within this many centipawns of the best are right too.
    pub margin: i32,
}

impl Settings {
    pub const DEFAULT_MARGIN: i32 = 100;

    pub fn nodes(nodes: u64) -> Settings {
        Settings { limit: Limit { nodes: Some(nodes), ..Limit::default() }, margin: Settings::DEFAULT_MARGIN }
    }
}

/// An engine and the mate solver, set to work on puzzles. It is cheap to make.
///
/// The engine should be at full strength and have no book. It is told of a new game, and its `MultiPV` is changed.
/// It is not asked what the solver can prove.
pub struct Examiner<'a> {
    engine: &'a mut dyn Engine,
    settings: Settings,
    control: &'a Control,
    prover: Prover<'a>,
    /// The engine has been told of a new game since this task began.
    is_ready: bool,
    /// With its position's key. It owes nothing to the engine, so it can outlast a task.
    last_aim: Option<(u64, basics::Aim)>,
}

impl<'a> Examiner<'a> {
    /// Stopping `control` makes any call fail soon.
    pub fn new(engine: &'a mut dyn Engine, settings: Settings, control: &'a Control) -> Examiner<'a> {
        Examiner { engine, settings, control, prover: Prover::new(control), is_ready: false, last_aim: None }
    }

    /// Keeps an answer from depending on what was asked before.
    fn begin(&mut self) {
        (self.prover, self.is_ready) = (Prover::new(self.control), false);
    }
}

fn moves_to_mate(score: Score) -> Option<u32> {
    if let Score::Mate(moves @ 1..) = score { Some(moves as u32) } else { None }
}

fn is_over(position: &Position) -> bool {
    position.verdict().is_some()
}
