//! Fair clocks for Armageddon. Each job turns its request into a plan, plays the plan's games, and gives the result.

mod inputs;
mod people;
mod plan;
mod request;

use anyhow::{Result, ensure};
use serde_json::json;
use zeitnot_armageddon::levels::USUAL_GAMES;
use zeitnot_armageddon::observed::{Observed, Observer};
use zeitnot_armageddon::study::{self, Study};
use zeitnot_armageddon::{Answer, Bid, Premises, Question, RatingTable, Trial, TrialPlan};
use zeitnot_rules::{BareUnit, ClockUnit, TimeControl};

pub use self::inputs::read_players;
pub use self::plan::Plan;
pub use self::request::*;
use crate::{Context, UsageError, journal};

/// A level's games, times the square of the precision in percent that they give.
const LEVEL_GAMES_FOR_PRECISION: f64 = 300_000.0;
const MOST_BUDGETS: usize = 16;

/// Finds the clock at which Black, who needs only a draw, has an even chance.
pub fn fair_clock(request: &FairClockRequest, context: &Context) -> Result<Answer> {
    let FairClockRequest { white, precision, games, people, opponent_rating, elo_per_doubling, setup } = request;
    check_white(white)?;
    check_range("the precision", *precision, PRECISIONS)?;
    check_range("the number of games", *games, LEVEL_GAMES)?;
    let mut plan = Plan::new(setup, context)?;
    if plan.is_for_people(people)? {
        return people::fair_clock(plan, request);
    }
    check_unused("--games", games.is_some())?;
    check_unused("--opponent-rating", opponent_rating.is_some())?;
    let precision = precision.unwrap_or(DEFAULT_PRECISION);
    let games = ((LEVEL_GAMES_FOR_PRECISION / precision.powi(2)) as u64).max(*LEVEL_GAMES.start());
    let curves = plan.curve_source(games, precision < DEFAULT_PRECISION || setup.pgn.is_some());
    let (strength, premises) = plan.people(people, white, *elo_per_doubling, curves)?;
    let question = Question { white: white.clone(), strength, premises, precision: precision / 100.0 };
    let settings = json!({ "white": white.to_string(), "precision": precision });
    plan.play("armageddon", settings, |runner| zeitnot_armageddon::answer(runner, &question))
}

fn check_unused(flag: &str, is_given: bool) -> Result<()> {
    ensure!(!is_given, UsageError(format!("{flag} is for the model of people, and here an engine stands in")));
    Ok(())
}

/// Says whether a format is fair.
pub fn test(request: &TestRequest, context: &Context) -> Result<Trial> {
    let &TestRequest { contempt, draw_aware, elo_per_doubling, .. } = request;
    let games = request.games.unwrap_or(DEFAULT_TEST_GAMES);
    let ([white, black], usage) = (&request.clocks, |cause: &str| UsageError(cause.to_owned()));
    ensure!(white.unit() == black.unit(), usage("one clock is in time and the other in nodes"));
    let is_literal = request.literal || white.unit() == ClockUnit::Nodes;
    ensure!(
        !is_literal || (matches!(request.people, People::Masters) && elo_per_doubling.is_none()),
        usage(
            "clocks that are --literal or in nodes are played as they are: drop --rating, --players, --nodes and --elo-per-doubling"
        )
    );
    ensure!(is_literal || white.stages()[0].base > 0, usage("White's clock needs a base, unless it is --literal"));
    check_range("the number of games", [games], GAMES)?;
    check_range("a scale", request.scales.iter().copied(), SCALES)?;
    let mut scales = if request.scales.is_empty() { vec![1.0] } else { request.scales.clone() };
    scales.sort_by(f64::total_cmp);
    scales.dedup();
    if is_literal && white.unit() == ClockUnit::Milliseconds {
        check_real_time(request, games, &scales, context)?;
    }

    let mut plan = Plan::new(&request.setup, context)?;
    if !is_literal && plan.is_for_people(&request.people)? {
        return people::test(plan, request, scales);
    }
    check_unused("--opponent-rating", request.opponent_rating.is_some())?;
    let curves = plan.curve_source(games.clamp(*LEVEL_GAMES.start(), USUAL_GAMES), false);
    let (strength, premises) = if is_literal {
        (None, Premises { elo_per_doubling: None, curves, assumed: Vec::new() })
    } else {
        let (strength, premises) = plan.people(&request.people, white, elo_per_doubling, curves)?;
        (Some(strength), premises)
    };
    let settings = json!({
        "white": white.to_string(),
        "black": black.to_string(),
        "literal": is_literal,
        "games": games,
        "scales": scales,
        "contempt": contempt,
        "draw_aware": draw_aware,
    });
    let clocks = request.clocks.clone();
    let trial = TrialPlan { clocks, strength, premises, scales, games, contempt, is_draw_aware: draw_aware };
    plan.play("armageddon test", settings, |runner| zeitnot_armageddon::trial(runner, &trial))
}

