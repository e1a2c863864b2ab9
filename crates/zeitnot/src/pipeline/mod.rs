//! Takes games from files through engines to a command, in the order of the input.

mod judge;
mod spool;

use std::path::PathBuf;

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use serde_json::json;
use zeitnot_analysis::scoring::{Analysis, LISTED, Limit, Method, Plan, Subject};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::{Flow, Outcome, Runner};

use self::judge::Judge;

pub use self::spool::Entry;
use self::spool::Spool;
use crate::analysers::USUAL_SILENCE_SECONDS;
use crate::builds::Build;
use crate::counts::positive;
use crate::engine_flags::EngineFlags;
use crate::exit::{Status, UsageError, report_error};
use crate::run_flags::RunFlags;

/// The flags of every command that analyses games.
#[derive(clap::Args)]
pub struct PipelineFlags {
    /// Search each position for this many nodes
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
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
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_SILENCE_SECONDS, value_parser = positive::<u32>)]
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

/// Picks what is analysed.
pub trait Selection {
    /// What is wanted of a game. Each is a job of its own.
    fn subjects(&mut self, pgn: &PgnGame, is_repeat: bool) -> Vec<Subject>;

    /// The last chance to refuse the run: all the games are read, and no journal is begun.
    fn approve(&self, _engine_name: &str, _build: Option<&Build>) -> anyhow::Result<()> {
        Ok(())
    }
}

struct WholeGames;

impl Selection for WholeGames {
    fn subjects(&mut self, pgn: &PgnGame, _: bool) -> Vec<Subject> {
        vec![Subject::of(pgn)]
    }
}

/// A run that is ready to start. Each game is analysed under every plan, such as one for each of several depths.
pub struct Pipeline<'a> {
    flags: &'a RunFlags,
    plans: Vec<Plan>,
    judge: Judge,
    spool: Spool,
    runner: Runner,
}

/// What a command is handed for each game of its input.
pub enum Turn {
    /// With an analysis for each plan.
    Analysed(Box<Entry>, Vec<Analysis>),
    /// The PGN of a game that could not be read, or on which the engine failed. It has been reported.
    Unanalysed(String),
}

/// How a run ended.
pub struct Ending {
    pub status: Status,
    /// Every game had its turn, so what was made of them may replace the user's files.
    pub is_whole: bool,
}

impl<'a> Pipeline<'a> {
    /// Tries the engine, then reads all the games and reports the bad ones.
    pub fn open(
        kind: &str,
        files: &[PathBuf],
        engine: EngineFlags,
        plans: [Plan; 1],
        flags: &'a PipelineFlags,
    ) -> anyhow::Result<Self> {
        Pipeline::open_selection(kind, files, engine, plans.into(), flags, &mut WholeGames)
    }

    /// The same, for a part of the games and any number of plans.
    pub fn open_selection(
        kind: &str,
        files: &[PathBuf],
        engine: EngineFlags,
        plans: Vec<Plan>,
        flags: &'a PipelineFlags,
        selection: &mut dyn Selection,
    ) -> anyhow::Result<Self> {
        if flags.run.slurm.is_some() && files.iter().any(|file| file.as_os_str() == "-") {
            return Err(UsageError("--slurm cannot read standard input; name a file".into()).into());
        }
        let mut settings = json!({ "engine": engine.engine.to_string_lossy(), "options": engine.options });

        let judge = Judge::new(&engine, flags.silence, flags.store_dir())?;
        if judge.width < LISTED && plans.iter().any(|plan| plan.method == Method::Choices) {
            let cause = format!("{} cannot list its best {LISTED} moves; name an engine that has MultiPV", judge.name);
            return Err(UsageError(cause).into());
        }
        let spool = Spool::read(files, selection)?;
        selection.approve(&judge.name, judge.build.as_ref())?;
        anyhow::ensure!(spool.games > 0 || !spool.has_gaps, "there is no game to analyse");
        settings["plans"] = json!(plans);
        settings["games"] = json!({ "count": spool.games, "hash": spool.digest });
        let runner = flags
            .run
            .sized_for(&engine)
            .open(kind, &settings, || Ok(judge.build.as_ref().map(Build::parts).unwrap_or_default()))?;
        Ok(Pipeline { flags: &flags.run, plans, judge, spool, runner })
    }

    pub fn games(&self) -> u64 {
        self.spool.games
    }

    pub fn engine_name(&self) -> &str {
        &self.judge.name
    }

    pub fn build(&self) -> Option<&Build> {
        self.judge.build.as_ref()
    }

    /// Hands each game to `take`, in the order of the input.
    pub fn run(self, mut take: impl FnMut(Turn) -> anyhow::Result<()>) -> anyhow::Result<Ending> {
        let Pipeline { flags, plans, judge, spool, mut runner } = self;
        let mut unreadable = spool.unreadable.iter().peekable();
        let mut take_after_unreadable = |job: u64, turn: Option<Turn>| {
            while let Some(&(_, span)) = unreadable.next_if(|&&(next_job, _)| next_job <= job) {
                take(Turn::Unanalysed(spool.text(span)?))?;
            }
            turn.map_or(Ok(()), &mut take)
        };
        let (progress, mut has_gaps) = (runner.progress(), spool.has_gaps);
        let outcome = runner.run(
            0..spool.games,
            || anyhow::Ok(()),
            |(), job| {
                let subject = spool.get(job.number())?.subject;
                let analyses = plans.iter().map(|plan| judge.analyse(&subject, plan, job, &progress));
                Ok(analyses.collect::<Result<_, _>>().map_or_else(Finished::Failed, Finished::Analysed))
            },
            |done| {
                let entry = spool.get(done.job)?;
                let mut fail = |cause: &str| {
                    progress.suspend(|| report_error(format_args!("{}{cause}", entry.place)));
                    has_gaps = true;
                    Turn::Unanalysed(entry.pgn.to_string())
                };
                let turn = match done.result {
                    Finished::Analysed(analyses) if analyses.len() == plans.len() => {
                        Turn::Analysed(Box::new(entry), analyses)
                    }
                    Finished::Analysed(_) => fail("the journal's result is not of this run"),
                    Finished::Failed(cause) => fail(&cause),
                };
                progress.suspend(|| take_after_unreadable(done.job, Some(turn))).map(|()| Flow::Continue)
            },
        )?;
        if outcome == Outcome::Complete {
            take_after_unreadable(spool.games, None)?;
        }
        let (status, is_task) = (flags.conclude(&outcome), flags.options().is_slurm_task());
        // Bad games are for the submitting process to answer for.
        let status = if has_gaps && !is_task { Status::Incomplete } else { status };
        Ok(Ending { status, is_whole: outcome == Outcome::Complete && !is_task })
    }
}
