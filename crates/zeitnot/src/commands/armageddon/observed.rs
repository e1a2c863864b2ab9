//! `zeitnot armageddon observed`: what happened in real games.

use std::path::PathBuf;

use anyhow::Result;
use zeitnot_report::armageddon as views;
use zeitnot_workflows::Source;
use zeitnot_workflows::armageddon::{self, ObservedRequest};

use super::flags::OutputFlags;
use super::output::show;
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
    RunFlags::default().perform(|context| {
        let observed =
            armageddon::observed(&ObservedRequest { sources: Source::paths(&args.files), all: args.all }, context)?;
        show(&observed, &views::observed(&observed), args.output.json, report)
    })
}
