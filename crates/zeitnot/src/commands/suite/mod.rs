//! `zeitnot suite`: sets an engine on test positions.

mod text;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use zeitnot_jobs::Outcome;
use zeitnot_rules::{BareUnit, ClockUnit, Stage, TimeControl, Variant};
use zeitnot_workflows::suite::{self, Request};
use zeitnot_workflows::{Source, Unfinished};

use crate::counts::positive;
use crate::engine_flags::EngineFlags;
use crate::exit::Status;
use crate::outputs::print_json;
use crate::run_flags::RunFlags;

/// Set an engine on test positions, and count those that it solves
///
/// Any of --depth, --time and --nodes replaces an RSU file's own limits. With no limit, a position gets one second.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot suite wac.epd --time 1 --stop-when-found --engine stockfish --out results")]
pub struct Args {
    /// EPD or RSU files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Search each position to this many plies
    #[arg(long, value_name = "PLIES", value_parser = positive::<u32>)]
    depth: Option<u32>,
    /// Search each position for this long: 2, 0.5s, 100ms or 1m
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time: Option<Duration>,
    /// The same in milliseconds, as other commands spell it
    #[arg(long, value_name = "MS", conflicts_with = "time", value_parser = positive::<u32>)]
    movetime: Option<u32>,
    /// Search each position for this many nodes
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    nodes: Option<u64>,
    /// Go on to the next position once a whole iteration prefers the right move
    #[arg(long)]
    stop_when_found: bool,
    /// The rules of the positions
    #[arg(long, value_name = "NAME", default_value = "chess")]
    variant: Variant,
    /// Where to write NAME.suite for each file, and summary.suite
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let Args { variant, depth, nodes, stop_when_found, .. } = args;
    let time = args.time.or(args.movetime.map(|millis| Duration::from_millis(millis.into())));
    let request = Request {
        sources: Source::paths(&args.files),
        player: args.engine.player(),
        variant,
        depth,
        time,
        nodes,
        stop_when_found,
    };
    // A wrong folder is better known now than after the searches.
    std::fs::create_dir_all(&args.out).with_context(|| format!("cannot make the folder {}", args.out.display()))?;
    args.run.perform(|context| {
        let (results, outcome) = suite::run(&request, context)?;
        if !context.run.is_slurm_task() {
            // Each is tried even if the other fails, since a long run's results may be in no journal.
            let saved =
                if outcome == Outcome::Complete { text::save(&results, &args.files, &args.out) } else { Ok(()) };
            let printed =
                if args.json { print_json(&results) } else { text::write_totals(&mut io::stdout().lock(), &results) };
            saved.and(printed)?;
        }
        Ok(Unfinished::check(outcome)?)
    })
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let control =
        TimeControl::parse(text, BareUnit::Seconds).ok().filter(|read| read.unit() == ClockUnit::Milliseconds);
    match control.as_ref().map(TimeControl::stages) {
        Some(&[Stage { moves: None, base, increment: 0, delay: 0, .. }]) => Ok(Duration::from_millis(base)),
        _ => Err("write a time of at least a millisecond, such as 2, 0.5s, 100ms or 1m"),
    }
}
