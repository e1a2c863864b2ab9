//! Reads commands, a line at a time, whatever bytes arrive.

use std::io::{BufRead, Read};

/// The longest game that the rules allow takes under 100 KB as a `position` command.
pub const LONGEST_COMMAND: usize = 1 << 20;

#[derive(Debug, PartialEq, Eq)]
pub struct TooLong;

/// The next line, trimmed. A failure to read counts as the end.
pub fn read_command(input: &mut impl BufRead) -> Option<Result<String, TooLong>> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_COMMAND as u64 + 1).read_until(b'\n', &mut bytes).ok()? == 0 {
        return None;
    }
    if bytes.len() > LONGEST_COMMAND && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        return Some(Err(TooLong));
    }
    // PowerShell starts what it pipes with a byte-order mark.
    Some(Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned()))
}

/// The first word, and the rest.
pub fn split_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_bytes_and_an_endless_line_do_not_end_the_input() {
        let bytes = [b"\xef\xbb\xbfuci\r\n\xff\n".as_slice(), &vec![b'x'; 3 * LONGEST_COMMAND], b"\nquit"].concat();
        let mut input = bytes.as_slice();
        let read: Vec<_> = std::iter::from_fn(|| read_command(&mut input)).collect();
        assert_eq!(read, [Ok("uci".into()), Ok("\u{fffd}".into()), Err(TooLong), Ok("quit".into())]);
    }
}
