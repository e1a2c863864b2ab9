//! A conversation in lines with an engine's process, bounded in time and size.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use super::lines::Lines;
use super::pipes::{Arrival, Pipes};
use super::process::Process;
use super::transcript::Transcript;
use super::{Deadlines, Launch, Stream, Tap};
use crate::EngineError;

/// The most that an engine may write before the answer that we wait for.
const FLOOD_MEGABYTES: usize = 32;
/// How long an engine may take to leave: after `quit`, or after closing its output.
const EXIT_PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Link {
    pub deadlines: Deadlines,
    pub recorder: Recorder,
    pipes: Pipes,
    process: Process,
    outgoing: String,
    incoming: Lines,
    errors: Lines,
    bytes_since_command: usize,
    /// It has stopped answering, so there is no point in asking it to quit.
    hung: bool,
}

pub(super) struct Recorder {
    pub transcript: Transcript,
    tap: Option<Tap>,
}

impl Recorder {
    fn add(&mut self, stream: Stream, line: &str) {
        self.transcript.add(stream, line);
        if let Some(tap) = &self.tap {
            tap(stream, line);
        }
    }
}

impl Link {
    pub fn open(launch: &Launch) -> Result<Link, EngineError> {
        let (process, pipes) = Process::spawn(launch).map_err(|error| launch.cannot_start(error))?;
        Ok(Link {
            deadlines: launch.deadlines,
            recorder: Recorder { transcript: Transcript::default(), tap: launch.tap.clone() },
            pipes,
            process,
            outgoing: String::new(),
            incoming: Lines::default(),
            errors: Lines::default(),
            bytes_since_command: 0,
            hung: false,
        })
    }

    pub fn transcript(&self) -> String {
        self.recorder.transcript.text()
    }

    /// Queues a command. All that are queued go out in one write, at the next read or flush.
    pub fn send(&mut self, command: &str) {
        self.acknowledge(command);
        self.bytes_since_command = 0;
    }

    /// Queues a line that asks for nothing, and so does not excuse a flood.
    pub fn acknowledge(&mut self, line: &str) {
        self.recorder.add(Stream::ToEngine, line);
        self.outgoing.push_str(line);
        self.outgoing.push('\n');
    }

    pub fn flush(&mut self) -> Result<(), EngineError> {
        if self.outgoing.is_empty() {
            return Ok(());
        }
        let written = self.pipes.write(self.outgoing.as_bytes(), self.deadlines.ping);
        self.outgoing.clear();
        match written {
            Err(error) if error.kind() == ErrorKind::TimedOut => Err(self.stalled("heed", self.deadlines.ping)),
            // If it has died, reading will find its last words and then its end.
            _ => Ok(()),
        }
    }

    /// Puts the next line in `line`, if one is at hand or comes with one read that takes at most `patience`.
    pub fn poll_line(&mut self, line: &mut String, patience: Duration) -> Result<bool, EngineError> {
        self.flush()?;
        if !self.incoming.take(line) {
            match self.pipes.read(patience) {
                Ok(Arrival::Nothing) => {}
                Ok(Arrival::Stdout(bytes)) => {
                    self.bytes_since_command += bytes.len();
                    self.incoming.extend(bytes);
                }
                Ok(Arrival::Stderr(bytes)) => {
                    self.errors.extend(bytes);
                    while self.errors.take(line) {
                        self.recorder.add(Stream::Stderr, line);
                    }
                }
                Ok(Arrival::End) | Err(_) => return Err(self.disconnected()),
            }
            if !self.incoming.take(line) {
                return Ok(false);
            }
        }
        self.recorder.add(Stream::FromEngine, line);
        Ok(true)
    }

    /// Hands each line to `hear` until it answers true, which must be within `patience`.
    pub fn wait_for(
        &mut self,
        awaited: &'static str,
        patience: Duration,
        mut hear: impl FnMut(&str) -> bool,
    ) -> Result<(), EngineError> {
        let (start, mut line) = (Instant::now(), String::new());
        while let Some(left) = patience.checked_sub(start.elapsed()) {
            if self.poll_line(&mut line, left)? && hear(&line) {
                return Ok(());
            }
            self.check_flood(awaited)?;
        }
        Err(self.stalled(awaited, patience))
    }

    pub fn check_flood(&mut self, awaited: &'static str) -> Result<(), EngineError> {
        if self.bytes_since_command <= FLOOD_MEGABYTES << 20 {
            return Ok(());
        }
        self.hung = true;
        Err(EngineError::Flooded { awaited, megabytes: FLOOD_MEGABYTES })
    }

    pub fn stalled(&mut self, awaited: &'static str, waited: Duration) -> EngineError {
        self.hung = true;
        EngineError::Stalled { awaited, waited }
    }

    /// Asks the engine to leave, once, and gives it a moment to.
    pub fn quit(&mut self) {
        if !std::mem::replace(&mut self.hung, true) {
            self.send("quit");
            if self.pipes.write(self.outgoing.as_bytes(), Duration::ZERO).is_ok() {
                self.process.wait(EXIT_PATIENCE);
            }
        }
    }

    fn disconnected(&mut self) -> EngineError {
        self.hung = true;
        EngineError::Disconnected(match self.process.wait(EXIT_PATIENCE) {
            Some(status) => format!("exited ({status})"),
            None => "closed its output".to_owned(),
        })
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.quit();
    }
}
