//! Writing a game in PGN's export form.

use std::fmt::{self, Write};
use std::str::FromStr;

use zeitnot_rules::{Color, Move, Position, San, UciMove};

use super::game::after;
use super::result::{parse_result, result_text};
use super::{Award, Date, Element, PgnGame};

/// The export form has fewer than 80 characters in a line of moves, unless a comment's own line is longer.
const WIDTH: usize = 79;

/// The tags that every game has, in their order.
const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

/// How moves are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// `Nf3`, `O-O`
    #[default]
    San,
    /// `g1f3`, `e1g1`
    Uci,
}

impl FromStr for Notation {
    type Err = String;

    fn from_str(name: &str) -> Result<Notation, String> {
        match name.to_ascii_lowercase().as_str() {
            "san" => Ok(Notation::San),
            "uci" => Ok(Notation::Uci),
            _ => Err(format!("unknown notation {name:?}; write san or uci")),
        }
    }
}

impl PgnGame {
    /// The game in export form. It ends in a blank line, so that games can follow one another.
    pub fn to_text(&self, notation: Notation) -> String {
        let mut text = String::with_capacity(512 + self.movetext.tokens.len() * 16);
        self.append_to(&mut text, notation);
        text
    }

    /// Appends [`PgnGame::to_text`] to a buffer.
    pub fn append_to(&self, text: &mut String, notation: Notation) {
        self.write_tags(text);
        text.push('\n');
        self.write_moves(&mut Filler { text, unit: String::new(), column: 0 }, notation);
        text.push_str("\n\n");
    }

    fn write_tags(&self, text: &mut String) {
        for name in ROSTER {
            match (name, self.tags.get(name)) {
                ("Date", date) => write_tag(text, name, &export_date(date.unwrap_or_default())),
                ("Result", _) => {
                    let unusual = self.tags.result().filter(|result| parse_result(result).is_none());
                    write_tag(text, name, unusual.unwrap_or(result_text(self.tags.outcome())));
                }
                (_, value) => write_tag(text, name, value.unwrap_or("?")),
            }
        }
        let is_among = |name: &str, names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        for (name, value) in self.tags.iter() {
            if !is_among(name, &ROSTER) && !is_among(name, &["Variant", "SetUp", "FEN"]) {
                write_tag(text, name, value);
            }
        }
        let variant = self.start.variant();
        match self.tags.get("Variant").filter(|name| name.parse() == Ok(variant)) {
            Some(name) => write_tag(text, "Variant", name),
            None if variant.is_standard() => {}
            None if variant.is_shuffled() => write_tag(text, "Variant", "Chess960"),
            None => write_tag(text, "Variant", variant.name()),
        }
        if variant.is_shuffled() || self.tags.known("FEN").is_some() || self.start != Position::start(variant) {
            write_tag(text, "SetUp", "1");
            write_tag(text, "FEN", &self.start.to_string());
        }
    }

    fn write_moves(&self, filler: &mut Filler<'_>, notation: Notation) {
        let (mut before, mut now) = (self.start.clone(), self.start.clone());
        let mut outer = Vec::new();
        let mut needs_number = true;
        for element in self.elements() {
            match element {
                Element::Move(played) => {
                    filler.start_unit();
                    write_move(&mut filler.unit, played, &now, notation, needs_number)
                        .expect("a string takes any text");
                    let next = after(&now, played);
                    before = std::mem::replace(&mut now, next);
                }
                Element::Nag(nag) => {
                    filler.start_unit();
                    write!(filler.unit, "${nag}").expect("a string takes any text");
                    continue;
                }
                Element::Comment(comment) => filler.comment(comment),
                Element::StartVariation => {
                    outer.push((before.clone(), std::mem::replace(&mut now, before.clone())));
                    filler.start_unit();
                    filler.unit.push('(');
                }
                Element::EndVariation => {
                    (before, now) = outer.pop().expect("every variation that ends was started");
                    if filler.unit.len() >= WIDTH && !filler.unit.contains('}') {
                        filler.start_unit();
                    }
                    filler.unit.push(')');
                }
            }
            needs_number = !matches!(element, Element::Move(_));
        }
        filler.start_unit();
        filler.unit.push_str(result_text(self.tags.outcome().or(self.tags.award().and_then(Award::outcome))));
        filler.start_unit();
    }
}

/// The game in export form, in SAN.
impl fmt::Display for PgnGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(Notation::San))
    }
}

fn write_move(
    text: &mut String,
    played: Option<Move>,
    position: &Position,
    notation: Notation,
    needs_number: bool,
) -> fmt::Result {
    if needs_number || position.turn() == Color::White {
        write!(text, "{}", position.fullmove_number())?;
        text.push_str(position.turn().pick(". ", "... "));
    }
    match (played, notation) {
        (Some(played), Notation::San) => write!(text, "{}", San::from_move(played, position)),
        (Some(played), Notation::Uci) => write!(text, "{}", UciMove::from_move(played, position.variant())),
        (None, _) => text.write_str("--"),
    }
}

fn write_tag(text: &mut String, name: &str, value: &str) {
    text.extend(["[", name, " \""]);
    for letter in value.chars() {
        if matches!(letter, '"' | '\\') {
            text.push('\\');
        }
        text.push(letter);
    }
    text.push_str("\"]\n");
}

/// The standard form of a date, where that keeps every digit of it.
fn export_date(written: &str) -> String {
    let digits =
        |text: &str| text.bytes().filter(|byte| matches!(byte, b'1'..=b'9') || byte.is_ascii_alphabetic()).count();
    let standard = Date::parse(written).map_or_else(|| "????.??.??".to_owned(), |date| date.to_string());
    if written.is_ascii() && digits(&standard) == digits(written) { standard } else { written.to_owned() }
}

/// Fills lines with units: runs of text that no line break may split.
struct Filler<'a> {
    text: &'a mut String,
    unit: String,
    column: usize,
}

impl Filler<'_> {
    /// Places the unit so far, unless it is a parenthesis, which belongs to what follows.
    fn start_unit(&mut self) {
        if self.unit != "(" {
            self.place_unit();
        }
    }

    fn place_unit(&mut self) {
        if self.unit.is_empty() {
            return;
        }
        if self.column > 0 {
            let fits = self.column + 1 + self.unit.len() <= WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        // In the first column, `%` would hide the line from other programs and `[` would start a game.
        if self.column == 0 && self.unit.starts_with(['%', '[']) {
            self.text.push(' ');
            self.column = 1;
        }
        self.text.push_str(&self.unit);
        self.column += self.unit.len();
        self.unit.clear();
    }

    /// A comment is never broken, since a reader could not tell such a break from one of its author's.
    fn comment(&mut self, comment: &str) {
        self.start_unit();
        self.unit.push('{');
        for (index, line) in comment.split('\n').enumerate() {
            if index > 0 {
                self.place_unit();
                self.text.push('\n');
                self.column = 0;
            }
            self.unit.push_str(line);
        }
        self.unit.push('}');
    }
}
