//! The chance that a strong engine, which is not the judge, takes each of the options of a dilemma.

use serde::{Deserialize, Serialize};
use zeitnot_stats::choice::{Menu, chances, fit};
use zeitnot_stats::weighted_sum;

use super::menu::{TRAITS, menu};
use super::model::WEIGHT_STIFFNESS;
use super::{Dilemma, Shipped};

/// If it is wrong, help is harder to see, but no honest player is flagged more often.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Helper(Vec<f64>);

impl Helper {
    pub fn shipped() -> Helper {
        Shipped::load()
            .baselines
            .into_iter()
            .find_map(|baseline| baseline.helper)
            .expect("the shipped baselines have one")
    }

    /// From dilemmas in which an engine's moves were played.
    pub fn fit<'a>(dilemmas: impl Iterator<Item = &'a Dilemma> + Clone) -> Helper {
        Helper(fit(dilemmas.map(menu), [WEIGHT_STIFFNESS; TRAITS]).to_vec())
    }

    pub(super) fn chances(&self, menu: &Menu<TRAITS>) -> Vec<f64> {
        chances(menu.options.iter().map(|traits| weighted_sum(&self.0, traits)).collect())
    }

    /// Whether its numbers are such as a fit could give.
    pub(super) fn is_sound(&self) -> bool {
        self.0.len() == TRAITS && self.0.iter().all(|weight| weight.abs() < 1e3)
    }
}
