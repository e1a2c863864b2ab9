//! Turns people's clocks into budgets of nodes, and into words.

use zeitnot_arena::Clock;
use zeitnot_rules::{BareUnit, ClockFace, ClockUnit, TimeControl, TimeControlError};

/// A clock is measured by what it gives for this many moves, as the engine's levels measure it.
pub const MOVES_A_GAME: u32 = 40;

/// What a clock gives for a game, in its own unit.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub base: f64,
    /// Increments and delays.
    pub bonus: f64,
}

impl Allowance {
    pub fn of(control: &TimeControl) -> Allowance {
        Allowance::over(control, MOVES_A_GAME)
    }

    pub fn over(control: &TimeControl, moves: u32) -> Allowance {
        let (mut clock, mut increments, mut delays) = (Clock::new(control, 1), 0, 0);
        for number in 1..=moves {
            if number > 1 {
                clock.next_move();
            }
            increments += clock.increment();
            delays += clock.delay();
        }
        Allowance { base: (clock.left() - increments) as f64, bonus: (increments + delays) as f64 }
    }

    pub fn total(self) -> f64 {
        self.base + self.bonus
    }

    pub fn with_base_share(self, share: f64) -> Allowance {
        Allowance { base: self.base * share, ..self }
    }

    /// How many times it must be halved to be the other.
    pub fn halvings_to(self, other: Allowance) -> f64 {
        libm::log2(self.total() / other.total())
    }

    /// The share of the base that takes that many halvings off the whole. It is 0 if no share does.
    pub fn base_share_after(self, halvings: f64) -> f64 {
        ((self.total() / libm::exp2(halvings) - self.bonus) / self.base).max(0.0)
    }
}

/// From a PGN tag, which joins stages with a colon.
pub fn from_tag(tag: &str) -> Option<TimeControl> {
    TimeControl::parse(&tag.replace(':', ","), BareUnit::Seconds).ok()
}

fn scaled(amount: u64, factor: f64) -> u64 {
    (amount as f64 * factor).round() as u64
}

pub fn base_seconds(clock: &TimeControl) -> f64 {
    clock.stages()[0].base as f64 / 1000.0
}

/// Whether it gives a person time enough to play a game at all.
pub fn is_for_people(clock: &TimeControl) -> bool {
    Allowance::of(clock).total() >= 1000.0 * f64::from(zeitnot_people::LEAST_HUMAN_SECONDS)
}

/// The seconds that an arbiter would round Black's time to, where White has that clock.
pub fn settable_step(white: &TimeControl) -> u64 {
    if base_seconds(white) >= 120.0 { 5 } else { 1 }
}

/// The clock in nodes, with the bases multiplied by `share`, and the increments as they are.
pub fn budget(clock: &TimeControl, nodes_per_second: f64, share: f64) -> Result<TimeControl, TimeControlError> {
    let rate = nodes_per_second / 1000.0;
    clock.map(ClockUnit::Nodes, |base| scaled(base, rate * share).max(1), |increment| scaled(increment, rate))
}

/// The same clock, with all its amounts multiplied.
pub fn resized(clock: &TimeControl, factor: f64) -> Result<TimeControl, TimeControlError> {
    let resize = |amount| if amount == 0 { 0 } else { scaled(amount, factor).max(1) };
    clock.map(clock.unit(), resize, resize)
}

/// The clock with its bases multiplied by `share`, and rounded to a multiple of `step` seconds unless they are tiny.
pub fn shortened(clock: &TimeControl, share: f64, step: u64) -> Result<TimeControl, TimeControlError> {
    let round = |base: u64| match scaled(base, share) {
        short @ ..10_000 => short.max(1),
        long => (long + 500 * step) / (1000 * step) * 1000 * step,
    };
    clock.map(clock.unit(), round, |increment| increment)
}

fn count(number: f64, unit: &str) -> String {
    format!("{number} {unit}{}", if number == 1.0 { "" } else { "s" })
}

fn duration(milliseconds: u64) -> String {
    let (minutes, seconds) = (milliseconds / 60_000, (milliseconds % 60_000) as f64 / 1000.0);
    match (minutes, seconds) {
        (0, _) => count(seconds, "second"),
        (_, 0.0) => count(minutes as f64, "minute"),
        _ => format!("{} {}", count(minutes as f64, "minute"), count(seconds, "second")),
    }
}

/// As a chess clock shows it.
pub fn reading(seconds: f64) -> String {
    if seconds < 10.0 { format!("{seconds:.2} s") } else { ClockFace::Minutes.show(seconds.round() as u64) }
}

pub fn as_text<S: serde::Serializer>(clock: &TimeControl, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(clock)
}

/// A clock in time, as an arbiter would announce it.
pub fn in_words(clock: &TimeControl) -> String {
    let stages = clock.stages().iter().map(|stage| {
        let moves = stage.moves.map(|moves| format!(" for {}", count(moves.into(), "move"))).unwrap_or_default();
        let bonus = match (stage.increment, stage.delay) {
            (0, 0) => String::new(),
            (0, delay) => format!(", with a delay of {}", duration(delay)),
            (increment, _) => format!(", plus {} a move", duration(increment)),
        };
        let from = if stage.from_move > 1 { format!(" from move {}", stage.from_move) } else { String::new() };
        format!("{}{moves}{bonus}{from}", duration(stage.base))
    });
    stages.collect::<Vec<_>>().join("; then ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(text: &str) -> TimeControl {
        TimeControl::parse(text, BareUnit::Minutes).unwrap()
    }

    #[test]
    fn the_studys_budgets_follow_from_its_clock() {
        assert_eq!(budget(&clock("3+2"), 800.0, 1.0).unwrap().to_string(), "144000n+1600n");
        assert_eq!(budget(&clock("3+2"), 800.0, 88.0 / 144.0).unwrap().to_string(), "88000n+1600n");
    }

    #[test]
    fn a_clock_is_measured_by_its_time_for_forty_moves() {
        let seconds =
            ["3+2", "10m+3s@61", "5m+1s@31", "5m+d3s", "30/10m,5m", "0+5"].map(|text| Allowance::of(&clock(text)));
        assert_eq!(seconds.map(|allowance| allowance.total() / 1000.0), [260.0, 600.0, 310.0, 420.0, 900.0, 200.0]);
        assert_eq!([1.0, 2.0].map(|halvings| seconds[0].base_share_after(halvings)), [50.0 / 180.0, 0.0]);
    }

    #[test]
    fn clocks_are_announced_in_whole_seconds() {
        assert_eq!(
            in_words(&shortened(&clock("3+2"), 0.6123, 1).unwrap()),
            "1 minute 50 seconds, plus 2 seconds a move"
        );
        assert_eq!(
            in_words(&clock("40/10m,5m+1s@61")),
            "10 minutes for 40 moves; then 5 minutes, plus 1 second a move from move 61"
        );
    }
}
