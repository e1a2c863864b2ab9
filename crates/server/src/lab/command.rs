//! Runs one of Zeitnot's own commands in a process of its own, so that the lab's answers are the command line's.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::thread;

use serde_json::Value;
use tempfile::TempDir;
use zeitnot_protocol::child::Protocol;

use super::run::Run;
use crate::engines;
use crate::error::{Result, refused, require};
use crate::feed::TICK;
use crate::uploads::Upload;

// No upload's name starts with a dot.
const REPORT: &str = ".report.html";
const JSON: &str = ".result.json";
const MOST_MESSAGES: usize = 10;
const LONGEST_FILE_NAME: usize = 60;

pub struct Job<'a> {
    run: &'a Run,
    command: Command,
    folder: TempDir,
}

pub struct Output {
    pub json: Value,
    pub report: Option<String>,
    /// Its warnings, and its errors about what it skipped.
    pub messages: Vec<String>,
}

impl<'a> Job<'a> {
    pub fn new(run: &'a Run, words: &[&str]) -> Result<Job<'a>> {
        let (folder, mut command) = (TempDir::new_in(run.app.scratch())?, Command::new(&run.app.program));
        command.args(words).arg("--json").current_dir(&folder);
        Ok(Job { run, command, folder })
    }

    /// In one word with its flag, a value cannot be taken for another flag.
    pub fn flag(mut self, name: &str, value: Option<impl AsRef<OsStr>>) -> Self {
        if let Some(value) = value {
            let mut word = OsString::from(format!("--{name}="));
            word.push(value);
            self.command.arg(word);
        }
        self
    }

    pub fn with_report(self) -> Self {
        self.flag("report", Some(REPORT))
    }

    /// Under a harmless form of its own name, since messages and reports show that.
    pub fn file(mut self, upload: &Upload) -> Result<Self> {
        let harmless = |letter: char| if letter.is_alphanumeric() || ".-".contains(letter) { letter } else { '_' };
        let name: String =
            upload.name.trim_start_matches(['.', '-']).chars().take(LONGEST_FILE_NAME).map(harmless).collect();
        let name = if name.is_empty() { "upload" } else { &name };
        fs::rename(upload.take(&self.run.app)?, self.folder.path().join(name))?;
        self.command.arg(name);
        Ok(self)
    }

    /// A registered engine; with none, our own.
    pub fn engine(mut self, name: Option<&str>) -> Result<Self> {
        let Some(name) = name else { return Ok(self) };
        let engine = engines::registered(&self.run.app, name)?;
        require(engine.launch.protocol == Protocol::Uci, format_args!("{name} speaks XBoard, and this needs UCI"))?;
        let program = engine.launch.program().ok_or_else(|| refused(format_args!("{name} is no longer there")))?;
        for (option, value) in &engine.options {
            self = self.flag("option", Some(format!("{option}={value}")));
        }
        Ok(self.flag("engine", Some(program)))
    }

    pub fn finish(mut self) -> Result<Output> {
        let (run, folder) = (self.run, self.folder.path());
        let mut child = self
            .command
            .stdin(Stdio::null())
            .stdout(File::create(folder.join(JSON))?)
            .stderr(Stdio::piped())
            .spawn()?;
        let stderr = child.stderr.take().expect("it was piped");
        let messages = thread::scope(|scope| -> Result<_> {
            let listener = scope.spawn(|| listen(stderr));
            while child.try_wait()?.is_none() {
                if run.is_cancelled() {
                    child.kill()?;
                }
                thread::sleep(TICK);
            }
            Ok(listener.join().unwrap_or_default())
        })?;
        // A command that skipped some input fails, and still has a result.
        match serde_json::from_slice(&fs::read(folder.join(JSON))?) {
            Ok(json) => Ok(Output { json, report: fs::read_to_string(folder.join(REPORT)).ok(), messages }),
            Err(_) => Err(refused(messages.last().map_or("the run ended without a result", String::as_str))),
        }
    }
}

/// Shows the progress, and gives the first few other messages and the last.
fn listen(stderr: impl Read) -> Vec<String> {
    let mut messages: Vec<String> = Vec::new();
    for line in BufReader::new(stderr).lines().map_while(Result::ok) {
        if let Some(message) = line.strip_prefix("error: ").or(line.strip_prefix("warning: ")) {
            messages.truncate(MOST_MESSAGES - 1);
            messages.push(message.to_owned());
        } else if let (Some(more), Some(message)) = (line.strip_prefix("  "), messages.last_mut()) {
            message.extend(["\n", more]);
        }
    }
    messages
}
