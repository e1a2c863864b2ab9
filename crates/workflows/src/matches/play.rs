//! Sets a match up, and runs its games as jobs.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use zeitnot_arena::tournament::Settings;
use zeitnot_jobs::{Builds, Flow, Job, Options};
use zeitnot_players::{Build, hash_tables};
use zeitnot_protocol::{EngineError, OptionSpec};
use zeitnot_rules::Color;

use super::affinity::Cpus;
use super::concurrency::share_out_cpus;
use super::engines::EnginePool;
use super::game::GameRunner;
use super::game_file::{GameFile, GameFileKind};
use super::openings::Openings;
use super::result::Scorekeeper;
use super::syzygy::SyzygyAdjudicator;
use super::transcripts::Transcripts;
use super::{Error, Event, KIND, LiveEvent, MatchResult, Request, stored_settings};
use crate::{Context, UsageError, journal};

/// Fails if the games cannot begin. After that there is a result, whose `outcome` says how the match ended.
pub fn play(
    request: &Request,
    context: &Context,
    mut take: impl FnMut(Event<'_>) -> Result<()>,
) -> Result<MatchResult> {
    let (mut settings, run) = (request.settings.clone(), &request.run);
    let mut options = Options { growing: Some("/schedule/rounds"), ..context.run.clone() };
    // A Slurm task has the request of the process that submitted it, and leaves the output to that one.
    let is_task = options.is_slurm_task();
    settings.make_names_distinct();
    settings.check().map_err(|error| UsageError(error.to_string()))?;
    let openings = Openings::load(&mut settings, &|problem| context.warn(problem))?;

    let in_journal = options.journal.as_ref().map(|journal| journal.join("failures"));
    let dir = request.transcripts.clone().or(in_journal).unwrap_or_else(|| "zeitnot-failures".into());
    let mut pool = EnginePool::new(run.deadlines, request.observer.clone(), Transcripts { dir });
    let offered = pool.try_out(&mut settings).map_err(blame_the_request)?;
    settle_names(&mut settings, stored_settings(&options)?, &request.self_named);
    let has_clock = (0..settings.engines.len()).any(|engine| settings.terms(engine, Color::White).is_timed());
    let has_one_start = openings.count() == Some(1) && settings.openings.is_none();
    if has_clock && has_one_start && settings.schedule.rounds * settings.schedule.games > 2 {
        context.warn("without -openings, games may repeat each other, and the errors shown are then too small");
    }
    let cpus = share_out_cpus(&mut options, &settings, run)?;
    if cpus.is_some() || (options.slurm.is_some() && !is_task) {
        // The engines that were tried out are in the wrong place to play.
        drop(pool.for_thread());
    }

    if request.needs_journal && options.journal.is_none() {
        options.journal = Some(zeitnot_jobs::new_journal(KIND)?);
    }
    let tables = settings.tables.as_ref().map(SyzygyAdjudicator::open).transpose()?;
    let games = GameRunner { settings: &settings, pool: &pool, openings: &openings, tables };
    let mut runner = journal::open(options, KIND, &settings, || builds(&settings, &offered))?;
    runner.journal().map_or(Ok(()), |journal| take(Event::JournalOpened(journal)))?;
    let files = [(GameFileKind::Pgn, &run.pgn), (GameFileKind::Epd, &run.epd)].into_iter().filter(|_| !is_task);
    let files = files.filter_map(|(kind, file)| Some((kind, file.as_ref()?)));
    let files = files.map(|(kind, file)| GameFile::open(kind, &file.path, file.append, runner.journal()));
    let mut keeper = Scorekeeper::new(&settings, files.collect::<Result<_, _>>()?, openings.count());

    let tell = |event: LiveEvent<'_>| request.observer.as_ref().map_or(Ok(()), |observer| observer(event));
    let outcome = runner.run(
        settings.games(),
        || {
            cpus.as_ref().map_or(Ok(()), Cpus::bind_this_thread)?;
            Ok((pool.for_thread(), Duration::ZERO))
        },
        |(engines, wait), job| {
            pause(std::mem::replace(wait, run.wait), job);
            tell(LiveEvent::GameStarted { game: job.number(), settings: &settings })?;
            let finished = games.play(engines, job)?;
            tell(LiveEvent::GameEnded { game: job.number() }).map(|()| finished)
        },
        |done| {
            // Other shards may share the journal.
            if context.run.shard.is_some_and(|shard| !shard.owns(done.job)) {
                return Ok(Flow::Continue);
            }
            let flow = keeper.add(&done, &mut take)?;
            if let Some(failure) = done.result.failure.as_ref().filter(|_| !done.replayed) {
                // As in other runners, a crash or a hang ends the match.
                if failure.lost_connection && !run.recover {
                    bail!("{}; with -recover, the match goes on after such a loss", failure.message(done.job));
                }
                context.warn(failure.message(done.job));
            }
            Ok(flow)
        },
    );
    Ok(MatchResult { skipped_openings: openings.skipped, ..keeper.finish(outcome) })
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

fn blame_the_request(error: Error) -> anyhow::Error {
    match error {
        Error::Engine { cause: EngineError::UnknownOption { .. } | EngineError::BadOption { .. }, .. } => {
            UsageError(error.to_string()).into()
        }
        error => error.into(),
    }
}

fn pause(time: Duration, job: &Job<'_>) {
    const STEP: Duration = Duration::from_millis(50);
    let start = Instant::now();
    while let Some(left) = time.checked_sub(start.elapsed()).filter(|left| !left.is_zero() && !job.is_cancelled()) {
        std::thread::sleep(left.min(STEP));
    }
}
