//! One move of a player beside the engine's best, cut down to what the figures and the model read.

use zeitnot_rules::{Move, Position, Role, Variant};

use crate::accuracy::SCORE_LIMIT;
use crate::scoring::{Analysis, BOOK_PLIES, LISTED, ScoredMove, Subject};

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The engine's best moves, best first. There are [`LISTED`], or all the legal moves if those are fewer.
    pub listed: Vec<Listed>,
    /// The played move's place among them, from 0.
    pub rank: Option<usize>,
    /// The played move's score.
    pub score: i32,
    pub move_number: u32,
    pub legal_moves: u32,
    /// On the board, of both sides.
    pub men: u32,
    pub variant: Variant,
}

/// A move's score in centipawns, with a mate counted as [`SCORE_LIMIT`], and what draws people's eyes to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listed {
    pub score: i32,
    pub role: Role,
    pub captures: bool,
    pub recaptures: bool,
    pub checks: bool,
    pub retreats: bool,
}

impl Choice {
    /// From an analysis by [`Method::Choices`](crate::scoring::Method::Choices). None if it is not of this game.
    pub fn all_of(subject: &Subject, analysis: &Analysis) -> Option<Vec<Choice>> {
        analysis.moves.iter().map(|scored| Choice::of(subject, scored)).collect()
    }

    fn of(subject: &Subject, scored: &ScoredMove) -> Option<Choice> {
        let position = subject.game.positions().get(scored.ply)?;
        let previous = scored.ply.checked_sub(1).map(|ply| subject.game.moves()[ply]);
        let own = scored.choice()?;
        // A move outside the list was searched alone, and sorted in.
        let was_listed = scored.lines.len() <= LISTED;
        let lines = || scored.lines.iter().filter(|&line| was_listed || line != own);
        let listed = lines().map(|line| {
            Some(Listed::of(position, *line.replay(position).first()?, previous, line.score.clamped(SCORE_LIMIT)))
        });
        let listed: Vec<_> = listed.collect::<Option<_>>()?;
        let legal_moves = position.count_moves();
        let rank = lines().position(|line| line == own);
        let is_whole =
            listed.len() == LISTED.min(legal_moves as usize) && (rank.is_some() || legal_moves as usize > LISTED);
        is_whole.then(|| Choice {
            listed,
            rank,
            score: own.score.clamped(SCORE_LIMIT),
            move_number: position.fullmove_number(),
            legal_moves,
            men: position.board().occupied().count(),
            variant: position.variant(),
        })
    }

    /// In centipawns, and never negative.
    pub fn loss(&self) -> i32 {
        (self.listed[0].score - self.score).max(0)
    }

    /// Baselines know only standard chess after the opening, whatever a book says.
    pub fn is_comparable(&self) -> bool {
        self.variant.is_standard() && self.move_number as usize > BOOK_PLIES / 2
    }
}

impl Listed {
    fn of(position: &Position, candidate: Move, previous: Option<Move>, score: i32) -> Listed {
        let captures = position.captured(candidate).is_some();
        let [from, to] = [candidate.from(), candidate.to()].map(|square| square.relative_to(position.turn()).rank());
        Listed {
            score,
            role: position.mover(candidate),
            captures,
            recaptures: captures && previous.is_some_and(|previous| previous.to() == candidate.to()),
            checks: position.after(candidate).is_check(),
            retreats: to < from,
        }
    }
}
