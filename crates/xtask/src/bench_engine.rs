//! `cargo xtask bench-engine`: the search speed of several UCI engines, in one run.

use std::path::PathBuf;
use std::time::Duration;

use zeitnot_protocol::child::Launch;
use zeitnot_protocol::{Control, Limits};
use zeitnot_rules::{Fen, Game, Variant};

const POSITIONS: &str = include_str!("../../engine/src/bench.fen");

/// Compare engines' nodes a second, on one thread
///
/// They take turns at each position, so that a change in the machine's load hits all alike.
#[derive(clap::Args)]
pub struct Args {
    /// UCI programs; each is compared with the first
    #[arg(required = true)]
    engines: Vec<PathBuf>,
    /// For each search
    #[arg(long, default_value_t = 300)]
    milliseconds: u64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let launch = |command: &PathBuf| Launch { command: command.clone(), ..Launch::default() }.start();
    let mut engines = args.engines.iter().map(launch).collect::<Result<Vec<_>, _>>()?;
    let (mut totals, limits) =
        (vec![(0, Duration::ZERO); engines.len()], Limits::move_time(Duration::from_millis(args.milliseconds)));
    for line in POSITIONS.lines() {
        let game = Game::new(line.parse::<Fen>()?.to_position(Variant::Chess)?.0);
        for (engine, (nodes, time)) in engines.iter_mut().zip(&mut totals) {
            engine.new_game(Variant::Chess)?;
            // An engine's last line may come well before its move, so the time is the line's own.
            let line = engine.search(&game, &limits, &Control::default(), &mut |_| {})?.line.unwrap_or_default();
            (*nodes, *time) = (*nodes + line.nodes, *time + line.time);
        }
    }
    let speeds: Vec<f64> = totals.iter().map(|(nodes, time)| *nodes as f64 / time.as_secs_f64()).collect();
    for (path, speed) in args.engines.iter().zip(&speeds) {
        println!("{speed:>10.0} nodes a second {:>6.3}  {}", speed / speeds[0], path.display());
    }
    Ok(())
}
