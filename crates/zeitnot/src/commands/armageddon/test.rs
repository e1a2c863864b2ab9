//! `zeitnot armageddon test`: whether one format is fair.

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use serde_json::json;
use zeitnot_armageddon::levels::USUAL_GAMES;
use zeitnot_armageddon::{Format, Premises, TrialPlan};
use zeitnot_report::armageddon as views;
use zeitnot_rules::{ClockUnit, TimeControl};

use super::flags::{FEWEST_LEVEL_GAMES, LabFlags, MOST_GAMES, any_clock};
use super::people::PeopleFlags;
use super::session::Session;
use crate::exit::{self, Status, UsageError};

/// Say whether a format is fair, by playing it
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
    /// The games at each scale
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    /// Repeat it with both clocks multiplied by each of these [default: 0.25,0.5,1,2,4]
    #[arg(long, value_name = "FACTORS", num_args = 0..=1, value_delimiter = ',',
        default_missing_value = "0.25,0.5,1,2,4", value_parser = scale)]
    scales: Vec<f64>,
    /// Set the engine's Contempt to N for White and -N for Black
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(i32).range(-1000..=1000))]
    contempt: Option<i32>,
    /// Have Zeitnot's engine score a draw as a loss for White
    #[arg(long, conflicts_with = "contempt")]
    draw_aware: bool,
    #[command(flatten)]
    people: PeopleFlags,
    #[command(flatten)]
    lab: LabFlags,
}

fn format(name: String) -> Result<Format, &'static str> {
    Format::named(&name).ok_or("there is no such format")
}

fn scale(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|factor| (1e-6..=1e6).contains(factor)).ok_or("write factors such as 0.5,1,2")
}

pub fn run(args: &Args) -> Result<Status> {
    let given = args.white.clone().zip(args.black.clone()).map(<[_; 2]>::from);
    let clocks = given.or(args.format.map(Format::clocks)).expect("the parser wants one or the other");
    let usage = |cause: &str| UsageError(cause.to_owned());
    let [white, black] = &clocks;
    ensure!(white.unit() == black.unit(), usage("one clock is in time and the other in nodes"));
    let is_literal = args.literal || white.unit() == ClockUnit::Nodes;
    ensure!(
        !(is_literal && args.people.are_given()),
        usage(
            "clocks that are --literal or in nodes are played as they are: drop --rating, --players, --nodes and --elo-per-doubling"
        )
    );
    ensure!(is_literal || white.stages()[0].base > 0, usage("White's clock needs a base, unless it is --literal"));
    let mut scales = if args.scales.is_empty() { vec![1.0] } else { args.scales.clone() };
    scales.sort_by(f64::total_cmp);
    scales.dedup();
    if is_literal && white.unit() == ClockUnit::Milliseconds {
        if !args.force_concurrency {
            zeitnot_workflows::journal::check_room(
                &args.lab.run.context().options_for(&args.lab.engine.player()),
                args.games,
                "--force-concurrency",
            )?;
        }
        let minutes = (white.stages()[0].base + black.stages()[0].base) as f64 / 60_000.0;
        let hours = minutes * scales.iter().sum::<f64>() * args.games as f64 / 60.0;
        if hours >= 2.0 {
            exit::warn(format_args!(
                "in real time this takes about {hours:.0} hours of one core; --journal can resume it"
            ));
        }
    }

    let mut session = Session::open(&args.lab, args.people.games.players.as_deref(), None)?;
    let players = args.people.games.read(&mut session, |players| players)?;
    let curves = args.lab.curve_source(args.games.clamp(FEWEST_LEVEL_GAMES, USUAL_GAMES), false);
    let (strength, premises) = if is_literal {
        (None, Premises { elo_per_doubling: None, curves, assumed: Vec::new() })
    } else {
        let (strength, premises) = args.people.choose(&mut session, players.as_ref(), white, curves)?;
        (Some(strength), premises)
    };
    session.depends_on(json!({
        "white": white.to_string(),
        "black": black.to_string(),
        "literal": is_literal,
        "games": args.games,
        "scales": scales,
        "contempt": args.contempt,
        "draw_aware": args.draw_aware,
    }));
    let (games, contempt, is_draw_aware) = (args.games, args.contempt, args.draw_aware);
    let plan = TrialPlan { clocks, strength, premises, scales, games, contempt, is_draw_aware };
    session.run("armageddon test", |lab| zeitnot_armageddon::trial(lab, &plan), views::trial)
}
