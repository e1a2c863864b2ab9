//! Our move generator beside cozy-chess's.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use cozy_chess::Board;
use cpu_time::ThreadTime;
use zeitnot_cpu::{Cpu, Path, dispatch};
use zeitnot_rules::{Fen, Variant, perft};

use super::{Bench, Unit, row};

/// The six positions of the Chess Programming Wiki's "Perft Results", each to a depth of some 100 million leaves.
const CASES: [(&str, u32); 6] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 6),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 5),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
];

/// Both run on one thread, with no hash table, and count the last ply without making its moves.
pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let (mut leaves, mut times) = (0, [Duration::ZERO; 2]);
    for (fen, depth) in CASES {
        let count = count(fen, depth, bench.turns)?;
        (leaves, times) = (leaves + count.leaves, [times[0] + count.ours, times[1] + count.theirs]);
    }
    let [ours, theirs] = times.map(|time| leaves as f64 / time.as_secs_f64() / 1e6);
    row("Move generation", Unit::Rate("Million leaves a second"), ours, "cozy-chess", theirs);
    Ok(())
}

struct Count {
    leaves: u64,
    ours: Duration,
    theirs: Duration,
}

/// The contenders take turns, so that a change in the machine's load falls on both.
fn count(fen: &str, depth: u32, rounds: u32) -> anyhow::Result<Count> {
    let (position, _) = fen.parse::<Fen>()?.to_position(Variant::Chess)?;
    let board: Board = fen.parse().map_err(|error| anyhow!("cozy-chess refuses {fen}: {error:?}"))?;
    let mut best = Count { leaves: 0, ours: Duration::MAX, theirs: Duration::MAX };
    for _ in 0..rounds {
        best.leaves = timed(&mut best.ours, || perft(black_box(&position), depth));
        // cozy-chess is offered the same instructions as we use, and keeps whichever time is better.
        for path in [Path::Portable, Path::in_use()] {
            let leaves = timed(&mut best.theirs, || dispatch!(path, |cpu| cozy_perft(cpu, black_box(&board), depth)));
            ensure!(leaves == best.leaves, "{fen}: we count {} leaves, and cozy-chess {leaves}", best.leaves);
        }
    }
    Ok(best)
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
