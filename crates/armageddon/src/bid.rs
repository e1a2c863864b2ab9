//! Bidding for Black: each player names a clock, and the lower bid plays Black with it.
//!
//! A player should go on down while Black with that clock is better than White against it. With the log odds straight
//! in Elo, the gap between the players shifts both chances alike, so they cross at the fair clock whoever is stronger.

use serde::Serialize;
use zeitnot_rules::TimeControl;

use crate::clocks::{Allowance, as_text, base_seconds};
use crate::levels::{Curves, WIDEST_HANDICAP};
use crate::{Basis, Error, FairClock, GameRunner, Premises};

const POINTS: u32 = 32;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bid {
    #[serde(serialize_with = "as_text")]
    pub white_clock: TimeControl,
    pub white_seconds: f64,
    pub rating: u32,
    pub opponent_rating: u32,
    /// The lowest clock at which to take Black.
    #[serde(flatten)]
    pub lowest: FairClock,
    /// The player's, with either colour, when Black has that clock.
    pub win_probability: Option<f64>,
    pub chances: Vec<BidChance>,
    pub games: u64,
    #[serde(flatten)]
    pub basis: Basis,
}

/// The player's chance of going through when Black has that clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BidChance {
    pub black_seconds: f64,
    pub as_black: f64,
    pub as_white: f64,
}

impl Bid {
    /// `at` gives the chances at Black's seconds, and the last is what they rest on.
    pub(crate) fn new(
        white: &TimeControl,
        [rating, opponent_rating]: [u32; 2],
        lowest: FairClock,
        at: impl Fn(f64) -> BidChance,
        (games, basis): (u64, Basis),
    ) -> Bid {
        let base = base_seconds(white);
        let longest = lowest.black_seconds.map_or(base, |fair| base.max(1.25 * fair));
        Bid {
            white_clock: white.clone(),
            white_seconds: base,
            rating,
            opponent_rating,
            win_probability: lowest.black_seconds.map(|seconds| at(seconds).as_black),
            lowest,
            chances: (1..=POINTS).map(|index| at(longest * f64::from(index) / f64::from(POINTS))).collect(),
            games,
            basis,
        }
    }
}

pub fn bid(runner: &mut GameRunner, white: &TimeControl, ratings: [u32; 2], premises: &Premises) -> Result<Bid, Error> {
    let [rating, opponent_rating] = ratings;
    let (mean, lead) = (rating.midpoint(opponent_rating), f64::from(rating) - f64::from(opponent_rating));
    let curves = Curves::at_ratings(runner, &[mean], premises.curves)?;
    let (chances, cost, base) = (curves.fit().at(mean), premises.level_cost().elo_per_doubling, base_seconds(white));
    let at = |black_seconds: f64| {
        let whole = Allowance::of(white);
        let handicap = cost * whole.halvings_to(whole.with_base_share(black_seconds / base));
        let [as_white, lost] = [handicap + lead, handicap - lead].map(|elo| chances.white_wins(elo).value);
        BidChance { black_seconds, as_black: 1.0 - lost, as_white }
    };
    let lowest = FairClock::after(white, chances.fair_handicap().map(|elo| elo / cost), 1)?;
    let mut basis = Basis::of_levels(premises, &curves, &[mean], white);
    if rating.abs_diff(opponent_rating) > WIDEST_HANDICAP {
        basis.extrapolations.push(format!(
            "The levels played at gaps of up to {WIDEST_HANDICAP} points, so the chances at this gap are an extrapolation."
        ));
    }
    Ok(Bid::new(white, ratings, lowest, at, (curves.games(), basis)))
}
