//! Reads commands, a line at a time, whatever bytes arrive.

use std::io::{BufRead, Read};

use zeitnot_rules::{Color, Outcome};

/// The longest game that the rules allow takes under 100 KB as a `position` command.
pub const LONGEST_COMMAND: usize = 1 << 20;

/// A line that was too long to read, by its first word.
#[derive(Debug, PartialEq, Eq)]
pub struct TooLong(pub String);

/// Each line, trimmed. A failure to read counts as the end.
pub fn read_commands(mut input: impl BufRead) -> impl Iterator<Item = Result<String, TooLong>> {
    let mut is_cut = false;
    std::iter::from_fn(move || {
        // Skipped only now, so that even a line that never ends is refused.
        if is_cut {
            input.skip_until(b'\n').ok()?;
        }
        let mut bytes = Vec::new();
        if (&mut input).take(LONGEST_COMMAND as u64 + 1).read_until(b'\n', &mut bytes).ok()? == 0 {
            return None;
        }
        is_cut = bytes.len() > LONGEST_COMMAND && !bytes.ends_with(b"\n");
        // PowerShell starts what it pipes with a byte-order mark.
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        Some(if is_cut { Err(TooLong(split_word(&line).0.chars().take(40).collect())) } else { Ok(line) })
    })
}

/// The first word, and the rest.
pub fn split_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A count or a time. Some programs send fractions, and a clock that has run out is sent as a negative time.
pub fn parse_amount(word: &str) -> Option<u64> {
    word.parse().ok().or_else(|| word.parse::<f64>().ok().filter(|value| value.is_finite()).map(|value| value as u64))
}

/// `1-0`, `0-1` or `1/2-1/2`.
pub fn parse_outcome(word: &str) -> Option<Outcome> {
    [Outcome::Win(Color::White), Outcome::Win(Color::Black), Outcome::Draw]
        .into_iter()
        .find(|it| it.to_string() == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_bytes_and_an_endless_line_do_not_end_the_input() {
        let bytes = [b"\xef\xbb\xbfuci\r\n\xff\n".as_slice(), &vec![b'x'; 3 * LONGEST_COMMAND], b"\nquit"].concat();
        let read: Vec<_> = read_commands(bytes.as_slice()).collect();
        assert_eq!(read, [Ok("uci".into()), Ok("\u{fffd}".into()), Err(TooLong("x".repeat(40))), Ok("quit".into())]);
    }

    #[test]
    fn a_line_is_refused_before_its_end_has_come() {
        let endless = std::io::BufReader::new(b"go ".chain(std::io::repeat(b'x')));
        assert_eq!(read_commands(endless).next(), Some(Err(TooLong("go".into()))));
    }
}
