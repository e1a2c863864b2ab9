//! The words by which a game is found.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use zeitnot_rules::Variant;

/// What a game is found by: its players, event and date, and a variant other than standard chess.
pub fn words(heading: [&str; 4], variant: &str) -> String {
    plain(&format!(
        "{} {}",
        heading.join(" "),
        if variant.parse().is_ok_and(Variant::is_standard) { "" } else { variant }
    ))
}

/// The words of a text as they are typed on an English keyboard: `Michal` for `Michał`, `Strasse` for `Straße`.
pub fn plain(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.nfd().filter(|&letter| !is_combining_mark(letter)) {
        match deunicode::deunicode_char(letter) {
            _ if !letter.is_alphanumeric() => plain.push(' '),
            Some(latin) => plain.extend(latin.chars().filter(char::is_ascii_alphanumeric)),
            None => plain.push(letter),
        }
    }
    plain
}
