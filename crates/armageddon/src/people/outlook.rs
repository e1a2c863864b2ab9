//! What the surface expects of one kind of players, with all its errors.

use zeitnot_rules::TimeControl;
use zeitnot_stats::logistic::{log_odds, logistic};
use zeitnot_stats::{ELO_PER_LOGIT, Estimate, Z_95, weighted_sum};

use super::Surface;
use super::traits::{OF_TIME, Seat, Time, Traits, traits};
use crate::fair_clock::seconds;
use crate::search::{Finding, RANGE, within_range};
use crate::{CostSource, Error, FairClock, TimeCost};

/// An organiser can take any clock at which White's chance is within this of one half.
const BALANCED: f64 = 0.03;

#[derive(Clone)]
pub struct Outlook {
    pub(super) surface: Surface,
    /// The mean of the two players'.
    pub(super) rating: Estimate,
    pub(super) pace: Estimate,
    /// In place of the surface's own cost of time.
    pub(super) elo_per_doubling: Option<f64>,
}

/// The log odds of a win, with standard errors.
#[derive(Clone, Copy)]
pub(super) struct Odds {
    pub value: f64,
    /// The part of it that the difference in time gives.
    time: f64,
    /// From the luck of the simulated games.
    simulation: f64,
    /// From the model, and from what is unsure about the players.
    pub other: f64,
}

impl Odds {
    fn whole_error(self) -> f64 {
        libm::hypot(self.simulation, self.other)
    }

    pub fn chance(self) -> Estimate {
        Estimate::with_error(self.value, self.whole_error()).map(logistic)
    }
}

/// What that many Elo add to one side's log odds of a win, where `even` is each side's between equals. The other side's
/// fall by as much, so the lead in score is sinh(gain) / (cosh(even) + cosh(gain)), which is set to Elo's.
fn gain_from(elo: f64, even: f64) -> f64 {
    let (lead, cosh) = (libm::tanh(elo.abs().min(3000.0) / ELO_PER_LOGIT / 2.0), libm::cosh(even));
    libm::log((lead * cosh + (1.0 + lead * lead * (cosh * cosh - 1.0)).sqrt()) / (1.0 - lead)).copysign(elo)
}

fn elo_from(gain: f64, even: f64) -> f64 {
    2.0 * ELO_PER_LOGIT * libm::atanh(libm::sinh(gain) / (libm::cosh(even) + libm::cosh(gain)))
}

/// The x at which a falling function is 0, or an infinity if the range has none. It is sought from equal clocks outwards,
/// since the surface is least sure far from them.
fn crossing(function: impl Fn(f64) -> f64) -> f64 {
    let direction = function(0.0).signum();
    let is_past = |x: f64| function(x) * direction <= 0.0;
    let mut near = 0.0;
    while within_range(near + direction) != near {
        let mut far = within_range(near + 0.1 * direction);
        if is_past(far) {
            for _ in 0..30 {
                let middle = f64::midpoint(near, far);
                *(if is_past(middle) { &mut far } else { &mut near }) = middle;
            }
            return far;
        }
        near = far;
    }
    direction * f64::INFINITY
}

/// Where the odds are even, with the interval that this error gives.
fn even_at(odds: &impl Fn(f64) -> Odds, error: fn(Odds) -> f64) -> Estimate {
    let [low, value, high] = [-Z_95, 0.0, Z_95].map(|z| {
        crossing(|x| {
            let odds = odds(x);
            odds.value + z * error(odds)
        })
    });
    Estimate { value, low: within_range(low), high: within_range(high) }
}

impl Outlook {
    pub fn new(surface: &Surface, rating: u32, elo_per_doubling: Option<f64>) -> Outlook {
        let [rating, pace] = [rating.into(), 1.0].map(|known| Estimate::with_error(known, 0.0));
        Outlook { surface: surface.clone(), rating, pace, elo_per_doubling }
    }

    fn traits(&self, times: [Time; 2], seat: Seat) -> Traits {
        traits(self.rating.value, self.pace.value, times, seat)
    }

