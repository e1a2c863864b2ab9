//! Every reader under every encoding, line end and compression.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use zeitnot_compat::barnes::XmlReader;
use zeitnot_compat::{rsu, xboard_log};
use zeitnot_engine::personality::Personality;
use zeitnot_formats::{Input, Problem, epd, pgn};
use zeitnot_fuzz::wrapping::{compressions, encodings};
use zeitnot_lookup::book::{Book, Builder, Filter, Form};
use zeitnot_puzzles::read_puzzles;
use zeitnot_rules::{Game, Position, Variant};

const FEN: &str = "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - -";
const TEXT_BOOK: &str = "# Réti\nrnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 3 2 1\n";

type Read = fn(&Path) -> String;

fn open(path: &Path) -> Input {
    Input::open(path).unwrap()
}

fn refuse(warning: Problem) {
    panic!("{warning}");
}

fn all<T: Debug>(records: impl Iterator<Item = Result<T, Problem>>) -> String {
    format!("{:?}", records.map(Result::unwrap).collect::<Vec<_>>())
}

fn read_book(path: &Path) -> String {
    assert!(Book::seems_to_be_at(path));
    format!("{:?}", Book::open(path).unwrap().moves(&Game::new(Position::start(Variant::Chess))))
}

/// Each file is saved under a name that tells nothing, and must read like the clean one, in which `mark` is found.
fn check(name: &str, clean: &[u8], forms: Vec<(&str, Vec<u8>)>, mark: &str, read: Read) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let read = |bytes: &[u8]| fs::write(&file, bytes).map(|()| read(file.path())).unwrap();
    let expected = read(clean);
    assert!(expected.contains(mark), "{name}: {expected}");
    for (encoding, bytes) in forms {
        assert_eq!(read(&bytes), expected, "{name} in {encoding}");
        for (compression, packed) in compressions(name, &bytes) {
            assert_eq!(read(&packed), expected, "{name} in {encoding} and {compression}");
        }
    }
}

#[test]
fn each_kind_of_text_reads_the_same_however_it_is_saved() {
    let read_epd: Read = |path| all(epd::Reader::new(open(path), refuse));
    let xml = "<game>\n<tag name=\"White\" value=\"Réti\"/>\n<analysis bookDepth=\"0\" searchDepth=\"1\"/>\n</game>\n";
    let kinds: [(&str, &str, &str, Read); 9] = [
        ("a.pgn", "[White \"Réti\"]\n\n1. Nf3 {très\nbien} *\n", "très\\nbien", |path| {
            assert!(!Book::seems_to_be_at(path));
            all(pgn::Reader::new(open(path), refuse))
        }),
        ("a.epd", &format!("{FEN} bm Ra8#; id \"Réti\";\n{FEN}\n"), "Réti", read_epd),
        ("a.fen", &format!("{FEN} 0 1\n{FEN} 7 77\n"), "77", read_epd),
        ("a.rsu", &format!("; Réti\nMove Ra8 Score 900\nFEN: {FEN}\n"), "900", |path| {
            let mut input = open(path);
            assert!(rsu::sniff(&mut input));
            all(rsu::Reader::new(input, Variant::Chess, refuse))
        }),
        ("a.csv", &format!("PuzzleId,FEN,Moves,Rating,Themes\nRéti,{FEN},h2h3 h7h6,900,a\n"), "Réti", |path| {
            all(read_puzzles(open(path), Default::default(), refuse))
        }),
        ("a.xml", xml, "Réti", |path| all(XmlReader::new(open(path)).unwrap())),
        ("a.txt", TEXT_BOOK, "g1f3", read_book),
        ("a.toml", "version = 1\ndescription = \"Réti\"\n", "Réti", |path| {
            Personality::find(path.to_str().unwrap()).unwrap().description
        }),
        ("a.log", "1 <first : feature myname=\"Réti\"\n2 >first : go\n", "Réti", |path| {
            let mut input = open(path);
            assert!(xboard_log::sniff(&mut input));
            format!("{:?}", xboard_log::read(input).unwrap())
        }),
    ];
    for (name, text, mark, read) in kinds {
        check(name, text.as_bytes(), encodings(text), mark, read);
    }
}

#[test]
fn a_binary_book_reads_the_same_however_it_is_compressed() {
    for (name, form) in [("a.zbook", Form::Native), ("a.bin", Form::Polyglot)] {
        let (mut builder, mut bytes) = (Builder::new(form, usize::MAX), Vec::new());
        builder.add_book(&Book::from_reader("text", TEXT_BOOK.as_bytes()).unwrap());
        builder.write(&Filter::default(), &mut bytes).unwrap();
        check(name, &bytes, vec![("binary", bytes.clone())], "g1f3", read_book);
    }
}

#[test]
fn a_book_that_cannot_be_unpacked_says_why() {
    let bomb = zstd::encode_all(&vec![0; 16 << 20][..], 1).unwrap().repeat(1000);
    for (bytes, cause) in [(&bomb[..], "more than the limit of 256 MiB"), (b"\xfd7zXZ\0", "xz; unpack it first")] {
        let error = Book::from_reader("b", bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
