//! Notices that an engine was rebuilt in the middle of a run.
//!
//! That is a warning and not a refusal, since a journal must still open after an upgrade.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::engine_flags::find_program;
use crate::exit::warn;

pub fn hash_file(path: &Path) -> Result<String> {
    let hash = File::open(path).and_then(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize()));
    Ok(hash.with_context(|| format!("cannot read {}", path.display()))?.to_hex().to_string())
}

/// Keeps each program's hash in the journal, or compares it with the one that is there.
pub fn compare(journal: &Path, commands: &[PathBuf]) -> Result<()> {
    for command in BTreeSet::from_iter(commands) {
        // A program may be runnable and yet not readable.
        let Some(hash) = find_program(command).and_then(|program| hash_file(&program).ok()) else { continue };
        let note = journal.join(format!("build-{:08x}.txt", crc32fast::hash(command.as_os_str().as_encoded_bytes())));
        match fs::read_to_string(&note) {
            Ok(first) if first == hash => {}
            Ok(_) => warn(format_args!(
                "{} has changed since {} was started, so the results may mix two builds",
                command.display(),
                journal.display()
            )),
            Err(_) => zeitnot_formats::replace_file(&note, hash).with_context(|| note.display().to_string())?,
        }
    }
    Ok(())
}
