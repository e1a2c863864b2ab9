//! Telling compression and UTF-16 from a stream's first bytes, and undoing them.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Source, archive};
use crate::size_text;

/// An archive can hold itself.
const MOST_LAYERS: usize = 4;
/// A zip inside other compression is copied to the disk, which a tiny file could otherwise fill.
const LARGEST_INNER_ZIP: u64 = 256 << 20;
const HEAD: u64 = 64;

/// What lies under the compression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Text,
    Binary,
}

#[derive(PartialEq, Eq)]
enum Packing {
    Gzip,
    Zstd,
    Bzip2,
    Zip,
    /// One that is not read, and what to say of it.
    Foreign(&'static str),
}

impl Packing {
    fn of(head: &[u8]) -> Option<Packing> {
        Some(match head {
            [0x1f, 0x8b, 8, ..] => Packing::Gzip,
            // Parallel compressors start with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Packing::Zstd,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Packing::Bzip2,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Packing::Zip,
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Packing::Foreign("it is compressed with xz; unpack it first"),
            [b'7', b'z', 0xbc, 0xaf, ..] => Packing::Foreign("it is a 7z archive; unpack it first"),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Packing::Foreign("it is a RAR archive; unpack it first"),
            _ => return None,
        })
    }
}

/// Whether a file that starts with these bytes is compressed, or is an archive.
pub fn is_compressed(head: &[u8]) -> bool {
    Packing::of(head).is_some()
}

pub fn file(mut file: File, content: Content) -> io::Result<Source> {
    if file.metadata()?.is_file() {
        let packing = Packing::of(&read_head(&mut file)?);
        file.rewind()?;
        if packing == Some(Packing::Zip) {
            return archive::members(file, content, 1);
        }
    }
    stream(Box::new(file), content)
}

pub fn stream(source: Source, content: Content) -> io::Result<Source> {
    layer(source, content, 0)
}

pub fn layer(mut source: Source, content: Content, depth: usize) -> io::Result<Source> {
    if depth > MOST_LAYERS {
        return Err(io::Error::other(format!("it is compressed more than {MOST_LAYERS} times over")));
    }
    let head = read_head(&mut source)?;
    let whole = Cursor::new(head.clone()).chain(source);
    let inner: Source = match Packing::of(&head) {
        Some(Packing::Gzip) => Box::new(flate2::read::MultiGzDecoder::new(whole)),
        Some(Packing::Zstd) => Box::new(zstd::Decoder::new(whole)?),
        Some(Packing::Bzip2) => Box::new(bzip2::read::MultiBzDecoder::new(whole)),
        Some(Packing::Zip) => return archive::members(copy_to_disk(whole, depth)?, content, depth + 1),
        Some(Packing::Foreign(advice)) => return Err(io::Error::other(advice)),
        None if content == Content::Binary => return Ok(Box::new(whole)),
        None => return text(&head, Box::new(whole)),
    };
    layer(inner, content, depth + 1)
}

/// A file's name without the ending, if any, of a compression that is undone on reading.
pub fn unpacked_name(name: &str) -> &str {
    let is_packing = |ending: &str| ["gz", "zst", "bz2", "zip"].iter().any(|known| ending.eq_ignore_ascii_case(known));
    name.rsplit_once('.').filter(|(_, ending)| is_packing(ending)).map_or(name, |(stem, _)| stem)
}

/// A zip's directory is at its end, so it cannot be read as it comes.
fn copy_to_disk(zip: impl Read, depth: usize) -> io::Result<File> {
    let (mut copy, most_bytes) = (tempfile::tempfile()?, if depth == 0 { u64::MAX } else { LARGEST_INNER_ZIP });
    if io::copy(&mut zip.take(most_bytes.saturating_add(1)), &mut copy)? > most_bytes {
        let limit = size_text(LARGEST_INNER_ZIP);
        return Err(io::Error::other(format!("the zip in it is larger than the limit of {limit}; unpack it first")));
    }
    Ok(copy)
}

fn text(head: &[u8], whole: Source) -> io::Result<Source> {
    let refusal = match head {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => "it is UTF-32 text; save it as UTF-8",
        [0xd0, 0xcf, 0x11, 0xe0, ..] | [b'{', b'\\', b'r', b't', b'f', ..] | [b'%', b'P', b'D', b'F', b'-', ..] => {
            "it is a formatted document; save it as plain text"
        }
        _ if let Some(encoding) = utf16(head) => {
            return Ok(Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(whole)));
        }
        _ if head.iter().filter(|byte| matches!(byte, 1..=8 | 14..=25 | 28..=31)).count() > 3 => "it is not text",
        _ => return Ok(whole),
    };
    Err(io::Error::other(refusal))
}

/// Without a byte-order mark, UTF-16 shows in the zero half of each Latin letter.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    let zeros = |offset| head.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match head {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if zeros(0) == 0 && zeros(1) * 4 > head.len() => Some(UTF_16LE),
        _ if zeros(1) == 0 && zeros(0) * 4 > head.len() => Some(UTF_16BE),
        _ => None,
    }
}

fn read_head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(HEAD).read_to_end(&mut head)?;
    Ok(head)
}
