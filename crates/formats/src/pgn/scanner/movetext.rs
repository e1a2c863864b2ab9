//! Cutting a game into words, comments and variations, up to its end.

use super::{Draft, Flow, Kind, Lexeme, Remark, Scanner};
use crate::pgn::result::parse_result;
use crate::pgn::{Award, DEEPEST_VARIATION, LARGEST_GAME, LONGEST_COMMENT, Span, language, tag_syntax};
use crate::{Problem, size_text};

/// The bytes that end a word.
const DELIMITERS: [bool; 256] = {
    let (mut table, bytes, mut index) = ([false; 256], b" \t\n{}()[];$,*#\\", 0);
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

impl Scanner {
    pub(super) fn scan(&mut self, draft: &mut Draft) -> Result<(), Problem> {
        loop {
            let start = self.cursor;
            let Some(&byte) = self.text.as_bytes().get(start) else {
                if start - draft.offset > LARGEST_GAME {
                    self.is_lost = true;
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
                b'a'..=b'z' | b'A'..=b'Z' => {
                    self.word(draft);
                    self.skip_space();
                    continue;
                }
                b'1'..=b'9' if let Some(end) = self.later_move_number() => {
                    self.cursor = end;
                    self.skip_space();
                    continue;
                }
                b'0'..=b'9' => self.number(draft)?,
                b'[' => self.tag(draft),
                b'{' => self.comment(draft)?,
                b';' => self.line_comment(draft),
                b'%' if self.starts_line(start) => {
                    self.cursor += self.rest_of_line(start).len();
                    continue;
                }
                b'}' | b']' => self.stray_mark(draft),
                b')' if draft.open.is_empty() => self.stray_mark(draft),
                // A draw offer, as scoresheets have it.
                b'(' if self.text[start..].starts_with("(=)") => self.push(Kind::Comment, start + 3),
                b'(' | b')' => self.parenthesis(draft, byte),
                b'$' => {
                    let digits = self.text[start + 1..].bytes().take_while(u8::is_ascii_digit).count();
                    self.push(Kind::Nag, self.before_result(start, self.word_end(start)).min(start + 1 + digits))
                }
                // Markdown and string literals escape the `$` of an annotation.
                b'\\' if self.text[start + 1..].starts_with('$') => {
                    self.cursor += 1;
                    continue;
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

    /// Spares a round of [`Self::scan`]. The text ends in a line end, so the cursor is on a byte.
    #[inline(always)]
    fn skip_space(&mut self) {
        self.cursor += usize::from(self.text.as_bytes()[self.cursor] == b' ');
    }

    /// The end of a move number from `2.` to `99.` at the cursor, which can mean nothing else.
    #[inline(always)]
    fn later_move_number(&self) -> Option<usize> {
        match self.text.as_bytes()[self.cursor..] {
            [_, b'0'..=b'9', b'.', ..] => Some(self.cursor + 3),
            [b'2'..=b'9', b'.', ..] => Some(self.cursor + 2),
            _ => None,
        }
    }

    fn give_up(&mut self, draft: &mut Draft, cause: String) -> Flow {
        draft.fail(self.cursor, cause);
        self.is_lost = true;
        Flow::End
    }

    #[inline]
    pub(super) fn push(&mut self, kind: Kind, end: usize) -> Flow {
        self.lexemes.push(Lexeme { kind, span: Span::new(self.cursor, end) });
        self.cursor = end;
        Flow::Continue
    }

    #[inline(always)]
    fn word_end(&self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let mut end = start + 1;
        // Where a word ends cannot be predicted, so eight bytes are looked at with no branch.
        if let Some(ahead) = bytes[end..].first_chunk::<8>() {
            let found =
                ahead.iter().rev().fold(1u32, |found, &byte| found << 1 | u32::from(DELIMITERS[usize::from(byte)]));
            end += found.trailing_zeros() as usize;
        }
        while !DELIMITERS[usize::from(bytes[end])] {
            end += 1;
        }
        if bytes[end] == b' ' {
            return end;
        }
        match bytes[end - 1..] {
            [_, b'#', ..] => end + 1,
            [b'1' | b'8' | b'=', b'(', b'A'..=b'Z' | b'a'..=b'z', b')', ..] => end + 3,
            _ => end,
        }
    }

    #[inline]
    pub(super) fn word(&mut self, draft: &mut Draft) -> Flow {
        draft.words += 1;
        self.push(Kind::Word, self.before_result(self.cursor, self.word_end(self.cursor)))
    }

    /// A move number, a result, or castling written with zeros.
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
        // Only the game's end shows whether it is the result, or castling.
        if Award::parse(word).is_some() {
            draft.words += 1;
            return Ok(self.push(Kind::Word, word_end));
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
    fn restarts_numbering(&self, draft: &mut Draft) -> bool {
        let is_move = |lexeme: &Lexeme| lexeme.kind == Kind::Word && language::is_move(lexeme.span.of(&self.text));
        draft.open.is_empty()
            && self.starts_line(self.cursor)
            && !self.text[self.cursor + 2..].trim_start().starts_with(['.', '…'])
            && (draft.words > 2 || self.follows_blank_line(self.cursor))
            && self.lexemes[std::mem::replace(&mut draft.moveless, self.lexemes.len())..].iter().any(is_move)
    }

    #[cold]
    fn stray_mark(&mut self, draft: &mut Draft) -> Flow {
        if !std::mem::replace(&mut draft.has_stray_mark, true) {
            let cause = format!("skipped a {} that closes nothing", &self.text[self.cursor..=self.cursor]);
            draft.warnings.push(Remark { offset: self.cursor, cause });
        }
        self.cursor += 1;
        Flow::Continue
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

    pub(super) fn line_comment(&mut self, draft: &mut Draft) -> Flow {
        self.cursor += 1;
        let length = self.rest_of_line(self.cursor).len();
        if length > LONGEST_COMMENT {
            return self.refuse_comment(draft, self.cursor + length);
        }
        self.push(Kind::Comment, self.cursor + length)
    }

    /// Passes over what was searched, or each game that seems to start in it would search it again.
    fn refuse_comment(&mut self, draft: &mut Draft, searched: usize) -> Flow {
        self.give_up(draft, format!("the comment is longer than the limit of {}", size_text(LONGEST_COMMENT as u64)));
        self.cursor = searched;
        Flow::End
    }

    #[inline]
    pub(super) fn comment(&mut self, draft: &mut Draft) -> Result<Flow, Problem> {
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
                return Ok(self.refuse_comment(draft, searched));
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
}
