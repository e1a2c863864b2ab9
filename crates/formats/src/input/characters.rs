//! Turning one line of bytes into plain text.

/// Each line's encoding is judged alone, since files are often joined from several sources.
#[inline]
pub fn decode_line(line: &[u8], text: &mut String) {
    // No early exit, so that this compiles to vector instructions.
    let is_plain = line.iter().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'));
    match str::from_utf8(line) {
        Ok(line) if is_plain => text.push_str(line),
        Ok(line) => push_plain(line, text),
        Err(_) => {
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            let (line, _) = encoding_rs::WINDOWS_1252.decode_without_bom_handling(line);
            push_plain(&line, text);
        }
    }
}

/// A terminal's colour code goes whole: without its escape character, `[32m` would pass for the start of a tag.
fn push_plain(line: &str, text: &mut String) {
    for (index, part) in line.split("\u{1b}[").enumerate() {
        let after_code = part.trim_start_matches(|letter| matches!(letter, '0'..='9' | ';')).strip_prefix(['m', 'K']);
        text.extend(after_code.filter(|_| index > 0).unwrap_or(part).chars().filter_map(plain_char));
    }
}

/// A plain space for any other but the tab, and nothing for a control character or an invisible mark.
pub fn plain_char(letter: char) -> Option<char> {
    match letter {
        ' '..='~' | '\t' => Some(letter),
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => None,
        _ if letter.is_whitespace() => Some(' '),
        _ if letter.is_control() => None,
        _ => Some(letter),
    }
}
