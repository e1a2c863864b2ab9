//! `zeitnot bench`: a node count that identifies the engine, and its speed.

use std::io::{self, Write};

use zeitnot_engine::bench;
use zeitnot_protocol::Limits;

use crate::counts::positive;
use crate::engine_flags::EngineFlags;
use crate::exit::Status;

/// Search a fixed set of positions, and print the nodes and the speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot bench 10 --engine stockfish")]
pub struct Args {
    /// The depth of each search
    #[arg(default_value_t = bench::DEFAULT_DEPTH, value_parser = positive::<u32>)]
    depth: u32,
    #[command(flatten)]
    engine: EngineFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let player = args.engine.player();
    let totals = bench::run(
        &mut *player.start().map_err(|error| zeitnot_workflows::blame_options(&player, error))?,
        &Limits::depth(args.depth),
    )?;
    writeln!(io::stdout(), "{} nodes {} nps", totals.nodes, totals.nodes_per_second())?;
    Ok(Status::Done)
}
