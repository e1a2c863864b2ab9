//! Cuts an engine's output into lines.

/// A longer line is cut here.
const MAX_LINE_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Lines {
    bytes: Vec<u8>,
    taken: usize,
}

impl Lines {
    /// Call it only when no whole line is left.
    pub fn extend(&mut self, more: &[u8]) {
        self.bytes.drain(..self.taken);
        self.taken = 0;
        self.bytes.truncate(MAX_LINE_BYTES);
        self.bytes.extend_from_slice(more);
    }

    pub fn take(&mut self, line: &mut String) -> bool {
        let rest = &self.bytes[self.taken..];
        let Some(end) = memchr::memchr(b'\n', rest) else { return false };
        let bytes = rest[..end.min(MAX_LINE_BYTES)].trim_ascii();
        line.clear();
        match std::str::from_utf8(bytes) {
            Ok(text) => line.push_str(text.trim_start_matches('\u{feff}')),
            Err(_) => line.push_str(&String::from_utf8_lossy(bytes)),
        }
        self.taken += end + 1;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_line_is_cut_and_the_next_is_whole() {
        let (mut lines, mut line) = (Lines::default(), String::new());
        for _ in 0..100 {
            lines.extend(&[b'x'; 10_000]);
            assert!(!lines.take(&mut line) && lines.bytes.len() < 2 * MAX_LINE_BYTES);
        }
        lines.extend(b"\nid name Caf\xe9\r\n");
        assert!(lines.take(&mut line) && line.len() == MAX_LINE_BYTES);
        assert!(lines.take(&mut line));
        assert_eq!(line, "id name Caf\u{fffd}");
    }
}
