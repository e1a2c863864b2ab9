//! Tells players where their games went wrong.

use anyhow::{Context as _, Result, ensure};
use zeitnot_analysis::review::{Review, annotate};
use zeitnot_analysis::scoring::{Analysis, Limit, Method, Plan};
use zeitnot_formats::pgn::PgnGame;

use crate::pipeline::{Entry, Pipeline, Turn, WholeGames};
use crate::{Analyst, Context, Source};

pub const DEFAULT_LIMIT: Limit = Limit { depth: None, nodes: Some(500_000), milliseconds: None };

pub struct Request {
    pub sources: Vec<Source>,
    pub analyst: Analyst,
    pub limit: Limit,
    /// For a player whose rating a game does not give.
    pub rating: Option<u32>,
}

/// The result, piece by piece in the order of the input.
pub enum Piece<'a> {
    /// Comes first, once the input has been read.
    Start { games: u64, engine: &'a str },
    /// The game with its marks, and what they were made from.
    Reviewed { pgn: &'a PgnGame, review: &'a Review, analysis: &'a Analysis },
    /// The PGN of a game that could not be read or analysed.
    Unmarked(&'a str),
}

pub fn run(request: &Request, context: &Context, mut take: impl FnMut(Piece<'_>) -> Result<()>) -> Result<()> {
    let plans = vec![Plan { method: Method::Review, limit: request.limit }];
    let mut pipeline = Pipeline::open("review", &request.sources, &request.analyst, plans, &mut WholeGames, context)?;
    ensure!(pipeline.games() > 0, "there is no game to analyse");
    take(Piece::Start { games: pipeline.games(), engine: &pipeline.judge.name })?;
    pipeline.run(|turn| match turn {
        Turn::Analysed(entry, analyses) => {
            let (Entry { mut pgn, place, .. }, analysis) = (*entry, &analyses[0]);
            let review = Review::new(&pgn, analysis, request.rating)
                .with_context(|| format!("{place}its stored analysis is damaged"))?;
            annotate(&mut pgn, &review);
            take(Piece::Reviewed { pgn: &pgn, review: &review, analysis })
        }
        Turn::Unanalysed(text) => take(Piece::Unmarked(&text)),
    })
}
