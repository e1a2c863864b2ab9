//! A journal's note of where a run's games begin in a file. It names no path, so it holds wherever the file is moved.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Error;
use super::digests::{Digest, GameDigests, survey};
use super::game_file::GameFileKind;

const FORMAT: u32 = 2;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    format: u32,
    kind: GameFileKind,
    /// The games that the file held before the run, and their checksum.
    pub earlier: usize,
    checksum: u32,
    /// The first game that the run added, and its number.
    pub first: Digest,
    pub game: Option<u64>,
}

/// A mark of format 1.
#[derive(Deserialize)]
struct Offset {
    path: String,
    offset: u64,
}

fn checksum(games: &[GameDigests]) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    games.iter().for_each(|held| sum.update(&held.game.to_le_bytes()));
    sum.finalize()
}

impl Mark {
    pub fn new(kind: GameFileKind, earlier: &[GameDigests], first: Digest, game: Option<u64>) -> Mark {
        Mark { format: FORMAT, kind, earlier: earlier.len(), checksum: checksum(earlier), first, game }
    }

    pub fn write(&self, journal: &Path) -> Result<(), Error> {
        let text = serde_json::to_string(self).expect("a mark is plain");
        let path = journal.join(format!("output-{:08x}.json", crc32fast::hash(text.as_bytes())));
        zeitnot_formats::replace_file(&path, text).map_err(Error::at(&path))
    }

    /// The journal's marks that may be of this file, which holds these games.
    pub fn read_all(
        journal: &Path,
        kind: GameFileKind,
        file: &Path,
        games: &[GameDigests],
    ) -> Result<Vec<Mark>, Error> {
        let mut marks = Vec::new();
        for entry in fs::read_dir(journal).map_err(Error::at(journal))? {
            let path = entry.map_err(Error::at(journal))?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with("output-") && name.ends_with(".json") {
                marks.extend(Mark::read(&path, kind, file, games).map_err(Error::at(&path))?);
            }
        }
        Ok(marks)
    }

    fn read(path: &Path, kind: GameFileKind, file: &Path, games: &[GameDigests]) -> io::Result<Option<Mark>> {
        let unreadable = || io::Error::other("it is damaged, or from a later version of Zeitnot");
        let json: serde_json::Value = serde_json::from_slice(&fs::read(path)?).map_err(|_| unreadable())?;
        match json["format"].as_u64() {
            Some(2) => Ok(Some(Mark::deserialize(json).map_err(|_| unreadable())?).filter(|mark| mark.kind == kind)),
            Some(1) => {
                let Offset { path, offset } = Offset::deserialize(json).map_err(|_| unreadable())?;
                if Path::new(&path).file_name() != file.canonicalize()?.file_name() {
                    return Ok(None);
                }
                // Only whole games count, since changed line ends move an offset into one.
                let length = if offset <= file.metadata()?.len() { offset } else { 0 };
                let before = survey(kind, File::open(file)?.take(length))?;
                let earlier = before.iter().zip(games).take_while(|(part, whole)| part.game == whole.game).count();
                Ok(Some(Mark::new(kind, &games[..earlier], games.get(earlier).map_or(0, |held| held.game), None)))
            }
            _ => Err(unreadable()),
        }
    }

    /// Whether a file starts with the games that were there before the run.
    pub fn fits(&self, games: &[GameDigests]) -> bool {
        games.get(..self.earlier).is_some_and(|earlier| checksum(earlier) == self.checksum)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fixture(name: &str, file_name: &str, text: String) -> (Mark, Vec<GameDigests>) {
        let dir = tempfile::tempdir().unwrap();
        let file = dir.path().join(file_name);
        fs::write(&file, text).unwrap();
        let games = survey(GameFileKind::Pgn, File::open(&file).unwrap()).unwrap();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name);
        (Mark::read(&path, GameFileKind::Pgn, &file, &games).unwrap().unwrap(), games)
    }

    #[test]
    fn a_format_1_mark_counts_the_games_before_its_offset() {
        // Each is 406 bytes, and the offset is 812.
        let (mark, _) = fixture("output-1.json", "games.pgn", format!("{:404}\n\n", "[Event \"?\"] 1. e4 *").repeat(3));
        assert_eq!(mark.earlier, 2);
    }

    #[test]
    fn a_format_2_mark_finds_its_games_under_any_name() {
        let (mark, games) = fixture("output-2.json", "moved.pgn", "1. e4 *\n\n1. d4 *\n\n".into());
        assert_eq!(mark, Mark::new(GameFileKind::Pgn, &games[..1], games[1].game, Some(0)));
    }
}
