//! Winning chances, accuracy and the marks for bad moves, by Lichess's formulas.

use serde::Serialize;
use zeitnot_protocol::Score;

/// Greater scores, and mates, count as this many centipawns.
pub const SCORE_LIMIT: i32 = 1000;

/// From 0 to 100, for the side whose score it is.
pub fn win_percent(score: Score) -> f64 {
    100.0 / (1.0 + (-0.003_682_08 * f64::from(score.clamped(SCORE_LIMIT))).exp())
}

/// From 0 to 100, for a move that lowers its player's [`win_percent`] by `drop`.
pub fn move_accuracy(drop: f64) -> f64 {
    (103.1668 * (-0.043_544_15 * drop).exp() - 3.166_925 + 1.0).clamp(0.0, 100.0)
}

/// How much each ply counts: more where the game swings. `wins` is [`win_percent`] at the start and after each ply.
pub fn weights(wins: &[f64]) -> Vec<f64> {
    if wins.len() < 2 {
        return Vec::new();
    }
    let size = ((wins.len() - 1) / 10).clamp(2, 8);
    let windows = std::iter::repeat_n(&wins[..size], size - 2).chain(wins.windows(size));
    windows.map(|window| mean_and_deviation(window).1.clamp(0.5, 12.0)).collect()
}

/// The accuracy of some moves, each given as its own accuracy and its weight.
pub fn overall(moves: &[(f64, f64)]) -> Option<f64> {
    let sum = |term: fn(f64, f64) -> f64| moves.iter().map(|&(accuracy, weight)| term(accuracy, weight)).sum::<f64>();
    let weighted = sum(|accuracy, weight| accuracy * weight) / sum(|_, weight| weight);
    let harmonic = moves.len() as f64 / sum(|accuracy, _| accuracy.max(1.0).recip());
    (!moves.is_empty()).then(|| weighted.midpoint(harmonic).min(100.0))
}

/// The deviation is the population's. Both are 0 for no values.
pub fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    if values.is_empty() {
        return (0.0, 0.0);
    }
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    /// The mark for a move of score `played` where `best` was to be had.
    pub fn between(best: Score, played: Score) -> Option<Mark> {
        match win_percent(best) - win_percent(played) {
            15.0.. => Some(Mark::Blunder),
            10.0.. => Some(Mark::Mistake),
            5.0.. => Some(Mark::Inaccuracy),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    pub fn nag(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}
