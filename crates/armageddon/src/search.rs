//! The adaptive search for the fair clock, apart from how its games are played.
//!
//! It works in x, the log of Black's base over White's. White's wins are fitted by a logistic curve. The true curve is
//! not quite one, so each round is played near the estimate, and only games near it are fitted.

use std::ops::RangeInclusive;

use zeitnot_stats::{Estimate, FittedLine};

/// Black's base is sought from a 32nd of White's to twice White's.
pub const RANGE: RangeInclusive<f64> = -5.0 * std::f64::consts::LN_2..=std::f64::consts::LN_2;

const FIRST_ROUND: Round = Round { games: 96, from: -2.0, to: 0.4 };
const FEWEST_GAMES: u64 = 64;
/// A round reaches this many half-widths of the interval to each side of the estimate, within the bounds below. A
/// wide round shows the slope, but the curve's bend then shifts the fit by the square of its reach.
const REACH_IN_HALF_WIDTHS: f64 = 2.5;
const REACH: RangeInclusive<f64> = 0.15..=0.4;
/// The fit takes the games within this of the estimate.
pub const WINDOW: f64 = 0.6;
/// The interval allows for a curve whose slope changes by this share over one unit of x. Increments alone, by
/// mattering more as the base shrinks, bend it about half as much.
const BEND: f64 = 0.7;
/// How far a round moves when the fit shows only which way to go.
const LONGEST_STEP: f64 = 1.0;
/// An end of the range is looked at after every round, so it takes this many standard errors to rule out.
const CONVINCING: f64 = 3.0;
/// Enough games for a curve a third as steep as usual are this number over the square of the precision.
const PATIENCE: f64 = 150.0;

/// Games to play, spread evenly over an interval of x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    pub games: u64,
    from: f64,
    to: f64,
}

impl Round {
    /// Each game has its own x, so that even two games from one opening differ.
    pub fn x(&self, game: u64) -> f64 {
        self.from + (self.to - self.from) * (game as f64 + 0.5) / self.games as f64
    }
}

/// Half the interval of a fair x, as a share of Black's clock.
pub fn precision(x: Estimate) -> f64 {
    (libm::exp(x.high - x.value) - libm::exp(x.low - x.value)) / 2.0
}

/// With room for an independent standard error, as far as the range has it.
pub fn widened(x: Estimate, error: f64) -> Estimate {
    let Estimate { value, low, high } = x.widened(error);
    Estimate { value, low: within_range(low), high: within_range(high) }
}

/// Each estimate is of the fair x, within the range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    Fair(Estimate),
    /// The clock matters too little for the interval to narrow in any reasonable number of games.
    Imprecise(Estimate),
    /// White wins under half even when Black has the least.
    FavoursBlack,
    /// White wins over half even when Black has the most.
    FavoursWhite,
}

