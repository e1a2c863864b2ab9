//! What an engine said of a game's moves. Journals and the store hold these forms, so they may only gain optional fields.

use serde::{Deserialize, Serialize};
use zeitnot_protocol::{Bound, Line, Score};
use zeitnot_rules::{Move, Position, UciMove, Variant};

/// The plies that are kept of a line. Engines are seldom right about later ones.
const LINE_PLIES: usize = 8;

/// One game under one [plan](super::Plan).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub engine: String,
    /// In the order of play.
    pub moves: Vec<ScoredMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoredMove {
    /// From 0.
    pub ply: usize,
    /// In UCI's notation.
    pub played: String,
    /// Best first. The move played starts one of them.
    pub lines: Vec<Candidate>,
    /// The next position's own score, from the side that is then to move. Only a review has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<Score>,
}

impl ScoredMove {
    /// The line of the move played.
    pub fn choice(&self) -> Option<&Candidate> {
        self.lines.iter().find(|line| line.first().eq_ignore_ascii_case(&self.played))
    }
}

/// A move that could be played, and what would follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// In UCI's notation, with spaces between.
    pub moves: String,
    /// From the mover's side.
    pub score: Score,
    pub depth: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<Inexact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Inexact {
    Lower,
    Upper,
}

impl Candidate {
    pub(super) fn of(line: &Line, variant: Variant) -> Candidate {
        let moves = line.moves.iter().take(LINE_PLIES).map(|&step| UciMove::from_move(step, variant).to_string());
        let bound = match line.bound {
            Bound::Exact => None,
            Bound::Lower => Some(Inexact::Lower),
            Bound::Upper => Some(Inexact::Upper),
        };
        Candidate { moves: moves.collect::<Vec<_>>().join(" "), score: line.score, depth: line.depth, bound }
    }

    pub fn first(&self) -> &str {
        self.moves.split(' ').next().unwrap_or_default()
    }

    /// The moves, as far as they are legal from `position`.
    pub fn replay(&self, position: &Position) -> Vec<Move> {
        let mut now = position.clone();
        let step = |text: &str| {
            let played = text.parse::<UciMove>().ok()?.to_move(&now).ok()?;
            now.play(played);
            Some(played)
        };
        self.moves.split(' ').map_while(step).collect()
    }
}
