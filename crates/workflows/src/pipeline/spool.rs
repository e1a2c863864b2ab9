//! The games of a run, in temporary files: any job can fetch its own, whatever the input was, in flat memory.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use anyhow::Context as _;
use serde::{Deserialize, Serialize};
use zeitnot_analysis::scoring::Subject;
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{Notation, PgnGame, Reader, Repeats, Tags};
use zeitnot_rules::Color;

use super::Selection;
use crate::{Context, Source};

/// An entry of the index is where a game starts and how long it is.
const INDEX_BYTES: u64 = 16;

/// A game, and where it came from.
pub struct Entry {
    /// Its source's place in the request, from 0.
    pub file: usize,
    /// The start of a message about it.
    pub place: String,
    pub pgn: PgnGame,
    /// What is analysed of it.
    pub subject: Subject,
    /// The game has come before.
    pub is_repeat: bool,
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
    is_repeat: bool,
}

pub(super) struct Spool {
    /// The games, and their index.
    files: Mutex<(File, File)>,
    pub games: u64,
    /// Of all that the analysis depends on.
    pub digest: String,
    /// The games that could not be read: the job that each comes before, and where its text is.
    pub unreadable: Vec<(u64, [u64; 2])>,
}

impl Spool {
    pub fn read(sources: &[Source], selection: &mut dyn Selection, context: &Context) -> anyhow::Result<Spool> {
        Spool::fill(sources, selection, context)
            .with_context(|| format!("cannot copy the games to {}", std::env::temp_dir().display()))
    }

    fn fill(sources: &[Source], selection: &mut dyn Selection, context: &Context) -> io::Result<Spool> {
        let (mut data, mut index) = (BufWriter::new(tempfile::tempfile()?), BufWriter::new(tempfile::tempfile()?));
        let (mut games, mut offset, mut digest) = (0, 0_u64, blake3::Hasher::new());
        let (mut repeats, mut unreadable) = (Repeats::default(), Vec::new());
        let mut keep = |bytes: &[u8]| {
            data.write_all(bytes)?;
            offset += bytes.len() as u64;
            io::Result::Ok([offset - bytes.len() as u64, bytes.len() as u64])
        };
        for (file, source) in sources.iter().enumerate() {
            let Some(input) = context.open(source) else { continue };
            let name = input.name().to_owned();
            repeats.start_file();
            selection.start_file(file);
            for pgn in context.games_or_texts(input) {
                let pgn = match pgn {
                    Ok(pgn) => pgn,
                    Err(text) => {
                        unreadable.push((games, keep(text.as_bytes())?));
                        continue;
                    }
                };
                let is_repeat = repeats.is_repeat(&pgn);
                let subjects = selection.subjects(&pgn, is_repeat);
                if !subjects.is_empty() && pgn.plies().any(|ply| ply.played.is_none()) {
                    context.warn(pgn.problem(&name, "only the moves before its null move are analysed"));
                }
                for subject in subjects {
                    writeln!(digest, "{}", subject.describe())?;
                    let tags = pgn.tags.iter().map(|(name, value)| (name.into(), value.into())).collect();
                    let (place, text) = (pgn.problem(&name, "").to_string(), pgn.to_text(Notation::San));
                    let (book_plies, side) = (subject.book_plies, subject.side.map(Color::index));
                    let bytes = serde_json::to_vec(&Spooled { file, place, tags, text, book_plies, side, is_repeat })?;
                    index.write_all(keep(&bytes)?.map(u64::to_le_bytes).as_flattened())?;
                    games += 1;
                }
            }
        }
        let files = Mutex::new((data.into_inner()?, index.into_inner()?));
        Ok(Spool { files, games, digest: digest.finalize().to_hex().to_string(), unreadable })
    }

    pub fn get(&self, number: u64) -> anyhow::Result<Entry> {
        let Spooled { file, place, tags, text, book_plies, side, is_repeat } =
            serde_json::from_slice(&self.bytes(number).context("cannot read the temporary copy of the games")?)?;
        let read = Reader::new(Input::from_text(&place, text), drop).next();
        let mut pgn = read.with_context(|| format!("{place}its temporary copy is empty"))??;
        pgn.tags = Tags::default();
        tags.iter().for_each(|(name, value)| pgn.tags.set(name, value));
        let subject = Subject { game: pgn.main_line(), book_plies, side: side.map(|index| Color::ALL[index]) };
        Ok(Entry { file, place, pgn, subject, is_repeat })
    }

    /// The text of a game that could not be read.
    pub fn text(&self, span: [u64; 2]) -> anyhow::Result<String> {
        Ok(String::from_utf8(self.bytes_at(span).context("cannot read the temporary copy of the games")?)?)
    }

    fn bytes(&self, number: u64) -> io::Result<Vec<u8>> {
        let mut entry = [[0; 8]; 2];
        {
            let (_, index) = &mut *self.files.lock().unwrap_or_else(PoisonError::into_inner);
            index.seek(SeekFrom::Start(number * INDEX_BYTES))?;
            index.read_exact(entry.as_flattened_mut())?;
        }
        self.bytes_at(entry.map(u64::from_le_bytes))
    }

    fn bytes_at(&self, [offset, length]: [u64; 2]) -> io::Result<Vec<u8>> {
        let (data, _) = &mut *self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; length as usize];
        data.seek(SeekFrom::Start(offset))?;
        data.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
