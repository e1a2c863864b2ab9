//! Asks a UCI engine about many positions at once.
//!
//! A shallow search takes less time than a round trip to the engine, so requests are queued without waiting. The
//! `Engine` trait, which has one search at a time, would halve the rate.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use zeitnot_protocol::Score;
use zeitnot_rules::{Color, Move, Position, UciMove};

/// Letting answers pile up saves waking for every line.
const READ_PAUSE: Duration = Duration::from_millis(3);
/// How Stockfish ends its answer to `eval`.
const EVALUATION: &str = "Final evaluation";

pub struct Teacher {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    line: String,
}

/// What the teacher says of one move.
#[derive(Debug, Default, PartialEq)]
pub struct Answer {
    /// For the side that makes the move.
    pub score: Option<Score>,
    /// The next move of its line.
    pub reply: Option<UciMove>,
}

impl Answer {
    /// Takes in one line of output, and says whether it was the last.
    fn absorb(&mut self, line: &str, mover: Color) -> bool {
        if let Some(rest) = line.strip_prefix(EVALUATION) {
            let for_white = rest.split_whitespace().next().and_then(|pawns| pawns.parse::<f64>().ok());
            self.score = for_white.map(|pawns| Score::Centipawns((mover.pick(100.0, -100.0) * pawns).round() as i32));
            return true;
        }
        if let Some((_, rest)) = line.split_once(" score ") {
            let mut words = rest.split_whitespace();
            let (unit, amount) = (words.next(), words.next().and_then(|word| word.parse().ok()));
            self.score = amount.map(if unit == Some("mate") { Score::Mate } else { Score::Centipawns });
            self.reply = words.skip_while(|&word| word != "pv").nth(2).and_then(|word| word.parse().ok());
        }
        line.starts_with("bestmove")
    }
}

impl Teacher {
    pub fn start(program: &Path) -> Result<Teacher> {
        let mut child = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let input = child.stdin.take().expect("stdin is piped");
        let output = BufReader::with_capacity(1 << 16, child.stdout.take().expect("stdout is piped"));
        let mut teacher = Teacher { child, input, output, line: String::new() };
        // A hash table that fits the cache is faster, and these searches share nothing.
        teacher.input.write_all(b"uci\nsetoption name Hash value 1\nisready\n")?;
        while teacher.read_line()?.trim() != "readyok" {}
        Ok(teacher)
    }

    /// Depth 0 asks for the evaluation after each move. The requests must fit the pipe's buffer, or both sides could
    /// wait for ever: 64 KB holds 400.
    pub fn ask(&mut self, questions: &[(Position, Move)], depth: u32) -> Result<Vec<Answer>> {
        let (mut requests, mut answers) = (String::new(), Vec::new());
        for (position, played) in questions {
            if depth == 0 {
                writeln!(requests, "position fen {} 0 1\neval", without_counters(&position.after(*played)))?;
            } else {
                let (fen, played) = (without_counters(position), UciMove::from_move(*played, position.variant()));
                writeln!(requests, "position fen {fen} 0 1\ngo depth {depth} searchmoves {played}")?;
            }
            answers.push(Answer::default());
        }
        self.input.write_all(requests.as_bytes()).context("the teacher has stopped")?;
        let queued = answers.len() > 1 && depth > 0;
        for (answer, (position, _)) in answers.iter_mut().zip(questions) {
            loop {
                if queued && self.output.buffer().is_empty() {
                    std::thread::sleep(READ_PAUSE);
                }
                if answer.absorb(self.read_line()?, position.turn()) {
                    break;
                }
            }
        }
        Ok(answers)
    }

    fn read_line(&mut self) -> Result<&str> {
        self.line.clear();
        ensure!(self.output.read_line(&mut self.line)? > 0, "the teacher has stopped");
        Ok(&self.line)
    }
}

/// A teacher's score fades as the fifty-move count grows, which the network cannot see.
fn without_counters(position: &Position) -> String {
    let mut fen = position.to_string();
    fen.truncate(fen.rsplitn(3, ' ').last().map_or(0, str::len));
    fen
}

impl Drop for Teacher {
    fn drop(&mut self) {
        // Either fails only if the process has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_keeps_the_last_score_and_its_reply() {
        let mut answer = Answer::default();
        assert!(!answer.absorb("info depth 1 score cp 9 nodes 28 pv e2e4", Color::Black));
        assert!(!answer.absorb("info depth 2 score mate -3 nodes 83 pv d2d4 d7d5", Color::Black));
        assert!(answer.absorb("bestmove d2d4 ponder d7d5\n", Color::Black));
        assert_eq!(answer, Answer { score: Some(Score::Mate(-3)), reply: "d7d5".parse().ok() });
    }

    #[test]
    fn an_evaluation_is_turned_from_whites_view_to_the_movers() {
        let mut answer = Answer::default();
        assert!(!answer.absorb("NNUE evaluation        +0.31 (white side)", Color::Black));
        assert!(answer.absorb("Final evaluation       +0.29 (white side) [with scaled NNUE, ...]", Color::Black));
        assert_eq!(answer.score, Some(Score::Centipawns(-29)));
        assert!(answer.absorb("Final evaluation: none (in check)", Color::White));
        assert_eq!(answer.score, None);
    }
}
