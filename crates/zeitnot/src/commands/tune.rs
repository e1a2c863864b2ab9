//! `zeitnot tune`: tunes an engine's options by SPSA.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::Serialize;
use zeitnot_arena::tournament::{Inspection, Settings};
use zeitnot_arena::tuning::{Spsa, Tuning, read_parameters};
use zeitnot_compat::runner::{self, CommandLine, Flag};
use zeitnot_formats::Input;
use zeitnot_jobs::Outcome;
use zeitnot_report::{option_value, tuning_report};
use zeitnot_workflows::matches::{self, LiveEvent, Request, TuneRequest, TuneResult};

use super::matches::{Log, ResultFlags, own_flags, parse_own};
use crate::counts::share;
use crate::exit::{Status, UsageError};
use crate::outputs::{check_files, not_games, print_json, print_text, write_file};
use crate::run_flags::RunFlags;

/// The flags of a match that say how its games are played. The others are about schedules and scores.
const MATCH_FLAGS: &str = "-engine --engine -each --option -variant -openings -srand -seed --seed -draw -resign -maxmoves \
    -tb -tbpieces -tbignore50 -tbadjudicate -concurrency -force-concurrency -use-affinity -wait -recover -startup-ms \
    -ucinewgame-ms -ping-ms -silence-ms -log -debug";

/// Tune an engine's numeric options by SPSA
#[derive(clap::Parser)]
#[command(name = "zeitnot tune", args_override_self = true)]
#[command(override_usage = "zeitnot tune FILE -engine KEY=VALUE... [FLAG]...")]
#[command(mut_arg("jobs", |jobs| jobs.help("Games at once, as -concurrency [default: 1; with --slurm, each shard's CPUs]")))]
#[command(after_help = "Each line of FILE is as for OpenBench: name, int or float, start, min, max, c_end, r_end

These flags are as in `zeitnot match --help`:
  -engine  -each  -variant  -openings  -srand  -concurrency  -force-concurrency  -use-affinity
  -draw  -resign  -maxmoves  -tb  -recover  -log  -debug

Example:
  zeitnot tune spsa.txt -engine cmd=./mine tc=10+0.1 -openings file=book.epd order=random \\
    -concurrency 8 --iterations 5000 --journal tune1 --report tune.html")]
pub struct Args {
    /// The steps that the values take
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    iterations: u64,
    /// The pairs of games for each step; no more than its games can be played at once
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pairs: u64,
    /// How fast the steps shrink
    #[arg(long, default_value_t = 0.602, value_parser = share)]
    alpha: f64,
    /// How fast the trials to each side shrink
    #[arg(long, default_value_t = 0.101, value_parser = share)]
    gamma: f64,
    /// Damp the first steps, as if this share of the iterations had gone before
    #[arg(long, default_value_t = 0.1, value_parser = share)]
    a_ratio: f64,
    /// Write FILE again under this name, starting from the new values
    #[arg(long, value_name = "FILE", value_parser = not_games())]
    out: Option<PathBuf>,
    /// Read flags from a TOML file; those on the command line come after them
    #[arg(long, value_name = "FILE.toml")]
    plan: Option<PathBuf>,
    #[command(flatten)]
    results: ResultFlags,
    /// Where engines' failures are recorded [default: failures in the journal, or zeitnot-failures]
    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,
    #[command(flatten)]
    run: RunFlags,
    /// The whole command line, as yet unread.
    #[arg(hide = true)]
    words: Vec<String>,
}

#[derive(Serialize)]
struct Json<'a> {
    status: &'static str,
    #[serde(flatten)]
    tuning: &'a Tuning,
}

pub fn run(Args { words, .. }: Args) -> Result<Status> {
    let own = own_flags::<Args>();
    let (mut flags, _) = runner::read_flags(&words, &own)?;
    let args: Args = parse_own(&flags, &own)?;
    let file = take_file(&mut flags)?;
    let line = CommandLine::read(None, &flags, &own)?;
    if let Some(flag) = flags.iter().find(|it| !own.has(&it.name) && !MATCH_FLAGS.split(' ').any(|ok| ok == it.name)) {
        return Err(flag.error("it is for matches; --iterations and --pairs say how many games are played").into());
    }
    let outputs = [("--out", &args.out), ("--report", &args.results.report)];
    let settings = line.settings(None, true);
    let openings = settings.openings.as_ref().map(|openings| openings.file.clone());
    check_files(
        outputs.map(|(flag, path)| (flag, path.as_deref())),
        &Vec::from_iter(openings.into_iter().chain([file.clone()])),
    )?;

    let context = args.run.context();
    let seed = line.seed(matches::stored_tuning(&context.run)?.as_ref(), args.run.shard.is_some());
    let Args { iterations, pairs, alpha, gamma, a_ratio, .. } = args;
    let spsa =
        Spsa { parameters: read_parameters(Input::open(&file)?)?, iterations, pairs, alpha, gamma, a_ratio, seed };
    let log = Log::open(&line.log, true)?;
    let mut games = Request::new(Settings { seed, ..settings });
    (games.run, games.transcripts) = (line.run, args.transcripts.clone());
    games.run.inspection = Inspection::None;
    games.observer = Some(Arc::new(move |event| {
        match event {
            LiveEvent::EngineLine { name, process, stream, line } => log.engine_line(name, process, stream, line),
            LiveEvent::GameEnded { .. } => log.check()?,
            _ => {}
        }
        Ok(())
    }));
    let result = matches::tune(TuneRequest { games, spsa: spsa.clone(), file }, &context, |tuning| {
        context.progress().set_message(format!("after iteration {} of {iterations}", tuning.iterations));
    })?;

    let shown = if context.run.is_slurm_task() { Ok(()) } else { show(&result, &spsa, &args) };
    let status = args.run.conclude(&result.outcome?);
    shown.map(|()| if result.skipped_openings > 0 { Status::Incomplete } else { status })
}

/// It is the word before the first flag.
fn take_file(flags: &mut Vec<Flag>) -> Result<PathBuf> {
    let place = flags.iter().position(|flag| flag.name.is_empty());
    let words = place.map(|place| flags.remove(place).words).unwrap_or_default();
    ensure!(
        words.len() == 1,
        UsageError("name the one file of options first, as in zeitnot tune FILE -engine ...".into())
    );
    Ok(words[0].text.clone().into())
}

fn show(TuneResult { outcome, tuning, facts, .. }: &TuneResult, spsa: &Spsa, args: &Args) -> Result<()> {
    write_file(args.out.as_deref(), || spsa.file_from(tuning))?;
    write_file(args.results.report.as_deref(), || tuning_report(tuning, facts))?;
    let status = match outcome {
        Ok(Outcome::Complete | Outcome::Stopped) => "complete",
        Ok(Outcome::Interrupted) => "interrupted",
        Ok(Outcome::Partial(_)) => "partial",
        Err(_) => "failed",
    };
    if args.results.json {
        return Ok(print_json(&Json { status, tuning })?);
    }
    Ok(print_text(|out| {
        tuning.options.iter().try_for_each(|it| writeln!(out, "{}, {}", it.name, option_value(it.value)))
    })?)
}
