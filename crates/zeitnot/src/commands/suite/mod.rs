//! `zeitnot suite`: sets an engine on test positions.

mod results;
mod text;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail};
use serde_json::json;
use zeitnot_analysis::suite::{Attempt, Exercise, Stopping, attempt, read_exercises};
use zeitnot_formats::Input;
use zeitnot_jobs::{Flow, Job, Outcome};
use zeitnot_protocol::{Control, Engine, EngineError, Limits};
use zeitnot_rules::{BareUnit, ClockUnit, Stage, TimeControl, Variant};

use self::results::Results;
use crate::counts::positive;
use crate::engine_flags::EngineFlags;
use crate::exit::{Status, report_error, warn};
use crate::inputs::Gaps;
use crate::outputs::print_json;
use crate::run_flags::RunFlags;

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Set an engine on test positions, and count those that it solves
///
/// Any of --depth, --time and --nodes replaces an RSU file's own limits. With no limit, a position gets one second.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot suite wac.epd --time 1 --stop-when-found --engine stockfish --out results")]
pub struct Args {
    /// EPD or RSU files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Search each position to this many plies
    #[arg(long, value_name = "PLIES", value_parser = positive::<u32>)]
    depth: Option<u32>,
    /// Search each position for this long: 2, 0.5s, 100ms or 1m
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time: Option<Duration>,
    /// The same in milliseconds, as other commands spell it
    #[arg(long, value_name = "MS", conflicts_with = "time", value_parser = positive::<u32>)]
    movetime: Option<u32>,
    /// Search each position for this many nodes
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    nodes: Option<u64>,
    /// Go on to the next position once a whole iteration prefers the right move
    #[arg(long)]
    stop_when_found: bool,
    /// The rules of the positions
    #[arg(long, value_name = "NAME", default_value = "chess")]
    variant: Variant,
    /// Where to write NAME.suite for each file, and summary.suite
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    run: RunFlags,
}

/// A file that was read.
struct Suite {
    path: PathBuf,
    name: String,
    exercises: Vec<Exercise>,
}

pub fn run(mut args: Args) -> anyhow::Result<Status> {
    args.time = args.time.or(args.movetime.map(|millis| Duration::from_millis(millis.into())));
    let (suites, skipped) = read_suites(&args);
    let work: Vec<(usize, &Exercise)> = suites
        .iter()
        .enumerate()
        .flat_map(|(file, suite)| suite.exercises.iter().map(move |one| (file, one)))
        .collect();
    if work.is_empty() {
        bail!("there is no position to search");
    }
    // A wrong engine, option or folder is better known now than after the searches.
    let engine = args.engine.start()?;
    let engine_name = engine.identity().name.clone();
    std::fs::create_dir_all(&args.out).with_context(|| format!("cannot make the folder {}", args.out.display()))?;
    let mut results = Results::new(engine_name, &args, &suites, skipped);

    let flags = &args.engine;
    let mut runner =
        args.run.sized_for(flags).open("suite", &args.settings(&work), move || Ok(flags.build(&*engine)?.parts()))?;
    let progress = runner.progress();
    let outcome = runner.run(
        0..work.len() as u64,
        || Ok(None),
        |engine, job| args.search(engine, work[job.number() as usize].1, job),
        |done| {
            let (file, exercise) = work[done.job as usize];
            if let Some(error) = &done.result.error {
                progress.suspend(|| report_error(format_args!("{}:{}: {error}", suites[file].name, exercise.line)));
            }
            results.add(file, exercise, done.result);
            progress.set_message(format!("{} solved", results.tally.solved));
            Ok(Flow::Continue)
        },
    )?;
    if args.run.options().is_slurm_task() {
        return Ok(args.run.conclude(&outcome));
    }

    // Each is tried even if the other fails, since a long run's results may be in no journal.
    let saved = if outcome == Outcome::Complete { text::save(&results, &suites, &args.out) } else { Ok(()) };
    let printed = if args.json { print_json(&results) } else { text::write_totals(&mut io::stdout().lock(), &results) };
    saved?;
    printed?;
    let status = args.run.conclude(&outcome);
    Ok(if skipped > 0 || results.tally.errors > 0 { Status::Incomplete } else { status })
}

/// Each file that has a position, and how many files and positions could not be read.
fn read_suites(args: &Args) -> (Vec<Suite>, u64) {
    let (mut suites, gaps) = (Vec::new(), Gaps::default());
    for path in &args.files {
        let Some(input) = gaps.keep(Input::open(path)) else { continue };
        let name = input.name().to_owned();
        let read = read_exercises(input, args.variant, warn);
        if read.is_empty() {
            warn(format_args!("{name}: the file holds no position"));
        }
        let exercises: Vec<_> = read.into_iter().filter_map(|exercise| gaps.keep(exercise)).collect();
        if !exercises.is_empty() {
            suites.push(Suite { path: path.clone(), name, exercises });
        }
    }
    (suites, gaps.count())
}

impl Args {
    fn stated_limits(&self) -> Option<Limits> {
        let limits = Limits { depth: self.depth, move_time: self.time, nodes: self.nodes, ..Limits::default() };
        (limits != Limits::default()).then_some(limits)
    }

    fn limits(&self, exercise: &Exercise) -> Limits {
        self.stated_limits().or_else(|| exercise.limits.clone()).unwrap_or(Limits::move_time(DEFAULT_TIME))
    }

    /// All that the results depend on. Journals store it, so its form must not change.
    fn settings(&self, work: &[(usize, &Exercise)]) -> serde_json::Value {
        let describe = |&(_, exercise): &(usize, &Exercise)| {
            let Limits { depth, move_time, nodes, .. } = self.limits(exercise);
            let points: Vec<u32> = exercise.points.iter().map(|&(_, points)| points).collect();
            json!({
                "fen": exercise.position.to_string(),
                "expected": exercise.conditions(),
                "points": points,
                "depth": depth,
                "seconds": move_time.map(|time| time.as_secs_f64()),
                "nodes": nodes,
            })
        };
        json!({
            "engine": self.engine.engine.to_string_lossy(),
            "options": self.engine.options,
            "variant": self.variant.name(),
            "stop_when_found": self.stop_when_found,
            "positions": work.iter().map(describe).collect::<Vec<_>>(),
        })
    }

    /// An engine that fails loses that position, and a fresh one takes the next.
    fn search(
        &self,
        kept: &mut Option<Box<dyn Engine>>,
        exercise: &Exercise,
        job: &Job<'_>,
    ) -> anyhow::Result<Attempt> {
        let mut engine = kept.take().map_or_else(|| self.engine.start(), Ok)?;
        let stopping = if self.stop_when_found { Stopping::WhenFound } else { Stopping::AtLimits };
        let control = Control::cancelled_by(job.cancel_flag());
        match attempt(&mut *engine, exercise, &self.limits(exercise), stopping, &control) {
            Ok(attempt) => {
                *kept = Some(engine);
                Ok(attempt)
            }
            Err(error @ EngineError::Unsupported(_)) => Err(error.into()),
            Err(error @ EngineError::Disconnected(_)) if job.is_about_to_be_cancelled() => Err(error.into()),
            Err(error) => Ok(Attempt::failed(&error)),
        }
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let control =
        TimeControl::parse(text, BareUnit::Seconds).ok().filter(|read| read.unit() == ClockUnit::Milliseconds);
    match control.as_ref().map(TimeControl::stages) {
        Some(&[Stage { moves: None, base, increment: 0, delay: 0, .. }]) => Ok(Duration::from_millis(base)),
        _ => Err("write a time of at least a millisecond, such as 2, 0.5s, 100ms or 1m"),
    }
}
