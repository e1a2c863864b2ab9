//! Opening a run, whose journal is held to its settings and to its players' builds.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use serde::Serialize;
use zeitnot_jobs::{Builds, Error, Options, Runner};
use zeitnot_players::{BUILTIN, Build, PROGRAM, Player};

use crate::UsageError;

/// Starts or resumes a run of the job `kind`. Its results depend on `settings`, and on `builds`, which is asked only if
/// they are kept.
pub fn open(
    options: Options,
    kind: &str,
    settings: &impl Serialize,
    builds: impl FnOnce() -> Result<Builds>,
) -> Result<Runner> {
    let builds = (options.journal.is_some() || options.slurm.is_some()).then(builds).transpose();
    // A program may be runnable and yet not readable.
    let builds = builds.unwrap_or_else(|error| {
        options.progress.warn(format_args!("{error:#}; the journal cannot tell if an engine changes"));
        None
    });
    let builds = builds.unwrap_or_default();
    check_notes(options.journal.as_slice(), &builds)?;
    Runner::open_for(options, kind, settings, builds).map_err(|error| match error {
        Error::Usage(message) => UsageError(message).into(),
        error => error.into(),
    })
}

/// What a journal must know of those players.
pub fn builds_of<'a>(players: impl IntoIterator<Item = &'a Player>) -> Result<Builds> {
    let parts = |player| anyhow::Ok(Build::of(player, player.start()?.options())?.parts());
    Ok(players.into_iter().map(parts).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// Refuses timed `games` that would share a CPU, since a clock would then measure the wait for it. `force` is the flag
/// that allows it. Under Slurm, each task checks its own CPUs.
pub fn check_room(options: &Options, games: u64, force: &str) -> Result<(), UsageError> {
    let at_once = options.jobs_at_once().get().min(games.try_into().unwrap_or(usize::MAX));
    let (each, cpus) = (options.cpus_per_job.map_or(1, usize::from), options.cpus().get());
    let needed = at_once.saturating_mul(each);
    if needed <= cpus || (options.slurm.is_some() && !options.is_slurm_task()) {
        return Ok(());
    }
    Err(UsageError(format!(
        "these timed games need {needed} CPUs ({at_once} at once, on {each} each) but have {cpus}, so their results \
         would be wrong; play fewer at once or on fewer threads, or add {force}"
    )))
}

/// Refuses journals whose `build-*.txt`, in which the first release kept each program's hash, disagree with `builds`
/// or with each other.
pub fn check_notes(journals: &[PathBuf], builds: &Builds) -> Result<()> {
    let note = |command: &str| format!("build-{:08x}.txt", crc32fast::hash(command.as_bytes()));
    let programs = builds
        .iter()
        .filter_map(|(name, hash)| Some((note(name.strip_prefix(PROGRAM)?), (name.clone(), hash.clone()))));
    let mut known: BTreeMap<_, _> = programs.collect();
    for journal in journals {
        for entry in fs::read_dir(journal).into_iter().flatten().flatten() {
            let file = entry.file_name().to_string_lossy().into_owned();
            // That one is of the whole of Zeitnot, and so says nothing of its engine.
            if !file.starts_with("build-") || file == note(BUILTIN) {
                continue;
            }
            let hash = fs::read_to_string(entry.path()).with_context(|| entry.path().display().to_string())?;
            let (name, expected) = known.entry(file).or_insert_with(|| ("an engine's program".into(), hash.clone()));
            ensure!(*expected == hash, zeitnot_jobs::Error::OtherBuild { dir: journal.clone(), name: name.clone() });
        }
    }
    Ok(())
}
