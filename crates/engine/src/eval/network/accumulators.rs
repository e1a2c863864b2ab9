//! The hidden layer along the current line, updated by each move's changes, and only when it is needed.

use zeitnot_rules::{Board, Color, Move, Piece, Position, Role, Square};

use super::{CENTIPAWNS_PER_LOGIT, HIDDEN, HIDDEN_ONE, Kernel, Network, OUTPUT_ONE, Row, View, bucket};
use crate::value::{MAX_PLY, UNITS_PER_PAWN};

type Placed = (Piece, Square);

/// What a move does to the board.
#[derive(Clone, Copy)]
struct Change {
    lifted: Placed,
    put: Placed,
    /// A captured piece, or the castling rook.
    also_lifted: Option<Placed>,
    also_put: Option<Placed>,
}

impl Change {
    #[inline(always)]
    fn of(before: &Position, played: Move) -> Change {
        let mover = before.mover(played).of(before.turn());
        let lifted = (mover, played.from());
        if let Some(side) = played.castling_side() {
            let rook = Role::Rook.of(mover.color);
            let (put, rook_put) = ((mover, side.king_target(mover.color)), (rook, side.rook_target(mover.color)));
            return Change { lifted, put, also_lifted: Some((rook, played.to())), also_put: Some(rook_put) };
        }
        let put = (played.promotion().unwrap_or(mover.role).of(mover.color), played.to());
        Change {
            lifted,
            put,
            also_lifted: before.captured(played).map(|victim| (victim, played.capture_square())),
            also_put: None,
        }
    }

    /// A king that changes wings or zones changes every input of its side.
    #[inline(always)]
    fn turns_view_of(&self, side: Color) -> bool {
        self.lifted.0 == Role::King.of(side) && View::new(side, self.lifted.1) != View::new(side, self.put.1)
    }
}

#[derive(Clone, Copy)]
struct Step {
    /// None at the root.
    change: Option<Change>,
    is_current: [bool; 2],
}

pub struct Accumulators<'a> {
    network: &'a Network,
    /// By ply, then side. It grows with the line, so that a short search does not pay for a long one's memory.
    rows: Vec<[Row; 2]>,
    steps: Vec<Step>,
    /// For each view, the last board that was summed afresh. The next is usually much like it.
    recent: Vec<(Board, Row)>,
}

impl<'a> Accumulators<'a> {
    pub fn new(network: &'a Network) -> Accumulators<'a> {
        let mut steps = Vec::with_capacity(MAX_PLY + 1);
        steps.push(Step { change: None, is_current: [false; 2] });
        let recent = vec![(Board::empty(), network.hidden_biases); View::COUNT];
        Accumulators { network, rows: Vec::new(), steps, recent }
    }

    #[inline(always)]
    pub fn push(&mut self, before: &Position, played: Move) {
        self.steps.push(Step { change: Some(Change::of(before, played)), is_current: [false; 2] });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.steps.pop();
    }

    /// From the side to move, in units of the search. `position` is the one that the pushed moves lead to.
    #[inline(always)]
    pub fn evaluate<K: Kernel>(&mut self, cpu: K, position: &Position) -> i32 {
        if self.rows.len() < self.steps.len() {
            self.rows.resize(self.steps.len(), [Row([0; HIDDEN]); 2]);
        }
        for side in Color::ALL {
            self.catch_up(side, position.board());
        }
        let (rows, us) = (&self.rows[self.steps.len() - 1], position.turn());
        let bucket = bucket(position.board().occupied().count());
        let [ours, theirs] = &self.network.output_weights[bucket];
        let sum = i64::from(cpu.squared_dot(&rows[us.index()], ours))
            + i64::from(cpu.squared_dot(&rows[(!us).index()], theirs));
        let output = sum / i64::from(HIDDEN_ONE) + i64::from(self.network.output_biases[bucket]);
        (output * i64::from(CENTIPAWNS_PER_LOGIT * UNITS_PER_PAWN) / i64::from(100 * HIDDEN_ONE * OUTPUT_ONE)) as i32
    }

    #[inline(always)]
    fn catch_up(&mut self, side: Color, board: &Board) {
        let view = View::new(side, board.pieces(side, Role::King).first().expect("chess has kings"));
        let top = self.steps.len() - 1;
        let mut known = top;
        while !self.steps[known].is_current[side.index()] {
            if self.steps[known].change.is_none_or(|change| change.turns_view_of(side)) {
                self.rows[top][side.index()] = self.sum_afresh(view, board);
                self.steps[top].is_current[side.index()] = true;
                return;
            }
            known -= 1;
        }
        for ply in known + 1..=top {
            let change = self.steps[ply].change.expect("only the root has no change");
            let weights = |(piece, square): Placed| &self.network.input_weights[view.input(piece, square)];
            let [before, after] = self.rows.get_disjoint_mut([ply - 1, ply]).expect("there is a row for each step");
            let (before, row) = (&before[side.index()], &mut after[side.index()]);
            let (put, lifted) = (weights(change.put), weights(change.lifted));
            match change.also_lifted {
                None => row.set(before, put, [lifted]),
                Some(placed) => row.set(before, put, [lifted, weights(placed)]),
            }
            if let Some(placed) = change.also_put {
                row.add(weights(placed));
            }
            self.steps[ply].is_current[side.index()] = true;
        }
    }

    #[inline(always)]
    fn sum_afresh(&mut self, view: View, board: &Board) -> Row {
        let (known, mut row) = self.recent[view.index()].clone();
        for color in Color::ALL {
            for role in Role::ALL {
                let (before, now) = (known.pieces(color, role), board.pieces(color, role));
                let weights = |square| &self.network.input_weights[view.input(role.of(color), square)];
                for square in now & !before {
                    row.add(weights(square));
                }
                for square in before & !now {
                    row.subtract(weights(square));
                }
            }
        }
        self.recent[view.index()] = (board.clone(), row);
        row
    }
}

// These wrap, so that a composed position with 60 pieces gets a poor evaluation and no panic.
impl Row {
    /// One pass, so that each value is loaded and stored once.
    #[inline(always)]
    fn set<const N: usize>(&mut self, before: &Row, plus: &Row, minus: [&Row; N]) {
        for index in 0..HIDDEN {
            let mut value = before.0[index].wrapping_add(plus.0[index]);
            for row in minus {
                value = value.wrapping_sub(row.0[index]);
            }
            self.0[index] = value;
        }
    }

    #[inline(always)]
    fn add(&mut self, other: &Row) {
        for index in 0..HIDDEN {
            self.0[index] = self.0[index].wrapping_add(other.0[index]);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, other: &Row) {
        for index in 0..HIDDEN {
            self.0[index] = self.0[index].wrapping_sub(other.0[index]);
        }
    }
}
