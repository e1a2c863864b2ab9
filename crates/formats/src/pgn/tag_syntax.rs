//! Reading one `[Name "value"]`, with the slips that real files have.

use std::borrow::Cow;

use super::tags::{LONGEST_NAME, is_name_byte};

const OTHER_QUOTES: [char; 9] = ['“', '”', '„', '‟', '«', '»', '‘', '’', '\''];

/// A line may hold thousands of games, so no tag that is read may cost a search of more of it than this.
const SHORT_LINE: usize = 255;

/// [`is_name_byte`] for each byte.
const NAME_BYTES: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = is_name_byte(byte as u8);
        byte += 1;
    }
    table
};

pub struct Tag<'a> {
    pub name: &'a str,
    pub value: Cow<'a, str>,
    /// The bytes that it takes up.
    pub length: usize,
}

/// The tag at the start of `line`, which holds no line end and no space at its end.
#[inline]
pub fn parse(line: &str) -> Option<Tag<'_>> {
    let (name, rest) = split_name(line)?;
    // Nearly every tag has its line to itself, and nothing in its value that needs thought.
    if let Some(value) = rest.strip_prefix('"').and_then(|rest| rest.strip_suffix("\"]"))
        && value.len() <= SHORT_LINE
        && !value.bytes().fold(false, |found, byte| found | matches!(byte, b'"' | b'\\' | b'\t'))
    {
        return Some(Tag { name, value: Cow::Borrowed(value), length: line.len() });
    }
    let (value, after) = match rest.strip_prefix('"') {
        Some(inner) if inner.len() > SHORT_LINE => split_value(inner, true),
        Some(inner) => split_value(inner, true).or_else(|| split_value(inner, false)),
        None => split_value(rest.strip_prefix(OTHER_QUOTES)?, false),
    }?;
    Some(Tag { name, value: Cow::Owned(value), length: line.len() - after.len() })
}

/// Whether `line` starts with `[` and a name.
pub fn has_name(line: &str) -> bool {
    split_name(line).is_some()
}

/// Whether a quote follows that name.
pub fn opens_value(line: &str) -> bool {
    split_name(line).is_some_and(|(_, rest)| rest.starts_with('"') || rest.starts_with(OTHER_QUOTES))
}

/// A line among tags that lacks a quote or its closing bracket.
pub fn parse_broken(line: &str) -> Option<Tag<'_>> {
    let (name, rest) = split_name(line)?;
    let value = rest.strip_suffix(']').unwrap_or(rest).trim().trim_matches('"');
    Some(Tag { name, value: Cow::Owned(value.replace('\t', " ")), length: line.len() })
}

#[inline(always)]
fn split_name(line: &str) -> Option<(&str, &str)> {
    let rest = line.strip_prefix('[')?.trim_ascii_start();
    let length = rest
        .bytes()
        .take(LONGEST_NAME + 1)
        .position(|byte| !NAME_BYTES[usize::from(byte)])
        .filter(|&length| length > 0)?;
    Some((&rest[..length], rest[length..].trim_ascii_start()))
}

/// The value and the text after its tag. A quote ends the value only if `]` follows, and then something that may
/// follow a tag.
fn split_value(inner: &str, only_straight: bool) -> Option<(String, &str)> {
    let (mut value, mut letters) = (String::new(), inner.chars());
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        let is_quote = letter == '"' || (!only_straight && OTHER_QUOTES.contains(&letter));
        if is_quote && let Some(after) = rest.trim_start().strip_prefix(']') {
            let next = after.trim_start();
            if !after.ends_with("\"]") || next.starts_with(['[', '{', ';', '1', '*']) {
                return Some((value, after));
            }
        }
        match letter {
            // The last quote of a line is never escaped: `"C:\Games\"]`.
            '\\' if rest.starts_with(['"', '\\']) && rest != "\"]" => value.extend(letters.next()),
            '\t' => value.push(' '),
            _ => value.push(letter),
        }
    }
    None
}
