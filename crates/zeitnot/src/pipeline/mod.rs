//! Takes games from files through engines to a command, in the order of the input.

mod fingerprint;
mod judge;
mod spool;

use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use serde_json::json;
use zeitnot_analysis::scoring::{Analysis, Limit, Plan, Subject};
use zeitnot_jobs::{Flow, Outcome, Runner};

use self::judge::Judge;
pub use self::spool::Entry;
use self::spool::Spool;
use crate::engine_flags::EngineFlags;
use crate::exit::{Status, UsageError, report_error};
use crate::run_flags::RunFlags;

/// The flags of every command that analyses games.
#[derive(clap::Args)]
pub struct PipelineFlags {
    /// Search each position for this many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=u64::from(u32::MAX)))]
    movetime: Option<u64>,
    /// Keep finished analysis here [default: zeitnot/analysis in the cache folder]
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
    /// Neither read nor keep finished analysis
    #[arg(long, conflicts_with = "store")]
    no_store: bool,
    /// Restart an engine that shows no progress for this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = clap::value_parser!(u32).range(1..))]
    silence: u32,
    #[command(flatten)]
    run: RunFlags,
}

impl PipelineFlags {
    pub fn limit(&self, depth: Option<u32>) -> Limit {
        Limit { depth, nodes: self.nodes, milliseconds: self.movetime }
    }

    fn store_dir(&self) -> Option<PathBuf> {
        let default = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("zeitnot").join("analysis"));
        self.store.clone().or_else(default).filter(|_| !self.no_store)
    }
}

/// What became of a game. Journals store it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Finished {
    /// Once for each plan.
    Analysed(Vec<Analysis>),
    Failed(String),
}

/// A run that is ready to start. Each game is analysed under `N` plans, such as one for each of several depths.
pub struct Pipeline<'a, const N: usize> {
    flags: &'a RunFlags,
    plans: [Plan; N],
    judge: Judge,
    spool: Spool,
    runner: Runner,
}

/// How a run ended.
pub struct Ending {
    pub status: Status,
    /// Every game had its turn, so what was made of them may replace the user's files.
    pub is_whole: bool,
}

impl<'a, const N: usize> Pipeline<'a, N> {
    /// Tries the engine, then reads all the games and reports the bad ones.
    pub fn open(
        kind: &str,
        files: &[PathBuf],
        engine: EngineFlags,
        plans: [Plan; N],
        flags: &'a PipelineFlags,
    ) -> anyhow::Result<Self> {
        if flags.run.slurm.is_some() && files.iter().any(|file| file.as_os_str() == "-") {
            return Err(UsageError("--slurm cannot read standard input; name a file".into()).into());
        }
        let mut settings = json!({ "engine": engine.engine.to_string_lossy(), "options": engine.options });
        let programs = [engine.engine.clone()];
        let judge = Judge::new(engine, Duration::from_secs(flags.silence.into()), flags.store_dir())?;
        let spool = Spool::read(files)?;
        anyhow::ensure!(spool.games > 0 || !spool.has_gaps, "there is no game to analyse");
        settings["plans"] = json!(plans.as_slice());
        settings["games"] = json!({ "count": spool.games, "hash": spool.digest });
        let runner = flags.run.open(kind, &settings, &programs)?;
        Ok(Pipeline { flags: &flags.run, plans, judge, spool, runner })
    }

    pub fn games(&self) -> u64 {
        self.spool.games
    }

    pub fn engine_name(&self) -> &str {
        &self.judge.name
    }

    /// Hands each game to `take`, unless the engine failed on it.
    pub fn run(self, mut take: impl FnMut(Entry, [Analysis; N]) -> anyhow::Result<()>) -> anyhow::Result<Ending> {
        let Pipeline { flags, plans, judge, spool, mut runner } = self;
        let (progress, mut has_gaps) = (runner.progress(), spool.has_gaps);
        let outcome = runner.run(
            0..spool.games,
            || anyhow::Ok(None),
            |engine, job| {
                let subject = Subject::of(&spool.get(job.number())?.pgn);
                let analyses = plans.iter().map(|plan| judge.analyse(engine, &subject, plan, job, &progress));
                Ok(analyses.collect::<Result<_, _>>().map_or_else(Finished::Failed, Finished::Analysed))
            },
            |done| {
                let entry = spool.get(done.job)?;
                let cause = match done.result {
                    Finished::Analysed(analyses) => match analyses.try_into() {
                        Ok(analyses) => return progress.suspend(|| take(entry, analyses)).map(|()| Flow::Continue),
                        Err(_) => "the journal's result is not of this run".into(),
                    },
                    Finished::Failed(cause) => cause,
                };
                progress.suspend(|| report_error(format_args!("{}{cause}", entry.place)));
                has_gaps = true;
                Ok(Flow::Continue)
            },
        )?;
        let (status, is_task) = (flags.conclude(&outcome), flags.options().is_slurm_task());
        // Bad games are for the submitting process to answer for.
        let status = if has_gaps && !is_task { Status::Incomplete } else { status };
        Ok(Ending { status, is_whole: outcome == Outcome::Complete && !is_task })
    }
}
