//! A bounded record of what was said to and by an engine.

use super::Stream;

/// Of what the engine says between two commands, the end is what matters.
const MAX_HEARD_BYTES: usize = 16 << 10;
/// Room for every command of a game of about a thousand moves.
const MAX_BYTES: usize = 8 << 20;
const GAP: &str = "# lines left out\n";

/// Lines start with `> ` for a command, `< ` for an answer, `! ` for stderr and `# ` for a remark.
#[derive(Default)]
pub(super) struct Transcript {
    /// The handshake and every option set: what a later game depends on.
    setup: String,
    game: String,
    in_game: bool,
    /// Where, in the part being written, the lines since the last command start.
    heard_from: usize,
}

impl Transcript {
    pub fn add(&mut self, stream: Stream, line: &str) {
        let part = if self.in_game { &mut self.game } else { &mut self.setup };
        part.push_str(stream.prefix());
        part.push_str(line);
        part.push('\n');
        if part.len() > MAX_BYTES {
            drop_older_half(part, 0);
            self.heard_from = part.len();
        } else if stream == Stream::ToEngine {
            self.heard_from = part.len();
        } else if part.len() - self.heard_from > MAX_HEARD_BYTES {
            drop_older_half(part, self.heard_from);
        }
    }

    /// Forgets the last game. What follows is kept for good.
    pub fn start_setup(&mut self) {
        self.game.clear();
        (self.in_game, self.heard_from) = (false, self.setup.len());
    }

    /// Forgets the last game.
    pub fn start_game(&mut self) {
        self.game.clear();
        (self.in_game, self.heard_from) = (true, 0);
    }

    pub fn text(&self) -> String {
        [self.setup.as_str(), &self.game].concat()
    }
}

impl Stream {
    pub fn prefix(self) -> &'static str {
        match self {
            Stream::ToEngine => "> ",
            Stream::FromEngine => "< ",
            Stream::Stderr => "! ",
        }
    }
}

fn drop_older_half(text: &mut String, from: usize) {
    let middle = from.midpoint(text.len());
    let end = text.as_bytes()[middle..].iter().position(|&byte| byte == b'\n').map_or(text.len(), |at| middle + at + 1);
    text.replace_range(from..end, GAP);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_the_commands_and_its_own_end() {
        let mut transcript = Transcript::default();
        transcript.add(Stream::ToEngine, "uci");
        transcript.start_game();
        transcript.add(Stream::ToEngine, "an earlier game");
        transcript.start_game();
        transcript.add(Stream::ToEngine, "go");
        (0..20_000).for_each(|number| transcript.add(Stream::FromEngine, &format!("info string é {number}")));
        let text = transcript.text();
        assert!(text.starts_with("> uci\n> go\n# lines left out\n< info") && text.ends_with(" 19999\n"));
        assert!(text.len() < 2 * MAX_HEARD_BYTES);
    }
}
