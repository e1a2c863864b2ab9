//! The figures of a game whose weighted sum is the log odds that one side wins it.
//!
//! Some say how often anybody wins, and the rest what the difference in time is worth. Those are each a difference
//! between the two clocks' own figures, so what one side gains, the other loses.

use std::ops::Range;

use zeitnot_rules::TimeControl;

use super::{RATINGS, SECONDS};
use crate::clocks::Allowance;

pub const COUNT: usize = 24;
/// The places of those that are about the difference in time.
pub const OF_TIME: Range<usize> = 15..COUNT;
/// Those that fresh games measure again: White's need to win, by rating and speed, and a halving of the time.
pub const MEASURED_AFRESH: [usize; 4] = [11, 12, 13, 15];
/// The standard deviation of each weight's prior. Main effects are free, and their interplay is held to a likely size.
pub const PRIOR: [f64; COUNT] = [
    2.0, 1.0, 1.0, 0.5, 0.1, 0.2, 0.3, 0.1, 0.2, // Anybody's wins
    1.0, 0.1, // The first move
    1.0, 0.1, 0.1, 0.3, // The need to win
    2.0, 0.5, 0.1, 0.3, 0.2, 1.0, 1.0, 0.3, 0.5, // Time
];

pub type Traits = [f64; COUNT];

/// Whose win it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    White,
    Black,
    /// White, in an Armageddon.
    MustWin,
    /// A player who is as likely to have either colour.
    Either,
}

/// What a clock gives.
#[derive(Clone, Copy)]
pub struct Time {
    /// For 40 moves, by which the cost of time is stated.
    pub usual: Allowance,
    /// For 60, since games are decided on the clock when they are long.
    long: Allowance,
    /// The seconds for each move from 41 to 80, which keep a flag from falling.
    late_bonus: f64,
}

impl Time {
    pub fn of(clock: &TimeControl) -> Time {
        let [usual, long, longest] = [40, 60, 80].map(|moves| Allowance::over(clock, moves));
        Time { usual, long, late_bonus: (longest.bonus - usual.bonus) / 40_000.0 }
    }

    pub fn with_base_share(self, share: f64) -> Time {
        Time { usual: self.usual.with_base_share(share), long: self.long.with_base_share(share), ..self }
    }

    pub fn seconds(self) -> f64 {
        self.long.total().max(1.0) / 1000.0
    }
}

/// The times are that side's and then the other's. Beyond what was measured, the nearest game stands in.
pub fn traits(rating: f64, pace: f64, times: [Time; 2], seat: Seat) -> Traits {
    let rating = rating.clamp(*RATINGS.start(), *RATINGS.end());
    let (class, mastery) = ((rating - 2000.0) / 800.0, ((rating - 2000.0) / 800.0).max(0.0).powi(2));
    let longer = times[0].seconds().max(times[1].seconds());
    let seconds = times.map(|time| time.seconds() * longer.clamp(*SECONDS.start(), *SECONDS.end()) / longer);
    let leisure = libm::log2((seconds[0] * seconds[1]).sqrt() / 300.0) / 2.0;
    let exposure = libm::exp(-f64::midpoint(times[0].late_bonus, times[1].late_bonus)) - 0.4;
    let slowness = libm::log(pace);

    let first_move = match seat {
        Seat::White | Seat::MustWin => 1.0,
        Seat::Black => -1.0,
        Seat::Either => 0.0,
    };
    let need = f64::from(seat == Seat::MustWin);

    let halvings = libm::log2(seconds[0] / seconds[1]);
    // Each halving costs more than the one before.
    let haste = (180.0 / seconds[1]).sqrt() - (180.0 / seconds[0]).sqrt();
    // Time that comes a move at a time cannot be spent on one hard position.
    let [own_drip, other_drip] = times.map(|time| (time.long.bonus / 1000.0 / time.seconds()).powi(2));
    let anybody =
        [1.0, class, leisure, mastery, class * leisure, mastery * leisure, exposure, exposure * class, slowness];
    let colour = [first_move, first_move * class, need, need * class, need * leisure, need * mastery];
    let by_halving = [1.0, class, class * class, exposure, slowness].map(|factor| factor * halvings);
    let by_haste = [1.0, exposure, class].map(|factor| factor * haste);
    let all = [&anybody[..], &colour, &by_halving, &by_haste, &[other_drip - own_drip]].concat();
    all.try_into().expect("there are so many traits")
}
