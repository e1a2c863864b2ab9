//! Reading the games of a file, one at a time.

use zeitnot_rules::{Ending, Fen, Outcome, Position, Variant};

use super::game::{Movetext, label};
use super::replay::{Failure, Script};
use super::result::{parse_result, result_text};
use super::scanner::{Draft, Remark, Scanner};
use super::{Award, PgnGame, Tags};
use crate::problem::excerpt;
use crate::{Input, Problem, setup};

/// The games of a file. A bad game is an error, and the rest follow, unless the error [is fatal](Problem::is_fatal).
pub struct Reader<W = fn(Problem)> {
    scanner: Scanner,
    warn: W,
    variant: Variant,
    games: u64,
    /// Where the last game starts in the scanner's text.
    offset: usize,
}

impl<W: FnMut(Problem)> Reader<W> {
    /// Reads games, and calls `warn` for whatever was mended or skipped on the way.
    pub fn new(input: Input, warn: W) -> Reader<W> {
        Reader { scanner: Scanner::new(input), warn, variant: Variant::Chess, games: 0, offset: 0 }
    }

    /// Plays by these rules every game whose tags name no variant, or plain chess.
    pub fn with_variant(self, variant: Variant) -> Reader<W> {
        Reader { variant, ..self }
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        self.scanner.input.name()
    }

    /// The last game as it was written, whether or not it could be read.
    pub fn last_text(&self) -> &str {
        self.scanner.text_from(self.offset)
    }

    fn problem(&mut self, tags: &Tags, remark: Remark, move_number: Option<u32>) -> Problem {
        let line = self.scanner.line_at(remark.offset);
        Problem {
            game: Some(label(self.games, tags, move_number)),
            ..Problem::at_line(self.name(), line, remark.cause)
        }
    }

    fn check(&mut self, mut draft: Draft) -> Result<PgnGame, Problem> {
        let line = self.scanner.line_at(draft.offset);
        let start = match draft.error.take().map_or_else(|| self.start(&mut draft), Err) {
            Ok(start) => start,
            Err(remark) => return Err(self.problem(&draft.tags, remark, None)),
        };
        let (start, movetext, end) = match self.replay(start, &mut draft) {
            Ok(played) => played,
            Err(Failure { offset, move_number, cause }) => {
                return Err(self.problem(&draft.tags, Remark { offset, cause }, Some(move_number)));
            }
        };
        settle_result(&mut draft, &end);
        for remark in draft.warnings {
            let warning = self.problem(&draft.tags, remark, None);
            (self.warn)(warning);
        }
        Ok(PgnGame { tags: draft.tags, start, movetext, number: self.games, line })
    }

    fn start(&self, draft: &mut Draft) -> Result<Position, Remark> {
        let named = draft.tags.known("Variant").map(|name| excerpt(name).parse::<Variant>()).transpose();
        let variant = match named.map_err(|error| Remark { offset: draft.variant_offset, cause: error.to_string() })? {
            None | Some(Variant::Chess) => self.variant,
            Some(variant) => variant,
        };
        let Some(text) = draft.tags.known("FEN") else { return Ok(Position::start(variant)) };
        let remark = |cause: String| {
            let cause = format!("in the FEN tag, {}", cause.chars().take(200).collect::<String>());
            Remark { offset: draft.fen_offset, cause }
        };
        let fen = text.parse::<Fen>().map_err(|error| remark(error.to_string()))?;
        let (start, warnings) = setup::position(&fen, variant).map_err(|error| remark(error.to_string()))?;
        draft.warnings.extend(warnings.iter().map(|warning| remark(warning.to_string())));
        Ok(start)
    }

    /// The start, the moves and the last position. A game that fails as chess may be Chess960 without the tag.
    fn replay(&self, start: Position, draft: &mut Draft) -> Result<(Position, Movetext, Position), Failure> {
        let script = Script { text: &self.scanner.text, lexemes: &self.scanner.lexemes };
        let failure = match script.replay(&start) {
            Ok((movetext, end)) => return Ok((start, movetext, end)),
            Err(failure) => failure,
        };
        if start.variant().is_standard()
            && let Some(Ok(fen)) = draft.tags.known("FEN").map(str::parse::<Fen>)
            && let Ok((shuffled, warnings)) = fen.to_position(Variant::Chess960)
            && !setup::drops_castling(&warnings)
            && let Ok((movetext, end)) = script.replay(&shuffled)
        {
            draft.warnings.retain(|warning| warning.offset != draft.fen_offset);
            return Ok((shuffled, movetext, end));
        }
        Err(failure)
    }
}

/// Makes the `Result` tag the one record of the result. A mate on the board decides. Otherwise, of two results that
/// disagree the tag does, unless it is `*`.
fn settle_result(draft: &mut Draft, end: &Position) {
    let tag = draft.tags.result();
    let (tagged, award) = (tag.and_then(parse_result), tag.and_then(Award::parse));
    let (written, offset) = draft.result.unwrap_or((None, draft.offset));
    if award.is_some() || (tag.is_some() && tagged.is_none() && written.is_none()) {
        // An arbiter's result stays as it was written, and so does any other that cannot be read.
        return;
    }
    let stated = tagged.flatten().or(written);
    let mate = stated.filter(|_| end.is_check()).and_then(|_| end.verdict());
    let mate = mate.filter(|verdict| verdict.ending == Ending::Checkmate).map(|verdict| verdict.outcome);
    let kept = mate.or(stated);
    let fault = match (tag, mate) {
        (Some(tag), _) if draft.result.is_some() && tagged.flatten() != written => {
            Some(format!("the moves end in {}, but the Result tag says {}", result_text(written), excerpt(tag)))
        }
        (_, Some(Outcome::Win(winner))) if mate != stated => {
            Some(format!("{winner} has mated, but the result is given as {}", result_text(stated)))
        }
        _ => None,
    };
    draft.warnings.extend(fault.map(|fault| Remark { offset, cause: format!("{fault}; took {}", result_text(kept)) }));
    draft.tags.set_outcome(kept);
}

impl<W: FnMut(Problem)> Iterator for Reader<W> {
    type Item = Result<PgnGame, Problem>;

    fn next(&mut self) -> Option<Result<PgnGame, Problem>> {
        let draft = self.scanner.next_game();
        self.scanner.input.report(&mut self.warn);
        if let Some((line, text)) = self.scanner.stray.take() {
            if self.games == 0 && matches!(draft, Ok(None)) {
                let cause = format!("no game in PGN was found; the text starts {text:?}");
                return Some(Err(Problem { line: Some(line), ..Problem::fatal(self.name(), cause) }));
            }
            let warning = Problem::at_line(self.name(), line, format!("skipped text outside any game: {text:?}"));
            (self.warn)(warning);
        }
        Some(draft.transpose()?.and_then(|draft| {
            (self.games, self.offset) = (self.games + 1, draft.offset);
            self.check(draft)
        }))
    }
}
