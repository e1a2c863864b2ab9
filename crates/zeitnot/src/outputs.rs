//! Where results go: files that must not replace an input, and JSON.

use std::io::{self, Write};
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

/// Fills a draft, if there is one, and puts it in its place.
pub fn complete(file: Option<AtomicFile>, content: impl FnOnce() -> String) -> io::Result<()> {
    let Some(mut file) = file else { return Ok(()) };
    file.write_all(content().as_bytes())?;
    file.commit()
}

pub fn print_json(result: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string_pretty(result)?)
}

/// A result, and in `skipped.repeated` the repeats that it leaves out.
#[derive(Serialize)]
pub struct WithRepeats<'a, T> {
    #[serde(flatten)]
    result: &'a T,
    skipped: Skipped,
}

#[derive(Serialize)]
struct Skipped {
    repeated: u64,
}

impl<'a, T> WithRepeats<'a, T> {
    pub fn new(result: &'a T, repeated: u64) -> WithRepeats<'a, T> {
        WithRepeats { result, skipped: Skipped { repeated } }
    }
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
