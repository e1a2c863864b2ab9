//! The files and figures of David Barnes's `analyse` and `dataextract`.

mod figures;
mod listing;
mod read;
mod selection;
mod write;

pub use figures::Figures;
pub use listing::Listing;
pub use read::XmlReader;
pub use selection::Selection;
use zeitnot_analysis::scoring::{Analysis, Candidate, Inexact, Limit, ScoredMove, Subject};
use zeitnot_formats::pgn::{PgnGame, Tags};
use zeitnot_protocol::Score;
use zeitnot_rules::Color;

pub use self::write::processing_comment;

/// One `<game>`. Its moves are text, in UCI's notation: what is read from XML is never played on a board.
#[derive(Clone, Debug, Default)]
pub struct AnalysedGame {
    pub tags: Tags,
    pub moves: Vec<String>,
    pub result: String,
    pub engine: String,
    pub book_plies: usize,
    pub limit: Limit,
    pub variations: usize,
    pub scored: Vec<(Color, ScoredMove)>,
}

impl AnalysedGame {
    /// `book_plies` and `variations` are as they were asked for.
    pub fn new(pgn: &PgnGame, analysis: Analysis, limit: Limit, book_plies: usize, variations: usize) -> AnalysedGame {
        let (subject, first) = (Subject::of(pgn), pgn.start().turn());
        AnalysedGame {
            tags: pgn.tags.clone(),
            moves: subject.moves(),
            result: pgn.tags.outcome().map_or_else(|| "*".into(), |outcome| outcome.to_string()),
            engine: analysis.engine,
            book_plies: subject.book_plies.unwrap_or(book_plies),
            limit,
            variations,
            scored: analysis.moves.into_iter().map(|one| (mover(first, one.ply), in_their_order(one))).collect(),
        }
    }

    /// Each move of the game, with its analysis if it has any.
    fn plies(&self) -> impl Iterator<Item = (&str, Option<&ScoredMove>)> {
        let mut scored = self.scored.iter().map(|(_, one)| one).peekable();
        self.moves.iter().enumerate().map(move |(ply, text)| (&**text, scored.next_if(|one| one.ply == ply)))
    }
}

/// The original lists equally quick wins in the reverse of the engine's order.
fn in_their_order(mut one: ScoredMove) -> ScoredMove {
    let wins = one.lines.chunk_by_mut(|a, b| a.score == b.score && matches!(a.score, Score::Mate(1..)));
    wins.for_each(<[_]>::reverse);
    one
}

fn mover(first: Color, ply: usize) -> Color {
    if ply.is_multiple_of(2) { first } else { !first }
}

/// Such as `35`, `35 L` or `mate -2`.
fn value_text(line: &Candidate) -> String {
    let bound = line.bound.map_or("", |bound| if bound == Inexact::Lower { " L" } else { " U" });
    match line.score {
        Score::Centipawns(centipawns) => format!("{centipawns}{bound}"),
        Score::Mate(moves) => format!("mate {moves}{bound}"),
    }
}

fn parse_value(text: &str) -> Option<(Score, Option<Inexact>)> {
    let words: Vec<_> = text.split_whitespace().collect();
    let (words, bound) = match words.as_slice() {
        [words @ .., "L"] => (words, Some(Inexact::Lower)),
        [words @ .., "U"] => (words, Some(Inexact::Upper)),
        words => (words, None),
    };
    match words {
        ["mate", moves] => Some((Score::Mate(moves.parse().ok()?), bound)),
        [centipawns] => Some((Score::Centipawns(centipawns.parse().ok()?), bound)),
        _ => None,
    }
}
