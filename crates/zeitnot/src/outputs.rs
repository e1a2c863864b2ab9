//! Output that is written as results come: files that must not replace an input, and lists in JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use zeitnot_formats::AtomicFile;

use crate::exit::UsageError;

/// Starts a draft for each flag that names a file. None may be an input, or another flag's file.
pub fn create_files<const N: usize>(
    outputs: [(&str, Option<&Path>); N],
    inputs: &[PathBuf],
) -> anyhow::Result<[Option<AtomicFile>; N]> {
    let full = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let mut taken: Vec<_> = inputs.iter().map(|path| ("the input", full(path))).collect();
    let mut files = [const { None }; N];
    for ((flag, path), file) in outputs.into_iter().zip(&mut files) {
        let Some(path) = path else { continue };
        let (place, is_device) = (full(path), path.exists() && !path.is_file());
        if let Some((other, _)) = taken.iter().find(|(_, other)| *other == place && !is_device) {
            return Err(UsageError(format!("{flag} would write over {other}, {}", path.display())).into());
        }
        taken.push((flag, place));
        *file = Some(AtomicFile::create(path)?);
    }
    Ok(files)
}

/// Writes `{"NAME": [...]}` with an item on each line.
pub struct JsonList<W> {
    out: W,
    separator: &'static str,
}

impl<W: Write> JsonList<W> {
    pub fn start(mut out: W, name: &str) -> io::Result<JsonList<W>> {
        writeln!(out, "{{\"{name}\": [")?;
        Ok(JsonList { out, separator: "" })
    }

    pub fn push(&mut self, item: &impl Serialize) -> io::Result<()> {
        let separator = std::mem::replace(&mut self.separator, ",\n");
        write!(self.out, "{separator}{}", serde_json::to_string(item)?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        writeln!(self.out, "\n]}}")?;
        self.out.flush()
    }
}
