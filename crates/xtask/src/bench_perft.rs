//! `cargo xtask bench-perft`: our move generator beside cozy-chess's.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use cozy_chess::Board;
use cpu_time::ThreadTime;
use zeitnot_cpu::{Cpu, Path, dispatch};
use zeitnot_rules::{Fen, Variant, perft};

/// The six positions of the Chess Programming Wiki's "Perft Results", each to a depth of some 100 million leaves.
const CASES: [(&str, &str, u32); 6] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("rook ending", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("promotions", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 6),
    ("checks", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 5),
    ("middlegame", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
];

/// Time perft beside cozy-chess's, and fail if ours is slower
///
/// Both run on one thread, with no hash table, and count the last ply without making its moves.
#[derive(clap::Args)]
pub struct Args {
    /// Runs of each position; the quickest counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    ensure!(!cfg!(debug_assertions), "a debug build measures nothing; run `cargo xtask bench-perft`");
    println!("Million leaves a second of thread CPU time, on the {} path", Path::in_use().name());
    println!("{:<12} {:>11} {:>8} {:>10} {:>6}", "Position", "Leaves", "Zeitnot", "cozy-chess", "Ratio");
    let mut total = Row { leaves: 0, ours: Duration::ZERO, theirs: Duration::ZERO };
    for (name, fen, depth) in CASES {
        let row = measure(fen, depth, args.rounds)?;
        row.print(name);
        total =
            Row { leaves: total.leaves + row.leaves, ours: total.ours + row.ours, theirs: total.theirs + row.theirs };
    }
    total.print("all");
    ensure!(total.ours <= total.theirs, "cozy-chess is faster");
    Ok(())
}

struct Row {
    leaves: u64,
    ours: Duration,
    theirs: Duration,
}

impl Row {
    fn print(&self, name: &str) {
        let [ours, theirs] = [self.ours, self.theirs].map(|time| self.leaves as f64 / time.as_secs_f64() / 1e6);
        println!("{name:<12} {:>11} {ours:>8.0} {theirs:>10.0} {:>6.2}", self.leaves, ours / theirs);
    }
}

/// The contenders take turns, so that a change in the machine's load falls on both.
fn measure(fen: &str, depth: u32, rounds: u32) -> anyhow::Result<Row> {
    let (position, _) = fen.parse::<Fen>()?.to_position(Variant::Chess)?;
    let board: Board = fen.parse().map_err(|error| anyhow!("cozy-chess refuses {fen}: {error:?}"))?;
    let mut row = Row { leaves: 0, ours: Duration::MAX, theirs: Duration::MAX };
    for _ in 0..rounds {
        row.leaves = timed(&mut row.ours, || perft(black_box(&position), depth));
        // cozy-chess is offered the same instructions as we use, and keeps whichever time is better.
        for path in [Path::Portable, Path::in_use()] {
            let leaves = timed(&mut row.theirs, || dispatch!(path, |cpu| cozy_perft(cpu, black_box(&board), depth)));
            ensure!(leaves == row.leaves, "{fen}: we count {} leaves, and cozy-chess {leaves}", row.leaves);
        }
    }
    Ok(row)
}

fn timed(best: &mut Duration, work: impl FnOnce() -> u64) -> u64 {
    let start = ThreadTime::now();
    let leaves = black_box(work());
    *best = start.elapsed().min(*best);
    leaves
}

#[inline(always)]
fn cozy_perft(cpu: impl Cpu, board: &Board, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        || {
            let mut leaves = 0;
            if depth == 1 {
                board.generate_moves(|moves| {
                    leaves += moves.len() as u64;
                    false
                });
            } else {
                board.generate_moves(|moves| {
                    for legal in moves {
                        let mut next = board.clone();
                        next.play_unchecked(legal);
                        leaves += cozy_perft(cpu, &next, depth - 1);
                    }
                    false
                });
            }
            leaves
        },
    )
}
