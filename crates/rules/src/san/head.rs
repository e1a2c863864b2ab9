//! What a move in algebraic notation says before its target square: the `Ng1x` of `Ng1xf3`.

use std::fmt::{self, Write};
use std::hint::select_unpredictable;

use crate::square::file_letter;
use crate::{Bitboard, Role};

/// From the highest byte down: the role, the origin's file and rank, and the mark. Each may be left out.
///
/// Which of them a move has cannot be predicted, so they are packed, to be read and used with no branch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Head(u32);

const ROLE: u32 = 24;
const FILE: u32 = 16;
const RANK: u32 = 8;
/// Set beside the number of a role, file or rank.
const GIVEN: u32 = 8;
const DASH: u32 = 1;
const CAPTURE: u32 = 2;
const NONSENSE: u32 = 4;

const fn part(place: u32, number: u8) -> u32 {
    (GIVEN | number as u32) << place
}

/// What each byte of text says.
static PARTS: [u32; 256] = {
    let (mut parts, mut index) = ([0; 256], 0);
    while index < parts.len() {
        parts[index] = match (index as u8, Role::from_letter(index as u8 as char)) {
            (letter @ b'a'..=b'h', _) => part(FILE, letter - b'a'),
            (digit @ b'1'..=b'8', _) => part(RANK, digit - b'1'),
            (b'x' | b'X' | b':', _) => CAPTURE,
            (b'-', _) => DASH,
            (_, Some(role)) => part(ROLE, role.index() as u8),
            (_, None) => NONSENSE,
        };
        index += 1;
    }
    parts
};

/// The squares that a file's byte allows, and those that a rank's does.
static ALLOWED: [[Bitboard; 16]; 2] = {
    let (mut allowed, mut line) = ([[Bitboard::ALL; 16]; 2], 0);
    while line < 8 {
        allowed[0][part(0, line) as usize] = Bitboard::file(line);
        allowed[1][part(0, line) as usize] = Bitboard::rank(line);
        line += 1;
    }
    allowed
};

impl Head {
    pub fn new(role: Option<Role>, file: Option<u8>, rank: Option<u8>, captures: bool) -> Head {
        let parts = [(ROLE, role.map(|role| role.index() as u8)), (FILE, file), (RANK, rank)];
        let given: u32 = parts.into_iter().filter_map(|(place, number)| Some(part(place, number?))).sum();
        Head(given | if captures { CAPTURE } else { 0 })
    }

    /// The head of `text`, whose last two bytes are the target.
    #[inline(always)]
    pub fn parse(text: &[u8]) -> Option<Head> {
        let length = text.len().checked_sub(2).filter(|&length| length <= 4)?;
        let at =
            |index: usize| select_unpredictable(index < length, PARTS[usize::from(text[index.min(length + 1)])], 0);
        let rest = [at(1), at(2), if length == 4 { at(3) } else { 0 }];
        // A small `b` is a bishop only if it cannot be a file.
        let bishop = part(ROLE, Role::Bishop.index() as u8);
        Head::join(at(0), rest).or_else(|| Head::join(bishop, rest).filter(|_| text[0] == b'b'))
    }

    #[inline(always)]
    fn join(first: u32, [second, third, fourth]: [u32; 3]) -> Option<Head> {
        // A part is four bits wide, so shifted by as many it stays under those of higher bytes, and no others.
        let is_in_order = (second << 4 <= first) & (third << 4 <= second) & (fourth << 4 <= third);
        let all = first | second | third | fourth;
        // A rank alone is a move number that lost its dot.
        let is_number = (1 << RANK..1 << FILE).contains(&all);
        (is_in_order & !is_number & (all & NONSENSE == 0)).then_some(Head(all & !DASH))
    }

    #[inline(always)]
    fn number(self, place: u32) -> Option<u8> {
        (self.0 >> place & GIVEN != 0).then_some((self.0 >> place & 7) as u8)
    }

    /// It is left out for a pawn, and may be for any piece whose square is given.
    #[inline(always)]
    pub fn role(self) -> Option<Role> {
        self.number(ROLE).map(|_| self.role_or_pawn())
    }

    #[inline(always)]
    pub fn role_or_pawn(self) -> Role {
        Role::ALL[(self.0 >> ROLE & 7).min(5) as usize]
    }

    #[inline(always)]
    pub fn names_rank(self) -> bool {
        self.number(RANK).is_some()
    }

    #[inline(always)]
    pub fn names_origin(self) -> bool {
        self.number(FILE).is_some() && self.names_rank()
    }

    /// `d5` is a push, never a capture.
    #[inline(always)]
    pub fn lets_pawn_capture(self) -> bool {
        self.0 & (GIVEN << FILE | CAPTURE) != 0
    }

    /// The squares on the file and rank of the origin, as far as they are given.
    #[inline(always)]
    pub fn named_squares(self) -> Bitboard {
        ALLOWED[0][(self.0 >> FILE & 15) as usize] & ALLOWED[1][(self.0 >> RANK & 15) as usize]
    }
}

impl fmt::Display for Head {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = [
            self.role().map(Role::letter),
            self.number(FILE).map(file_letter),
            self.number(RANK).map(|rank| char::from(b'1' + rank)),
            (self.0 & CAPTURE != 0).then_some('x'),
        ];
        letters.into_iter().flatten().try_for_each(|letter| f.write_char(letter))
    }
}

impl fmt::Debug for Head {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}
