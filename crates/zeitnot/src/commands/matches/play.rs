//! Asks for a match, and shows what happens in it.

use std::path::PathBuf;
use std::sync::Arc;

use zeitnot_arena::tournament::Settings;
use zeitnot_compat::runner::{CommandLine, Flag, Level, Save, lines};
use zeitnot_workflows::matches::{self, Event, LiveEvent, Request};

use super::log::Log;
use super::printer::Console;
use super::{Args, Printer};
use crate::exit::{Status, UsageError};
use crate::outputs::check_distinct;

pub fn play(mut args: Args, line: CommandLine, save: Option<Save>, flags: &[Flag]) -> anyhow::Result<Status> {
    let context = args.run.context();
    // A Slurm task has the command line of the process that submitted it, and leaves the output to that one.
    let is_task = context.run.is_slurm_task();
    let save = save.filter(|_| !is_task);
    let settings = Settings {
        white_tc: args.white_tc.clone(),
        black_tc: args.black_tc.clone(),
        armageddon: args.armageddon,
        ..line.settings(matches::stored_settings(&context.run)?.as_ref(), args.run.shard.is_some())
    };
    // Wrong usage is refused before any file is touched.
    settings.check().map_err(|error| UsageError(error.to_string()))?;
    check_outputs(&args, &line, &settings)?;
    let (log, console) = (Log::open(&line.log, args.results.json)?, args.results.console(context.progress()));
    let mut printer = Printer::new(console.clone(), line.intervals);
    let live_log = log.clone();
    let request = Request {
        settings,
        self_named: line.self_named(),
        run: line.run,
        transcripts: args.transcripts.clone(),
        // As in fastchess, only `-config file=` resumes: the same command again starts a new match.
        needs_journal: save.is_some(),
        observer: Some(Arc::new(move |event| show_live(event, &console, &live_log))),
    };
    let result = matches::play(&request, &context, |event| {
        match (event, &save) {
            (Event::JournalOpened(journal), Some(save)) => {
                args.run.journal = Some(journal.into());
                save.write(flags, journal)?;
            }
            (Event::GameFinished { game, standings, ends_sample }, _) if !game.replayed => {
                printer.game(game, standings, ends_sample)?;
                log.write(Level::Info, &lines::finished(standings.settings(), game.job, &game.result));
                game.result.failure.iter().for_each(|failure| log.write(Level::Warn, &failure.message(game.job)));
            }
            _ => {}
        }
        Ok(())
    })?;

    let printed = if is_task { Ok(()) } else { printer.finish(&result, &args.results) };
    let status = args.run.conclude(&result.outcome?);
    printed?;
    log.check()?;
    Ok(if result.skipped_openings > 0 { Status::Incomplete } else { status })
}

fn show_live(event: LiveEvent<'_>, console: &Console, log: &Log) -> anyhow::Result<()> {
    match event {
        LiveEvent::GameStarted { game, settings } => {
            let line = lines::started(settings, game);
            log.write(Level::Info, &line);
            console.print(&line)?;
        }
        LiveEvent::GameEnded { .. } => log.check()?,
        LiveEvent::EngineLine { name, process, stream, line } => log.engine_line(name, process, stream, line),
        LiveEvent::Position { .. } => {}
    }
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
    ];
    check_distinct(files.map(|(flag, path)| (flag, path.map(PathBuf::as_path))), &[])?;
    args.results.check()
}
