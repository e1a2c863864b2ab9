//! Sets a player on test positions.

use std::time::Duration;

use anyhow::ensure;
use serde_json::json;
use zeitnot_analysis::suite::{Attempt, Exercise, Results, Stopping, attempt, read_exercises};
use zeitnot_compat::rsu;
use zeitnot_jobs::{Flow, Job, Outcome};
use zeitnot_players::{Build, Player};
use zeitnot_protocol::{Control, Engine, EngineError, Limits};
use zeitnot_rules::Variant;

use crate::{Context, Source, blame_options, journal};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Request {
    /// EPD or RSU.
    pub sources: Vec<Source>,
    pub player: Player,
    pub variant: Variant,
    /// Any of these three replaces a file's own limits.
    pub depth: Option<u32>,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub stop_when_found: bool,
}

/// A file that was read.
struct Suite {
    name: String,
    exercises: Vec<Exercise>,
}

/// The results so far, and how the run ended.
pub fn run(request: &Request, context: &Context) -> anyhow::Result<(Results, Outcome)> {
    let (suites, player) = (read_suites(request, context), &request.player);
    let work: Vec<(usize, &Exercise)> = suites
        .iter()
        .enumerate()
        .flat_map(|(file, suite)| suite.exercises.iter().map(move |one| (file, one)))
        .collect();
    ensure!(!work.is_empty(), "there is no position to search");
    // A wrong engine or option is better known now than after the searches.
    let engine = player.start().map_err(|error| blame_options(player, error))?;
    let files = suites.iter().map(|suite| suite.name.clone());
    let mut results =
        Results::new(engine.identity().name.clone(), limits_in_words(request, &suites), files, context.skipped());
    let builds = move || Ok(Build::of(player, engine.options())?.parts());
    let outcome = journal::open(context.options_for(player), "suite", &request.settings(&work), builds)?.run(
        0..work.len() as u64,
        || Ok(None),
        |engine, job| request.search(engine, work[job.number() as usize].1, job),
        |done| {
            let (file, exercise) = work[done.job as usize];
            if let Some(error) = &done.result.error {
                context.skip(format_args!("{}:{}: {error}", suites[file].name, exercise.line));
            }
            results.add(file, exercise, done.result);
            context.progress().set_message(format!("{} solved", results.tally.solved));
            Ok(Flow::Continue)
        },
    )?;
    Ok((results, outcome))
}

/// Each file that has a position.
fn read_suites(request: &Request, context: &Context) -> Vec<Suite> {
    let mut suites = Vec::new();
    for mut input in context.files(&request.sources) {
        let (name, warn) = (input.name().to_owned(), |warning| context.warn(warning));
        let read = match rsu::sniff(&mut input) {
            true => rsu::Reader::new(input, request.variant, warn).collect(),
            false => read_exercises(input, request.variant, warn),
        };
        if read.is_empty() {
            context.warn(format_args!("{name}: the file holds no position"));
        }
        let exercises: Vec<_> = read.into_iter().filter_map(|exercise| context.keep(exercise)).collect();
        if !exercises.is_empty() {
            suites.push(Suite { name, exercises });
        }
    }
    suites
}

impl Request {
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
            "engine": self.player.command.to_string(),
            "options": self.player.options,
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
        let mut engine = kept.take().map_or_else(|| self.player.start(), Ok)?;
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

fn limits_in_words(request: &Request, suites: &[Suite]) -> String {
    let has_own = suites.iter().flat_map(|suite| &suite.exercises).any(|exercise| exercise.limits.is_some());
    let is_unstated = request.stated_limits().is_none();
    let time = request.time.or(is_unstated.then_some(DEFAULT_TIME)).map(|time| format!("{}s", time.as_secs_f64()));
    let parts = [
        request.depth.map(|depth| format!("depth {depth}")),
        time.map(|time| if is_unstated && has_own { format!("the file's, or else {time}") } else { time }),
        request.nodes.map(|nodes| format!("{nodes} nodes")),
        request.stop_when_found.then(|| "stopping when found".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
