//! Prints a match's games, its score and its result.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::ensure;
use serde::Serialize;
use zeitnot_arena::tournament::{FinishedGame, Standings, Summary};
use zeitnot_compat::runner::lines::{self, Intervals, Scoreboard};
use zeitnot_formats::AtomicFile;
use zeitnot_jobs::{Done, Outcome, Progress};
use zeitnot_report::{match_report, placings_grid};
use zeitnot_workflows::matches::MatchResult;

use crate::exit::warn;
use crate::outputs::{not_games, print_json, print_text, write_file};
use crate::text::write_table;

#[derive(clap::Args)]
pub struct ResultFlags {
    /// Print only the result, as JSON
    #[arg(long)]
    pub json: bool,
    /// Also write a report with charts
    #[arg(long, value_name = "FILE.html", value_parser = not_games())]
    pub report: Option<PathBuf>,
}

impl ResultFlags {
    /// Finds out before a long run, not after it, that the report cannot be written.
    pub fn check(&self) -> anyhow::Result<()> {
        let Some(path) = &self.report else { return Ok(()) };
        Ok(AtomicFile::create(path).map(drop)?)
    }

    pub fn console(&self, progress: &Progress) -> Console {
        Console { progress: progress.clone(), quiet: self.json }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    status: &'static str,
    #[serde(flatten)]
    summary: &'a Summary,
}

/// Stdout, clear of the progress bar.
#[derive(Clone)]
pub struct Console {
    progress: Progress,
    /// Stdout is kept for JSON.
    quiet: bool,
}

impl Console {
    /// One write, so that the lines of different threads never mix.
    pub fn print(&self, lines: &str) -> io::Result<()> {
        if self.quiet || lines.is_empty() {
            return Ok(());
        }
        self.progress.suspend(|| io::stdout().write_all(lines.as_bytes()))
    }
}

pub struct Printer {
    console: Console,
    scoreboard: Scoreboard,
    has_bar: bool,
}

impl Printer {
    pub fn new(console: Console, intervals: Intervals) -> Printer {
        Printer { console, scoreboard: Scoreboard::new(intervals), has_bar: io::stderr().is_terminal() }
    }

    pub fn game(&mut self, game: &Done<FinishedGame>, standings: &Standings, ends_sample: bool) -> io::Result<()> {
        let finished = lines::finished(standings.settings(), game.job, &game.result);
        self.console.print(&(finished + &self.scoreboard.after_game(standings, ends_sample)))?;
        if self.has_bar {
            self.console.progress.set_message(lines::glance(standings));
        }
        Ok(())
    }

    /// Prints the result, and writes its report.
    pub fn finish(mut self, result: &MatchResult, flags: &ResultFlags) -> anyhow::Result<()> {
        let summary = &result.summary;
        let (new, all) = (summary.tournament.games - summary.repeats, summary.tournament.games);
        write_file(flags.report.as_deref().filter(|_| all > 0), || match_report(summary, &result.facts()))?;
        if flags.json {
            let status = match result.outcome {
                Ok(Outcome::Complete) => "complete",
                Ok(Outcome::Stopped) if result.is_exhausted => "exhausted",
                Ok(Outcome::Stopped) => "decided",
                Ok(Outcome::Interrupted) => "interrupted",
                Ok(Outcome::Partial(_)) => "partial",
                Err(_) => "failed",
            };
            print_json(&Json { status, summary })?;
        } else {
            let is_over = matches!(result.outcome, Ok(Outcome::Complete | Outcome::Stopped));
            self.console.print(&self.scoreboard.at_end(
                &result.standings,
                summary,
                is_over.then_some(result.elapsed),
            ))?;
            if let Some((grid, names)) = summary.placings.as_ref().map(placings_grid) {
                print_text(|out| write_table(out, names, grid.headings, grid.rows.into_iter()))?;
            }
        }
        let cause =
            "without a clock, these engines play the same game again from the same opening; give more -openings";
        ensure!(
            !result.is_exhausted,
            "the test was stopped undecided, as no new game can come after the first {new}: {cause}"
        );
        if summary.repeats > 0 {
            warn(format_args!(
                "the Elo, its error and any test rest on {new} of the {all} games, as the others are repeats: {cause}"
            ));
        }
        Ok(())
    }
}
