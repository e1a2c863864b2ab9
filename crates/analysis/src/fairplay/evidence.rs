//! What one player's moves say under a baseline, in a size that does not grow with their games.

use std::ops::AddAssign;

use serde::Serialize;
use zeitnot_stats::{Estimate, Surplus, Z_95, chance_of_any, z_of_either};

use super::model::{SKILL_UNIT, Weighed};
use super::turn::Turn;
use super::{Baseline, Dilemma, FEWEST_MOVES, Judged, format_1};
use crate::scoring::LISTED;

/// The likelihood is kept at ratings from 0 to 4000, and at shares of moves from an engine in even steps from 0 to 1.
const STEP: f64 = 100.0;
const STEPS: usize = 41;
/// Before any move is seen, a rating is taken to be the pool's mean with this deviation, which is a little more than
/// that of all tournament players.
const PRIOR_DEVIATION: f64 = 500.0;
/// A junior's rating may well be out of date by these points. This share of players is taken to be so much stronger
/// than even the spread between real players allows.
pub(super) const LAG: f64 = 200.0;
const LAGGING: f64 = 0.05;
/// In centipawns.
pub(super) const MISTAKE: i32 = 100;
/// A best move is hard if at most this share of players find it, and matters if it leads by so many centipawns.
const HARD: (f64, i32) = (0.4, 40);

#[derive(Clone, Debug)]
pub struct Evidence {
    pub games: u64,
    pub moves: u64,
    /// Those that were made with a known rating, which alone can be held against it.
    pub rated_moves: u64,
    rating_sum: f64,
    skill: [Surplus; STEPS],
    /// The signs of help, and the same for a player who is stronger by [`LAG`].
    signs: [Surplus; 2],
    /// The log-likelihood of each share, beside that of none.
    shares: [f64; STEPS],
    picks: [Pick; LISTED + 1],
    pub(super) mistakes: Deeds,
    pub(super) hard: Deeds,
}

/// How many moves had one rank in the engine's list, and how many an honest player's would have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Pick {
    pub played: u64,
    pub expected: f64,
}

/// How often something could have been done, was done, and would be by an honest player.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Deeds {
    pub chances: u64,
    pub done: u64,
    pub expected: f64,
}

/// What one move says.
#[derive(Clone, Copy)]
pub struct Shown {
    /// The shares of honest players who play it, and who play the best move.
    pub(super) played_by: f64,
    pub(super) best_by: f64,
    /// How many times likelier it is from an engine.
    pub(super) ratio: f64,
}

/// A player's earlier games, beside the present ones.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Earlier {
    pub games: u64,
    pub moves: u64,
    pub rating_estimate: Option<u32>,
    /// Of the earlier games, beside honest players.
    pub z: Option<f64>,
    /// The chance that an honest player's signs of help rise so much.
    pub p_value: Option<f64>,
}

impl Default for Evidence {
    fn default() -> Evidence {
        let (skill, shares) = ([Surplus::default(); STEPS], [0.0; STEPS]);
        let (signs, picks, mistakes, hard) = Default::default();
        Evidence { games: 0, moves: 0, rated_moves: 0, rating_sum: 0.0, skill, signs, shares, picks, mistakes, hard }
    }
}

impl AddAssign<&Evidence> for Evidence {
    fn add_assign(&mut self, other: &Evidence) {
        self.games += other.games;
        self.moves += other.moves;
        self.rated_moves += other.rated_moves;
        self.rating_sum += other.rating_sum;
        self.skill.iter_mut().zip(other.skill).for_each(|(own, other)| *own += other);
        self.signs.iter_mut().zip(other.signs).for_each(|(own, other)| *own += other);
        self.shares.iter_mut().zip(other.shares).for_each(|(own, other)| *own += other);
        for (own, other) in self.picks.iter_mut().zip(other.picks) {
            *own = Pick { played: own.played + other.played, expected: own.expected + other.expected };
        }
        self.mistakes.add(other.mistakes);
        self.hard.add(other.hard);
    }
}

impl Deeds {
    fn add(&mut self, other: Deeds) {
        self.chances += other.chances;
        self.done += other.done;
        self.expected += other.expected;
    }
}

impl Evidence {
    /// With what each dilemma says, if there is a rating and the baseline reads those.
    pub fn of_game(baseline: &Baseline, judged: &Judged, rating: Option<u32>) -> (Evidence, Vec<Shown>) {
        let (mut evidence, rating) = (Evidence { games: 1, ..Evidence::default() }, rating.map(f64::from));
        let Some(helper) = &baseline.helper else {
            for menu in judged.choices.iter().filter(|choice| choice.is_comparable()).map(format_1::menu) {
                // Its first trait is the cost, and its one sign of help is a low cost.
                let thrift = |_: &[f64]| menu.options.iter().map(|traits| -traits[0]).collect();
                evidence.add_move(&baseline.model.weigh(&menu), rating, thrift);
            }
            return (evidence, Vec::new());
        };
        let add = |dilemma: &Dilemma| {
            let turn = Turn::of(&baseline.model, helper, dilemma);
            let chances = evidence.add_move(&turn.weighed, rating, |chances| turn.signs(chances))?;
            Some(evidence.add_dilemma(dilemma, &turn, &chances))
        };
        let shown = judged.dilemmas.iter().filter_map(add).collect();
        (evidence, shown)
    }

