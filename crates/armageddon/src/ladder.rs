//! Finds the rung at which an engine's moves lose as much as the players' do, from games against itself.
//!
//! The rungs are budgets that double, or levels. A few games on every other rung show where to look, and more games on
//! the five nearest rungs are fitted by a line, in the log of the mean loss.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use zeitnot_analysis::gains::{GainTally, Gains};
use zeitnot_stats::{FittedLine, Z_95, student_95};

use crate::{Bounded, Error, Resampler};

/// Base-2 logarithms of the base budget. Below the first, a move has too few nodes to look at every reply.
pub const BUDGETS: Span = Span { least: 10, first: 16, most: 24 };
pub const RUNG_GAMES: usize = 40;
const SCOUTING_GAMES: usize = 12;
/// The fit takes this many rungs on each side of the middle one.
const REACH: u32 = 2;
const MOST_FITS: usize = 4;

/// The rungs that there are, and the one to try first.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub least: u32,
    pub first: u32,
    pub most: u32,
}

/// Some games' gains.
#[derive(Clone, Debug)]
pub struct Sample {
    pub gains: Gains,
    /// Each game's total gain and moves. Of shipped players, only the summary is known.
    games: Vec<(f64, f64)>,
}

impl Sample {
    /// None unless two games have a move that counts.
    pub fn of(games: &[Vec<i16>]) -> Option<Sample> {
        let mut tally = GainTally::default();
        games.iter().for_each(|gains| tally.add_game(gains));
        let total = |gains: &Vec<i16>| (gains.iter().copied().map(f64::from).sum(), gains.len() as f64);
        Some(Sample {
            gains: tally.gains()?,
            games: games.iter().filter(|gains| !gains.is_empty()).map(total).collect(),
        })
    }

    pub fn summarised(gains: Gains) -> Sample {
        Sample { gains, games: Vec::new() }
    }

    /// In centipawns a move.
    pub fn loss(&self) -> Bounded {
        Bounded::with_error(-self.gains.mean_gain, self.gains.standard_error)
    }

    fn resampled_mean(&self, resampler: &mut Resampler) -> f64 {
        let Gains { mean_gain, standard_error, games, .. } = self.gains;
        if self.games.is_empty() {
            return mean_gain + standard_error * resampler.normal();
        }
        let (sum, moves) = resampler.pick(&self.games).fold((0.0, 0.0), |all, game| (all.0 + game.0, all.1 + game.1));
        // Resampling understates the error of few games, by as much as the normal curve does beside Student's.
        let stretch = student_95(games - 1) / Z_95 * (games as f64 / (games - 1) as f64).sqrt();
        mean_gain + stretch * (sum / moves - mean_gain)
    }
}

/// Where the players stand among the rungs.
pub struct Matched {
    pub at: f64,
    /// The 95% interval, from resampling the players' games and the engine's. None if they do not bound it.
    pub interval: Option<(f64, f64)>,
    /// Those that were fitted.
    pub rungs: Vec<(u32, Sample)>,
}

/// Plays one more game on each of those rungs, and gives each game's gains.
pub type Source<'s> = &'s mut dyn FnMut(&[u32]) -> Result<Vec<Vec<i16>>, Error>;

pub struct Ladder<'s> {
    span: Span,
    source: Source<'s>,
    played: BTreeMap<u32, Vec<Vec<i16>>>,
}

