//! Reading one `[Name "value"]`, with the slips that real files have.

use std::borrow::Cow;

use super::tags::is_name_byte;

const OTHER_QUOTES: [char; 9] = ['“', '”', '„', '‟', '«', '»', '‘', '’', '\''];

pub struct Tag<'a> {
    pub name: &'a str,
    pub value: Cow<'a, str>,
    /// The bytes that it takes up.
    pub length: usize,
}

/// The tag at the start of `line`, which holds no line end.
#[inline]
pub fn parse(line: &str) -> Option<Tag<'_>> {
    let (name, rest) = split_name(line)?;
    // Nearly every tag has its line to itself, and nothing in its value that needs thought.
    if let Some(value) = rest.strip_prefix('"').and_then(|rest| rest.strip_suffix("\"]"))
        && !value.bytes().fold(false, |found, byte| found | matches!(byte, b'"' | b'\\' | b'\t'))
    {
        return Some(Tag { name, value: Cow::Borrowed(value), length: line.len() });
    }
    let is_straight = rest.starts_with('"');
    let inner = if is_straight { &rest[1..] } else { rest.strip_prefix(OTHER_QUOTES)? };
    let (value, after) = split_value(inner, is_straight).or_else(|| split_value(inner, false))?;
    Some(Tag { name, value: Cow::Owned(value), length: line.len() - after.len() })
}

/// A line among tags that lacks a quote or its closing bracket.
pub fn parse_broken(line: &str) -> Option<Tag<'_>> {
    let (name, rest) = split_name(line)?;
    let rest = rest.trim_end();
    let value = rest.strip_suffix(']').unwrap_or(rest).trim().trim_matches('"');
    Some(Tag { name, value: Cow::Owned(value.replace('\t', " ")), length: line.len() })
}

#[inline]
fn split_name(line: &str) -> Option<(&str, &str)> {
    let rest = line.strip_prefix('[')?.trim_ascii_start();
    let length = rest.bytes().position(|byte| !is_name_byte(byte)).filter(|&length| length > 0)?;
    Some((&rest[..length], rest[length..].trim_ascii_start()))
}

/// The value and the text after its tag. A quote ends the value only if `]` follows, and then something that may
/// follow a tag.
fn split_value(inner: &str, only_straight: bool) -> Option<(String, &str)> {
    let (mut value, mut letters) = (String::new(), inner.trim_end().chars());
    let trailing = inner.len() - inner.trim_end().len();
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        let is_quote = letter == '"' || (!only_straight && OTHER_QUOTES.contains(&letter));
        if is_quote && let Some(after) = rest.trim_start().strip_prefix(']') {
            let next = after.trim_start();
            if !after.ends_with("\"]") || next.starts_with(['[', '{', ';', '1', '*']) {
                return Some((value, &inner[inner.len() - trailing - after.len()..]));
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
