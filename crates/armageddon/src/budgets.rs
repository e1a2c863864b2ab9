//! The stand-in for masters: the engine at full strength, with nodes in place of time.

use std::f64::consts::LN_2;

use zeitnot_rules::TimeControl;
use zeitnot_stats::{Estimate, Sample};

use crate::clocks::{Allowance, budget};
use crate::{Calibration, Error, GameRunner, Results, Side};

/// The games that show what a halving costs the engine, to about a fifth.
const COST_GAMES: u64 = 400;
/// Less than this could be luck, and would make Black's budget absurd.
const LEAST_COST: f64 = 20.0;
/// This many games of a run get one more on each side of its budget.
const GAMES_FOR_A_PROBE: u64 = 8;
const FEWEST_PROBES: u64 = 24;

pub struct Budgets {
    pub nodes_per_second: f64,
    pub calibration: Option<Calibration>,
    /// The Elo that a halving costs the engine, if that was measured.
    pub own_cost: Option<Estimate>,
    /// The halvings of Black's nodes for each halving of Black's time.
    stretch: f64,
}

impl Budgets {
    pub fn new(nodes_per_second: f64, calibration: Option<Calibration>) -> Budgets {
        Budgets { nodes_per_second, calibration, own_cost: None, stretch: 1.0 }
    }

    /// White's and Black's budgets, with Black's bases multiplied by `share`, and everything by `scale`.
    pub fn pair(&self, [white, black]: [&TimeControl; 2], share: f64, scale: f64) -> Result<[TimeControl; 2], Error> {
        let halvings = Allowance::of(white).halvings_to(Allowance::of(black).with_base_share(share));
        let rate = self.nodes_per_second * scale;
        Ok([budget(white, rate, 1.0)?, budget(black, rate * libm::exp2(halvings * (1.0 - self.stretch)), share)?])
    }

    /// Measures what half the nodes cost the engine, and from then on takes as many from Black as cost `elo`.
    pub fn charge(&mut self, runner: &mut GameRunner, clock: &TimeControl, elo: f64) -> Result<(), Error> {
        let winners = runner.games("measuring what half the nodes cost", COST_GAMES, |index| {
            let [white, black] = if index % 2 == 0 { [1.0, 0.5] } else { [0.5, 1.0] };
            let side = |share: f64| budget(clock, self.nodes_per_second * share, 1.0).map(Side::on_clock);
            Ok([side(white)?, side(black)?])
        })?;
        let mut counts = [0; 3];
        for (index, points) in winners.iter().map(|winner| winner.whites_half_points()).enumerate() {
            counts[if index % 2 == 0 { points } else { 2 - points }] += 1;
        }
        let own = Sample::of_games(counts).elo();
        if !(own.error.is_finite() && own.value >= LEAST_COST) {
            return Err(Error::Calibration(format!(
                "with half the nodes the engine won {}, drew {} and lost {}, which gives no cost that \
                 --elo-per-doubling could replace",
                counts[0], counts[1], counts[2]
            )));
        }
        runner.tell(&format!("Half the nodes cost the engine {:.0} ± {:.0} Elo.", own.value, own.error));
        self.own_cost = Some(Estimate { value: own.value, low: own.value - own.error, high: own.value + own.error });
        self.stretch = elo / own.value;
        Ok(())
    }

    /// The standard error of Black's handicap, as a share of it.
    pub fn cost_error(&self) -> f64 {
        self.own_cost.map_or(0.0, |cost| cost.error() / cost.value)
    }

    /// See [`propagated_error`]. There is none if the budget was given.
    pub fn calibration_error(
        &self,
        runner: &mut GameRunner,
        games: u64,
        sides: impl Fn(f64) -> Result<[Side; 2], Error> + Sync,
    ) -> Result<f64, Error> {
        self.calibration
            .as_ref()
            .map_or(Ok(0.0), |calibration| propagated_error(runner, calibration.error(), games, sides))
    }
}

/// The standard error that an `error` in the budget's log puts on White's chance, in a run of that many `games`.
/// It plays at half and at twice the budget to see how much that matters; `sides` is told the factor.
pub fn propagated_error(
    runner: &mut GameRunner,
    error: f64,
    games: u64,
    sides: impl Fn(f64) -> Result<[Side; 2], Error> + Sync,
) -> Result<f64, Error> {
    let each = (games / GAMES_FOR_A_PROBE).max(FEWEST_PROBES);
    let label = "playing at half and twice the budget";
    let winners = runner.games(label, 2 * each, |index| sides(if index < each { 2.0 } else { 0.5 }))?;
    let (more, less) = winners.split_at(each as usize);
    Ok(error * steepness([less, more].map(|winners| winners.iter().copied().collect())))
}

/// The change in White's chance for one unit of the budget's log. It is unsure itself, and its error counts too.
fn steepness(results: [Results; 2]) -> f64 {
    let [less, more] = results.map(Results::white_share);
    libm::hypot(more.value - less.value, libm::hypot(less.error(), more.error())) / (2.0 * LN_2)
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::BareUnit;

    use super::*;

    #[test]
    fn a_dearer_halving_takes_more_of_blacks_nodes() {
        let clock = TimeControl::parse("100s", BareUnit::Minutes).unwrap();
        let blacks = |stretch| {
            Budgets { stretch, ..Budgets::new(800.0, None) }.pair([&clock; 2], 0.5, 1.0).unwrap()[1].to_string()
        };
        assert_eq!([1.0, 2.0, 0.0].map(blacks), ["40000n", "20000n", "80000n"]);
    }

    #[test]
    fn few_games_cannot_show_that_the_budget_does_not_matter() {
        let results = |white_wins, draws| Results { white_wins, draws, black_wins: 0 };
        assert!((steepness([results(60_000, 40_000), results(40_000, 60_000)]) - 0.2 / 4f64.ln()).abs() < 1e-3);
        assert!(steepness([results(12, 12); 2]) > 0.09);
    }
}
