//! `zeitnot match`: plays matches and tournaments, from the command lines of fastchess and cutechess-cli.

mod diagnose;
mod log;
mod play;
mod printer;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches};
use zeitnot_compat::runner::{self, BadFlag, CommandLine, Flag, OwnFlags, clock};
use zeitnot_rules::TimeControl;

use crate::exit::{Status, UsageError};
use crate::run_flags::RunFlags;
pub use printer::{Printer, ResultFlags};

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
    let own = own_flags();
    let (flags, save) = runner::read_flags(&words, &own)?;
    let args = parse_own(&flags.iter().filter(|flag| own.has(&flag.name)).collect::<Vec<_>>())?;
    let line = CommandLine::read(args.dialect.as_deref(), &flags, &own)?;
    match (&args.replay, &args.compliance) {
        (Some(transcript), _) => diagnose::replay(transcript, &line),
        (_, Some(_)) => Err(UsageError("--compliance ENGINE must come first, and alone".into()).into()),
        _ => play::play(args, line, save, &flags),
    }
}

fn own_flags() -> OwnFlags {
    let mut command = Args::command();
    command.build();
    let name = |arg: &clap::Arg| Some(format!("--{}", arg.get_long()?));
    let with_any_value = command.get_arguments().filter(|arg| arg.is_allow_hyphen_values_set()).filter_map(name);
    OwnFlags { names: command.get_arguments().filter_map(name).collect(), with_any_value: with_any_value.collect() }
}

/// Has clap read the flags with two dashes. It ends the program on `--help`, and on a mistake in the command line.
fn parse_own(flags: &[&Flag]) -> Result<Args, BadFlag> {
    let parse = |flags: &[&Flag]| {
        let words = flags.iter().flat_map(|flag| flag.tied_words());
        Args::command().no_binary_name(true).try_get_matches_from(words)
    };
    for flag in flags.iter().filter(|flag| flag.is_from_file()) {
        match parse(&[flag]) {
            Err(error) if error.kind() != ErrorKind::MissingRequiredArgument => {
                let message = error.to_string();
                return Err(flag.error(message.lines().next().unwrap_or_default().trim_start_matches("error: ")));
            }
            _ => {}
        }
    }
    Ok(parse(flags).and_then(|matches| Args::from_arg_matches(&matches)).unwrap_or_else(|error| error.exit()))
}
