//! Zeitnot's own book file: a header, the sorted positions, and then the games that it has learned.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use zeitnot_rules::{Color, Game, Outcome};

use super::key::{KEY_BYTES, Key};
use super::table::{self, RECORD_BYTES, Table};
use super::{OPENING_PLIES, Results, polyglot};

/// The zero keeps it from passing for text.
pub const MAGIC: &[u8; 12] = b"ZeitnotBook\0";
const VERSION: u32 = 1;
pub const HEADER_BYTES: usize = MAGIC.len() + 3 * size_of::<u32>();

/// A learned game has a fixed size, so that a file's length shows a write that was cut off.
pub const GAME_BYTES: usize = 128;
const MOVES_AT: usize = KEY_BYTES + 2;
const CHECKSUM_AT: usize = GAME_BYTES - size_of::<u32>();
const OUTCOMES: [Outcome; 3] = [Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black)];
const _: () = assert!(MOVES_AT + 2 * OPENING_PLIES <= CHECKSUM_AT);

pub const CUT_SHORT: &str = "the book is cut short";

pub struct Header {
    positions: u32,
    checksum: u32,
}

impl Header {
    pub fn read(bytes: &[u8]) -> Result<Header, String> {
        let words = bytes.get(MAGIC.len()..HEADER_BYTES).ok_or(CUT_SHORT)?.as_chunks().0;
        let [version, positions, checksum] = [0, 1, 2].map(|index| u32::from_be_bytes(words[index]));
        if version != VERSION {
            return Err(format!(
                "the book has format {version}, and this program reads {VERSION}; use a later Zeitnot"
            ));
        }
        Ok(Header { positions, checksum })
    }

    /// Where the learned games start.
    pub fn end_of_positions(&self) -> u64 {
        HEADER_BYTES as u64 + u64::from(self.positions) * RECORD_BYTES as u64
    }
}

/// A file of positions that are sorted by key.
pub fn write(positions: &[(Key, Results)]) -> Vec<u8> {
    let mut bytes = vec![0; HEADER_BYTES];
    table::encode(positions.iter().copied(), &mut bytes);
    let words = [VERSION, positions.len() as u32, crc32fast::hash(&bytes[HEADER_BYTES..])].map(u32::to_be_bytes);
    bytes[..HEADER_BYTES].copy_from_slice(&[MAGIC, words.as_flattened()].concat());
    bytes
}

pub fn read(mut bytes: Vec<u8>) -> Result<Table, String> {
    let header = Header::read(&bytes)?;
    if header.end_of_positions() > bytes.len() as u64 {
        return Err(CUT_SHORT.to_owned());
    }
    let games = bytes.split_off(header.end_of_positions() as usize);
    bytes.drain(..HEADER_BYTES);
    if crc32fast::hash(&bytes) != header.checksum {
        return Err("the book is damaged: its positions do not match their checksum".to_owned());
    }
    let mut table = Table { records: bytes, checksum: Some(header.checksum), ..Table::default() };
    add_games(&mut table, &games)?;
    Ok(table)
}

/// Adds the games that the file has gained. False if it is no longer the file that the table came from.
pub fn catch_up(table: &mut Table, file: &mut File) -> Result<bool, String> {
    let mut head = [0; HEADER_BYTES];
    let header = file.read_exact(&mut head).ok().and_then(|()| Header::read(&head).ok());
    let Some(header) = header.filter(|header| Some(header.checksum) == table.checksum) else { return Ok(false) };
    let known = header.end_of_positions() + table.learned_games * GAME_BYTES as u64;
    if file.metadata().is_ok_and(|metadata| metadata.len() < known) {
        return Ok(false);
    }
    let mut games = Vec::new();
    let read = file.seek(SeekFrom::Start(known)).and_then(|_| file.read_to_end(&mut games));
    read.map_err(|error| format!("cannot read it: {error}"))?;
    add_games(table, &games).map(|()| true)
}

fn add_games(table: &mut Table, bytes: &[u8]) -> Result<(), String> {
    let (records, rest) = bytes.as_chunks();
    for (index, record) in records.iter().enumerate() {
        match decode_game(record) {
            Some((game, outcome)) => table.learn(&game, outcome),
            // A write that never ended. The next game takes its place.
            None if index + 1 == records.len() && rest.is_empty() => {}
            None => return Err(format!("the book is damaged in learned game {}", table.learned_games + 1)),
        }
    }
    Ok(())
}

pub fn encode_game(game: &Game, outcome: Outcome) -> [u8; GAME_BYTES] {
    let moves = &game.moves()[..game.moves().len().min(OPENING_PLIES)];
    let mut record = [0; GAME_BYTES];
    record[..KEY_BYTES].copy_from_slice(&Key::of(game.start()).to_bytes());
    record[KEY_BYTES] = OUTCOMES.iter().position(|&known| known == outcome).expect("there are three outcomes") as u8;
    record[KEY_BYTES + 1] = moves.len() as u8;
    for (place, &played) in record[MOVES_AT..].as_chunks_mut().0.iter_mut().zip(moves) {
        *place = polyglot::encode(played).to_be_bytes();
    }
    let checksum = crc32fast::hash(&record[..CHECKSUM_AT]);
    record[CHECKSUM_AT..].copy_from_slice(&checksum.to_be_bytes());
    record
}

pub fn decode_game(record: &[u8; GAME_BYTES]) -> Option<(Game, Outcome)> {
    let (content, checksum) = record.split_at(CHECKSUM_AT);
    if crc32fast::hash(content).to_be_bytes() != checksum {
        return None;
    }
    let mut game = Game::new(Key::from_bytes(content).position()?);
    for &code in content[MOVES_AT..].as_chunks().0.get(..content[KEY_BYTES + 1].into())? {
        game.play(polyglot::decode(u16::from_be_bytes(code), game.position())?);
    }
    Some((game, *OUTCOMES.get(usize::from(content[KEY_BYTES]))?))
}
