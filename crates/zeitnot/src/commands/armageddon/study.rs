//! `zeitnot armageddon study`: the published method, step by step.

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use serde_json::json;
use zeitnot_armageddon::Players;
use zeitnot_armageddon::study::Plan;
use zeitnot_report::armageddon as views;
use zeitnot_rules::{BareUnit, TimeControl};

use super::flags::{LabFlags, MOST_GAMES};
use super::people::GamesFlags;
use super::session::Session;
use crate::exit::{Status, UsageError};

const MOST_BUDGETS: usize = 16;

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
    #[arg(long, value_name = "NODES", value_delimiter = ',', default_value = "32768,65536,131072,262144,524288,1048576",
        value_parser = value_parser!(u64).range(500..=1_000_000_000_000))]
    budgets: Vec<u64>,
    /// The ladder's double round robins; the study had 500
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u64).range(3..=10_000))]
    rounds: u64,
    /// The games at each of Black's nine budgets; the study had 10000
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    grid_games: u64,
    #[command(flatten)]
    lab: LabFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut budgets = args.budgets.clone();
    budgets.sort_unstable();
    budgets.dedup();
    ensure!(
        (3..=MOST_BUDGETS).contains(&budgets.len()),
        UsageError(format!("give 3 to {MOST_BUDGETS} different --budgets"))
    );
    let mut session = Session::open(&args.lab, args.games.players.as_deref(), None)?;
    let players = args.games.read(&mut session, Players::with_endings)?.context("the study needs --players")?;
    let (clock, assumed) = args.games.clock(&mut session, &players, &TimeControl::parse("3+2", BareUnit::Minutes)?);
    session.depends_on(json!({ "budgets": budgets, "rounds": args.rounds, "grid_games": args.grid_games }));
    let plan = Plan { players: &players, clock, budgets, rounds: args.rounds, grid_games: args.grid_games, assumed };
    session.run("armageddon study", |lab| zeitnot_armageddon::study::run(lab, &plan), views::study)
}
