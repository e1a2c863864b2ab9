//! A PGN or EPD file to which each game is appended exactly once, however often the run is killed and resumed.

use std::collections::{HashMap, VecDeque};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use zeitnot_arena::tournament::FinishedGame;
use zeitnot_formats::{FileEncoding, open_to_append};
use zeitnot_jobs::Done;

use super::Error;
use super::digests::{Digest, GameDigests, survey};
use super::mark::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameFileKind {
    Pgn,
    Epd,
}

/// Nothing is ever cut from the file. A resumed run reads the games in it, and writes only those that it lacks.
pub struct GameFile {
    kind: GameFileKind,
    path: PathBuf,
    file: File,
    /// Found when the first letter beyond ASCII is written.
    encoding: Option<FileEncoding>,
    /// The file's games when it was opened.
    held: Vec<GameDigests>,
    /// Which of those have been found to be this run's.
    is_ours: Vec<bool>,
    /// Where the others that may be this run's stand, by game and by pairing.
    places: HashMap<Digest, VecDeque<usize>>,
    /// Where the run, and each shard of it, began to write.
    marks: Vec<Mark>,
    /// The journal, until a mark is put in it.
    unmarked: Option<PathBuf>,
    /// The file's end has yet to be looked at.
    may_be_torn: bool,
}

impl GameFile {
    /// Without `append`, a run that has not written to the file before empties it.
    pub fn open(kind: GameFileKind, path: &Path, append: bool, journal: Option<&Path>) -> Result<GameFile, Error> {
        let at = Error::at(path);
        let (mut held, mut marks) = (Vec::new(), Vec::new());
        // A pipe or a device has no past.
        if let Some(journal) = journal.filter(|_| path.is_file()) {
            held = survey(kind, File::open(path).map_err(at)?).unwrap_or_default();
            marks = Mark::read_all(journal, kind, path, &held)?;
        }
        let start_of = |mark: &Mark| held.iter().position(|game| game.game == mark.first);
        if !append && path.is_file() && marks.iter().all(|mark| start_of(mark).is_none()) {
            File::create(path).map_err(at)?;
            held.clear();
        }
        let fitting = marks.iter().filter(|mark| mark.fits(&held)).map(|mark| mark.earlier).min();
        // If the games before the run's were edited, its own may stand anywhere.
        let begin = fitting.unwrap_or(if marks.is_empty() { held.len() } else { 0 });
        let unmarked = journal.map(Path::to_owned);
        Ok(GameFile { marks, unmarked, ..GameFile::holding(kind, path, held, begin)? })
    }

    /// Opens a file that may hold some of the games already, anywhere in it.
    pub fn complete(kind: GameFileKind, path: &Path) -> Result<GameFile, Error> {
        let held = path.is_file().then(|| survey(kind, File::open(path)?)).transpose().map_err(Error::at(path))?;
        GameFile::holding(kind, path, held.unwrap_or_default(), 0)
    }

    fn holding(kind: GameFileKind, path: &Path, held: Vec<GameDigests>, begin: usize) -> Result<GameFile, Error> {
        let mut places = HashMap::<_, VecDeque<_>>::new();
        for (index, game) in held.iter().enumerate().skip(begin) {
            places.entry(game.game).or_default().push_back(index);
            if game.pairing != game.game {
                places.entry(game.pairing).or_default().push_back(index);
            }
        }
        Ok(GameFile {
            kind,
            path: path.into(),
            file: open_to_append(path).map_err(Error::at(path))?,
            encoding: None,
            is_ours: vec![false; held.len()],
            held,
            places,
            marks: Vec::new(),
            unmarked: None,
            may_be_torn: path.is_file(),
        })
    }

    pub fn add(&mut self, done: &Done<FinishedGame>) -> Result<(), Error> {
        let (text, path) = (self.kind.text(&done.result), self.path.clone());
        if !self.places.is_empty() || self.unmarked.is_some() {
            let game = GameDigests::of(self.kind, text);
            if let Some(index) = self.find(game, done) {
                self.is_ours[index] = true;
                let is_last = index + 1 == self.held.len();
                return if is_last { self.end_last_game(text).map_err(Error::at(&path)) } else { Ok(()) };
            }
            if let Some(journal) = self.unmarked.take() {
                Mark::new(self.kind, &self.held, game.game, Some(done.job)).write(&journal)?;
            }
        }
        self.write(text).map_err(Error::at(&path))
    }

    /// A game from the journal may stand anywhere. One that the journal had lost was played again, perhaps with other
    /// moves, and stands where it was due: after a game of this run's, or where the run began.
    fn find(&mut self, game: GameDigests, done: &Done<FinishedGame>) -> Option<usize> {
        for digest in [game.game, game.pairing] {
            let Some(places) = self.places.get_mut(&digest) else { continue };
            while places.pop_front_if(|&mut index| self.is_ours[index]).is_some() {}
            let is_due = |index: usize| {
                let begins = |mark: &Mark| mark.first == self.held[index].game && mark.game.unwrap_or(0) == done.job;
                (index > 0 && self.is_ours[index - 1]) || self.marks.iter().any(begins)
            };
            let fits =
                |&index: &usize| !self.is_ours[index] && ((done.replayed && digest == game.game) || is_due(index));
            if let Some(index) = places.iter().copied().find(fits) {
                return Some(index);
            }
        }
        None
    }

