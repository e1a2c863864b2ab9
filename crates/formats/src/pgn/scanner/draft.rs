//! A game as the scanner hands it over: cut into parts, and not yet checked.

use std::fmt::Display;

use zeitnot_rules::Outcome;

use crate::pgn::{Span, Tags};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A move or a sign, if anything.
    Word,
    Nag,
    Comment,
    Open,
    Close,
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme {
    pub kind: Kind,
    pub span: Span,
}

/// Something to report, at an offset of the scanner's text.
pub struct Remark {
    pub offset: usize,
    pub cause: String,
}

/// One game, not yet checked. Its lexemes stay with the scanner.
#[derive(Default)]
pub struct Draft {
    pub tags: Tags,
    pub offset: usize,
    pub fen_offset: usize,
    pub variant_offset: usize,
    /// The result after the moves, and its offset.
    pub result: Option<(Option<Outcome>, usize)>,
    pub error: Option<Remark>,
    pub warnings: Vec<Remark>,
    /// A tag that is given twice counts twice.
    pub(super) tags_met: usize,
    pub(super) words: usize,
    /// So many of the first lexemes are known to be no moves.
    pub(super) moveless: usize,
    /// The offset of each variation that is open.
    pub(super) open: Vec<usize>,
    /// One bit for each tag's name, by a weak hash, to spare most searches for a repeated one.
    pub(super) names: u64,
    /// A closing mark has closed nothing. Only the first is reported.
    pub(super) has_stray_mark: bool,
}

impl Draft {
    pub(super) fn starting_at(offset: usize) -> Draft {
        Draft { tags: Tags::with_room(), offset, ..Draft::default() }
    }

    pub(super) fn has_tags(&self) -> bool {
        self.tags_met > 0
    }

    pub(super) fn fail(&mut self, offset: usize, cause: impl Display) {
        self.error.get_or_insert_with(|| Remark { offset, cause: cause.to_string() });
    }
}
