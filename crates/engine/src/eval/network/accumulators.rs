//! The hidden layer along the current line, updated by each move's changes, and only when it is needed.

use bytemuck::Zeroable;
use zeitnot_rules::{Board, Color, Move, Piece, Position, Role, Square};

use super::deep::AllProducts;
use super::{BLOCK, Block, HIDDEN_BIASES, Head, Kernel, Network, View, bucket};
use crate::value::MAX_PLY;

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
    rows: Vec<Block>,
    steps: Vec<Step>,
    /// For each view, the last board that was summed afresh. The next is usually much like it.
    recent_boards: Vec<Board>,
    recent_rows: Vec<Block>,
    products: Box<AllProducts>,
}

impl<'a> Accumulators<'a> {
    pub fn new(network: &'a Network) -> Accumulators<'a> {
        let mut steps = Vec::with_capacity(MAX_PLY + 1);
        steps.push(Step { change: None, is_current: [false; 2] });
        let (recent_boards, recent_rows) =
            (vec![Board::empty(); View::COUNT], network.row(HIDDEN_BIASES).repeat(View::COUNT));
        Accumulators {
            network,
            rows: Vec::new(),
            steps,
            recent_boards,
            recent_rows,
            products: Box::new(Zeroable::zeroed()),
        }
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
        cpu.run(
            #[inline(always)]
            || self.output(cpu, position),
        )
    }

    #[inline(always)]
    fn output<K: Kernel>(&mut self, cpu: K, position: &Position) -> i32 {
        let (length, top) = (self.network.row_length(), self.steps.len() - 1);
        if self.rows.len() < 2 * length * (top + 1) {
            self.rows.resize(2 * length * (top + 1), Block([0; BLOCK]));
        }
        for side in Color::ALL {
            self.catch_up(side, position.board());
        }
        let (bucket, us) = (bucket(position.board().occupied().count()), position.turn());
        let row = |side: Color| &self.rows[(2 * top + side.index()) * length..][..length];
        match &self.network.head {
            Head::Shallow(head) => head.evaluate(cpu, bucket, [row(us), row(!us)]),
            Head::Deep(layers) => layers[bucket].evaluate(cpu, [row(us), row(!us)], &mut self.products),
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, side: Color, board: &Board) {
        let view = View::new(side, board.pieces(side, Role::King).first().expect("chess has kings"));
        let (network, top) = (self.network, self.steps.len() - 1);
        let (length, mut known) = (network.row_length(), top);
        let place = |ply: usize| (2 * ply + side.index()) * length;
        while !self.steps[known].is_current[side.index()] {
            if self.steps[known].change.is_none_or(|change| change.turns_view_of(side)) {
                self.sum_afresh(view, board, place(top));
                self.steps[top].is_current[side.index()] = true;
                return;
            }
            known -= 1;
        }
        for ply in known + 1..=top {
            let change = self.steps[ply].change.expect("only the root has no change");
            let weights = |(piece, square): Placed| network.row(view.input(piece, square));
            let (earlier, later) = self.rows.split_at_mut(place(ply));
            let (before, row) = (&earlier[place(ply - 1)..][..length], &mut later[..length]);
            let (put, lifted) = (weights(change.put), weights(change.lifted));
            match change.also_lifted {
                None => set(row, before, put, [lifted]),
                Some(placed) => set(row, before, put, [lifted, weights(placed)]),
            }
            if let Some(placed) = change.also_put {
                join(row, weights(placed), i16::wrapping_add);
            }
            self.steps[ply].is_current[side.index()] = true;
        }
    }

    #[inline(always)]
    fn sum_afresh(&mut self, view: View, board: &Board, place: usize) {
        let (known, length) = (&mut self.recent_boards[view.index()], self.network.row_length());
        let row = &mut self.recent_rows[view.index() * length..][..length];
        for color in Color::ALL {
            for role in Role::ALL {
                let (before, now) = (known.pieces(color, role), board.pieces(color, role));
                let weights = |square| self.network.row(view.input(role.of(color), square));
                for square in now & !before {
                    join(row, weights(square), i16::wrapping_add);
                }
                for square in before & !now {
                    join(row, weights(square), i16::wrapping_sub);
                }
            }
        }
        known.clone_from(board);
        self.rows[place..][..length].copy_from_slice(row);
    }
}

/// One pass, so that each value is loaded and stored once. Sums wrap, so that a composed position with 60 pieces gets a
/// poor evaluation and no panic.
#[inline(always)]
fn set<const N: usize>(row: &mut [Block], before: &[Block], plus: &[Block], minus: [&[Block]; N]) {
    for (index, block) in row.iter_mut().enumerate() {
        let mut sum = before[index].joined(&plus[index], i16::wrapping_add);
        for row in minus {
            sum = sum.joined(&row[index], i16::wrapping_sub);
        }
        *block = sum;
    }
}

#[inline(always)]
fn join(row: &mut [Block], other: &[Block], by: impl Fn(i16, i16) -> i16 + Copy) {
    for (block, other) in row.iter_mut().zip(other) {
        *block = block.joined(other, by);
    }
}
