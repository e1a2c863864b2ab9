//! Audits each problem of a file against what it claims.

use anyhow::{Result, ensure};
use zeitnot_jobs::Flow;
use zeitnot_puzzles::{Audit, Draft, Finding, Format, Goal, Limit, Settings, read_drafts};

use super::pictured::{self, Pictured};
use super::workers::Workers;
use crate::diagrams::{self, is_picture};
use crate::{Analyst, Context, UsageError};

const DEFAULT_NODES: u64 = 1_000_000;

pub struct Request {
    /// One file of text, or any number of pictures and PDFs.
    pub files: diagrams::Request,
    pub analyst: Analyst,
    /// With none, a search gets a million nodes.
    pub limit: Limit,
    /// The task of every problem, whatever it states.
    pub goal: Option<Goal>,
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

struct Problems<'a> {
    name: String,
    format: Format,
    problems: Box<dyn Iterator<Item = (Draft, Option<Pictured>)> + 'a>,
}

fn read<'a>(files: &diagrams::Request, context: &'a Context) -> Result<Problems<'a>> {
    if let [source] = &files.sources[..]
        && !is_picture(source)
    {
        let has_picture_flags = files.pages.is_some() || files.bottom.is_some() || files.turn.is_some();
        let mut input = source.open()?;
        let (name, format) = (input.name().to_owned(), Format::sniff(&mut input));
        ensure!(
            !has_picture_flags,
            UsageError(format!("--pages, --bottom and --to-move are for pictures, and {name} is none"))
        );
        let drafts = read_drafts(input, |warning| context.warn(warning)).filter_map(|draft| context.keep(draft));
        return Ok(Problems { name, format, problems: Box::new(drafts.map(|draft| (draft, None))) });
    }
    let problems = pictured::read(files, context)?.into_iter().map(|(draft, pictured)| (draft, Some(pictured)));
    Ok(Problems { name: "the input".to_owned(), format: Format::Epd, problems: Box::new(problems) })
}

pub fn run(request: &Request, context: &Context, mut take: impl FnMut(&Audited<'_>) -> Result<()>) -> Result<Totals> {
    let (Problems { name, format, problems }, usual) = (read(&request.files, context)?, Settings::nodes(DEFAULT_NODES));
    let settings = Settings { limit: request.limit.or(usual.limit), margin: request.margin };
    let workers = Workers::start(&request.analyst, settings, context)?;
    let (mut problems, mut totals) = (problems.peekable(), Totals::default());
    ensure!(problems.peek().is_some(), "{name} holds no problem");
    let restated = problems.map(|(mut draft, pictured)| {
        request.goal.iter().for_each(|&goal| draft.restate(goal));
        (draft, pictured)
    });
    workers.run(
        restated,
        |examiner, (draft, pictured)| match pictured {
            Some(pictured) => pictured.check(examiner, draft, request.goal),
            None => examiner.check_draft(draft),
        },
        |(draft, pictured), audit| {
            let id = draft.id().map(|id| format!(" ({id})")).unwrap_or_default();
            let place = pictured.as_ref().map_or_else(|| format!("{name}:{}", draft.line), |it| it.place.clone());
            let place = format!("{place}: problem {}{id}", draft.number);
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
