//! How a match's games are run, which changes none of them.

use std::path::PathBuf;
use std::time::Duration;

use zeitnot_protocol::child::Deadlines;

#[derive(Clone, Debug, Default)]
pub struct RunSettings {
    /// Games at once, unless the run has a number of threads. Zero or less leaves that many CPUs free.
    pub concurrency: Option<isize>,
    /// Timed games may share CPUs.
    pub force_concurrency: bool,
    /// Empty for any CPUs.
    pub affinity: Option<Vec<usize>>,
    /// Between a thread's games.
    pub wait: Duration,
    /// The match goes on after an engine has crashed or hung.
    pub recover: bool,
    pub deadlines: Deadlines,
    pub pgn: Option<OutputFile>,
    pub epd: Option<OutputFile>,
    pub inspection: Inspection,
}

/// How much of what the engines say is checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Inspection {
    #[default]
    None,
    /// Every line of play must be one that could be played.
    Lines,
    /// A mate's line must also end in that mate.
    Mates,
}

#[derive(Clone, Debug)]
pub struct OutputFile {
    pub path: PathBuf,
    pub append: bool,
}
