//! The rows of the hidden layer that a sample sums.

use zeitnot_engine::eval::network::{HIDDEN_BIASES, View, bucket};
use zeitnot_rules::Role;
use zeitnot_workflows::training::sample::Sample;

#[derive(Clone)]
pub struct Inputs {
    /// For the mover and for the opponent: the biases, then a row for each piece.
    rows: [[u16; 2]; 33],
    pieces: u8,
    pub centipawns: i16,
}

impl Inputs {
    /// None without both kings.
    #[inline(always)]
    pub fn of(sample: &Sample) -> Option<Inputs> {
        let mut kings = [None; 2];
        for (square, piece) in sample.pieces() {
            let king = &mut kings[piece.color.index()];
            *king = if piece.role == Role::King { Some((piece.color, square)) } else { *king };
        }
        let views = [kings[0]?, kings[1]?].map(|(side, square)| View::new(side, square));
        let mut rows = [[HIDDEN_BIASES as u16; 2]; 33];
        for (rows, (square, piece)) in rows[1..].iter_mut().zip(sample.pieces()) {
            *rows = [views[0].input(piece, square) as u16, views[1].input(piece, square) as u16];
        }
        Some(Inputs { rows, pieces: sample.piece_count() as u8, centipawns: sample.centipawns })
    }

    #[inline(always)]
    pub fn rows(&self) -> &[[u16; 2]] {
        &self.rows[..=usize::from(self.pieces)]
    }

    #[inline(always)]
    pub fn bucket(&self) -> usize {
        bucket(self.pieces.into())
    }
}
