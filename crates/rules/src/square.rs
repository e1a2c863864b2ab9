//! The 64 squares.

use std::fmt;

use crate::Color;

/// A square. Files and ranks count from 0, and indices run from a1 (0) along the ranks to h8 (63).
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The square on that file and rank, if both are below 8.
    #[inline(always)]
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 8 && rank < 8 { Some(Square::at(file, rank)) } else { None }
    }

    /// Reads a name such as `e4`.
    pub fn from_name(name: &str) -> Option<Square> {
        match *name.as_bytes() {
            [file, rank] => Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1')),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        Square::wrapping(rank * 8 + file)
    }

    #[inline(always)]
    pub(crate) const fn wrapping(index: u8) -> Square {
        Square(index & 63)
    }

    #[inline(always)]
    pub(crate) const fn offset(self, delta: i8) -> Square {
        Square::wrapping(self.0.wrapping_add_signed(delta))
    }

    /// From 0 to 63.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks on tables of 64.
        (self.0 & 63) as usize
    }

    /// 0 for the a-file.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// 0 for White's back rank.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    /// The square as `color` sees it: ranks are mirrored for Black.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Square {
        Square(self.0 ^ (color as u8 * 56))
    }

    /// The number of king moves to `other`.
    #[inline(always)]
    pub fn distance(self, other: Square) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }
}

pub(crate) fn file_letter(file: u8) -> char {
    char::from(b'a' + file)
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Write;
        f.write_char(file_letter(self.file()))?;
        f.write_char(char::from(b'1' + self.rank()))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
