//! Gets everything ready for a request's games, and runs rounds of them as jobs.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;
use zeitnot_arena::tournament::{EngineFailure, FinishedGame, Settings};
use zeitnot_compat::runner::Warning;
use zeitnot_jobs::{Builds, Done, Flow, Job, Options, Outcome, Runner};
use zeitnot_players::{Build, hash_tables};
use zeitnot_protocol::{EngineError, OptionSpec};
use zeitnot_rules::Color;

use super::affinity::Cpus;
use super::concurrency::share_out_cpus;
use super::engines::EnginePool;
use super::game::{GameOptions, GameRunner};
use super::inspector::Inspector;
use super::openings::Openings;
use super::syzygy::SyzygyAdjudicator;
use super::transcripts::Transcripts;
use super::{Error, LiveEvent, Request};
use crate::{Context, UsageError, journal};

pub struct Venue<'a> {
    request: &'a Request,
    context: &'a Context,
    /// With what the engines said of themselves, and the openings' checksum.
    pub settings: Settings,
    /// The options that each engine has.
    pub offered: Vec<Vec<OptionSpec>>,
    pub openings: Openings,
    pub options: Options,
    pool: EnginePool,
    inspector: Inspector,
    tables: Option<SyzygyAdjudicator>,
    cpus: Option<Cpus>,
}

impl<'a> Venue<'a> {
    /// Finds all that could keep the games from beginning. `stored` is what the journal was started with.
    pub fn prepare(request: &'a Request, context: &'a Context, stored: Option<Settings>) -> Result<Venue<'a>> {
        let (mut settings, run, mut options) = (request.settings.clone(), &request.run, context.run.clone());
        settings.make_names_distinct();
        settings.check().map_err(|error| UsageError(error.to_string()))?;
        let openings = Openings::load(&mut settings, &|problem| context.warn(problem))?;

        let in_journal = options.journal.as_ref().map(|journal| journal.join("failures"));
        let dir = request.transcripts.clone().or(in_journal).unwrap_or_else(|| "zeitnot-failures".into());
        let inspector = Inspector::new(&settings, run.inspection)?;
        let mut pool =
            EnginePool::new(run.deadlines, request.observer.clone(), Transcripts { dir }, inspector.listens());
        let offered = pool.try_out(&mut settings).map_err(|error| blame_the_request(error, request, &inspector))?;
        settle_names(&mut settings, stored, &request.self_named);
        let has_clock = (0..settings.engines.len()).any(|engine| settings.terms(engine, Color::White).is_timed());
        let has_one_start = openings.count() == Some(1) && settings.openings.is_none();
        if has_clock && has_one_start && settings.schedule.rounds * settings.schedule.games > 2 {
            context.warn("without -openings, games may repeat each other, and the errors shown are then too small");
        }
        let cpus = share_out_cpus(&mut options, &settings, run)?;
        if cpus.is_some() || (options.slurm.is_some() && !options.is_slurm_task()) {
            // The engines that were tried out are in the wrong place to play.
            drop(pool.for_thread());
        }
        let tables = settings.tables.as_ref().map(SyzygyAdjudicator::open).transpose()?;
        Ok(Venue { request, context, settings, offered, openings, options, pool, inspector, tables, cpus })
    }

    /// Starts or resumes a run whose results depend on `settings`, and on the engines' builds.
    pub fn open(&self, kind: &str, settings: &impl Serialize) -> Result<Runner> {
        journal::open(self.options.clone(), kind, settings, || builds(&self.settings, &self.offered))
    }

    /// The settings must have the pairings of those games. The journal gets what `keep` makes of each.
    pub fn play<R: Serialize + DeserializeOwned + Send>(
        &self,
        runner: &mut Runner,
        (settings, games): (&Settings, Range<u64>),
        options: GameOptions<'_>,
        keep: fn(FinishedGame) -> R,
        take: impl FnMut(Done<R>) -> Result<Flow>,
    ) -> Result<Outcome> {
        let Venue { request, pool, openings, inspector, .. } = self;
        let games_runner =
            GameRunner { request, settings, pool, openings, inspector, tables: self.tables.as_ref(), options };
        runner.run(
            games,
            || {
                self.cpus.as_ref().map_or(Ok(()), Cpus::bind_this_thread)?;
                Ok((pool.for_thread(), Duration::ZERO))
            },
            |(engines, wait), job| {
                pause(std::mem::replace(wait, request.run.wait), job);
                games_runner.play(engines, job).map(keep)
            },
            take,
        )
    }

    /// As in other runners, a crash or a hang ends the run. Any other failure is only told of.
    /// One from the journal was heeded when it happened.
    pub fn heed<R>(&self, done: &Done<R>, failure: Option<&EngineFailure>) -> Result<()> {
        let (game, Some(failure)) = (done.job, failure.filter(|_| !done.replayed)) else { return Ok(()) };
        if failure.lost_connection && !self.request.run.recover {
            bail!("{}; with -recover, the match goes on after such a loss", failure.message(game));
        }
        self.context.warn(failure.message(game));
        Ok(())
    }
}

fn builds(settings: &Settings, offered: &[Vec<OptionSpec>]) -> Result<Builds> {
    let mut builds = Builds::new();
    for (entrant, offered) in settings.engines.iter().zip(offered) {
        builds.extend(Build::of(&entrant.player, offered)?.parts());
    }
    if let Some(tables) = &settings.tables {
        let folders: Vec<_> = std::env::split_paths(&tables.path_list()).filter(|folder| folder.is_dir()).collect();
        builds.insert(format!("{} (the tables of -tb)", tables.folders), hash_tables(&folders)?);
    }
    Ok(builds)
}

/// What an engine calls itself is known once it has been tried out.
fn settle_names(settings: &mut Settings, stored: Option<Settings>, self_named: &[usize]) {
    for (entrant, earlier) in settings.engines.iter_mut().zip(stored.into_iter().flat_map(|stored| stored.engines)) {
        // Our engine's name holds its version, and a journal must go on after an upgrade.
        if entrant.player.command.is_ours() {
            entrant.profile.name = earlier.profile.name;
        }
    }
    for (index, entrant) in settings.engines.iter_mut().enumerate() {
        if self_named.contains(&index) && !entrant.profile.name.is_empty() {
            entrant.name = entrant.profile.name.replace(char::is_control, " ");
        }
    }
    settings.make_names_distinct();
}

fn blame_the_request(error: Error, request: &Request, inspector: &Inspector) -> anyhow::Error {
    let Error::Engine {
        name, cause: cause @ (EngineError::UnknownOption { .. } | EngineError::BadOption { .. }), ..
    } = &error
    else {
        return error.into();
    };
    if let Some(warning) = Warning::of_refusal(name, cause).filter(|_| inspector.warns()) {
        // The error matters more than a failure to show this.
        let _ = request.tell(LiveEvent::Warning(&warning));
    }
    UsageError(error.to_string()).into()
}

fn pause(time: Duration, job: &Job<'_>) {
    const STEP: Duration = Duration::from_millis(50);
    let start = Instant::now();
    while let Some(left) = time.checked_sub(start.elapsed()).filter(|left| !left.is_zero() && !job.is_cancelled()) {
        std::thread::sleep(left.min(STEP));
    }
}
