//! Encodings, line ends and compression.

use std::io::{Cursor, Write};

use zeitnot_formats::{FileEncoding, Input, LONGEST_LINE, Problem, open_to_append, replace_file};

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
    let saved: [Vec<u8>; 10] = [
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
    ];
    for bytes in saved {
        assert_eq!(text(&bytes).as_deref(), Ok(TEXT), "{bytes:?}");
    }
}

#[test]
fn a_legacy_encoding_is_found_however_far_down_it_first_shows() {
    use encoding_rs::{KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    for (encoding, words) in [
        (WINDOWS_1251, "[White \"Иванов Пётр\"] {Белые сразу захватывают центр.}"),
        (KOI8_R, "[White \"Иванов Пётр\"] {Белые сразу захватывают центр.}"),
        (WINDOWS_1250, "[Site \"Łódź\"] {Białe mają przewagę, a czarne muszą się bronić.}"),
        (WINDOWS_1252, "[White \"Muñoz, José\"] [Black \"Hübner\"]"),
    ] {
        for lines_above in [0, 50_000] {
            let clean = format!("{}{words}\n", "1. e4 e5 *\n".repeat(lines_above));
            assert!(text(&encoding.encode(&clean).0).unwrap() == clean, "{words} in {}", encoding.name());
        }
    }
}

/// What is reported of a file that is read to its end.
fn warnings(bytes: Vec<u8>) -> Vec<String> {
    let (mut input, mut found) = (Input::from_reader("f", Cursor::new(bytes)).unwrap(), Vec::new());
    while input.read_line(&mut String::new()).unwrap() {}
    input.report(|warning| found.push(warning.to_string()));
    found
}

#[test]
fn a_letter_that_the_files_encoding_lacks_is_reported_once() {
    let joined = ["Réti\n".repeat(50_000).as_bytes(), b"R\xe9ti\nR\xe9ti\n"].concat();
    assert_eq!(warnings(joined), ["f:50001: a letter here is damaged, or in another encoding than the text before it"]);
}

#[test]
fn each_member_of_a_zip_that_is_left_out_is_named_unless_it_is_a_note() {
    let members =
        [("README", "0"), ("a.pgn", "1"), ("more games.txt", "2"), ("Licence holders.pgn", "3"), (".b.pgn", "4")];
    assert_eq!(text(&zip(&members)).as_deref(), Ok("1\n3\n4\n"));
    for packed in [zip(&members), gzip(&zip(&members))] {
        assert_eq!(warnings(packed), ["f: \"more games.txt\" in the zip archive was left out; to read it, unpack it"]);
    }
}

#[test]
fn text_is_added_only_to_a_file_that_it_does_not_spoil() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (bytes, cause) in [(gzip(b"1. e4 *"), "it is compressed"), (b"\xff\xfe1\0".to_vec(), "it is UTF-16")] {
        std::fs::write(&file, bytes).unwrap();
        assert!(open_to_append(&file).unwrap_err().to_string().starts_with(cause));
    }
    std::fs::write(&file, b"[White \"Gr\xfcnfeld\"]").unwrap();
    let encoding = FileEncoding::of(file.path()).unwrap();
    assert_eq!(&*encoding.encode("Réti").unwrap(), b"R\xe9ti");
    assert!(encoding.encode("Таль").is_err());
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
        (b"1\0.\0 \0e\x004\0", "UTF-16 without a byte-order mark"),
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

#[test]
fn new_content_is_kept_if_its_place_cannot_be_taken() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = zeitnot_formats::AtomicFile::create(folder.path().join("f")).unwrap();
    file.write_all(b"new").unwrap();
    std::fs::create_dir(folder.path().join("f")).unwrap();
    let error = file.commit().unwrap_err().to_string();
    assert_eq!(std::fs::read_to_string(error.split_once("is in ").unwrap().1).unwrap(), "new");
}
