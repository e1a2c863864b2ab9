//! The chance of each result at any rating and clocks, fitted to games of the model of people.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use zeitnot_stats::logistic::{Row, Weights};
use zeitnot_stats::{Estimate, weighted_sum};

use super::Pairing;
use super::traits::{COUNT, MEASURED_AFRESH, PRIOR, Seat, Time, traits};
use crate::Winner;

/// The priors of what fresh games measure again, which leave it free, and of the rest, which hold it as it is.
const FRESH_PRIORS: (f64, f64) = (1.0, 1e-6);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Surface {
    pub games: u64,
    pub(super) weights: Weights,
    pub evidence: Evidence,
}

/// What real games say of the model. The first three are standard errors.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Evidence {
    /// Of the log odds that White wins.
    pub white_wins: f64,
    /// Of the cost of time, as a share of it.
    pub time_cost: f64,
    /// Of the rating that is found from moves, in points.
    pub likeliest_rating: f64,
    /// The Elo that a point of rating is worth in fast games.
    pub rating_weight: Estimate,
}

/// An Armageddon shows only whether White won. An ordinary game shows that for both sides.
fn rows(pairing: &Pairing, winner: Winner) -> Vec<Row<COUNT>> {
    let [white, black] = pairing.clocks.each_ref().map(Time::of);
    let row = |seat, times, side| Row {
        traits: traits(pairing.rating, pairing.pace.unwrap_or(1.0), times, seat),
        offset: 0.0,
        trials: 1.0,
        successes: f64::from(winner == side),
    };
    match pairing.is_armageddon {
        true => vec![row(Seat::MustWin, [white, black], Winner::White)],
        false => vec![row(Seat::White, [white, black], Winner::White), row(Seat::Black, [black, white], Winner::Black)],
    }
}

impl Surface {
    /// As `cargo xtask refit` measured it.
    pub fn shipped() -> &'static Surface {
        static SHIPPED: LazyLock<Surface> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../surface.json")).expect("the shipped surface is sound")
        });
        &SHIPPED
    }

    pub fn fit(games: &[(Pairing, Winner)], evidence: Evidence) -> Surface {
        let groups: Vec<_> = games.iter().map(|(pairing, winner)| rows(pairing, *winner)).collect();
        Surface { games: games.len() as u64, weights: Weights::fit(&groups, PRIOR), evidence }
    }

    /// With the height and the slope that those Armageddons give. Only its bends are kept.
    pub(super) fn refitted(&self, games: &[(Pairing, Winner)]) -> Surface {
        let mut groups: Vec<_> = games.iter().map(|(pairing, winner)| rows(pairing, *winner)).collect();
        groups.iter_mut().flatten().for_each(|row| row.offset = weighted_sum(&self.weights.values, &row.traits));
        let (free, held) = FRESH_PRIORS;
        let prior = std::array::from_fn(|index| if MEASURED_AFRESH.contains(&index) { free } else { held });
        let mut weights = Weights::fit(&groups, prior);
        weights.values.iter_mut().zip(&self.weights.values).for_each(|(change, before)| *change += before);
        Surface { games: games.len() as u64, weights, evidence: self.evidence }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use zeitnot_rules::{BareUnit, TimeControl};
    use zeitnot_stats::logistic::logistic;

    use super::*;
    use crate::clocks::Allowance;
    use crate::people::Outlook;

    /// People who are known by a formula: each halving for 60 moves adds 0.7 to the log odds, and the strong draw more.
    fn log_odds_of_a_win(rating: f64, halvings: f64) -> f64 {
        -0.2 - (rating - 800.0) / 4000.0 + 0.7 * halvings
    }

    fn game(number: u64, rng: &mut impl Rng) -> (Pairing, Winner) {
        let pairing = Pairing::numbered(number).unwrap();
        let [white, black] = pairing.clocks.each_ref().map(|clock| Allowance::over(clock, 60));
        let [wins, loses] =
            [1.0, -1.0].map(|sign| logistic(log_odds_of_a_win(pairing.rating, sign * white.halvings_to(black))));
        let winner = match rng.random::<f64>() {
            lot if lot < wins => Winner::White,
            lot if lot > 1.0 - loses => Winner::Black,
            _ => Winner::Nobody,
        };
        (pairing, winner)
    }

    #[test]
    fn the_simulations_interval_holds_a_known_fair_clock_about_19_times_in_20() {
        let (mut rng, mut held) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), 0);
        for _ in 0..25 {
            let games: Vec<_> = (0..2000).map(|number| game(number, &mut rng)).collect();
            let surface = Surface::fit(&games, Surface::shipped().evidence);
            for (rating, clock, base, bonus) in [
                (1000, "1+0", 60.0, 0.0),
                (1600, "10+0", 600.0, 0.0),
                (2200, "15+10", 900.0, 600.0),
                (2750, "3+2", 180.0, 120.0),
            ] {
                let fair = (base + bonus) * libm::exp2(log_odds_of_a_win(rating.into(), 0.0) / 0.7) - bonus;
                let white = TimeControl::parse(clock, BareUnit::Minutes).unwrap();
                let found = Outlook::new(&surface, rating, None).fair_clock(&white, 1).unwrap();
                held += u32::from(found.simulation_seconds.is_some_and(|[low, high]| (low..high).contains(&fair)));
            }
        }
        assert!((89..=99).contains(&held), "{held} of 100");
    }
}
