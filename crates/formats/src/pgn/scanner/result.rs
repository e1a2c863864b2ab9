//! Finding the result that ends a game's moves.

use zeitnot_rules::Outcome;

use super::{Draft, Flow, Kind, Scanner};
use crate::Problem;
use crate::pgn::result::parse_result;
use crate::pgn::{Award, LARGEST_GAME};

/// No result is longer, in bytes.
const LONGEST_RESULT: usize = 13;

impl Scanner {
    pub(super) fn result(&mut self, draft: &mut Draft, outcome: Option<Outcome>, end: usize) -> Result<Flow, Problem> {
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

    /// Where a word ends if a result is glued to it, as in `Qe70-1`, and otherwise `end`.
    #[inline(always)]
    pub(super) fn before_result(&self, start: usize, end: usize) -> usize {
        // Every result has a dash, a slash or a sign beyond ASCII just before its last byte, and hardly any move has.
        let may_be_glued = end - start > 3 && matches!(self.text.as_bytes()[end - 2], b'-' | b'/' | b':' | 0x80..);
        if may_be_glued { self.find_glued_result(start, end).unwrap_or(end) } else { end }
    }

    #[cold]
    fn find_glued_result(&self, start: usize, end: usize) -> Option<usize> {
        let first = end.saturating_sub(LONGEST_RESULT).max(start + 1);
        (first..end).find(|&cut| self.text.get(cut..end).is_some_and(|rest| parse_result(rest).is_some()))
    }

    /// Takes the last word of a game with no usual result for an arbiter's, where it can be no move or sign.
    #[cold]
    pub(super) fn take_award(&mut self, draft: &mut Draft) {
        let Some(index) = self.lexemes.iter().rposition(|lexeme| lexeme.kind != Kind::Comment) else { return };
        let span = self.lexemes[index].span;
        let (before, word) = (self.text[..span.start as usize].trim_end(), span.of(&self.text));
        let Some(award) = Award::parse(word).filter(|_| draft.open.is_empty()) else { return };
        let is_signs = !word.contains(|letter: char| letter.is_numeric());
        let is_castling = !is_signs && word.chars().all(|letter| letter == '0' || !letter.is_alphanumeric());
        let is_result = match draft.tags.get("Result").and_then(Award::parse) {
            _ if !is_signs && !is_castling => true,
            _ if is_castling && before.ends_with(['.', '…']) => false,
            Some(tagged) => tagged == award,
            None => draft.words == 1 && draft.tags.known("FEN").is_none(),
        };
        if is_result {
            if draft.tags.get("Result").and_then(Award::parse).is_none() {
                draft.tags.insert("Result", word);
            }
            draft.result = Some((award.outcome(), span.start as usize));
            self.lexemes.remove(index);
        }
    }
}