impl<'s> Ladder<'s> {
    pub fn new(span: Span, source: Source<'s>) -> Ladder<'s> {
        Ladder { span, source, played: BTreeMap::new() }
    }

    /// Steps two rungs at a time until it has passed the players, and gives the rung between the last two.
    pub fn scout(&mut self, players: &Sample) -> Result<u32, Error> {
        let (mut rung, mut was_better) = (self.span.first, None);
        loop {
            let is_better = self.fill(rung..=rung, SCOUTING_GAMES)?[0].1.gains.mean_gain > players.gains.mean_gain;
            let next = if is_better { rung.saturating_sub(2) } else { rung + 2 };
            if was_better == Some(!is_better) || !(self.span.least..=self.span.most).contains(&next) {
                return Ok(rung.midpoint(next));
            }
            (rung, was_better) = (next, Some(is_better));
        }
    }

    /// Fits the rungs around `middle`, and moves on while the players are at their edge.
    pub fn settle(&mut self, mut middle: u32, players: &Sample) -> Result<Matched, Error> {
        let inner = |rung: u32, span: Span| rung.clamp(span.least + REACH, span.most - REACH);
        for fit in 1.. {
            middle = inner(middle, self.span);
            let rungs = self.fill(middle - REACH..=middle + REACH, RUNG_GAMES)?;
            let at = crossing(&rungs, players, |sample| sample.gains.mean_gain).ok_or_else(|| {
                Error::Calibration(
                    "more nodes do not improve this engine's moves, so it cannot be calibrated; give --nodes"
                        .to_owned(),
                )
            })?;
            let nearest = inner(at.round() as u32, self.span);
            if nearest.abs_diff(middle) < REACH || fit == MOST_FITS {
                return Ok(Matched { at, interval: interval(at, &rungs, players), rungs });
            }
            middle = nearest.clamp(middle - REACH, middle + REACH);
        }
        unreachable!("the fits are counted")
    }

    /// Plays until each of those rungs has that many games.
    fn fill(&mut self, rungs: RangeInclusive<u32>, games: usize) -> Result<Vec<(u32, Sample)>, Error> {
        let lacking = |rung: u32| games.saturating_sub(self.played.get(&rung).map_or(0, Vec::len));
        let plan: Vec<u32> = rungs.clone().rev().flat_map(|rung| std::iter::repeat_n(rung, lacking(rung))).collect();
        for (&rung, gains) in plan.iter().zip((self.source)(&plan)?) {
            self.played.entry(rung).or_default().push(gains);
        }
        let samples: Option<_> = rungs.map(|rung| Some((rung, Sample::of(&self.played[&rung])?))).collect();
        samples.ok_or_else(|| {
            Error::Calibration(
                "these openings lead to no undecided moves from 9 to 60, which calibration needs".to_owned(),
            )
        })
    }
}

/// None if the higher rungs are no better.
fn crossing(rungs: &[(u32, Sample)], players: &Sample, mut mean: impl FnMut(&Sample) -> f64) -> Option<f64> {
    // A rung's own error goes with its luck in blunders, so it would be a biased weight.
    let points: Vec<_> =
        rungs.iter().map(|(rung, sample)| (f64::from(*rung), straightened(mean(sample)), 1.0)).collect();
    let line = FittedLine::least_squares(points.into_iter()).filter(|line| line.slope() > 0.0)?;
    Some(line.crossing(straightened(mean(players)), 0.0).at)
}

fn interval(at: f64, rungs: &[(u32, Sample)], players: &Sample) -> Option<(f64, f64)> {
    /// In rungs. An interval that reaches further says nothing.
    const FURTHEST: f64 = 12.0;
    let resampled = Resampler::repeat(|resampler| {
        crossing(rungs, players, |sample| sample.resampled_mean(resampler)).unwrap_or(f64::INFINITY)
    });
    let Bounded { low, high, .. } = Bounded::among(at, resampled);
    (at - low < FURTHEST && high - at < FURTHEST).then_some((low, high))
}

/// Each rung saves the same share of the loss, so its logarithm lies on a line. This is one that goes on through zero,
/// which the loss of a strong engine can reach.
pub fn straightened(gain: f64) -> f64 {
    const SMALL_LOSS: f64 = 3.0;
    libm::asinh(gain / SMALL_LOSS)
}

#[cfg(test)]
pub(crate) mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// Climbs on made-up games, in which a doubling saves 30% of the loss, and some games are far sharper than others.
    pub fn simulate(hidden: f64, seed: u64) -> Result<Matched, Error> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut game = |rung: f64| -> Vec<i16> {
            let mean = 20.0 * 0.7f64.powf(rung - 16.0) * rng.random_range(0.3..1.7);
            (0..rng.random_range(10..30)).map(|_| (mean * rng.random::<f64>().ln()).round() as i16).collect()
        };
        let players = Sample::of(&(0..40).map(|_| game(hidden)).collect::<Vec<_>>()).unwrap();
        let mut source = |plan: &[u32]| Ok(plan.iter().map(|&rung| game(rung.into())).collect());
        let mut ladder = Ladder::new(BUDGETS, &mut source);
        let middle = ladder.scout(&players)?;
        ladder.settle(middle, &players)
    }

    #[test]
    fn intervals_hold_a_hidden_budget_though_a_games_moves_are_alike() {
        let holds = |&seed: &u64| {
            let hidden = 13.0 + seed as f64 / 20.0;
            let (low, high) = simulate(hidden, seed).unwrap().interval.unwrap();
            (low..=high).contains(&hidden) && high - low < 1.5
        };
        let held = (0..100).filter(holds).count();
        println!("{held} of 100 intervals hold the hidden budget");
        assert!(held >= 89);
    }
}
