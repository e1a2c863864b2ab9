//! The form of a book that people edit: a FEN and three counts on each line.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::Path;

use zeitnot_formats::{Input, OpeningFormat, epd};
use zeitnot_rules::{Fen, Variant};

use super::key::Key;
use super::table::{self, Table};
use super::{BookError, MOST_POSITIONS, Results};

const TITLE: &str = "# Zeitnot book, format ";
const VERSION: u32 = 1;
const SHAPE: &str = "write a FEN and then three counts: White's wins, draws and Black's wins";
/// Enough of a file to tell text from the keys of a Polyglot book.
const HEAD_BYTES: usize = 64;

/// Whether the bytes are text, in any encoding that is read.
pub fn is_text(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    let is_plain = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
    let is_plain_at = |offset| head.iter().skip(offset).step_by(2).all(is_plain);
    // Every other byte of UTF-16 is plain, and a Polyglot entry ends in zeros.
    !head.is_empty() && (is_plain_at(0) || is_plain_at(1))
}

pub fn has_title(path: &Path) -> bool {
    Input::open(path).is_ok_and(|mut input| input.preview().trim_start().starts_with(TITLE))
}

pub fn lists_positions(path: &Path) -> bool {
    Input::open(path).is_ok_and(|mut input| OpeningFormat::sniff(&mut input) == OpeningFormat::Epd)
}

/// The counts of a position that is listed twice are added.
pub fn read(name: &str, bytes: impl Read + Send + 'static) -> Result<Table, BookError> {
    let mut input = Input::from_reader(name, bytes)?;
    let (mut positions, mut line) = (BTreeMap::<Key, Results>::new(), String::new());
    while input.read_line(&mut line)? {
        let refuse = |cause: String| BookError::new(format_args!("{name}:{}", input.line_number()), cause);
        if let Some((key, results)) = parse_line(&line).map_err(refuse)? {
            *positions.entry(key).or_default() += results;
        }
        if positions.len() > MOST_POSITIONS {
            return Err(refuse(format!("the book has more positions than the limit of {MOST_POSITIONS}")));
        }
        line.clear();
    }
    if positions.is_empty() {
        return Err(BookError::new(name, "the book is empty"));
    }
    let mut table = Table::default();
    table::encode(positions.into_iter(), &mut table.records);
    Ok(table)
}

fn parse_line(line: &str) -> Result<Option<(Key, Results)>, String> {
    epd::check_length(line)?;
    let version = line.strip_prefix(TITLE).and_then(|rest| rest.split_whitespace().next()?.parse::<u32>().ok());
    if let Some(version) = version.filter(|&version| version > VERSION) {
        return Err(format!("the book has format {version}, and this program reads {VERSION}; use a later Zeitnot"));
    }
    // Spreadsheets quote cells, and part them by commas or semicolons.
    let line = line.split('#').next().unwrap_or_default().replace(['"', ';'], " ");
    let line = line.trim_matches([' ', '\t', ',']);
    if line.is_empty() {
        return Ok(None);
    }
    if line.starts_with('[') || line.starts_with("1.") {
        return Err("these are games, not a book; make one from them with zeitnot book build".to_owned());
    }
    // Elsewhere a comma may stand inside a number, which must not pass for two.
    let has_cells =
        line.split(',').count() == 4 && line.split(',').skip(1).all(|cell| !cell.trim().contains([' ', '\t']));
    let line = if has_cells { line.replace(',', " ") } else { line.to_owned() };
    let words: Vec<&str> = line.split_whitespace().collect();
    let numbers = words.iter().rev().take_while(|word| word.bytes().all(|byte| byte.is_ascii_digit())).count();
    // A FEN has both of its move counters or neither.
    if !matches!(numbers, 3 | 5) {
        return Err(SHAPE.to_owned());
    }
    let (fen, counts) = words.split_at(words.len() - 3);
    let fen = fen.join(" ").parse::<Fen>().map_err(|error| error.to_string())?;
    let (position, _) = fen.to_position(Variant::Chess).map_err(|error| error.to_string())?;
    let count = |index: usize| counts[index].parse().map_err(|_| format!("a count may be at most {}", u32::MAX));
    Ok(Some((Key::of(&position), Results { white_wins: count(0)?, draws: count(1)?, black_wins: count(2)? })))
}

/// Writes the most played positions first.
pub fn write(mut positions: Vec<(Key, Results)>, out: &mut impl Write) -> io::Result<()> {
    positions.sort_unstable_by_key(|&(key, results)| (Reverse(results.total()), key));
    writeln!(out, "{TITLE}{VERSION}\n# A position as FEN, then White's wins, draws and Black's wins")?;
    for (key, Results { white_wins, draws, black_wins }) in positions {
        writeln!(out, "{}  {white_wins} {draws} {black_wins}", key.fen())?;
    }
    Ok(())
}
