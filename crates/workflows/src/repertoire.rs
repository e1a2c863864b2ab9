//! Reads a repertoire, and sets it beside a player's games and their likely opponents.

use anyhow::{Result, ensure};
use zeitnot_coach::repertoire::{Checkup, Repertoire};
use zeitnot_people::{Pool, Situation, Speed};
use zeitnot_rules::Color;

use crate::player::Games;
use crate::{Context, Source};

const USUAL_RATING: u32 = 1500;

/// A game that cannot be read is reported and left out.
pub fn read(source: &Source, colour: Color, context: &Context) -> Result<Repertoire> {
    let (mut repertoire, input) = (Repertoire::new(colour), source.open()?);
    let name = input.name().to_owned();
    for game in context.games(input) {
        repertoire.add(&game).map_err(|cause| game.problem(&name, cause))?;
    }
    context.check_cancelled()?;
    ensure!(repertoire.has_moves(), "{name} has no move for {colour}");
    Ok(repertoire)
}

/// `rating` is the opponents'. With none, they are rated as the player is in the games.
pub fn check(
    repertoire: &Repertoire,
    games: Option<&Games>,
    rating: Option<u32>,
    context: &Context,
) -> Result<Checkup> {
    let own = games.map(|games| games.read(context)).transpose()?;
    let usual =
        own.as_ref().map_or(Situation::among(Pool::Fide, Speed::Rapid, USUAL_RATING), |own| own.situation(rating));
    let opponent = rating.map_or(usual, |rating| Situation { ratings: [rating; 2], ..usual });
    Ok(repertoire.checkup(own.as_ref().map_or(&[], |own| &own.games), opponent))
}
