//! Turns people's clocks into budgets of nodes, and into words.

use zeitnot_rules::{ClockUnit, TimeControl, TimeControlError};

fn scaled(amount: u64, factor: f64) -> u64 {
    (amount as f64 * factor).round() as u64
}

pub fn base_seconds(clock: &TimeControl) -> f64 {
    clock.stages()[0].base as f64 / 1000.0
}

/// The clock in nodes, with the bases multiplied by `share`, and the increments as they are.
pub fn budget(clock: &TimeControl, nodes_per_second: f64, share: f64) -> Result<TimeControl, TimeControlError> {
    let rate = nodes_per_second / 1000.0;
    clock.map(ClockUnit::Nodes, |base| scaled(base, rate * share).max(1), |increment| scaled(increment, rate))
}

/// The clock with its bases multiplied by `share`, and rounded to what a chess clock can be set to.
pub fn shortened(clock: &TimeControl, share: f64) -> Result<TimeControl, TimeControlError> {
    let round = |base: u64| match scaled(base, share) {
        short @ ..10_000 => short.max(1),
        long => (long + 500) / 1000 * 1000,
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
    use zeitnot_rules::BareUnit;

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
    fn clocks_are_announced_in_whole_seconds() {
        assert_eq!(in_words(&shortened(&clock("3+2"), 0.6123).unwrap()), "1 minute 50 seconds, plus 2 seconds a move");
        assert_eq!(
            in_words(&clock("40/10m,5m+1s@61")),
            "10 minutes for 40 moves; then 5 minutes, plus 1 second a move from move 61"
        );
    }
}
