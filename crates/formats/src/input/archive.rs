//! Reading the files in a zip archive as one stream.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};

use zip::{CompressionMethod, ZipArchive};

use super::Source;
use super::unwrap::{self, Content, Unwrapping};

/// The members that are read have an ending from the first of these lists that any fits.
const TEXT_ENDINGS: &[&[&str]] = &[
    &["pgn", "epd", "fen", "rsu", "csv", "tsv", "debug"],
    &["xml", "toml"],
    &["txt", "log", "zip", "gz", "zst", "bz2"],
];
const BOOK_ENDINGS: &[&[&str]] = &[&["bin", "zbook"], &["txt", "csv", "tsv"]];
/// How the names of notes start. They alone are left out without a word.
const NOTES: [&str; 5] = ["readme", "read me", "license", "licence", "copying"];

struct Member {
    name: String,
    offset: u64,
    size: u64,
    is_deflated: bool,
    checksum: u32,
}

pub fn members(file: File, how: Unwrapping) -> io::Result<Source> {
    let damaged = |error| io::Error::other(format!("the zip archive is damaged or incomplete ({error})"));
    let mut archive = ZipArchive::new(file).map_err(damaged)?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if name == "[Content_Types].xml" || name == "mimetype" {
            return Err(io::Error::other("it is a formatted document; save it as plain text"));
        }
        // macOS adds these to every archive.
        let is_litter = |last: &str| last.starts_with("._") || last == ".DS_Store";
        if entry.is_dir() || name.rsplit('/').next().is_some_and(is_litter) {
            continue;
        }
        let is_deflated = entry.compression() == CompressionMethod::DEFLATE;
        let is_readable = !entry.encrypted() && (is_deflated || entry.compression() == CompressionMethod::STORE);
        let Some(offset) = entry.data_start().filter(|_| is_readable) else {
            return Err(io::Error::other(format!(
                "{name:?} has a password or an unusual compression; unpack it first"
            )));
        };
        members.push(Member { name, offset, size: entry.compressed_size(), is_deflated, checksum: entry.crc32() });
    }
    if !members.iter().all(Member::is_note) {
        members.retain(|member| !member.is_note());
    }
    let groups = if how.content == Content::Text { TEXT_ENDINGS } else { BOOK_ENDINGS };
    if let Some(endings) = groups.iter().find(|endings| members.iter().any(|member| member.ends_in(endings))) {
        for member in members.extract_if(.., |member| !member.ends_in(endings)) {
            // This fails only if nobody listens.
            let _ = how.left_out.send(member.name);
        }
    }
    if how.content == Content::Binary && members.len() > 1 {
        return Err(io::Error::other("the zip archive holds several files; unpack the one that you want"));
    }
    if members.is_empty() {
        return Err(io::Error::other("the zip archive holds no file"));
    }
    Ok(Box::new(Members { file: archive.into_inner(), waiting: members.into_iter(), current: None, how }))
}

impl Member {
    fn file_name(&self) -> String {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase()
    }

    fn is_note(&self) -> bool {
        NOTES.iter().any(|start| self.file_name().starts_with(start)) && !self.ends_in(TEXT_ENDINGS[0])
    }

    /// `games.pgn.gz` ends in both `gz` and `pgn`.
    fn ends_in(&self, endings: &[&str]) -> bool {
        let name = self.file_name();
        [&name, unwrap::unpacked_name(&name)]
            .iter()
            .any(|name| name.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending)))
    }

    /// The library's own reader borrows the archive, so it cannot be kept beside it.
    fn open(self, mut file: File) -> io::Result<Source> {
        file.seek(io::SeekFrom::Start(self.offset))?;
        let packed = file.take(self.size);
        let content: Source =
            if self.is_deflated { Box::new(flate2::read::DeflateDecoder::new(packed)) } else { Box::new(packed) };
        Ok(Box::new(Checked { content: flate2::CrcReader::new(content), member: self }))
    }
}

struct Checked {
    content: flate2::CrcReader<Source>,
    member: Member,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.content.read(buffer)?;
        if count == 0 && !buffer.is_empty() && self.content.crc().sum() != self.member.checksum {
            return Err(io::Error::other(format!("{:?} in the zip archive is damaged", self.member.name)));
        }
        Ok(count)
    }
}

struct Members {
    file: File,
    waiting: std::vec::IntoIter<Member>,
    current: Option<Source>,
    how: Unwrapping,
}

impl Read for Members {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.current.as_mut().map_or(Ok(0), |current| current.read(buffer))?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let Some(member) = self.waiting.next() else { return Ok(0) };
            let content = self.how.clone().stream(member.open(self.file.try_clone()?)?)?;
            let separator = if self.waiting.len() > 0 { "\n" } else { "" };
            self.current = Some(Box::new(content.chain(Cursor::new(separator))));
        }
    }
}
