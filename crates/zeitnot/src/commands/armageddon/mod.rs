//! `zeitnot armageddon`: the fair clock for Black, and the rest of the lab.

mod flags;
mod inputs;
mod observed;
mod people;
mod ratings;
mod session;
mod study;
mod test;
mod text;

use serde_json::json;
use zeitnot_armageddon::Question;
use zeitnot_report::armageddon as views;
use zeitnot_rules::TimeControl;

use self::flags::{LabFlags, clock};
use self::people::PeopleFlags;
use self::session::Session;
use crate::exit::Status;

const USUAL_PRECISION: f64 = 10.0;
/// A level's games, times the square of the precision in percent that they give.
const LEVEL_GAMES: f64 = 300_000.0;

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
    #[arg(long, value_name = "CLOCK", default_value = "3+2", value_parser = clock)]
    white: TimeControl,
    /// The half-width of the search's 95% interval, as a share of Black's clock; half of it takes four times the games
    #[arg(long, value_name = "PERCENT", default_value_t = USUAL_PRECISION, value_parser = percent)]
    precision: f64,
    #[command(flatten)]
    people: PeopleFlags,
    #[command(flatten)]
    lab: LabFlags,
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
    let number = text.trim_end_matches('%').parse().ok().filter(|number| (0.5..=100.0).contains(number));
    number.ok_or_else(|| "write a percentage from 0.5 to 100".to_owned())
}

pub fn run(mut args: Args) -> anyhow::Result<Status> {
    match args.command.take() {
        None => fair_clock(&args),
        Some(Command::Test(args)) => test::run(&args),
        Some(Command::Table(args)) => ratings::table(&args),
        Some(Command::Bid(args)) => ratings::bid(&args),
        Some(Command::Observed(args)) => observed::run(&args),
        Some(Command::Study(args)) => study::run(&args),
    }
}

fn fair_clock(args: &Args) -> anyhow::Result<Status> {
    let mut session = Session::open(&args.lab, args.people.games.players.as_deref(), None)?;
    let players = args.people.games.read(&mut session, |players| players)?;
    let games = ((LEVEL_GAMES / args.precision.powi(2)) as u64).max(flags::FEWEST_LEVEL_GAMES);
    let curves = args.lab.curve_source(games, args.precision < USUAL_PRECISION || args.lab.pgn.is_some());
    let (strength, premises) = args.people.choose(&mut session, players.as_ref(), &args.white, curves)?;
    session.depends_on(json!({ "white": args.white.to_string(), "precision": args.precision }));
    let question = Question { white: args.white.clone(), strength, premises, precision: args.precision / 100.0 };
    session.run("armageddon", |lab| zeitnot_armageddon::answer(lab, &question), views::answer)
}
