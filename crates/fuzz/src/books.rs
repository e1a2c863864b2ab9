//! Books in our own form, as text and as Polyglot. One that opens must give legal moves, and convert to each form.

use zeitnot_lookup::book::{Book, Builder, Filter, Form, learn};
use zeitnot_rules::{Outcome, Position, Variant};

use crate::Target;

const FORMS: [Form; 3] = [Form::Native, Form::Text, Form::Polyglot];
/// The sizes of a header, a position and a learned game in our own form, as docs/reference/books.md has them.
const NATIVE_BYTES: [usize; 3] = [24, 44, 128];

pub const TARGET: Target = Target {
    name: "books",
    run,
    seeds,
    dictionary: "ZeitnotBook\0|# Zeitnot book, format |#|,|;|\"| w | b |KQkq| - |e3| 1 2 3|\0\0\0\0",
};

fn start() -> Position {
    Position::start(Variant::Chess)
}

fn convert(book: &Book, form: Form) -> Vec<u8> {
    let (mut builder, mut bytes) = (Builder::new(form, usize::MAX), Vec::new());
    builder.add_book(book);
    builder.write(&Filter { keeps_unknown: true, ..Filter::default() }, &mut bytes).unwrap();
    bytes
}

fn seeds() -> Vec<Vec<u8>> {
    let book = Book::from_lines([(None, "e4 Nf6 e5 d5 exd6"), (None, "d4")].into_iter()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.zbook");
    learn(&path, &book.walk(start(), 5, 1), Outcome::Draw).unwrap();
    FORMS.map(|form| convert(&book, form)).into_iter().chain([std::fs::read(path).unwrap()]).collect()
}

/// Mends the checksums of our own form, or no changed book would be read beyond them.
fn sign(book: &mut [u8]) -> Option<()> {
    let [header, position, game] = NATIVE_BYTES;
    let (header, rest) =
        book.split_at_mut_checked(header).filter(|(header, _)| header.starts_with(b"ZeitnotBook\0"))?;
    let count = u32::from_be_bytes(*header[16..].first_chunk()?) as usize;
    let (positions, games) = rest.split_at_mut_checked(count.checked_mul(position)?)?;
    header[20..].copy_from_slice(&crc32fast::hash(positions).to_be_bytes());
    for record in games.chunks_exact_mut(game) {
        let (content, checksum) = record.split_last_chunk_mut()?;
        *checksum = crc32fast::hash(content).to_be_bytes();
    }
    Some(())
}

fn run(bytes: &[u8]) -> usize {
    let mut bytes = bytes.to_vec();
    sign(&mut bytes);
    let Ok(book) = Book::from_reader("input", &bytes[..]) else { return 0 };
    let [native, ..] = FORMS.map(|form| convert(&book, form));
    Book::from_reader("converted", &native[..]).unwrap();
    book.walk(start(), 30, 1).moves().len()
}
