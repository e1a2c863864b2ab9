//! Labelled positions, and the files that hold them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zeitnot_rules::{Bitboard, Board, Color, Piece, Position, Role, Square};

/// The last byte is the format's version.
const HEADER: &[u8; 8] = b"ZNDATA\0\x01";
const RECORD_BYTES: usize = 26;
pub const EXTENSION: &str = "zndata";

/// A position with its score, turned so that White is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample {
    occupied: u64,
    /// Four bits a piece, in the order of the squares: the role, plus 8 for Black.
    pieces: [u8; 16],
    pub centipawns: i16,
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
        Some(Sample { occupied, pieces, centipawns })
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

    fn decode(record: &[u8; RECORD_BYTES]) -> Option<Sample> {
        let (occupied, rest) = record.split_first_chunk()?;
        let (pieces, centipawns) = rest.split_first_chunk()?;
        let sample = Sample {
            occupied: u64::from_le_bytes(*occupied),
            pieces: *pieces,
            centipawns: i16::from_le_bytes(centipawns.try_into().ok()?),
        };
        let count = sample.piece_count() as usize;
        (count <= 32 && (0..count).all(|index| sample.code(index) & 7 < 6)).then_some(sample)
    }
}

/// Writes a whole file or none of it, so that a killed run leaves only good ones.
pub fn write(path: &Path, samples: &[Sample]) -> Result<()> {
    let mut bytes = HEADER.to_vec();
    for sample in samples {
        bytes.extend(sample.occupied.to_le_bytes());
        bytes.extend(sample.pieces);
        bytes.extend(sample.centipawns.to_le_bytes());
    }
    Ok(zeitnot_formats::replace_file(path, bytes)?)
}

/// The positions that a file's size has room for; none if it is not there.
pub fn count_in(path: &Path) -> usize {
    fs::metadata(path).map_or(0, |metadata| (metadata.len() as usize).saturating_sub(HEADER.len()) / RECORD_BYTES)
}

fn read(path: &Path, samples: &mut Vec<Sample>) -> Result<()> {
    let bytes = fs::read(path)?;
    let (records, rest) = bytes.strip_prefix(HEADER).context("this is not training data of version 1")?.as_chunks();
    ensure!(rest.is_empty(), "the file ends in the middle of a position");
    for (index, record) in records.iter().enumerate() {
        samples.push(Sample::decode(record).with_context(|| format!("position {} is damaged", index + 1))?);
    }
    Ok(())
}

/// The data files in those folders, in a fixed order.
pub fn files_in(folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in folders {
        for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
            files.push(entry?.path());
        }
    }
    files.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    files.sort();
    Ok(files)
}

/// Every different position in those files, once.
pub fn read_distinct(files: &[PathBuf]) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for path in files {
        read(path, &mut samples).with_context(|| path.display().to_string())?;
    }
    samples.sort_unstable();
    samples.dedup_by(|a, b| a.position_order(b).is_eq());
    Ok(samples)
}
