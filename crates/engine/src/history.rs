//! What one thread has learned: which moves tend to be good, and where the evaluation tends to err.

use zeitnot_rules::{Bitboard, Color, Move, Position, Role, Square};

use crate::threats::Threats;
use crate::tunable::tunable;
use crate::value::Depth;

const MOST_HISTORY: i32 = 16_384;
const MOST_CORRECTION: i32 = 1024;
const CORRECTION_BITS: u32 = 14;
const PIECE_SQUARES: usize = 12 * 64;
const FROM_TOS: usize = 8 * 64 * 64;

tunable! {
    /// The weights of the corrections in their sum, in 1024ths.
    pawn_correction = 83;
    piece_correction = 84;
    move_correction = 57;
    /// See [`bonus`].
    bonus_per_ply = 322;
    bonus_offset = 180;
    most_bonus = 2345;
}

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

    pub fn target(self) -> Option<Square> {
        Square::new(self.0 as u8 % 8, self.0 as u8 / 8 % 8).filter(|_| self != PieceSquare::NONE)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// A quiet move known by its side, its squares, and whether each is attacked.
#[derive(Clone, Copy, Debug, Default)]
pub struct FromTo(u16);

impl FromTo {
    #[inline(always)]
    pub fn of(position: &Position, played: Move, attacked: Bitboard) -> FromTo {
        let danger = usize::from(attacked.contains(played.from())) * 2 + usize::from(attacked.contains(played.to()));
        FromTo(
            (((position.turn().index() * 4 + danger) * 64 + played.from().index()) * 64 + played.to().index()) as u16,
        )
    }
}

/// What a quiet move's record depends on, beside the move.
#[derive(Clone, Copy)]
pub struct Context {
    pub threats: Threats,
    /// The moves one, two and four plies ago.
    pub earlier: [PieceSquare; 3],
}

/// A running mean that moves less the nearer it is to its limit.
#[derive(Clone, Copy, Default)]
struct HistoryEntry(i16);

impl HistoryEntry {
    #[inline(always)]
    fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    fn update(&mut self, bonus: i32, most: i32) {
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / most) as i16;
    }
}

pub struct History {
    /// The butterfly history.
    quiet: Vec<HistoryEntry>,
    /// By piece and target, then victim.
    noisy: Vec<[HistoryEntry; 7]>,
    /// By an earlier move, then this one.
    continuation: Vec<[HistoryEntry; PIECE_SQUARES]>,
    /// Which of those earlier moves have a record, so that a tiny search is quick to forget.
    continued: [bool; PIECE_SQUARES + 1],
    /// By a hash of the pawns, of White's pieces, of Black's or of the last two moves; then by side to move.
    correction: Vec<[HistoryEntry; 2]>,
}

impl Default for History {
    fn default() -> History {
        History {
            quiet: vec![HistoryEntry(0); FROM_TOS],
            noisy: vec![[HistoryEntry(0); 7]; PIECE_SQUARES],
            continuation: vec![[HistoryEntry(0); PIECE_SQUARES]; PIECE_SQUARES + 1],
            continued: [false; PIECE_SQUARES + 1],
            correction: vec![[HistoryEntry(0); 2]; 4 << CORRECTION_BITS],
        }
    }
}

/// The records of one node's quiet moves, looked up once for them all.
pub struct QuietHistory<'h> {
    butterfly: &'h [HistoryEntry],
    after: [&'h [HistoryEntry; PIECE_SQUARES]; 3],
    attacked: Bitboard,
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub fn sum(&self, position: &Position, played: Move) -> i32 {
        let (this, from_to) = (PieceSquare::of(position, played).index(), FromTo::of(position, played, self.attacked));
        let after = |back: usize| self.after[back][this].get();
        self.butterfly[usize::from(from_to.0)].get() + after(0) + after(1) + after(2) / 2
    }
}

