//! What one player's moves say under a baseline, in a size that does not grow with their games.

use serde::Serialize;
use zeitnot_stats::{Estimate, Surplus, Z_95};

use super::model::SKILL_UNIT;
use super::{Baseline, Choice};
use crate::scoring::LISTED;

/// The likelihood is kept at ratings from 0 to 4000.
const STEP: f64 = 100.0;
const STEPS: usize = 41;
/// Before any move is seen, a rating is taken to be the pool's mean with this deviation, which is a little more than
/// that of all tournament players.
const PRIOR_DEVIATION: f64 = 500.0;

#[derive(Clone, Debug)]
pub struct Evidence {
    pub games: u64,
    pub moves: u64,
    /// Those that were made with a known rating, which alone can be held against it.
    pub rated_moves: u64,
    rating_sum: f64,
    skill: [Surplus; STEPS],
    saved: Surplus,
    picks: [Pick; LISTED + 1],
}

/// How many moves had one rank in the engine's list, and how many an honest player's would have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Pick {
    pub played: u64,
    pub expected: f64,
}

impl Default for Evidence {
    fn default() -> Evidence {
        let (skill, saved, picks) = ([Surplus::default(); STEPS], Surplus::default(), Default::default());
        Evidence { games: 0, moves: 0, rated_moves: 0, rating_sum: 0.0, skill, saved, picks }
    }
}

impl Evidence {
    pub fn add_game(&mut self, baseline: &Baseline, choices: &[Choice], rating: Option<u32>) {
        self.games += 1;
        for choice in choices.iter().filter(|choice| choice.is_comparable()) {
            let weighed = baseline.model.weigh(choice);
            self.moves += 1;
            for (step, skill) in self.skill.iter_mut().enumerate() {
                *skill += weighed.skill_shown(&weighed.chances(step as f64 * STEP));
            }
            let Some(rating) = rating.map(f64::from) else { continue };
            let chances = weighed.chances(rating);
            self.rated_moves += 1;
            self.rating_sum += rating;
            self.saved += weighed.cost_saved(&chances);
            self.picks[choice.rank.unwrap_or(LISTED)].played += 1;
            chances.iter().enumerate().for_each(|(option, chance)| self.picks[option.min(LISTED)].expected += chance);
        }
    }

    /// The mean of the ratings that the moves are held against.
    pub fn rating(&self) -> Option<f64> {
        (self.rated_moves > 0).then(|| self.rating_sum / self.rated_moves as f64)
    }

    /// For each listed rank, and then for all other moves.
    pub fn picks(&self) -> &[Pick] {
        &self.picks
    }

    /// By how many deviations the moves cost less than those of honest players of that rating.
    pub fn z(&self, baseline: &Baseline) -> Option<f64> {
        let rating = self.rating().filter(|_| self.saved.variance > 0.0)?;
        Some(baseline.spreads_at(rating).cost_spread.z(self.saved))
    }

    /// The likeliest rating, from the moves alone. Its interval is for the player's real rating, so it allows for
    /// people whose moves look better or worse than their results.
    pub fn estimate(&self, baseline: &Baseline) -> Estimate {
        let prior = (SKILL_UNIT / PRIOR_DEVIATION).powi(2);
        // The slope and curvature of the log of the posterior.
        let shape = |step: usize| {
            let Surplus { amount, variance } = self.skill[step];
            let rating = step as f64 * STEP;
            let factor = baseline.spreads_at(rating).skill_spread.factor(variance);
            let level = (rating - baseline.model.centre) / SKILL_UNIT;
            (amount / factor - prior * level, variance / factor + prior)
        };
        let above = (1..STEPS).find(|&step| shape(step).0 <= 0.0).unwrap_or(STEPS - 1);
        let (before, after) = (shape(above - 1), shape(above));
        let along = if after.0 > 0.0 {
            1.0
        } else if before.0 > 0.0 {
            before.0 / (before.0 - after.0)
        } else {
            0.0
        };
        let value = ((above - 1) as f64 + along) * STEP;
        let reach = Z_95 * SKILL_UNIT / (before.1 + along * (after.1 - before.1)).sqrt();
        Estimate { value, low: (value - reach).max(0.0), high: value + reach }
    }
}
