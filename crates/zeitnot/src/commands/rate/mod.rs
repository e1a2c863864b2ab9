//! `zeitnot rate`: fits ratings to the games in some files.

mod logs;
mod pgn_games;
mod search_comment;
mod text;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use serde::Serialize;
use zeitnot_formats::{AtomicFile, Input, Problem, pgn, xboard_log};
use zeitnot_stats::Sampling;
use zeitnot_stats::tournament::{Anchor, Method, Tally, Tournament};

use crate::exit::{Status, UsageError, report_error, warn};
use logs::{EngineSummary, LogSummary};
use pgn_games::Unrated;

/// A match was played in pairs if this share of its games are, which allows for one that was cut short.
const PAIRED_SHARE: f64 = 0.95;

/// Further from zero, a rating is surely a slip.
const MAX_ANCHOR_ELO: f64 = 100_000.0;

/// A report's heading names this many files.
const FILES_NAMED: usize = 4;

/// Fit ratings to the games in PGN files or XBoard debug logs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot rate gauntlet.pgn --anchor \"Stockfish 15.1=3500\" --report ratings.html")]
pub struct Args {
    /// PGN files, or xboard.debug or winboard.debug logs; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fix one player's rating, at 0 if none is given [default: ratings average 0]
    #[arg(long, value_name = "NAME[=ELO]")]
    anchor: Option<String>,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
    /// Also write a report with charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

#[derive(Serialize)]
struct Ratings {
    #[serde(flatten)]
    tournament: Tournament,
    logs: Vec<LogSummary>,
    skipped: Skipped,
}

/// What was left out.
#[derive(Default, Serialize)]
struct Skipped {
    unfinished: u64,
    unnamed: u64,
    /// Games, or whole files.
    unreadable: u64,
}

/// Everything read so far.
#[derive(Default)]
struct Pool {
    tally: Tally,
    logs: Vec<LogSummary>,
    skipped: Skipped,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let report = args.report.as_deref().map(|path| start_report(path, &args.files)).transpose()?;
    let mut pool = Pool::default();
    args.files.iter().for_each(|path| pool.read(path));
    let Pool { tally, logs, skipped } = pool;
    for (count, fault) in [(skipped.unfinished, "no result"), (skipped.unnamed, "no name for White or Black")] {
        if count > 0 {
            warn(format_args!("left out {count} game{} with {fault}", if count == 1 { "" } else { "s" }));
        }
    }
    if tally.games() == 0 && logs.is_empty() {
        bail!("there is no finished game between named players to rate");
    }

    let in_pairs = tally.paired_games() as f64 >= (PAIRED_SHARE * tally.games() as f64).floor().max(2.0);
    let sampling = if in_pairs { Sampling::Pairs } else { Sampling::Games };
    let anchor = args.anchor.map(|text| find_anchor(&text, &tally)).transpose()?;
    let ratings = Ratings { tournament: tally.tournament(&Method { sampling, sprt: None, anchor }), logs, skipped };
    ratings.tournament.warnings.iter().for_each(warn);

    if let Some(mut file) = report {
        file.write_all(
            zeitnot_report::tournament_report(&ratings.tournament, &facts(&args.files, &ratings.logs)).as_bytes(),
        )?;
        file.commit()?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&ratings)?)?;
    } else {
        text::write(&mut out, &ratings.tournament)?;
        ratings.logs.iter().try_for_each(|log| text::write_log(&mut out, log))?;
    }
    out.flush()?;
    Ok(if ratings.skipped.unreadable > 0 { Status::Incomplete } else { Status::Done })
}

impl Pool {
    fn read(&mut self, path: &Path) {
        let read = Input::open(path).and_then(|mut input| {
            if xboard_log::sniff(&mut input) {
                return self.read_log(input);
            }
            self.read_pgn(input);
            Ok(())
        });
        read.unwrap_or_else(|problem| self.skip(&problem));
    }

    fn read_log(&mut self, input: Input) -> Result<(), Problem> {
        let summary = logs::count(input.name().into(), &xboard_log::read(input)?, &mut self.tally);
        self.skipped.unfinished += summary.unfinished;
        self.logs.push(summary);
        Ok(())
    }

    fn read_pgn(&mut self, input: Input) {
        for game in pgn::Reader::new(input, warn) {
            match game.map(|game| pgn_games::count(&game, &mut self.tally)) {
                Ok(Ok(())) => {}
                Ok(Err(Unrated::Unfinished)) => self.skipped.unfinished += 1,
                Ok(Err(Unrated::Unnamed)) => self.skipped.unnamed += 1,
                Err(problem) => self.skip(&problem),
            }
        }
    }

    fn skip(&mut self, problem: &Problem) {
        report_error(problem);
        self.skipped.unreadable += 1;
    }
}

/// Done first, so that a bad path is found before the games are read.
fn start_report(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<AtomicFile> {
    // `--report *.pgn` would otherwise take the first of the games for the report's name.
    let is_games = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
    let is_input =
        path.canonicalize().is_ok_and(|path| inputs.iter().flat_map(|p| p.canonicalize()).any(|p| p == path));
    if is_games || is_input {
        bail!(UsageError(format!("--report would write over the games in {}; name an .html file", path.display())));
    }
    Ok(AtomicFile::create(path)?)
}

/// A name may itself hold `=`, so the players decide how `text` is read.
fn find_anchor(text: &str, tally: &Tally) -> Result<Anchor, UsageError> {
    let plays = |name: &str| tally.record(name).games.games() > 0;
    let (name, elo) = text.rsplit_once('=').filter(|_| !plays(text)).unwrap_or((text, "0"));
    let name = name.trim();
    if !plays(name) {
        let likeness = |other: &&str| {
            let (name, other) = (name.to_lowercase(), other.to_lowercase());
            strsim::jaro_winkler(&name, &other) + f64::from(other.contains(&name))
        };
        let closest = tally.names().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let hint = closest.map(|closest| format!("; the closest name is {closest:?}")).unwrap_or_default();
        return Err(UsageError(format!("--anchor: {name:?} has no rated game{hint}")));
    }
    match elo.trim().parse::<f64>() {
        Ok(elo) if elo.abs() <= MAX_ANCHOR_ELO => Ok(Anchor { name: name.into(), elo }),
        _ => Err(UsageError(format!("--anchor: {elo:?} is not a rating; write NAME=ELO, such as \"{name}=2800\""))),
    }
}

/// Reports get passed on, so they name the files but not their folders.
fn facts(files: &[PathBuf], logs: &[LogSummary]) -> Vec<(&'static str, String)> {
    let name = |path: &PathBuf| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    let mut names: Vec<_> = files.iter().take(FILES_NAMED).map(name).collect();
    if files.len() > FILES_NAMED {
        names.push(format!("and {} more", files.len() - FILES_NAMED));
    }
    let engines = logs.iter().take(FILES_NAMED).flat_map(LogSummary::engines).map(|(_, engine)| {
        let EngineSummary { name, mates, resignations, flag_falls, .. } = engine;
        ("Engine", format!("{name} (mates {mates}, resignations {resignations}, flag falls {flag_falls})"))
    });
    [("Games from", names.join(", "))].into_iter().chain(engines).collect()
}
