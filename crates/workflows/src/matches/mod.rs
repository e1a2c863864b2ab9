//! Plays a match or a tournament, merges its shards, or tunes an engine. Game *k* is job *k*, counted from 0.

mod affinity;
mod concurrency;
mod digests;
mod engines;
mod error;
mod gallery;
mod game;
mod game_file;
mod inspector;
mod mark;
mod merge;
mod openings;
mod play;
mod result;
mod syzygy;
mod transcripts;
mod tune;
mod venue;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeitnot_arena::MoveRecord;
use zeitnot_arena::tournament::{FinishedGame, RunSettings, Settings, Standings};
use zeitnot_compat::runner::Warning;
use zeitnot_jobs::{Done, Options};
use zeitnot_protocol::child::Stream;
use zeitnot_rules::{Game, Move};

pub use error::Error;
pub use gallery::{Gallery, Sight};
pub use merge::{MergeRequest, merge};
pub use play::play;
pub use result::MatchResult;
pub use transcripts::TRANSCRIPT_HEADING;
pub use tune::{TuneRequest, TuneResult, stored_tuning, tune};

/// What a journal calls this job.
const KIND: &str = "match";

pub struct Request {
    pub settings: Settings,
    pub run: RunSettings,
    /// The engines that are to be called what they call themselves.
    pub self_named: Vec<usize>,
    /// Where engines' failures are recorded. The default is `failures` in the journal, or `zeitnot-failures`.
    pub transcripts: Option<PathBuf>,
    /// A journal is made for the match if its context has none.
    pub needs_journal: bool,
    pub observer: Option<Observer>,
}

impl Request {
    pub fn new(settings: Settings) -> Request {
        let (run, self_named, transcripts, needs_journal, observer) = Default::default();
        Request { settings, run, self_named, transcripts, needs_journal, observer }
    }

    fn tell(&self, event: LiveEvent<'_>) -> anyhow::Result<()> {
        self.observer.as_ref().map_or(Ok(()), |observer| observer(event))
    }
}

/// What the calling thread is told.
pub enum Event<'a> {
    /// Comes first, if the match has a journal.
    JournalOpened(&'a Path),
    /// The engines and the files are ready.
    Began(&'a Settings),
    /// In the order of their numbers. One from the journal is `replayed`. The standings hold it already.
    GameFinished {
        game: &'a Done<FinishedGame>,
        standings: &'a Standings,
        /// It completes a pair, or games are counted singly.
        ends_sample: bool,
    },
}

/// What happens on the games' threads, as it happens.
pub enum LiveEvent<'a> {
    GameStarted {
        game: u64,
        settings: &'a Settings,
        opening: &'a Game,
    },
    Moved {
        game: u64,
        mover: &'a str,
        before: &'a Game,
        played: Move,
        record: &'a MoveRecord,
    },
    /// An engine has said or done something wrong. Only a run with an inspection has these.
    Warning(&'a Warning),
    /// It was played to its end or was broken off.
    GameEnded {
        game: u64,
    },
    /// Processes are numbered, since several may have one name.
    EngineLine {
        name: &'a str,
        process: usize,
        stream: Stream,
        line: &'a str,
    },
}

/// An error at a game's start or end fails the match. In between, none is heeded.
pub type Observer = Arc<dyn Fn(LiveEvent<'_>) -> anyhow::Result<()> + Send + Sync>;

/// What the journal was started with, if it is a match's and has been started. A match goes on only with the same seed.
pub fn stored_settings(options: &Options) -> anyhow::Result<Option<Settings>> {
    let manifest = options.stored()?.filter(|manifest| manifest.kind() == KIND);
    Ok(manifest.map(|manifest| manifest.settings()).transpose()?)
}
