//! Encodings, line ends and compression.

use std::io::{Cursor, Write};

use zeitnot_formats::{Input, LONGEST_LINE, Problem, replace_file};

const TEXT: &str = "Réti – Grünfeld\n\nlast\n";

fn text(bytes: &[u8]) -> Result<String, Problem> {
    let (mut input, mut text) = (Input::from_reader("f", Cursor::new(bytes.to_vec()))?, String::new());
    while input.read_line(&mut text)? {
        text.push('\n');
    }
    Ok(text)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_encoding_and_line_end_gives_the_same_text() {
    let utf16 =
        |mark: &str, order: fn(u16) -> [u8; 2]| format!("{mark}{TEXT}").encode_utf16().flat_map(order).collect();
    let saved: [Vec<u8>; 11] = [
        TEXT.replace("last", "\u{1b}[1;32mlast\u{1b}[0m").into(),
        format!("\u{feff}{TEXT}").into(),
        TEXT.replace('\n', "\r\n").into(),
        TEXT.replace('\n', "\r").into(),
        TEXT.replace('\n', "\r\r\n").into(),
        TEXT.trim_end().into(),
        TEXT.replace(' ', "\u{a0}").replace("last", "la\u{200b}st\0\u{1a}").into(),
        b"R\xe9ti \x96 Gr\xfcnfeld\r\n\r\nlast\r\n".into(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
    ];
    for bytes in saved {
        assert_eq!(text(&bytes).as_deref(), Ok(TEXT), "{bytes:?}");
    }
}

#[test]
fn joined_files_may_differ_in_encoding() {
    assert_eq!(text(b"R\xe9ti\n\xef\xbb\xbfR\xc3\xa9ti\n").as_deref(), Ok("Réti\nRéti\n"));
}

#[test]
fn compression_is_told_from_the_content() {
    let mut bzip = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    bzip.write_all(TEXT.as_bytes()).unwrap();
    let (first, second) = TEXT.split_once("\n\n").unwrap();
    for packed in [
        gzip(TEXT.as_bytes()),
        [gzip(&TEXT.as_bytes()[..9]), gzip(&TEXT.as_bytes()[9..])].concat(),
        zstd::encode_all(TEXT.as_bytes(), 1).unwrap(),
        bzip.finish().unwrap(),
        gzip(&zip(&[("a.pgn", TEXT)])),
        zip(&[("readme.txt", "notes"), ("a.pgn", &format!("{first}\n")), ("b.PGN", second)]),
    ] {
        assert_eq!(text(&packed).as_deref(), Ok(TEXT));
    }
}

#[test]
fn of_a_zips_members_the_likeliest_are_read_and_notes_are_not() {
    for (wanted, others) in [
        ("games.PGN.gz", ["index.xml", "about.txt"]),
        ("analysis.xml", ["about.txt", "logo.png"]),
        ("mine.toml", ["README", "about.txt"]),
        ("xboard.log", ["docs/ReadMe.txt", "Thumbs.db"]),
        ("positions.txt", ["LICENSE.txt", "__MACOSX/._positions.txt"]),
        ("games", ["readme.txt", "COPYING"]),
    ] {
        let packed = zip(&[(others[0], "before"), (wanted, TEXT), (others[1], "after")]);
        assert_eq!(text(&packed).as_deref(), Ok(TEXT), "{wanted}");
    }
}

#[test]
fn a_compression_bomb_is_refused_at_its_first_limit() {
    // Frames may be joined, so gigabytes cost no more to make than megabytes.
    let bomb = |start: &[u8]| {
        let [start, filler] = [start, &[b'a'; 16 << 20]].map(|bytes| zstd::encode_all(bytes, 1).unwrap());
        [start, filler.repeat(1000)].concat()
    };
    assert!(text(&bomb(b"")).unwrap_err().cause.contains("the line is longer than the limit of 8 MiB"));
    assert!(
        text(&bomb(b"PK\x03\x04")).unwrap_err().cause.contains("the zip in it is larger than the limit of 256 MiB")
    );
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let cut = gzip(TEXT.repeat(100).as_bytes());
    for (bytes, cause) in [
        (&cut[..cut.len() - 12], "incomplete"),
        (&zip(&[("a.pgn", TEXT)])[..40], "damaged or incomplete"),
        (&(0..6).fold(Vec::from(TEXT), |bytes, _| gzip(&bytes)), "times over"),
        (b"\xfd7zXZ\0", "xz"),
        (b"{\\rtf1 1. e4}", "save it as plain text"),
        (b"\x7fELF\x02\x01\x01\0\0\0\x03\0", "not text"),
        (&vec![b'a'; LONGEST_LINE + 1], "f:1: the line is longer than the limit of 8 MiB"),
    ] {
        let error = text(bytes).unwrap_err();
        assert!(error.is_fatal && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_small_file_is_read_whole_up_to_its_limit() {
    let read = |most_bytes| Input::from_text("f", "ab\r\ncd").read_to_string(most_bytes);
    assert_eq!(read(6).as_deref(), Ok("ab\ncd\n"));
    assert_eq!(read(5), Err(Problem::fatal("f", "the file is larger than the limit of 5 bytes")));
}

#[test]
fn a_draft_that_is_not_committed_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f");
    replace_file(&path, "old").unwrap();
    zeitnot_formats::AtomicFile::create(&path).unwrap().write_all(b"new").unwrap();
    assert_eq!((std::fs::read_to_string(&path).unwrap(), folder.path().read_dir().unwrap().count()), ("old".into(), 1));
}
