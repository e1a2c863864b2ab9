//! Compression, encodings and line ends: the ways to save a file, and the target that undoes them.

use std::io::{Cursor, Write};

use zeitnot_formats::Input;

use crate::Target;

/// A bomb is read to its end like any other long file, so the target stops here.
const MOST_BYTES: usize = 1 << 20;

pub(crate) const TARGET: Target = Target {
    name: "wrapping",
    run,
    seeds: || {
        let text = "Réti\n\n\u{1b}[32mlast\n";
        encodings(text).into_iter().chain(compressions("a.pgn", text.as_bytes())).map(|(_, bytes)| bytes).collect()
    },
    dictionary: "PK\x03\x04|PK\x01\x02|PK\x05\x06|PK\x06\x06|BZh9|.pgn|.gz|readme|mimetype|\x1b[|\r\r\n|\0",
};

fn run(bytes: &[u8]) -> usize {
    let Ok(mut input) = Input::from_reader("input", Cursor::new(bytes.to_vec())) else { return 0 };
    input.preview();
    let text = input.read_to_string(MOST_BYTES).unwrap_or_default();
    assert!(!text.contains(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t')), "{text:?}");
    text.len()
}

/// The text, which must be in Latin-1, with each encoding and line end.
pub fn encodings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let dos = text.replace('\n', "\r\n");
    let utf16 = |mark: &str, order: fn(u16) -> [u8; 2]| format!("{mark}{dos}").encode_utf16().flat_map(order).collect();
    vec![
        ("UTF-8", text.into()),
        ("UTF-8 with a mark", format!("\u{feff}{dos}").into()),
        ("bare CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end().into()),
        ("Windows-1252", dos.chars().map(|letter| u8::try_from(letter).unwrap()).collect()),
        ("UTF-16 LE", utf16("\u{feff}", u16::to_le_bytes)),
        ("UTF-16 BE", utf16("\u{feff}", u16::to_be_bytes)),
    ]
}

/// The bytes under each compression. A zip has them under `name`, beside two files that are not to be read.
pub fn compressions(name: &str, bytes: &[u8]) -> Vec<(&'static str, Vec<u8>)> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    gzip.write_all(bytes).and_then(|()| bzip2.write_all(bytes)).unwrap();
    for (name, content) in [("README.txt", &b"Notes"[..]), (name, bytes), (".DS_Store", b"\0\0\0\x01Bud1")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    vec![
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd::encode_all(bytes, 1).unwrap()),
        ("bzip2", bzip2.finish().unwrap()),
        ("zip", zip.finish().unwrap().into_inner()),
    ]
}
