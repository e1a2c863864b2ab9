//! One dilemma under both explanations: an honest player's move, and one that an engine had a hand in.

use super::menu::{losses, menu};
use super::model::{Model, Weighed};
use super::{Dilemma, Helper};

/// The share of helped moves that the test is made for. It is nearly as good for any other.
const SHARE: f64 = 1.0 / 3.0;
/// Whoever is helped may well prefer an engine's more natural moves. Their chances count to this power.
const DISGUISE: f64 = 0.5;
/// Looking a move up takes these seconds, so a quicker move is less often helped, down to this share as often.
const LOOKING_UP: (f64, f64) = (2.0, 0.25);

pub(super) struct Turn {
    pub weighed: Weighed,
    /// Of each option: the chance that an engine takes it, and the centipawns that it loses.
    engine: Vec<f64>,
    pub losses: Vec<i32>,
    /// How far the time taken allowed for help, from 0 to 1.
    pub leisure: f64,
}

impl Turn {
    pub fn of(model: &Model, helper: &Helper, dilemma: &Dilemma) -> Turn {
        let (menu, (seconds, least)) = (menu(dilemma), LOOKING_UP);
        let leisure = dilemma.timing.map_or(1.0, |timing| (f64::from(timing.taken) / seconds).clamp(least, 1.0));
        Turn { weighed: model.weigh(&menu), engine: helper.chances(&menu), losses: losses(dilemma), leisure }
    }

    /// For each option, the logarithm of how much likelier it is with help than with these honest `chances`.
    pub fn signs(&self, chances: &[f64]) -> Vec<f64> {
        let helped: Vec<_> =
            self.engine.iter().zip(chances).map(|(engine, honest)| engine * honest.powf(DISGUISE)).collect();
        let (total, share) = (helped.iter().sum::<f64>(), SHARE * self.leisure);
        helped
            .iter()
            .zip(chances)
            .map(|(helped, &honest)| (share * (ratio(helped / total, honest) - 1.0)).ln_1p())
            .collect()
    }

    /// How many times likelier the move that was played is from an engine.
    pub fn ratio(&self, chances: &[f64]) -> f64 {
        ratio(self.engine[self.weighed.chosen], chances[self.weighed.chosen])
    }
}

/// No model is sure enough to rule a move out, and a slip of the mouse can be any move.
fn ratio(helped: f64, honest: f64) -> f64 {
    helped / honest.max(1e-3)
}
