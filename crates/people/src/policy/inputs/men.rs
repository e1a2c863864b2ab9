//! The features of each man, and how the men bear on each other.

use zeitnot_rules::{Bitboard, Color, Move, Piece, Role, Square};

use super::{MAN_ROWS, MOVE_ROWS, OFFSETS, View};
use crate::policy::attack_map::reach;
use crate::rows::{Picks, bits};

impl View<'_> {
    pub(super) fn man(&self, at: Square, man: Piece) -> Picks {
        let (mut picks, board, map, kind) =
            (Picks::starting_at(MAN_ROWS), self.position.board(), &self.map, self.kind(man));
        let mut of_kind = |value: usize, count: usize| picks.one(kind * count + value.min(count - 1), 12 * count);
        of_kind(self.men.len() / 7, 5);
        of_kind(self.place(at), 64);
        of_kind(map.roles(!man.color, at), 64);
        of_kind(map.roles(man.color, at), 64);
        of_kind(map.count(!man.color, at) * 4 + map.count(man.color, at), 16);
        of_kind(map.danger(man, at) * 4 + self.map_before.danger(man, at), 16);
        of_kind(self.earlier.iter().position(|it| it.is_some_and(|it| it.to() == at)).unwrap_or(6), 7);
        let is_end = |end: fn(Move) -> Square| self.threat.map(end) == Some(at);
        of_kind(bits([is_end(Move::from), is_end(Move::to), self.is_pinned(at, man)]), 8);
        of_kind(if man.role == Role::Pawn { self.pawn_traits(at, man.color) } else { map.room(board, man, at) }, 16);
        let near = self.men.iter().filter(|other| (1..=2).contains(&other.0.distance(at))).map(|&(other_at, other)| {
            let (ranks, files) = self.steps(at, other_at);
            (kind * 12 + self.kind(other)) * 25 + (ranks - 5) * 5 + files - 5
        });
        picks.any(near, 12 * 12 * 25);
        debug_assert!(picks.next <= MOVE_ROWS, "{}", picks.next);
        picks
    }

    /// To its king or queen.
    fn is_pinned(&self, at: Square, man: Piece) -> bool {
        let board = self.position.board();
        let behind = board.pieces(man.color, Role::King) | board.pieces(man.color, Role::Queen);
        let pins = |&(from, other): &(Square, Piece)| {
            let seen = self.map.reaches[from.index()];
            other.color != man.color
                && seen.contains(at)
                && (reach(other, from, board.occupied() ^ Bitboard::of(at)) & !seen & behind).any()
        };
        self.men.iter().any(pins)
    }

    /// Whether it is passed, isolated, on an open file and blocked.
    fn pawn_traits(&self, at: Square, side: Color) -> usize {
        let (board, next, file) = (self.position.board(), Bitboard::of(at).forward(side), Bitboard::file(at.file()));
        let ahead = (0..5).fold(next, |ahead, _| ahead | ahead.forward(side));
        let [own, enemy] = [side, !side].map(|side| board.pieces(side, Role::Pawn));
        bits([
            (enemy & (ahead | ahead.east() | ahead.west())).is_empty(),
            (own & (file.east() | file.west())).is_empty(),
            (enemy & ahead).is_empty(),
            (board.occupied() & next).any(),
        ])
    }

    pub(super) fn relate_men(&self, relations: &mut Vec<[u16; 2]>) {
        let occupied = self.position.board().occupied();
        let sights: Vec<_> =
            self.men.iter().map(|&(at, man)| (self.map.reaches[at.index()], reach(man, at, Bitboard::EMPTY))).collect();
        for (&(at, man), &(seen, lines)) in self.men.iter().zip(&sights) {
            relations.extend(self.men.iter().zip(&sights).map(|(&(other_at, other), &(other_seen, other_lines))| {
                let tactics = bits([
                    man.color == self.us,
                    other.color == self.us,
                    seen.contains(other_at),
                    other_seen.contains(at),
                    lines.contains(other_at),
                    other_lines.contains(at),
                    (seen & other_seen & occupied).any(),
                    (seen & other_seen & !occupied).any(),
                ]);
                [self.offset(at, other_at) as u16, (OFFSETS + tactics) as u16]
            }));
        }
    }
}
