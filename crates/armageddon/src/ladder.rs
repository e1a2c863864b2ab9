//! Finds the budget at which the engine's moves lose as much as the players' do, from games against itself.
//!
//! The rungs are budgets that double. A few games on every other rung show where to look, and more games on the five
//! nearest rungs are fitted by a line, in the logs of the mean loss and of the budget.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use zeitnot_analysis::gains::{COUNTED_MOVES, GainTally, Gains};
use zeitnot_rules::{Color, TimeControl};
use zeitnot_stats::{Crossing, FittedLine};

use crate::clocks::{base_seconds, budget};
use crate::{Error, Lab};

/// Base-2 logarithms of the base budget. Below the first, a move has too few nodes to look at every reply.
const RUNGS: RangeInclusive<u32> = 10..=24;
const FIRST_RUNG: u32 = 16;
const SCOUTING_GAMES: u64 = 12;
const RUNG_GAMES: u64 = 40;
/// The fit takes this many rungs on each side of the middle one.
const REACH: u32 = 2;
const MOST_FITS: usize = 4;

/// How well the engine played with one budget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rung {
    pub nodes: u64,
    pub games: u64,
    pub moves: u64,
    pub mean_gain: f64,
    pub standard_error: f64,
}

/// The base budget that matches the players, with its 95% interval, and the rungs that it was fitted to.
pub struct Matched {
    pub nodes: u64,
    pub interval: Option<(u64, u64)>,
    pub rungs: Vec<Rung>,
}

struct Ladder<'l, 'a> {
    lab: &'l mut Lab<'a>,
    clock: &'l TimeControl,
    /// The games played on each rung, and their gains.
    rungs: BTreeMap<u32, (u64, GainTally)>,
}

pub fn climb(lab: &mut Lab, clock: &TimeControl, players: &Gains) -> Result<Matched, Error> {
    let mut ladder = Ladder { lab, clock, rungs: BTreeMap::new() };
    let mut middle = ladder.scout(players)?;
    for fit in 1.. {
        middle = middle.clamp(RUNGS.start() + REACH, RUNGS.end() - REACH);
        let rungs = ladder.fill(middle - REACH..=middle + REACH, RUNG_GAMES)?;
        let crossing = fit_rungs(&rungs, players)?;
        let nearest = (crossing.at.round() as u32).clamp(RUNGS.start() + REACH, RUNGS.end() - REACH);
        if nearest.abs_diff(middle) < REACH || fit == MOST_FITS {
            return conclude(crossing, rungs);
        }
        middle = nearest.clamp(middle - REACH, middle + REACH);
    }
    unreachable!("the fits are counted")
}

fn fit_rungs(rungs: &[Rung], players: &Gains) -> Result<Crossing, Error> {
    let straight: Vec<_> = rungs.iter().map(|rung| straightened(rung.mean_gain, rung.standard_error)).collect();
    // A rung's own error goes with its luck in blunders, so it would be a biased weight.
    let variance = straight.iter().map(|point| point.1).sum::<f64>() / rungs.len() as f64;
    let points = rungs.iter().zip(&straight).map(|(rung, point)| (f64::from(rung.nodes.ilog2()), point.0, variance));
    let line = FittedLine::least_squares(points).filter(|line| line.slope() > 0.0).ok_or_else(|| {
        Error::Calibration(
            "more nodes do not improve this engine's moves, so it cannot be calibrated; give --nodes".to_owned(),
        )
    })?;
    let (level, variance) = straightened(players.mean_gain, players.standard_error);
    Ok(line.crossing(level, variance))
}

/// Each doubling saves the same share of the loss, so its logarithm lies on a line. This is one that goes on through
/// zero, which the loss of a strong engine can reach. It comes with its variance.
fn straightened(gain: f64, error: f64) -> (f64, f64) {
    const SMALL_LOSS: f64 = 3.0;
    (libm::asinh(gain / SMALL_LOSS), error * error / (SMALL_LOSS * SMALL_LOSS + gain * gain))
}

