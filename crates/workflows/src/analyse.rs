//! Scores each move of some games, beside the engine's best.

use anyhow::Result;
use zeitnot_analysis::scoring::{Analysis, Plan, Subject};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::{Flow, Options, Runner};

use crate::pipeline::{Judge, Pipeline, Turn, WholeGames};
use crate::{Analyst, Context, Source, Unfinished};

pub struct Request {
    pub sources: Vec<Source>,
    pub analyst: Analyst,
    pub plan: Plan,
}

/// The result, piece by piece in the order of the input.
pub enum Piece<'a> {
    /// Comes first, once the input has been read.
    Start,
    /// `source` is its place in the request.
    Analysed { source: usize, pgn: &'a PgnGame, analysis: Analysis },
}

pub fn run(request: &Request, context: &Context, mut take: impl FnMut(Piece<'_>) -> Result<()>) -> Result<()> {
    let mut pipeline =
        Pipeline::open("analyse", &request.sources, &request.analyst, vec![request.plan], &mut WholeGames, context)?;
    take(Piece::Start)?;
    pipeline.run(|turn| match turn {
        Turn::Analysed(entry, mut analyses) => {
            take(Piece::Analysed { source: entry.file, pgn: &entry.pgn, analysis: analyses.remove(0) })
        }
        Turn::Unanalysed(_) => Ok(()),
    })
}

/// The same for games that are at hand. It resumes from the context's store, and needs no journal.
pub fn subjects(subjects: &[Subject], analyst: &Analyst, plan: &Plan, context: &Context) -> Result<Vec<Analysis>> {
    let (judge, mut analyses) = (Judge::new(analyst, context)?, Vec::new());
    let options = Options { journal: None, ..context.options_for(&analyst.player) };
    let outcome = Runner::open(options, "analyse", &())?.run(
        0..subjects.len() as u64,
        || anyhow::Ok(()),
        |(), job| judge.analyse(&subjects[job.number() as usize], plan, job, context).map_err(anyhow::Error::msg),
        |done| {
            analyses.push(done.result);
            Ok(Flow::Continue)
        },
    )?;
    Unfinished::check(outcome)?;
    Ok(analyses)
}
