//! Asks the model of people: about the moves of some games, or about one position.

use anyhow::{Result, ensure};
use serde::Serialize;
use zeitnot_analysis::predict::{Accuracy, Foreseen, Tally, foresee, turns};
use zeitnot_formats::pgn::{PgnGame, Repeats};
use zeitnot_jobs::{Flow, Options, Runner};
use zeitnot_people::{GLANCE_OPTIONS, Model, Pool, Scene, Situation, Speed, glance};
use zeitnot_players::Player;
use zeitnot_rules::{Color, Game, Position, San, UciMove};

use crate::{Context, Source, Unfinished, UsageError};

/// The games that are in memory at once.
const BATCH: usize = 1024;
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

/// Our engine, as the model was trained with it.
pub fn glancer() -> Player {
    GLANCE_OPTIONS.into_iter().fold(Player::builtin(), |player, (name, value)| player.with(name, value))
}

/// Hands each game to `take`, in the order of the input, and says how well they were foreseen.
pub fn games(
    sources: &[Source],
    context: &Context,
    mut take: impl FnMut(PredictedGame) -> Result<()>,
) -> Result<Vec<Accuracy>> {
    let (mut tally, mut repeats, mut count) = (Tally::default(), Repeats::default(), 0);
    // A batch is numbered from 0, so no journal can hold it.
    let options = Options { journal: None, shard: None, slurm: None, ..context.run.clone() };
    for input in context.files(sources) {
        let name = input.name().to_owned();
        let known = |pgn: PgnGame| match pgn.start().variant() {
            variant if variant.is_orthodox() => Ok(pgn),
            variant => Err(pgn.problem(&name, format_args!("the model knows chess and Chess960, not {variant}"))),
        };
        let mut games = context.new_games(input, &mut repeats).filter_map(|pgn| context.keep(known(pgn))).peekable();
        while games.peek().is_some() {
            let batch: Vec<_> = games.by_ref().take(BATCH).map(|pgn| (turns(&pgn), pgn)).collect();
            count += batch.len();
            let outcome = Runner::open(options.clone(), "predict", &())?.run(
                0..batch.len() as u64,
                || anyhow::Ok(glancer().start()?),
                |engine, job| {
                    let (turns, pgn) = &batch[job.number() as usize];
                    Ok(foresee(&mut **engine, pgn.start(), turns)?)
                },
                |done| {
                    let (turns, pgn) = &batch[done.job as usize];
                    tally.add_game(turns, &done.result);
                    let [white, black] = Color::ALL.map(|side| pgn.tags.player(side).map(str::to_owned));
                    take(PredictedGame { white, black, moves: done.result }).map(|()| Flow::Continue)
                },
            )?;
            Unfinished::check(outcome)?;
        }
    }
    context.check_cancelled()?;
    context.tell_of_repeats(repeats.count());
    ensure!(count > 0, "there is no game to predict");
    Ok(tally.figures())
}

/// What people of several ratings would play, each against an equal.
pub fn position(position: &Position, pool: Pool, speed: Speed) -> Result<Vec<AtRating>> {
    ensure!(position.count_moves() > 0, UsageError("the game is over in this position".into()));
    let (game, mut engine) = (Game::new(position.clone()), glancer().start()?);
    engine.new_game(position.variant())?;
    let (glances, legal) = (glance(&mut *engine, &game)?, position.legal_moves());
    let at_rating = |rating| {
        let scene = Scene::new(&game, Situation { pool, speed, ratings: [rating; 2], clocks: None });
        let named = legal.iter().zip(Model::shipped().chances(&scene, &glances)).map(|(&played, chance)| MoveChance {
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
