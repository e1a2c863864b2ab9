//! Making positions: the starting arrays, and checking a FEN against the rules.

use crate::fen::outermost_rook;
use crate::{Bitboard, Board, CastlingSide, Color, Fen, Position, Role, Square, Variant, zobrist};

/// Why a position cannot be played from. One that merely could not arise in a game is accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// That side has no king.
    #[error("{0} has no king")]
    NoKing(Color),
    /// That side has several.
    #[error("{0} has more than one king")]
    SeveralKings(Color),
    /// That side is in check, and is not to move.
    #[error("{0} is in check, but it is {mover}'s move", mover = !*.0)]
    WrongSideInCheck(Color),
    /// No rule says how a pawn moves from there.
    #[error("there is a pawn on {0}; pawns cannot stand on the first or last rank")]
    PawnOnBackRank(Square),
}

/// A part of a FEN that the board rules out, and that was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupWarning {
    /// The castling right with that letter.
    #[error("dropped the castling right {0}: no king and rook stand where they could castle that way")]
    CastlingDropped(char),
    /// The en passant square.
    #[error("dropped the en passant square {0}: no pawn can just have passed it")]
    EnPassantDropped(Square),
}

impl Position {
    /// The variant's starting position. For Chess960 that is number 518, the array of chess.
    pub fn start(variant: Variant) -> Position {
        use Role::{Bishop, King, Knight, Queen, Rook};
        let (d, e) = if variant == Variant::Shatranj { (King, Queen) } else { (Queen, King) };
        Position::from_array([Rook, Knight, Bishop, d, e, Bishop, Knight, Rook], variant)
    }

    /// The Chess960 starting position with that number, from 0 to 959, in Scharnagl's order.
    pub fn chess960(number: u32) -> Option<Position> {
        const KNIGHTS: [(usize, usize); 10] =
            [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
        let number = number as usize;
        let (first_knight, second_knight) = *KNIGHTS.get(number / 96)?;
        let mut array = vec![Role::Rook, Role::King, Role::Rook];
        array.insert(first_knight, Role::Knight);
        array.insert(second_knight, Role::Knight);
        array.insert(number / 16 % 6, Role::Queen);
        let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
        array.insert(light.min(dark), Role::Bishop);
        array.insert(light.max(dark), Role::Bishop);
        Some(Position::from_array(array.try_into().ok()?, Variant::Chess960))
    }

    fn from_array(array: [Role; 8], variant: Variant) -> Position {
        let mut board = Board::empty();
        for color in Color::ALL {
            for (file, role) in (0..8).zip(array) {
                board.put(Square::at(file, 0).relative_to(color), role.of(color));
                board.put(Square::at(file, 1).relative_to(color), Role::Pawn.of(color));
            }
        }
        let castlers = board.by_role(Role::King) | board.by_role(Role::Rook);
        let unmoved = if variant.is_shatranj() { Bitboard::EMPTY } else { castlers };
        Fen::from_board(board, Color::White).assemble(variant, unmoved)
    }
}

impl Fen {
    /// The variant to assume when none is named: Chess960 if the castling rights are given as files and chess's
    /// rules would drop one, otherwise chess.
    pub fn implied_variant(&self) -> Variant {
        let names_files = self.castling.iter().any(|letter| !"KQkq".contains(*letter));
        let dropped = self.castling.iter().any(|&letter| self.castlers(letter, Variant::Chess).is_none());
        if names_files && dropped { Variant::Chess960 } else { Variant::Chess }
    }

