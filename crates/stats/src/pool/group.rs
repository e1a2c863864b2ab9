//! The linear algebra of one connected group of players. Everything here is in log odds, not Elo.
//!
//! The information matrix of the ratings is the Laplacian of the graph of games. That is sparse, so systems are
//! solved by conjugate gradients and the matrix is never formed.

use super::Pool;
use crate::Wdl;
use crate::linear::{add_scaled, weighted_sum};

/// An exact error costs one solution a player. Past this many players times pairings, that takes too long.
const MAX_EXACT_WORK: usize = 30_000_000;

/// The share of a system's squared residual that may remain, when solving for ratings and for an error.
const FINE: f64 = 1e-16;
const COARSE: f64 = 1e-7;

/// A pairing, between places in the group.
pub(super) struct Link {
    white: usize,
    black: usize,
    results: Wdl,
    /// White's score, kept away from a perfect one.
    score: f64,
    expected: f64,
}

impl Link {
    pub fn games(&self) -> f64 {
        self.results.games() as f64
    }

    pub fn draws(&self) -> f64 {
        self.results.draws as f64
    }

    /// The information in these games.
    pub fn weight(&self) -> f64 {
        self.games() * self.expected * (1.0 - self.expected)
    }

    /// White's points beyond those expected.
    fn surprise(&self) -> f64 {
        self.games() * (self.score - self.expected)
    }

    pub fn squared_surprise(&self) -> f64 {
        let Wdl { wins, draws, losses } = self.results;
        [(wins, 1.0), (draws, 0.5), (losses, 0.0)]
            .map(|(n, score)| n as f64 * (score - self.expected).powi(2))
            .iter()
            .sum()
    }
}

pub(super) struct Group {
    pub members: Vec<usize>,
    /// The information in each link. Nothing else of them is kept, to save memory.
    weights: Vec<f64>,
    /// Too large for exact errors.
    pub is_huge: bool,
    /// They average zero.
    pub ratings: Vec<f64>,
    /// The information in each player's own games.
    diagonal: Vec<f64>,
    /// How far each best rating falls when White's edge rises by one.
    edge_pull: Vec<f64>,
}

/// A group's part in a Newton step.
pub(super) struct Step {
    /// The change in ratings, if the edge stays as it is.
    ratings: Vec<f64>,
    /// The likelihood's slope and curvature along the edge, with the ratings following it.
    pub edge_slope: f64,
    pub edge_information: f64,
}

impl Group {
    pub fn new(members: Vec<usize>) -> Self {
        let zeros = vec![0.0; members.len()];
        Self {
            members,
            weights: Vec::new(),
            is_huge: false,
            ratings: zeros.clone(),
            diagonal: zeros.clone(),
            edge_pull: zeros,
        }
    }

    /// With the scores that the present ratings and that edge lead one to expect.
    pub fn links(&self, pool: &Pool, edge: f64) -> impl Iterator<Item = Link> {
        self.members.iter().flat_map(|&member| pool.pairings.with_white(member)).map(move |pairing| {
            let [white, black] = [pairing.white, pairing.black].map(|player| pool.seats[player].1);
            let expected = 1.0 / (1.0 + (self.ratings[black] - self.ratings[white] - edge).exp());
            let (score, expected) = (pool.finite_score(&pairing), expected.clamp(1e-12, 1.0 - 1e-12));
            Link { white, black, results: pairing.results, score, expected }
        })
    }

    pub fn newton_step(&mut self, pool: &Pool, edge: f64) -> Step {
        let [mut diagonal, mut slope] = [(); 2].map(|()| vec![0.0; self.members.len()]);
        let (mut weights, mut surprise) = (std::mem::take(&mut self.weights), 0.0);
        weights.clear();
        for link in self.links(pool, edge) {
            weights.push(link.weight());
            diagonal[link.white] += link.weight();
            diagonal[link.black] += link.weight();
            slope[link.white] += link.surprise();
            slope[link.black] -= link.surprise();
            surprise += link.surprise();
        }
        (self.weights, self.diagonal) = (weights, diagonal);
        let coupling = self.net(pool, |_, _| 1.0);
        self.edge_pull = self.solve(pool, &coupling, FINE);
        Step {
            ratings: self.solve(pool, &slope, FINE),
            edge_slope: surprise - weighted_sum(&self.edge_pull, &slope),
            edge_information: self.weights.iter().sum::<f64>() - weighted_sum(&self.edge_pull, &coupling),
        }
    }

