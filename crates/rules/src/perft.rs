//! Counting the leaves of the move tree.

use zeitnot_cpu::{Cpu, Path, dispatch};

use crate::{MoveFilter, MoveList, Position};

/// The number of legal move sequences that are `depth` plies long.
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves().into(),
        _ => dispatch!(Path::in_use(), |cpu| leaves(cpu, position, depth)),
    }
}

fn leaves<C: Cpu>(cpu: C, position: &Position, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        || {
            let mut moves = MoveList::default();
            position.for_each_move(MoveFilter::All, |legal| moves.push(legal));
            let mut total = 0;
            for legal in &moves {
                let mut next = position.clone();
                next.play(legal);
                total += if depth == 2 { next.count_moves().into() } else { leaves(cpu, &next, depth - 1) };
            }
            total
        },
    )
}
