//! Finished analysis on disk, one file a game, so that no game is searched twice.

use std::path::PathBuf;
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use zeitnot_formats::replace_file;

use super::Subject;

const FORMAT: u32 = 1;

/// Names one game's analysis by one engine under one plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(String);

impl Key {
    /// `engine` must differ whenever the engine's answers could.
    pub fn new(engine: &str, plan: &impl Serialize, subject: &Subject) -> Key {
        let all = serde_json::to_vec(&(engine, plan, subject.describe())).expect("plain values can be written");
        Key(blake3::hash(&all).to_hex().to_string())
    }
}

#[derive(Serialize, Deserialize)]
struct Entry<A> {
    format: u32,
    analysis: A,
}

/// Any number of processes may share one.
#[derive(Clone, Debug)]
pub struct Store {
    dir: PathBuf,
}

impl Store {
    pub fn new(dir: PathBuf) -> Store {
        Store { dir }
    }

    /// A damaged entry counts as none, and is made again.
    pub fn get<A: DeserializeOwned>(&self, key: &Key) -> Option<A> {
        let entry: Entry<A> = serde_json::from_slice(&fs::read(self.place(key).1).ok()?).ok()?;
        (entry.format == FORMAT).then_some(entry.analysis)
    }

    pub fn put(&self, key: &Key, analysis: &impl Serialize) -> io::Result<()> {
        let (folder, file) = self.place(key);
        fs::create_dir_all(&folder)
            .map_err(|error| io::Error::new(error.kind(), format!("cannot make {}: {error}", folder.display())))?;
        replace_file(file, serde_json::to_string(&Entry { format: FORMAT, analysis })? + "\n")
    }

    fn place(&self, Key(hex): &Key) -> (PathBuf, PathBuf) {
        let folder = self.dir.join(format!("v{FORMAT}")).join(&hex[..2]);
        let file = folder.join(format!("{}.json", &hex[2..]));
        (folder, file)
    }
}
