//! The linear algebra of one connected group of players. Everything here is in log odds, not Elo.
//!
//! The information matrix of the ratings is the Laplacian of the graph of games. That is sparse, so systems are
//! solved by conjugate gradients and the matrix is never formed.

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
    pub fn new(white: usize, black: usize, results: Wdl, score: f64) -> Self {
        Self { white, black, results, score, expected: 0.5 }
    }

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
    pub links: Vec<Link>,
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
        Self { members, links: Vec::new(), ratings: zeros.clone(), diagonal: zeros.clone(), edge_pull: zeros }
    }

    pub fn newton_step(&mut self, edge: f64) -> Step {
        self.diagonal.fill(0.0);
        for link in &mut self.links {
            let expected = 1.0 / (1.0 + (self.ratings[link.black] - self.ratings[link.white] - edge).exp());
            link.expected = expected.clamp(1e-12, 1.0 - 1e-12);
            self.diagonal[link.white] += link.weight();
            self.diagonal[link.black] += link.weight();
        }
        let (slope, coupling) = (self.net(Link::surprise), self.net(Link::weight));
        self.edge_pull = self.solve(&coupling, FINE);
        Step {
            ratings: self.solve(&slope, FINE),
            edge_slope: self.links.iter().map(Link::surprise).sum::<f64>() - weighted_sum(&self.edge_pull, &slope),
            edge_information: self.links.iter().map(Link::weight).sum::<f64>()
                - weighted_sum(&self.edge_pull, &coupling),
        }
    }

    /// The change in ratings that goes with a change in the edge.
    pub fn moves(&self, step: Step, edge_step: f64) -> Vec<f64> {
        step.ratings.iter().zip(&self.edge_pull).map(|(step, pull)| step - pull * edge_step).collect()
    }

    pub fn advance(&mut self, moves: &[f64], scale: f64) {
        add_scaled(&mut self.ratings, moves, scale);
    }

    pub fn is_huge(&self) -> bool {
        self.members.len().saturating_mul(self.links.len()) > MAX_EXACT_WORK
    }

    /// The variance of a rating less the anchor's (or the average), if no game were drawn.
    pub fn variance(&self, place: usize, anchor: Option<usize>, edge_information: Option<f64>) -> f64 {
        if anchor == Some(place) {
            return 0.0;
        }
        if self.is_huge() {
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
        weighted_sum(&contrast, &self.solve(&contrast, COARSE)) + through_edge
    }

    /// Each player's total of `amount` as White, less their total as Black.
    fn net(&self, amount: impl Fn(&Link) -> f64) -> Vec<f64> {
        let mut totals = vec![0.0; self.members.len()];
        for link in &self.links {
            let amount = amount(link);
            totals[link.white] += amount;
            totals[link.black] -= amount;
        }
        totals
    }

    /// The vector, averaging zero, that the information matrix takes to `target`.
    fn solve(&self, target: &[f64], tolerance: f64) -> Vec<f64> {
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
            let image = self.net(|link| link.weight() * (direction[link.white] - direction[link.black]));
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
