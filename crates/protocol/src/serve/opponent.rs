//! What a game against someone else asks of the engine: contempt for a weaker player, and a person's pace.

use std::time::{Duration, Instant};

use zeitnot_rules::Color;

use crate::{Control, Limits, OptionKind, OptionSpec};

pub const OPPONENT: &str = "UCI_Opponent";
pub const RATING_CONTEMPT: &str = "Rating Contempt";
pub const REAL_TIME: &str = "Real Time";

/// UCI tells an engine its opponent's rating but not its own. The best engines have about this on Lichess.
const OWN_RATING: i32 = 3000;
/// Far less than the ratings would justify, since they may be wrong.
const POINTS_PER_CENTIPAWN: i32 = 10;
const MOST_CONTEMPT: i32 = 50;
/// A person sometimes lets the flag fall. An engine that did so would keep its opponent waiting for nothing.
const MOST_OF_THE_CLOCK: f64 = 1.0 / 3.0;
const STOP_POLL: Duration = Duration::from_millis(2);

pub fn options() -> [OptionSpec; 3] {
    [
        OptionSpec::new(OPPONENT, OptionKind::Text { default: String::new() }),
        OptionSpec::new(RATING_CONTEMPT, OptionKind::Check { default: true }),
        OptionSpec::new(REAL_TIME, OptionKind::Check { default: false }),
    ]
}

/// The engine's lead in rating, from UCI's `TITLE RATING KIND NAME`. None is known if that has no rating.
pub fn lead_over(opponent: &str) -> Option<i32> {
    Some(OWN_RATING - rating(opponent.split_whitespace().nth(1)?)?)
}

/// The same from XBoard's `OWN OTHER`.
pub fn lead_in(ratings: &str) -> Option<i32> {
    let mut ratings = ratings.split_whitespace().map(rating);
    Some(ratings.next()?? - ratings.next()??)
}

/// An unrated player is given as 0.
fn rating(word: &str) -> Option<i32> {
    word.parse::<u16>().ok().filter(|&rating| rating > 0).map(i32::from)
}

pub fn contempt(lead: i32) -> i32 {
    (lead / POINTS_PER_CENTIPAWN).clamp(-MOST_CONTEMPT, MOST_CONTEMPT)
}

/// How long to wait, when a person would have taken that time.
pub fn pause(time: Duration, limits: &Limits, mover: Color) -> Duration {
    limits.clock(mover).map_or(time, |clock| time.min(clock.left.mul_f64(MOST_OF_THE_CLOCK)))
}

pub fn wait(since: Instant, pause: Duration, control: &Control) {
    while !control.is_stopped() && since.elapsed() < pause {
        std::thread::sleep(STOP_POLL);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ClockState;

    #[test]
    fn a_lead_needs_both_ratings() {
        assert_eq!([lead_in("2400 2100"), lead_in("1500 0"), lead_in("1500")], [Some(300), None, None]);
        assert_eq!([lead_over("GM 2800 human A B"), lead_over("none none computer C")], [Some(200), None]);
        assert_eq!([300, -120, 2000].map(contempt), [30, -12, 50]);
    }

    #[test]
    fn a_pause_never_lets_the_flag_fall() {
        let clock = ClockState { left: Duration::from_secs(9), increment: Duration::ZERO };
        let limits = Limits { clocks: [None, Some(clock)], ..Limits::default() };
        let pauses = [2, 10].map(|seconds| pause(Duration::from_secs(seconds), &limits, Color::Black).as_secs_f32());
        assert_eq!(pauses, [2.0, 3.0]);
    }
}
