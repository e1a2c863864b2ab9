//! `zeitnot rate`: fits ratings to the games in some files.

mod logs;
mod pgn_games;
mod search_comment;
mod text;

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::bail;
use serde::Serialize;
use zeitnot_analysis::names::{name_key, no_such_player};
use zeitnot_formats::pgn::Repeats;
use zeitnot_formats::{Input, xboard_log};
use zeitnot_stats::Sampling;
use zeitnot_stats::tournament::{Anchor, Method, Tally, Tournament};

use crate::exit::{Status, UsageError, warn};
use crate::inputs::{Gaps, tell_of_repeats};
use crate::outputs::{complete, create_files, not_games, print_json};
use crate::text::counted;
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
    #[arg(long, value_name = "FILE.html", value_parser = not_games())]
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
    /// An arbiter gave the result.
    forfeited: u64,
    repeated: u64,
    /// Games, or whole files.
    unreadable: u64,
}

/// Everything read so far.
#[derive(Default)]
struct Pool {
    tally: Tally,
    logs: Vec<LogSummary>,
    skipped: Skipped,
    repeats: Repeats,
    log_digests: HashSet<[u8; 32]>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let outputs = [("--report", args.report.as_deref())];
    // Tried now, and started only after the input is read: until then a signal would leave the draft behind.
    create_files(outputs, &args.files)?;
    let (mut pool, gaps) = (Pool::default(), Gaps::default());
    gaps.files(&args.files).for_each(|input| pool.read(input, &gaps));
    let Pool { tally, logs, mut skipped, .. } = pool;
    tell_of_repeats(skipped.repeated);
    skipped.unreadable = gaps.count();
    for (count, fault) in [
        (skipped.unfinished, "no result"),
        (skipped.unnamed, "no name for White or Black"),
        (skipped.forfeited, "a forfeit or a penalty for a result"),
    ] {
        if count > 0 {
            warn(format_args!("left out {} with {fault}", counted(count, "game")));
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

    let [report] = create_files(outputs, &args.files)?;
    complete(report, || zeitnot_report::tournament_report(&ratings.tournament, &facts(&args.files, &ratings.logs)))?;
    if args.json {
        print_json(&ratings)?;
    } else {
        let mut out = BufWriter::new(io::stdout().lock());
        text::write(&mut out, &ratings.tournament)?;
        ratings.logs.iter().try_for_each(|log| text::write_log(&mut out, log))?;
        out.flush()?;
    }
    Ok(gaps.status())
}

impl Pool {
    fn read(&mut self, mut input: Input, gaps: &Gaps) {
        if xboard_log::sniff(&mut input) {
            return self.read_log(input, gaps);
        }
        self.repeats.start_file();
        for game in gaps.games(input) {
            match pgn_games::count(&game, &mut self.repeats, &mut self.tally) {
                Err(Unrated::Forfeited) => self.skipped.forfeited += 1,
                Err(Unrated::Repeated) => self.skipped.repeated += 1,
                Ok(()) => {}
                Err(Unrated::Unfinished) => self.skipped.unfinished += 1,
                Err(Unrated::Unnamed) => self.skipped.unnamed += 1,
            }
        }
    }

    fn read_log(&mut self, input: Input, gaps: &Gaps) {
        let name = input.name().to_owned();
        let Some(log) = gaps.keep(xboard_log::read(input)) else { return };
        if !self.log_digests.insert(log.digest) {
            self.skipped.repeated += log.games.len() as u64;
            return;
        }
        let summary = logs::count(name, &log, &mut self.tally);
        self.skipped.unfinished += summary.unfinished;
        self.logs.push(summary);
    }
}

/// A name may itself hold `=`, so the players decide how `text` is read.
fn find_anchor(text: &str, tally: &Tally) -> anyhow::Result<Anchor> {
    let plays = |name: &str| tally.record(name).games.games() > 0;
    let (name, elo) = text.rsplit_once('=').filter(|_| !plays(text)).unwrap_or((text, "0"));
    let (name, key) = (name.trim(), name_key(name));
    let mut alike = tally.names().filter(|other| name_key(other) == key && plays(other));
    let name = match (alike.next(), alike.next()) {
        _ if plays(name) => name,
        (Some(only), None) => only,
        _ => bail!("--anchor: {}", no_such_player(name, tally.names().filter(|other| plays(other)))),
    };
    match elo.trim().parse::<f64>() {
        Ok(elo) if elo.abs() <= MAX_ANCHOR_ELO => Ok(Anchor { name: name.into(), elo }),
        _ => {
            Err(UsageError(format!("--anchor: {elo:?} is not a rating; write NAME=ELO, such as \"{name}=2800\""))
                .into())
        }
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
