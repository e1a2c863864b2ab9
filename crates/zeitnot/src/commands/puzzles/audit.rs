//! What `build` and `check` share: their flags, and the report on each problem.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};
use zeitnot_formats::counted;
use zeitnot_puzzles::{Audit, Draft, Finding, Goal, Settings, sans};
use zeitnot_workflows::puzzles::audit::{self, Audited, Request, Totals};
use zeitnot_workflows::{Analyst, Context, Source};

use super::search::SearchFlags;
use crate::exit::remark;
use crate::outputs::JsonStream;
use crate::picture_flags::PictureFlags;

#[derive(clap::Args)]
pub struct AuditFlags {
    /// A file of FENs, EPD, PGN or Lichess's CSV, where - is standard input; or any number of pictures and PDFs
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Every problem is meant as a mate in this many moves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Goal::LONGEST_MATE)))]
    mate: Option<u32>,
    /// Every problem has this task: "win material", "save the piece", "stop the mate", "win" or "draw"
    #[arg(long, value_name = "TEXT", value_parser = task, conflicts_with = "mate")]
    task: Option<Goal>,
    /// Where there is no mate, moves within this many centipawns of the best are right too
    #[arg(long, value_name = "CP", default_value_t = Settings::DEFAULT_MARGIN, value_parser = clap::value_parser!(i32).range(0..))]
    margin: i32,
    /// Print what was found as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pictures: PictureFlags,
}

fn task(text: &str) -> Result<Goal, &'static str> {
    Goal::stated_in(text).ok_or("write win material, save the piece, stop the mate, win, draw, or mate in N")
}

/// Where the report goes, unless it is JSON.
#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

impl AuditFlags {
    /// Reports on each problem, and hands it to `take`. Says how many failed.
    pub fn audit(
        &self,
        context: &Context,
        stream: Stream,
        mut take: impl FnMut(&Audited<'_>) -> io::Result<()>,
    ) -> anyhow::Result<u64> {
        let (analyst, limit) = (Analyst::new(self.search.engine.player()), self.search.limit());
        let (files, goal) =
            (self.pictures.request(Source::paths(&self.files)), self.mate.map(Goal::Mate).or(self.task));
        let request = Request { files, analyst, limit, goal, margin: self.margin };
        let mut json = JsonStream::new(self.json, "problems");
        let totals = audit::run(&request, context, |audited| {
            match &audited.audit {
                Ok(audit) if self.json => json.push(&describe(audited.draft, audit))?,
                Ok(audit) => stream.say(&format!("{}: {}", audited.place, audit.message))?,
                Err(_) => {}
            }
            Ok(take(audited)?)
        });
        let totals = json.finish(totals)?;
        if !self.json {
            stream.say(&summary(&totals, context.skipped()))?;
        }
        Ok(totals.failed)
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

fn summary(&Totals { sound, several, failed }: &Totals, skipped: u64) -> String {
    let total = counted(sound + several + failed + skipped, "problem");
    let skipped = if skipped > 0 { format!(", {skipped} skipped") } else { String::new() };
    format!("{total}: {sound} sound, {several} with more solutions, {failed} failed{skipped}")
}

fn describe(draft: &Draft, audit: &Audit) -> Value {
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
    json!({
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
    })
}
