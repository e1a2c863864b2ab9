//! Adding text to the end of a file that something else may have written.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::input::{Decoder, is_compressed};

/// Opens or makes a file of plain text, to add to it. One that this would spoil is refused.
pub fn open_to_append(path: impl AsRef<Path>) -> io::Result<File> {
    let (path, mut head) = (path.as_ref(), Vec::new());
    if path.is_file() {
        File::open(path)?.take(8).read_to_end(&mut head)?;
    }
    if is_compressed(&head) {
        return Err(io::Error::other(
            "it is compressed, so text cannot be added to it; unpack it, or name another file",
        ));
    }
    if Encoding::for_bom(&head).is_some_and(|(encoding, _)| encoding != UTF_8) {
        return Err(io::Error::other(
            "it is UTF-16, so text cannot be added to it; save it as UTF-8, or name another file",
        ));
    }
    File::options().append(true).create(true).open(path)
}

/// The encoding that a file is read in, which any text that is added to it must keep.
#[derive(Clone, Copy, Debug)]
pub struct FileEncoding(&'static Encoding);

impl FileEncoding {
    /// That of a file of plain text. One that is all ASCII, or is a pipe, takes UTF-8.
    pub fn of(path: &Path) -> io::Result<FileEncoding> {
        if !path.is_file() {
            return Ok(FileEncoding(UTF_8));
        }
        let (mut decoder, mut buffer) = (Decoder::new(Box::new(File::open(path)?)), vec![0; 64 << 10]);
        while decoder.encoding.is_none() && decoder.read(&mut buffer)? > 0 {}
        Ok(FileEncoding(decoder.encoding.unwrap_or(UTF_8)))
    }

    /// The text's bytes, unless the encoding lacks one of its letters.
    pub fn encode(self, text: &str) -> io::Result<Cow<'_, [u8]>> {
        match self.0.encode(text) {
            (bytes, _, false) => Ok(bytes),
            (_, encoding, true) => Err(io::Error::other(format!(
                "it is in {}, which lacks a letter that is to be added; save it as UTF-8",
                encoding.name()
            ))),
        }
    }
}
