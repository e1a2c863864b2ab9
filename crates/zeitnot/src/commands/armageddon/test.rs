//! `zeitnot armageddon test`: whether one format is fair.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use zeitnot_armageddon::Format;
use zeitnot_report::armageddon as views;
use zeitnot_rules::TimeControl;
use zeitnot_workflows::armageddon::{self, GAMES, SCALES, TestRequest};

use super::flags::{PeopleFlags, SetupFlags, any_clock};
use crate::exit::Status;

/// Say whether a format is fair
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zeitnot armageddon test --white 5+0 --black 4+0 --rating 1800\n  \
    zeitnot armageddon test --format norway-2025 --report norway.html")]
#[group(skip)]
pub struct Args {
    /// White's clock, such as 5m+3s@61; one in nodes is played as it is
    #[arg(long, value_name = "CLOCK", required_unless_present = "format", requires = "black", value_parser = any_clock)]
    white: Option<TimeControl>,
    /// Black's clock
    #[arg(long, value_name = "CLOCK", requires = "white", value_parser = any_clock)]
    black: Option<TimeControl>,
    /// The clocks of a real event
    #[arg(long, value_name = "NAME", conflicts_with_all = ["white", "black"],
        value_parser = PossibleValuesParser::new(Format::ALL.map(|format| format.name)).try_map(format))]
    format: Option<Format>,
    /// Play the clocks as given, in real time or nodes, and match no people
    #[arg(long)]
    literal: bool,
    /// Play in real time even on too few CPUs for --jobs and the engine's threads
    #[arg(long, requires = "literal")]
    force_concurrency: bool,
    /// Play this many games at each scale, in place of the shipped ones [default for an engine: 600]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(GAMES))]
    games: Option<u64>,
    /// Repeat it with both clocks multiplied by each of these [default: 0.25,0.5,1,2,4]
    #[arg(long, value_name = "FACTORS", num_args = 0..=1, value_delimiter = ',',
        default_missing_value = "0.25,0.5,1,2,4", value_parser = scale)]
    scales: Vec<f64>,
    /// Set the engine's Contempt to N for White and -N for Black
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(i32).range(-1000..=1000))]
    contempt: Option<i32>,
    /// Have Zeitnot's engine score a draw as a loss for White, as people do anyway
    #[arg(long, conflicts_with = "contempt")]
    draw_aware: bool,
    #[command(flatten)]
    people: PeopleFlags,
    #[command(flatten)]
    setup: SetupFlags,
}

fn format(name: String) -> Result<Format, &'static str> {
    Format::named(&name).ok_or("there is no such format")
}

fn scale(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|factor| SCALES.contains(factor)).ok_or("write factors such as 0.5,1,2")
}

pub fn run(args: &Args) -> Result<Status> {
    let given = args.white.clone().zip(args.black.clone()).map(<[_; 2]>::from);
    let request = TestRequest {
        clocks: given.or(args.format.map(Format::clocks)).expect("the parser wants one or the other"),
        literal: args.literal,
        force_concurrency: args.force_concurrency,
        games: args.games,
        scales: args.scales.clone(),
        contempt: args.contempt,
        draw_aware: args.draw_aware,
        people: args.people.people(),
        opponent_rating: args.people.opponent_rating,
        elo_per_doubling: args.people.cost.elo_per_doubling,
        setup: args.setup.setup(),
    };
    args.setup.perform(Some(&args.people.games), None, |context| armageddon::test(&request, context), views::trial)
}
