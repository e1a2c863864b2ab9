//! The one seam through which every engine, ours or another, is used.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use zeitnot_rules::{Game, Move, Outcome, Variant};

use crate::{Limits, OptionSpec, Score};

/// A chess engine. Calls block; another thread steers a search through its [`Control`].
pub trait Engine: Send {
    fn identity(&self) -> &Identity;

    fn options(&self) -> &[OptionSpec];

    /// Sets an option, whatever the case of its name. A button ignores the value.
    fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError>;

    /// Forgets all that earlier searches learned, and returns once the engine is ready to play that variant.
    fn new_game(&mut self, variant: Variant) -> Result<(), EngineError>;

    /// Searches the game's last position, and reports to `progress` as it goes.
    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, EngineError>;

    /// The chances of a win, a draw and a loss at that score, in thousandths, if the engine has a model of them.
    fn chances(&self) -> Option<fn(Score) -> [u32; 3]> {
        None
    }

    /// Says how the game ended.
    fn game_over(&mut self, _game: &Game, _outcome: Outcome, _reason: &str) {}

    /// What was said to and by an engine in another process, from its start-up and in its present game.
    fn transcript(&self) -> Option<String> {
        None
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    pub name: String,
    pub author: String,
}

impl Identity {
    pub(crate) fn is_zeitnot(&self) -> bool {
        self.name.starts_with("Zeitnot ")
    }
}

/// Steers one search from another thread. Clones steer the same search.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stop: AtomicBool,
    ponder_hit: AtomicBool,
    cancel: Option<Arc<AtomicBool>>,
    deadline: OnceLock<Instant>,
}

impl Control {
    /// A control that also counts as stopped once `cancel` is set.
    pub fn cancelled_by(cancel: &Arc<AtomicBool>) -> Control {
        Control(Arc::new(Signals { cancel: Some(cancel.clone()), ..Signals::default() }))
    }

    /// Says, once, when the mover's flag falls. An engine in another process is then stopped, and given up if it hangs.
    pub fn set_deadline(&self, deadline: Instant) {
        self.0.deadline.get_or_init(|| deadline);
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.0.deadline.get().copied()
    }

    /// Asks for a move at once.
    pub fn stop(&self) {
        self.0.stop.store(true, Ordering::Relaxed);
    }

    /// The expected move was played: a pondering search now runs on its own clock.
    pub fn ponder_hit(&self) {
        self.0.ponder_hit.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.0.stop.load(Ordering::Relaxed) || self.0.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    #[inline]
    pub fn is_ponder_hit(&self) -> bool {
        self.0.ponder_hit.load(Ordering::Relaxed)
    }
}

/// What a search says before it ends.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    Line(&'a Line),
    /// The root move now being searched, counted from 1.
    CurrentMove {
        depth: u32,
        current: Move,
        number: usize,
    },
    /// A remark for people.
    Text(&'a str),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Exact,
    Lower,
    Upper,
}

/// A line of play with its score, and the effort spent so far. Figures that an engine does not give are zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// The line's place among those asked for, from 1.
    pub rank: usize,
    pub depth: u32,
    pub selective_depth: u32,
    pub score: Score,
    pub bound: Bound,
    /// Legal from the searched position.
    pub moves: Vec<Move>,
    pub nodes: u64,
    pub time: Duration,
    /// In thousandths.
    pub hash_full: u32,
    pub table_hits: u64,
}

/// How a search ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    /// A legal move; none if there is none. An engine that resigns may give one too, for a protocol that cannot say so.
    pub best: Option<Move>,
    /// The expected reply, legal after `best`.
    pub ponder: Option<Move>,
    /// The last principal line, if the engine gave a score.
    pub line: Option<Line>,
    /// All nodes of this search, if the engine said.
    pub nodes: Option<u64>,
    pub offers_draw: bool,
    pub resigns: bool,
    /// It would agree to a draw, though it does not offer one.
    pub would_draw: bool,
    /// How much worse than level it took a draw to be, in centipawns, if it said.
    pub contempt: i32,
    /// How long a person would have taken, if the engine plays like one. The search did not wait for that.
    pub thinking_time: Option<Duration>,
}

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("there is no option {name:?}{}", suggestion.as_ref().map(|s| format!("; did you mean {s:?}?")).unwrap_or_default())]
    UnknownOption { name: String, suggestion: Option<String> },
    #[error("option {name:?} cannot be {value:?}: {cause}")]
    BadOption { name: String, value: String, cause: String },
    #[error("the engine does not play {0}")]
    UnsupportedVariant(Variant),
    #[error("the engine cannot {0}")]
    Unsupported(&'static str),
    #[error("cannot start {command:?}: {cause}")]
    CannotStart { command: String, cause: String },
    #[error("the engine {0}")]
    Disconnected(String),
    #[error("the engine gave no {awaited} within {:.1} s", waited.as_secs_f64())]
    Stalled { awaited: &'static str, waited: Duration },
    #[error("the engine wrote over {megabytes} MB and gave no {awaited}")]
    Flooded { awaited: &'static str, megabytes: usize },
    #[error("the engine answered {text:?}: {cause}")]
    IllegalMove { text: String, cause: String },
}
