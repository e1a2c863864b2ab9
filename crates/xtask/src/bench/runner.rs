//! What `zeitnot match` itself costs in CPU time, apart from its engines, beside fastchess.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::{Bench, Unit, peer, row};
use crate::programs::write_openings;
use crate::usage::Metered;

const PAIRS: u32 = 100;
const UNEQUAL_NODES: u32 = 120;
const RESULT_LINES: [&str; 7] = ["Finished game", "Results of", "Elo:", "LOS:", "Games:", "Ptnml", "LLR:"];

/// It fails if the two disagree on a result.
pub fn measure(bench: &Bench) -> Result<()> {
    let Some((fastchess, stockfish)) = peer("fastchess").zip(peer("stockfish")) else { return Ok(()) };
    write_openings(&bench.zeitnot, PAIRS, &bench.dir().join("book.epd"))?;
    let play_both = |nodes: u32, pairs: u32| {
        let ours = play(Command::new(&bench.zeitnot).arg("match"), &stockfish, nodes, pairs, bench.dir())?;
        let theirs = play(&mut Command::new(&fastchess), &stockfish, nodes, pairs, bench.dir())?;
        // When every pair is tied, fastchess has no LOS, and ours is a half.
        let differs = |(ours, theirs): &(&String, &String)| ours != theirs && !theirs.starts_with("LOS: nan");
        let difference = ours.lines.iter().zip(&theirs.lines).find(differs);
        ensure!(difference.is_none() && ours.lines.len() == theirs.lines.len(), "the lines differ: {difference:?}");
        Ok([ours, theirs])
    };
    // Equal engines tie every pair, which would leave the statistics untried.
    play_both(UNEQUAL_NODES, 20)?;
    let mut least = [f64::INFINITY; 2];
    for _ in 0..bench.turns {
        for (least, played) in least.iter_mut().zip(play_both(1, PAIRS)?) {
            *least = least.min((played.cpu / played.plies).as_secs_f64() * 1e6);
        }
    }
    row("Running a match", Unit::Cost("Own CPU time, µs a ply"), least[0], "fastchess", least[1]);
    Ok(())
}

struct Played {
    /// Those with results.
    lines: Vec<String>,
    plies: u32,
    cpu: Duration,
}

/// The first engine gets `nodes` a move, and the second one node.
fn play(runner: &mut Command, engine: &Path, nodes: u32, pairs: u32, dir: &Path) -> anyhow::Result<Played> {
    let flags = format!(
        "-engine name=A nodes={nodes} -engine name=B nodes=1 -rounds {pairs} -openings file=book.epd format=epd \
         -sprt elo0=0 elo1=1 alpha=0.05 beta=0.05 -pgnout file=games.pgn append=false -each option.Hash=1"
    );
    let mut lines = Vec::new();
    let mut runner = Metered::start(runner.args(flags.split(' ')).arg(format!("cmd={}", engine.display())), dir)?;
    while let Some(line) = runner.next_line()? {
        if RESULT_LINES.iter().any(|start| line.starts_with(start)) {
            // C prints the sign of a zero, and of what is not a number.
            lines.push(line.replace("-nan", "nan").replace("-0.00", "0.00").replace("-0.0%", "0.0%"));
        }
    }
    let cpu = runner.finish()?;
    Ok(Played { lines, plies: count_plies(&dir.join("games.pgn"))?, cpu })
}

fn count_plies(pgn: &Path) -> anyhow::Result<u32> {
    let text = fs::read_to_string(pgn)?;
    let counts = text.lines().filter_map(|line| line.strip_prefix("[PlyCount \"")?.strip_suffix("\"]"));
    Ok(counts.map(str::parse::<u32>).sum::<Result<_, _>>()?)
}
