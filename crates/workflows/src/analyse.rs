//! Scores each move of some games, beside the engine's best.

use anyhow::Result;
use zeitnot_analysis::scoring::{Analysis, Plan};
use zeitnot_formats::pgn::PgnGame;

use crate::pipeline::{Pipeline, Turn, WholeGames};
use crate::{Analyst, Context, Source};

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