    /// A kill may have come between a game's last word and its line ends.
    fn end_last_game(&mut self, text: &str) -> io::Result<()> {
        let last_word = text.split_whitespace().next_back().unwrap_or_default();
        if self.tail(last_word.len())?.trim_ascii_end().ends_with(last_word.as_bytes()) {
            self.write("")
        } else {
            Ok(())
        }
    }

    /// The file's last bytes: that many, and room for line ends.
    fn tail(&self, length: usize) -> io::Result<Vec<u8>> {
        let (mut file, mut tail) = (File::open(&self.path)?, Vec::new());
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(length as u64 + 4)))?;
        file.read_to_end(&mut tail).map(|_| tail)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        if self.encoding.is_none() && !text.is_ascii() {
            self.encoding = Some(FileEncoding::of(&self.path)?);
        }
        let bytes = self.encoding.map_or(Ok(text.as_bytes().into()), |encoding| encoding.encode(text))?;
        if !std::mem::take(&mut self.may_be_torn) {
            return self.file.write_all(&bytes);
        }
        let tail = self.tail(bytes.len())?;
        // The start of this very game, if a kill cut it short.
        let starts_line = |at: &usize| *at == 0 || tail[at - 1] == b'\n';
        let torn = (0..tail.len())
            .filter(starts_line)
            .map(|at| &tail[at..])
            .find(|end| end.len() < bytes.len() && bytes.starts_with(end));
        if let Some(torn) = torn {
            return self.file.write_all(&bytes[torn.len()..]);
        }
        let line_ends = tail.iter().rev().filter(|&&byte| byte != b'\r').take_while(|&&byte| byte == b'\n').count();
        let missing = if tail.is_empty() { 0 } else { self.kind.line_ends().saturating_sub(line_ends) };
        self.file.write_all(&[&b"\n".repeat(missing), &*bytes].concat())
    }
}

impl GameFileKind {
    pub fn text(self, played: &FinishedGame) -> &str {
        match self {
            GameFileKind::Pgn => &played.pgn,
            GameFileKind::Epd => &played.epd,
        }
    }

    /// After each game.
    fn line_ends(self) -> usize {
        match self {
            GameFileKind::Pgn => 2,
            GameFileKind::Epd => 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use zeitnot_stats::GameResult;

    use super::*;

    fn game(name: &str, first_move: &str) -> FinishedGame {
        let pgn = format!("[Event \"E\"]\n[White \"{name}\"]\n\n1. {first_move} 1/2-1/2\n\n");
        FinishedGame { pgn, epd: format!("{name};\n"), ..FinishedGame::bare(GameResult::Draw) }
    }

    /// Adds the games, of which those in `fresh` are not from the journal, and gives the file's text.
    fn run(
        kind: GameFileKind,
        path: &Path,
        journal: &Path,
        games: &[FinishedGame],
        fresh: std::ops::Range<u64>,
    ) -> String {
        let mut file = GameFile::open(kind, path, true, Some(journal)).unwrap();
        for (job, game) in (0..).zip(games) {
            file.add(&Done { job, result: game.clone(), replayed: !fresh.contains(&job), after_gap: false }).unwrap();
        }
        fs::read_to_string(path).unwrap()
    }

    #[test]
    fn a_file_cut_at_any_byte_is_completed_and_what_was_there_before_stays() {
        let games = ["A", "B", "A"].map(|name| game(name, "e4"));
        for kind in [GameFileKind::Pgn, GameFileKind::Epd] {
            let dir = tempfile::tempdir().unwrap();
            let path = dir.path().join("games");
            let earlier = kind.text(&games[0]);
            fs::write(&path, earlier).unwrap();
            let whole = run(kind, &path, dir.path(), &games, 0..3);
            assert_eq!(whole, [&games[0], &games[0], &games[1], &games[2]].map(|game| kind.text(game)).concat());
            for cut in earlier.len()..=whole.len() {
                fs::write(&path, &whole[..cut]).unwrap();
                assert_eq!(run(kind, &path, dir.path(), &games, 0..0), whole, "cut at {cut}");
            }
        }
    }

    #[test]
    fn a_game_that_the_journal_lost_is_not_written_again_though_it_went_otherwise() {
        for lost in 0..3 {
            let (dir, mut games) = (tempfile::tempdir().unwrap(), ["A", "B", "C"].map(|name| game(name, "e4")));
            let path = dir.path().join("games");
            let whole = run(GameFileKind::Pgn, &path, dir.path(), &games, 0..3);
            games[lost as usize].pgn = games[lost as usize].pgn.replace("e4", "d4");
            for fresh in [lost..lost + 1, 0..0] {
                assert_eq!(run(GameFileKind::Pgn, &path, dir.path(), &games, fresh), whole);
            }
        }
    }

    #[test]
    fn another_runs_games_before_or_after_are_not_taken_for_ours() {
        let (dir, games) = (tempfile::tempdir().unwrap(), ["A", "B", "C", "D"].map(|name| game(name, "e4")));
        let (path, journals) = (dir.path().join("games"), [(); 3].map(|()| tempfile::tempdir().unwrap()));
        let count = |journal: usize, games, fresh| {
            run(GameFileKind::Pgn, &path, journals[journal].path(), games, fresh).matches("[Event").count()
        };
        assert_eq!([count(0, &games, 0..4), count(1, &games[..2], 0..2), count(2, &games, 0..4)], [4, 6, 10]);
        assert_eq!([count(1, &games, 2..4), count(1, &games, 0..0), count(0, &games, 0..0)], [12; 3]);
    }
}
