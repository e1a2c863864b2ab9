//! `journal.json`: which command a journal belongs to, and with which settings.

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{LARGEST_ENTRY, shard_of, too_large};
use crate::Error;

const FILE: &str = "journal.json";
const FORMAT: u64 = 1;

/// A longer value is cut short in a message.
const SHOWN_CHARS: usize = 80;

/// The hash of each program and file that the results depend on, by what a message calls it.
pub type Builds = BTreeMap<String, String>;

/// What a journal was started with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    format: u64,
    kind: String,
    settings: Value,
    /// Empty if they are not known, and any are then accepted.
    #[serde(default, skip_serializing_if = "Builds::is_empty")]
    builds: Builds,
}

impl Manifest {
    pub(crate) fn new(kind: &str, settings: &impl Serialize, builds: Builds) -> Result<Self, Error> {
        let settings =
            serde_json::to_value(settings).map_err(|cause| Error::Unstorable { what: "the settings".into(), cause })?;
        Ok(Self { format: FORMAT, kind: kind.into(), settings, builds })
    }

    pub fn read(dir: &Path) -> Result<Self, Error> {
        let path = dir.join(FILE);
        if path.metadata().is_ok_and(|file| file.len() > LARGEST_ENTRY) {
            return Err(Error::at(&path)(too_large("the file")));
        }
        let bytes = fs::read(&path).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Error::NotAJournal { dir: dir.into() },
            _ => Error::at(&path)(cause),
        })?;
        let unreadable = |cause| Error::Unreadable { path: path.clone(), cause };
        let damaged = |cause: serde_json::Error| unreadable(format!("damaged: {cause}"));
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let value: Value = serde_json::from_slice(text).map_err(damaged)?;
        if let Some(format) = value["format"].as_u64().filter(|&format| format != FORMAT) {
            return Err(unreadable(format!("journal format {format} needs a newer Zeitnot; this one reads {FORMAT}")));
        }
        serde_json::from_value(value).map_err(damaged)
    }

    /// The command that wrote the journal.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    pub fn builds(&self) -> &Builds {
        &self.builds
    }

    pub fn settings<S: DeserializeOwned>(&self) -> Result<S, Error> {
        S::deserialize(&self.settings).map_err(|cause| Error::Unreadable {
            path: FILE.into(),
            cause: format!("these are not settings of `{}`: {cause}", self.kind),
        })
    }

    /// Makes `dir` a journal of this run, or checks that it is one.
    pub(crate) fn establish(&self, dir: &Path) -> Result<(), Error> {
        if dir.is_file() {
            return Err(Error::Usage(format!("{}: this is a file, and a journal is a folder", dir.display())));
        }
        fs::create_dir_all(dir).map_err(Error::at(dir))?;
        let has_results =
            fs::read_dir(dir).map_err(Error::at(dir))?.flatten().any(|entry| shard_of(&entry.path()).is_some());
        // Results whose settings are lost must not be adopted by whichever run comes next.
        if !has_results && !dir.join(FILE).exists() {
            self.write(dir)?;
        }
        let stored = self.check_settings(dir, "now")?;
        self.check_builds(&stored, dir)?;
        if stored.builds.is_empty() && !self.builds.is_empty() { self.replace(dir) } else { Ok(()) }
    }

    /// Takes over a journal that differs from this run only by a lower number at `pointer`.
    pub(crate) fn grow(&self, dir: &Path, pointer: &str) -> Result<(), Error> {
        let Ok(mut stored) = Self::read(dir) else { return Ok(()) };
        let (Some(old), Some(new)) = (stored.settings.pointer_mut(pointer), self.settings.pointer(pointer)) else {
            return Ok(());
        };
        let has_grown = std::mem::replace(old, new.clone()).as_u64() < new.as_u64();
        let is_same = stored.kind == self.kind && first_difference("", &stored.settings, &self.settings).is_none();
        if has_grown && is_same { self.check_builds(&stored, dir).and_then(|()| stored.replace(dir)) } else { Ok(()) }
    }

    fn check_builds(&self, stored: &Manifest, dir: &Path) -> Result<(), Error> {
        self.changed_build(stored).map_or(Ok(()), |name| Err(Error::OtherBuild { dir: dir.into(), name }))
    }

    fn replace(&self, dir: &Path) -> Result<(), Error> {
        let path = dir.join(FILE);
        // On Windows this replaces a file that another shard is reading, which `persist` does not.
        fs::rename(self.draft(dir)?, &path).map_err(Error::at(&path))
    }

    /// The name of the first program or file that is not the same for both.
    fn changed_build(&self, other: &Manifest) -> Option<String> {
        let [ours, theirs] = [self, other].map(|manifest| &manifest.builds);
        let mut names = ours.keys().chain(theirs.keys()).filter(|_| !ours.is_empty() && !theirs.is_empty());
        names.find(|&name| ours.get(name) != theirs.get(name)).cloned()
    }

    fn draft(&self, dir: &Path) -> Result<tempfile::NamedTempFile, Error> {
        let path = dir.join(FILE);
        let text = serde_json::to_string_pretty(self).expect("a JSON value can be written");
        // Opened by hand to get the usual permissions, not a temporary file's private ones.
        let mut file =
            tempfile::Builder::new().make_in(dir, |path| fs::File::create_new(path)).map_err(Error::at(&path))?;
        writeln!(file.as_file_mut(), "{text}").and_then(|()| file.as_file().sync_all()).map_err(Error::at(&path))?;
        Ok(file)
    }

    fn write(&self, dir: &Path) -> Result<(), Error> {
        let (path, file) = (dir.join(FILE), self.draft(dir)?);
        // Shards that start together race to write it. The first wins, and the others are checked against it.
        match file.persist_noclobber(&path) {
            Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(Error::at(&path)(failure.error)),
            _ => Ok(()),
        }
    }

    /// Refuses the journal `dir` unless it is of this run. `whence` says where our own settings come from.
    pub(crate) fn check(&self, dir: &Path, whence: &str) -> Result<(), Error> {
        match self.changed_build(&self.check_settings(dir, whence)?) {
            Some(name) => Err(Error::MixedBuilds { dir: dir.into(), name, whence: whence.into() }),
            None => Ok(()),
        }
    }

    fn check_settings(&self, dir: &Path, whence: &str) -> Result<Manifest, Error> {
        let stored = Self::read(dir)?;
        let difference = if stored.kind == self.kind {
            first_difference("", &stored.settings, &self.settings)
        } else {
            Some(("the command".into(), stored.kind.clone(), self.kind.clone()))
        };
        let Some((name, theirs, ours)) = difference else { return Ok(stored) };
        let difference = format!("{name} is {theirs} in the journal but {ours} {whence}");
        Err(Error::OtherSettings { dir: dir.into(), difference })
    }
}

/// The name of the first setting that differs, and its two values. An absent setting equals a null one.
fn first_difference(name: &str, a: &Value, b: &Value) -> Option<(String, String, String)> {
    match (a, b) {
        (Value::Object(left), Value::Object(right)) => left.keys().chain(right.keys()).find_map(|key| {
            let dot = if name.is_empty() { "" } else { "." };
            first_difference(&format!("{name}{dot}{key}"), &a[key], &b[key])
        }),
        (Value::Array(left), Value::Array(right)) => (0..left.len().max(right.len()))
            .find_map(|index| first_difference(&format!("{name}[{}]", index + 1), &a[index], &b[index])),
        _ if a == b => None,
        _ => Some((if name.is_empty() { "the setting".into() } else { format!("`{name}`") }, show(a), show(b))),
    }
}

fn show(value: &Value) -> String {
    let text = if value.is_null() { "not set".into() } else { value.to_string() };
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
