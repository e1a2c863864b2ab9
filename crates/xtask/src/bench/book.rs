//! `zeitnot book build` beside `polyglot make-book`, both writing Polyglot's form.

use anyhow::Result;

use super::{Bench, Unit, peer, row, run_quietly};

/// The most plies and the fewest games: our defaults, and then Polyglot's.
const SETTINGS: [(u32, u32); 2] = [(30, 1), (1024, 3)];

pub fn measure(bench: &Bench) -> Result<()> {
    let Some((polyglot, games)) = peer("polyglot").zip(bench.join_games()?) else { return Ok(()) };
    for (plies, least) in SETTINGS {
        let ours = format!("book build games.pgn -o ours.bin --max-ply {plies} --min-results {least}");
        let theirs = format!("make-book -pgn games.pgn -bin theirs.bin -max-ply {plies} -min-game {least}");
        let [ours, theirs] = bench
            .race([&mut || run_quietly(&mut bench.command(&bench.zeitnot, &ours)), &mut || {
                run_quietly(&mut bench.command(&polyglot, &theirs))
            }])?;
        row(&format!("A book of {games} games, to ply {plies}"), Unit::Cost("Seconds"), ours, "Polyglot", theirs);
    }
    Ok(())
}
