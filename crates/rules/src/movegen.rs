//! Generating all legal moves.

use crate::{Bitboard, Move, MoveList, Position, Role, Square, Variant, attacks};

/// Which of the legal moves are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveFilter {
    /// Every move.
    All,
    /// Captures of the opponent's pieces, and promotions.
    Noisy,
    /// Every move that is not noisy.
    Quiet,
}

/// Takes moves a set at a time, so that counting them costs one instruction a set.
trait Sink {
    fn piece(&mut self, from: Square, targets: Bitboard);
    /// Pawn moves that each advance the square's index by `step`.
    fn pawns(&mut self, step: i8, targets: Bitboard);
    fn promotions(&mut self, step: i8, targets: Bitboard, roles: &[Role]);
    fn special(&mut self, special: Move);
}

struct Count(u32);

impl Sink for Count {
    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i8, targets: Bitboard, roles: &[Role]) {
        self.0 += targets.count() * roles.len() as u32;
    }

    #[inline(always)]
    fn special(&mut self, _: Move) {
        self.0 += 1;
    }
}

struct Each<F>(F);

impl<F: FnMut(Move)> Sink for Each<F> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.0(Move::plain(from, to));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self.0(Move::plain(to.offset(-step), to));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard, roles: &[Role]) {
        for to in targets {
            for &role in roles {
                self.0(Move::promote(to.offset(-step), to, role));
            }
        }
    }

    #[inline(always)]
    fn special(&mut self, special: Move) {
        self.0(special);
    }
}

impl Position {
    /// The legal moves. There are none once a variant's own rule has ended the game; draws by repetition, the move
    /// count or lack of material leave them.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        self.for_each_move(MoveFilter::All, |legal| moves.push(legal));
        moves
    }

    /// Calls `visit` with each legal move that passes the filter.
    #[inline(always)]
    pub fn for_each_move(&self, filter: MoveFilter, visit: impl FnMut(Move)) {
        self.generate(filter, &mut Each(visit));
    }

    /// The number of legal moves, found without listing them.
    #[inline(always)]
    pub fn count_moves(&self) -> u32 {
        let mut count = Count(0);
        self.generate(MoveFilter::All, &mut count);
        count.0
    }

    /// Chess gets a copy of the generator in which every question about the variant is answered at compile time.
    #[inline(always)]
    fn generate(&self, filter: MoveFilter, sink: &mut impl Sink) {
        if self.variant.is_orthodox() {
            Generator { position: self, variant: Variant::Chess, filter }.run(sink);
        } else {
            self.generate_in_variant(filter, sink);
        }
    }

    #[inline(never)]
    fn generate_in_variant(&self, filter: MoveFilter, sink: &mut impl Sink) {
        if self.variant_verdict().is_none() {
            Generator { position: self, variant: self.variant, filter }.run(sink);
        }
    }

    /// The pieces that the side to move may capture.
    #[inline(always)]
    pub(crate) fn prey(&self, variant: Variant) -> Bitboard {
        match variant {
            Variant::Selftake => self.board.occupied() & !self.board.by_role(Role::King),
            _ => self.board.by_color(!self.turn),
        }
    }

    /// The squares on which a move by any piece but the king leaves no check standing.
    #[inline(always)]
    pub(crate) fn check_cures(&self, variant: Variant, king: Square) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::ALL,
            Some(_) if self.checkers.several() => Bitboard::EMPTY,
            // An elephant jumps over whatever is put between.
            Some(checker) if variant.is_shatranj() && self.board.role_at(checker) == Some(Role::Bishop) => {
                self.checkers
            }
            Some(checker) => attacks::between(king, checker) | self.checkers,
        }
    }
}

struct Generator<'a> {
    position: &'a Position,
    variant: Variant,
    filter: MoveFilter,
}

