//! Says a transcript's commands to an engine again.

use super::link::Link;
use super::{Launch, Stream};
use crate::EngineError;

impl Launch {
    /// Sends each command of a transcript, waiting for answers where the transcript did. Fails as the engine does, or
    /// else returns its last answer, and whether the transcript ends on the same one.
    pub fn replay(&self, transcript: &str) -> Result<(String, bool), EngineError> {
        let mut link = Link::open(self)?;
        let (mut heard, mut recorded, mut unanswered) = (String::new(), "", false);
        let mut hear = |link: &mut Link| {
            link.wait_for("answer", self.deadlines.silence, |line| {
                line.clone_into(&mut heard);
                is_answer(line)
            })
        };
        for line in transcript.lines() {
            if let Some(command) = line.strip_prefix(Stream::ToEngine.prefix()) {
                link.send(command);
                unanswered |= !matches!(command.split(' ').next(), Some("result" | "force" | "quit"));
            } else if let Some(answer) = line.strip_prefix(Stream::FromEngine.prefix()).filter(|line| is_answer(line)) {
                hear(&mut link)?;
                (recorded, unanswered) = (answer, false);
            }
        }
        if unanswered {
            hear(&mut link)?;
        }
        let is_same = !unanswered && heard == recorded;
        Ok((heard, is_same))
    }
}

/// Whether this is a line that a runner waits for.
fn is_answer(line: &str) -> bool {
    match line.split_ascii_whitespace().next() {
        Some("uciok" | "readyok" | "bestmove" | "pong" | "move" | "resign") => true,
        Some("feature") => line.contains("done=1"),
        _ => false,
    }
}
