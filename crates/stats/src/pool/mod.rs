//! Fits ratings to a pool of players by maximum likelihood: White's expected score is the logistic curve of the
//! rating difference plus White's edge, and a draw is half a point.

mod graph;
mod group;
mod pairings;

use crate::elo::ELO_PER_LOGIT;
use crate::{Elo, Z_95};
use group::Group;
pub(crate) use pairings::{Pairing, Pairings};

/// White's edge is fitted only if the games tell as much about it as this many between equals who swap colours.
/// Less would leave it uncertain by over 200 Elo.
const MIN_GAMES_FOR_EDGE: f64 = 12.0;

/// The information in one game between equals.
const EVEN_GAME: f64 = 0.25;

/// The scatter of results is measured as if this many games without draws had been played too, so that a few drawn
/// games do not look certain.
const PRIOR_GAMES: f64 = 2.0;

const MAX_STEPS: usize = 200;

/// In log odds. A longer Newton step can overshoot into the curve's flat tail.
const LONGEST_STEP: f64 = 2.0;
const SHORTEST_STEP: f64 = 1e-8;

/// What is known of the players before they are rated.
struct Pool<'a> {
    pairings: &'a Pairings,
    /// Each player's group, and place in it.
    seats: Vec<(usize, usize)>,
    /// Players with the same number have taken points from each other, if only through others.
    circles: Vec<usize>,
    /// Each circle's games against the others.
    one_sided: Vec<u64>,
}

impl Pool<'_> {
    /// White's score. Players who won (or lost) all their games against the rest would be infinitely strong (or weak),
    /// so they are scored as if they had drawn one more.
    fn finite_score(&self, pairing: &Pairing) -> f64 {
        let margin = |[a, b]: [usize; 2]| 0.5 / (self.one_sided[a].min(self.one_sided[b]) + 1) as f64;
        let margin = circles_apart(pairing, &self.circles).map_or(0.0, margin);
        pairing.results.score().clamp(margin, 1.0 - margin)
    }
}

fn circles_apart(pairing: &Pairing, circles: &[usize]) -> Option<[usize; 2]> {
    Some([circles[pairing.white], circles[pairing.black]]).filter(|[a, b]| a != b)
}

pub(crate) struct Fit<'a> {
    pool: Pool<'a>,
    /// The players whom games connect, the largest group first.
    groups: Vec<Group>,
    edge: f64,
    /// How sharply the likelihood curves around the edge, if it was fitted.
    edge_information: Option<f64>,
    /// A game's variance, as a share of what it would be without draws.
    dispersion: f64,
}

impl<'a> Fit<'a> {
    pub fn new(players: usize, pairings: &'a Pairings) -> Self {
        let circles = graph::circles(players, pairings);
        let members = graph::groups(players, pairings);
        let mut seats = vec![(0, 0); players];
        for (group, members) in members.iter().enumerate() {
            members.iter().enumerate().for_each(|(place, &player)| seats[player] = (group, place));
        }
        let mut one_sided = vec![0; players];
        for pairing in pairings.iter() {
            circles_apart(&pairing, &circles)
                .into_iter()
                .flatten()
                .for_each(|circle| one_sided[circle] += pairing.results.games());
        }
        let (pool, groups) =
            (Pool { pairings, seats, circles, one_sided }, members.into_iter().map(Group::new).collect());
        let mut fit = Self { pool, groups, edge: 0.0, edge_information: Some(0.0), dispersion: 1.0 };
        fit.climb();
        fit.groups.iter_mut().for_each(Group::settle);
        fit.dispersion = fit.measure_dispersion();
        fit
    }

    /// Newton's method. Only the edge ties the groups together, so it is eliminated first.
    fn climb(&mut self) {
        for _ in 0..MAX_STEPS {
            let steps: Vec<_> = self.groups.iter_mut().map(|group| group.newton_step(&self.pool, self.edge)).collect();
            let information: f64 = steps.iter().map(|step| step.edge_information).sum();
            let mut edge_step = -self.edge;
            self.edge_information = self.edge_information.and(Some(information));
            if self.edge_information.is_some_and(|information| information >= MIN_GAMES_FOR_EDGE * EVEN_GAME) {
                edge_step = steps.iter().map(|step| step.edge_slope).sum::<f64>() / information;
            } else {
                self.edge_information = None;
            }
            let moves: Vec<_> =
                self.groups.iter().zip(steps).map(|(group, step)| group.moves(step, edge_step)).collect();
            let length = moves.iter().flatten().fold(edge_step.abs(), |length, step| length.max(step.abs()));
            let scale = (LONGEST_STEP / length).min(1.0);
            self.groups.iter_mut().zip(&moves).for_each(|(group, moves)| group.advance(moves, scale));
            self.edge += scale * edge_step;
            if length < SHORTEST_STEP {
                break;
            }
        }
    }

    /// A draw's squared surprise is, on average, a quarter less than that of the win or loss that it stands in for.
    fn measure_dispersion(&self) -> f64 {
        let (mut games, mut draws, mut surprise) = (0.0, 0.0, 0.0);
        for link in self.groups.iter().flat_map(|group| group.links(&self.pool, self.edge)) {
            games += link.games();
            draws += link.draws();
            surprise += link.squared_surprise();
        }
        // Each fitted number soaks up one game's worth of scatter.
        let fitted = self.pool.seats.len() - self.groups.len() + usize::from(self.edge_information.is_some());
        let free_share = (1.0 - fitted as f64 / games).max(0.0);
        let scatter = surprise + PRIOR_GAMES * EVEN_GAME;
        scatter / (scatter + free_share * draws / 4.0)
    }

    pub fn white_edge(&self) -> Option<Elo> {
        let information = self.edge_information?;
        Some(Elo { value: self.edge * ELO_PER_LOGIT, error: self.error_of(1.0 / information) })
    }

    pub fn group_of(&self, player: usize) -> usize {
        self.pool.seats[player].0
    }

    /// Players with the same number have taken points from each other, if only through others.
    pub fn circles(&self) -> &[usize] {
        &self.pool.circles
    }

    pub fn groups(&self) -> impl ExactSizeIterator<Item = &[usize]> {
        self.groups.iter().map(|group| &group.members[..])
    }

    /// Whether some group is too large for each of its errors to be worked out in full.
    pub fn has_rough_errors(&self) -> bool {
        self.groups.iter().any(|group| group.is_huge)
    }

    /// The player's Elo above `anchor` if they are in one group, and else above the average of the player's group.
    pub fn elo(&self, player: usize, anchor: Option<usize>) -> f64 {
        let (group, place, anchor) = self.locate(player, anchor);
        ELO_PER_LOGIT * (group.ratings[place] - anchor.map_or(0.0, |anchor| group.ratings[anchor]))
    }

    /// The half-width of the 95% interval of [`Fit::elo`].
    pub fn error(&self, player: usize, anchor: Option<usize>) -> f64 {
        let (group, place, anchor) = self.locate(player, anchor);
        self.error_of(group.variance(&self.pool, place, anchor, self.edge_information))
    }

    fn locate(&self, player: usize, anchor: Option<usize>) -> (&Group, usize, Option<usize>) {
        let (group, place) = self.pool.seats[player];
        let anchor = anchor.map(|anchor| self.pool.seats[anchor]).filter(|seat| seat.0 == group);
        (&self.groups[group], place, anchor.map(|seat| seat.1))
    }

    fn error_of(&self, variance: f64) -> f64 {
        Z_95 * ELO_PER_LOGIT * (self.dispersion * variance).sqrt()
    }
}
