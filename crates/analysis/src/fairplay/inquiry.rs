//! Pools each player's games as they come, and at the end sets each player beside a baseline.

use std::collections::{BTreeMap, BTreeSet};

use zeitnot_formats::pgn::PgnGame;
use zeitnot_rules::Color;
use zeitnot_stats::{chance_in_looks, chance_of_any};

use super::dossier::Dossier;
use super::findings::Luck;
use super::wording::{CAUTIONS, headline, in_favour, notes, summary};
use super::{
    Baseline, BaselineUsed, Choice, Dilemma, Evidence, FEWEST_MOVES, Findings, GameRow, LEVEL, Measures, Player,
    Points, Screening, Tally, Verdict, is_unclear,
};
use crate::names::{name_key, player_name};
use crate::scoring::Limit;

/// A limit at which the games are analysed, and its baselines.
#[derive(Clone, Debug)]
pub struct Level {
    pub limit: Limit,
    pub baselines: Vec<Baseline>,
}

/// Who played one side of a game.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub pgn: &'a PgnGame,
    pub colour: Color,
    pub rating: Option<u32>,
    pub pool: &'a str,
    /// It is only for comparing the player's other games with, and must come after one of those.
    pub is_earlier: bool,
}

/// One side of a game at one limit.
#[derive(Clone, Debug, Default)]
pub struct Judged {
    pub choices: Vec<Choice>,
    /// Only a baseline that [knows people](Baseline::knows_people) needs them.
    pub dilemmas: Vec<Dilemma>,
}

pub struct Inquiry {
    levels: Vec<Level>,
    players: BTreeMap<String, Entrant>,
}

struct Entrant {
    /// As it was first spelled.
    name: String,
    games: Vec<GameRow>,
    /// The games in each pool.
    pools: BTreeMap<String, u64>,
    /// For each level: the plain figures, and a dossier in each pool that has a baseline.
    levels: Vec<(Tally, BTreeMap<String, Dossier>)>,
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

    /// Adds one side of a game, as it is judged at each level.
    pub fn add(&mut self, seat: Seat<'_>, judged: &[Judged]) {
        let (name, main) = (player_name(&seat.pgn.tags, seat.colour), self.main());
        if seat.is_earlier && !self.players.contains_key(&name_key(name)) {
            return;
        }
        let entrant = self.players.entry(name_key(name)).or_insert_with(|| Entrant {
            name: name.to_owned(),
            games: Vec::new(),
            pools: BTreeMap::new(),
            levels: vec![Default::default(); self.levels.len()],
        });
        for (((tally, pools), level), judged) in entrant.levels.iter_mut().zip(&self.levels).zip(judged) {
            if let Some(baseline) = level.baseline(seat.pool) {
                pools.entry(seat.pool.to_owned()).or_default().add(baseline, seat, entrant.games.len(), judged);
            }
            if !seat.is_earlier {
                tally.add_game(&judged.choices);
            }
        }
        if !seat.is_earlier {
            *entrant.pools.entry(seat.pool.to_owned()).or_default() += 1;
            entrant.games.push(GameRow::of(seat, &judged[main]));
        }
    }

    fn main(&self) -> usize {
        self.levels.iter().rposition(|level| !level.baselines.is_empty()).unwrap_or(self.levels.len() - 1)
    }

    /// Those who get a z here count as screened, if they are more.
    pub fn finish(self, engine: &str, screening: Screening) -> Findings {
        let scored = self.players.values().filter(|entrant| self.measure(entrant, self.main(), screening).z.is_some());
        let screening = Screening { screened: screening.screened.max(scored.count() as u64).max(1), ..screening };
        let mut players: Vec<_> = self.players.values().map(|entrant| self.player(entrant, screening)).collect();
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
        let luck = Luck::of(&players, screening.screened);
        Findings {
            engine: engine.to_owned(),
            baselines: baselines.collect(),
            screening,
            expected_to_watch: luck.expected,
            summary: headline(&players, luck),
            cautions: &CAUTIONS,
            players,
        }
    }

    fn player(&self, entrant: &Entrant, screening: Screening) -> Player {
        let mut depths: Vec<_> = (0..self.levels.len()).map(|level| self.measure(entrant, level, screening)).collect();
        let measures = if depths.len() == 1 { depths.remove(0) } else { depths[self.main()].clone() };
        let (games, baseline) = (entrant.games.len() as u64, self.levels[self.main()].baseline(&measures.pool));
        let mut player = Player {
            name: entrant.name.clone(),
            games,
            summary: summary(&measures, screening),
            notes: notes(&measures, baseline, games - entrant.pools[&measures.pool]),
            in_favour: Vec::new(),
            points: Points::of(&entrant.games),
            by_game: entrant.games.clone(),
            weightiest_moves: Vec::new(),
            worst_moves: Vec::new(),
            earlier: None,
            measures,
            depths,
        };
        let dossier = entrant.levels[self.main()].1.get(&player.measures.pool).filter(|_| player.measures.z.is_some());
        if let Some((dossier, baseline)) = dossier.zip(baseline) {
            dossier.zs.iter().for_each(|&(place, z)| player.by_game[place].z = Some(z));
            (player.weightiest_moves, player.worst_moves) = (dossier.weightiest.clone(), dossier.worst.clone());
            player.earlier = dossier.evidence.beside(&dossier.earlier, baseline);
            let without_best = dossier.z_without_best_game(baseline);
            player.in_favour =
                in_favour(&dossier.evidence, baseline, without_best, player.points, player.earlier.as_ref());
        }
        player
    }

    /// Ratings and speeds do not mix, so a player is compared in one pool: that in which they have most moves.
    fn measure(&self, entrant: &Entrant, index: usize, screening: Screening) -> Measures {
        let (level, (tally, pools)) = (&self.levels[index], &entrant.levels[index]);
        let compared = pools.iter().map(|(pool, dossier)| (pool, &dossier.evidence)).filter(|(_, it)| it.games > 0);
        let compared = compared.max_by_key(|(_, evidence)| evidence.moves);
        let commonest = || entrant.pools.iter().max_by_key(|(_, games)| **games).map(|(pool, _)| pool);
        let pool = compared.map(|(pool, _)| pool).or_else(commonest).expect("an entrant starts with a game");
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
            p_value: None,
            engine_share: None,
            one_in: None,
            one_in_screened: None,
            ranks: Vec::new(),
        };
        if let Some(((_, evidence), baseline)) = compared.zip(level.baseline(pool)) {
            measures.verdict = compare(&mut measures, evidence, baseline, screening);
        }
        measures
    }
}

/// Fills in as much as the evidence bears.
fn compare(measures: &mut Measures, evidence: &Evidence, baseline: &Baseline, screening: Screening) -> Verdict {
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
    let (alone, among) = (chance_of_any(z, 1), chance_in_looks(z, screening.screened, screening.looks));
    [measures.z, measures.p_value, measures.one_in, measures.one_in_screened] =
        [z, alone, 1.0 / alone, 1.0 / among].map(Some);
    (measures.ranks, measures.engine_share) = (evidence.picks().to_vec(), evidence.engine_share(baseline));
    match (alone <= LEVEL, among <= LEVEL) {
        (_, true) => Verdict::Unusual,
        (true, false) => Verdict::Watch,
        (false, false) => Verdict::Ordinary,
    }
}
