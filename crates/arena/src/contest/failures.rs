//! Saves the transcript of each failure of an engine, with the command that replays it.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use zeitnot_protocol::EngineError;

use super::{Entrant, Error, Failure};
use crate::Fault;

/// A transcript's first line, which gives its format.
pub const TRANSCRIPT_HEADING: &str = "# zeitnot transcript 1";

pub struct Failures {
    /// Made when the first transcript needs it.
    pub dir: PathBuf,
}

impl Failures {
    pub(super) fn blame(
        &self,
        entrant: &Entrant,
        game: u64,
        fault: Fault,
        transcript: Option<String>,
    ) -> Result<Failure, Error> {
        let lost_connection = fault.is_fatal();
        let cause = match fault {
            // It has done nothing wrong, and would lose every game.
            Fault::Engine(cause @ (EngineError::Unsupported(_) | EngineError::UnsupportedVariant(_))) => {
                return Err(self.refuse(entrant, cause, None));
            }
            Fault::Engine(error) => error.to_string(),
            Fault::Flag { .. } => "the engine gave no move, even when told to stop".to_owned(),
        };
        let saved = transcript.map(|text| self.save(entrant, &format!("game-{}", game + 1), &cause, &text));
        Ok(Failure { engine: entrant.name.clone(), cause, lost_connection, transcript: saved.transpose()? })
    }

    /// The error for an engine that cannot be used at all.
    pub(super) fn refuse(&self, entrant: &Entrant, cause: EngineError, transcript: Option<String>) -> Error {
        // Failing to save the transcript is the lesser news.
        let transcript = transcript.and_then(|text| self.save(entrant, "start", &cause.to_string(), &text).ok());
        Error::Engine { name: entrant.name.clone(), cause, transcript }
    }

    fn save(&self, entrant: &Entrant, when: &str, cause: &str, transcript: &str) -> Result<PathBuf, Error> {
        fs::create_dir_all(&self.dir).map_err(Error::at(&self.dir))?;
        let name: String = entrant.name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let mut path = self.dir.join(format!("{when}-{name}.txt"));
        for attempt in 2.. {
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    path = self.dir.join(format!("{when}-{name}-{attempt}.txt"));
                }
                file => {
                    let remarks = [format!("failure: {cause}"), format!("replay: {}", replay_command(entrant, &path))];
                    let remarks = remarks.map(|remark| format!("# {}\n", remark.replace(['\n', '\r'], " "))).concat();
                    let written = file.and_then(|mut file| write!(file, "{TRANSCRIPT_HEADING}\n{remarks}{transcript}"));
                    written.map_err(Error::at(&path))?;
                    break;
                }
            }
        }
        Ok(path)
    }
}

fn replay_command(entrant: &Entrant, transcript: &Path) -> String {
    let mut words =
        vec![transcript.display().to_string(), "-engine".into(), format!("cmd={}", entrant.command.display())];
    words.extend(entrant.args.iter().map(|arg| format!("arg={arg}")));
    words.extend(entrant.dir.iter().map(|dir| format!("dir={}", dir.display())));
    format!("zeitnot match --replay {}", shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default())
}