/// How far a cutoff at that depth moves a record.
#[inline(always)]
pub fn bonus(depth: Depth) -> i32 {
    (bonus_per_ply() * depth - bonus_offset()).clamp(0, most_bonus())
}

impl History {
    pub fn clear(&mut self) {
        self.quiet.fill(HistoryEntry(0));
        self.noisy.as_flattened_mut().fill(HistoryEntry(0));
        for (records, is_used) in self.continuation.iter_mut().zip(&mut self.continued) {
            if std::mem::take(is_used) {
                records.fill(HistoryEntry(0));
            }
        }
        self.correction.as_flattened_mut().fill(HistoryEntry(0));
    }

    #[inline(always)]
    pub fn quiet(&self, position: &Position, played: Move, context: &Context) -> i32 {
        self.quiet_history(context).sum(position, played)
    }

    #[inline(always)]
    pub fn quiet_history(&self, context: &Context) -> QuietHistory<'_> {
        let after = |back: usize| &self.continuation[context.earlier[back].index()];
        QuietHistory {
            butterfly: &self.quiet[..FROM_TOS],
            after: [after(0), after(1), after(2)],
            attacked: context.threats.all,
        }
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, position: &Position, played: Move, context: &Context, bonus: i32) {
        self.reward_from_to(FromTo::of(position, played, context.threats.all), bonus);
        self.reward_continuation(PieceSquare::of(position, played), context.earlier, bonus);
    }

    #[inline(always)]
    pub fn reward_from_to(&mut self, from_to: FromTo, bonus: i32) {
        self.quiet[usize::from(from_to.0)].update(bonus, MOST_HISTORY);
    }

    #[inline(always)]
    pub fn reward_continuation(&mut self, this: PieceSquare, earlier: [PieceSquare; 3], bonus: i32) {
        for before in earlier {
            if before != PieceSquare::NONE {
                self.continuation[before.index()][this.index()].update(bonus, MOST_HISTORY);
                self.continued[before.index()] = true;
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
            .update(bonus, MOST_HISTORY);
    }

    #[inline(always)]
    fn correction_indices(position: &Position, earlier: [PieceSquare; 3]) -> [usize; 4] {
        let board = position.board();
        let pawns = board.by_role(Role::Pawn);
        let (white, black) = (board.by_color(Color::White), board.by_color(Color::Black));
        [
            fold((pawns & white).0 ^ (pawns & black).0.wrapping_mul(SCRAMBLE)),
            fold((white & !pawns).0) + (1 << CORRECTION_BITS),
            fold((black & !pawns).0) + (2 << CORRECTION_BITS),
            fold(u64::from(earlier[0].0) << 10 | u64::from(earlier[1].0)) + (3 << CORRECTION_BITS),
        ]
    }

    /// How far searches have tended to land from the evaluation in positions like this one.
    #[inline(always)]
    pub fn correction(&self, position: &Position, earlier: [PieceSquare; 3]) -> i32 {
        let [pawns, white, black, moves] = History::correction_indices(position, earlier);
        let record = |index: usize| self.correction[index][position.turn().index()].get();
        let pieces = record(white) + record(black);
        (pawn_correction() * record(pawns) + piece_correction() * pieces + move_correction() * record(moves)) / 1024
    }

    #[inline(always)]
    pub fn correct(&mut self, position: &Position, earlier: [PieceSquare; 3], depth: Depth, error: i32) {
        let bonus = (error * depth / 8).clamp(-MOST_CORRECTION / 4, MOST_CORRECTION / 4);
        for index in History::correction_indices(position, earlier) {
            self.correction[index][position.turn().index()].update(bonus, MOST_CORRECTION);
        }
    }
}

/// 2^64 divided by the golden ratio.
const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;

#[inline(always)]
fn fold(bits: u64) -> usize {
    ((bits ^ bits >> 29).wrapping_mul(SCRAMBLE) >> (64 - CORRECTION_BITS)) as usize
}
