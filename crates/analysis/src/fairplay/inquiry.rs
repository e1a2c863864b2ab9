//! Pools each player's games as they come, and at the end sets each player beside a baseline.

use std::collections::{BTreeMap, BTreeSet};

use zeitnot_stats::chance_of_any;

use super::wording::{CAUTIONS, notes, summary};
use super::{
    Baseline, BaselineUsed, Choice, Evidence, FEWEST_MOVES, Findings, LEVEL, Measures, Player, Tally, Verdict,
    is_unclear,
};
use crate::names::name_key;
use crate::scoring::Limit;

/// A limit at which the games are analysed, and its baselines.
#[derive(Clone, Debug)]
pub struct Level {
    pub limit: Limit,
    pub baselines: Vec<Baseline>,
}

/// Who played one side of a game.
#[derive(Clone, Copy, Debug)]
pub struct Seat<'a> {
    pub name: &'a str,
    pub rating: Option<u32>,
    pub pool: &'a str,
}

pub struct Inquiry {
    levels: Vec<Level>,
    players: BTreeMap<String, Dossier>,
}

struct Dossier {
    /// As it was first spelled.
    name: String,
    /// The games in each pool.
    pools: BTreeMap<String, u64>,
    /// For each level: the plain figures, and the evidence in each pool that has a baseline.
    levels: Vec<(Tally, BTreeMap<String, Evidence>)>,
}

impl Level {
    fn baseline(&self, pool: &str) -> Option<&Baseline> {
        self.baselines.iter().find(|baseline| baseline.pool == pool)
    }
}

impl Inquiry {
    /// There must be a level. The main one is the last that has a baseline, or else the last.
    pub fn new(levels: Vec<Level>) -> Inquiry {
        Inquiry { levels, players: BTreeMap::new() }
    }

    /// Adds one side of a game, with its choices at each level.
    pub fn add(&mut self, seat: Seat<'_>, choices: &[Vec<Choice>]) {
        let dossier = self.players.entry(name_key(seat.name)).or_insert_with(|| Dossier {
            name: seat.name.to_owned(),
            pools: BTreeMap::new(),
            levels: vec![Default::default(); self.levels.len()],
        });
        *dossier.pools.entry(seat.pool.to_owned()).or_default() += 1;
        for (((tally, pools), level), choices) in dossier.levels.iter_mut().zip(&self.levels).zip(choices) {
            tally.add_game(choices);
            if let Some(baseline) = level.baseline(seat.pool) {
                pools.entry(seat.pool.to_owned()).or_default().add_game(baseline, choices, seat.rating);
            }
        }
    }

    /// `screened` counts where it is more than the players who get a z here.
    pub fn finish(self, engine: &str, screened: u64) -> Findings {
        let main = self.levels.iter().rposition(|level| !level.baselines.is_empty()).unwrap_or(self.levels.len() - 1);
        let scored = self.players.values().filter(|dossier| self.measure(dossier, main, 1).z.is_some()).count();
        let screened = screened.max(scored as u64).max(1);
        let mut players: Vec<_> = self.players.values().map(|dossier| self.player(dossier, main, screened)).collect();
        let order = |player: &Player| (player.measures.z.unwrap_or(f64::MIN), player.measures.figures.moves);
        players.sort_by(|a, b| order(b).0.total_cmp(&order(a).0).then(order(b).1.cmp(&order(a).1)));
        let pools: BTreeSet<_> = players
            .iter()
            .flat_map(|player| player.depths.iter().chain([&player.measures]))
            .map(|measures| &measures.pool)
            .collect();
        let used =
            self.levels.iter().flat_map(|level| &level.baselines).filter(|baseline| pools.contains(&baseline.pool));
        let baselines = used.map(|baseline| {
            let Baseline { players, games, ratings, .. } = *baseline;
            BaselineUsed {
                pool: baseline.pool.clone(),
                limit: baseline.settings.limit.to_string(),
                players,
                games,
                ratings,
            }
        });
        Findings { engine: engine.to_owned(), baselines: baselines.collect(), screened, cautions: &CAUTIONS, players }
    }

    fn player(&self, dossier: &Dossier, main: usize, screened: u64) -> Player {
        let mut depths: Vec<_> = (0..self.levels.len()).map(|level| self.measure(dossier, level, screened)).collect();
        let measures = if depths.len() == 1 { depths.remove(0) } else { depths[main].clone() };
        let games = dossier.pools.values().sum();
        let notes = notes(&measures, self.levels[main].baseline(&measures.pool), games - dossier.pools[&measures.pool]);
        Player { name: dossier.name.clone(), games, summary: summary(&measures, screened), notes, measures, depths }
    }

    /// Ratings and speeds do not mix, so a player is compared in one pool: that in which they have most moves.
    fn measure(&self, dossier: &Dossier, index: usize, screened: u64) -> Measures {
        let (level, (tally, pools)) = (&self.levels[index], &dossier.levels[index]);
        let compared = pools.iter().max_by_key(|(_, evidence)| evidence.moves);
        let commonest = || dossier.pools.iter().max_by_key(|(_, games)| **games).map(|(pool, _)| pool);
        let pool = compared.map(|(pool, _)| pool).or_else(commonest).expect("a dossier starts with a game");
        let figures = tally.figures();
        let mut measures = Measures {
            limit: level.limit.to_string(),
            depth: level.limit.depth,
            pool: pool.clone(),
            verdict: match figures.moves {
                ..FEWEST_MOVES => Verdict::TooFewMoves,
                _ if is_unclear(pool) => Verdict::UnclearSpeed,
                _ => Verdict::NoBaseline,
            },
            figures,
            compared_moves: 0,
            rating: None,
            rating_estimate: None,
            rating_low: None,
            rating_high: None,
            z: None,
            one_in: None,
            one_in_screened: None,
            ranks: Vec::new(),
        };
        if let Some(((_, evidence), baseline)) = compared.zip(level.baseline(pool)) {
            measures.verdict = compare(&mut measures, evidence, baseline, screened);
        }
        measures
    }
}

/// Fills in as much as the evidence bears.
fn compare(measures: &mut Measures, evidence: &Evidence, baseline: &Baseline, screened: u64) -> Verdict {
    let whole = |rating: f64| Some(rating.round() as u32);
    (measures.compared_moves, measures.rating) = (evidence.moves, evidence.rating().and_then(whole));
    if evidence.moves < FEWEST_MOVES {
        return Verdict::TooFewMoves;
    }
    let estimate = evidence.estimate(baseline);
    [measures.rating_estimate, measures.rating_low, measures.rating_high] =
        [estimate.value, estimate.low, estimate.high].map(whole);
    let Some(rating) = evidence.rating().filter(|_| evidence.rated_moves >= FEWEST_MOVES) else {
        return Verdict::NoRating;
    };
    if !baseline.covers(rating) {
        return Verdict::RatingOutsideBaseline;
    }
    let Some(z) = evidence.z(baseline) else { return Verdict::TooFewMoves };
    let chance = chance_of_any(z, screened);
    (measures.z, measures.one_in, measures.one_in_screened) =
        (Some(z), Some(1.0 / chance_of_any(z, 1)), Some(1.0 / chance));
    measures.ranks = evidence.picks().to_vec();
    if chance <= LEVEL { Verdict::Unusual } else { Verdict::Ordinary }
}