impl Finding {
    /// From a fair x that may lie outside the range.
    pub fn at(x: Estimate) -> Finding {
        match x.value {
            fair if fair < *RANGE.start() => Finding::FavoursBlack,
            fair if fair > *RANGE.end() => Finding::FavoursWhite,
            fair => Finding::Fair(Estimate { value: fair, low: within_range(x.low), high: within_range(x.high) }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// With the estimate so far. Until the games bound it, its interval is the whole range.
    Play(Round, Option<Estimate>),
    Done(Finding),
}

pub struct Search {
    precision: f64,
    /// Each game's x, and whether White won.
    games: Vec<(f64, bool)>,
    centre: f64,
}

pub fn within_range(x: f64) -> f64 {
    x.clamp(*RANGE.start(), *RANGE.end())
}

/// How far a bend in the curve could lift a straight fit to these games, where it crosses one half.
fn shift_by_bend(line: &FittedLine, games: &[(f64, bool)]) -> f64 {
    let fair = within_range(line.crossing(0.0, 0.0).at);
    let spread = games.iter().map(|(x, _)| (x - fair).powi(2)).sum::<f64>() / games.len().max(1) as f64;
    BEND * line.slope() * spread / 2.0
}

impl Search {
    pub fn new(precision: f64) -> Search {
        Search { precision, games: Vec::new(), centre: (FIRST_ROUND.from + FIRST_ROUND.to) / 2.0 }
    }

    pub fn record(&mut self, x: f64, white_won: bool) {
        self.games.push((x, white_won));
    }

    pub fn next(&mut self) -> Step {
        let Some(overall) = FittedLine::logistic(&self.games) else { return Step::Play(FIRST_ROUND, None) };
        let is_first = self.games.len() as u64 <= FIRST_ROUND.games;
        let near = self.games_near(self.centre);
        let line = if is_first { overall } else { FittedLine::logistic(&near).unwrap_or(overall) };

        let excess_at =
            |end: f64| if (end - self.centre).abs() < WINDOW { line.at(end) / line.error_at(end) } else { 0.0 };
        if excess_at(*RANGE.start()) < -CONVINCING {
            return Step::Done(Finding::FavoursBlack);
        }
        if excess_at(*RANGE.end()) > CONVINCING {
            return Step::Done(Finding::FavoursWhite);
        }

        let crossing = line.crossing(0.0, shift_by_bend(&line, &near).powi(2));
        let bounds = crossing.interval.filter(|_| line.slope() < 0.0);
        // More time never hurts Black, whatever noise does to the slope.
        let aim =
            if line.slope() < 0.0 { crossing.at } else { self.centre + line.at(self.centre).signum() * LONGEST_STEP };
        let moved = (aim - self.centre).clamp(-LONGEST_STEP, LONGEST_STEP);
        let estimate = bounds.map(|(low, high)| Estimate { value: crossing.at, low, high });
        let (low, high) = bounds.unwrap_or(RANGE.into_inner());
        let rough = Estimate { value: within_range(aim), low: within_range(low), high: within_range(high) };
        // A fit that points far from its games rests on the curve's shape.
        let is_local = !is_first && moved.abs() < WINDOW / 3.0;
        match estimate {
            Some(estimate) if is_local && precision(estimate) <= self.precision => {
                return Step::Done(Finding::Fair(estimate));
            }
            _ if self.games.len() as f64 >= (PATIENCE / (self.precision * self.precision)).max(10.0 * PATIENCE) => {
                return Step::Done(Finding::Imprecise(rough));
            }
            _ => {}
        }
        self.centre = within_range(self.centre + moved);
        Step::Play(self.round(near.len() as f64, estimate), Some(rough))
    }

    fn games_near(&self, centre: f64) -> Vec<(f64, bool)> {
        self.games.iter().copied().filter(|(x, _)| (x - centre).abs() <= WINDOW).collect()
    }

    /// Half the games that seem to be needed, so that the last rounds are small and little is played in vain.
    fn round(&self, fitted: f64, estimate: Option<Estimate>) -> Round {
        let half_width = estimate.map_or(f64::INFINITY, precision);
        let needed = fitted * ((half_width / self.precision).powi(2) - 1.0);
        let games = ((needed / 2.0) as u64).min(self.games.len() as u64 / 2).max(FEWEST_GAMES);
        // Until the slope shows, nothing else matters.
        let widest = if estimate.is_some() { *REACH.end() } else { WINDOW };
        let reach = (REACH_IN_HALF_WIDTHS * half_width).clamp(*REACH.start(), widest);
        Round { games, from: self.centre - reach, to: self.centre + reach }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use zeitnot_stats::normal_cdf;

    use super::*;

    /// Runs the real search on games that White wins with the given chance.
    fn simulate(seed: u64, precision: f64, chance: impl Fn(f64) -> f64) -> (Finding, usize) {
        let (mut rng, mut search) = (rand_chacha::ChaCha8Rng::seed_from_u64(seed), Search::new(precision));
        loop {
            match search.next() {
                Step::Done(finding) => return (finding, search.games.len()),
                Step::Play(round, _) => (0..round.games)
                    .map(|game| round.x(game))
                    .for_each(|x| search.record(x, rng.random_bool(chance(x)))),
            }
        }
    }

    /// How many of 1,000 intervals hold the fair point, which is found from the curve by bisection.
    fn coverage(name: &str, precision: f64, chance: impl Fn(f64) -> f64) -> usize {
        let (mut low, mut high) = RANGE.into_inner();
        for _ in 0..50 {
            let middle = (low + high) / 2.0;
            *(if chance(middle) > 0.5 { &mut low } else { &mut high }) = middle;
        }
        let trials: Vec<_> = (0..1000).map(|seed| simulate(seed, precision, &chance)).collect();
        let holds =
            |finding: &Finding| matches!(finding, Finding::Fair(found) if (found.low..=found.high).contains(&low));
        let (held, games) =
            (trials.iter().filter(|trial| holds(&trial.0)).count(), trials.iter().map(|trial| trial.1).sum::<usize>());
        println!("{name}: {held} of 1000 intervals hold the fair point, after {} games on average", games / 1000);
        held
    }

    /// Strength grows with the log of the base and the increments together, so the curve flattens as the base shrinks.
    fn with_increment(edge: f64, steepness: f64) -> impl Fn(f64) -> f64 {
        move |x| 0.02 + 0.9 * normal_cdf(edge - steepness * ((x.exp() + 0.4) / 1.4).ln())
    }

    #[test]
    fn intervals_hold_the_fair_point_of_a_curve_that_increments_flatten() {
        assert!(coverage("flattened", 0.1, with_increment(-0.3, 1.1)) >= 920);
    }

    #[test]
    fn intervals_hold_the_fair_point_of_a_lopsided_curve() {
        assert!(coverage("lopsided", 0.1, |x| 1.0 - (-(-0.8 * (x + 0.9)).exp()).exp()) >= 920);
    }

    #[test]
    fn rough_intervals_hold_a_fair_point_far_from_the_first_round() {
        assert!(coverage("far and rough", 0.25, |x| (0.5 - 0.3 * (x + 2.5).atan()).clamp(0.0, 1.0)) >= 920);
    }

    #[test]
    fn a_curve_that_never_crosses_one_half_has_no_fair_clock() {
        for seed in 0..20 {
            assert_eq!(simulate(seed, 0.1, with_increment(-1.2, 0.7)).0, Finding::FavoursBlack);
            assert_eq!(simulate(seed, 0.1, with_increment(1.2, 0.7)).0, Finding::FavoursWhite);
        }
    }

    #[test]
    fn a_clock_that_does_not_matter_ends_the_search_without_a_narrow_claim() {
        assert!((0..10).all(|seed| !matches!(simulate(seed, 0.2, |_| 0.5).0, Finding::Fair(_))));
    }
}
