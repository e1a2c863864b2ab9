//! Sets a match up, and runs its games as jobs.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::bail;
use zeitnot_arena::contest::{
    self, Board, Contest, Cpus, Exports, Failures, GameFile, GameFileKind, Openings, Played, Settings, Stable,
};
use zeitnot_jobs::{Builds, Done, Flow, Job};
use zeitnot_protocol::{EngineError, OptionSpec};
use zeitnot_rules::Color;

use super::flag::Flag;
use super::log::{Level, Log};
use super::request::Request;
use super::saved::Save;
use super::{Console, KIND, Scorer, lines};
use crate::exit::{Status, UsageError, warn};
use crate::outputs::check_distinct;
use zeitnot_players::{BUILTIN, Build, Player, hash_tables};

/// What a thread keeps from game to game.
struct Table {
    board: Board,
    has_played: bool,
}

pub fn play(mut request: Request, save: Option<Save>, flags: &[Flag]) -> anyhow::Result<Status> {
    let run = &mut request.args.run;
    // A Slurm task has the command line of the process that submitted it, and leaves the output to that one.
    let is_task = run.context().run.is_slurm_task();
    let mut settings = request.settings()?;
    check_outputs(&request, &settings)?;
    let openings = Openings::load(&mut settings, &|problem| warn(problem))?;
    let (skipped_openings, opening_count) = (openings.skipped, openings.count());

    let log = Log::open(&request.running.log, request.args.results.json)?;
    let failures = Failures { dir: transcripts_dir(&request) };
    let mut stable = Stable::new(
        |launch| {
            if launch.command.as_os_str() == BUILTIN {
                Ok(Player::builtin().start().map_err(|error| (error, None))?)
            } else {
                launch.start_with_transcript()
            }
        },
        request.running.deadlines,
        log.taps(),
        failures,
    );
    let offered = stable.try_out(&mut settings).map_err(blame_the_command_line)?;
    keep_builtin_name(&request, &mut settings)?;
    request.adopt_own_names(&mut settings);
    let has_clock = (0..settings.engines.len()).any(|engine| settings.terms(engine, Color::White).is_timed());
    if has_clock
        && opening_count == Some(1)
        && settings.openings.is_none()
        && settings.schedule.rounds * settings.schedule.games > 2
    {
        warn("without -openings, games may repeat each other, and the errors shown are then too small");
    }
    let cpus = request.share_out_cpus(&settings)?;
    if cpus.is_some() || (request.args.run.slurm.is_some() && !is_task) {
        // The engines that were tried out are in the wrong place to play.
        drop(stable.board());
    }

    let save = save.filter(|_| !is_task);
    if save.is_some() && request.args.run.journal.is_none() {
        // As in fastchess, only `-config file=` resumes: the same command again starts a new match.
        request.args.run.journal = Some(zeitnot_jobs::new_journal(KIND)?);
    }
    let (run, running) = (&request.args.run, &request.running);
    let is_kept = run.journal.is_some() || run.slurm.is_some();
    let exports = Exports { pgn: is_kept || running.pgn.is_some(), epd: is_kept || running.epd.is_some() };
    let contest = Contest::new(&settings, &stable, openings, exports)?;
    let options = zeitnot_jobs::Options {
        growing: Some("/schedule/rounds"),
        cpus_per_job: Some(settings.cpus_per_game()),
        ..run.context().run
    };
    let mut runner = zeitnot_workflows::journal::open(options, KIND, &settings, || builds(&settings, &offered))?;
    if let Some((save, journal)) = save.zip(runner.journal()) {
        save.write(flags, journal)?;
    }
    let console = Console { progress: runner.progress(), quiet: request.args.results.json };
    let files = if is_task { Vec::new() } else { open_files(&request, runner.journal())? };
    let mut scorer = Scorer::new(&settings, &console, files);
    scorer.set_intervals(running.rating_interval, running.score_interval);
    scorer.set_openings(opening_count);

    let outcome = runner.run(
        settings.games(),
        || {
            cpus.as_ref().map_or(Ok(()), Cpus::bind_this_thread)?;
            Ok(Table { board: stable.board(), has_played: false })
        },
        |table, job| {
            if std::mem::replace(&mut table.has_played, true) {
                pause(running.wait, job);
            }
            let line = lines::started(&settings, job.number());
            log.write(Level::Info, &line);
            console.print(&line)?;
            let played = contest.play(&mut table.board, job)?;
            Ok(log.check().map(|()| played)?)
        },
        |done| {
            // Other shards may share the journal.
            if run.shard.is_some_and(|shard| !shard.owns(done.job)) {
                return Ok(Flow::Continue);
            }
            let flow = scorer.take(&done)?;
            if !done.replayed {
                log.write(Level::Info, &lines::finished(&settings, done.job, &done.result));
                tell_of_failure(&done, running.recover, &console, &log)?;
            }
            anyhow::Ok(flow)
        },
    );

    let finished = if is_task { Ok(()) } else { scorer.finish(outcome.as_ref().ok(), &request.args.results) };
    let status = run.conclude(&outcome?);
    finished?;
    log.check()?;
    Ok(if skipped_openings > 0 { Status::Incomplete } else { status })
}

