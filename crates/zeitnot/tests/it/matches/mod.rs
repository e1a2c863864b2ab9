//! `zeitnot match` and `zeitnot merge`, between our engine and a script that misbehaves on request.

mod builds;
mod clocks;
mod cpus;
mod cutechess;
mod failures;
mod flags;
mod frameworks;
mod output;
mod peers;
mod positions;
mod repeats;
mod resuming;
mod slurm;
mod stored;
mod tournaments;
mod tune;
mod watch;
mod xboard;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Two engines that draw by repetition in eight plies.
const SCRIPTS: &str = "-engine name=A -engine name=B -each cmd=sh arg=engine.sh arg=sound";

/// Two of ours, one far the stronger, with games that differ but can be played again.
const UNEQUAL: &str = "-engine name=A nodes=600 -engine name=B nodes=40 -each option.Hash=1 -variant chess960 -srand 7 \
    -resign movecount=2 score=400 -maxmoves 60";

/// A scratch folder with the script in it.
struct Folder(TempDir);

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/match").join(name)
}

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        fs::copy(fixture("engine.sh"), folder.path("engine.sh")).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zeitnot"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    fn start(&self, flags: &str) -> Child {
        self.command(&format!("match {flags}")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    }

    fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), stdout, stderr }
    }

    fn try_match(&self, flags: &str) -> Ran {
        self.run(&format!("match {flags}"))
    }

    /// The output of a match that must succeed.
    fn play(&self, flags: &str) -> String {
        let ran = self.try_match(flags);
        assert_eq!(ran.code, 0, "{flags}\n{}{}", ran.stdout, ran.stderr);
        ran.stdout
    }

    fn json(&self, flags: &str) -> Value {
        serde_json::from_str(&self.play(&format!("{flags} --json"))).unwrap()
    }

    /// A PGN without what depends on the hour or on the machine's speed.
    fn games(&self, name: &str) -> Vec<String> {
        let text = self.read(name);
        let lines = text.lines().filter(|line| !line.starts_with("[Date ") && !line.starts_with("[Game"));
        let is_time = |word: &&str| {
            word.trim_matches(['{', ',', '}']).strip_suffix('s').is_some_and(|s| s.parse::<f64>().is_ok())
        };
        let words: Vec<_> = lines.flat_map(str::split_whitespace).filter(|word| !is_time(word)).collect();
        words.join(" ").split("[Event ").skip(1).map(|game| game.trim().to_owned()).collect()
    }
}

/// The parts of a result that do not depend on the machine's speed.
fn totals(result: &Value) -> [Value; 5] {
    assert!(result["games"].as_u64() > Some(0), "{result}");
    ["games", "duel", "crosstable", "endings", "sprt"].map(|key| result[key].clone())
}

fn lines_with<'a>(text: &'a str, part: &str) -> Vec<&'a str> {
    text.lines().filter(|line| line.contains(part)).collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

fn send(signal: &str, process: u32) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {signal} {process}")]).status().unwrap().success());
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
