//! Collecting a game's tags, and telling which tag belongs to the next game.

use super::{Draft, Flow, Kind, Remark, Scanner};
use crate::pgn::MOST_TAGS;
use crate::pgn::tag_syntax::{self, Tag};
use crate::problem::excerpt;

impl Scanner {
    pub(super) fn tag(&mut self, draft: &mut Draft) -> Flow {
        let start = self.cursor;
        let line = self.rest_of_line(start);
        let may_be_broken = || draft.words == 0 || (self.starts_line(start) && line.contains('"'));
        let (Tag { name, value, length }, is_broken) = match tag_syntax::parse(line) {
            Some(tag) => (tag, false),
            None if may_be_broken()
                && let Some(tag) = tag_syntax::parse_broken(line) =>
            {
                (tag, true)
            }
            // The whole line was searched for its end, and must not be searched again for each `[` in it.
            None if tag_syntax::opens_value(line) => {
                draft.words += 1;
                return self.push(Kind::Word, start + line.len());
            }
            None => return self.word(draft),
        };
        if draft.words > 0 || (!draft.has_tags() && !self.lexemes.is_empty()) {
            return Flow::End;
        }
        draft.tags_met += 1;
        if draft.tags_met > MOST_TAGS {
            if name == "Event" {
                return Flow::End;
            }
            draft.fail(start, format_args!("the game has more tags than the limit of {MOST_TAGS}"));
            self.cursor += length;
            return Flow::Continue;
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
        self.cursor += length;
        Flow::Continue
    }
}
