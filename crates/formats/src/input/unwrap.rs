//! Telling compression and UTF-16 from a stream's first bytes, and undoing them.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Source, archive};

/// An archive can hold itself.
const MOST_LAYERS: usize = 4;
const HEAD: u64 = 64;

/// What lies under the compression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Text,
    Binary,
}

pub fn file(mut file: File, content: Content) -> io::Result<Source> {
    if file.metadata()?.is_file() {
        let is_zip = is_zip(&read_head(&mut file)?);
        file.rewind()?;
        if is_zip {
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
    let mut whole = Cursor::new(head.clone()).chain(source);
    let inner: Source = match head[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
        // Parallel compressors start with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Box::new(zstd::Decoder::new(whole)?),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Box::new(bzip2::read::MultiBzDecoder::new(whole)),
        _ if is_zip(&head) => {
            // A zip's directory is at its end.
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut whole, &mut copy)?;
            return archive::members(copy, content, depth + 1);
        }
        _ if content == Content::Binary => return Ok(Box::new(whole)),
        _ => return text(&head, Box::new(whole)),
    };
    layer(inner, content, depth + 1)
}

fn text(head: &[u8], whole: Source) -> io::Result<Source> {
    let refusal = match head {
        [0xfd, b'7', b'z', b'X', b'Z', ..] => "it is compressed with xz; unpack it first",
        [b'7', b'z', 0xbc, 0xaf, ..] => "it is a 7z archive; unpack it first",
        [b'R', b'a', b'r', b'!', 0x1a, ..] => "it is a RAR archive; unpack it first",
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

fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

fn read_head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(HEAD).read_to_end(&mut head)?;
    Ok(head)
}
