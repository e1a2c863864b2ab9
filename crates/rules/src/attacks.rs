//! The squares that each kind of piece attacks.
//!
//! A slider's line is folded into six bits by a multiplication, and looked up in a table of one rank or one file.
//! That takes 8 KB where magic bitboards take 800, which leaves the cache to a search's network and histories.

use crate::{Bitboard, Color, Role, Square};

type Step = (i8, i8);

const A_FILE: u64 = Bitboard::file(0).0;
const B_FILE: u64 = Bitboard::file(1).0;
/// Multiplying by the c2-h7 diagonal turns a2..a7 into the top six bits.
const FILE_FOLD: u64 = 0x0080_4020_1008_0400;
const KING_STEPS: [Step; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

/// The squares reached from `from` by repeating each step up to `range` times, or until one is occupied.
const fn walk(from: usize, steps: &[Step], range: u8, occupied: u64) -> u64 {
    let mut reached = 0;
    let mut i = 0;
    while i < steps.len() {
        let (mut file, mut rank, mut left) = ((from % 8) as i8, (from / 8) as i8, range);
        while left > 0 {
            (file, rank, left) = (file + steps[i].0, rank + steps[i].1, left - 1);
            if file < 0 || file > 7 || rank < 0 || rank > 7 {
                break;
            }
            reached |= 1 << (rank * 8 + file);
            if occupied >> (rank * 8 + file) & 1 != 0 {
                break;
            }
        }
        i += 1;
    }
    reached
}

const fn table(steps: &[Step], range: u8) -> [u64; 64] {
    let mut table = [0; 64];
    let mut from = 0;
    while from < 64 {
        table[from] = walk(from, steps, range, 0);
        from += 1;
    }
    table
}

static PAWN: [[u64; 64]; 2] = [table(&[(-1, 1), (1, 1)], 1), table(&[(-1, -1), (1, -1)], 1)];
static KNIGHT: [u64; 64] = table(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)], 1);
static KING: [u64; 64] = table(&KING_STEPS, 1);
static ELEPHANT: [u64; 64] = table(&[(2, 2), (2, -2), (-2, 2), (-2, -2)], 1);
static GENERAL: [u64; 64] = table(&[(1, 1), (1, -1), (-1, 1), (-1, -1)], 1);
static DIAGONAL: [u64; 64] = table(&[(1, 1), (-1, -1)], 7);
static ANTIDIAGONAL: [u64; 64] = table(&[(1, -1), (-1, 1)], 7);
static ORTHOGONAL: [u64; 64] = table(&[(1, 0), (-1, 0), (0, 1), (0, -1)], 7);

/// By role. A pawn's row is empty.
static ON_EMPTY_BOARD: [[u64; 64]; 6] =
    [[0; 64], KNIGHT, table(&[(1, 1), (1, -1), (-1, 1), (-1, -1)], 7), ORTHOGONAL, table(&KING_STEPS, 7), KING];

static PUSHERS: [[u64; 64]; 2] = {
    let (mut pushers, mut file) = ([table(&[(0, -1)], 1), table(&[(0, 1)], 1)], 0);
    while file < 8 {
        pushers[0][24 + file] |= 1 << (8 + file);
        pushers[1][32 + file] |= 1 << (48 + file);
        file += 1;
    }
    pushers
};

struct Slides {
    /// By file and the line's inner occupancy: the attacked files, repeated on every rank.
    across: [[u64; 64]; 8],
    /// By rank and the folded occupancy of the a-file: the attacks along it.
    along: [[u64; 64]; 8],
}

static SLIDES: Slides = {
    let mut slides = Slides { across: [[0; 64]; 8], along: [[0; 64]; 8] };
    let mut i = 0;
    while i < 8 * 64 {
        let (place, inner) = (i / 64, (i % 64) as u64);
        slides.across[place][inner as usize] = walk(place, &[(1, 0), (-1, 0)], 7, inner << 1) * A_FILE;
        let (mut on_file, mut bit) = (0u64, 0);
        while bit < 6 {
            on_file |= (inner >> bit & 1) << (8 * (bit + 1));
            bit += 1;
        }
        slides.along[place][(on_file.wrapping_mul(FILE_FOLD) >> 58) as usize] =
            walk(place * 8, &[(0, 1), (0, -1)], 7, on_file);
        i += 1;
    }
    slides
};

