//! `cargo xtask bench-runner`: what `zeitnot match` itself costs, in CPU time beside fastchess, and in memory.

mod watched;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use crate::programs::{build, locate};
use watched::Watched;

const MOST_CPU_RATIO: f64 = 1.0 / 3.0;
const MOST_MEMORY_GROWTH: f64 = 1.1;
const UNEQUAL_NODES: u32 = 120;
const RESULT_LINES: [&str; 7] = ["Finished game", "Results of", "Elo:", "LOS:", "Games:", "Ptnml", "LLR:"];

/// Time the match runner beside fastchess, and watch its memory over a long match
///
/// It fails if we take over a third of fastchess's CPU time a ply, if the two disagree on the result, or if memory
/// grows by a tenth after the first 1,000 games. It needs Linux.
#[derive(clap::Args)]
pub struct Args {
    /// A built fastchess; without it, only memory is measured
    #[arg(long, value_name = "PATH")]
    fastchess: Option<PathBuf>,
    /// Found on the PATH, if it is a bare name
    #[arg(long, value_name = "PATH", default_value = "stockfish")]
    stockfish: PathBuf,
    /// A built zeitnot [default: make a release build]
    #[arg(long, value_name = "PATH")]
    zeitnot: Option<PathBuf>,
    /// Pairs of games in each timed match
    #[arg(long, default_value_t = 100)]
    pairs: u32,
    /// Timed matches for each runner, in turns
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    turns: u32,
    /// Games in the match whose memory is watched; 0 for none
    #[arg(long, default_value_t = 100_000)]
    memory_games: u64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let zeitnot = args.zeitnot.as_deref().map_or_else(build, locate)?;
    let dir = tempfile::tempdir()?;
    let fens = Command::new(&zeitnot).arg(format!("genfens {} seed 1 book None", args.pairs)).output()?.stdout;
    fs::write(dir.path().join("book.epd"), String::from_utf8(fens)?.replace("info string genfens ", ""))?;
    if let Some(fastchess) = &args.fastchess {
        compare(&args, &zeitnot, &locate(fastchess)?, dir.path())?;
    }
    if args.memory_games > 0 { watch_memory(&zeitnot, args.memory_games, dir.path()) } else { Ok(()) }
}

fn compare(args: &Args, zeitnot: &Path, fastchess: &Path, dir: &Path) -> anyhow::Result<()> {
    let stockfish = locate(&args.stockfish)?;
    let play_both = |nodes: u32, pairs: u32| {
        let ours = play(Command::new(zeitnot).arg("match"), &stockfish, nodes, pairs, dir)?;
        let theirs = play(&mut Command::new(fastchess), &stockfish, nodes, pairs, dir)?;
        // When every pair is tied, fastchess has no LOS, and ours is a half.
        let differs = |(ours, theirs): &(&String, &String)| ours != theirs && !theirs.starts_with("LOS: nan");
        let difference = ours.lines.iter().zip(&theirs.lines).find(differs);
        ensure!(difference.is_none() && ours.lines.len() == theirs.lines.len(), "the lines differ: {difference:?}");
        Ok([ours, theirs])
    };
    // Equal engines tie every pair, which would leave the statistics untried.
    println!("An unequal match gives the same {} lines in both", play_both(UNEQUAL_NODES, 20)?[0].lines.len());

    println!("Microseconds a ply\n{:<10} {:>8} {:>8} {:>8}", "Runner", "Plies", "Own CPU", "Elapsed");
    let mut totals = [Duration::ZERO; 2];
    for _ in 0..args.turns {
        for ((name, total), played) in ["zeitnot", "fastchess"].iter().zip(&mut totals).zip(play_both(1, args.pairs)?) {
            let [cpu, elapsed] = [played.cpu, played.elapsed].map(|time| time / played.plies);
            println!("{name:<10} {:>8} {:>8.1} {:>8}", played.plies, cpu.as_secs_f64() * 1e6, elapsed.as_micros());
            *total += cpu;
        }
    }
    let [ours, theirs] = totals.map(|total| (total / args.turns).as_secs_f64() * 1e6);
    println!("Mean own CPU: {ours:.1} against {theirs:.1}, a ratio of {:.2}", ours / theirs);
    ensure!(ours / theirs <= MOST_CPU_RATIO, "that is over a third");
    Ok(())
}

struct Played {
    /// Those with results.
    lines: Vec<String>,
    plies: u32,
    cpu: Duration,
    elapsed: Duration,
}

/// The first engine gets `nodes` a move, and the second one node.
fn play(runner: &mut Command, engine: &Path, nodes: u32, pairs: u32, dir: &Path) -> anyhow::Result<Played> {
    let flags = format!(
        "-engine name=A nodes={nodes} -engine name=B nodes=1 -rounds {pairs} -openings file=book.epd format=epd \
         -sprt elo0=0 elo1=1 alpha=0.05 beta=0.05 -pgnout file=games.pgn append=false -each option.Hash=1"
    );
    let (start, mut lines) = (Instant::now(), Vec::new());
    let mut runner = Watched::start(runner.args(flags.split(' ')).arg(format!("cmd={}", engine.display())), dir)?;
    while let Some(line) = runner.next_line()? {
        if RESULT_LINES.iter().any(|start| line.starts_with(start)) {
            // C prints the sign of a zero, and of what is not a number.
            lines.push(line.replace("-nan", "nan").replace("-0.00", "0.00").replace("-0.0%", "0.0%"));
        }
    }
    let (cpu, elapsed) = (runner.finish()?, start.elapsed());
    Ok(Played { lines, plies: count_plies(&dir.join("games.pgn"))?, cpu, elapsed })
}

fn count_plies(pgn: &Path) -> anyhow::Result<u32> {
    let text = fs::read_to_string(pgn)?;
    let counts = text.lines().filter_map(|line| line.strip_prefix("[PlyCount \"")?.strip_suffix("\"]"));
    Ok(counts.map(str::parse::<u32>).sum::<Result<_, _>>()?)
}

/// Short games between two child processes, with all that a long run keeps: a journal, a PGN and a report.
fn watch_memory(zeitnot: &Path, games: u64, dir: &Path) -> anyhow::Result<()> {
    let flags = format!(
        "match -engine nodes=1 -engine nodes=2 -rounds {} -maxmoves 2 -concurrency 2 -openings file=book.epd -pgnout file=long.pgn \
         --journal journal --report report.html -each option.Hash=1",
        games.div_ceil(2)
    );
    let engine = format!("cmd={}", zeitnot.display());
    let mut runner = Watched::start(Command::new(zeitnot).args(flags.split(' ')).arg(engine), dir)?;
    let (mut finished, mut first, mut peak) = (0, None, 0);
    println!("{:>8} {:>25}", "Games", "Peak resident memory (KB)");
    while let Some(line) = runner.next_line()? {
        if !line.starts_with("Finished game") {
            continue;
        }
        finished += 1;
        // After the last game, the process may be gone before we can look.
        peak = runner.peak_kilobytes().unwrap_or(peak);
        if finished == games || (finished >= 1000 && 10_u64.pow(finished.ilog10()) == finished) {
            println!("{finished:>8} {peak:>25}");
            first.get_or_insert(peak);
        }
    }
    runner.finish()?;
    let first = first.filter(|&first| first > 0).context("the runner's memory could not be read")?;
    ensure!(peak as f64 <= first as f64 * MOST_MEMORY_GROWTH, "memory grew by over a tenth");
    Ok(())
}
