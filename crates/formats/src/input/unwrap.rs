//! Telling compression from a stream's first bytes, and undoing it.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::sync::mpsc;

use encoding_rs::Encoding;

use super::{Decoder, Source, archive};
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

/// How far down in a file's layers a stream lies, and what is looked for under them.
#[derive(Clone)]
pub struct Unwrapping {
    pub content: Content,
    /// Takes the name of each member of a zip that is not read.
    pub left_out: mpsc::Sender<String>,
    depth: usize,
}

impl Unwrapping {
    pub fn new(content: Content) -> (Unwrapping, mpsc::Receiver<String>) {
        let (left_out, names) = mpsc::channel();
        (Unwrapping { content, left_out, depth: 0 }, names)
    }

    fn deeper(self) -> Unwrapping {
        Unwrapping { depth: self.depth + 1, ..self }
    }

    pub fn file(self, mut file: File) -> io::Result<Source> {
        if file.metadata()?.is_file() {
            let packing = Packing::of(&read_head(&mut file)?);
            file.rewind()?;
            if packing == Some(Packing::Zip) {
                return archive::members(file, self.deeper());
            }
        }
        self.stream(Box::new(file))
    }

    pub fn stream(self, mut source: Source) -> io::Result<Source> {
        if self.depth > MOST_LAYERS {
            return Err(io::Error::other(format!("it is compressed more than {MOST_LAYERS} times over")));
        }
        let head = read_head(&mut source)?;
        let whole = Cursor::new(head.clone()).chain(source);
        let inner: Source = match Packing::of(&head) {
            Some(Packing::Gzip) => Box::new(flate2::read::MultiGzDecoder::new(whole)),
            Some(Packing::Zstd) => Box::new(zstd::Decoder::new(whole)?),
            Some(Packing::Bzip2) => Box::new(bzip2::read::MultiBzDecoder::new(whole)),
            Some(Packing::Zip) => return archive::members(copy_to_disk(whole, self.depth)?, self.deeper()),
            Some(Packing::Foreign(advice)) => return Err(io::Error::other(advice)),
            None if self.content == Content::Binary => return Ok(Box::new(whole)),
            None => return check_text(&head).map(|()| Box::new(Decoder::new(Box::new(whole))) as Source),
        };
        self.deeper().stream(inner)
    }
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

fn check_text(head: &[u8]) -> io::Result<()> {
    let refusal = match head {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => "it is UTF-32 text; save it as UTF-8",
        [0xd0, 0xcf, 0x11, 0xe0, ..] | [b'{', b'\\', b'r', b't', b'f', ..] | [b'%', b'P', b'D', b'F', b'-', ..] => {
            "it is a formatted document; save it as plain text"
        }
        _ if Encoding::for_bom(head).is_some() => return Ok(()),
        _ if head.iter().filter(|byte| matches!(byte, 1..=8 | 14..=25 | 28..=31)).count() > 3 => "it is not text",
        _ if head.iter().filter(|&&byte| byte == 0).count() > 3.max(head.len() / 4) => {
            "it is not text, or is UTF-16 without a byte-order mark; save it as UTF-8"
        }
        _ => return Ok(()),
    };
    Err(io::Error::other(refusal))
}

fn read_head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(HEAD).read_to_end(&mut head)?;
    Ok(head)
}
