//! A game's tags, and what the well-known ones mean.

use std::fmt;

use unicode_normalization::UnicodeNormalization;
use zeitnot_rules::{Color, Outcome};

use super::Span;
use super::result::{Award, parse_result, result_text};
use crate::input::plain_char;

/// As the standard has it.
pub(super) const LONGEST_NAME: usize = 255;

/// Names with their values, in the order in which they were first set. A name's letter case does not matter.
///
/// Accents are composed with their letters, so that names that look the same are the same.
#[derive(Clone, Default)]
pub struct Tags {
    text: String,
    pairs: Vec<(Span, Span)>,
}

impl Tags {
    /// The value as written.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.index_of(name).map(|index| self.pairs[index].1.of(&self.text))
    }

    /// The value, unless it is one that stands for none: empty, `?` or `-`.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !value.chars().all(|letter| matches!(letter, '?' | '-')))
    }

    /// Sets a tag. Line breaks in the value become spaces, and what a name cannot hold becomes `_`.
    pub fn set(&mut self, name: &str, value: impl fmt::Display) {
        let fit = |letter: char| if letter.is_ascii() && is_name_byte(letter as u8) { letter } else { '_' };
        let name: String =
            if name.is_empty() { "_".to_owned() } else { name.chars().take(LONGEST_NAME).map(fit).collect() };
        let plain = |letter| if letter == '\t' { Some(' ') } else { plain_char(letter) };
        self.insert(&name, &value.to_string().chars().filter_map(plain).collect::<String>());
    }

    /// Removes a tag, if it is there.
    pub fn remove(&mut self, name: &str) {
        if let Some(index) = self.index_of(name) {
            self.pairs.remove(index);
        }
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(name, value)| (name.of(&self.text), value.of(&self.text)))
    }

    /// A player's name.
    pub fn player(&self, color: Color) -> Option<&str> {
        self.known(color.pick("White", "Black"))
    }

    /// A player's rating. `?`, `-`, `0` and the like are none; `1500?` is a provisional 1500.
    pub fn rating(&self, color: Color) -> Option<u32> {
        let value = self.known(color.pick("WhiteElo", "BlackElo"))?;
        value.trim_end_matches('?').parse().ok().filter(|&rating| rating > 0)
    }

    /// When the game was played, from `Date` or else `UTCDate`.
    pub fn date(&self) -> Option<Date> {
        ["Date", "UTCDate"].into_iter().find_map(|name| Date::parse(self.get(name)?))
    }

    /// `Result` as written, unless it is blank. `---` is a double forfeit, and no blank.
    pub(super) fn result(&self) -> Option<&str> {
        self.known("Result").or_else(|| self.get("Result").filter(|text| Award::parse(text).is_some()))
    }

    /// Who won, if the game is finished.
    pub fn outcome(&self) -> Option<Outcome> {
        parse_result(self.get("Result")?).flatten()
    }

    /// The result, if an arbiter gave it in place of one that was played.
    pub fn award(&self) -> Option<Award> {
        let is_unplayed =
            |text: &str| ["forfeit", "unplayed", "default"].iter().any(|it| text.eq_ignore_ascii_case(it));
        match self.outcome() {
            Some(Outcome::Win(winner)) => {
                self.known("Termination").is_some_and(is_unplayed).then_some(Award::Forfeit(winner))
            }
            Some(Outcome::Draw) => None,
            None => Award::parse(self.get("Result")?),
        }
    }

    /// Sets `Result`.
    pub fn set_outcome(&mut self, outcome: Option<Outcome>) {
        self.insert("Result", result_text(outcome));
    }

    pub(super) fn with_room() -> Tags {
        Tags { text: String::with_capacity(512), pairs: Vec::with_capacity(24) }
    }

    #[inline]
    fn index_of(&self, name: &str) -> Option<usize> {
        self.pairs.iter().position(|(known, _)| {
            (known.end - known.start) as usize == name.len() && known.of(&self.text).eq_ignore_ascii_case(name)
        })
    }

    /// Sets a tag whose name and value need no cleaning.
    pub(super) fn insert(&mut self, name: &str, value: &str) {
        match self.index_of(name) {
            Some(index) => self.pairs[index].1 = self.store(value),
            None => self.push(name, value),
        }
    }

    /// Adds a tag that is known to be clean and new.
    #[inline]
    pub(super) fn push(&mut self, name: &str, value: &str) {
        let pair = (self.store(name), self.store(value));
        self.pairs.push(pair);
    }

    #[inline]
    fn store(&mut self, text: &str) -> Span {
        let start = self.text.len();
        if text.is_ascii() {
            self.text.push_str(text)
        } else {
            self.text.extend(text.nfc())
        }
        Span::new(start, self.text.len())
    }
}

impl fmt::Debug for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[inline]
pub(super) const fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'+' | b'#' | b'=' | b':' | b'-')
}

pub(super) fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// A date, as far as it is known. It prints as in PGN: `2017.12.??`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct Date {
    pub year: u16,
    pub month: Option<u8>,
    pub day: Option<u8>,
}

impl Date {
    /// Reads `2017.12.29`, `2017-12-29`, `2017.??.??`, `2017` or `29.12.2017`. Of `01/02/2017` only the year is sure.
    pub fn parse(text: &str) -> Option<Date> {
        let mut parts = text.trim().split(|letter| is_dash(letter) || matches!(letter, '.' | '/' | ' ' | 'T'));
        let parts: [&str; 3] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        let [first, second, third] = parts.map(|part| part.parse::<u16>().ok());
        let (year, month, day) = match parts.map(str::len) {
            [4, ..] => (first, second, third),
            [_, _, 4] if text.contains('.') || first > Some(12) || first == second => (third, second, first),
            [_, _, 4] if second > Some(12) => (third, first, second),
            [_, _, 4] => (third, None, None),
            _ => return None,
        };
        let within = |part: Option<u16>, most| part.filter(|part| (1..=most).contains(part)).map(|part| part as u8);
        Some(Date { year: year.filter(|&year| year > 0)?, month: within(month, 12), day: within(day, 31) })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        [self.month, self.day].into_iter().try_for_each(|part| match part {
            Some(part) => write!(f, ".{part:02}"),
            None => f.write_str(".??"),
        })
    }
}