    /// Each side's log odds of a win in an ordinary game, if neither had the first move or more time.
    fn even(&self, times: [Time; 2]) -> f64 {
        weighted_sum(&self.surface.weights.values, &self.traits(times, Seat::Either)[..OF_TIME.start])
    }

    /// For the side that has the first of the times, and that lead in rating. Without a seat, it is only what the time
    /// and the lead add.
    pub(super) fn odds(&self, times: [Time; 2], seat: Option<Seat>, lead: f64) -> Odds {
        let Surface { weights, evidence, .. } = &self.surface;
        let counted = |rating, pace| {
            let mut all = traits(rating, pace, times, seat.unwrap_or(Seat::Either));
            all[..seat.map_or(OF_TIME.start, |_| 0)].fill(0.0);
            all[self.elo_per_doubling.map_or(OF_TIME.end, |_| OF_TIME.start)..].fill(0.0);
            all
        };
        let (rating, pace, even) = (self.rating, self.pace, self.even(times));
        let sum = |traits: Traits| weighted_sum(&weights.values, &traits);
        let traits = counted(rating.value, pace.value);
        let measured = weighted_sum(&weights.values[OF_TIME], &traits[OF_TIME]);
        let halvings = times[0].usual.halvings_to(times[1].usual);
        let given = self.elo_per_doubling.map_or(0.0, |elo| gain_from(elo * halvings, even));
        let gap = evidence.rating_weight.map(|weight| gain_from(weight * lead, even));
        let errors = [
            seat.map_or(0.0, |_| evidence.white_wins),
            evidence.time_cost * measured,
            gap.error(),
            rating.map(|rating| sum(counted(rating, pace.value))).error(),
            pace.map(|pace| sum(counted(rating.value, pace))).error(),
        ];
        Odds {
            value: sum(traits) + given + gap.value,
            time: measured + given,
            simulation: weights.error(&traits),
            other: weighted_sum(&errors, &errors).sqrt(),
        }
    }

    /// In an Armageddon with those clocks, in which White has that lead in rating.
    pub fn white_wins(&self, clocks: &[TimeControl; 2], lead: f64) -> Estimate {
        self.odds(clocks.each_ref().map(Time::of), Some(Seat::MustWin), lead).chance()
    }

    /// The same if time cost half as much, and twice as much.
    pub(super) fn white_wins_at_other_costs(&self, clocks: &[TimeControl; 2], lead: f64) -> [f64; 2] {
        let odds = self.odds(clocks.each_ref().map(Time::of), Some(Seat::MustWin), lead);
        [0.5, 2.0].map(|factor| logistic(odds.value + (factor - 1.0) * odds.time))
    }

    /// The shares of White's wins and of Black's, in ordinary games at that clock.
    pub fn wins_at_equal_clocks(&self, clock: &TimeControl) -> [Estimate; 2] {
        [Seat::White, Seat::Black].map(|seat| self.odds([Time::of(clock); 2], Some(seat), 0.0).chance())
    }

    /// White's odds by x, which is the log of Black's base as a share of White's.
    pub(super) fn armageddon(&self, white: &TimeControl, lead: f64) -> impl Fn(f64) -> Odds {
        let time = Time::of(white);
        move |x| self.odds([time, time.with_base_share(libm::exp(x))], Some(Seat::MustWin), lead)
    }

    /// The fair x, which is infinite if there is none. The interval holds only the simulation's error.
    pub(super) fn fair_x(&self, white: &TimeControl) -> Estimate {
        even_at(&self.armageddon(white, 0.0), |odds| odds.simulation)
    }

