//! Audits each problem of a file against what it claims.

use anyhow::{Result, ensure};
use zeitnot_jobs::Flow;
use zeitnot_puzzles::{Audit, Draft, Finding, Format, Goal, Limit, Settings, read_drafts};

use super::workers::Workers;
use crate::{Analyst, Context, Source};

const DEFAULT_NODES: u64 = 1_000_000;

pub struct Request {
    pub source: Source,
    pub analyst: Analyst,
    /// With none, a search gets a million nodes.
    pub limit: Limit,
    /// Every problem is meant as a mate in this many moves.
    pub mate: Option<u32>,
    /// Where there is no mate, moves within this many centipawns of the best are right too.
    pub margin: i32,
}

pub struct Audited<'a> {
    /// Such as `set.epd:7: problem 3 (WAC.003)`.
    pub place: String,
    pub format: Format,
    pub draft: &'a Draft,
    /// Or why the engine gave none, which has been reported.
    pub audit: Result<Audit, String>,
}

#[derive(Default)]
pub struct Totals {
    pub sound: u64,
    /// With more solutions than they give.
    pub several: u64,
    pub failed: u64,
}

pub fn run(request: &Request, context: &Context, mut take: impl FnMut(&Audited<'_>) -> Result<()>) -> Result<Totals> {
    let (mut input, usual) = (request.source.open()?, Settings::nodes(DEFAULT_NODES));
    let settings = Settings { limit: request.limit.or(usual.limit), margin: request.margin };
    let workers = Workers::start(&request.analyst, settings, context)?;
    let (name, format, mut totals) = (input.name().to_owned(), Format::sniff(&mut input), Totals::default());
    let mut drafts =
        read_drafts(input, |warning| context.warn(warning)).filter_map(|draft| context.keep(draft)).peekable();
    ensure!(drafts.peek().is_some(), "{name} holds no problem");
    let restated = drafts.map(|mut draft| {
        request.mate.iter().for_each(|&moves| draft.restate(Goal::Mate(moves)));
        draft
    });
    workers.run(
        restated,
        |examiner, draft| examiner.check_draft(draft),
        |draft, audit| {
            let id = draft.id().map(|id| format!(" ({id})")).unwrap_or_default();
            let place = format!("{name}:{}: problem {}{id}", draft.line, draft.number);
            match audit.as_ref().map(|audit| &audit.finding) {
                Ok(Finding::Sound) => totals.sound += 1,
                Ok(Finding::MoreSolutions(_)) => totals.several += 1,
                Ok(_) => totals.failed += 1,
                Err(cause) => context.skip(format_args!("{place}: {cause}")),
            }
            context.progress().suspend(|| take(&Audited { place, format, draft, audit })).map(|()| Flow::Continue)
        },
    )?;
    Ok(totals)
}
