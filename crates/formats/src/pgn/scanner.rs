//! Finding where each game of a file starts and ends, and cutting it into tags and words.

use zeitnot_rules::Outcome;

use super::tag_syntax::{self, Tag};
use super::tags::parse_result;
use super::{DEEPEST_VARIATION, LARGEST_GAME, LONGEST_COMMENT, MOST_TAGS, Span, Tags, language};
use crate::problem::excerpt;
use crate::{Input, Problem};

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
    pub has_tags: bool,
    words: usize,
    /// The offset of each variation that is open.
    open: Vec<usize>,
    /// One bit for each tag's name, by a weak hash, to spare most searches for a repeated one.
    names: u64,
}

impl Draft {
    fn fail(&mut self, offset: usize, cause: impl Into<String>) {
        self.error.get_or_insert_with(|| Remark { offset, cause: cause.into() });
    }
}

/// Whether the game goes on after a step.
#[derive(PartialEq, Eq)]
enum Flow {
    Continue,
    End,
}

pub struct Scanner {
    pub input: Input,
    /// The lines of the present game, each ending in `\n`.
    pub text: String,
    pub lexemes: Vec<Lexeme>,
    /// The first line, and the text, of what was skipped before the present game.
    pub stray: Option<(u64, String)>,
    cursor: usize,
    /// The number of the line on which `text` starts.
    first_line: u64,
    /// An offset and the lines before it, from which the next count can start.
    counted: (usize, u64),
    /// A game broke a limit, and its remains are to be passed over.
    is_lost: bool,
    /// A failure to read that came after a complete game.
    failure: Option<Problem>,
}

