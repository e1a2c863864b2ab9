//! Why there is no answer.

use zeitnot_jobs::Outcome;
use zeitnot_protocol::EngineError;
use zeitnot_rules::TimeControlError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Jobs(#[from] zeitnot_jobs::Error),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Clock(#[from] TimeControlError),
    /// A game that an engine throws away says nothing of the clocks, and would bend the answer.
    #[error("{engine} failed in a game: {cause}")]
    Forfeit { engine: String, cause: String },
    #[error("{engine} searched {used} nodes when asked for {asked}; a stand-in must obey UCI's `go nodes`")]
    IgnoresNodes { engine: String, asked: u64, used: u64 },
    #[error("{engine} has no option {option}, which {purpose} needs")]
    Lacks { engine: String, option: &'static str, purpose: &'static str },
    #[error("{0}")]
    Saving(std::io::Error),
    #[error("{0}")]
    Calibration(String),
    /// The run was interrupted, or this is one shard of it.
    #[error("the run is not finished")]
    Unfinished(Outcome),
}
