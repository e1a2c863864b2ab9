//! Gets the positions of one side of a game, as the judge and the model of people see them.

use anyhow::Result;
use serde::Serialize;
use zeitnot_analysis::fairplay::Dilemma;
use zeitnot_analysis::predict::turns_in;
use zeitnot_analysis::scoring::{Limit, Method, Plan, Subject};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::{Flow, Job};
use zeitnot_people::Scout;

use super::DAMAGED;
use crate::pipeline::Judge;
use crate::{Analyst, Context};

#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub pgn: &'a PgnGame,
    pub subject: &'a Subject,
    /// As the model of people is told it.
    pub pool: &'a str,
}

impl<'a> Side<'a> {
    /// All that its dilemmas depend on, besides the judge and the moves.
    pub(super) fn basis(&self, limit: Limit) -> impl Serialize + use<'a> {
        let clocks: Vec<_> = self.pgn.plies().map(|ply| ply.clock()).collect();
        ("dilemmas", zeitnot_people::SIGNATURE, limit, self.pool, self.pgn.tags.known("TimeControl"), clocks)
    }

    pub(super) fn dilemmas(
        &self,
        judge: &Judge,
        limit: Limit,
        job: &Job<'_>,
        context: &Context,
    ) -> Result<Vec<Dilemma>, String> {
        judge.stored(&self.basis(limit), self.subject, context, || {
            let analysis = judge.analyse(self.subject, &Plan { method: Method::Contests, limit }, job, context)?;
            let (turns, _) = turns_in(self.pool, self.pgn, None);
            let dilemmas = Dilemma::all_of(self.subject, &analysis, &turns, &mut Scout::default());
            dilemmas.ok_or_else(|| DAMAGED.to_owned())
        })
    }
}

/// For games that are in memory, with no journal.
pub fn dilemmas_of(
    sides: &[Side<'_>],
    analyst: &Analyst,
    limit: Limit,
    context: &Context,
) -> Result<Vec<Vec<Dilemma>>> {
    let (judge, mut all) = (Judge::new(analyst, context)?, Vec::new());
    let work = |(): &mut (), side: &&Side<'_>, job: &Job<'_>| side.dilemmas(&judge, limit, job, context);
    context.each(
        sides.iter(),
        || (),
        work,
        |_, dilemmas| {
            all.push(dilemmas.map_err(anyhow::Error::msg)?);
            Ok(Flow::Continue)
        },
    )?;
    Ok(all)
}
