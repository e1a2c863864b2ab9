//! Who attacks what, in one position.

use zeitnot_rules::{Bitboard, Board, Color, Piece, Position, Role, Square, Variant};

const PAWNS: [usize; 6] = [1, 3, 3, 5, 9, 20];

#[inline(always)]
pub fn reach(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    Variant::Chess.attacks(piece, from, occupied)
}

pub struct AttackMap {
    /// From each square.
    pub reaches: [Bitboard; 64],
    /// By colour, then role.
    by_role: [[Bitboard; 6]; 2],
    /// By colour: the squares that are attacked at least once, twice and three times.
    times: [[Bitboard; 3]; 2],
}

impl AttackMap {
    pub fn of(board: &Board) -> AttackMap {
        let empty = Bitboard::EMPTY;
        let mut map = AttackMap { reaches: [empty; 64], by_role: [[empty; 6]; 2], times: [[empty; 3]; 2] };
        for color in Color::ALL {
            for role in Role::ALL {
                for from in board.pieces(color, role) {
                    let (reach, [once, twice, thrice]) =
                        (reach(role.of(color), from, board.occupied()), map.times[color.index()]);
                    map.reaches[from.index()] = reach;
                    map.by_role[color.index()][role.index()] |= reach;
                    map.times[color.index()] = [once | reach, twice | (once & reach), thrice | (twice & reach)];
                }
            }
        }
        map
    }

    pub fn all(&self, side: Color) -> Bitboard {
        self.times[side.index()][0]
    }

    /// Up to three.
    pub fn count(&self, side: Color, square: Square) -> usize {
        self.times[side.index()].iter().filter(|squares| squares.contains(square)).count()
    }

    /// A bit for each role that attacks the square.
    pub fn roles(&self, side: Color, square: Square) -> usize {
        crate::rows::bits(self.by_role[side.index()].map(|squares| squares.contains(square)))
    }

    fn by_cheaper(&self, man: Piece) -> Bitboard {
        let enemies = self.by_role[(!man.color).index()].iter().zip(PAWNS);
        enemies.filter(|enemy| enemy.1 < PAWNS[man.role.index()]).fold(Bitboard::EMPTY, |all, enemy| all | *enemy.0)
    }

    /// Safe, attacked but defended, hanging, or attacked by a cheaper man.
    pub fn danger(&self, man: Piece, square: Square) -> usize {
        match self.all(!man.color).contains(square) {
            false => 0,
            true if self.by_cheaper(man).contains(square) => 3,
            true => 2 - usize::from(self.all(man.color).contains(square)),
        }
    }

    /// The squares that a man could go to and not be lost at once.
    pub fn room(&self, board: &Board, man: Piece, from: Square) -> usize {
        let lost = self.by_cheaper(man) | (self.all(!man.color) & !self.times[man.color.index()][1]);
        (self.reaches[from.index()] & !board.by_color(man.color) & !lost).count() as usize
    }

    /// One more than the role of the costliest man that the side stands to lose, or zero.
    pub fn worst_threat(&self, board: &Board, side: Color) -> usize {
        let hanging = self.all(!side) & !self.all(side);
        let is_threatened =
            |&role: &Role| (board.pieces(side, role) & (hanging | self.by_cheaper(role.of(side)))).any();
        Role::ALL[..5].iter().rposition(is_threatened).map_or(0, |role| role + 1)
    }
}

/// Whether the side to move mates at once, by a direct check.
pub fn mates_in_one(position: &Position) -> bool {
    let (board, them) = (position.board(), !position.turn());
    let Some(king) = board.pieces(them, Role::King).first() else { return false };
    let checks = Role::ALL.map(|role| reach(role.of(them), king, board.occupied()));
    position.legal_moves().iter().any(|&played| {
        checks[played.promotion().unwrap_or(position.mover(played)).index()].contains(played.to()) && {
            let after = position.after(played);
            after.is_check() && after.count_moves() == 0
        }
    })
}