fn builds(settings: &Settings, offered: &[Vec<OptionSpec>]) -> anyhow::Result<Builds> {
    let mut builds = Builds::new();
    for (entrant, offered) in settings.engines.iter().zip(offered) {
        builds.extend(
            Build::of(
                &Player {
                    args: entrant.args.clone(),
                    dir: entrant.dir.clone(),
                    options: entrant.options.clone(),
                    ..Player::named(&entrant.command)
                },
                offered,
            )?
            .parts(),
        );
    }
    if let Some(tables) = &settings.tables {
        let folders: Vec<_> = std::env::split_paths(&tables.path_list()).filter(|folder| folder.is_dir()).collect();
        builds.insert(format!("{} (the tables of -tb)", tables.folders), hash_tables(&folders)?);
    }
    Ok(builds)
}

/// Our engine's name holds its version, and a journal must go on after an upgrade.
fn keep_builtin_name(request: &Request, settings: &mut Settings) -> anyhow::Result<()> {
    let Some(stored) = request.stored_settings()? else { return Ok(()) };
    for (entrant, earlier) in settings.engines.iter_mut().zip(stored.engines) {
        if entrant.command.as_os_str() == BUILTIN {
            entrant.profile.name = earlier.profile.name;
        }
    }
    Ok(())
}

fn blame_the_command_line(error: contest::Error) -> anyhow::Error {
    match error {
        contest::Error::Engine { cause: EngineError::UnknownOption { .. } | EngineError::BadOption { .. }, .. } => {
            UsageError(error.to_string()).into()
        }
        error => error.into(),
    }
}

/// No output may be an input, or another output.
fn check_outputs(request: &Request, settings: &Settings) -> anyhow::Result<()> {
    let (running, results) = (&request.running, &request.args.results);
    let files = [
        ("-openings", settings.openings.as_ref().map(|openings| &openings.file)),
        ("-pgnout", running.pgn.as_ref().map(|file| &file.path)),
        ("-epdout", running.epd.as_ref().map(|file| &file.path)),
        ("-log", running.log.file.as_ref()),
        ("--report", results.report.as_ref()),
    ];
    check_distinct(files.map(|(flag, path)| (flag, path.map(PathBuf::as_path))), &[])?;
    results.check()
}

fn open_files(request: &Request, journal: Option<&Path>) -> Result<Vec<GameFile>, contest::Error> {
    let files = [(GameFileKind::Pgn, &request.running.pgn), (GameFileKind::Epd, &request.running.epd)];
    let wanted = files.into_iter().filter_map(|(kind, file)| Some((kind, file.as_ref()?)));
    wanted.map(|(kind, file)| GameFile::open(kind, &file.path, file.append, journal)).collect()
}

fn transcripts_dir(request: &Request) -> PathBuf {
    let in_journal = request.args.run.journal.as_ref().map(|journal| journal.join("failures"));
    request.args.transcripts.clone().or(in_journal).unwrap_or_else(|| "zeitnot-failures".into())
}

fn pause(time: Duration, job: &Job<'_>) {
    const STEP: Duration = Duration::from_millis(50);
    let start = Instant::now();
    while let Some(left) = time.checked_sub(start.elapsed()).filter(|left| !left.is_zero() && !job.is_cancelled()) {
        std::thread::sleep(left.min(STEP));
    }
}

/// As in other runners, a crash or a hang ends the match, unless it is to recover.
fn tell_of_failure(done: &Done<Played>, recover: bool, console: &Console, log: &Log) -> anyhow::Result<()> {
    let Some(failure) = &done.result.failure else { return Ok(()) };
    let see = failure.transcript.as_ref().map(|path| format!(" (see {})", path.display())).unwrap_or_default();
    let message = format!("game {}: {}: {}{see}", done.job + 1, failure.engine, failure.cause);
    log.write(Level::Warn, &message);
    if failure.lost_connection && !recover {
        bail!("{message}; with -recover, the match goes on after such a loss");
    }
    console.warn(&message);
    Ok(())
}
