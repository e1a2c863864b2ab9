//! The chance that a player of some rating makes each of the moves on offer.
//!
//! The options are the listed moves, and "some other move" in several sizes of loss. Stored baselines are weights for
//! the traits below, so to change those is to make a new format.

use serde::{Deserialize, Serialize};
use zeitnot_rules::Role;
use zeitnot_stats::choice::{Menu, chances, fit};
use zeitnot_stats::{Surplus, weighted_sum};

use super::{Choice, Listed};
use crate::accuracy::SCORE_LIMIT;
use crate::scoring::{BOOK_PLIES, LISTED};

const TRAITS: usize = 28;
/// The first traits, whose weights change with rating.
const SKILLED: usize = 12;
/// The trait that is the move's cost: its loss, on a scale where small errors count and one blunder does not swamp them.
const COST: usize = 0;
/// The rating points in one unit of skill.
pub(super) const SKILL_UNIT: f64 = 400.0;
/// A move outside the list is sorted by how far it falls below the last listed move: from this, and typically by that.
const OTHERS: [(i32, i32); 7] = [(i32::MIN, -10), (0, 7), (15, 27), (40, 58), (80, 115), (160, 230), (320, 500)];
/// Weights are of the order of 1, and their slopes of a seventh. A small pool's noise is held to that.
const WEIGHT_STIFFNESS: f64 = 1.0;
const SLOPE_STIFFNESS: f64 = 50.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Model {
    /// The rating at which skill is 0.
    pub centre: f64,
    weights: [f64; TRAITS],
    /// What a unit of skill adds to the first weights.
    slopes: [f64; SKILLED],
}

/// A choice as a model sees it, for any rating.
pub(super) struct Weighed {
    centre: f64,
    chosen: usize,
    /// For each option: its weighted sum at the centre, what a unit of skill adds to that, and its cost negated.
    appeal: Vec<f64>,
    skill: Vec<f64>,
    thrift: Vec<f64>,
}

impl Model {
    /// From choices with their players' ratings.
    pub fn fit<'a>(choices: impl Iterator<Item = (&'a Choice, f64)> + Clone) -> Model {
        let centre = choices.clone().map(|(_, rating)| rating).sum::<f64>() / choices.clone().count() as f64;
        let menus = choices.map(|(choice, rating)| {
            let (Menu { options, chosen }, skill) = (menu(choice), (rating - centre) / SKILL_UNIT);
            let with_slopes = |traits: &[f64; TRAITS]| -> [f64; TRAITS + SKILLED] {
                std::array::from_fn(|index| if index < TRAITS { traits[index] } else { skill * traits[index - TRAITS] })
            };
            Menu { options: options.iter().map(with_slopes).collect(), chosen }
        });
        let all =
            fit(menus, std::array::from_fn(|index| if index < TRAITS { WEIGHT_STIFFNESS } else { SLOPE_STIFFNESS }));
        let (weights, slopes) =
            (std::array::from_fn(|index| all[index]), std::array::from_fn(|index| all[TRAITS + index]));
        Model { centre, weights, slopes }
    }

    pub fn weigh(&self, choice: &Choice) -> Weighed {
        let Menu { options, chosen } = menu(choice);
        let sums = |weights: &[f64]| options.iter().map(|traits| weighted_sum(weights, traits)).collect();
        let thrift = options.iter().map(|traits| -traits[COST]).collect();
        Weighed { centre: self.centre, chosen, appeal: sums(&self.weights), skill: sums(&self.slopes), thrift }
    }

    /// Whether its numbers are of a size that a fit could give.
    pub fn is_sound(&self) -> bool {
        self.centre.abs() < 1e4 && self.weights.iter().chain(&self.slopes).all(|weight| weight.abs() < 1e3)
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

    /// How much less the move cost than was to be expected.
    pub fn cost_saved(&self, chances: &[f64]) -> Surplus {
        self.surplus(&self.thrift, chances)
    }

    fn surplus(&self, values: &[f64], chances: &[f64]) -> Surplus {
        let mean = weighted_sum(chances, values);
        let variance = values.iter().zip(chances).map(|(value, chance)| chance * (value - mean).powi(2)).sum();
        Surplus { amount: values[self.chosen] - mean, variance }
    }
}

#[derive(Clone, Copy)]
enum Offer<'a> {
    /// With its rank.
    Listed(usize, &'a Listed),
    /// A place in [`OTHERS`].
    Other(usize),
}

fn menu(choice: &Choice) -> Menu<TRAITS> {
    let last = choice.listed[choice.listed.len() - 1].score;
    let listed =
        choice.listed.iter().enumerate().map(|(rank, one)| traits(choice, Offer::Listed(rank, one), one.score));
    let others = OTHERS.iter().enumerate().filter(|_| choice.legal_moves as usize > LISTED);
    let others = others.map(|(size, (_, typical))| traits(choice, Offer::Other(size), last - typical));
    let size = OTHERS.partition_point(|&(from, _)| from <= last - choice.score) - 1;
    Menu { options: listed.chain(others).collect(), chosen: choice.rank.unwrap_or(LISTED + size) }
}

fn traits(choice: &Choice, offer: Offer<'_>, score: i32) -> [f64; TRAITS] {
    let best = choice.listed[0].score;
    let (loss, cost) = (loss(best, score), |score| (loss(best, score) / 0.15).ln_1p());
    let listed_cost = |rank: usize| choice.listed.get(rank).map_or(0.0, |one| cost(one.score));
    let (cost, lead) = (cost(score), f64::from(best) / 200.0);
    let earliness = (-(f64::from(choice.move_number) - (BOOK_PLIES / 2 + 1) as f64).max(0.0) / 12.5).exp();
    let fullness = (f64::from(choice.men) - 20.0) / 10.0;
    let rank = |wanted| f64::from(matches!(offer, Offer::Listed(rank, _) if rank == wanted));
    let size = |wanted| f64::from(matches!(offer, Offer::Other(size) if size == wanted));
    let is = |test: fn(&Listed) -> bool| f64::from(matches!(offer, Offer::Listed(_, one) if test(one)));
    let other = f64::from(matches!(offer, Offer::Other(_)));
    [
        cost,
        loss,
        rank(0),
        other,
        cost * lead,
        cost * lead.abs(),
        cost * earliness,
        cost * fullness,
        other * earliness,
        other * fullness,
        is(|one| one.recaptures),
        is(|one| one.role == Role::Pawn),
        // The rest count alike at every rating.
        is(|one| one.role == Role::Queen),
        is(|one| one.role == Role::King),
        is(|one| one.captures),
        is(|one| one.checks),
        is(|one| one.retreats),
        rank(0) * listed_cost(1),
        other * listed_cost(LISTED - 1),
        other * (f64::from(choice.legal_moves) / 30.0).ln(),
        rank(1),
        rank(2),
        size(0),
        size(2),
        size(3),
        size(4),
        size(5),
        size(6),
    ]
}

/// In pawns, each of which matters less the further the game is from level.
fn loss(best: i32, score: i32) -> f64 {
    let felt = |score: i32| 2.0 * (f64::from(score.abs().min(SCORE_LIMIT)) / 200.0).ln_1p() * f64::from(score.signum());
    (felt(best) - felt(score)).max(0.0)
}
