//! Black's fair clock at each rating.

use serde::Serialize;
use zeitnot_rules::TimeControl;

use crate::clocks::{as_text, base_seconds, settable_step};
use crate::levels::{Curves, RATINGS};
use crate::{Basis, Error, FairClock, GameRunner, Premises, TimeCost};

const RATING_STEP: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RatingTable {
    #[serde(flatten)]
    pub first: Column,
    pub columns: Vec<Column>,
    pub games: u64,
    #[serde(flatten)]
    pub basis: Basis,
}

/// For one clock of White's.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Column {
    #[serde(serialize_with = "as_text")]
    pub white_clock: TimeControl,
    pub white_seconds: f64,
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TableRow {
    pub rating: u32,
    #[serde(flatten)]
    pub fair: FairClock,
    pub time_cost: TimeCost,
}

pub(crate) fn ratings() -> impl Iterator<Item = u32> {
    RATINGS.step_by(RATING_STEP)
}

impl Column {
    pub(crate) fn new(
        white: &TimeControl,
        at: impl Fn(u32) -> Result<(FairClock, TimeCost), Error>,
    ) -> Result<Column, Error> {
        let rows = ratings().map(|rating| at(rating).map(|(fair, time_cost)| TableRow { rating, fair, time_cost }));
        let rows = rows.collect::<Result<_, _>>()?;
        Ok(Column { white_clock: white.clone(), white_seconds: base_seconds(white), rows })
    }
}

impl RatingTable {
    /// There is at least one column.
    pub(crate) fn new(columns: Vec<Column>, games: u64, basis: Basis) -> RatingTable {
        RatingTable { first: columns[0].clone(), columns, games, basis }
    }
}

pub fn table(runner: &mut GameRunner, whites: &[TimeControl], premises: &Premises) -> Result<RatingTable, Error> {
    let curves = Curves::at_ratings(runner, &Curves::anchors(), premises.curves)?;
    let (fit, cost, ratings) = (curves.fit(), premises.level_cost(), ratings().collect::<Vec<_>>());
    let column = |white| {
        Column::new(white, |rating| {
            let halvings = fit.at(rating).fair_handicap().map(|elo| elo / cost.elo_per_doubling);
            Ok((FairClock::after(white, halvings, settable_step(white))?, cost))
        })
    };
    let mut basis = Basis::of_levels(premises, &curves, &ratings, &whites[0]);
    for note in whites.iter().flat_map(|white| Basis::of_levels(premises, &curves, &ratings, white).extrapolations) {
        if !basis.extrapolations.contains(&note) {
            basis.extrapolations.push(note);
        }
    }
    Ok(RatingTable::new(whites.iter().map(column).collect::<Result<_, _>>()?, curves.games(), basis))
}
