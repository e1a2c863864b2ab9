//! Takes in finished games, whether played or merged: writes them out, keeps the score, and gives the result.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::ensure;
use serde::Serialize;
use zeitnot_arena::contest::{Dialect, GameFile, Played, Settings, Standings, Summary};
use zeitnot_formats::AtomicFile;
use zeitnot_jobs::{Done, Flow, Outcome};
use zeitnot_rules::Variant;

use super::{Console, lines};
use crate::exit::warn;
use crate::outputs::{not_games, print_json};

const FASTCHESS_RATING_INTERVAL: u64 = 10;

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
}

#[derive(Serialize)]
struct Json<'a> {
    status: &'static str,
    #[serde(flatten)]
    summary: &'a Summary,
}

pub struct Scorer<'a> {
    settings: &'a Settings,
    console: &'a Console,
    standings: Standings<'a>,
    files: Vec<GameFile>,
    /// In pairs or games, whichever count. Zero is only at the end.
    rating_interval: u64,
    score_interval: u64,
    /// The games that the last lines of each kind covered.
    rated: u64,
    scored: u64,
    /// How many openings there are, if that is known.
    openings: Option<u64>,
    /// The test was stopped, since only repeats could come.
    is_exhausted: bool,
    has_bar: bool,
    start: Instant,
}

impl<'a> Scorer<'a> {
    pub fn new(settings: &'a Settings, console: &'a Console, files: Vec<GameFile>) -> Scorer<'a> {
        Scorer {
            settings,
            console,
            standings: Standings::new(settings),
            files,
            rating_interval: if settings.dialect == Dialect::Fastchess { FASTCHESS_RATING_INTERVAL } else { 0 },
            score_interval: 1,
            rated: 0,
            scored: 0,
            openings: None,
            is_exhausted: false,
            has_bar: io::stderr().is_terminal(),
            start: Instant::now(),
        }
    }

    pub fn set_intervals(&mut self, rating: Option<u64>, score: Option<u64>) {
        self.rating_interval = rating.unwrap_or(self.rating_interval);
        self.score_interval = score.unwrap_or(self.score_interval);
    }

    pub fn set_openings(&mut self, count: Option<u64>) {
        self.openings = count;
    }

    /// A game from the journal counts, but is not shown again.
    pub fn take(&mut self, done: &Done<Played>) -> anyhow::Result<Flow> {
        self.files.iter_mut().try_for_each(|file| file.add(done))?;
        let samples_before = self.standings.samples();
        self.standings.add(done.job, &done.result);
        let (games, samples) = (self.standings.games(), self.standings.samples());
        let is_news = samples > samples_before;
        if !done.replayed {
            let mut text = lines::finished(self.settings, done.job, &done.result);
            if games.is_multiple_of(self.score_interval) {
                text += &self.score();
            }
            if is_news && samples.is_multiple_of(self.rating_interval) {
                text += &self.ratings();
            }
            self.console.print(&text)?;
            if self.has_bar {
                self.console.progress.set_message(lines::glance(self.settings, &self.standings));
            }
        }
        let is_decided = is_news && self.standings.sprt().is_some_and(|status| status.accepted.is_some());
        // A match of a set length gets the games that were asked for, but a test would never end.
        self.is_exhausted =
            is_news && !is_decided && self.settings.sprt.is_some() && self.standings.is_exhausted(self.openings);
        Ok(if is_decided || self.is_exhausted { Flow::Stop } else { Flow::Continue })
    }

    /// Prints the result, and writes its report. Without an `outcome`, the run was cut short by an error.
    pub fn finish(mut self, outcome: Option<&Outcome>, flags: &ResultFlags) -> anyhow::Result<()> {
        let summary = self.standings.summary();
        self.show(&summary, outcome, flags)?;
        let (new, all) = (summary.tournament.games - summary.repeats, summary.tournament.games);
        let cause =
            "without a clock, these engines play the same game again from the same opening; give more -openings";
        ensure!(
            !self.is_exhausted,
            "the test was stopped undecided, as no new game can come after the first {new}: {cause}"
        );
        if summary.repeats > 0 {
            warn(format_args!(
                "the Elo, its error and any test rest on {new} of the {all} games, as the others are repeats: {cause}"
            ));
        }
        Ok(())
    }

    fn show(&mut self, summary: &Summary, outcome: Option<&Outcome>, flags: &ResultFlags) -> anyhow::Result<()> {
        if let Some(path) = flags.report.as_deref().filter(|_| summary.tournament.games > 0) {
            self.write_report(path, summary)?;
        }
        if flags.json {
            let status = match outcome {
                Some(Outcome::Complete) => "complete",
                Some(Outcome::Stopped) if self.is_exhausted => "exhausted",
                Some(Outcome::Stopped) => "decided",
                Some(Outcome::Interrupted) => "interrupted",
                Some(Outcome::Partial(_)) => "partial",
                None => "failed",
            };
            return Ok(print_json(&Json { status, summary })?);
        }
        let is_over = matches!(outcome, Some(Outcome::Complete | Outcome::Stopped));
        let closing = lines::closing(self.settings, summary, is_over.then(|| self.start.elapsed()));
        Ok(self.console.print(&[self.score(), self.ratings(), closing].concat())?)
    }

    /// Nothing, if it has just been given.
    fn score(&mut self) -> String {
        let is_new = std::mem::replace(&mut self.scored, self.standings.games()) < self.scored;
        if is_new { lines::score(self.settings, &self.standings) } else { String::new() }
    }

    fn ratings(&mut self) -> String {
        let is_new = std::mem::replace(&mut self.rated, self.standings.games()) < self.rated;
        if is_new { lines::ratings(self.settings, &self.standings) } else { String::new() }
    }

    fn write_report(&self, path: &Path, summary: &Summary) -> io::Result<()> {
        let settings = self.settings;
        let facts = [
            ("Event", settings.pgn.event.clone()),
            ("Variant", (settings.variant != Variant::Chess).then(|| settings.variant.to_string())),
            ("Openings", lines::book(settings)),
            ("Seed", summary.seed.map(|seed| seed.to_string())),
            ("Repeats", (summary.repeats > 0).then(|| format!("{} games, in no rating or test", summary.repeats))),
            ("Scoring", settings.armageddon.then(|| "a draw wins for Black".into())),
        ];
        let mut facts: Vec<_> = facts.into_iter().filter_map(|(label, fact)| Some((label, fact?))).collect();
        let names = settings.engines.iter().map(|entrant| entrant.name.as_str());
        let limits: Vec<_> = names.enumerate().map(|(engine, name)| (name, lines::limit(settings, engine))).collect();
        if limits.iter().all(|(_, limit)| *limit == limits[0].1) {
            facts.push(("Limit", limits[0].1.clone()));
        } else {
            facts.extend(limits);
        }
        zeitnot_formats::replace_file(path, zeitnot_report::tournament_report(&summary.tournament, &facts))
    }
}
