//! Finds the rung at which an engine's moves lose as much as the players' do, from games against itself.
//!
//! The rungs are budgets that double, or levels. A few games on every other rung show where to look, and more games on
//! the five nearest rungs are fitted by a line: each saves about as many centipawns as the last.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use zeitnot_analysis::gains::{GainTally, Gains};
use zeitnot_stats::{Estimate, FittedLine, Z_95, student_95};

use crate::{Error, Resampler};

/// Base-2 logarithms of the base budget. Below the first, a move has too few nodes to look at every reply.
pub const BUDGETS: Span = Span { least: 10, first: 16, most: 24 };
pub const RUNG_GAMES: usize = 40;
const SCOUTING_GAMES: usize = 12;
/// The fit takes this many rungs on each side of the middle one.
const REACH: u32 = 2;
/// The line's height at the middle rung. The loss flattens towards both ends of the ladder, which would shift the answer
/// by up to 0.3 rungs if the weights were equal.
const HEIGHT_WEIGHTS: [f64; 2 * REACH as usize + 1] = [0.0625, 0.25, 0.375, 0.25, 0.0625];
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
    pub fn loss(&self) -> Estimate {
        Estimate::with_error(-self.gains.mean_gain, self.gains.standard_error)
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

    /// Whether the engine's moves on that rung lose less than the players', by so many games.
    pub fn is_better(&mut self, rung: u32, games: usize, players: &Sample) -> Result<bool, Error> {
        Ok(self.fill(rung..=rung, games)?[0].1.gains.mean_gain > players.gains.mean_gain)
    }

    /// Steps two rungs at a time until it has passed the players, and gives the rung between the last two.
    pub fn scout(&mut self, players: &Sample) -> Result<u32, Error> {
        let (mut rung, mut was_better) = (self.span.first, None);
        loop {
            let is_better = self.is_better(rung, SCOUTING_GAMES, players)?;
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
                return self.sharpen(Matched { at, interval: interval(at, &rungs, players), rungs }, players);
            }
            middle = nearest.clamp(middle - REACH, middle + REACH);
        }
        unreachable!("the fits are counted")
    }

    /// Doubles the games on the same rungs if the interval reaches beyond the next rung, unless the players' own games
    /// are too few for that to help.
    fn sharpen(&mut self, first: Matched, players: &Sample) -> Result<Matched, Error> {
        let is_narrow = first.interval.is_some_and(|(low, high)| first.at - low <= 1.0 && high - first.at <= 1.0);
        if is_narrow || players.gains.games <= RUNG_GAMES as u64 {
            return Ok(first);
        }
        let least = first.rungs[0].0;
        let rungs = self.fill(least..=least + 2 * REACH, 2 * RUNG_GAMES)?;
        Ok(match crossing(&rungs, players, |sample| sample.gains.mean_gain) {
            Some(at) => Matched { at, interval: interval(at, &rungs, players), rungs },
            None => first,
        })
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
    let points: Vec<_> = rungs.iter().map(|(rung, sample)| (f64::from(*rung), mean(sample), 1.0)).collect();
    let slope =
        FittedLine::least_squares(points.iter().copied()).map(|line| line.slope()).filter(|&slope| slope > 0.0)?;
    let height: f64 = points.iter().zip(HEIGHT_WEIGHTS).map(|(point, weight)| point.1 * weight).sum();
    Some(points[REACH as usize].0 + (mean(players) - height) / slope)
}

fn interval(at: f64, rungs: &[(u32, Sample)], players: &Sample) -> Option<(f64, f64)> {
    /// In rungs. An interval that reaches further says nothing.
    const FURTHEST: f64 = 12.0;
    let resampled = Resampler::repeat(|resampler| {
        crossing(rungs, players, |sample| sample.resampled_mean(resampler)).unwrap_or(f64::INFINITY)
    });
    let Estimate { low, high, .. } = Estimate::among(at, resampled);
    (at - low < FURTHEST && high - at < FURTHEST).then_some((low, high))
}

#[cfg(test)]
pub(crate) mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// Climbs on made-up games, in which the loss flattens towards both ends of the ladder, and some games are far sharper than others.
    pub fn simulate(hidden: f64, seed: u64) -> Result<Matched, Error> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut game = |rung: f64| -> Vec<i16> {
            let mean = (22.0 + 4.0 * (16.0 - rung) + 5.0 * (8.0 - rung / 2.0).tanh()) * rng.random_range(0.3..1.7);
            (0..rng.random_range(30..70)).map(|_| (mean * rng.random::<f64>().ln()).round() as i16).collect()
        };
        let players = Sample::of(&(0..40).map(|_| game(hidden)).collect::<Vec<_>>()).unwrap();
        let mut source = |plan: &[u32]| Ok(plan.iter().map(|&rung| game(rung.into())).collect());
        let mut ladder = Ladder::new(BUDGETS, &mut source);
        let middle = ladder.scout(&players)?;
        ladder.settle(middle, &players)
    }

    #[test]
    fn a_ladder_that_is_too_rough_gets_twice_the_games_if_the_players_have_enough() {
        let rung_games = |players: usize, roughness: i16| {
            let game =
                |index: usize, rung: u32| vec![5 * rung as i16 - 100 + roughness * (index % 2 * 2) as i16 - roughness];
            let players = Sample::of(
                &(0..players).map(|_| game(0, 16)).map(|gains| vec![gains[0] + roughness]).collect::<Vec<_>>(),
            );
            let mut source =
                |plan: &[u32]| Ok(plan.iter().enumerate().map(|(index, &rung)| game(index, rung)).collect());
            Ladder::new(BUDGETS, &mut source).settle(16, &players.unwrap()).unwrap().rungs[0].1.gains.games
        };
        assert_eq!([rung_games(60, 1), rung_games(60, 50), rung_games(20, 50)], [40, 80, 40]);
    }

    #[test]
    fn intervals_hold_a_hidden_budget_and_are_as_wide_as_the_estimates_scatter() {
        const TRIALS: u64 = 400;
        let (mut held, mut widths, mut squares) = (0, 0.0, 0.0);
        for seed in 0..TRIALS {
            let hidden = 14.0 + 4.0 * seed as f64 / TRIALS as f64;
            let Matched { at, interval, .. } = simulate(hidden, seed).unwrap();
            let (low, high) = interval.unwrap();
            held += u64::from((low..=high).contains(&hidden));
            (widths, squares) = (widths + high - low, squares + (at - hidden).powi(2));
        }
        let (width, scatter) = (widths / TRIALS as f64, (squares / TRIALS as f64).sqrt());
        // Both bounds are three standard errors: of a share of 95%, and of a deviation.
        assert!(held.abs_diff(380) <= 13, "{held} of {TRIALS}");
        assert!((width / (2.0 * Z_95 * scatter) - 1.0).abs() < 0.11, "{width} wide for a scatter of {scatter}");
        assert!(width < 1.5, "{width} rungs");
    }
}
