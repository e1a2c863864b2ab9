//! A PGN or EPD file to which each game is appended exactly once, however often the run is killed and resumed.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Error, Played};

const MARK_FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameFileKind {
    Pgn,
    Epd,
}

/// Nothing is ever cut from the file. A resumed run reads what lies past its mark, and writes only what is not there.
pub struct GameFile {
    kind: GameFileKind,
    path: PathBuf,
    file: File,
    /// How many times each game's hash was found.
    present: HashMap<u64, u32>,
    /// The start of a game whose writing was cut short.
    torn: Vec<u8>,
}

/// Kept in the journal: where in a file this run's games begin.
#[derive(Serialize, Deserialize)]
struct Mark {
    format: u32,
    path: String,
    offset: u64,
}

impl GameFile {
    /// Without `append`, a run that has not written to the file before empties it.
    pub fn open(kind: GameFileKind, path: &Path, append: bool, journal: Option<&Path>) -> Result<GameFile, Error> {
        let at = Error::at(path);
        let mut opened = GameFile::at_end(kind, path)?;
        // A pipe or a device has no past.
        if !path.is_file() {
            return Ok(opened);
        }
        let name = fs::canonicalize(path).map_err(at)?.display().to_string();
        let mark_path = journal.map(|dir| dir.join(format!("output-{:08x}.json", crc32fast::hash(name.as_bytes()))));
        let mark = mark_path.as_deref().map(read_mark).transpose()?.flatten();
        let length = opened.file.metadata().map_err(at)?.len();
        let offset = match mark {
            Some(mark) if mark.offset <= length => return opened.survey(mark.offset).map(|()| opened).map_err(at),
            // The file is no longer the one that was marked, but it may still hold our games.
            Some(_) => opened.survey(0).map(|()| 0).map_err(at)?,
            None if append => opened.start_on_a_new_line(length).map_err(at)?,
            None => File::create(path).map(|_| 0).map_err(at)?,
        };
        if let Some(mark_path) = mark_path {
            let text =
                serde_json::to_string(&Mark { format: MARK_FORMAT, path: name, offset }).expect("a mark is plain");
            zeitnot_formats::replace_file(&mark_path, text).map_err(Error::at(&mark_path))?;
        }
        Ok(opened)
    }

    /// Opens a file that may hold some of the games already, anywhere in it.
    pub fn complete(kind: GameFileKind, path: &Path) -> Result<GameFile, Error> {
        let mut opened = GameFile::at_end(kind, path)?;
        if path.is_file() {
            opened.survey(0).map_err(Error::at(path))?;
        }
        Ok(opened)
    }

    fn at_end(kind: GameFileKind, path: &Path) -> Result<GameFile, Error> {
        let file = File::options().append(true).create(true).open(path).map_err(Error::at(path))?;
        Ok(GameFile { kind, path: path.into(), file, present: HashMap::new(), torn: Vec::new() })
    }

    pub fn add(&mut self, played: &Played) -> Result<(), Error> {
        let text = self.kind.text(played).as_bytes();
        if !self.present.is_empty()
            && let Some(count @ 1..) = self.present.get_mut(&hash(text))
        {
            *count -= 1;
            return Ok(());
        }
        let torn = std::mem::take(&mut self.torn);
        let written = match text.strip_prefix(torn.as_slice()) {
            Some(rest) => self.file.write_all(rest),
            None => self.file.write_all(&[self.kind.ending(), text].concat()),
        };
        written.map_err(Error::at(&self.path))
    }

    /// Returns the file's new length.
    fn start_on_a_new_line(&mut self, length: u64) -> io::Result<u64> {
        let (mut file, mut last) = (File::open(&self.path)?, [b'\n']);
        if let Some(offset) = length.checked_sub(1) {
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(&mut last)?;
        }
        let padding = if last == [b'\n'] { &[] } else { self.kind.ending() };
        self.file.write_all(padding).map(|()| length + padding.len() as u64)
    }

    fn survey(&mut self, offset: u64) -> io::Result<()> {
        let mut file = BufReader::new(File::open(&self.path)?);
        file.seek(SeekFrom::Start(offset))?;
        let (mut game, mut blank_lines) = (Vec::new(), 0);
        loop {
            let start = game.len();
            if file.read_until(b'\n', &mut game)? == 0 {
                self.torn = game;
                return Ok(());
            }
            if game[start..].starts_with(b"[Event ") {
                game.drain(..start);
                blank_lines = 0;
            } else if game[start..] == *b"\n" {
                blank_lines += 1;
            }
            // In our PGN one blank line follows the tags, and one the moves.
            if game.ends_with(b"\n") && (self.kind == GameFileKind::Epd || blank_lines == 2) {
                *self.present.entry(hash(&game)).or_default() += 1;
                game.clear();
                blank_lines = 0;
            }
        }
    }
}

impl GameFileKind {
    pub fn text(self, played: &Played) -> &str {
        match self {
            GameFileKind::Pgn => &played.pgn,
            GameFileKind::Epd => &played.epd,
        }
    }

    fn ending(self) -> &'static [u8] {
        match self {
            GameFileKind::Pgn => b"\n\n",
            GameFileKind::Epd => b"\n",
        }
    }
}

fn read_mark(path: &Path) -> Result<Option<Mark>, Error> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read.map_err(Error::at(path))?,
    };
    match serde_json::from_slice::<Mark>(&bytes) {
        Ok(mark) if mark.format == MARK_FORMAT => Ok(Some(mark)),
        _ => Err(Error::at(path)(io::Error::other("it is damaged, or from a later version of Zeitnot"))),
    }
}

fn hash(text: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(text);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use zeitnot_stats::GameResult;

    use super::*;

    #[test]
    fn a_format_1_mark_is_read() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/output-1.json");
        assert_eq!(read_mark(&path).unwrap().unwrap().offset, 812);
    }

    #[test]
    fn a_file_cut_at_any_byte_is_completed_and_what_was_there_before_stays() {
        let games = ["A", "B", "A"].map(|name| Played {
            pgn: format!("[Event \"{name}\"]\n\n1. e4 *\n\n"),
            epd: format!("{name};\n"),
            ..Played::bare(GameResult::Draw)
        });
        for kind in [GameFileKind::Pgn, GameFileKind::Epd] {
            let dir = tempfile::tempdir().unwrap();
            let path = dir.path().join("games");
            let run = || {
                let mut file = GameFile::open(kind, &path, true, Some(dir.path())).unwrap();
                games.iter().for_each(|game| file.add(game).unwrap());
                fs::read_to_string(&path).unwrap()
            };
            let earlier = kind.text(&games[0]);
            fs::write(&path, earlier).unwrap();
            let whole = run();
            assert_eq!(whole, [&games[0], &games[0], &games[1], &games[2]].map(|game| kind.text(game)).concat());
            for cut in earlier.len()..=whole.len() {
                fs::write(&path, &whole[..cut]).unwrap();
                assert_eq!(run(), whole, "cut at {cut}");
            }
        }
    }
}
