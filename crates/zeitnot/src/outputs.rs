//! Where results go: files that must not replace an input, and JSON.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Serialize;
use zeitnot_formats::AtomicFile;

use crate::exit::UsageError;

/// The path of an output that is not games. The shell makes `--report *.pgn` name the first of them.
pub fn not_games() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let ending = path.extension().unwrap_or_default();
        match ["pgn", "epd"].iter().any(|known| ending.eq_ignore_ascii_case(known)) {
            true => Err("that would write over the games or positions in such a file; choose another name"),
            false => Ok(path),
        }
    })
}

/// Refuses an output that is an input, or another flag's file.
pub fn check_distinct<'a>(
    outputs: impl IntoIterator<Item = (&'a str, Option<&'a Path>)>,
    inputs: &[PathBuf],
) -> Result<(), UsageError> {
    let full = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let mut taken: Vec<_> = inputs.iter().map(|path| ("the input", full(path))).collect();
    for (flag, path) in outputs {
        let Some(path) = path else { continue };
        if path == Path::new("-") {
            return Err(UsageError(format!(
                "{flag} takes a file's name, and - is standard input; for a file called that, write ./-"
            )));
        }
        let (place, is_device) = (full(path), path.exists() && !path.is_file());
        if let Some((other, _)) = taken.iter().find(|(_, other)| *other == place && !is_device) {
            return Err(UsageError(format!("{flag} would write over {other}, {}", path.display())));
        }
        taken.push((flag, place));
    }
    Ok(())
}

/// Starts a draft for each flag that names a file, after [`check_distinct`].
pub fn create_files<const N: usize>(
    outputs: [(&str, Option<&Path>); N],
    inputs: &[PathBuf],
) -> anyhow::Result<[Option<AtomicFile>; N]> {
    check_distinct(outputs, inputs)?;
    let mut files = [const { None }; N];
    for ((_, path), file) in outputs.into_iter().zip(&mut files) {
        *file = path.map(AtomicFile::create).transpose()?;
    }
    Ok(files)
}

/// Finds out before a long run, not after it, that a file cannot be written. It leaves no draft for a signal to strand.
pub fn check_files<const N: usize>(outputs: [(&str, Option<&Path>); N], inputs: &[PathBuf]) -> anyhow::Result<()> {
    create_files(outputs, inputs).map(drop)
}

pub fn write_file(path: Option<&Path>, content: impl FnOnce() -> String) -> io::Result<()> {
    path.map_or(Ok(()), |path| zeitnot_formats::replace_file(path, content()))
}

/// Fills a draft, if there is one, and puts it in its place.
pub fn complete(file: Option<AtomicFile>, content: impl FnOnce() -> String) -> io::Result<()> {
    let Some(mut file) = file else { return Ok(()) };
    file.write_all(content().as_bytes())?;
    file.commit()
}

pub fn print_json(result: &impl Serialize) -> io::Result<()> {
    print_text(|out| {
        serde_json::to_writer_pretty(&mut *out, result)?;
        writeln!(out)
    })
}

pub fn print_text(write: impl FnOnce(&mut BufWriter<StdoutLock<'static>>) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush())
}

/// Prints a list with an item on each line, if it was asked for. It starts with its first item, so that an early error
/// prints nothing.
pub struct JsonStream {
    /// What stands before the items, and after them.
    ends: Option<(String, &'static str)>,
    has_items: bool,
}

impl JsonStream {
    /// As `{"NAME": [...]}`.
    pub fn new(is_wanted: bool, name: &str) -> JsonStream {
        JsonStream { ends: is_wanted.then(|| (format!("{{\"{name}\": ["), "]}")), has_items: false }
    }

    pub fn bare(is_wanted: bool) -> JsonStream {
        JsonStream { ends: is_wanted.then(|| ("[".to_owned(), "]")), has_items: false }
    }

    pub fn push(&mut self, item: &impl Serialize) -> io::Result<()> {
        let Some((start, _)) = &self.ends else { return Ok(()) };
        let before = if std::mem::replace(&mut self.has_items, true) { "," } else { start };
        write!(io::stdout(), "{before}\n{}", serde_json::to_string(item)?)
    }

    /// Ends the list of a job that ended this way.
    pub fn finish<T>(self, result: anyhow::Result<T>) -> anyhow::Result<T> {
        match self.ends {
            Some((_, end)) if self.has_items => writeln!(io::stdout(), "\n{end}")?,
            Some((start, end)) if result.is_ok() => writeln!(io::stdout(), "{start}\n\n{end}")?,
            _ => {}
        }
        result
    }
}
