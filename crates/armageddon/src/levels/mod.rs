//! The stand-ins for people of any rating: the engine's levels.
//!
//! A shorter clock is played as a lower level, so a game depends only on the rating and on Black's handicap in Elo.
//! One curve of results against that handicap therefore answers for every clock, every cost of time and every bid.

mod draws;
mod fit;
mod measure;
mod shipped;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use zeitnot_stats::Estimate;

pub(crate) use self::draws::{EARLIEST_MOVE, agreement};
pub(crate) use self::fit::Fit;
pub use self::shipped::{People, Pool, ShippedLevels};
use crate::{Basis, Error, GameRunner, Measured, Openings, Results};

/// The ratings at which levels are measured.
pub const RATINGS: RangeInclusive<u32> = 800..=2800;
/// At each rating, unless the shipped results answer.
pub const USUAL_GAMES: u64 = 1000;
/// In points of the levels' own scale.
pub(crate) const WIDEST_HANDICAP: u32 = 200;
const ANCHOR_STEP: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CurveSource {
    /// For any rating. People who are known only by their games have no shipped curve, so theirs is played.
    Shipped { players_games: u64 },
    /// That many games at each rating.
    Played(u64),
}

impl CurveSource {
    pub(crate) fn games(self) -> u64 {
        let (CurveSource::Shipped { players_games: games } | CurveSource::Played(games)) = self;
        games
    }
}

/// One level's games against its neighbours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// Whom it stands in for. Their rating is its level.
    pub people: People,
    /// Both sides agree to a draw when they think the game level to within this many centipawns.
    pub draw_margin: Option<u32>,
    /// What its moves lose, in centipawns.
    pub loss: Option<Estimate>,
    /// By the points that Black's level is below White's.
    pub results: Vec<(i32, Results)>,
}

/// A level beside its people. Draw rates are between equals, and losses are in centipawns a move.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LevelMatch {
    pub rating: u32,
    pub draw_margin: Option<u32>,
    pub players_draw_rate: Estimate,
    pub stand_in_draw_rate: Estimate,
    pub players_loss: Option<Estimate>,
    pub stand_in_loss: Option<Estimate>,
}

pub enum Origin {
    Pool(Pool),
    Players(Measured),
}

/// At least one curve, by rising rating.
pub struct Curves {
    pub curves: Vec<Curve>,
    pub(crate) origin: Origin,
    /// The levels that the engine has.
    range: RangeInclusive<u32>,
    pub(crate) basis: Basis,
}

impl Curve {
    pub fn draw_rate(&self) -> Estimate {
        self.results.iter().find(|step| step.0 == 0).map_or_else(Results::default, |step| step.1).draw_share()
    }
}

impl Curves {
    /// The ratings that a whole table is measured at.
    pub fn anchors() -> Vec<u32> {
        RATINGS.step_by(ANCHOR_STEP).collect()
    }

    pub(crate) fn shipped() -> Curves {
        let ShippedLevels { engine, seed, range, pool, curves, .. } = ShippedLevels::load().clone();
        let basis = Basis::new(engine, seed, &Openings::MadeUp);
        Curves { curves, origin: Origin::Pool(pool), range, basis }
    }

    pub(crate) fn at_ratings(runner: &mut GameRunner, ratings: &[u32], source: CurveSource) -> Result<Curves, Error> {
        match source {
            CurveSource::Shipped { .. } => Ok(Curves::shipped()),
            CurveSource::Played(games) => Curves::play(runner, ShippedLevels::load().pool.clone(), ratings, games),
        }
    }

    /// `ratings` rise. Each is moved to the nearest that can be measured.
    pub fn play(runner: &mut GameRunner, pool: Pool, ratings: &[u32], games: u64) -> Result<Curves, Error> {
        let range = measure::levels(runner)?;
        let mut levels: Vec<u32> = ratings.iter().map(|&rating| nearest_level(rating, &range)).collect();
        levels.dedup();
        // The people's losses are the usual witness's, and no other's compare with them.
        let is_comparable = runner.witness_in_words()? == pool.witness;
        let people = levels.iter().map(|&level| pool.at(level));
        let people: Vec<_> =
            people.map(|people| People { loss: people.loss.filter(|_| is_comparable), ..people }).collect();
        let curves = measure::curves(runner, &people, games)?;
        Ok(Curves { curves, origin: Origin::Pool(pool), range, basis: Basis::of_games(runner)? })
    }

    /// For players whom that level matches, and who had those results.
    pub(crate) fn of_players(
        runner: &mut GameRunner,
        level: u32,
        players: (Measured, Results),
        games: u64,
    ) -> Result<Curves, Error> {
        let ((measured, results), range) = (players, measure::levels(runner)?);
        if results.games() == 0 {
            let cause = "no game between near equals has a result, so the players' draw rate is not known";
            return Err(Error::Calibration(format!("{}: {cause}; use --rating", measured.source)));
        }
        let loss = Some(crate::ladder::Sample::summarised(measured.gains.clone()).loss());
        let rating = level.clamp(range.start() + WIDEST_HANDICAP, *range.end());
        let curves = measure::curves(runner, &[People { rating, draw_rate: results.draw_share(), loss }], games)?;
        let mut basis = Basis::of_games(runner)?;
        if rating != level {
            basis
                .extrapolations
                .push(format!("No level is like these players, so level {rating} is an extrapolation."));
        }
        Ok(Curves { curves, origin: Origin::Players(measured), range, basis })
    }