fn conclude(crossing: Crossing, rungs: Vec<Rung>) -> Result<Matched, Error> {
    let (least, most) = (rungs[0].nodes, rungs[rungs.len() - 1].nodes);
    let nodes = |log: f64| libm::exp2(log).round() as u64;
    match nodes(crossing.at) {
        found if found < least / 2 => Err(Error::Calibration(format!(
            "these players' moves lose more than the engine's do with only {least} nodes a game, so it cannot stand in \
             for them; try a weaker --engine"
        ))),
        found if found > most * 2 => Err(Error::Calibration(format!(
            "these players' moves lose less than the engine's do with {most} nodes a game, so it cannot stand in for \
             them; try a stronger --engine"
        ))),
        found => Ok(Matched {
            nodes: found,
            interval: crossing.interval.map(|(low, high)| (nodes(low), nodes(high))),
            rungs,
        }),
    }
}

impl Ladder<'_, '_> {
    /// Steps two rungs at a time until it has passed the players, and gives the rung between the last two.
    fn scout(&mut self, players: &Gains) -> Result<u32, Error> {
        let (mut rung, mut was_better) = (FIRST_RUNG, None);
        loop {
            let is_better = self.fill(rung..=rung, SCOUTING_GAMES)?[0].mean_gain > players.mean_gain;
            let next = if is_better { rung - 2 } else { rung + 2 };
            if was_better == Some(!is_better) || !RUNGS.contains(&next) {
                return Ok(rung.midpoint(next));
            }
            (rung, was_better) = (next, Some(is_better));
        }
    }

    /// Plays until each of those rungs has that many games.
    fn fill(&mut self, rungs: RangeInclusive<u32>, games: u64) -> Result<Vec<Rung>, Error> {
        let lacking = |rung: u32| games.saturating_sub(self.rungs.get(&rung).map_or(0, |played| played.0)) as usize;
        let plan: Vec<u32> = rungs.clone().rev().flat_map(|rung| std::iter::repeat_n(rung, lacking(rung))).collect();
        let clock = self.clock;
        let results = self.lab.round("calibrating the engine", plan.len() as u64, |bench, job, index| {
            let budget = budget(clock, f64::from(1 << plan[index as usize]) / base_seconds(clock), 1.0)?;
            let record = bench.play(job, [budget.clone(), budget], Some(*COUNTED_MOVES.end()))?;
            bench.gains(job, &record.game, record.book_plies(), &Color::ALL)
        })?;
        for (&rung, gains) in plan.iter().zip(results) {
            let (played, tally) = self.rungs.entry(rung).or_default();
            *played += 1;
            tally.add_game(&gains);
        }
        rungs.map(|rung| self.summary(rung)).collect()
    }

    fn summary(&self, rung: u32) -> Result<Rung, Error> {
        let Gains { games, moves, mean_gain, standard_error, .. } = self.rungs[&rung].1.gains().ok_or_else(|| {
            Error::Calibration(
                "these openings lead to no undecided moves from 9 to 60, which calibration needs".to_owned(),
            )
        })?;
        let nodes = 1 << rung;
        self.lab
            .tell(&format!("With {nodes} nodes the engine's moves lose {:.1} centipawns ({games} games).", -mean_gain));
        Ok(Rung { nodes, games, moves, mean_gain, standard_error })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matched(players_loss: f64) -> Result<Matched, Error> {
        let rung = |log: u32| {
            let loss = 20.0 * 0.7f64.powi(log as i32 - 16);
            Rung { nodes: 1 << log, games: 40, moves: 3000, mean_gain: -loss, standard_error: loss / 15.0 }
        };
        let rungs: Vec<Rung> = (14..=18).map(rung).collect();
        let players =
            Gains { games: 200, moves: 7000, mean_gain: -players_loss, standard_error: 0.5, histogram: vec![] };
        conclude(fit_rungs(&rungs, &players)?, rungs)
    }

    #[test]
    fn a_loss_between_two_rungs_gives_the_budget_between_them() {
        let Matched { nodes, interval, .. } = matched(20.0 * 0.7f64.sqrt()).unwrap();
        let (low, high) = interval.unwrap();
        assert!(nodes.abs_diff(92_682) < 1000 && (70_000..nodes).contains(&low) && (nodes..125_000).contains(&high));
    }

    #[test]
    fn players_far_off_the_ladder_are_refused() {
        assert!(matched(90.0).is_err_and(|error| error.to_string().contains("weaker --engine")));
        assert!(matched(3.0).is_err_and(|error| error.to_string().contains("stronger --engine")));
    }
}