static BETWEEN: [[u64; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut i = 0;
    while i < 64 * 8 {
        let (from, step) = (i / 8, KING_STEPS[i % 8]);
        let mut ray = walk(from, &[step], 7, 0);
        while ray != 0 {
            let to = ray.trailing_zeros() as usize;
            table[from][to] = walk(from, &[step], 7, 1 << to) & !(1 << to);
            ray &= ray - 1;
        }
        i += 1;
    }
    table
};

/// The squares from which each kind of piece could attack one of a square's neighbours, on an empty board.
pub(crate) struct Near {
    pub knights: Bitboard,
    pub diagonal: Bitboard,
    pub straight: Bitboard,
}

static NEAR: [Near; 64] = {
    let mut table =
        [const { Near { knights: Bitboard::EMPTY, diagonal: Bitboard::EMPTY, straight: Bitboard::EMPTY } }; 64];
    let mut i = 0;
    while i < 64 * 64 {
        let (near, neighbour) = (&mut table[i / 64], i % 64);
        if KING[i / 64] >> neighbour & 1 != 0 {
            near.knights.0 |= KNIGHT[neighbour];
            near.diagonal.0 |= DIAGONAL[neighbour] | ANTIDIAGONAL[neighbour];
            near.straight.0 |= ORTHOGONAL[neighbour];
        }
        i += 1;
    }
    table
};

#[inline(always)]
pub(crate) fn near(square: Square) -> &'static Near {
    &NEAR[square.index()]
}

/// A pawn's captures.
#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    Bitboard(PAWN[color.index()][from.index()])
}

/// The captures of all these pawns.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns.east() | pawns.west()).forward(color)
}

/// The squares from which a pawn of chess could advance to `to`, if nothing stood between.
#[inline(always)]
pub(crate) fn pushers(color: Color, to: Square) -> Bitboard {
    Bitboard(PUSHERS[color.index()][to.index()])
}

/// The attacks of any piece of chess but a pawn, if nothing stood in its way.
#[inline(always)]
pub(crate) fn on_empty_board(role: Role, from: Square) -> Bitboard {
    Bitboard(ON_EMPTY_BOARD[role.index()][from.index()])
}

/// A knight's attacks.
#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    Bitboard(KNIGHT[from.index()])
}

/// A king's attacks.
#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    Bitboard(KING[from.index()])
}

/// The attacks of Shatranj's elephant: a jump of two squares diagonally.
#[inline(always)]
pub fn elephant(from: Square) -> Bitboard {
    Bitboard(ELEPHANT[from.index()])
}

/// The attacks of Shatranj's general: one square diagonally.
#[inline(always)]
pub fn general(from: Square) -> Bitboard {
    Bitboard(GENERAL[from.index()])
}

#[inline(always)]
fn diagonal(line: u64, from: Square, occupied: Bitboard) -> u64 {
    line & SLIDES.across[usize::from(from.file())][((occupied.0 & line).wrapping_mul(B_FILE) >> 58) as usize]
}

/// A bishop's attacks, up to and including the first occupied square of each ray.
#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(diagonal(DIAGONAL[from.index()], from, occupied) | diagonal(ANTIDIAGONAL[from.index()], from, occupied))
}

/// A rook's attacks, up to and including the first occupied square of each ray.
#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let (file, rank) = (from.file(), from.rank());
    let across = SLIDES.across[usize::from(file)][(occupied.0 >> (8 * rank + 1) & 63) as usize];
    let folded = (occupied.0 >> file & A_FILE).wrapping_mul(FILE_FOLD) >> 58;
    Bitboard(across & Bitboard::rank(rank).0 | SLIDES.along[usize::from(rank)][folded as usize] << file)
}

/// The squares strictly between two that share a rank, file or diagonal; otherwise none.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(BETWEEN[a.index()][b.index()])
}

#[inline(always)]
pub(crate) fn bishop_rays(from: Square) -> Bitboard {
    on_empty_board(Role::Bishop, from)
}

#[inline(always)]
pub(crate) fn rook_rays(from: Square) -> Bitboard {
    on_empty_board(Role::Rook, from)
}

/// The whole line through two squares that are known to share one.
#[inline(always)]
pub(crate) fn line(a: Square, b: Square) -> Bitboard {
    if a.file() == b.file() {
        Bitboard::file(a.file())
    } else if a.rank() == b.rank() {
        Bitboard::rank(a.rank())
    } else if Bitboard(DIAGONAL[a.index()]).contains(b) {
        Bitboard(DIAGONAL[a.index()])
    } else {
        Bitboard(ANTIDIAGONAL[a.index()])
    }
}
