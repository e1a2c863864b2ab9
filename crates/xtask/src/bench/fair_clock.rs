//! The time to a fair clock. No other program gives one, so the peer is the same search with Stockfish's games.

use std::time::Instant;

use anyhow::Result;
use zeitnot_armageddon::Shipped;

use super::{Bench, Unit, peer, row, run_quietly};

pub fn measure(bench: &Bench) -> Result<()> {
    let Some(stockfish) = peer("stockfish") else { return Ok(()) };
    // With the budget given, neither has to be calibrated first.
    let words = format!("armageddon --precision 20 --nodes {} --engine", Shipped::load().calibration.nodes);
    let time = |engine: &std::path::Path| {
        let start = Instant::now();
        run_quietly(bench.command(&bench.zeitnot, &words).arg(engine)).map(|()| start.elapsed().as_secs_f64())
    };
    let (ours, theirs) = (time("builtin".as_ref())?, time(&stockfish)?);
    row("A fair clock to ±20%, by an engine", Unit::Cost("Seconds"), ours, "Stockfish as the stand-in", theirs);
    Ok(())
}
