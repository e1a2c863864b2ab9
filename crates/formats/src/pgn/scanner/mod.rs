//! Finding where each game of a file starts, and keeping its text and its line numbers.

mod draft;
mod header;
mod movetext;
mod result;

use std::cell::Cell;

pub use self::draft::{Draft, Kind, Lexeme, Remark};
use super::{LARGEST_GAME, language, tag_syntax};
use crate::problem::excerpt;
use crate::{Input, Problem, size_text};

/// Whether the game goes on after a step.
#[derive(PartialEq, Eq)]
enum Flow {
    Continue,
    End,
}

pub struct Scanner {
    pub input: Input,
    /// The lines of the present game, each ending in `\n` with no space before it.
    pub text: String,
    pub lexemes: Vec<Lexeme>,
    /// The first line, and the text, of what was skipped before the present game.
    pub stray: Option<(u64, String)>,
    cursor: usize,
    /// The number of the line on which `text` starts.
    first_line: u64,
    /// An offset and the lines before it, from which the next count can start.
    counted: (usize, u64),
    /// An offset, and the offset after the end of its line. That line may be long, and is searched only once.
    known_line: Cell<(usize, usize)>,
    /// A game broke a limit, and its remains are to be passed over.
    is_lost: bool,
    /// A failure to read that came after a complete game.
    failure: Option<Problem>,
}

impl Scanner {
    pub fn new(input: Input) -> Scanner {
        let (text, lexemes, first_line) = (String::new(), Vec::new(), input.line_number() + 1);
        let (stray, failure, counted, known_line) = Default::default();
        Scanner { input, text, lexemes, stray, cursor: 0, first_line, counted, known_line, is_lost: false, failure }
    }

    /// The number of the line that holds an offset.
    pub fn line_at(&mut self, offset: usize) -> u64 {
        let (from, lines) = self.counted;
        let between = memchr::memchr_iter(b'\n', &self.text.as_bytes()[from.min(offset)..from.max(offset)]).count();
        self.counted = (offset, if offset >= from { lines + between as u64 } else { lines - between as u64 });
        self.first_line + self.counted.1
    }

    /// From an offset to the end of the present game.
    pub fn text_from(&self, offset: usize) -> &str {
        self.text.get(offset..self.cursor).unwrap_or_default().trim_end()
    }

    /// The next game. An error ends the file.
    pub fn next_game(&mut self) -> Result<Option<Draft>, Problem> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        while self.find_start()? {
            self.lexemes.clear();
            let mut draft = Draft::starting_at(self.cursor);
            if let Err(failure) = self.scan(&mut draft) {
                if draft.result.is_none() {
                    self.cursor = self.text.len();
                    return Err(failure);
                }
                self.failure = Some(failure);
            }
            if draft.result.is_none() {
                self.take_award(&mut draft);
            }
            if self.cursor - draft.offset > LARGEST_GAME {
                let limit = size_text(LARGEST_GAME as u64);
                draft.fail(draft.offset, format!("the game is larger than the limit of {limit}"));
            }
            if let Some(&offset) = draft.open.first() {
                draft.fail(offset, "the variation that starts here is never closed; add a )");
            }
            if draft.has_tags() || draft.error.is_some() || (draft.words > 0 && !self.is_title(&draft)) {
                return Ok(Some(draft));
            }
            if !self.text[draft.offset..].starts_with(';') {
                self.note_stray(draft.offset);
            }
        }
        Ok(None)
    }

    /// Whether text with no tags, such as `1. e4 for beginners`, only looked like a game.
    fn is_title(&self, draft: &Draft) -> bool {
        let is_prose = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
        draft.result.is_none()
            && !self.text[draft.offset..self.cursor].trim_end().contains('\n')
            && self.text[self.cursor..].starts_with('[')
            && self.lexemes.iter().any(|lexeme| lexeme.kind == Kind::Word && is_prose(lexeme.span.of(&self.text)))
    }

    fn read_line(&mut self) -> Result<bool, Problem> {
        let start = self.text.len();
        let is_read = self.input.read_line(&mut self.text)?;
        if is_read {
            self.text.truncate(start + self.text[start..].trim_ascii_end().len());
            self.text.push('\n');
            self.known_line.set((start, self.text.len()));
        }
        Ok(is_read)
    }

    /// From an offset to the end of its line.
    fn rest_of_line(&self, offset: usize) -> &str {
        let (from, mut next) = self.known_line.get();
        if !(from..next).contains(&offset) {
            let rest = &self.text.as_bytes()[offset..];
            next = offset + memchr::memchr(b'\n', rest).unwrap_or(rest.len()) + 1;
            self.known_line.set((offset, next));
        }
        &self.text[offset..next - 1]
    }

    fn starts_line(&self, offset: usize) -> bool {
        let before = self.text[..offset].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    }

    fn follows_blank_line(&self, offset: usize) -> bool {
        let gap = self.text[..offset].bytes().rev().take_while(u8::is_ascii_whitespace);
        gap.filter(|&byte| byte == b'\n').count() > 1
    }

    fn note_stray(&mut self, offset: usize) {
        if self.stray.is_none() {
            self.stray = Some((self.line_at(offset), excerpt(self.rest_of_line(offset))));
        }
    }

    /// Moves to the first character of a game, and forgets what came before.
    fn find_start(&mut self) -> Result<bool, Problem> {
        loop {
            self.cursor = self.text.len() - self.text[self.cursor..].trim_ascii_start().len();
            if self.cursor == self.text.len() {
                self.text.clear();
                (self.cursor, self.counted, self.first_line) = (0, (0, 0), self.input.line_number() + 1);
                if !self.read_line()? {
                    return Ok(false);
                }
                continue;
            }
            // Only once half is used up, or a line of many games would be moved once for each.
            if self.cursor * 2 > self.text.len() {
                self.first_line = self.line_at(self.cursor);
                self.text.drain(..self.cursor);
                (self.cursor, self.counted, self.known_line) = Default::default();
            }
            let line = self.rest_of_line(self.cursor);
            let is_tag = tag_syntax::parse(line).is_some() || (tag_syntax::has_name(line) && line.contains('"'));
            if is_tag || (!self.is_lost && starts_moves(line)) {
                self.is_lost = false;
                return Ok(true);
            }
            let is_escaped = line.starts_with(['%', ';']);
            let glued_tag = line.find("[Event \"").filter(|&index| index > 0 && !is_escaped);
            let skipped = glued_tag.unwrap_or(line.len());
            if !self.is_lost && !is_escaped {
                self.note_stray(self.cursor);
            }
            self.cursor += skipped;
        }
    }
}

/// Whether a line outside any game starts one that has no tags.
fn starts_moves(line: &str) -> bool {
    let after_number = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let moves = after_number.trim_start_matches(['.', '…', ' ', '\t']);
    let word = moves.split([' ', '\t', '{', '(', '$', '\\', ';', ',', '*']).next().unwrap_or_default();
    moves.starts_with('{') || (moves.is_empty() && after_number.starts_with('.')) || language::is_move(word)
}
