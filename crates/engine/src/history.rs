//! What one thread has learned: which moves tend to be good, and where the evaluation tends to err.

use zeitnot_rules::{Bitboard, Color, Move, Position, Role};

use crate::value::{Depth, Value};

const MOST_HISTORY: i32 = 16_384;
const MOST_CORRECTION: i32 = 1024;
/// The corrections are summed, then divided by this.
const CORRECTION_DIVISOR: i32 = 16;
const CORRECTION_BITS: u32 = 14;
const PIECE_SQUARES: usize = 12 * 64;

/// A move known by its piece and target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceSquare(u16);

impl PieceSquare {
    /// A null move, or none.
    pub const NONE: PieceSquare = PieceSquare(PIECE_SQUARES as u16);

    #[inline(always)]
    pub fn of(position: &Position, played: Move) -> PieceSquare {
        let piece = position.turn().index() * 6 + position.mover(played).index();
        PieceSquare((piece * 64 + played.to().index()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// What a quiet move's record depends on, beside the move.
#[derive(Clone, Copy)]
pub struct Context {
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    /// The moves one, two and four plies ago.
    pub earlier: [PieceSquare; 3],
}

/// A running mean that moves less the nearer it is to its limit.
#[derive(Clone, Copy, Default)]
struct Record(i16);

impl Record {
    #[inline(always)]
    fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    fn nudge(&mut self, bonus: i32, most: i32) {
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / most) as i16;
    }
}

pub struct History {
    /// By side, whether each end is attacked, origin and target.
    quiet: Vec<Record>,
    /// By piece and target, then victim.
    noisy: Vec<[Record; 7]>,
    /// By an earlier move, then this one.
    continuation: Vec<[Record; PIECE_SQUARES]>,
    /// By a hash of the pawns, of White's pieces or of Black's; then by side to move.
    correction: Vec<[Record; 2]>,
}

impl Default for History {
    fn default() -> History {
        History {
            quiet: vec![Record(0); 8 * 64 * 64],
            noisy: vec![[Record(0); 7]; PIECE_SQUARES],
            continuation: vec![[Record(0); PIECE_SQUARES]; PIECE_SQUARES + 1],
            correction: vec![[Record(0); 2]; 3 << CORRECTION_BITS],
        }
    }
}

/// How far a cutoff at that depth moves a record.
#[inline(always)]
pub fn bonus(depth: Depth) -> i32 {
    const PER_PLY: i32 = 280;
    const OFFSET: i32 = 180;
    const MOST: i32 = 2200;
    (PER_PLY * depth - OFFSET).clamp(0, MOST)
}

impl History {
    #[inline(always)]
    fn quiet_index(position: &Position, played: Move, threats: Bitboard) -> usize {
        let danger = usize::from(threats.contains(played.from())) * 2 + usize::from(threats.contains(played.to()));
        ((position.turn().index() * 4 + danger) * 64 + played.from().index()) * 64 + played.to().index()
    }

    #[inline(always)]
    pub fn quiet(&self, position: &Position, played: Move, context: &Context) -> i32 {
        let this = PieceSquare::of(position, played).index();
        let after = |back: usize| self.continuation[context.earlier[back].index()][this].get();
        self.quiet[History::quiet_index(position, played, context.threats)].get() + after(0) + after(1) + after(2) / 2
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, position: &Position, played: Move, context: &Context, bonus: i32) {
        self.quiet[History::quiet_index(position, played, context.threats)].nudge(bonus, MOST_HISTORY);
        self.reward_continuation(PieceSquare::of(position, played), context.earlier, bonus);
    }

    #[inline(always)]
    pub fn reward_continuation(&mut self, this: PieceSquare, earlier: [PieceSquare; 3], bonus: i32) {
        for before in earlier {
            if before != PieceSquare::NONE {
                self.continuation[before.index()][this.index()].nudge(bonus, MOST_HISTORY);
            }
        }
    }

    #[inline(always)]
    fn victim_index(position: &Position, played: Move) -> usize {
        position.board().role_at(played.capture_square()).map_or(6, Role::index)
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, played: Move) -> i32 {
        self.noisy[PieceSquare::of(position, played).index()][History::victim_index(position, played)].get()
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, played: Move, bonus: i32) {
        self.noisy[PieceSquare::of(position, played).index()][History::victim_index(position, played)]
            .nudge(bonus, MOST_HISTORY);
    }

    #[inline(always)]
    fn correction_indices(position: &Position) -> [usize; 3] {
        let board = position.board();
        let pawns = board.by_role(Role::Pawn);
        let (white, black) = (board.by_color(Color::White), board.by_color(Color::Black));
        [
            fold((pawns & white).0 ^ (pawns & black).0.wrapping_mul(SCRAMBLE)),
            fold((white & !pawns).0) + (1 << CORRECTION_BITS),
            fold((black & !pawns).0) + (2 << CORRECTION_BITS),
        ]
    }

    /// How far searches have tended to land from the evaluation in positions like this one.
    #[inline(always)]
    pub fn correction(&self, position: &Position) -> i32 {
        let [pawns, white, black] = History::correction_indices(position);
        let record = |index: usize| self.correction[index][position.turn().index()].get();
        (3 * record(pawns) / 2 + record(white) + record(black)) / CORRECTION_DIVISOR
    }

    #[inline(always)]
    pub fn correct(&mut self, position: &Position, depth: Depth, found: Value, expected: Value) {
        let bonus = ((found - expected) * depth / 8).clamp(-MOST_CORRECTION / 4, MOST_CORRECTION / 4);
        for index in History::correction_indices(position) {
            self.correction[index][position.turn().index()].nudge(bonus, MOST_CORRECTION);
        }
    }
}

/// 2^64 divided by the golden ratio.
const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;

#[inline(always)]
fn fold(bits: u64) -> usize {
    ((bits ^ bits >> 29).wrapping_mul(SCRAMBLE) >> (64 - CORRECTION_BITS)) as usize
}
