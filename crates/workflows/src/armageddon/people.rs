//! The jobs as the model of people does them.

use anyhow::{Result, ensure};
use serde_json::json;
use zeitnot_armageddon::people::{self, Afresh, ELITE, Premises, Who};
use zeitnot_armageddon::{Answer, Bid, RatingTable, Trial, is_for_people, resized};
use zeitnot_rules::TimeControl;

use super::inputs::{players_digest, read_players};
use super::plan::Plan;
use super::request::*;
use crate::UsageError;

/// For each question, where games must be played and nothing says how many.
const USUAL_GAMES: u64 = 1000;

pub fn fair_clock(mut plan: Plan, request: &FairClockRequest) -> Result<Answer> {
    let FairClockRequest { white, precision, games, .. } = request;
    let premises = premises(&mut plan, &request.people, request.opponent_rating, request.elo_per_doubling)?;
    let by_precision = precision.map(|percent| Afresh::Precision(percent / 100.0));
    let afresh = by_precision.or(games_to_play(&plan, *games).map(Afresh::Games));
    afresh.map(|_| check_playable(white)).transpose()?;
    let settings = json!({ "white": white.to_string(), "precision": precision, "games": games });
    plan.play("armageddon", settings, |runner| people::answer(runner, white, &premises, afresh))
}

pub fn test(mut plan: Plan, request: &TestRequest, scales: Vec<f64>) -> Result<Trial> {
    let TestRequest { clocks, contempt, .. } = request;
    let premises = premises(&mut plan, &request.people, request.opponent_rating, request.elo_per_doubling)?;
    let games = request.games.or((plan.has_own_games() || contempt.is_some()).then_some(DEFAULT_TEST_GAMES));
    if games.is_some() {
        check_playable(&resized(&clocks[0], scales[0])?)?;
    }
    let [white, black] = clocks.each_ref().map(TimeControl::to_string);
    let settings = json!({ "white": white, "black": black, "games": games, "scales": scales, "contempt": contempt });
    let trial = people::Plan { clocks: clocks.clone(), premises, scales, games, contempt: *contempt };
    plan.play("armageddon test", settings, |runner| people::trial(runner, &trial))
}

pub fn table(mut plan: Plan, whites: &[TimeControl], fit: &Fit) -> Result<RatingTable> {
    premises(&mut plan, &People::Masters, None, fit.elo_per_doubling)?;
    let games = games_to_play(&plan, fit.games);
    games.map(|_| whites.iter().try_for_each(check_playable)).transpose()?;
    let settings = json!({ "white": whites.iter().map(TimeControl::to_string).collect::<Vec<_>>(), "games": games });
    plan.play("armageddon table", settings, |runner| people::table(runner, whites, fit.elo_per_doubling, games))
}

pub fn bid(mut plan: Plan, request: &BidRequest) -> Result<Bid> {
    let BidRequest { white, rating, opponent_rating, fit } = request;
    let premises = premises(&mut plan, &People::Rating(*rating), *opponent_rating, fit.elo_per_doubling)?;
    let games = games_to_play(&plan, fit.games);
    games.map(|_| check_playable(white)).transpose()?;
    let settings = json!({ "white": white.to_string(), "games": games });
    plan.play("armageddon bid", settings, |runner| people::bid(runner, white, &premises, games))
}

/// None if the shipped surface answers.
fn games_to_play(plan: &Plan, asked: Option<u64>) -> Option<u64> {
    asked.or(plan.has_own_games().then_some(USUAL_GAMES))
}

fn check_playable(white: &TimeControl) -> Result<()> {
    let cause = format!("no person could play a game with {white}; --engine builtin has an engine stand in");
    ensure!(is_for_people(white), UsageError(cause));
    Ok(())
}

/// The games are between equals who have their own cost of time, so a journal serves for any gap and any other cost.
fn premises(
    plan: &mut Plan,
    people: &People,
    opponent: Option<u32>,
    elo_per_doubling: Option<f64>,
) -> Result<Premises> {
    plan.check_cost(elo_per_doubling)?;
    let who = if let People::Games(games) = people {
        games.clock.iter().try_for_each(check_white)?;
        let players = read_players(games, plan.setup.seed, |all| all.with_turns(games.clock.as_ref()), plan.context)?;
        plan.depends_on(json!({ "people": { "players": players_digest(&players) } }));
        Who::Games(Box::new(players))
    } else {
        let rating = if let People::Rating(rating) = *people { rating } else { ELITE };
        let ratings = [rating, opponent.unwrap_or(rating)];
        check_range("a rating", ratings, RATINGS)?;
        plan.depends_on(json!({ "people": { "rating": ratings[0].midpoint(ratings[1]) } }));
        Who::Rated(ratings)
    };
    Ok(Premises { who, elo_per_doubling })
}