fn check_real_time(request: &TestRequest, games: u64, scales: &[f64], context: &Context) -> Result<(), UsageError> {
    if !request.force_concurrency {
        journal::check_room(&context.options_for(&request.setup.engine), games, "--force-concurrency")?;
    }
    let minutes = request.clocks.iter().map(|clock| clock.stages()[0].base as f64).sum::<f64>() / 60_000.0;
    let hours = minutes * scales.iter().sum::<f64>() * games as f64 / 60.0;
    if hours >= 2.0 {
        context
            .warn(format_args!("in real time this takes about {hours:.0} hours of one core; --journal can resume it"));
    }
    Ok(())
}

/// Gives Black's fair clock at each rating.
pub fn table(request: &TableRequest, context: &Context) -> Result<RatingTable> {
    let TableRequest { whites, fit } = request;
    ensure!(whites.len() <= MOST_COLUMNS, UsageError(format!("a table has at most {MOST_COLUMNS} clocks")));
    let usual = DEFAULT_COLUMNS.into_iter().map(|text| TimeControl::parse(text, BareUnit::Minutes));
    let whites = if whites.is_empty() { usual.collect::<Result<_, _>>()? } else { whites.clone() };
    let mut plan = plan_fit(&whites, fit, context)?;
    if plan.is_for_people(&People::Masters)? {
        return people::table(plan, &whites, fit);
    }
    let premises = levels(&mut plan, fit)?;
    plan.play("armageddon table", json!({}), |runner| zeitnot_armageddon::table(runner, &whites, &premises))
}

/// Gives the lowest clock at which a player should still take Black.
pub fn bid(request: &BidRequest, context: &Context) -> Result<Bid> {
    let BidRequest { white, rating, opponent_rating, fit } = request;
    let ratings = [*rating, opponent_rating.unwrap_or(*rating)];
    check_range("a rating", ratings, RATINGS)?;
    let mut plan = plan_fit(std::slice::from_ref(white), fit, context)?;
    if plan.is_for_people(&People::Rating(*rating))? {
        return people::bid(plan, request);
    }
    let premises = levels(&mut plan, fit)?;
    plan.play("armageddon bid", json!({ "rating": ratings[0].midpoint(ratings[1]) }), |runner| {
        zeitnot_armageddon::bid(runner, white, ratings, &premises)
    })
}

fn plan_fit<'a>(whites: &[TimeControl], fit: &'a Fit, context: &'a Context) -> Result<Plan<'a>> {
    whites.iter().try_for_each(check_white)?;
    check_range("the number of games", fit.games, LEVEL_GAMES)?;
    Plan::new(&fit.setup, context)
}

/// An engine's levels play without clocks, so one journal answers for every clock and every cost of time.
fn levels(plan: &mut Plan, Fit { elo_per_doubling, games, setup }: &Fit) -> Result<Premises> {
    let curves = plan.curve_source(games.unwrap_or(USUAL_GAMES), games.is_some() || setup.pgn.is_some());
    plan.depends_on_curves(curves);
    let premises = plan.premises(*elo_per_doubling, curves, Vec::new())?;
    plan.depends_on(json!({ "elo_per_doubling": null }));
    Ok(premises)
}

/// Runs the published method, step by step.
pub fn study(request: &StudyRequest, context: &Context) -> Result<Study> {
    let (mut budgets, &StudyRequest { rounds, grid_games, .. }) = (request.budgets.clone(), request);
    budgets.sort_unstable();
    budgets.dedup();
    let wanted = format!("give 3 to {MOST_BUDGETS} different --budgets");
    ensure!((3..=MOST_BUDGETS).contains(&budgets.len()), UsageError(wanted));
    check_range("a budget", budgets.iter().copied(), BUDGETS)?;
    check_range("the number of rounds", [rounds], ROUNDS)?;
    check_range("the number of games", [grid_games], GAMES)?;
    let mut plan = Plan::new(&request.setup, context)?;
    let players =
        read_players(&request.players, request.setup.seed, zeitnot_armageddon::Players::with_endings, context)?;
    let (clock, assumed) = plan.players_clock(&request.players, &players, &default_clock())?;
    let settings = json!({ "budgets": budgets, "rounds": rounds, "grid_games": grid_games });
    let study = study::Plan { players: &players, clock, budgets, rounds, grid_games, assumed };
    plan.play("armageddon study", settings, |runner| study::run(runner, &study))
}

/// Gives White's share of real Armageddon games, and what less time cost people in games at odds.
pub fn observed(request: &ObservedRequest, context: &Context) -> Result<Observed> {
    let (mut observer, mut has_result) =
        (if request.all { Observer::taking_all() } else { Observer::default() }, false);
    for input in context.files(&request.sources) {
        for game in context.games(input) {
            has_result |= game.tags.outcome().is_some();
            observer.add(&game);
        }
        observer.end_file();
    }
    context.check_cancelled()?;
    ensure!(has_result, "there is no game with a result");
    Ok(observer.finish())
}
