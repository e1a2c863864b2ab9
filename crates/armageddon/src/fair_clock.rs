//! Black's fair clock, however it was found.

use serde::Serialize;
use zeitnot_rules::TimeControl;
use zeitnot_stats::Estimate;

use crate::Error;
use crate::clocks::{Allowance, base_seconds, shortened};
use crate::search::{Finding, RANGE};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Fair,
    /// There is an estimate, but its interval is wider than was asked.
    Imprecise,
    /// No clock in the range is fair.
    FavoursBlack,
    FavoursWhite,
}

/// Seconds are those of the first stage's base. They are none where no clock in the range is fair.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FairClock {
    pub verdict: Verdict,
    #[serde(with = "zeitnot_arena::as_text::clock")]
    pub black_clock: Option<TimeControl>,
    pub black_seconds: Option<f64>,
    pub black_seconds_low: Option<f64>,
    pub black_seconds_high: Option<f64>,
    /// With people: the interval from the luck of the games alone, and the clocks at which White wins 53% and 47%.
    pub simulation_seconds: Option<[f64; 2]>,
    pub balanced_seconds: Option<[f64; 2]>,
    /// The answer if less time costs people half, or twice, the Elo that was assumed.
    pub black_seconds_at_half_cost: Option<f64>,
    pub black_seconds_at_twice_cost: Option<f64>,
}

/// Black's base, to the millisecond, where x is the log of its share of White's.
pub fn seconds(white: &TimeControl, x: f64) -> f64 {
    (base_seconds(white) * libm::exp(x) * 1000.0).round() / 1000.0
}

impl FairClock {
    /// The clock is rounded to a multiple of `step` seconds.
    pub(crate) fn found(white: &TimeControl, finding: Finding, step: u64) -> Result<FairClock, Error> {
        let (verdict, estimate) = match finding {
            Finding::Fair(estimate) => (Verdict::Fair, Some(estimate)),
            Finding::Imprecise(estimate) => (Verdict::Imprecise, Some(estimate)),
            Finding::FavoursBlack => (Verdict::FavoursBlack, None),
            Finding::FavoursWhite => (Verdict::FavoursWhite, None),
        };
        let whole = Allowance::of(white);
        let halvings = estimate.map(|estimate| whole.halvings_to(whole.with_base_share(libm::exp(estimate.value))));
        Ok(FairClock {
            verdict,
            black_clock: estimate.map(|estimate| shortened(white, libm::exp(estimate.value), step)).transpose()?,
            black_seconds: estimate.map(|estimate| seconds(white, estimate.value)),
            black_seconds_low: estimate.map(|estimate| seconds(white, estimate.low)),
            black_seconds_high: estimate.map(|estimate| seconds(white, estimate.high)),
            simulation_seconds: None,
            balanced_seconds: None,
            black_seconds_at_half_cost: halvings.and_then(|halvings| seconds_after(white, 2.0 * halvings)),
            black_seconds_at_twice_cost: halvings.and_then(|halvings| seconds_after(white, halvings / 2.0)),
        })
    }

    /// The clock that has that many halvings less time than White's.
    pub(crate) fn after(white: &TimeControl, halvings: Estimate, step: u64) -> Result<FairClock, Error> {
        let x = halvings.map(|halvings| libm::log(Allowance::of(white).base_share_after(halvings)));
        // A dearer halving can bring a fair clock into the range.
        let black_seconds_at_twice_cost = seconds_after(white, halvings.value / 2.0);
        Ok(FairClock { black_seconds_at_twice_cost, ..FairClock::found(white, Finding::at(x), step)? })
    }
}

fn seconds_after(white: &TimeControl, halvings: f64) -> Option<f64> {
    let x = libm::log(Allowance::of(white).base_share_after(halvings));
    RANGE.contains(&x).then(|| seconds(white, x))
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::BareUnit;

    use super::*;

    fn after(white: &str, halvings: f64) -> FairClock {
        let white = TimeControl::parse(white, BareUnit::Minutes).unwrap();
        FairClock::after(&white, Estimate::with_error(halvings, 0.1), 5).unwrap()
    }

    #[test]
    fn a_cheaper_halving_means_less_time_for_black() {
        let clock = after("8", 1.0);
        let all = [clock.black_seconds_at_half_cost, clock.black_seconds, clock.black_seconds_at_twice_cost];
        assert_eq!(all, [120.0, 240.0, 339.411].map(Some));
        assert_eq!(after("3+2", 0.5).black_clock.unwrap().to_string(), "105s+2s");
    }

    #[test]
    fn increments_alone_can_be_too_much_for_black() {
        let clock = after("3+2", 2.0);
        assert_eq!((clock.verdict, clock.black_seconds), (Verdict::FavoursBlack, None));
        assert_eq!(clock.black_seconds_at_twice_cost, Some(50.0));
    }
}
