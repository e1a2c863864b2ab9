//! Labelled positions, and our own files of them.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use zeitnot_rules::{Bitboard, Board, Color, Outcome, Piece, Position, Role, Square};

/// The format's version follows it.
const MAGIC: &[u8; 7] = b"ZNDATA\0";
const VERSION: u8 = 2;
const UNKNOWN_RESULT: u8 = 3;
pub const EXTENSION: &str = "zndata";

/// A position with its score, turned so that White is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample {
    occupied: u64,
    /// Four bits a piece, in the order of the squares: the role, plus 8 for Black.
    pieces: [u8; 16],
    pub centipawns: i16,
    /// The half points that the mover got from its game.
    result: u8,
}

impl Sample {
    /// There is room for 32 pieces.
    pub fn new(position: &Position, centipawns: i16) -> Option<Sample> {
        let (board, us) = (position.board(), position.turn());
        let occupied = us.pick(board.occupied().0, board.occupied().0.swap_bytes());
        let mut pieces = [0; 16];
        for (index, square) in Bitboard(occupied).into_iter().enumerate() {
            let piece = board.piece_at(square.relative_to(us))?;
            let code = piece.role.index() as u8 | u8::from(piece.color != us) << 3;
            *pieces.get_mut(index / 2)? |= code << (index % 2 * 4);
        }
        Some(Sample { occupied, pieces, centipawns, result: UNKNOWN_RESULT })
    }

    /// The same, from a game that ended so.
    pub fn of_game(position: &Position, centipawns: i16, outcome: Outcome) -> Option<Sample> {
        let result = (2.0 * outcome.points_for(position.turn())) as u8;
        Some(Sample { result, ..Sample::new(position, centipawns)? })
    }

    /// The mover's points, if the position is from a game.
    pub fn points(&self) -> Option<f64> {
        (self.result != UNKNOWN_RESULT).then(|| f64::from(self.result) / 2.0)
    }

    #[inline(always)]
    pub fn piece_count(&self) -> u32 {
        self.occupied.count_ones()
    }

    #[inline(always)]
    fn code(&self, index: usize) -> u8 {
        self.pieces[index / 2] >> (index % 2 * 4) & 15
    }

    #[inline(always)]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Bitboard(self.occupied).into_iter().enumerate().map(|(index, square)| {
            let code = self.code(index);
            (square, Role::ALL[usize::from(code & 7)].of(Color::ALL[usize::from(code >> 3)]))
        })
    }

    pub fn board(&self) -> Board {
        let mut board = Board::empty();
        self.pieces().for_each(|(square, piece)| board.set(square, Some(piece)));
        board
    }

    /// An order that ignores the score.
    pub fn position_order(&self, other: &Sample) -> std::cmp::Ordering {
        (self.occupied, self.pieces).cmp(&(other.occupied, other.pieces))
    }

    fn decode(record: &[u8]) -> Option<Sample> {
        let (occupied, rest) = record.split_first_chunk()?;
        let (pieces, rest) = rest.split_first_chunk()?;
        let (centipawns, result) = rest.split_first_chunk()?;
        let sample = Sample {
            occupied: u64::from_le_bytes(*occupied),
            pieces: *pieces,
            centipawns: i16::from_le_bytes(*centipawns),
            result: result.first().copied().unwrap_or(UNKNOWN_RESULT),
        };
        let count = sample.piece_count() as usize;
        let is_sound = count <= 32 && (0..count).all(|index| sample.code(index) & 7 < 6);
        (is_sound && sample.result <= UNKNOWN_RESULT).then_some(sample)
    }

    pub(super) fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        let parts: [&[u8]; 4] =
            [&self.occupied.to_le_bytes(), &self.pieces, &self.centipawns.to_le_bytes(), &[self.result]];
        parts.iter().try_for_each(|part| out.write_all(part))
    }
}

pub(super) fn write_header(out: &mut impl Write) -> io::Result<()> {
    out.write_all(MAGIC).and_then(|()| out.write_all(&[VERSION]))
}

/// Gives the bytes of each record. Version 1 has no result.
fn read_header(file: &mut impl Read) -> Result<usize> {
    let mut header = Vec::new();
    file.take(MAGIC.len() as u64 + 1).read_to_end(&mut header)?;
    match header.strip_prefix(MAGIC) {
        Some([1]) => Ok(26),
        Some([VERSION]) => Ok(27),
        Some([version]) => bail!("it is training data of version {version}, which needs a newer Zeitnot"),
        _ => bail!("this is not Zeitnot's training data"),
    }
}

/// Writes a whole file or none of it, so that a killed run leaves only good ones.
pub fn write(path: &Path, samples: &[Sample]) -> Result<()> {
    let mut file = zeitnot_formats::AtomicFile::create(path)?;
    write_header(&mut file)?;
    samples.iter().try_for_each(|sample| sample.write_to(&mut file))?;
    Ok(file.commit()?)
}

/// The positions that a file's size has room for; none if it is not there.
pub fn count_in(path: &Path) -> usize {
    let count = |mut file: fs::File| {
        let record_bytes = read_header(&mut file).ok()?;
        Some((file.metadata().ok()?.len() as usize - MAGIC.len() - 1) / record_bytes)
    };
    fs::File::open(path).ok().and_then(count).unwrap_or(0)
}

/// Adds a file's positions to those.
pub fn read(path: &Path, samples: &mut Vec<Sample>) -> Result<()> {
    let mut file = io::BufReader::new(fs::File::open(path)?);
    let (record_bytes, mut record) = (read_header(&mut file)?, Vec::new());
    for number in 1_u64.. {
        record.clear();
        match file.by_ref().take(record_bytes as u64).read_to_end(&mut record)? {
            0 => break,
            length => ensure!(length == record_bytes, "the file ends in the middle of a position"),
        }
        samples.push(Sample::decode(&record).with_context(|| format!("position {number} is damaged"))?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_bytes(bytes: &[u8]) -> Result<Vec<Sample>> {
        let (file, mut samples) = (tempfile::NamedTempFile::new()?, Vec::new());
        fs::write(&file, bytes)?;
        read(file.path(), &mut samples).map(|()| samples)
    }

    const FIRST: &[u8] = include_bytes!("../../tests/fixtures/positions-1.zndata");
    const SECOND: &[u8] = include_bytes!("../../tests/fixtures/positions-2.zndata");

    #[test]
    fn files_of_both_versions_are_read() {
        let boards = ["4k3/8/8/8/8/8/4P3/4K3", "r3k3/8/8/8/8/8/4P3/4K3"].map(String::from);
        for (bytes, points) in [(FIRST, [None; 2]), (SECOND, [Some(1.0), Some(0.5)])] {
            let samples = read_bytes(bytes).unwrap();
            let read: Vec<_> = samples.iter().map(|it| (it.board().to_string(), it.centipawns, it.points())).collect();
            assert_eq!(read, [(boards[0].clone(), 150, points[0]), (boards[1].clone(), -400, points[1])]);
        }
    }

    #[test]
    fn a_file_that_is_cut_short_or_from_a_later_version_is_refused() {
        let error = |bytes: &[u8]| read_bytes(bytes).unwrap_err().to_string();
        assert!(error(&SECOND[..40]).contains("in the middle of a position"));
        assert!(error(b"ZNDATA\0\x03").contains("newer Zeitnot"));
    }
}
