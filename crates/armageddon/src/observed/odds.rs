//! What halving the clock costs people, from their games at time odds.
//!
//! White's ordinary score is fitted by Elo's curve, with a term for the first move, one for the gap in ratings, and one
//! for the halvings between the clocks. Games at equal clocks settle the first two.

use std::collections::BTreeMap;

use serde::Serialize;
use zeitnot_stats::logistic::{Regression, Row};
use zeitnot_stats::{ELO_PER_LOGIT, Estimate};

use crate::{Results, Winner};

/// Fewer games at odds would give an interval of a thousand points.
const FEWEST_GAMES: u64 = 10;
/// Games are counted together to this share of a halving, so that any number of them fit in memory.
const FINEST: f64 = 0.02;
/// The priors, in log odds, are far wider than any real figure. They only keep thin data from giving an endless one.
const PRIORS: [f64; 3] = [0.6, 0.5, 6.0];
/// Draws make scores vary less than wins and losses alone would, but a few games cannot show by how much.
const LEAST_DISPERSION: f64 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TimeOdds {
    pub elo_per_doubling: f64,
    pub low: f64,
    pub high: f64,
    pub games_with_less_for_white: u64,
    pub games_with_less_for_black: u64,
    pub games_at_equal_clocks: u64,
}

/// By White's lead in rating and in steps of [`FINEST`].
#[derive(Default)]
pub struct OddsTally(BTreeMap<(i32, i32), Results>);

impl OddsTally {
    pub fn add(&mut self, lead: i32, halvings: f64, winner: Winner) {
        self.0.entry((lead, (halvings.clamp(-10.0, 10.0) / FINEST).round() as i32)).or_default().extend([winner]);
    }

    pub fn estimate(&self) -> Option<TimeOdds> {
        let games =
            |sign| self.0.iter().filter(|cell| cell.0.1.signum() == sign).map(|cell| cell.1.games()).sum::<u64>();
        if games(1) + games(-1) < FEWEST_GAMES {
            return None;
        }
        let row = |(&(lead, steps), results): (&(i32, i32), &Results)| {
            let (lead, trials) = (f64::from(lead) / ELO_PER_LOGIT, results.games() as f64);
            Row {
                traits: [1.0, lead, f64::from(steps) * FINEST],
                offset: lead,
                trials,
                successes: results.whites_points(),
            }
        };
        let rows: Vec<_> = self.0.iter().map(row).collect();
        let fit = Regression::fit(&rows, PRIORS);
        // A draw takes a quarter off the variance that a win or a loss would have.
        let (mut variance, mut drawn) = (0.0, 0.0);
        for (row, results) in rows.iter().zip(self.0.values()).filter(|(row, _)| row.traits[2] != 0.0) {
            variance += row.trials * fit.chance(row) * (1.0 - fit.chance(row));
            drawn += results.draws as f64 / 4.0;
        }
        let (cost, error) = fit.at([0.0, 0.0, ELO_PER_LOGIT]);
        let Estimate { value, low, high } =
            Estimate::with_error(cost, error * (1.0 - drawn / variance).max(LEAST_DISPERSION).sqrt());
        Some(TimeOdds {
            elo_per_doubling: value,
            low,
            high,
            games_with_less_for_white: games(-1),
            games_with_less_for_black: games(1),
            games_at_equal_clocks: games(0),
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use zeitnot_stats::score_from_elo;

    use super::*;

    /// As in an arena, it is mostly the stronger player who gives up time, and ratings overstate the gap.
    fn simulate(cost: f64, seed: u64) -> TimeOdds {
        let (mut rng, mut tally) = (rand_chacha::ChaCha8Rng::seed_from_u64(seed), OddsTally::default());
        for _ in 0..1000 {
            let lead = 10 * rng.random_range(-40..=40);
            let mut berserks = |lead: i32| f64::from(u8::from(rng.random_bool(if lead > 100 { 0.5 } else { 0.05 })));
            let halvings = berserks(-lead) - berserks(lead);
            let score = score_from_elo(20.0 + 0.85 * f64::from(lead) + cost * halvings);
            let draws = 0.5 * score * (1.0 - score);
            let winner = match rng.random::<f64>() {
                drawn if drawn < score - draws / 2.0 => Winner::White,
                drawn if drawn < score + draws / 2.0 => Winner::Nobody,
                _ => Winner::Black,
            };
            tally.add(lead, halvings, winner);
        }
        tally.estimate().unwrap()
    }

    #[test]
    fn intervals_hold_a_known_cost_though_the_stronger_player_gives_the_odds() {
        for cost in [0.0, 80.0, 200.0] {
            let found: Vec<_> = (0..200).map(|seed| simulate(cost, seed + 1000 * cost as u64)).collect();
            let held = found.iter().filter(|odds| (odds.low..=odds.high).contains(&cost)).count();
            let mean = |figure: fn(&TimeOdds) -> f64| found.iter().map(figure).sum::<f64>() / 200.0;
            let (estimate, reach) = (mean(|odds| odds.elo_per_doubling), mean(|odds| (odds.high - odds.low) / 2.0));
            println!("{cost} Elo: {held} of 200 intervals hold it; on average {estimate:.0} ± {reach:.0}");
            assert!(held >= 182 && (estimate - cost).abs() < 8.0 && reach < 70.0);
        }
    }
}