    pub(crate) fn reach(&self) -> RangeInclusive<u32> {
        self.curves[0].people.rating..=self.curves[self.curves.len() - 1].people.rating
    }

    pub(crate) fn games(&self) -> u64 {
        self.curves.iter().flat_map(|curve| &curve.results).map(|step| step.1.games()).sum()
    }

    pub(crate) fn fit(&self) -> Fit<'_> {
        Fit::of(self)
    }

    fn within_reach(&self, rating: u32) -> u32 {
        rating.clamp(*self.reach().start(), *self.reach().end())
    }

    fn people_at(&self, rating: u32) -> People {
        match &self.origin {
            Origin::Pool(pool) => pool.at(self.within_reach(rating)),
            Origin::Players(_) => self.curves[0].people,
        }
    }

    fn between(&self, rating: u32, figure: impl Fn(&Curve) -> Option<f64>) -> Option<f64> {
        interpolate(self.curves.iter().filter_map(|curve| Some((curve.people.rating, figure(curve)?))), rating)
    }

    pub(crate) fn draw_margin(&self, rating: u32) -> Option<u32> {
        let margin = self.between(rating, |curve| Some(curve.draw_margin.map_or(-1.0, f64::from)))?.round();
        (margin >= 0.0).then_some(margin as u32)
    }

    /// The standard error that the draw rate puts on White's chance: the people's is unsure, and the stand-in's is not
    /// quite theirs. At the same score, two more draws are one win less.
    pub(crate) fn draw_rate_error(&self, rating: u32) -> f64 {
        let gap = self.between(rating, |curve| Some(curve.draw_rate().value - curve.people.draw_rate.value));
        libm::hypot(self.people_at(rating).draw_rate.error(), gap.unwrap_or(0.0)) / 2.0
    }

    /// A point of the levels' scale need not be worth an Elo point, so their own games say what it is worth.
    fn points(&self, rating: u32, elo: f64) -> f64 {
        elo / self.between(rating, |curve| Some(fit::elo_per_point(&curve.results))).expect("there is a curve")
    }

    /// White's and Black's levels, when both gain some Elo and Black then loses `handicap`.
    pub(crate) fn levels(&self, rating: u32, gain: f64, handicap: f64) -> [u32; 2] {
        let (least, most) = (f64::from(*self.range.start()), f64::from(*self.range.end()));
        let gap = self.points(rating, handicap);
        // At an end of the scale the gap is kept, as far as it can be.
        let upper = (f64::from(self.within_reach(rating)) + self.points(rating, gain)).max(least + gap.abs()).min(most);
        let [upper, lower] = [upper, (upper - gap.abs()).max(least)].map(|level| level.round() as u32);
        if gap < 0.0 { [lower, upper] } else { [upper, lower] }
    }

    pub(crate) fn beyond_reach(&self, rating: u32, handicap: f64) -> Option<String> {
        (self.points(rating, handicap).abs() > f64::from(WIDEST_HANDICAP)).then(|| {
            format!(
                "These clocks are {:.0} Elo apart, more than the levels were measured at, which is an extrapolation.",
                handicap.abs()
            )
        })
    }

    /// The curves from the nearest at or below the lowest rating, to the nearest at or above the highest.
    pub(crate) fn matches(&self, ratings: &[u32]) -> Vec<LevelMatch> {
        let (lowest, highest) = (self.within_reach(ratings[0]), self.within_reach(ratings[ratings.len() - 1]));
        let from = self.curves.partition_point(|curve| curve.people.rating <= lowest) - 1;
        let to = self.curves.partition_point(|curve| curve.people.rating < highest);
        let row = |curve: &Curve| LevelMatch {
            rating: curve.people.rating,
            draw_margin: curve.draw_margin,
            players_draw_rate: curve.people.draw_rate,
            stand_in_draw_rate: curve.draw_rate(),
            players_loss: curve.people.loss,
            stand_in_loss: curve.loss,
        };
        self.curves[from..=to].iter().map(row).collect()
    }
}

/// Black needs room below it.
fn nearest_level(rating: u32, range: &RangeInclusive<u32>) -> u32 {
    rating.clamp(*RATINGS.start(), *RATINGS.end()).clamp(range.start() + WIDEST_HANDICAP, *range.end())
}

/// Between figures at rising ratings, and level beyond them. None if there are none.
fn interpolate(figures: impl Iterator<Item = (u32, f64)> + Clone, rating: u32) -> Option<f64> {
    let (below, above) = (figures.clone().filter(|at| at.0 <= rating).last(), figures.clone().find(|at| at.0 > rating));
    match (below, above) {
        (Some((from, low)), Some((to, high))) => {
            Some(low + (high - low) * f64::from(rating - from) / f64::from(to - from))
        }
        _ => below.or(above).map(|at| at.1),
    }
}
