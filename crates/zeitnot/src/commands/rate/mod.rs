//! `zeitnot rate`: fits ratings to the games in some files.

mod text;

use std::path::PathBuf;

use zeitnot_workflows::Source;
use zeitnot_workflows::rate::{self, EngineSummary, LogSummary, Request};

use crate::exit::Status;
use crate::outputs::{check_files, not_games, print_json, print_text, write_file};
use crate::run_flags::RunFlags;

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

pub fn run(args: Args) -> anyhow::Result<Status> {
    check_files([("--report", args.report.as_deref())], &args.files)?;
    RunFlags::default().perform(|context| {
        let ratings =
            rate::run(&Request { sources: Source::paths(&args.files), anchor: args.anchor.clone() }, context)?;
        write_file(args.report.as_deref(), || {
            zeitnot_report::tournament_report(&ratings.tournament, &facts(&args.files, &ratings.logs))
        })?;
        if args.json {
            return Ok(print_json(&ratings)?);
        }
        Ok(print_text(|out| {
            text::write(out, &ratings.tournament)?;
            ratings.logs.iter().try_for_each(|log| text::write_log(out, log))
        })?)
    })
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
