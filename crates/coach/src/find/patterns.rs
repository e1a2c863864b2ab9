//! The ways in which people ask for a result or an opening.

use std::ops::RangeInclusive;
use std::str::FromStr;

use zeitnot_analysis::names::name_key;
use zeitnot_formats::pgn::parse_result;
use zeitnot_rules::{Color, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WantedResult {
    Exactly(Outcome),
    /// For the player or the colour that is asked for.
    Win,
    Loss,
}

impl WantedResult {
    pub(super) fn for_side(self, side: Color) -> Outcome {
        match self {
            WantedResult::Exactly(outcome) => outcome,
            WantedResult::Win => Outcome::Win(side),
            WantedResult::Loss => Outcome::Win(!side),
        }
    }
}

impl FromStr for WantedResult {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<WantedResult, Self::Err> {
        Ok(match text.to_lowercase().as_str() {
            "win" => WantedResult::Win,
            "loss" => WantedResult::Loss,
            "draw" => WantedResult::Exactly(Outcome::Draw),
            _ => WantedResult::Exactly(parse_result(text).flatten().ok_or("a result is 1-0, 0-1, draw, win or loss")?),
        })
    }
}

#[derive(Clone, Debug)]
pub enum OpeningPattern {
    Codes(RangeInclusive<String>),
    /// Each must start a word of the name.
    Words(String),
}

impl OpeningPattern {
    /// `opening` is a code and a name, or nothing.
    pub(super) fn fits(&self, opening: &str) -> bool {
        let Some((code, name)) = opening.split_once(' ') else { return false };
        match self {
            OpeningPattern::Codes(codes) => codes.contains(&code.to_owned()),
            OpeningPattern::Words(wanted) => {
                let name = plain(name);
                wanted.split_whitespace().all(|word| name.split(' ').any(|known| known.starts_with(word)))
            }
        }
    }
}

/// `King's` is joined to its noun, or the King's Gambit would be found in every gambit of the King's Indian.
fn plain(name: &str) -> String {
    let words = name_key(name).replace(['\'', '’'], "").replace(|letter: char| !letter.is_alphanumeric(), " ");
    words.replace("defence", "defense").replace("kings ", "kings").replace("queens ", "queens")
}

/// A code or the start of one, filled up with that digit.
fn code(text: &str, filler: char) -> Option<String> {
    let text = text.trim().to_ascii_uppercase();
    let digits = text.strip_prefix(['A', 'B', 'C', 'D', 'E'])?;
    (digits.len() <= 2 && digits.bytes().all(|digit| digit.is_ascii_digit()))
        .then(|| text.chars().chain([filler; 2]).take(3).collect())
}

impl FromStr for OpeningPattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<OpeningPattern, Self::Err> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        match code(first, '0').zip(code(last, '9')) {
            Some((first, last)) if first <= last => Ok(OpeningPattern::Codes(first..=last)),
            None if !plain(text).trim().is_empty() => Ok(OpeningPattern::Words(plain(text))),
            _ => Err("an opening is a code such as B90, a range such as B20-B99, or words of its name"),
        }
    }
}
