//! `zeitnot armageddon study`: the published method, step by step.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use clap::value_parser;
use zeitnot_report::armageddon as views;
use zeitnot_workflows::armageddon::{
    self, BUDGETS, DEFAULT_BUDGETS, DEFAULT_GRID_GAMES, DEFAULT_ROUNDS, GAMES, ROUNDS, StudyRequest,
};

use super::flags::{GamesFlags, SetupFlags};
use crate::exit::Status;

/// With commas, as the flag is written.
static BUDGET_LIST: LazyLock<String> = LazyLock::new(|| DEFAULT_BUDGETS.map(|nodes| nodes.to_string()).join(","));

/// Run the published study: a ladder of budgets, a network that compares histograms of gains, and a grid for Black
///
/// White has the players' clock, which is 3+2 unless their games or --players-clock say otherwise.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot armageddon study --players blitz.pgn --min-elo 2750 --report study.html")]
#[command(mut_arg("players", |players| players.required(true)))]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    games: GamesFlags,
    /// The ladder's base budgets; the players are fitted against all but the largest
    #[arg(long, value_name = "NODES", value_delimiter = ',', default_value = BUDGET_LIST.as_str(),
        value_parser = value_parser!(u64).range(BUDGETS))]
    budgets: Vec<u64>,
    /// The ladder's double round robins; the study had 500
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ROUNDS, value_parser = value_parser!(u64).range(ROUNDS))]
    rounds: u64,
    /// The games at each of Black's nine budgets; the study had 10000
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GRID_GAMES, value_parser = value_parser!(u64).range(GAMES))]
    grid_games: u64,
    #[command(flatten)]
    setup: SetupFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let request = StudyRequest {
        players: args.games.games().context("the study needs --players")?,
        budgets: args.budgets.clone(),
        rounds: args.rounds,
        grid_games: args.grid_games,
        setup: args.setup.setup(),
    };
    args.setup.perform(Some(&args.games), None, |context| armageddon::study(&request, context), views::study)
}