    /// Its clock is rounded to a multiple of `step` seconds.
    pub fn fair_clock(&self, white: &TimeControl, step: u64) -> Result<FairClock, Error> {
        let odds = self.armageddon(white, 0.0);
        let at_cost = |factor: f64| {
            let x = crossing(|x| odds(x).value + (factor - 1.0) * odds(x).time);
            RANGE.contains(&x).then(|| seconds(white, x))
        };
        let at_chance = |chance| within_range(crossing(|x| odds(x).value - log_odds(chance)));
        let simulated = self.fair_x(white);
        let if_fair = |ends: [f64; 2]| simulated.value.is_finite().then(|| ends.map(|x| seconds(white, x)));
        Ok(FairClock {
            black_seconds_at_half_cost: at_cost(0.5),
            black_seconds_at_twice_cost: at_cost(2.0),
            simulation_seconds: if_fair([simulated.low, simulated.high]),
            balanced_seconds: if_fair([0.5 + BALANCED, 0.5 - BALANCED].map(at_chance)),
            ..FairClock::found(white, Finding::at(even_at(&odds, Odds::whole_error)), step)?
        })
    }

    /// The x of the stronger player's base at which an ordinary game is even, if there is one.
    pub(super) fn time_odds(&self, clock: &TimeControl, gap: f64) -> Option<Estimate> {
        let time = Time::of(clock);
        let weaker = |x| self.odds([time, time.with_base_share(libm::exp(x))], None, -gap);
        Some(even_at(&weaker, Odds::whole_error)).filter(|x| x.value.is_finite())
    }

    /// What half of that clock's base costs in an ordinary game, for each halving of the time for 40 moves.
    pub fn time_cost(&self, clock: &TimeControl) -> TimeCost {
        let times = [1.0, 0.5].map(|share| Time::of(clock).with_base_share(share));
        let (odds, halvings) = (self.odds(times, None, 0.0), times[0].usual.halvings_to(times[1].usual));
        let Estimate { value, low, high } = Estimate::with_error(odds.value, odds.whole_error())
            .map(|gain| (elo_from(gain, self.even(times)) / halvings).round());
        let own = TimeCost { elo_per_doubling: value, low: Some(low), high: Some(high), source: CostSource::People };
        self.elo_per_doubling.map_or(own, TimeCost::given)
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::BareUnit;
    use zeitnot_stats::score_from_elo;

    use super::*;
    use crate::clocks::shortened;

    fn clock(text: &str) -> TimeControl {
        TimeControl::parse(text, BareUnit::Minutes).unwrap()
    }

    #[test]
    fn a_gain_gives_the_score_of_elos_curve_however_often_the_players_draw() {
        for (elo, even) in [(100.0, 0.0), (-350.0, -0.4), (20.0, -1.5), (900.0, -0.8)] {
            let gain = gain_from(elo, even);
            let score = 0.5 + (logistic(even + gain) - logistic(even - gain)) / 2.0;
            assert!((score - score_from_elo(elo)).abs() < 1e-9 && (elo_from(gain, even) - elo).abs() < 1e-6);
        }
    }

    #[test]
    fn at_every_rating_and_clock_less_time_for_black_helps_white_and_one_clock_is_fair() {
        let clocks = ["1+0", "1+1", "2+1", "3+0", "3+2", "5+0", "5+5", "10+0", "10+5", "15+10", "25+0", "25+10"];
        for (rating, white) in (800..=2850).step_by(205).flat_map(|rating| clocks.map(|it| (rating, clock(it)))) {
            let outlook = Outlook::new(Surface::shipped(), rating, None);
            let wins = |share| outlook.white_wins(&[white.clone(), shortened(&white, share, 1).unwrap()], 0.0).value;
            assert!([1.25, 1.0, 0.7, 0.5, 0.3, 0.15].map(wins).is_sorted(), "{rating} at {white}");

            let fair = outlook.fair_clock(&white, 1).unwrap();
            let [simulated, balanced] = [fair.simulation_seconds, fair.balanced_seconds].map(Option::unwrap);
            let [low, black, high] =
                [fair.black_seconds_low, fair.black_seconds, fair.black_seconds_high].map(Option::unwrap);
            assert!([low, simulated[0], black, simulated[1], high].is_sorted(), "{rating} at {white}: {fair:?}");
            let found = [balanced[0], black].map(|seconds| wins(seconds / crate::clocks::base_seconds(&white)));
            assert!(
                (found[0] - 0.53).abs() < 0.006 && (found[1] - 0.5).abs() < 0.006,
                "{rating} at {white}: {found:?}"
            );
        }
    }
}
