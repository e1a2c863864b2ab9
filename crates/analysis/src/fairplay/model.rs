//! The chance that an honest player of some rating takes each of the options on a menu.

use serde::{Deserialize, Serialize};
use zeitnot_stats::choice::{Menu, chances, fit};
use zeitnot_stats::{Surplus, weighted_sum};

use super::menu::{SKILLED, TRAITS};

/// The rating points in one unit of skill.
pub(super) const SKILL_UNIT: f64 = 400.0;
/// Weights are of the order of 1, and their slopes of a seventh. A small pool's noise is held to that.
pub(super) const WEIGHT_STIFFNESS: f64 = 1.0;
const SLOPE_STIFFNESS: f64 = 50.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Model {
    /// The rating at which skill is 0.
    pub centre: f64,
    weights: Vec<f64>,
    /// What a unit of skill adds to the first weights.
    slopes: Vec<f64>,
}

/// A menu as a model sees it, for any rating.
pub(super) struct Weighed {
    centre: f64,
    pub chosen: usize,
    /// For each option: its weighted sum at the centre, and what a unit of skill adds to that.
    appeal: Vec<f64>,
    skill: Vec<f64>,
}

impl Model {
    /// From menus with their players' ratings.
    pub fn fit(centre: f64, menus: impl Iterator<Item = (Menu<TRAITS>, f64)> + Clone) -> Model {
        let menus = menus.map(|(Menu { options, chosen }, rating)| {
            let skill = (rating - centre) / SKILL_UNIT;
            let with_slopes = |traits: &[f64; TRAITS]| -> [f64; TRAITS + SKILLED] {
                std::array::from_fn(|index| if index < TRAITS { traits[index] } else { skill * traits[index - TRAITS] })
            };
            Menu { options: options.iter().map(with_slopes).collect(), chosen }
        });
        let all =
            fit(menus, std::array::from_fn(|index| if index < TRAITS { WEIGHT_STIFFNESS } else { SLOPE_STIFFNESS }));
        Model { centre, weights: all[..TRAITS].to_vec(), slopes: all[TRAITS..].to_vec() }
    }

    /// The other must have the same centre.
    pub fn midway_to(&self, other: &Model) -> Model {
        let mean =
            |own: &[f64], other: &[f64]| own.iter().zip(other).map(|(own, &other)| own.midpoint(other)).collect();
        Model {
            centre: self.centre,
            weights: mean(&self.weights, &other.weights),
            slopes: mean(&self.slopes, &other.slopes),
        }
    }

    pub fn weigh<const N: usize>(&self, menu: &Menu<N>) -> Weighed {
        let sums = |weights: &[f64]| menu.options.iter().map(|traits| weighted_sum(weights, traits)).collect();
        Weighed { centre: self.centre, chosen: menu.chosen, appeal: sums(&self.weights), skill: sums(&self.slopes) }
    }

    /// Whether it has so many weights and slopes, of a size that a fit could give.
    pub fn is_sound(&self, counts: [usize; 2]) -> bool {
        [self.weights.len(), self.slopes.len()] == counts
            && self.centre.abs() < 1e4
            && self.weights.iter().chain(&self.slopes).all(|weight| weight.abs() < 1e3)
    }
}

impl Weighed {
    /// Of each option. The listed moves come first.
    pub fn chances(&self, rating: f64) -> Vec<f64> {
        let level = (rating - self.centre) / SKILL_UNIT;
        chances(self.appeal.iter().zip(&self.skill).map(|(appeal, skill)| appeal + level * skill).collect())
    }

    /// The slope of the log-likelihood in skill, and the information on skill.
    pub fn skill_shown(&self, chances: &[f64]) -> Surplus {
        self.surplus(&self.skill, chances)
    }

    /// By how much the chosen option's value is over what was to be expected.
    pub fn surplus(&self, values: &[f64], chances: &[f64]) -> Surplus {
        let mean = weighted_sum(chances, values);
        let variance = values.iter().zip(chances).map(|(value, chance)| chance * (value - mean).powi(2)).sum();
        Surplus { amount: values[self.chosen] - mean, variance }
    }
}
