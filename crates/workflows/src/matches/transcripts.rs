//! Saves the transcript of each failure of an engine, with the command that replays it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use zeitnot_arena::Fault;
use zeitnot_arena::tournament::{EngineFailure, Entrant};
use zeitnot_formats::replace_file;
use zeitnot_protocol::EngineError;

use super::Error;

/// A transcript's first line, which gives its format.
pub const TRANSCRIPT_HEADING: &str = "# zeitnot transcript 1";

pub struct Transcripts {
    /// Made when the first transcript needs it.
    pub dir: PathBuf,
}

impl Transcripts {
    pub fn blame(
        &self,
        entrant: &Entrant,
        game: u64,
        fault: Fault,
        transcript: Option<String>,
    ) -> Result<EngineFailure, Error> {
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
        Ok(EngineFailure { engine: entrant.name.clone(), cause, lost_connection, transcript: saved.transpose()? })
    }

    /// The error for an engine that cannot be used at all.
    pub fn refuse(&self, entrant: &Entrant, cause: EngineError, transcript: Option<String>) -> Error {
        // Failing to save the transcript is the lesser news.
        let transcript = transcript.and_then(|text| self.save(entrant, "start", &cause.to_string(), &text).ok());
        Error::Engine { name: entrant.name.clone(), cause, transcript }
    }

    fn save(&self, entrant: &Entrant, when: &str, cause: &str, transcript: &str) -> Result<PathBuf, Error> {
        fs::create_dir_all(&self.dir).map_err(Error::at(&self.dir))?;
        let name: String = entrant.name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let endings = [String::new()].into_iter().chain((2..).map(|attempt| format!("-{attempt}")));
        let mut paths = endings.map(|ending| self.dir.join(format!("{when}-{name}{ending}.txt")));
        // Games that fail at once, here or in another shard, must not take the same name.
        let is_taken = |error: &io::Error| error.kind() == io::ErrorKind::AlreadyExists;
        let path = paths
            .find(|path| !File::create_new(path).is_err_and(|error| is_taken(&error)))
            .expect("some number is free");
        let remarks = [format!("failure: {cause}"), format!("replay: {}", replay_command(entrant, &path))];
        let remarks = remarks.map(|remark| format!("# {}\n", remark.replace(['\n', '\r'], " "))).concat();
        replace_file(&path, format!("{TRANSCRIPT_HEADING}\n{remarks}{transcript}")).map_err(Error::at(&self.dir))?;
        Ok(path)
    }
}

fn replay_command(entrant: &Entrant, transcript: &Path) -> String {
    let mut words = vec![transcript.display().to_string(), "-engine".into(), format!("cmd={}", entrant.player.command)];
    words.extend(entrant.player.args.iter().map(|arg| format!("arg={arg}")));
    words.extend(entrant.player.dir.iter().map(|dir| format!("dir={}", dir.display())));
    format!("zeitnot match --replay {}", shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transcripts_that_are_saved_at_once_get_a_file_each() {
        let dir = tempfile::tempdir().unwrap();
        let (transcripts, entrant) = (Transcripts { dir: dir.path().into() }, Entrant::default());
        std::thread::scope(|scope| {
            for _ in 0..16 {
                scope.spawn(|| transcripts.save(&entrant, "start", "it hung", "> uci\n").unwrap());
            }
        });
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 16);
    }

    #[test]
    fn a_second_transcript_leaves_the_first_alone() {
        let dir = tempfile::tempdir().unwrap();
        let (transcripts, entrant) =
            (Transcripts { dir: dir.path().into() }, Entrant { name: "a/b".into(), ..Entrant::default() });
        let paths = ["> one\n", "> two\n"].map(|text| transcripts.save(&entrant, "start", "it hung", text).unwrap());
        assert_eq!(paths, ["start-a_b.txt", "start-a_b-2.txt"].map(|name| dir.path().join(name)));
        let first = fs::read_to_string(&paths[0]).unwrap();
        assert!(first.starts_with(TRANSCRIPT_HEADING) && first.ends_with("> one\n"), "{first}");
    }
}