/// The bytes that end a word.
const DELIMITERS: [bool; 256] = {
    let (mut table, bytes, mut index) = ([false; 256], b" \t\n{}()[];$,*#", 0);
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

impl Scanner {
    pub fn new(input: Input) -> Scanner {
        let (text, lexemes, first_line) = (String::new(), Vec::new(), input.line_number() + 1);
        let (stray, failure) = (None, None);
        Scanner { input, text, lexemes, stray, cursor: 0, first_line, counted: (0, 0), is_lost: false, failure }
    }

    /// The number of the line that holds an offset.
    pub fn line_at(&mut self, offset: usize) -> u64 {
        let (from, lines) = if offset >= self.counted.0 { self.counted } else { (0, 0) };
        let lines = lines + memchr::memchr_iter(b'\n', &self.text.as_bytes()[from..offset]).count() as u64;
        self.counted = (offset, lines);
        self.first_line + lines
    }

    /// The next game. An error ends the file.
    pub fn next_game(&mut self) -> Result<Option<Draft>, Problem> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        while self.find_start()? {
            self.lexemes.clear();
            let mut draft = Draft { tags: Tags::with_room(), offset: self.cursor, ..Draft::default() };
            if let Err(failure) = self.scan(&mut draft) {
                if draft.result.is_none() {
                    self.cursor = self.text.len();
                    return Err(failure);
                }
                self.failure = Some(failure);
            }
            if let Some(&offset) = draft.open.first() {
                draft.fail(offset, "the variation that starts here is never closed; add a )");
            }
            if draft.has_tags || draft.error.is_some() || (draft.words > 0 && !self.is_title(&draft)) {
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
        let is_read = self.input.read_line(&mut self.text)?;
        if is_read {
            self.text.push('\n');
        }
        Ok(is_read)
    }

    /// From an offset to the end of its line.
    fn rest_of_line(&self, offset: usize) -> &str {
        let rest = &self.text[offset..];
        &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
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
            self.stray = Some((self.line_at(offset), excerpt(self.rest_of_line(offset).trim_end())));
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
                (self.cursor, self.counted) = (0, (0, 0));
            }
            let line = self.rest_of_line(self.cursor);
            let is_tag = line.starts_with('[') && (line.contains('"') || tag_syntax::parse(line).is_some());
            if is_tag && tag_syntax::parse_broken(line).is_some() || (!self.is_lost && starts_moves(line)) {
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

    fn scan(&mut self, draft: &mut Draft) -> Result<(), Problem> {
        loop {
            let start = self.cursor;
            let Some(&byte) = self.text.as_bytes().get(start) else {
                if start - draft.offset > LARGEST_GAME {
                    self.give_up(draft, format!("the game is larger than the limit of {} MiB", LARGEST_GAME >> 20));
                    return Ok(());
                }
                if !self.read_line()? {
                    return Ok(());
                }
                continue;
            };
            let flow = match byte {
                b' ' | b'\n' | b'\t' | b'.' | b',' => {
                    self.cursor += 1;
                    continue;
                }
                b'a'..=b'z' | b'A'..=b'Z' => self.word(draft),
                b'0'..=b'9' => self.number(draft)?,
                b'[' => self.tag(draft),
                b'{' => self.comment(draft)?,
                b';' => self.line_comment(draft),
                b'%' if self.starts_line(start) => {
                    self.cursor += self.rest_of_line(start).len();
                    continue;
                }
                b'(' | b')' => self.parenthesis(draft, byte),
                b'$' => {
                    let digits = self.text[start + 1..].bytes().take_while(u8::is_ascii_digit).count();
                    self.push(Kind::Nag, start + 1 + digits)
                }
                b'*' => self.result(draft, None, start + 1)?,
                _ if self.text[start..].starts_with('…') => {
                    self.cursor += '…'.len_utf8();
                    continue;
                }
                _ if self.text[start..].starts_with('½') => self.number(draft)?,
                _ => self.word(draft),
            };
            if flow == Flow::End {
                return Ok(());
            }
        }
    }

    fn give_up(&mut self, draft: &mut Draft, cause: String) -> Flow {
        draft.fail(self.cursor.min(self.text.len() - 1), cause);
        self.is_lost = true;
        Flow::End
    }

    #[inline]
    fn push(&mut self, kind: Kind, end: usize) -> Flow {
        self.lexemes.push(Lexeme { kind, span: Span::new(self.cursor, end) });
        self.cursor = end;
        Flow::Continue
    }

    #[inline]
    fn word_end(&self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let mut end = start + 1;
        while !DELIMITERS[usize::from(bytes[end])] {
            end += 1;
        }
        match bytes[end - 1..] {
            [_, b'#', ..] => end + 1,
            [b'1' | b'8' | b'=', b'(', b'A'..=b'Z' | b'a'..=b'z', b')', ..] => end + 3,
            _ => end,
        }
    }

    #[inline]
    fn word(&mut self, draft: &mut Draft) -> Flow {
        draft.words += 1;
        self.push(Kind::Word, self.word_end(self.cursor))
    }

    /// A move number, a result, or castling written with zeros.
    #[inline]
    fn number(&mut self, draft: &mut Draft) -> Result<Flow, Problem> {
        let (start, bytes) = (self.cursor, self.text.as_bytes());
        let end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        if bytes[end] == b'.' && bytes[start] != b'0' {
            if end == start + 1 && bytes[start] == b'1' && draft.words > 0 && self.restarts_numbering(draft) {
                return Ok(Flow::End);
            }
            self.cursor = end + 1;
            return Ok(Flow::Continue);
        }
        let word_end = self.word_end(start);
        let word = &self.text[start..word_end];
        let spaced = ["1 - 0", "0 - 1", "1/2 - 1/2", "½ - ½"].into_iter().find(|r| self.text[start..].starts_with(r));
        let result = spaced.unwrap_or(word.trim_end_matches('.'));
        if let Some(outcome) = parse_result(result) {
            return self.result(draft, outcome, word_end.max(start + result.len()));
        }
        // A double forfeit. Castling cannot be a game's first move unless there is a FEN.
        if word == "0-0" && draft.words == 0 && draft.tags.get("Result") == Some(word) {
            return self.result(draft, None, word_end);
        }
        let follows_number = |letter: char| letter.is_alphabetic() || matches!(letter, '…' | '.' | '♔'..='♟');
        let rest = &self.text[end..word_end];
        if end > start && !word.starts_with("00") && (rest.is_empty() || rest.starts_with(follows_number)) {
            self.cursor = end;
            return Ok(Flow::Continue);
        }
        Ok(self.word(draft))
    }

    /// Whether the `1.` at the cursor starts a game with no tags after one with no result.
    #[cold]
    fn restarts_numbering(&self, draft: &Draft) -> bool {
        draft.open.is_empty()
            && self.starts_line(self.cursor)
            && !self.text[self.cursor + 2..].trim_start().starts_with(['.', '…'])
            && (draft.words > 2 || self.follows_blank_line(self.cursor))
            && self
                .lexemes
                .iter()
                .any(|lexeme| lexeme.kind == Kind::Word && language::is_move(lexeme.span.of(&self.text)))
    }

    fn result(&mut self, draft: &mut Draft, outcome: Option<Outcome>, end: usize) -> Result<Flow, Problem> {
        if !draft.open.is_empty() {
            // A game quoted in a variation.
            if outcome.is_some() {
                self.push(Kind::Comment, end);
            }
            self.cursor = end;
            return Ok(Flow::Continue);
        }
        draft.result = Some((outcome, self.cursor));
        self.cursor = end;
        // Comments that follow with no blank line between still belong to this game.
        let mut line_ends = 0;
        while line_ends < 2 && self.cursor - draft.offset <= LARGEST_GAME {
            if self.cursor == self.text.len() && !self.read_line()? {
                break;
            }
            match self.text.as_bytes()[self.cursor] {
                b'{' => match self.comment(draft)? {
                    Flow::Continue => line_ends = 0,
                    Flow::End => break,
                },
                b';' if line_ends == 0 => drop(self.line_comment(draft)),
                byte @ (b' ' | b'\t' | b'\n') => {
                    line_ends += u8::from(byte == b'\n');
                    self.cursor += 1;
                }
                _ => break,
            }
        }
        Ok(Flow::End)
    }

    fn parenthesis(&mut self, draft: &mut Draft, byte: u8) -> Flow {
        if byte == b')' {
            draft.open.pop();
            return self.push(Kind::Close, self.cursor + 1);
        }
        if draft.open.len() == DEEPEST_VARIATION {
            return self.give_up(draft, format!("variations are nested deeper than the limit of {DEEPEST_VARIATION}"));
        }
        draft.open.push(self.cursor);
        self.push(Kind::Open, self.cursor + 1)
    }

    fn line_comment(&mut self, draft: &mut Draft) -> Flow {
        self.cursor += 1;
        let length = self.rest_of_line(self.cursor).len();
        if length > LONGEST_COMMENT {
            return self.refuse_comment(draft);
        }
        self.push(Kind::Comment, self.cursor + length)
    }

    fn refuse_comment(&mut self, draft: &mut Draft) -> Flow {
        self.give_up(draft, format!("the comment is longer than the limit of {} MiB", LONGEST_COMMENT >> 20))
    }

    #[inline]
    fn comment(&mut self, draft: &mut Draft) -> Result<Flow, Problem> {
        let start = self.cursor + 1;
        // A tag that starts a line inside a comment is quoted, unless the comment proves never to close.
        let mut next_game = None;
        let mut searched = start;
        loop {
            let found = memchr::memchr3(b'}', b'{', b'\n', &self.text.as_bytes()[searched..]);
            searched += found.expect("the text ends in a line end");
            let byte = self.text.as_bytes()[searched];
            let is_too_long = searched - start > LONGEST_COMMENT;
            if next_game.is_some() && (byte == b'{' || is_too_long) {
                break;
            } else if is_too_long {
                return Ok(self.refuse_comment(draft));
            } else if byte == b'}' {
                self.lexemes.push(Lexeme { kind: Kind::Comment, span: Span::new(start, searched) });
                self.cursor = searched + 1;
                return Ok(Flow::Continue);
            }
            searched += 1;
            if searched == self.text.len() && !self.read_line()? {
                break;
            }
            if byte == b'\n' && next_game.is_none() && tag_syntax::parse(self.rest_of_line(searched)).is_some() {
                next_game = Some(searched);
            }
        }
        draft.fail(self.cursor, "the comment that starts here is never closed; add a }");
        self.cursor = next_game.unwrap_or(self.text.len());
        Ok(Flow::End)
    }

    fn tag(&mut self, draft: &mut Draft) -> Flow {
        let start = self.cursor;
        let line = self.rest_of_line(start);
        let (tag, is_broken) = match tag_syntax::parse(line) {
            Some(tag) => (tag, false),
            None => match tag_syntax::parse_broken(line) {
                Some(tag) if draft.words == 0 || (line.contains('"') && self.starts_line(start)) => (tag, true),
                _ => return self.word(draft),
            },
        };
        let Tag { name, value, length } = tag;
        if draft.words > 0 || (!draft.has_tags && !self.lexemes.is_empty()) {
            return Flow::End;
        }
        let bit = 1 << ((name.len() * 7 + usize::from(name.as_bytes()[0] | 32)) % 64);
        let earlier = if draft.names & bit == 0 { None } else { draft.tags.get(name) };
        if let Some(earlier) = earlier {
            let is_first = draft.tags.iter().next().is_some_and(|(first, _)| first == name);
            if name == "Event" || (is_first && self.follows_blank_line(start)) {
                return Flow::End;
            }
            if earlier != value {
                let cause = format!("the tag {} is given twice; dropped {:?}", excerpt(name), excerpt(earlier));
                draft.warnings.push(Remark { offset: start, cause });
                draft.tags.insert(name, &value);
            }
        } else if draft.tags.len() == MOST_TAGS {
            draft.fail(start, format!("the game has more tags than the limit of {MOST_TAGS}"));
        } else {
            draft.tags.push(name, &value);
        }
        if is_broken {
            let cause =
                format!("a quote or a bracket is missing; read it as [{} {:?}]", excerpt(name), excerpt(&value));
            draft.warnings.push(Remark { offset: start, cause });
        }
        if name.eq_ignore_ascii_case("FEN") {
            draft.fen_offset = start;
        } else if name.eq_ignore_ascii_case("Variant") {
            draft.variant_offset = start;
        }
        draft.names |= bit;
        draft.has_tags = true;
        self.cursor += length;
        Flow::Continue
    }
}

/// Whether a line outside any game starts one that has no tags.
fn starts_moves(line: &str) -> bool {
    let after_number = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let moves = after_number.trim_start_matches(['.', '…', ' ', '\t']);
    let word = moves.split([' ', '\t', '{', '(', '$', ';', ',', '*']).next().unwrap_or_default();
    moves.starts_with('{') || (moves.is_empty() && after_number.starts_with('.')) || language::is_move(word)
}
