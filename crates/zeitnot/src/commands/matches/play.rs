//! Asks for a match, and shows what happens in it.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use zeitnot_arena::Format;
use zeitnot_arena::tournament::Settings;
use zeitnot_compat::runner::{CommandLine, Flag, Level, Save, lines};
use zeitnot_report::{live_page, waiting_page};
use zeitnot_workflows::matches::{self, Event, Gallery, Request, Sight};

use super::checksum::Checksum;
use super::commentator::Commentator;
use super::{Args, Log, Printer};
use crate::exit::{Status, UsageError, remark};
use crate::outputs::check_distinct;

pub fn play(mut args: Args, line: CommandLine, save: Option<Save>, flags: &[Flag]) -> anyhow::Result<Status> {
    let context = args.run.context();
    // A Slurm task has the command line of the process that submitted it, and leaves the output to that one.
    let is_task = context.run.is_slurm_task();
    let save = save.filter(|_| !is_task);
    let stored = matches::stored_settings(&context.run)?;
    let settings = settings(&args, &line, stored.as_ref())?;
    // Wrong usage is refused before any file is touched.
    check_outputs(&args, &line, &settings)?;
    check_positions(&args, &settings, stored.is_some())?;
    let mut positions = if is_task { Default::default() } else { args.training.open()? };
    let gallery = args.watch.filter(|_| !is_task).map(watch).transpose()?;
    let pgn = line.run.pgn.as_ref().filter(|_| line.log.checksum && !is_task);
    let (mut checksum, console) = (pgn.map(|file| Checksum::of(&file.path)), args.results.console(context.progress()));
    let (mut printer, self_named) = (Printer::new(console.clone(), line.intervals), line.self_named());
    let log = Log::open(&line.log, args.results.json)?;
    let commentator = Arc::new(Commentator::new(console.clone(), log.clone(), line.log));
    let audience = (commentator.clone(), gallery.clone());
    let request = Request {
        settings,
        self_named,
        run: line.run,
        transcripts: args.transcripts.clone(),
        // As in fastchess, only `-config file=` resumes: the same command again starts a new match.
        needs_journal: save.is_some(),
        observer: Some(Arc::new(move |event| {
            audience.1.iter().for_each(|gallery| gallery.see(&event));
            audience.0.tell(&event)
        })),
    };
    let result = matches::play(&request, &context, |event| {
        gallery.iter().for_each(|gallery| gallery.take(&event));
        positions.take(&event)?;
        match (event, &save) {
            (Event::JournalOpened(journal), Some(save)) => {
                args.run.journal = Some(journal.into());
                save.write(flags, journal)?;
            }
            (Event::GameFinished { game, standings, ends_sample }, _) if !game.replayed => {
                console.print(&checksum.as_mut().map(Checksum::line).transpose()?.unwrap_or_default())?;
                printer.game(game, standings, ends_sample)?;
                log.write(Level::Info, &lines::finished(standings.settings(), game.job, &game.result));
                game.result.failure.iter().for_each(|failure| log.write(Level::Warn, &failure.message(game.job)));
                commentator.check_strictly()?;
            }
            _ => {}
        }
        Ok(())
    })?;

    let kept = positions.finish();
    let printed = if is_task { Ok(()) } else { printer.finish(&result, &args.results) };
    let status = args.run.conclude(&result.outcome?);
    kept?;
    printed?;
    log.check()?;
    Ok(if result.skipped_openings > 0 { Status::Incomplete } else { status })
}

fn settings(args: &Args, line: &CommandLine, stored: Option<&Settings>) -> anyhow::Result<Settings> {
    let mut settings = Settings {
        white_tc: args.white_tc.clone(),
        black_tc: args.black_tc.clone(),
        armageddon: args.armageddon,
        ..line.settings(stored, args.run.shard.is_some())
    };
    match (&mut settings.schedule.format, args.tiebreak_time) {
        (Format::Knockout { black_percent }, Some(given)) => *black_percent = given,
        (_, Some(_)) => bail!(UsageError("--tiebreak-time is for -tournament knockout".into())),
        _ => {}
    }
    settings.check().map_err(|error| UsageError(error.to_string()))?;
    Ok(settings)
}

fn watch(port: u16) -> anyhow::Result<Arc<Gallery>> {
    let gallery = Arc::new(Gallery::default());
    let seen = gallery.clone();
    let page = move || {
        seen.look().map_or_else(waiting_page, |Sight { facts, summary, games }| live_page(&summary, &facts, &games))
    };
    let url = zeitnot_server::serve_page(port, page).with_context(|| format!("--watch: cannot use port {port}"))?;
    remark(format_args!("Watch the games at {url}"));
    Ok(gallery)
}

/// The file is written whole, and another run's positions may have taken days.
fn check_positions(args: &Args, settings: &Settings, is_resumed: bool) -> anyhow::Result<()> {
    let Some(path) = &args.training.positions else { return Ok(()) };
    let refuse = |cause: String| UsageError(format!("--positions: {cause}"));
    ensure!(
        !settings.pgn.minimal,
        refuse("the scores are those of the games' comments, so drop min from -pgnout".into())
    );
    let is_free = is_resumed || !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    ensure!(is_free, refuse(format!("{} is there already; choose another name, or delete it", path.display())));
    Ok(())
}

/// No output may be an input, or another output.
fn check_outputs(args: &Args, line: &CommandLine, settings: &Settings) -> anyhow::Result<()> {
    let files = [
        ("-openings", settings.openings.as_ref().map(|openings| &openings.file)),
        ("-pgnout", line.run.pgn.as_ref().map(|file| &file.path)),
        ("-epdout", line.run.epd.as_ref().map(|file| &file.path)),
        ("-log", line.log.file.as_ref()),
        ("--report", args.results.report.as_ref()),
        ("--positions", args.training.positions.as_ref()),
    ];
    check_distinct(files.map(|(flag, path)| (flag, path.map(PathBuf::as_path))), &[])?;
    args.results.check()
}