    /// The position under those rules, and the rights that had to be dropped from it.
    pub fn to_position(&self, variant: Variant) -> Result<(Position, Vec<SetupWarning>), PositionError> {
        self.check_pieces(variant)?;
        let mut warnings = Vec::new();
        let mut unmoved = Bitboard::EMPTY;
        for &letter in &self.castling {
            let free = |&(king, rook): &(Square, Square)| {
                let rivals = unmoved & Bitboard::rank(king.rank()) & !Bitboard::of(king) & !Bitboard::of(rook);
                rivals.into_iter().all(|rival| CastlingSide::of(king, rival) != CastlingSide::of(king, rook))
            };
            match self.castlers(letter, variant).filter(free) {
                Some((king, rook)) => unmoved |= Bitboard::of(king) | Bitboard::of(rook),
                None => warnings.push(SetupWarning::CastlingDropped(letter)),
            }
        }
        let mut position = self.assemble(variant, unmoved);
        match self.en_passant {
            Some(square) if !variant.is_shatranj() && self.pawn_just_passed(square) => {
                position.offer_en_passant(square)
            }
            Some(square) => warnings.push(SetupWarning::EnPassantDropped(square)),
            None => {}
        }
        Ok((position, warnings))
    }

    fn check_pieces(&self, variant: Variant) -> Result<(), PositionError> {
        let board = &self.board;
        if let Some(square) = (board.by_role(Role::Pawn) & (Bitboard::rank(0) | Bitboard::rank(7))).first() {
            return Err(PositionError::PawnOnBackRank(square));
        }
        if !variant.has_check() {
            return Ok(());
        }
        for color in Color::ALL {
            match board.pieces(color, Role::King).count() {
                0 => return Err(PositionError::NoKing(color)),
                1 => {}
                _ => return Err(PositionError::SeveralKings(color)),
            }
        }
        let mut waiting_king = board.pieces(!self.turn, Role::King).into_iter();
        if waiting_king.any(|king| board.is_attacked(variant, king, self.turn, board.occupied())) {
            return Err(PositionError::WrongSideInCheck(!self.turn));
        }
        Ok(())
    }

    /// The king and rook that a castling letter means, if they are at home.
    fn castlers(&self, letter: char, variant: Variant) -> Option<(Square, Square)> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let home = |file| Square::at(file, 0).relative_to(color);
        let (kings, rooks) = (self.board.pieces(color, Role::King), self.board.pieces(color, Role::Rook));
        let (king, rook) = match (variant, letter.to_ascii_lowercase()) {
            (Variant::Shatranj | Variant::ShatranjRival, _) => return None,
            (Variant::Chess960, letter) => {
                let king = (kings & Bitboard::relative_rank(color, 0)).first()?;
                let rook = match letter {
                    'k' => outermost_rook(&self.board, color, CastlingSide::King).filter(|&rook| rook > king)?,
                    'q' => outermost_rook(&self.board, color, CastlingSide::Queen).filter(|&rook| rook < king)?,
                    file => home(file as u8 - b'a'),
                };
                (king, rook)
            }
            (_, 'k' | 'h') => (home(4), home(7)),
            (_, 'q' | 'a') => (home(4), home(0)),
            _ => return None,
        };
        (kings.contains(king) && rooks.contains(rook)).then_some((king, rook))
    }

    fn pawn_just_passed(&self, square: Square) -> bool {
        let (passed, mover) = (Bitboard::of(square), !self.turn);
        square.relative_to(mover).rank() == 2
            && (passed.forward(mover) & self.board.pieces(mover, Role::Pawn)).any()
            && ((passed | passed.forward(!mover)) & self.board.occupied()).is_empty()
    }

    fn assemble(&self, variant: Variant, unmoved: Bitboard) -> Position {
        let mut hash = zobrist::castling(unmoved) ^ self.turn.pick(0, zobrist::BLACK_TO_MOVE);
        for square in self.board.occupied() {
            hash ^= self.board.piece_at(square).map_or(0, |piece| zobrist::piece(piece, square));
        }
        let mut position = Position {
            board: self.board.clone(),
            hash,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            unmoved,
            halfmoves: self.halfmoves,
            fullmoves: self.fullmoves,
            en_passant: None,
            turn: self.turn,
            variant,
        };
        position.find_checks_and_pins();
        position
    }
}
