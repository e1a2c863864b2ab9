//! Scoring games with Stockfish: `zeitnot analyse` on every core, beside Barnes's analyser, which has one.

use anyhow::Result;

use super::{Bench, Unit, peer, row, run_quietly};
use crate::programs::output;

const GAMES: usize = 4;

pub fn measure(bench: &Bench) -> Result<()> {
    let (Some(analyser), Some(stockfish), Some(source)) =
        (peer("analyse"), peer("stockfish"), bench.data("games/botvinnik-tal-1960.pgn"))
    else {
        return Ok(());
    };
    // The peer reads no other notation, and no move numbers.
    let text = output(bench.command(&bench.zeitnot, "pgn --notation uci").arg(source))?;
    let parts = text.split_inclusive("\n\n").take(2 * GAMES).map(|part| match part.starts_with('[') {
        true => part.to_owned(),
        false => part.split_whitespace().filter(|word| !word.ends_with('.')).collect::<Vec<_>>().join(" ") + "\n\n",
    });
    std::fs::write(bench.dir().join("few.pgn"), parts.collect::<String>())?;
    let analyse = |program, words: &str| {
        run_quietly(
            bench.command(program, words).args(["--searchdepth", "8", "--engine"]).arg(&stockfish).arg("few.pgn"),
        )
    };
    let [ours, theirs] =
        bench.race([&mut || analyse(&bench.zeitnot, "analyse --no-store"), &mut || analyse(&analyser, "")])?;
    row(&format!("Analysing {GAMES} games at depth 8"), Unit::Cost("Seconds"), ours, "Barnes's analyser", theirs);
    Ok(())
}
