//! `zeitnot analyse`, `extract` and `review`, and the pipeline under them.

mod analyse;
mod extract;
mod fairplay;
mod peers;
mod pipeline;
mod review;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::assert::Assert;
use tempfile::TempDir;

/// Flags for the scripted engine, which [`Folder::new`] provides.
const SCRIPT: &str = "--engine ./engine --searchdepth 3 --bookdepth 0";
const GAMES: &str = "[White \"One\"]\n1. e4 e5 *\n\n[White \"Two\"]\n1. d4 d5 *\n\n[White \"Three\"]\n1. c4 Nf6 *\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.copy("two-ply-engine.sh", "engine");
        folder.write("games.pgn", GAMES);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// By another process: a file that this one had open for writing could be too busy to run.
    fn copy(&self, fixture: &str, name: &str) {
        let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(fixture);
        assert!(std::process::Command::new("cp").arg("-R").arg(from).arg(self.path(name)).status().unwrap().success());
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, words: &str) -> assert_cmd::Command {
        let mut command = crate::zeitnot();
        command.current_dir(&self.0).env("XDG_CACHE_HOME", self.path("cache")).args(shlex::split(words).unwrap());
        command
    }

    fn run(&self, words: &str) -> Assert {
        self.command(words).assert()
    }

    fn output(&self, words: &str) -> String {
        stdout(&self.run(words).success())
    }

    /// Whether the scripted engine has searched since this was last asked.
    fn has_searched(&self) -> bool {
        fs::remove_file(self.path("searches")).is_ok()
    }
}

fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn stderr(run: &Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
