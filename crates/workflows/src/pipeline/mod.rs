//! Takes games from files through engines to a workflow, in the order of the input.

mod judge;
mod spool;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;
use zeitnot_analysis::scoring::{Analysis, LISTED, Method, Plan, Subject};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::{Flow, Runner};
use zeitnot_players::Build;

pub use self::judge::Judge;
pub use self::spool::Entry;
use self::spool::Spool;
use crate::{Analyst, Context, Source, Unfinished, UsageError, journal};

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
        let Pipeline { judge, context, plans, spool, runner } = self;
        let (judge, context, plans, spool) = (&*judge, *context, &*plans, &*spool);
        let mut unreadable = spool.unreadable.iter().peekable();
        let mut take_after_unreadable = |job: u64, turn: Option<Turn>| {
            while let Some(&(_, span)) = unreadable.next_if(|&&(next_job, _)| next_job <= job) {
                take(Turn::Unanalysed(spool.text(span)?))?;
            }
            turn.map_or(Ok(()), &mut take)
        };
        let outcome = runner.run(
            0..spool.games,
            || anyhow::Ok(()),
            |(), job| {
                let subject = spool.get(job.number())?.subject;
                let analyses = plans.iter().map(|plan| judge.analyse(&subject, plan, job, context));
                Ok(analyses.collect::<Result<_, _>>().map_or_else(Finished::Failed, Finished::Analysed))
            },
            |done| {
                let entry = spool.get(done.job)?;
                let fail = |cause: &str| {
                    context.skip(format_args!("{}{cause}", entry.place));
                    Turn::Unanalysed(entry.pgn.to_string())
                };
                let turn = match done.result {
                    Finished::Analysed(analyses) if analyses.len() == plans.len() => {
                        Turn::Analysed(Box::new(entry), analyses)
                    }
                    Finished::Analysed(_) => fail("the journal's result is not of this run"),
                    Finished::Failed(cause) => fail(&cause),
                };
                context.progress().suspend(|| take_after_unreadable(done.job, Some(turn))).map(|()| Flow::Continue)
            },
        )?;
        Unfinished::check(outcome)?;
        take_after_unreadable(spool.games, None)
    }
}
