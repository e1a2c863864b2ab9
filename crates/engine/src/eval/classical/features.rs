//! Counts each term of the classical evaluation on a board.

use zeitnot_rules::{Bitboard, Board, Color, Role, Square, Variant, attacks};

use super::terms::*;
use crate::exchange::lives;

/// The phase with all pieces on the board. It is 0 with none.
pub const FULL_PHASE: i32 = 24;
pub const FULL_SCALE: i32 = 16;

const OFFICERS: [(Role, Term); 4] = [
    (Role::Knight, KNIGHT_MOBILITY),
    (Role::Bishop, BISHOP_MOBILITY),
    (Role::Rook, ROOK_MOBILITY),
    (Role::Queen, QUEEN_MOBILITY),
];

/// Takes the counts.
pub trait Tally {
    /// The weight at `index` applies `times` times, in White's favour.
    fn add(&mut self, index: usize, times: i32);
}

#[inline(always)]
pub fn phase(board: &Board, variant: Variant) -> i32 {
    let count = |role| board.by_role(role).count() as i32;
    let phase = if variant.is_shatranj() {
        2 * count(Role::Knight) + 4 * count(Role::Rook)
    } else {
        count(Role::Knight) + count(Role::Bishop) + 2 * count(Role::Rook) + 4 * count(Role::Queen)
    };
    phase.min(FULL_PHASE)
}

/// How much of `leader`'s endgame advantage counts, out of [`FULL_SCALE`]: some endings are drawn whoever is ahead.
#[inline(always)]
pub fn scale(board: &Board, variant: Variant, leader: Color) -> i32 {
    if variant.is_shatranj() || !variant.has_check() {
        return FULL_SCALE;
    }
    let force = |color| {
        let count = |role| board.pieces(color, role).count() as i32;
        3 * (count(Role::Knight) + count(Role::Bishop)) + 5 * count(Role::Rook) + 9 * count(Role::Queen)
    };
    let pawns = board.pieces(leader, Role::Pawn).count() as i32;
    let bishops = board.by_role(Role::Bishop);
    let opposite_bishops = (bishops & Bitboard::DARK).count() == 1 && (bishops & !Bitboard::DARK).count() == 1;
    match (force(leader), force(!leader)) {
        (ours, theirs) if pawns == 0 && ours - theirs <= 3 => i32::from(ours > 3) * 3,
        (3, 3) if opposite_bishops => 4 + pawns,
        _ => (11 + pawns).min(FULL_SCALE),
    }
}

#[inline(always)]
pub fn count(board: &Board, variant: Variant, turn: Color, tally: &mut impl Tally) {
    tally.add(TEMPO.start, turn.pick(1, -1));
    let mut reach = [Reach::default(); 2];
    for us in Color::ALL {
        let mut side = Side { board, variant, us, tally: &mut *tally };
        side.placement();
        side.pawns();
        side.shelter();
        reach[us.index()] = side.officers();
    }
    for us in Color::ALL {
        Side { board, variant, us, tally: &mut *tally }.threats(&reach[us.index()], &reach[(!us).index()]);
    }
}

/// The squares that one side attacks.
#[derive(Clone, Copy, Default)]
struct Reach {
    by_role: [Bitboard; 6],
    all: Bitboard,
}

struct Side<'a, T> {
    board: &'a Board,
    variant: Variant,
    us: Color,
    tally: &'a mut T,
}

/// The squares ahead of these on their files.
#[inline(always)]
fn ahead(squares: Bitboard, color: Color) -> Bitboard {
    let mut filled = squares.forward(color).0;
    for shift in [8, 16, 32] {
        filled |= color.pick(filled << shift, filled >> shift);
    }
    Bitboard(filled)
}

#[inline(always)]
fn beside(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west()
}

