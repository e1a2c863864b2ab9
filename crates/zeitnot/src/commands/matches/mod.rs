//! `zeitnot match`: plays matches and tournaments, from the command lines of fastchess and cutechess-cli.

mod checksum;
mod commentator;
mod diagnose;
mod log;
mod play;
mod positions;
mod printer;
mod words;

use std::io::{self, Write};
use std::path::PathBuf;

use zeitnot_compat::runner::{self, CommandLine, clock};
use zeitnot_rules::TimeControl;

use crate::exit::{Status, UsageError};
use crate::run_flags::RunFlags;
pub use log::Log;
pub use positions::PositionFlags;
pub use printer::{Printer, ResultFlags};
pub use words::{own_flags, parse_own};

/// Play a match or a tournament between engines
#[derive(clap::Parser)]
#[command(name = "zeitnot match", args_override_self = true, after_help = include_str!("help.txt"))]
#[command(override_usage = "zeitnot match -engine KEY=VALUE... -engine KEY=VALUE... [FLAG]...")]
#[command(mut_arg("jobs", |jobs| jobs.help("Games at once, as -concurrency [default: 1; with --slurm, each shard's CPUs]")))]
pub struct Args {
    /// Whose defaults and output to follow [default: fastchess]
    #[arg(long, value_parser = ["fastchess", "cutechess"])]
    dialect: Option<String>,
    /// Read flags from a TOML file; those on the command line come after them
    #[arg(long, value_name = "FILE.toml")]
    plan: Option<PathBuf>,
    /// The clock of whichever engine has White
    #[arg(long, value_name = "TC", value_parser = clock)]
    white_tc: Option<TimeControl>,
    /// The clock of whichever engine has Black
    #[arg(long, value_name = "TC", value_parser = clock)]
    black_tc: Option<TimeControl>,
    /// Score a draw as a win for Black
    #[arg(long)]
    armageddon: bool,
    /// Black's share of its time or nodes in the Armageddon that decides a knockout's level tie [default: 60]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u32).range(1..=100))]
    tiebreak_time: Option<u32>,
    /// Serve a page with the games in play and the score, on this port or any that is free
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "0", conflicts_with = "shard")]
    watch: Option<u16>,
    #[command(flatten)]
    results: ResultFlags,
    /// Where engines' failures are recorded [default: failures in the journal, or zeitnot-failures]
    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,
    /// Play no match, but say a failure's transcript to one -engine again
    #[arg(long, value_name = "TRANSCRIPT", conflicts_with = "compliance")]
    replay: Option<PathBuf>,
    /// Play no match, but check an engine's UCI, step by step
    #[arg(long, value_name = "ENGINE [ARGS]", num_args = 1.., allow_hyphen_values = true)]
    compliance: Option<Vec<String>>,
    #[command(flatten)]
    training: PositionFlags,
    #[command(flatten)]
    run: RunFlags,
    /// The whole command line, as yet unread.
    #[arg(hide = true)]
    words: Vec<String>,
}

pub fn run(Args { words, .. }: Args) -> anyhow::Result<Status> {
    if let [first, engine, args @ ..] = words.as_slice()
        && first == "--compliance"
    {
        return diagnose::check_compliance(engine, args);
    }
    if let [only] = words.as_slice()
        && matches!(only.as_str(), "-version" | "--version" | "-v")
    {
        writeln!(io::stdout(), "zeitnot {}", env!("CARGO_PKG_VERSION"))?;
        return Ok(Status::Done);
    }
    let own = own_flags::<Args>();
    let (flags, save) = runner::read_flags(&words, &own)?;
    let args: Args = parse_own(&flags, &own)?;
    let line = CommandLine::read(args.dialect.as_deref(), &flags, &own)?;
    match (&args.replay, &args.compliance) {
        (Some(transcript), _) => diagnose::replay(transcript, &line),
        (_, Some(_)) => Err(UsageError("--compliance ENGINE must come first, and alone".into()).into()),
        _ => play::play(args, line, save, &flags),
    }
}
