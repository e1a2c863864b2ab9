//! Asks the model of people: about the moves of some games, or about one position.

use anyhow::{Result, ensure};
use serde::Serialize;
use zeitnot_analysis::predict::{Accuracy, Foreseen, Tally, foresee, turns};
use zeitnot_formats::pgn::Repeats;
use zeitnot_jobs::Flow;
use zeitnot_people::{Model, Pool, Scout, Situation, Speed};
use zeitnot_rules::{Color, Game, Position, San, UciMove};

use crate::context::orthodox;
use crate::{Context, Source, UsageError};

const RATINGS: [u32; 7] = [800, 1100, 1400, 1700, 2000, 2300, 2600];

#[derive(Serialize)]
pub struct PredictedGame {
    pub white: Option<String>,
    pub black: Option<String>,
    pub moves: Vec<Foreseen>,
}

#[derive(Serialize)]
pub struct AtRating {
    pub rating: u32,
    /// Every legal move, the likeliest first.
    pub moves: Vec<MoveChance>,
}

#[derive(Serialize)]
pub struct MoveChance {
    pub uci: String,
    pub san: String,
    pub chance: f32,
}

/// Hands each game to `take`, in the order of the input, and says how well they were foreseen.
pub fn games(
    sources: &[Source],
    context: &Context,
    mut take: impl FnMut(PredictedGame) -> Result<()>,
) -> Result<Vec<Accuracy>> {
    let (mut tally, mut repeats, mut count) = (Tally::default(), Repeats::default(), 0);
    for input in context.files(sources) {
        let name = input.name().to_owned();
        let games = context.new_games(input, &mut repeats);
        context.each(
            games.filter_map(|pgn| context.keep(orthodox(pgn, &name, "the model knows"))),
            Scout::default,
            |scout, pgn, _| {
                let (turns, _) = turns(pgn, None);
                (foresee(Model::shipped(), scout, pgn.start(), &turns), turns)
            },
            |pgn, (moves, turns)| {
                count += 1;
                tally.add_game(&turns, &moves);
                let [white, black] = Color::ALL.map(|side| pgn.tags.player(side).map(str::to_owned));
                take(PredictedGame { white, black, moves }).map(|()| Flow::Continue)
            },
        )?;
    }
    context.tell_of_repeats(repeats.count());
    ensure!(count > 0, "there is no game to predict");
    Ok(tally.figures())
}

/// What people of several ratings would play, each against an equal.
pub fn position(position: &Position, pool: Pool, speed: Speed) -> Result<Vec<AtRating>> {
    ensure!(position.count_moves() > 0, UsageError("the game is over in this position".into()));
    let (game, legal) = (Game::new(position.clone()), position.legal_moves());
    let appraisal = Model::shipped().appraise(&mut Scout::default(), &game);
    let at_rating = |rating| {
        let chances = appraisal.forecast(Situation::among(pool, speed, rating)).chances();
        let named = legal.iter().zip(chances).map(|(&played, chance)| MoveChance {
            uci: UciMove::from_move(played, position.variant()).to_string(),
            san: San::from_move(played, position).to_string(),
            chance,
        });
        let mut moves: Vec<_> = named.collect();
        moves.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        AtRating { rating, moves }
    };
    Ok(RATINGS.map(at_rating).into())
}
