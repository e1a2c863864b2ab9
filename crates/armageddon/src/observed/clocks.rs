//! What a real game's clocks say: whether they began unequal, and how they ran down.

use std::collections::BTreeMap;

use serde::Serialize;
use zeitnot_formats::pgn::PgnGame;
use zeitnot_rules::{ClockUnit, Color, TimeControl};

use crate::clocks::{Allowance, MOVES_A_GAME, from_tag};

/// Readings come after the first moves, so a smaller ratio may be only a long think. Six minutes to five is more.
const UNEQUAL: f64 = 1.15;
/// If even the longer clock shows such a share of the tag's base, both were running before the first moves.
const BOTH_RAN: std::ops::Range<f64> = 0.55..0.9;
const CHARTED_MOVES: usize = 80;

pub struct Clocks {
    /// How many times White's time for a game must be halved to be Black's. It is 0 for equal clocks.
    pub halvings: f64,
    /// White's and Black's seconds after each move, for as long as none is missing.
    readings: [Vec<f64>; 2],
}

impl Clocks {
    /// None if the game does not show both clocks.
    pub fn of(pgn: &PgnGame) -> Option<Clocks> {
        let readings = Color::ALL.map(|side| -> Vec<f64> {
            let own = pgn.plies().skip(usize::from(side != pgn.start().turn())).step_by(2);
            own.map_while(|ply| ply.clock().map(|left| left.as_secs_f64())).collect()
        });
        let tag = |name: &str| from_tag(pgn.tags.known(name)?);
        let halvings = match (tag("WhiteTimeControl"), tag("BlackTimeControl")) {
            (Some(white), Some(black)) if white.unit() == black.unit() => {
                Allowance::of(&white).halvings_to(Allowance::of(&black))
            }
            _ => from_readings(&readings, tag("TimeControl").filter(|tag| tag.unit() == ClockUnit::Milliseconds))?,
        };
        Some(Clocks { halvings, readings })
    }
}

fn from_readings(readings: &[Vec<f64>; 2], tag: Option<TimeControl>) -> Option<f64> {
    let first = [*readings[0].first()?, *readings[1].first()?];
    let (shorter, longer) = (first[0].min(first[1]), first[0].max(first[1]));
    let stage = tag.map(|tag| tag.stages()[0]);
    if shorter == 0.0 {
        return None;
    }
    if longer < UNEQUAL * shorter
        || stage.is_some_and(|stage| BOTH_RAN.contains(&(1000.0 * longer / stage.base as f64)))
    {
        return Some(0.0);
    }
    let increments = stage.map_or(0.0, |stage| f64::from(MOVES_A_GAME) * stage.increment as f64 / 1000.0);
    // Going berserk gives up the increment too, and then the clock never rises.
    let has_increment = |side: usize| first[side] == longer || readings[side].windows(2).any(|pair| pair[1] > pair[0]);
    let [white, black] = [0, 1].map(|side| first[side] + if has_increment(side) { increments } else { 0.0 });
    Some(libm::log2(white / black))
}

/// The mean seconds left after one move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TimeLeft {
    pub move_number: u32,
    pub games: u64,
    pub white_seconds: f64,
    pub black_seconds: f64,
}

/// Sums for each move, kept apart for each pair of starting clocks.
#[derive(Default)]
pub struct ClockTally(BTreeMap<[i32; 2], Vec<(u64, [f64; 2])>>);

impl ClockTally {
    pub fn add(&mut self, clocks: &Clocks) {
        let [white, black] = &clocks.readings;
        let Some((&first, &second)) = white.first().zip(black.first()) else { return };
        let sums =
            self.0.entry([first, second].map(|seconds| (4.0 * libm::log2(seconds.clamp(1.0, 1e5))).round() as i32));
        let sums = sums.or_insert_with(|| vec![(0, [0.0; 2]); CHARTED_MOVES]);
        for (sum, (white, black)) in sums.iter_mut().zip(white.iter().zip(black)) {
            *sum = (sum.0 + 1, [sum.1[0] + white, sum.1[1] + black]);
        }
    }

    /// For the commonest clocks, while a tenth of their games are still going on.
    pub fn time_left(&self) -> Vec<TimeLeft> {
        let Some(sums) = self.0.values().max_by_key(|sums| sums[0].0) else { return Vec::new() };
        let mean = |(move_number, &(games, [white, black])): (u32, &(u64, [f64; 2]))| TimeLeft {
            move_number,
            games,
            white_seconds: white / games as f64,
            black_seconds: black / games as f64,
        };
        (1..).zip(sums.iter().take_while(|sum| 10 * sum.0 >= sums[0].0)).map(mean).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_are_told_from_long_thinks_and_a_berserker_has_no_increment() {
        let ratio = |white: &[f64], black: &[f64], tag: &str| {
            from_readings(&[white.to_vec(), black.to_vec()], from_tag(tag))
                .map(|halvings| (100.0 * halvings.exp2()).round())
        };
        assert_eq!(ratio(&[299.0], &[239.0], ""), Some(125.0));
        assert_eq!(ratio(&[7196.0], &[6800.0], ""), Some(100.0));
        assert_eq!(ratio(&[135.0], &[106.0], "180+2"), Some(100.0));
        assert_eq!(ratio(&[180.0, 181.0], &[90.0, 89.0], "180+2"), Some(289.0));
        assert_eq!(ratio(&[180.0, 181.0], &[90.0, 91.0], "180+2"), Some(153.0));
        assert_eq!(ratio(&[180.0], &[], ""), None);
    }
}
