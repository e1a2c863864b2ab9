//! The rating and the pace under which some people's games are likeliest.

use serde::Serialize;
use zeitnot_analysis::predict::Turn;
use zeitnot_people::{Appraisal, Model, Scout};
use zeitnot_rules::Game;
use zeitnot_stats::Estimate;

use crate::players::PlayersGame;
use crate::{Error, GameRunner, Players, Resampler};

/// More would narrow the rating by less than the model's own error.
const MOST_GAMES: usize = 200;
/// Openings are learned, and say little of strength.
const FIRST_PLY: usize = 10;
const RATINGS: Grid = Grid { first: 600.0, step: 200.0, count: 13 };
/// In doublings of the usual pace, as far as the surface was measured.
const PACES: Grid = Grid { first: -0.75, step: 0.25, count: 7 };
/// So that one slip of the mouse, or one broken connection, does not decide.
const LEAST_CHANCE: f32 = 1e-4;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Likeliest {
    pub source: String,
    pub games: u64,
    /// On FIDE's scale. The interval holds only the luck of these games.
    pub rating: Estimate,
    /// How many times as long as most people they take over a move. None if the games have no clocks.
    pub pace: Option<Estimate>,
}

/// The values that are tried.
struct Grid {
    first: f64,
    step: f64,
    count: usize,
}

impl Grid {
    fn values(&self) -> impl Iterator<Item = f64> {
        (0..self.count).map(|index| self.first + self.step * index as f64)
    }

    /// Each game has the log of its likelihood at each value. The peak is that of a parabola through the highest three.
    fn peak<'a>(&self, games: impl Iterator<Item = &'a Vec<f64>>) -> f64 {
        let mut sums = vec![0.0; self.count];
        games.for_each(|game| sums.iter_mut().zip(game).for_each(|(sum, part)| *sum += part));
        let best = (0..self.count).max_by(|&a, &b| sums[a].total_cmp(&sums[b])).unwrap_or(0);
        let past = match sums.get(best.wrapping_sub(1)).zip(sums.get(best + 1)) {
            Some((before, after)) => (after - before) / (2.0 * (2.0 * sums[best] - before - after)),
            None => 0.0,
        };
        self.first + self.step * (best as f64 + past)
    }

    fn estimate(&self, games: &[Vec<f64>]) -> Estimate {
        Estimate::among(self.peak(games.iter()), Resampler::repeat(|resampler| self.peak(resampler.pick(games))))
    }

    /// Over the turns that count, and at which `chance` has something to say.
    fn log_likelihoods(
        &self,
        taken: &PlayersGame,
        chance: impl Fn(&Appraisal, &Game, &Turn, f64) -> Option<f32>,
    ) -> Vec<f64> {
        let (mut game, mut scout) = (Game::new(taken.game.start().clone()), Scout::default());
        let mut sums = vec![0.0; self.count];
        for (ply, turn) in taken.turns.iter().enumerate() {
            if ply >= FIRST_PLY && taken.sides.contains(&game.position().turn()) {
                let appraisal = Model::shipped().appraise(&mut scout, &game);
                for (sum, value) in sums.iter_mut().zip(self.values()) {
                    let chance = chance(&appraisal, &game, turn, value).unwrap_or(1.0);
                    *sum += libm::log(chance.max(LEAST_CHANCE).into());
                }
            }
            game.play(turn.played);
        }
        sums
    }
}

pub fn likeliest(runner: &mut GameRunner, players: &Players) -> Result<Likeliest, Error> {
    let count = players.games.len().min(MOST_GAMES);
    let games: Vec<_> = (0..count).map(|index| &players.games[index * players.games.len() / count]).collect();
    let by_rating = runner.round("finding the players' rating", count as u64, |_, _, index| {
        Ok(RATINGS.log_likelihoods(games[index as usize], |appraisal, game, turn, rating| {
            let played = game.position().legal_moves().iter().position(|&legal| legal == turn.played)?;
            Some(appraisal.forecast(turn.situation.among_equals_of(rating as u32)).chances()[played])
        }))
    })?;
    let rating = RATINGS.estimate(&by_rating).map(f64::round);

    let timed: Vec<_> = games.iter().filter(|game| game.turns.iter().any(|turn| turn.seconds.is_some())).collect();
    let by_pace = runner.round("finding the players' pace", timed.len() as u64, |_, _, index| {
        Ok(PACES.log_likelihoods(timed[index as usize], |appraisal, _, turn, doublings| {
            let forecast = appraisal.forecast(turn.situation.among_equals_of(rating.value as u32));
            // Many clocks show whole seconds.
            let (time, seconds) = (forecast.thinking_time_at(libm::exp2(doublings) as f32)?, turn.seconds?.round());
            Some(time.share_within(seconds + 0.5) - time.share_within(seconds - 0.5))
        }))
    })?;
    let pace = (by_pace.len() > 1).then(|| PACES.estimate(&by_pace).map(libm::exp2));
    Ok(Likeliest { source: players.source.clone(), games: count as u64, rating, pace })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::tests::format_1_result;

    #[test]
    fn the_peak_lies_between_the_values_that_were_tried_or_at_an_end() {
        for (true_peak, found) in [(1730.0, 1730.0), (100.0, 600.0), (3400.0, 3000.0)] {
            let game: Vec<_> = RATINGS.values().map(|rating| -(rating - true_peak).powi(2)).collect();
            assert!((RATINGS.peak([&game].into_iter()) - found).abs() < 1e-6);
        }
        let stored = format_1_result("finding the players' rating");
        assert_eq!(Grid { count: 3, ..RATINGS }.peak([&stored].into_iter()), 850.0);
    }
}
