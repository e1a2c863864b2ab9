//! `zeitnot armageddon observed`: what happened in real games.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use zeitnot_armageddon::observed::Observer;
use zeitnot_formats::{Input, pgn};
use zeitnot_report::armageddon as views;

use super::flags::OutputFlags;
use super::inputs::unless_bad;
use super::text;
use crate::exit::{self, Status};
use crate::outputs::create_files;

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
    let (mut observer, mut status) =
        (if args.all { Observer::taking_all() } else { Observer::default() }, Status::Done);
    let mut has_result = false;
    for path in &args.files {
        let Some(input) = unless_bad(Input::open(path), &mut status) else { continue };
        for game in pgn::Reader::new(input, exit::warn).filter_map(|game| unless_bad(game, &mut status)) {
            has_result |= game.tags.outcome().is_some();
            observer.add(&game);
        }
        observer.end_file();
    }
    ensure!(has_result, "there is no game with a result");
    let observed = observer.finish();
    text::show(&observed, &views::observed(&observed), args.output.json, report)?;
    Ok(status)
}
