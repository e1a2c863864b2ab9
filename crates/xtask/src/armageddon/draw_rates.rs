//! How often people of each FIDE rating draw in blitz, and how much their moves lose.
//!
//! Blitz over the board is recorded only for masters. So one fit serves slow games at all ratings and masters' blitz,
//! with one term for what blitz takes off the log odds of a draw.

use anyhow::{Context, Result};
use zeitnot_armageddon::ladder::Sample;
use zeitnot_armageddon::levels::{Curves, People, Pool, RATINGS};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_rules::{Color, Outcome};
use zeitnot_stats::Estimate;
use zeitnot_stats::logistic::{Regression, Row, logistic};

use super::games::MASTERS;
use crate::corpus::Corpus;

const SLOW: &str = "over-the-board-by-rating.pgn";
const BLITZ: [&str; 2] = ["world-blitz-2015.pgn", MASTERS];
/// Players within this many points are equals, and a game within it of a rating stands for that rating.
const NEAR: u32 = 100;
/// Draws grow faster above this rating.
const BEND: f64 = 2200.0;
/// A rating counts as measured once so many games lie at or below it.
const ENOUGH: usize = 20;
const WITNESSED_GAMES: usize = 50;

/// The players' mean rating, if they are equals and the game is finished.
fn rating(game: &PgnGame) -> Option<u32> {
    let (white, black) = (game.tags.rating(Color::White)?, game.tags.rating(Color::Black)?);
    (white.abs_diff(black) <= NEAR && game.tags.outcome().is_some()).then(|| white.midpoint(black))
}

fn traits(rating: u32, is_blitz: bool) -> [f64; 4] {
    let above = (f64::from(rating) - BEND) / 1000.0;
    [1.0, above, above.max(0.0), f64::from(u8::from(is_blitz))]
}

fn lowest_measured(games: &[PgnGame]) -> Result<u32> {
    let mut ratings: Vec<u32> = games.iter().filter_map(rating).collect();
    ratings.sort_unstable();
    Ok(ratings.get(ENOUGH).context("there are too few games between equals")?.div_ceil(NEAR) * NEAR)
}

pub fn measure(corpus: &Corpus, witness: String) -> Result<Pool> {
    let mut slow = corpus.read(SLOW)?;
    slow.retain(|game| {
        let event = game.tags.get("Event").unwrap_or_default().to_lowercase();
        !["blitz", "rapid"].iter().any(|speed| event.contains(speed))
    });
    let blitz = BLITZ.iter().map(|file| corpus.read(file)).collect::<Result<Vec<_>>>()?.concat();
    let games = slow.iter().map(|game| (game, false)).chain(blitz.iter().map(|game| (game, true)));
    let rows = games.filter_map(|(game, is_blitz)| {
        let successes = f64::from(u8::from(game.tags.outcome() == Some(Outcome::Draw)));
        Some(Row { traits: traits(rating(game)?, is_blitz), offset: 0.0, trials: 1.0, successes })
    });
    let rows: Vec<_> = rows.collect();
    let fit = Regression::fit(&rows, [10.0; 4]);
    let (blitz_games, (fall, error)) =
        (rows.iter().filter(|row| row.traits[3] > 0.0).count(), fit.at([0.0, 0.0, 0.0, 1.0]));
    let (Estimate { value, low, high }, slow_games) =
        (Estimate::with_error(fall, error).map(f64::exp), rows.len() - blitz_games);
    println!("{slow_games} slow games and {blitz_games} of blitz.");
    println!("Blitz multiplies the odds of a draw by {value:.2} ({low:.2} to {high:.2}).");
    let people = |rating: u32| -> Result<People> {
        let (log_odds, error) = fit.at(traits(rating, true));
        let loss = if Curves::anchors().contains(&rating) { loss(corpus, &slow, rating)? } else { None };
        Ok(People { rating, draw_rate: Estimate::with_error(log_odds, error).map(logistic), loss })
    };
    Ok(Pool {
        name: "FIDE".to_owned(),
        witness,
        slow_from: lowest_measured(&slow)?,
        blitz_from: lowest_measured(&blitz)?,
        people: RATINGS.step_by(2 * NEAR as usize).map(people).collect::<Result<_>>()?,
    })
}

/// None if too few games are near that rating.
fn loss(corpus: &Corpus, games: &[PgnGame], wanted: u32) -> Result<Option<Estimate>> {
    let near: Vec<_> = games.iter().filter(|game| rating(game).is_some_and(|it| it.abs_diff(wanted) <= NEAR)).collect();
    if near.len() < WITNESSED_GAMES {
        return Ok(None);
    }
    let gains = corpus.play(&format!("people-{wanted}"), 0, |runner| {
        runner.round("judging people's moves", WITNESSED_GAMES as u64, |worker, job, index| {
            worker.gains(job, &near[index as usize * near.len() / WITNESSED_GAMES].main_line(), 0, &Color::ALL)
        })
    })?;
    Ok(Sample::of(&gains).map(|sample| sample.loss()))
}