impl Generator<'_> {
    #[inline(always)]
    fn run(&self, sink: &mut impl Sink) {
        let Generator { position, variant, filter } = *self;
        let (board, us) = (&position.board, position.turn);
        let occupied = board.occupied();
        let targets = (position.prey(variant) | !occupied) & self.wanted();

        if let Some(king) = position.royal(variant) {
            let cures = position.check_cures(variant, king);
            self.pawns(board.pieces(us, Role::Pawn) & !position.pinned, cures, sink);
            self.officers(!position.pinned, targets & cures, sink);
            for from in position.pinned {
                self.pinned_piece(from, targets, cures & attacks::line(king, from), sink);
            }
            let steps = attacks::king(king) & targets;
            if steps.any() {
                sink.piece(king, steps & !board.attacks_beside(variant, king, !us));
            }
        } else {
            self.pawns(board.pieces(us, Role::Pawn), Bitboard::ALL, sink);
            self.officers(Bitboard::ALL, targets, sink);
            self.role(Role::King, Bitboard::ALL, targets, sink);
        }

        if filter != MoveFilter::Quiet
            && let Some(to) = position.en_passant
        {
            for from in attacks::pawn(!us, to) & board.pieces(us, Role::Pawn) {
                if position.en_passant_is_safe(Move::en_passant(from, to)) {
                    sink.special(Move::en_passant(from, to));
                }
            }
        }
        if filter != MoveFilter::Noisy
            && let Some((king, rooks)) = position.castling_pieces(us)
        {
            for rook in rooks {
                if position.castling_is_open(variant, king, rook) {
                    sink.special(Move::castle(king, rook));
                }
            }
        }
    }

    /// The targets that the filter lets through, promotions aside.
    #[inline(always)]
    fn wanted(&self) -> Bitboard {
        let enemies = self.position.board.by_color(!self.position.turn);
        match self.filter {
            MoveFilter::All => Bitboard::ALL,
            MoveFilter::Noisy => enemies,
            MoveFilter::Quiet => !enemies,
        }
    }

    #[inline(always)]
    fn officers(&self, origins: Bitboard, targets: Bitboard, sink: &mut impl Sink) {
        self.role(Role::Knight, origins, targets, sink);
        self.role(Role::Bishop, origins, targets, sink);
        self.role(Role::Rook, origins, targets, sink);
        self.role(Role::Queen, origins, targets, sink);
    }

    #[inline(always)]
    fn role(&self, role: Role, origins: Bitboard, targets: Bitboard, sink: &mut impl Sink) {
        let (board, us) = (&self.position.board, self.position.turn);
        for from in board.pieces(us, role) & origins {
            sink.piece(from, self.variant.attacks(role.of(us), from, board.occupied()) & targets);
        }
    }

    /// `allowed` is the pin's whole line. That is safe because no piece can jump along it, past the king or the pinner:
    /// an elephant jumps diagonally, and Shatranj has no diagonal pins.
    #[inline(always)]
    fn pinned_piece(&self, from: Square, targets: Bitboard, allowed: Bitboard, sink: &mut impl Sink) {
        let board = &self.position.board;
        match board.piece_at(from) {
            Some(piece) if piece.role != Role::Pawn => {
                sink.piece(from, self.variant.attacks(piece, from, board.occupied()) & targets & allowed);
            }
            _ => self.pawns(Bitboard::of(from), allowed, sink),
        }
    }

    #[inline(always)]
    fn pawns(&self, pawns: Bitboard, allowed: Bitboard, sink: &mut impl Sink) {
        let us = self.position.turn;
        let up = us.pick(8, -8);
        let empty = !self.position.board.occupied();
        let prey = self.position.prey(self.variant) & allowed;
        let ahead = pawns.forward(us);
        let (pushes, east, west) = (ahead & empty & allowed, ahead.east() & prey, ahead.west() & prey);

        let last_rank = Bitboard::relative_rank(us, 7);
        if self.filter != MoveFilter::Quiet && (ahead & last_rank).any() {
            for (step, targets) in [(up, pushes), (up + 1, east), (up - 1, west)] {
                sink.promotions(step, targets & last_rank, self.variant.promotions());
            }
        }
        let wanted = self.wanted() & !last_rank;
        sink.pawns(up + 1, east & wanted);
        sink.pawns(up - 1, west & wanted);
        if self.filter != MoveFilter::Noisy {
            sink.pawns(up, pushes & wanted);
            if !self.variant.is_shatranj() {
                sink.pawns(2 * up, (ahead & empty & Bitboard::relative_rank(us, 2)).forward(us) & empty & allowed);
            }
        }
    }
}
