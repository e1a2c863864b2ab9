//! `zeitnot armageddon observed`: what happened in real games.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use zeitnot_armageddon::observed::Observer;

use zeitnot_report::armageddon as views;

use super::flags::OutputFlags;

use super::text;
use crate::exit::Status;
use crate::outputs::create_files;
use crate::run_flags::RunFlags;

/// Give White's share of real Armageddon games, and what less time cost people in games at odds
///
/// Where games have clocks, it takes those in which White began with more time.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot armageddon observed norway.pgn --report norway.html")]
#[group(skip)]
pub struct Args {
    /// PGN files, plain or compressed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take every game as an Armageddon, whatever its clocks and its event's name
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let [report] = create_files([("--report", args.output.report.as_deref())], &args.files)?;
    let mut observer = if args.all { Observer::taking_all() } else { Observer::default() };
    let (gaps, mut has_result) = (RunFlags::default().context(), false);
    for input in gaps.files(&zeitnot_workflows::Source::paths(&args.files)) {
        for game in gaps.games(input) {
            has_result |= game.tags.outcome().is_some();
            observer.add(&game);
        }
        observer.end_file();
    }
    ensure!(has_result, "there is no game with a result");
    let observed = observer.finish();
    text::show(&observed, &views::observed(&observed), args.output.json, report)?;
    Ok(if gaps.skipped() > 0 { Status::Incomplete } else { Status::Done })
}
