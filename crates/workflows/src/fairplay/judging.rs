//! Takes the selected sides of games through the judge, for their plain figures and their dilemmas.

use anyhow::{Context as _, Result};
use zeitnot_analysis::fairplay::{Choice, Dilemma, Judged, guess_pool, has_speed};
use zeitnot_analysis::scoring::{Analysis, Key, Limit, Method, Plan};
use zeitnot_jobs::{Flow, Job};

use super::selection::Players;
use super::{DAMAGED, Games, Side};
use crate::pipeline::{Entry, Judge, Pipeline, Turn};
use crate::{Context, Source};

/// Screening and fitting analyse alike, so either can use the other's journal.
const KIND: &str = "fairplay";

impl Games {
    /// Hands `take` each selected side of a game, as it is judged at each limit. `dilemmas_in` gives the game's pool
    /// where its dilemmas are wanted.
    pub(super) fn analyse(
        &self,
        earlier: &[Source],
        limits: &[Limit],
        players: &mut Players<'_>,
        context: &Context,
        dilemmas_in: impl Fn(&Entry, Limit) -> Option<String> + Sync,
        mut take: impl FnMut(&Entry, Vec<Judged>),
    ) -> Result<Judge> {
        // A repeat is a job like any other, so that a journal does not depend on tags. It counts for nothing.
        let pools_of = |entry: &Entry| -> Vec<_> {
            let told = |pool: String| if has_speed(&pool) { pool } else { guess_pool(&entry.pgn) };
            limits.iter().map(|&limit| dilemmas_in(entry, limit).filter(|_| !entry.is_repeat).map(told)).collect()
        };
        let key_of = |entry: &Entry| {
            let pools = pools_of(entry);
            let bases =
                pools.iter().zip(limits).filter_map(|(pool, &limit)| Some(side(entry, pool.as_ref()?).basis(limit)));
            let bases: Vec<_> = bases.collect();
            (!bases.is_empty()).then(|| Key::new("", &bases, &entry.subject))
        };
        let dilemmas_of = |judge: &Judge, entry: &Entry, job: &Job<'_>| -> Result<Vec<Vec<Dilemma>>, String> {
            let at = |(pool, &limit): (Option<String>, _)| {
                pool.map_or(Ok(Vec::new()), |pool| side(entry, &pool).dilemmas(judge, limit, job, context))
            };
            pools_of(entry).into_iter().zip(limits).map(at).collect()
        };
        let mut hand_over = |entry: &Entry, analyses: &[Analysis], dilemmas: Vec<Vec<Dilemma>>| {
            let judged = |(analysis, dilemmas): (_, Vec<Dilemma>)| {
                let choices = Choice::all_of(&entry.subject, analysis)?;
                dilemmas.iter().all(Dilemma::is_sound).then_some(Judged { choices, dilemmas })
            };
            let all = analyses.iter().zip(dilemmas.into_iter().chain(std::iter::repeat_with(Vec::new))).map(judged);
            take(entry, all.collect::<Option<_>>().with_context(|| format!("{}{DAMAGED}", entry.place))?);
            anyhow::Ok(())
        };

        let plans = limits.iter().map(|&limit| Plan { method: Method::Choices, limit }).collect();
        let (sources, mut late) = ([&self.sources, earlier].concat(), Vec::new());
        let mut pipeline = Pipeline::open(KIND, &sources, &self.analyst, plans, players, context)?;
        pipeline.run_with(
            |judge, entry, job| key_of(entry).map(|key| Ok((key, dilemmas_of(judge, entry, job)?))).transpose(),
            |turn, extra| {
                let Turn::Analysed(entry, analyses) = turn else { return Ok(()) };
                match (key_of(&entry), extra) {
                    _ if entry.is_repeat => {}
                    (None, _) => hand_over(&entry, &analyses, Vec::new())?,
                    (Some(wanted), Some((key, dilemmas))) if key == wanted => hand_over(&entry, &analyses, dilemmas)?,
                    // Its journal was written for another pool or other clocks, or for a baseline that needed none.
                    _ => late.push((entry, analyses)),
                }
                Ok(())
            },
        )?;
        let work = |(): &mut (), (entry, _): &(Box<Entry>, _), job: &Job<'_>| dilemmas_of(&pipeline.judge, entry, job);
        context.each(
            late.into_iter(),
            || (),
            work,
            |(entry, analyses), dilemmas| {
                match dilemmas {
                    Ok(dilemmas) => hand_over(entry, analyses, dilemmas)?,
                    Err(cause) => context.skip(format_args!("{}{cause}", entry.place)),
                }
                Ok(Flow::Continue)
            },
        )?;
        Ok(pipeline.judge)
    }
}

fn side<'a>(entry: &'a Entry, pool: &'a str) -> Side<'a> {
    Side { pgn: &entry.pgn, subject: &entry.subject, pool }
}
