//! `zeitnot armageddon`: the fair clock for Black, and the commands under it.

mod flags;
mod observed;
mod output;
mod ratings;
mod study;
mod test;

use zeitnot_report::armageddon as views;
use zeitnot_rules::TimeControl;
use zeitnot_workflows::armageddon::{self, DEFAULT_CLOCK, DEFAULT_PRECISION, FairClockRequest, PRECISIONS};

use self::flags::{PeopleFlags, SetupFlags, clock};
use crate::exit::Status;

/// Find the clock at which Black, who needs only a draw, has an even chance
///
/// An engine is made to play like the players, and then plays itself with less and less for Black. With no input, the
/// players are the ten strongest of the 2017 World Blitz.
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  zeitnot armageddon --white 5+0 --rating 1600
  zeitnot armageddon --players open.pgn --min-elo 2400 --report fair.html")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// White's clock, such as 3+2, 10m or 5m+3s@61; Black gets the same increment
    #[arg(long, value_name = "CLOCK", default_value = DEFAULT_CLOCK, value_parser = clock)]
    white: TimeControl,
    /// The half-width of the search's 95% interval, as a share of Black's clock; half of it takes four times the games
    #[arg(long, value_name = "PERCENT", default_value_t = DEFAULT_PRECISION, value_parser = percent)]
    precision: f64,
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

fn fair_clock(Args { white, precision, people, setup, .. }: Args) -> anyhow::Result<Status> {
    let elo_per_doubling = people.cost.elo_per_doubling;
    let request =
        FairClockRequest { white, precision, people: people.people(), elo_per_doubling, setup: setup.setup() };
    setup.perform(Some(&people.games), None, |context| armageddon::fair_clock(&request, context), views::answer)
}
