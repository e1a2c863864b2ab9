//! Takes games from files through engines to a workflow, in the order of the input.

mod judge;
mod spool;

use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use zeitnot_analysis::scoring::{Analysis, LISTED, Method, Plan, Subject};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::{Flow, Job, Runner};
use zeitnot_players::Build;

pub use self::judge::Judge;
pub use self::spool::Entry;
use self::spool::Spool;
use crate::{Analyst, Context, Source, Unfinished, UsageError, journal};

/// What became of a game. Journals store it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Finished<Extra> {
    /// Once for each plan.
    Analysed(Vec<Analysis>),
    Extended(Vec<Analysis>, Extra),
    Failed(String),
}

/// Picks what is analysed.
pub trait Selection {
    /// The games that follow are of the source at that place in the request.
    fn start_file(&mut self, _file: usize) {}

    /// What is wanted of a game. Each is a job of its own.
    fn subjects(&mut self, pgn: &PgnGame, is_repeat: bool) -> Vec<Subject>;

    /// The last chance to refuse the run: all the games are read, and no journal is begun.
    fn approve(&self, _judge: &Judge) -> Result<()> {
        Ok(())
    }
}

pub struct WholeGames;

impl Selection for WholeGames {
    fn subjects(&mut self, pgn: &PgnGame, _: bool) -> Vec<Subject> {
        vec![Subject::of(pgn)]
    }
}

/// A run that is ready to start. Each game is analysed under every plan, such as one for each of several depths.
pub struct Pipeline<'a> {
    pub judge: Judge,
    context: &'a Context,
    plans: Vec<Plan>,
    spool: Spool,
    runner: Runner,
}

/// What a workflow is handed for each game of its input.
pub enum Turn {
    /// With an analysis for each plan.
    Analysed(Box<Entry>, Vec<Analysis>),
    /// The PGN of a game that could not be read, or on which the engine failed. It has been reported.
    Unanalysed(String),
}

impl<'a> Pipeline<'a> {
    /// Tries the engine, then reads all the games and reports the bad ones.
    pub fn open(
        kind: &str,
        sources: &[Source],
        analyst: &Analyst,
        plans: Vec<Plan>,
        selection: &mut dyn Selection,
        context: &'a Context,
    ) -> Result<Self> {
        let is_piped = context.run.slurm.is_some() && sources.iter().any(Source::is_stdin);
        ensure!(!is_piped, UsageError("--slurm cannot read standard input; name a file".into()));
        let (judge, player) = (Judge::new(analyst, context)?, &analyst.player);
        if judge.width < LISTED && plans.iter().any(|plan| plan.method == Method::Choices) {
            let cause = format!("{} cannot list its best {LISTED} moves; name an engine that has MultiPV", judge.name);
            return Err(UsageError(cause).into());
        }
        let spool = Spool::read(sources, selection, context)?;
        context.check_cancelled()?;
        selection.approve(&judge)?;
        ensure!(spool.games > 0 || context.skipped() == 0, "there is no game to analyse");
        let settings = json!({
            "engine": player.command.to_string(),
            "options": player.options,
            "plans": plans,
            "games": { "count": spool.games, "hash": spool.digest },
        });
        let builds = || Ok(judge.build.as_ref().map(Build::parts).unwrap_or_default());
        let runner = journal::open(context.options_for(player), kind, &settings, builds)?;
        Ok(Pipeline { judge, context, plans, spool, runner })
    }

    pub fn games(&self) -> u64 {
        self.spool.games
    }

    /// Hands each game to `take`, in the order of the input.
    pub fn run(&mut self, mut take: impl FnMut(Turn) -> Result<()>) -> Result<()> {
        self.run_with(|_, _, _| Ok(None::<()>), |turn, _| take(turn))
    }

    /// The same, with more work in each game's job. A journal's settings do not cover that work, so what comes from
    /// one may lack its result or have another.
    pub fn run_with<Extra: Serialize + DeserializeOwned + Send>(
        &mut self,
        more: impl Fn(&Judge, &Entry, &Job<'_>) -> Result<Option<Extra>, String> + Sync,
        mut take: impl FnMut(Turn, Option<Extra>) -> Result<()>,
    ) -> Result<()> {
        let Pipeline { judge, context, plans, spool, runner } = self;
        let (judge, context, plans, spool) = (&*judge, *context, &*plans, &*spool);
        let mut unreadable = spool.unreadable.iter().peekable();
        let mut take_after_unreadable = |job: u64, turn: Option<(Turn, Option<Extra>)>| {
            while let Some(&(_, span)) = unreadable.next_if(|&&(next_job, _)| next_job <= job) {
                take(Turn::Unanalysed(spool.text(span)?), None)?;
            }
            turn.map_or(Ok(()), |(turn, extra)| take(turn, extra))
        };
        let outcome = runner.run(
            0..spool.games,
            || anyhow::Ok(()),
            |(), job| {
                let entry = spool.get(job.number())?;
                let analyses = plans.iter().map(|plan| judge.analyse(&entry.subject, plan, job, context));
                Ok(match analyses.collect::<Result<_, _>>().and_then(|all| Ok((all, more(judge, &entry, job)?))) {
                    Ok((analyses, None)) => Finished::Analysed(analyses),
                    Ok((analyses, Some(extra))) => Finished::Extended(analyses, extra),
                    Err(cause) => Finished::Failed(cause),
                })
            },
            |done| {
                let entry = spool.get(done.job)?;
                let fail = |cause: &str| {
                    context.skip(format_args!("{}{cause}", entry.place));
                    (Turn::Unanalysed(entry.pgn.to_string()), None)
                };
                let turn = match done.result {
                    Finished::Analysed(analyses) | Finished::Extended(analyses, _) if analyses.len() != plans.len() => {
                        fail("the journal's result is not of this run")
                    }
                    Finished::Analysed(analyses) => (Turn::Analysed(Box::new(entry), analyses), None),
                    Finished::Extended(analyses, extra) => (Turn::Analysed(Box::new(entry), analyses), Some(extra)),
                    Finished::Failed(cause) => fail(&cause),
                };
                context.progress().suspend(|| take_after_unreadable(done.job, Some(turn))).map(|()| Flow::Continue)
            },
        )?;
        Unfinished::check(outcome)?;
        take_after_unreadable(spool.games, None)
    }
}
