//! `zeitnot armageddon`: the fair clock for Black, and the commands under it.

mod flags;
mod observed;
mod output;
mod ratings;
mod study;
mod test;

use zeitnot_report::armageddon as views;
use zeitnot_rules::TimeControl;
use zeitnot_workflows::armageddon::{self, DEFAULT_CLOCK, FairClockRequest, LEVEL_GAMES, PRECISIONS};

use self::flags::{PeopleFlags, SetupFlags, clock};
use crate::exit::Status;

/// Find the clock at which Black, who needs only a draw, has an even chance
///
/// The answer comes at once, from games that a model of people has played at all ratings and clocks. With --engine or
/// --nodes, an engine stands in for the players instead, which is the published method.
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  zeitnot armageddon --white 5+0 --rating 1600
  zeitnot armageddon --white 5+0 --rating 1900 --opponent-rating 1700
  zeitnot armageddon --players open.pgn --min-elo 2400 --report fair.html")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// White's clock, such as 3+2, 10m or 5m+3s@61; Black gets the same increment
    #[arg(long, value_name = "CLOCK", default_value = DEFAULT_CLOCK, value_parser = clock)]
    white: TimeControl,
    /// Play games until their 95% interval has this half-width, as a share of Black's clock [default for an engine: 10]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    precision: Option<f64>,
    /// Play this many games, in place of the shipped ones
    #[arg(long, value_name = "N", conflicts_with = "precision", value_parser = clap::value_parser!(u64).range(LEVEL_GAMES))]
    games: Option<u64>,
    #[command(flatten)]
    people: PeopleFlags,
    #[command(flatten)]
    setup: SetupFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    Test(test::Args),
    Table(ratings::TableArgs),
    Bid(ratings::BidArgs),
    Observed(observed::Args),
    Study(study::Args),
}

fn percent(text: &str) -> Result<f64, String> {
    let number = text.trim_end_matches('%').parse().ok().filter(|number| PRECISIONS.contains(number));
    number.ok_or_else(|| "write a percentage from 0.5 to 100".to_owned())
}

pub fn run(mut args: Args) -> anyhow::Result<Status> {
    match args.command.take() {
        None => fair_clock(args),
        Some(Command::Test(args)) => test::run(&args),
        Some(Command::Table(args)) => ratings::table(&args),
        Some(Command::Bid(args)) => ratings::bid(&args),
        Some(Command::Observed(args)) => observed::run(&args),
        Some(Command::Study(args)) => study::run(&args),
    }
}

fn fair_clock(Args { white, precision, games, people, setup, .. }: Args) -> anyhow::Result<Status> {
    let request = FairClockRequest {
        white,
        precision,
        games,
        people: people.people(),
        opponent_rating: people.opponent_rating,
        elo_per_doubling: people.cost.elo_per_doubling,
        setup: setup.setup(),
    };
    setup.perform(Some(&people.games), None, |context| armageddon::fair_clock(&request, context), views::answer)
}
