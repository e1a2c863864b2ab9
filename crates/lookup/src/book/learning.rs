//! Adding a finished game to a book's file.
//!
//! Nothing that the file already holds is written again, so a kill can cost only the game that is being added. A lock,
//! which the system frees when its process dies, keeps two engines from writing to the same place.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use zeitnot_rules::{Game, Outcome};

use super::native::{self, GAME_BYTES, HEADER_BYTES, Header, MAGIC};
use super::{BookError, Form, check_size};

const WRONG_FORM: &str =
    "only Zeitnot's own form can, uncompressed; make one with zeitnot book build FILE -o NAME.zbook";

/// Checks that the file can learn. If there is none, it starts an empty book.
pub fn prepare_to_learn(path: &Path) -> Result<(), BookError> {
    open_at_end(path).map(drop).map_err(|error| refuse(path, &error))
}

/// Adds the result to the positions of the game's opening. It is on the disk when this returns.
pub fn learn(path: &Path, game: &Game, outcome: Outcome) -> Result<(), BookError> {
    if !game.start().variant().is_standard() || game.moves().is_empty() {
        return Ok(());
    }
    let append = |mut file: File| {
        file.write_all(&native::encode_game(game, outcome))?;
        file.sync_data()
    };
    open_at_end(path).and_then(append).map_err(|error| refuse(path, &error))
}

fn refuse(path: &Path, error: &io::Error) -> BookError {
    BookError::new(path.display(), format_args!("it cannot learn: {error}"))
}

/// The file, locked, with its cursor after the last whole game.
fn open_at_end(path: &Path) -> io::Result<File> {
    let may_create = Form::named_by(path) == Form::Native;
    let mut file = File::options().read(true).write(true).create(may_create).truncate(false).open(path)?;
    file.lock()?;
    let (mut head, empty_book) = (Vec::new(), native::write(&[]));
    (&file).take(HEADER_BYTES as u64).read_to_end(&mut head)?;
    if may_create && head.len() < HEADER_BYTES && empty_book.starts_with(&head) {
        file.write_all(&empty_book[head.len()..])?;
        return Ok(file);
    }
    if !head.starts_with(MAGIC) {
        return Err(io::Error::other(WRONG_FORM));
    }
    let start = Header::read(&head).map_err(io::Error::other)?.end_of_positions();
    let length = file.metadata()?.len();
    let learned = length.checked_sub(start).ok_or_else(|| io::Error::other(native::CUT_SHORT))?;
    let mut end = length - learned % GAME_BYTES as u64;
    // After a loss of power a file can have its new length without its new bytes.
    if end == length && learned > 0 {
        let mut last = [0; GAME_BYTES];
        file.seek(SeekFrom::Start(end - GAME_BYTES as u64))?;
        file.read_exact(&mut last)?;
        if native::decode_game(&last).is_none() {
            end -= GAME_BYTES as u64;
        }
    }
    check_size(end + GAME_BYTES as u64).map_err(io::Error::other)?;
    file.seek(SeekFrom::Start(end))?;
    Ok(file)
}