    /// Gives the options' chances at the rating.
    fn add_move(
        &mut self,
        weighed: &Weighed,
        rating: Option<f64>,
        signs: impl Fn(&[f64]) -> Vec<f64>,
    ) -> Option<Vec<f64>> {
        self.moves += 1;
        for (step, skill) in self.skill.iter_mut().enumerate() {
            *skill += weighed.skill_shown(&weighed.chances(step as f64 * STEP));
        }
        let rating = rating?;
        self.rated_moves += 1;
        self.rating_sum += rating;
        let [chances, if_underrated] = [rating, rating + LAG].map(|rating| weighed.chances(rating));
        for (sum, chances) in self.signs.iter_mut().zip([&chances, &if_underrated]) {
            *sum += weighed.surplus(&signs(chances), chances);
        }
        self.picks[weighed.chosen.min(LISTED)].played += 1;
        chances.iter().enumerate().for_each(|(option, chance)| self.picks[option.min(LISTED)].expected += chance);
        Some(chances)
    }

    fn add_dilemma(&mut self, dilemma: &Dilemma, turn: &Turn, chances: &[f64]) -> Shown {
        let ratio = turn.ratio(chances);
        for (step, sum) in self.shares.iter_mut().enumerate() {
            *sum += (turn.leisure * step as f64 / (STEPS - 1) as f64 * (ratio - 1.0)).max(-0.999).ln_1p();
        }
        let is_mistake = |option: usize| turn.losses[option] >= MISTAKE;
        let expected = (0..chances.len()).filter(|&option| is_mistake(option)).map(|option| chances[option]).sum();
        self.mistakes.add(Deeds { chances: 1, done: is_mistake(turn.weighed.chosen).into(), expected });
        if chances[0] <= HARD.0 && turn.losses.get(1) >= Some(&HARD.1) {
            self.hard.add(Deeds { chances: 1, done: (dilemma.played == 0).into(), expected: chances[0] });
        }
        Shown { played_by: chances[turn.weighed.chosen], best_by: chances[0], ratio }
    }

    /// The mean of the ratings that the moves are held against.
    pub fn rating(&self) -> Option<f64> {
        (self.rated_moves > 0).then(|| self.rating_sum / self.rated_moves as f64)
    }

    /// For each listed rank, and then for all other moves.
    pub fn picks(&self) -> &[Pick] {
        &self.picks
    }

    /// By how many deviations the signs of help are over those of honest players of that rating.
    pub fn z(&self, baseline: &Baseline) -> Option<f64> {
        let [rated, underrated] = self.signs.map(|signs| self.z_of(signs, baseline));
        if baseline.knows_people() { Some(z_of_either(rated?, underrated?, LAGGING)) } else { rated }
    }

    pub(super) fn z_if_underrated(&self, baseline: &Baseline) -> Option<f64> {
        self.z_of(self.signs[1], baseline)
    }

    fn z_of(&self, signs: Surplus, baseline: &Baseline) -> Option<f64> {
        let rating = self.rating().filter(|_| signs.variance > 0.0)?;
        Some(baseline.spreads_at(rating).test_spread.z(signs))
    }

    /// The likeliest share of moves from an engine. Its interval is widened as honest players' spread is.
    pub fn engine_share(&self, baseline: &Baseline) -> Option<Estimate> {
        let factor = baseline.spreads_at(self.rating()?).test_spread.factor(self.signs[0].variance);
        let best = (0..STEPS).rev().max_by(|&a, &b| self.shares[a].total_cmp(&self.shares[b]))?;
        let fits = |step: &usize| self.shares[best] - self.shares[*step] <= factor * Z_95 * Z_95 / 2.0;
        let [value, low, high] =
            [best, (0..STEPS).find(fits)?, (0..STEPS).rfind(fits)?].map(|step| step as f64 / (STEPS - 1) as f64);
        baseline.knows_people().then_some(Estimate { value, low, high })
    }

    /// A player may change over time as much as players differ from each other, so that much is allowed for.
    pub(super) fn beside(&self, earlier: &Evidence, baseline: &Baseline) -> Option<Earlier> {
        let spread = baseline.spreads_at(self.rating()?).test_spread;
        let (now, then) = (self.signs[0], earlier.signs[0]);
        let variance = spread.factor(now.variance) / now.variance + spread.within / then.variance;
        let rise = (now.amount / now.variance - then.amount / then.variance) / variance.sqrt();
        let z = earlier.z(baseline).filter(|_| earlier.rated_moves >= FEWEST_MOVES);
        (earlier.games > 0).then(|| Earlier {
            games: earlier.games,
            moves: earlier.moves,
            rating_estimate: (earlier.moves >= FEWEST_MOVES).then(|| earlier.estimate(baseline).value.round() as u32),
            z,
            p_value: z.map(|_| chance_of_any(rise, 1)),
        })
    }

    /// The likeliest rating, from the moves alone. Its interval is for the player's real rating, so it allows for
    /// people whose moves look better or worse than their results.
    pub fn estimate(&self, baseline: &Baseline) -> Estimate {
        let prior = (SKILL_UNIT / PRIOR_DEVIATION).powi(2);
        // The slope and curvature of the log of the posterior.
        let shape = |step: usize| {
            let Surplus { amount, variance } = self.skill[step];
            let rating = step as f64 * STEP;
            let factor = baseline.spreads_at(rating).skill_spread.factor(variance);
            let level = (rating - baseline.model.centre) / SKILL_UNIT;
            (amount / factor - prior * level, variance / factor + prior)
        };
        let above = (1..STEPS).find(|&step| shape(step).0 <= 0.0).unwrap_or(STEPS - 1);
        let (before, after) = (shape(above - 1), shape(above));
        let along = if after.0 > 0.0 {
            1.0
        } else if before.0 > 0.0 {
            before.0 / (before.0 - after.0)
        } else {
            0.0
        };
        let value = ((above - 1) as f64 + along) * STEP;
        let reach = Z_95 * SKILL_UNIT / (before.1 + along * (after.1 - before.1)).sqrt();
        Estimate { value, low: (value - reach).max(0.0), high: value + reach }
    }
}
