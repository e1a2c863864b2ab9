//! Reads and checks a personality's TOML file.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::iter::repeat;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use zeitnot_formats::{Input, Problem, TomlFile};
use zeitnot_lookup::book::Book;
use zeitnot_rules::Color;

use super::{Personality, Wishes};
use crate::value::MAX_PLY;

const VERSION: u32 = 1;
const ROLES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const WISHES: [&str; 5] = ["attack", "safety", "trade", "mobility", "restraint"];

type Section<T> = BTreeMap<Spanned<String>, Spanned<T>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Fields {
    #[serde(rename = "version")]
    _version: Option<u32>,
    description: String,
    evaluation: Evaluation,
    search: Search,
    depth: Option<Spanned<u32>>,
    contempt: Option<Spanned<i32>>,
    book: Option<Spanned<PathBuf>>,
    openings: Openings,
    pieces: Section<f32>,
    wishes: Section<f32>,
    tables: Section<Vec<Spanned<f32>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Openings {
    white: Vec<Spanned<String>>,
    black: Vec<Spanned<String>>,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Evaluation {
    #[default]
    Network,
    Tables,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Search {
    #[default]
    Full,
    Plain,
}

/// A book's path counts from `folder`.
pub fn read(input: Input, folder: &Path) -> Result<Personality, Problem> {
    let file = &TomlFile::read(input)?;
    let fields: Fields = file.parse(VERSION)?;

    let mut personality = Personality {
        tables_alone: fields.evaluation == Evaluation::Tables,
        searches_plainly: fields.search == Search::Plain,
        depth: fields.depth.as_ref().map(|depth| within(file, "depth", depth, 1..=MAX_PLY as u32)).transpose()?,
        contempt: fields.contempt.as_ref().map_or(Ok(0), |value| within(file, "contempt", value, -300..=300))?,
        book: book(file, &fields, folder)?,
        book_file: fields.book.as_ref().map(|path| folder.join(path.get_ref())),
        description: fields.description,
        ..Personality::default()
    };
    for (key, value) in &fields.pieces {
        personality.pieces[place(file, key, &ROLES[..5])?] = within(file, key.get_ref(), value, 0.0..=2000.0)?;
    }
    let mut wishes = [0.0; WISHES.len()];
    for (key, value) in &fields.wishes {
        wishes[place(file, key, &WISHES)?] = within(file, key.get_ref(), value, -100.0..=100.0)?;
    }
    let [attack, safety, trade, mobility, restraint] = wishes;
    personality.wishes = Wishes { attack, safety, trade, mobility, restraint };
    for (key, numbers) in &fields.tables {
        personality.tables[place(file, key, &ROLES)?] = table(file, numbers)?;
    }
    Ok(personality)
}

fn place(file: &TomlFile, key: &Spanned<String>, known: &[&str]) -> Result<usize, Problem> {
    let unknown = || file.problem(key.span(), format!("`{}` is none of {}", key.get_ref(), known.join(", ")));
    known.iter().position(|name| name == key.get_ref()).ok_or_else(unknown)
}

fn within<T: Copy + Display + PartialOrd>(
    file: &TomlFile,
    name: &str,
    value: &Spanned<T>,
    range: RangeInclusive<T>,
) -> Result<T, Problem> {
    let cause = || format!("{name} must be from {} to {}, not {}", range.start(), range.end(), value.get_ref());
    Some(*value.get_ref()).filter(|value| range.contains(value)).ok_or_else(|| file.problem(value.span(), cause()))
}

/// The file has rank 8 first, as a diagram does, with a number for each square or one for each rank.
fn table(file: &TomlFile, numbers: &Spanned<Vec<Spanned<f32>>>) -> Result<[f32; 64], Problem> {
    let check = |number| within(file, "a table's number", number, -1000.0..=1000.0);
    let values = numbers.get_ref().iter().map(check).collect::<Result<Vec<_>, _>>()?;
    match values.len() {
        64 => Ok(std::array::from_fn(|square| values[square ^ 56])),
        8 => Ok(std::array::from_fn(|square| values[7 - square / 8])),
        count => Err(file.problem(numbers.span(), format!("a table has 64 numbers, or 8 for the ranks, not {count}"))),
    }
}

fn book(file: &TomlFile, fields: &Fields, folder: &Path) -> Result<Option<Book>, Problem> {
    let Openings { white, black } = &fields.openings;
    let lines: Vec<_> = repeat(Color::White).zip(white).chain(repeat(Color::Black).zip(black)).collect();
    match (&fields.book, &lines[..]) {
        (None, []) => Ok(None),
        (Some(path), []) => {
            Book::open(folder.join(path.get_ref())).map(Some).map_err(|error| file.problem(path.span(), error))
        }
        (None, lines) => Book::from_lines(lines.iter().map(|(side, line)| (Some(*side), line.get_ref().as_str())))
            .map(Some)
            .map_err(|(index, cause)| file.problem(lines[index].1.span(), cause)),
        (Some(path), _) => Err(file.problem(path.span(), "give either a book or openings, not both")),
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::{Role, Square};

    use super::*;
    use crate::personality::BUILT_IN;

    fn parse(text: &str) -> Result<Personality, Problem> {
        read(Input::from_text("mine.toml", text), Path::new(""))
    }

    #[test]
    fn every_built_in_file_reads_and_only_the_default_changes_nothing() {
        for (name, _) in BUILT_IN {
            let personality = Personality::find(&name.to_uppercase()).unwrap();
            assert!(!personality.description.is_empty());
            assert_eq!(personality.changes_evaluation(), *name != "default", "{name}");
        }
    }

    #[test]
    fn a_table_is_written_with_the_eighth_rank_on_top() {
        let squares: Vec<_> = (0..64).map(|number| number.to_string()).collect();
        let text = format!("[tables]\nrook = [{}]\npawn = [8, 7, 6, 5, 4, 3, 2, 1]", squares.join(","));
        let tables = parse(&text).unwrap().tables;
        let at = |role: Role, square| tables[role.index()][Square::from_name(square).unwrap().index()];
        assert_eq!([at(Role::Rook, "a8"), at(Role::Rook, "b8"), at(Role::Rook, "h1")], [0.0, 1.0, 63.0]);
        assert_eq!([at(Role::Pawn, "c7"), at(Role::Pawn, "h2")], [7.0, 2.0]);
    }

    #[test]
    fn a_mistake_is_told_with_its_line_and_cause() {
        for (text, line, cause) in [
            ("\nversion = 2\nmood = 1", 2, "reads version 1, not 2"),
            ("depth = 3\nmood = 1", 2, "unknown field `mood`"),
            ("\n\ndepth = 0", 3, "depth must be from 1 to 127, not 0"),
            ("search = \"deep\"", 1, "expected `full` or `plain`"),
            ("[pieces]\npawn = 90\nking = 5", 3, "`king` is none of pawn, knight, bishop, rook, queen"),
            ("[wishes]\nattack = nan", 2, "attack must be from -100 to 100, not NaN"),
            ("[wishes]\nattack = \"lots\"", 2, "invalid type"),
            ("[tables]\n\npawn = [1, 2]", 3, "64 numbers, or 8 for the ranks, not 2"),
            ("[tables]\npawn = [\n1,\n5000]", 4, "from -1000 to 1000, not 5000"),
            ("openings.black = [\n\"1. e4 e5\",\n\"e4 e4\"]", 3, "e4"),
            ("\nbook = \"missing.zbook\"", 2, "cannot open it"),
        ] {
            let problem = parse(text).unwrap_err();
            assert!(problem.line == Some(line) && problem.cause.contains(cause), "{text}: {problem}");
        }
    }
}
