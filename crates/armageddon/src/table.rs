//! Black's fair clock at each rating.

use serde::Serialize;
use zeitnot_rules::TimeControl;

use crate::clocks::{as_text, base_seconds};
use crate::levels::{Curves, RATINGS};
use crate::{Basis, Error, FairClock, GameRunner, Premises};

const RATING_STEP: usize = 200;
/// From this base on, the table's clocks are multiples of five seconds; finer ones would only look more exact.
const LONG_BASE: f64 = 120.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RatingTable {
    #[serde(serialize_with = "as_text")]
    pub white_clock: TimeControl,
    pub white_seconds: f64,
    pub rows: Vec<TableRow>,
    pub games: u64,
    #[serde(flatten)]
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TableRow {
    pub rating: u32,
    #[serde(flatten)]
    pub fair: FairClock,
}

pub fn table(runner: &mut GameRunner, white: &TimeControl, premises: &Premises) -> Result<RatingTable, Error> {
    let ratings: Vec<u32> = RATINGS.step_by(RATING_STEP).collect();
    let curves = Curves::at_ratings(runner, &Curves::anchors(), premises.curves)?;
    let (fit, cost) = (curves.fit(), premises.level_cost().elo_per_doubling);
    let step = if base_seconds(white) >= LONG_BASE { 5 } else { 1 };
    let row = |&rating: &u32| {
        Ok(TableRow {
            rating,
            fair: FairClock::after(white, fit.at(rating).fair_handicap().map(|elo| elo / cost), step)?,
        })
    };
    Ok(RatingTable {
        white_clock: white.clone(),
        white_seconds: base_seconds(white),
        rows: ratings.iter().map(row).collect::<Result<_, Error>>()?,
        games: curves.games(),
        basis: Basis::of_levels(premises, &curves, &ratings, white),
    })
}
