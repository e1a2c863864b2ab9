//! Turning one line of UTF-8 into plain text.

use std::ops::Range;

/// A stretch of a buffer that needs no decoding. Checking many short lines at once is several times quicker.
#[derive(Default)]
pub struct PlainRun {
    start: usize,
    text: String,
}

impl PlainRun {
    /// Appends that line of `buffer` to `text`. Lines must come in order, and the buffer stay as it is until [`Self::forget`].
    /// Says whether a letter of the line was lost.
    #[inline]
    pub fn decode(&mut self, buffer: &[u8], line: Range<usize>, text: &mut String) -> bool {
        if line.end > self.start + self.text.len() {
            self.find(buffer, line.start);
        }
        match self.text.get(line.start - self.start..line.end - self.start) {
            Some(plain) => text.push_str(plain),
            None => return decode_line(&buffer[line], text),
        }
        false
    }

    pub fn forget(&mut self) {
        self.start = 0;
        self.text.clear();
    }

    fn find(&mut self, buffer: &[u8], start: usize) {
        // No early exit within a block, so that this compiles to vector instructions.
        let is_plain =
            |block: &&[u8]| block.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n' | b'\r'));
        let length: usize = buffer[start..].chunks(32).take_while(is_plain).map(<[u8]>::len).sum();
        self.forget();
        self.start = start;
        self.text.push_str(str::from_utf8(&buffer[start..start + length]).expect("it is ASCII"));
    }
}

/// Says whether a letter of the line was lost.
pub fn decode_line(line: &[u8], text: &mut String) -> bool {
    let line = String::from_utf8_lossy(line);
    if line.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        text.push_str(&line);
        return false;
    }
    push_plain(&line, text);
    line.contains(char::REPLACEMENT_CHARACTER)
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
