//! A position as the judge and the model of people both see it, and what was played there.

use serde::{Deserialize, Serialize};
use zeitnot_people::{Model, Scout};
use zeitnot_rules::{Game, Move};

use super::Choice;
use crate::accuracy::SCORE_LIMIT;
use crate::predict::Turn;
use crate::scoring::{Analysis, LISTED, Subject};

/// The moves outside the judge's list that stand by themselves. The rest count as one.
const OTHERS: usize = 3;
/// The chances are forecast at the equals of these FIDE ratings, so that nothing here depends on the player's own.
const RATINGS: [u32; 2] = [1400, 2400];
const LEAST_CHANCE: f32 = 1e-5;

/// Journals and the store hold this form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dilemma {
    /// From 0.
    pub ply: usize,
    pub move_number: u32,
    /// On the board, of both sides.
    pub men: u32,
    /// Those of the judge's list, in centipawns, the best first.
    pub scores: Vec<i32>,
    /// The listed moves, then the likeliest others, and last all the rest.
    pub prospects: Vec<Prospect>,
    /// The played move's place among those, and its score.
    pub played: usize,
    pub score: i32,
    /// The judge's first choice, as a move's bits.
    pub best: u16,
    pub timing: Option<Timing>,
}

/// A move, or several that count as one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prospect {
    pub moves: usize,
    /// The logarithm of its chance with a weak player, and with a strong one.
    pub logs: [f32; 2],
    /// The centipawns that it loses once the captures are played out.
    pub glance: i32,
}

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub taken: f32,
    /// The median that the model of people expects there.
    pub usual: f32,
    pub left: f32,
}

impl Dilemma {
    /// From an analysis by [`Method::Contests`](crate::scoring::Method::Contests). None if it is not of this game.
    pub fn all_of(subject: &Subject, analysis: &Analysis, turns: &[Turn], scout: &mut Scout) -> Option<Vec<Dilemma>> {
        let (mut game, mut dilemmas) = (Game::new(subject.game.start().clone()), Vec::new());
        for (scored, choice) in analysis.moves.iter().zip(Choice::all_of(subject, analysis)?) {
            subject.game.moves().get(game.moves().len()..scored.ply)?.iter().for_each(|&played| game.play(played));
            if choice.is_comparable() {
                let played = *scored.choice()?.replay(game.position()).first()?;
                let firsts = scored.lines.iter().filter_map(|line| line.replay(game.position()).first().copied());
                let listed: Vec<_> = firsts.filter(|&one| choice.rank.is_some() || one != played).collect();
                dilemmas.push(Dilemma::of(&game, &choice, &listed, played, turns.get(scored.ply)?, scout));
            }
        }
        Some(dilemmas)
    }

    fn of(game: &Game, choice: &Choice, listed: &[Move], played: Move, turn: &Turn, scout: &mut Scout) -> Dilemma {
        let (legal, appraisal) = (game.position().legal_moves(), Model::shipped().appraise(scout, game));
        let forecasts = RATINGS.map(|rating| appraisal.forecast(turn.situation.among_equals_of(rating)));
        let chances = forecasts.each_ref().map(|forecast| forecast.chances());
        let rank = |at: usize| listed.iter().position(|&one| one == legal[at]).unwrap_or(listed.len());
        let mut order: Vec<_> = (0..legal.len()).collect();
        let chance = |at: usize| chances[0][at] + chances[1][at];
        order.sort_by(|&a, &b| rank(a).cmp(&rank(b)).then(chance(b).total_cmp(&chance(a))));
        let (alone, rest) = order.split_at(order.len().min(listed.len() + OTHERS));
        let prospect = |group: &[usize]| Prospect {
            moves: group.len(),
            logs: chances.each_ref().map(|all| group.iter().map(|&at| all[at]).sum::<f32>().max(LEAST_CHANCE).ln()),
            glance: appraisal.loss_at_a_glance(group[0]),
        };
        let medians = forecasts.map(|forecast| forecast.thinking_time().map(|time| time.quantile(0.5)));
        let timing = || {
            let (usual, left) = ((medians[0]? * medians[1]?).sqrt(), turn.situation.clocks?.left[0]);
            Some(Timing { taken: turn.seconds?, usual, left })
        };
        Dilemma {
            ply: game.moves().len(),
            move_number: choice.move_number,
            men: choice.men,
            scores: choice.listed.iter().map(|one| one.score).collect(),
            prospects: alone.chunks(1).chain(rest.chunks(rest.len().max(1))).map(prospect).collect(),
            played: alone.iter().position(|&at| legal[at] == played).unwrap_or(alone.len()),
            score: choice.score,
            best: listed[0].to_bits(),
            timing: timing(),
        }
    }

    /// Whether it is such as [`Dilemma::all_of`] gives.
    pub fn is_sound(&self) -> bool {
        (1..=self.prospects.len().min(LISTED)).contains(&self.scores.len())
            && self.played < self.prospects.len()
            && self.scores.iter().chain([&self.score]).all(|score| (-SCORE_LIMIT..=SCORE_LIMIT).contains(score))
    }

    /// In centipawns, and never negative.
    pub fn loss(&self) -> i32 {
        (self.scores[0] - self.score).max(0)
    }
}
