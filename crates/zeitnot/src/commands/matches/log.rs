//! `-log` and `-debug`: what the runner and the engines say to each other.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use flate2::Compression;
use flate2::write::GzEncoder;
use zeitnot_compat::runner::{Level, LogFlags};
use zeitnot_protocol::child::Stream;
use zeitnot_workflows::matches::Error;

pub struct Log {
    start: Instant,
    level: Level,
    has_engines: bool,
    debug: Option<fn(&str) -> io::Result<()>>,
    file: Option<Mutex<LogFile>>,
}

struct LogFile {
    path: PathBuf,
    writer: Box<dyn Write + Send>,
    failure: Option<io::Error>,
}

impl Log {
    /// `-debug` writes to stdout as cutechess does, unless that is kept for JSON.
    pub fn open(flags: &LogFlags, json: bool) -> Result<Arc<Log>, Error> {
        let open = |path: &PathBuf| {
            let path = if flags.compress { path.with_added_extension("gz") } else { path.clone() };
            let file = match flags {
                LogFlags { replace: true, .. } => File::create(&path),
                // One gzip stream may follow another.
                LogFlags { compress: true, .. } => File::options().create(true).append(true).open(&path),
                _ => zeitnot_formats::open_to_append(&path),
            };
            let file = file.map_err(Error::at(&path))?;
            let writer: Box<dyn Write + Send> =
                if flags.compress { Box::new(GzEncoder::new(file, Compression::fast())) } else { Box::new(file) };
            Ok::<_, Error>(Mutex::new(LogFile { path, writer, failure: None }))
        };
        let print: fn(&str) -> io::Result<()> = if json {
            |line| io::stderr().write_all(line.as_bytes())
        } else {
            |line| io::stdout().write_all(line.as_bytes())
        };
        Ok(Arc::new(Log {
            start: Instant::now(),
            level: flags.level,
            has_engines: flags.file.is_some() && (flags.engine || flags.level == Level::Trace),
            debug: flags.debug.then_some(print),
            file: flags.file.as_ref().map(open).transpose()?,
        }))
    }

    pub fn write(&self, level: Level, message: &str) {
        if level >= self.level && self.file.is_some() {
            self.append(&self.stamped(message.trim_end()));
        }
    }

    /// Fails if a line could not be written.
    pub fn check(&self) -> Result<(), Error> {
        let Some(file) = &self.file else { return Ok(()) };
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        file.failure.take().map_or(Ok(()), |cause| Err(Error::at(&file.path)(cause)))
    }

    pub fn engine_line(&self, name: &str, process: usize, stream: Stream, line: &str) {
        if !self.has_engines && self.debug.is_none() {
            return;
        }
        let line = self.stamped(&format!("{}{name}({process}): {line}", stream.prefix().trim_end()));
        if self.has_engines {
            self.append(&line);
        }
        // A closed stdout is found out by the next line of results.
        let _ = self.debug.map(|print| print(&line));
    }

    fn stamped(&self, message: &str) -> String {
        format!("{} {message}\n", self.start.elapsed().as_millis())
    }

    fn append(&self, line: &str) {
        if let Some(file) = &self.file {
            let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
            if let Err(cause) = file.writer.write_all(line.as_bytes()) {
                file.failure = Some(cause);
            }
        }
    }
}
