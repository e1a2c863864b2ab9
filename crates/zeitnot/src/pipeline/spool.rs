//! The games of a run, in temporary files: any job can fetch its own, whatever the input was, in flat memory.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use zeitnot_analysis::scoring::Subject;
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{Notation, PgnGame, Reader, Tags};
use zeitnot_rules::Color;

use super::Selection;
use crate::exit::warn;
use crate::inputs::Gaps;

/// An entry of the index is where a game starts and how long it is.
const INDEX_BYTES: u64 = 16;

/// A game, and where it came from.
pub struct Entry {
    /// Its file's place on the command line, from 0.
    pub file: usize,
    /// The start of a message about it.
    pub place: String,
    pub pgn: PgnGame,
    /// What is analysed of it.
    pub subject: Subject,
}

#[derive(Serialize, Deserialize)]
struct Spooled {
    file: usize,
    place: String,
    /// As they were written, which the text's export form does not keep.
    tags: Vec<(String, String)>,
    text: String,
    book_plies: Option<usize>,
    side: Option<usize>,
}

pub(super) struct Spool {
    /// The games, and their index.
    files: Mutex<(File, File)>,
    pub games: u64,
    /// Of all that the analysis depends on.
    pub digest: String,
    /// Some input could not be read, and was reported.
    pub has_gaps: bool,
}

impl Spool {
    pub fn read(paths: &[PathBuf], selection: &mut dyn Selection) -> anyhow::Result<Spool> {
        Spool::fill(paths, selection)
            .with_context(|| format!("cannot copy the games to {}", std::env::temp_dir().display()))
    }

    fn fill(paths: &[PathBuf], selection: &mut dyn Selection) -> io::Result<Spool> {
        let (mut data, mut index) = (BufWriter::new(tempfile::tempfile()?), BufWriter::new(tempfile::tempfile()?));
        let (mut games, mut offset, mut digest, gaps) = (0, 0_u64, blake3::Hasher::new(), Gaps::default());
        for (file, path) in paths.iter().enumerate() {
            let Some(input) = gaps.keep(Input::open(path)) else { continue };
            let name = input.name().to_owned();
            for pgn in gaps.games(input) {
                let subjects = selection.subjects(&pgn);
                if !subjects.is_empty() && pgn.plies().any(|ply| ply.played.is_none()) {
                    warn(pgn.problem(&name, "only the moves before its null move are analysed"));
                }
                for subject in subjects {
                    writeln!(digest, "{}", subject.describe())?;
                    let tags = pgn.tags.iter().map(|(name, value)| (name.into(), value.into())).collect();
                    let (place, text) = (pgn.problem(&name, "").to_string(), pgn.to_text(Notation::San));
                    let (book_plies, side) = (subject.book_plies, subject.side.map(Color::index));
                    let bytes = serde_json::to_vec(&Spooled { file, place, tags, text, book_plies, side })?;
                    data.write_all(&bytes)?;
                    index.write_all([offset, bytes.len() as u64].map(u64::to_le_bytes).as_flattened())?;
                    offset += bytes.len() as u64;
                    games += 1;
                }
            }
        }
        let files = Mutex::new((data.into_inner()?, index.into_inner()?));
        Ok(Spool { files, games, digest: digest.finalize().to_hex().to_string(), has_gaps: gaps.count() > 0 })
    }

    pub fn get(&self, number: u64) -> anyhow::Result<Entry> {
        let Spooled { file, place, tags, text, book_plies, side } =
            serde_json::from_slice(&self.bytes(number).context("cannot read the temporary copy of the games")?)?;
        let read = Reader::new(Input::from_text(&place, text), drop).next();
        let mut pgn = read.with_context(|| format!("{place}its temporary copy is empty"))??;
        pgn.tags = Tags::default();
        tags.iter().for_each(|(name, value)| pgn.tags.set(name, value));
        let subject = Subject { game: pgn.main_line(), book_plies, side: side.map(|index| Color::ALL[index]) };
        Ok(Entry { file, place, pgn, subject })
    }

    fn bytes(&self, number: u64) -> io::Result<Vec<u8>> {
        let (data, index) = &mut *self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let mut entry = [[0; 8]; 2];
        index.seek(SeekFrom::Start(number * INDEX_BYTES))?;
        index.read_exact(entry.as_flattened_mut())?;
        let [offset, length] = entry.map(u64::from_le_bytes);
        let mut bytes = vec![0; length as usize];
        data.seek(SeekFrom::Start(offset))?;
        data.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
