//! One player's figures, for the game and for each phase.

use std::collections::BTreeMap;

use serde::Serialize;
use zeitnot_formats::pgn::Tags;
use zeitnot_rules::Color;

use super::{MoveReview, Phase};
use crate::accuracy::{Mark, overall};

#[derive(Clone, Debug, Serialize)]
pub struct PlayerReview {
    pub name: String,
    pub rating: Option<u32>,
    #[serde(flatten)]
    pub total: Summary,
    /// Those in which the player moved.
    pub phases: BTreeMap<Phase, Summary>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub moves: usize,
    pub accuracy: Option<f64>,
    /// In centipawns.
    pub mean_loss: Option<f64>,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
}

impl PlayerReview {
    pub(super) fn new(tags: &Tags, color: Color, moves: &[MoveReview], weights: &[f64]) -> PlayerReview {
        let own = || moves.iter().zip(weights).filter(move |(one, _)| one.color == color);
        let phases = Phase::ALL.map(|phase| (phase, Summary::of(own().filter(|(one, _)| one.phase == phase))));
        PlayerReview {
            name: tags.player(color).unwrap_or(color.pick("White", "Black")).to_owned(),
            rating: tags.rating(color),
            total: Summary::of(own()),
            phases: phases.into_iter().filter(|(_, summary)| summary.moves > 0).collect(),
        }
    }

    /// The whole game, then each phase if there are several.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, &Summary)> {
        let phases = self.phases.iter().filter(|_| self.phases.len() > 1);
        [("Whole game", &self.total)].into_iter().chain(phases.map(|(phase, summary)| (phase.name(), summary)))
    }
}

impl Summary {
    pub const HEADINGS: [&str; 6] = ["Moves", "Accuracy", "Mean loss", "Inaccuracies", "Mistakes", "Blunders"];

    fn of<'a>(weighted: impl Iterator<Item = (&'a MoveReview, &'a f64)>) -> Summary {
        let (moves, accuracies): (Vec<_>, Vec<_>) =
            weighted.map(|(one, &weight)| (one, (one.accuracy, weight))).unzip();
        let count = |mark| moves.iter().filter(|one| one.mark == Some(mark)).count();
        let loss: f64 = moves.iter().map(|one| f64::from(one.loss)).sum();
        Summary {
            moves: moves.len(),
            accuracy: overall(&accuracies),
            mean_loss: (!moves.is_empty()).then(|| loss / moves.len() as f64),
            inaccuracies: count(Mark::Inaccuracy),
            mistakes: count(Mark::Mistake),
            blunders: count(Mark::Blunder),
        }
    }

    /// The figures under [`Summary::HEADINGS`].
    pub fn cells(&self) -> [String; 6] {
        [
            self.moves.to_string(),
            self.accuracy.map_or_else(|| "–".into(), |accuracy| format!("{accuracy:.1}%")),
            self.mean_loss.map_or_else(|| "–".into(), |loss| format!("{loss:.0}")),
            self.inaccuracies.to_string(),
            self.mistakes.to_string(),
            self.blunders.to_string(),
        ]
    }
}
