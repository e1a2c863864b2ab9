//! A closer look at the few moves that come to mind: what each loses, and how deep one must search to see that.

use serde::{Deserialize, Serialize};
use zeitnot_engine::Scout;
use zeitnot_rules::Game;

use crate::glance::{Glance, MATE, centipawns};

const MOST_CANDIDATES: usize = 5;
const LEAST_CHANCE: f32 = 0.03;
/// Another ply is begun while the look has taken fewer nodes than this.
const NODES: u64 = 220;
const DEEPEST: u32 = 8;

/// Journals of training hold it, and there are millions, so its parts have no names there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate(
    /// Its place among the legal moves.
    pub u8,
    /// Its score at each depth from 1.
    pub Vec<i16>,
);

/// `chances` are the policy's for a usual player. The likeliest move comes first, and all are searched equally deep.
pub(crate) fn look(scout: &mut Scout, game: &Game, glances: &[Glance], chances: &[f32]) -> Vec<Candidate> {
    let mut order: Vec<usize> = (0..chances.len()).collect();
    order.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));
    let soundest = order.iter().copied().rev().max_by_key(|&index| glances[index].settled);
    order.truncate(order.iter().take(MOST_CANDIDATES).filter(|&&index| chances[index] >= LEAST_CHANCE).count());
    order.extend(soundest.filter(|index| !order.contains(index)));
    let mut candidates: Vec<_> =
        order.iter().map(|&index| Candidate(index as u8, vec![glances[index].settled])).collect();
    let legal = game.position().legal_moves();
    scout.survey(game, |survey| {
        for depth in 2..=if order.len() > 1 { DEEPEST } else { 3 } {
            for Candidate(index, scores) in &mut candidates {
                scores.push(centipawns(survey.see(Some(legal[usize::from(*index)]), depth).score));
            }
            if survey.nodes() >= NODES {
                break;
            }
        }
    });
    candidates
}

impl Candidate {
    pub fn index(&self) -> usize {
        self.0.into()
    }

    /// At the greatest depth.
    pub(crate) fn score(&self) -> i32 {
        self.1.last().map_or(-MATE, |&score| score.into())
    }

    /// Beside the best of them all, at each depth.
    pub(crate) fn losses(&self, all: &[Candidate]) -> Vec<i32> {
        let best = |depth: usize| all.iter().map(|other| other.1[depth]).max().unwrap_or(0);
        self.1.iter().enumerate().map(|(depth, &score)| i32::from(best(depth)) - i32::from(score)).collect()
    }
}
