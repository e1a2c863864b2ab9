//! The table by rating, and a player's bid.

use zeitnot_rules::TimeControl;

use super::afresh::FreshGames;
use super::{Field, Outlook, Premises, Surface};
use crate::clocks::{base_seconds, settable_step};
use crate::table::{Column, ratings};
use crate::{Bid, BidChance, Error, GameRunner, RatingTable};

/// With `games`, that many are played at each rating, in place of the shipped ones.
pub fn table(
    runner: &mut GameRunner,
    whites: &[TimeControl],
    elo_per_doubling: Option<f64>,
    games: Option<u64>,
) -> Result<RatingTable, Error> {
    let mut surface = Surface::shipped().clone();
    if let Some(games) = games {
        let outlooks: Vec<_> = ratings().map(|rating| Outlook::new(&surface, rating, None)).collect();
        let questions = whites.iter().flat_map(|white| outlooks.iter().map(move |outlook| (outlook, white)));
        surface = FreshGames::new(questions).play(runner, games * outlooks.len() as u64)?;
    }
    let column = |white| {
        Column::new(white, |rating| {
            let outlook = Outlook::new(&surface, rating, elo_per_doubling);
            Ok((outlook.fair_clock(white, settable_step(white))?, outlook.time_cost(white)))
        })
    };
    let columns = whites.iter().map(column).collect::<Result<_, _>>()?;
    // The lowest rating has the most to warn of.
    let lowest = ratings().next().expect("the table has rows");
    let outlook = Outlook::new(&surface, lowest, elo_per_doubling);
    let field = Field { outlook, ratings: [lowest; 2], likeliest: None };
    let mut basis = field.basis(runner, &whites.iter().collect::<Vec<_>>(), games.is_some())?;
    // The people's own cost differs from row to row.
    basis.time_cost = basis.time_cost.filter(|_| elo_per_doubling.is_some());
    Ok(RatingTable::new(columns, surface.games, basis))
}

/// With `games`, that many are played, in place of the shipped ones.
pub fn bid(
    runner: &mut GameRunner,
    white: &TimeControl,
    premises: &Premises,
    games: Option<u64>,
) -> Result<Bid, Error> {
    let mut field = Field::of(runner, premises)?;
    if let Some(games) = games {
        field.outlook.surface = FreshGames::new([(&field.outlook, white)]).play(runner, games)?;
    }
    let (outlook, basis) = (&field.outlook, field.basis(runner, &[white], games.is_some())?);
    let at = |black_seconds: f64| {
        let x = libm::log(black_seconds / base_seconds(white));
        let [as_white, lost] =
            [field.lead(), -field.lead()].map(|lead| outlook.armageddon(white, lead)(x).chance().value);
        BidChance { black_seconds, as_black: 1.0 - lost, as_white }
    };
    Ok(Bid::new(white, field.ratings, outlook.fair_clock(white, 1)?, at, (outlook.surface.games, basis)))
}
