//! What `build` and `check` share: auditing each problem of a file, and reporting on it.

use std::io::{self, Stdout, Write};
use std::path::PathBuf;

use anyhow::ensure;
use serde_json::json;
use zeitnot_formats::Input;
use zeitnot_jobs::Flow;
use zeitnot_puzzles::{Audit, Draft, Finding, Goal, Settings, read_drafts, sans};

use super::workers::{SearchFlags, Workers};
use crate::exit::{Status, remark, warn};
use crate::inputs::Gaps;
use crate::outputs::JsonList;
use crate::text::counted;

const DEFAULT_NODES: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct AuditFlags {
    /// FENs, EPD, PGN or Lichess's CSV; - is standard input
    #[arg(value_name = "FILE")]
    pub file: PathBuf,
    /// Every problem is meant as a mate in this many moves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Goal::LONGEST_MATE)))]
    mate: Option<u32>,
    /// Where there is no mate, moves within this many centipawns of the best are right too
    #[arg(long, value_name = "CP", default_value_t = Settings::DEFAULT_MARGIN, value_parser = clap::value_parser!(i32).range(0..))]
    margin: i32,
    /// Print what was found as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    search: SearchFlags,
}

/// Where the report goes, unless it is JSON.
#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

pub struct Ending {
    pub status: Status,
    /// Every problem had its turn.
    pub is_whole: bool,
}

#[derive(Default)]
struct Tally {
    sound: u64,
    several: u64,
    failed: u64,
}

impl AuditFlags {
    /// Reports on each problem, and hands it to `take` with its audit, or with why the engine gave none.
    pub fn audit(
        &self,
        input: Input,
        stream: Stream,
        mut take: impl FnMut(&Draft, Result<&Audit, &str>) -> io::Result<()>,
    ) -> anyhow::Result<Ending> {
        let workers = Workers::start(&self.search, Settings { margin: self.margin, ..Settings::nodes(DEFAULT_NODES) })?;
        let (name, gaps, mut tally) = (input.name().to_owned(), Gaps::default(), Tally::default());
        let mut drafts = read_drafts(input, warn).filter_map(|draft| gaps.keep(draft)).peekable();
        ensure!(drafts.peek().is_some(), "{name} holds no problem");
        let restated = drafts.map(|mut draft| {
            self.mate.iter().for_each(|&moves| draft.restate(Goal::Mate(moves)));
            draft
        });
        let mut json = self.json.then(|| JsonList::start(io::stdout(), "problems")).transpose()?;
        let is_whole = workers.run(
            restated,
            |examiner, draft| examiner.check_draft(draft),
            |draft, audit| {
                let id = draft.id().map(|id| format!(" ({id})")).unwrap_or_default();
                let place = format!("{name}:{}: problem {}{id}", draft.line, draft.number);

                match (&audit, &mut json) {
                    (Err(cause), _) => gaps.add(format_args!("{place}: {cause}")),
                    (Ok(audit), Some(json)) => push(json, draft, audit)?,
                    (Ok(audit), None) => stream.say(&format!("{place}: {}", audit.message))?,
                }
                audit.iter().for_each(|audit| tally.add(&audit.finding));
                take(draft, audit.as_ref().map_err(String::as_str))?;
                Ok(Flow::Continue)
            },
        )?;
        match json {
            Some(json) => json.finish()?,
            None => stream.say(&tally.summary(gaps.count()))?,
        }
        let is_clean = is_whole && tally.failed + gaps.count() == 0;
        Ok(Ending { status: if is_clean { Status::Done } else { Status::Incomplete }, is_whole })
    }
}

impl Stream {
    fn say(self, line: &str) -> io::Result<()> {
        match self {
            Stream::Stdout => writeln!(io::stdout(), "{line}")?,
            Stream::Stderr => remark(line),
        }
        Ok(())
    }
}

impl Tally {
    fn add(&mut self, finding: &Finding) {
        *match finding {
            Finding::Sound => &mut self.sound,
            Finding::MoreSolutions(_) => &mut self.several,
            _ => &mut self.failed,
        } += 1;
    }

    fn summary(&self, skipped: u64) -> String {
        let Tally { sound, several, failed } = *self;
        let total = counted(sound + several + failed + skipped, "problem");
        let skipped = if skipped > 0 { format!(", {skipped} skipped") } else { String::new() };
        format!("{total}: {sound} sound, {several} with more solutions, {failed} failed{skipped}")
    }
}

fn push(json: &mut JsonList<Stdout>, draft: &Draft, audit: &Audit) -> io::Result<()> {
    let posed = draft.posed.as_ref().ok();
    let named = |line: &[_]| posed.map(|posed| sans(&posed.position, line)).unwrap_or_default();
    let (mut others, mut failing, mut refutation) = (Vec::new(), None, None);
    match &audit.finding {
        Finding::MoreSolutions(lines) => others = lines.iter().map(|line| named(line)).collect(),
        Finding::Fails { line, refutation: answer } => {
            let mut moves = named(&[line.as_slice(), answer].concat());
            (refutation, failing) = (Some(moves.split_off(line.len())), Some(moves));
        }
        _ => {}
    }
    json.push(&json!({
        "number": draft.number,
        "line": draft.line,
        "id": draft.id(),
        "fen": posed.map(|posed| posed.position.to_string()),
        "task": posed.and_then(|posed| posed.claim.goal).map(|goal| goal.to_string()),
        "verdict": audit.finding.name(),
        "message": audit.message,
        "more_solutions": others,
        "failing_line": failing,
        "refutation": refutation,
        "puzzle": audit.puzzle,
    }))
}
