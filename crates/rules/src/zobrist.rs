//! The keys from which a position's hash is made.

use crate::{Bitboard, Piece, Square};

/// SplitMix64, so that the keys need no table of magic numbers.
const fn key(index: u64) -> u64 {
    let mut z = (index + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

const CASTLING_ROW: usize = 12;
const EN_PASSANT_ROW: usize = 13;

static KEYS: [[u64; 64]; 14] = {
    let mut keys = [[0; 64]; 14];
    let mut i = 0;
    while i < 14 * 64 {
        keys[i / 64][i % 64] = key(i as u64);
        i += 1;
    }
    keys
};

pub const BLACK_TO_MOVE: u64 = key(14 * 64);

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.color.index() * 6 + piece.role.index()][square.index()]
}

#[inline(always)]
pub fn castling(unmoved: Bitboard) -> u64 {
    let mut hash = 0;
    for square in unmoved {
        hash ^= KEYS[CASTLING_ROW][square.index()];
    }
    hash
}

#[inline(always)]
pub fn en_passant(square: Square) -> u64 {
    KEYS[EN_PASSANT_ROW][square.index()]
}
