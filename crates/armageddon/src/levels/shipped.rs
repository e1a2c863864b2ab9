//! The people of a rating pool, and the levels' results, as `cargo xtask refit` measured them.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use zeitnot_rules::TimeControl;
use zeitnot_stats::Estimate;

use super::{Curve, interpolate};
use crate::clocks::Allowance;

/// The seconds for 40 moves that count as blitz, at which the pool's draw rates were measured.
const BLITZ: RangeInclusive<f64> = 180.0..=600.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShippedLevels {
    pub format: u32,
    pub engine: String,
    pub seed: u64,
    /// The default of the engine's option.
    pub elo_per_halving: f64,
    pub range: RangeInclusive<u32>,
    pub pool: Pool,
    pub curves: Vec<Curve>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pool {
    pub name: String,
    /// What measured the people's losses.
    pub witness: String,
    /// The lowest ratings with games enough to tell a draw rate, in slow games and in blitz.
    pub slow_from: u32,
    pub blitz_from: u32,
    /// By rising rating.
    pub people: Vec<People>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct People {
    pub rating: u32,
    /// Between equals.
    pub draw_rate: Estimate,
    /// What their moves lose, in centipawns.
    pub loss: Option<Estimate>,
}

impl ShippedLevels {
    pub const FORMAT: u32 = 1;

    pub fn load() -> &'static ShippedLevels {
        static SHIPPED: LazyLock<ShippedLevels> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../levels.json")).expect("the shipped levels are sound")
        });
        &SHIPPED
    }
}

impl Pool {
    pub(crate) fn at(&self, rating: u32) -> People {
        let between = |figure: fn(&People) -> Option<Estimate>| {
            let known = self.people.iter().filter_map(|people| Some((people.rating, figure(people)?)));
            let part = |part: fn(Estimate) -> f64| interpolate(known.clone().map(|at| (at.0, part(at.1))), rating);
            known.clone().next().filter(|lowest| lowest.0 <= rating)?;
            Some(Estimate { value: part(|it| it.value)?, low: part(|it| it.low)?, high: part(|it| it.high)? })
        };
        let draw_rate = between(|people| Some(people.draw_rate)).unwrap_or(self.people[0].draw_rate);
        People { rating, draw_rate, loss: between(|people| people.loss) }
    }

    /// `ratings` rise, and levels were measured at those in `reach`.
    pub(crate) fn extrapolations(
        &self,
        ratings: &[u32],
        reach: RangeInclusive<u32>,
        white: &TimeControl,
    ) -> Vec<String> {
        let mut list = Vec::new();
        if !ratings.iter().all(|rating| reach.contains(rating)) {
            let (least, most) = reach.clone().into_inner();
            let end = if ratings[0] < least { format!("below {least}") } else { format!("above {most}") };
            list.push(format!("No level {end} was measured, so the nearest one's answer is an extrapolation."));
        }
        if ratings[0] < self.slow_from {
            list.push(format!(
                "Under {} there are too few games of people: the draw rate is an extrapolation.",
                self.slow_from
            ));
        }
        if ratings[ratings.len() - 1] >= self.slow_from && ratings[0] < self.blitz_from {
            list.push(format!(
                "Under {} the draw rate in blitz is an extrapolation: it is that of slow games at the rating, lowered as \
                 masters' is in blitz.",
                self.blitz_from
            ));
        }
        let seconds = Allowance::of(white).total() / 1000.0;
        if !BLITZ.contains(&seconds) {
            let (draws, time) = if seconds > *BLITZ.end() { ("more", "less") } else { ("less", "more") };
            list.push(format!(
                "The draw rates are those of blitz, so {white} is an extrapolation. People probably draw {draws} at it, \
                 and then Black should have {time} time."
            ));
        }
        list
    }
}