    /// The change in ratings that goes with a change in the edge.
    pub fn moves(&self, step: Step, edge_step: f64) -> Vec<f64> {
        step.ratings.iter().zip(&self.edge_pull).map(|(step, pull)| step - pull * edge_step).collect()
    }

    pub fn advance(&mut self, moves: &[f64], scale: f64) {
        add_scaled(&mut self.ratings, moves, scale);
    }

    /// Once the ratings are final, only exact errors need the weights.
    pub fn settle(&mut self) {
        self.is_huge = self.members.len().saturating_mul(self.weights.len()) > MAX_EXACT_WORK;
        if self.is_huge {
            self.weights = Vec::new();
        }
    }

    /// The variance of a rating less the anchor's (or the average), if no game were drawn.
    pub fn variance(&self, pool: &Pool, place: usize, anchor: Option<usize>, edge_information: Option<f64>) -> f64 {
        if anchor == Some(place) {
            return 0.0;
        }
        if self.is_huge {
            return [Some(place), anchor].into_iter().flatten().map(|place| 1.0 / self.diagonal[place]).sum();
        }
        let mut contrast = vec![0.0; self.members.len()];
        contrast[place] = 1.0;
        match anchor {
            Some(anchor) => contrast[anchor] = -1.0,
            None => centre(&mut contrast),
        }
        let through_edge =
            edge_information.map_or(0.0, |information| weighted_sum(&contrast, &self.edge_pull).powi(2) / information);
        weighted_sum(&contrast, &self.solve(pool, &contrast, COARSE)) + through_edge
    }

    /// Each player's total as White, less their total as Black, of each link's weight times the `factor` of its places.
    fn net(&self, pool: &Pool, factor: impl Fn(usize, usize) -> f64) -> Vec<f64> {
        let (mut totals, mut weights) = (vec![0.0; self.members.len()], self.weights.iter());
        for (white, &member) in self.members.iter().enumerate() {
            for (pairing, weight) in pool.pairings.with_white(member).zip(&mut weights) {
                let black = pool.seats[pairing.black].1;
                let amount = weight * factor(white, black);
                totals[white] += amount;
                totals[black] -= amount;
            }
        }
        totals
    }

    /// The vector, averaging zero, that the information matrix takes to `target`.
    fn solve(&self, pool: &Pool, target: &[f64], tolerance: f64) -> Vec<f64> {
        let scaled = |residual: &[f64]| residual.iter().zip(&self.diagonal).map(|(r, d)| r / d).collect::<Vec<_>>();
        let (mut solution, mut residual) = (vec![0.0; target.len()], target.to_vec());
        // The matrix only yields vectors that average zero, and rounding may have nudged the target off that.
        centre(&mut residual);
        let mut direction = scaled(&residual);
        let mut size = weighted_sum(&residual, &direction);
        let enough = (size * tolerance).max(FINE * FINE);
        for _ in 0..2 * target.len() + 20 {
            if size <= enough {
                break;
            }
            let image = self.net(pool, |white, black| direction[white] - direction[black]);
            let length = size / weighted_sum(&direction, &image);
            add_scaled(&mut solution, &direction, length);
            add_scaled(&mut residual, &image, -length);
            let mut next = scaled(&residual);
            let next_size = weighted_sum(&residual, &next);
            add_scaled(&mut next, &direction, next_size / size);
            (direction, size) = (next, next_size);
        }
        centre(&mut solution);
        solution
    }
}

fn centre(vector: &mut [f64]) {
    let mean = vector.iter().sum::<f64>() / vector.len() as f64;
    vector.iter_mut().for_each(|value| *value -= mean);
}