impl<T: Tally> Side<'_, T> {
    #[inline(always)]
    fn add(&mut self, term: Term, index: usize, times: u32) {
        debug_assert!(index < term.len);
        self.tally.add(term.start + index, self.us.pick(times as i32, -(times as i32)));
    }

    #[inline(always)]
    fn ours(&self, role: Role) -> Bitboard {
        self.board.pieces(self.us, role)
    }

    #[inline(always)]
    fn theirs(&self, role: Role) -> Bitboard {
        self.board.pieces(!self.us, role)
    }

    #[inline(always)]
    fn rank(&self, square: Square) -> usize {
        square.relative_to(self.us).rank().into()
    }

    /// In Kinglet a king is a piece like any other, and needs no safety.
    #[inline(always)]
    fn king(&self, color: Color) -> Option<Square> {
        self.board.pieces(color, Role::King).first().filter(|_| self.variant.has_check())
    }

    #[inline(always)]
    fn placement(&mut self) {
        if let Some(lives) = lives(self.board, self.variant, self.us) {
            self.add(LIVES, (lives.count() as usize).min(LIVES.len - 1), 1);
        }
        for role in Role::ALL {
            self.add(MATERIAL, role.index(), self.ours(role).count());
            for square in self.ours(role) {
                let from_edge = square.file().min(7 - square.file());
                self.add(PLACEMENT, role.index() * 32 + self.rank(square) * 4 + usize::from(from_edge), 1);
            }
        }
    }

    #[inline(always)]
    fn pawns(&mut self) {
        let (us, pawns) = (self.us, self.ours(Role::Pawn));
        let behind = ahead(pawns, !us);
        self.add(DOUBLED_PAWN, 0, (pawns & behind).count());
        self.add(ISOLATED_PAWN, 0, (pawns & !beside(pawns | behind | ahead(pawns, us))).count());
        for square in pawns & attacks::pawns(us, pawns) {
            self.add(GUARDED_PAWN, self.rank(square), 1);
        }
        for square in pawns & pawns.east() {
            self.add(PAWN_PHALANX, self.rank(square), 1);
        }
        let stopped = ahead(self.theirs(Role::Pawn), !us);
        for square in pawns & !(stopped | beside(stopped) | behind) {
            self.passed_pawn(square);
        }
    }

    #[inline(always)]
    fn passed_pawn(&mut self, square: Square) {
        let (us, rank, next) = (self.us, self.rank(square), Bitboard::of(square).forward(self.us));
        self.add(PASSED_PAWN, rank, 1);
        self.add(PASSED_PAWN_BLOCKED, rank, (next & self.board.occupied()).count());
        let (Some(own_king), Some(enemy_king), Some(next)) = (self.king(us), self.king(!us), next.first()) else {
            return;
        };
        self.add(PASSED_PAWN_OWN_KING, rank, own_king.distance(next).into());
        self.add(PASSED_PAWN_ENEMY_KING, rank, enemy_king.distance(next).into());
        if self.board.by_color(!us) == self.theirs(Role::Pawn) | self.theirs(Role::King)
            && let Some(goal) = (Bitboard::file(square.file()) & Bitboard::relative_rank(us, 7)).first()
        {
            self.add(UNSTOPPABLE_PAWN, 0, u32::from(enemy_king.distance(goal) > square.distance(goal) + 1));
        }
    }

    #[inline(always)]
    fn shelter(&mut self) {
        let Some(king) = self.king(self.us) else { return };
        let level = Bitboard::rank(king.rank());
        let front = level | ahead(level, self.us);
        let centre = king.file().clamp(1, 6);
        for file in centre - 1..=centre + 1 {
            for (term, pawns) in [(SHELTER, self.ours(Role::Pawn)), (STORM, self.theirs(Role::Pawn))] {
                let pawns = pawns & front & Bitboard::file(file);
                let rank = self.us.pick(pawns.first(), pawns.last()).map_or(0, |nearest| self.rank(nearest));
                self.add(term, usize::from(file != king.file()) * 8 + rank, 1);
            }
        }
    }

    #[inline(always)]
    fn officers(&mut self) -> Reach {
        let (us, occupied) = (self.us, self.board.occupied());
        let (pawns, enemy_pawns) = (self.ours(Role::Pawn), self.theirs(Role::Pawn));
        let room = !(pawns | self.ours(Role::King) | attacks::pawns(!us, enemy_pawns));
        let king_zone = self.king(!us).map_or(Bitboard::EMPTY, attacks::king);
        let mut reach = Reach::default();
        reach.by_role[Role::Pawn.index()] = attacks::pawns(us, pawns);
        for king in self.ours(Role::King) {
            reach.by_role[Role::King.index()] |= attacks::king(king);
        }
        let mut king_attackers = 0;
        for (role, mobility) in OFFICERS {
            for square in self.ours(role) {
                let attacked = self.variant.attacks(role.of(us), square, occupied);
                reach.by_role[role.index()] |= attacked;
                self.add(mobility, (attacked & room).count() as usize, 1);
                self.add(KING_ZONE_ATTACK, role.index(), (attacked & king_zone).count());
                king_attackers += usize::from((attacked & king_zone).any());
            }
        }
        self.add(KING_ATTACKERS, king_attackers.min(KING_ATTACKERS.len - 1), self.ours(Role::Queen).count().min(1));
        self.posts();
        reach.all = reach.by_role.into_iter().fold(Bitboard::EMPTY, |all, attacked| all | attacked);
        reach
    }

    /// How well the pieces go with the pawns.
    #[inline(always)]
    fn posts(&mut self) {
        let (us, pawns, enemy_pawns) = (self.us, self.ours(Role::Pawn), self.theirs(Role::Pawn));
        let enemy_half = ahead(Bitboard::relative_rank(us, 2), us);
        let outposts = attacks::pawns(us, pawns) & enemy_half & !beside(ahead(enemy_pawns, !us));
        self.add(OUTPOST, 0, (self.ours(Role::Knight) & outposts).count());
        self.add(OUTPOST, 1, (self.ours(Role::Bishop) & outposts).count());
        self.add(BISHOP_PAIR, 0, self.ours(Role::Bishop).several().into());
        for colour in [Bitboard::DARK, !Bitboard::DARK] {
            self.add(BISHOP_PAWNS, 0, (self.ours(Role::Bishop) & colour).count() * (pawns & colour).count());
        }
        for rook in self.ours(Role::Rook) {
            let file = Bitboard::file(rook.file());
            self.add(ROOK_FILE, usize::from((file & enemy_pawns).is_empty()), (file & pawns).is_empty().into());
        }
    }

    #[inline(always)]
    fn threats(&mut self, ours: &Reach, theirs: &Reach) {
        let by = |role: Role| ours.by_role[role.index()];
        for role in Role::ALL {
            let victims = self.theirs(role);
            self.add(THREAT_BY_PAWN, role.index(), (victims & by(Role::Pawn)).count());
            self.add(THREAT_BY_MINOR, role.index(), (victims & (by(Role::Knight) | by(Role::Bishop))).count());
            self.add(THREAT_BY_ROOK, role.index(), (victims & by(Role::Rook)).count());
            self.add(HANGING, role.index(), (victims & ours.all & !theirs.all).count());
        }
        let Some(king) = self.king(!self.us) else { return };
        let safe = !theirs.all & !self.board.by_color(self.us);
        for (role, _) in OFFICERS {
            let checks = self.variant.attacks(role.of(self.us), king, self.board.occupied()) & by(role) & safe;
            self.add(SAFE_CHECK, role.index(), checks.any().into());
        }
    }
}
