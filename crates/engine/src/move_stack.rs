//! The moves of all nodes on the current line, each node's above its parent's, with their scores.

use std::ops::Range;

use zeitnot_rules::{Move, MoveFilter, Position, Variant};

const INDEX_BITS: u32 = 10;
/// More than the moves of any position.
const ROOM: usize = 1 << INDEX_BITS;
const LANES: usize = 8;

/// The vectors run on past `len`, so that moves are written, and scores compared, with no test for the end.
pub struct MoveStack {
    moves: Vec<Move>,
    scores: Vec<i32>,
    len: usize,
}

impl Default for MoveStack {
    fn default() -> MoveStack {
        let filler = Position::start(Variant::Chess).legal_moves()[0];
        MoveStack { moves: vec![filler; 2 * ROOM], scores: vec![0; 2 * ROOM], len: 0 }
    }
}

impl MoveStack {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Move {
        self.moves[index]
    }

    /// The move loses its score.
    #[inline(always)]
    pub fn set(&mut self, index: usize, played: Move) {
        self.moves[index] = played;
    }

    /// Adds the legal moves that pass the filter, but for those that are `given` already.
    #[inline(always)]
    pub fn generate(&mut self, position: &Position, filter: MoveFilter, given: [Option<Move>; 2]) {
        if self.len + ROOM > self.moves.len() {
            self.grow();
        }
        let (room, mut count) = (&mut self.moves[self.len..][..ROOM], 0);
        position.for_each_move(
            filter,
            #[inline(always)]
            |legal| {
                room[count % ROOM] = legal;
                count += usize::from((Some(legal) != given[0]) & (Some(legal) != given[1]));
            },
        );
        self.len += count;
    }

    #[cold]
    fn grow(&mut self) {
        self.moves.extend_from_within(..);
        self.scores.extend_from_within(..);
    }

    #[inline(always)]
    pub fn score_from(&mut self, start: usize, score: impl Fn(Move) -> i32) {
        for (&played, slot) in self.moves[start..self.len].iter().zip(&mut self.scores[start..]) {
            *slot = score(played);
        }
    }

    /// Closes up the moves of `range` that pass the test, and gives their end.
    #[inline(always)]
    pub fn retain(&mut self, range: Range<usize>, keeps: impl Fn(Move) -> bool) -> usize {
        let mut kept = range.start;
        for index in range {
            (self.moves[kept], self.scores[kept]) = (self.moves[index], self.scores[index]);
            kept += usize::from(keeps(self.moves[index]));
        }
        kept
    }

    /// Takes out the first of the best moves from `start` on, and leaves the others from `start + 1` on.
    #[inline(always)]
    pub fn take_best(&mut self, start: usize) -> Option<(Move, i32)> {
        const LAST: i32 = ROOM as i32 - 1;
        let count = self.len.checked_sub(start).filter(|&count| count > 0)?;
        // With the index packed under the score, a group of scores takes one maximum and no branch.
        let (mut best, mut indices) = ([i32::MIN; LANES], std::array::from_fn::<_, LANES, _>(|lane| lane as i32));
        for scores in self.scores[start..][..count.next_multiple_of(LANES)].as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                let packed = scores[lane] << INDEX_BITS | (LAST - indices[lane]);
                best[lane] = best[lane].max(if indices[lane] < count as i32 { packed } else { i32::MIN });
                indices[lane] += LANES as i32;
            }
        }
        let index = start + (LAST - (best.into_iter().fold(i32::MIN, i32::max) & LAST)) as usize;
        let taken = (self.moves[index], self.scores[index]);
        (self.moves[index], self.scores[index]) = (self.moves[start], self.scores[start]);
        Some(taken)
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::*;

    #[test]
    fn moves_come_out_best_first_however_high_the_stack_is() {
        let (position, mut stack) = (Position::start(Variant::Chess), MoveStack::default());
        for seed in 1..300 {
            let score = |played: Move| i32::from(played.to_bits()) * seed % 100_003 - 50_000;
            let (start, mut expected) = (stack.len(), position.legal_moves()[1..].to_vec());
            stack.generate(&position, MoveFilter::All, [None, Some(position.legal_moves()[0])]);
            stack.score_from(start, score);
            expected.sort_by_key(|&played| Reverse(score(played)));
            let taken: Vec<_> = (start..).map_while(|next| Some(stack.take_best(next)?.0)).collect();
            assert_eq!(taken, expected);
        }
    }
}
