//! The time that a chess server charges for a move, beyond what the engine took.

use std::time::Duration;

use crate::ClockState;

/// All times are in seconds.
const FIRST_GUESS: f64 = 0.1;
/// Many servers round the clocks to this.
const ROUNDING: f64 = 1.0;
/// The estimate is a running mean of about so many moves, which evens out that rounding.
const MEMORY: f64 = 8.0;
/// A greater surprise is time that was added to the clock, or a connection that stalled once.
const MOST_SURPRISE: f64 = 3.0;
/// Where the increment does not pay for the lag, it is put by for so many moves.
const MOVES_AHEAD: f64 = 80.0;
const LEAST_SHARE: f64 = 0.05;

pub struct Lag(f64);

impl Default for Lag {
    fn default() -> Lag {
        Lag(FIRST_GUESS)
    }
}

impl Lag {
    /// Learns from the engine's own count of its clock, and the server's.
    pub fn observe(&mut self, counted: Duration, reported: Duration) {
        let lag = (counted.as_secs_f64() - reported.as_secs_f64()).clamp(-MOST_SURPRISE, MOST_SURPRISE);
        self.0 += (lag - self.0) / MEMORY;
    }

    /// What is left of a clock for thinking.
    pub fn usable(&self, clock: ClockState) -> ClockState {
        let (lag, left, increment) = (self.0.max(0.0), clock.left.as_secs_f64(), clock.increment.as_secs_f64());
        let reserve = ROUNDING + lag + MOVES_AHEAD * (lag - increment).max(0.0);
        ClockState {
            left: Duration::from_secs_f64((left - reserve).max(LEAST_SHARE * left)),
            increment: Duration::from_secs_f64((increment - lag).max(0.0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The moves that a minute lasts an engine that spends a 24th of what it is shown, on a server that rounds.
    fn moves_in_a_minute(real_lag: f64, allows_for_it: bool) -> usize {
        let (mut lag, mut left) = (Lag::default(), 60.0_f64);
        let shown = |left: f64| Duration::from_secs_f64(left.round().max(0.0));
        let has_time = |_: &usize| {
            let clock = ClockState { left: shown(left), increment: Duration::ZERO };
            let spent = if allows_for_it { lag.usable(clock) } else { clock }.left / 24;
            left -= spent.as_secs_f64() + real_lag;
            lag.observe(clock.left - spent, shown(left));
            left > 0.0
        };
        (0..1000).take_while(has_time).count()
    }

    #[test]
    fn a_clock_lasts_a_long_game_in_spite_of_lag() {
        assert!(moves_in_a_minute(0.3, false) < 60);
        assert!(moves_in_a_minute(0.3, true) > 100);
    }

    #[test]
    fn an_increment_pays_for_the_lag() {
        let clock = ClockState { left: Duration::from_secs(60), increment: Duration::from_secs(2) };
        let usable = Lag(0.5).usable(clock);
        assert_eq!([usable.left, usable.increment].map(|time| time.as_millis()), [58_500, 1500]);
    }
}
