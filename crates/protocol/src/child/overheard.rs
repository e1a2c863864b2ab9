//! Reads an engine's output with no process behind it, so that the readers of replies can be fuzzed.

use zeitnot_rules::{Move, Position};

use super::lines::Lines;
use super::uci::{self, Info};
use super::xboard::{Features, Reply};
use crate::OptionSpec;

/// What some output says, if each line is taken both as UCI and as XBoard, in a handshake and in a search.
#[derive(Debug, Default)]
pub struct Overheard {
    pub options: Vec<OptionSpec>,
    /// Each move that it plays or expects, and each line of play, from the position that was searched.
    pub plays: Vec<Vec<Move>>,
}

impl Overheard {
    pub fn of(output: &[u8], position: &Position) -> Overheard {
        let (mut lines, mut line, mut plays) = (Lines::default(), String::new(), Vec::new());
        let (mut greeting, mut features) = (uci::Greeting::default(), Features::default());
        lines.extend(output);
        while lines.take(&mut line) {
            greeting.hear(&line);
            features.hear(&line, |_| {});
            if let Some(fields) = line.strip_prefix("info") {
                plays.push(Info::parse(fields, position).line.moves);
            } else if let Some(Ok((best, reply))) = line.strip_prefix("bestmove").map(|it| uci::best_move(it, position))
            {
                plays.push(best.into_iter().chain(reply).collect());
            }
            match Reply::parse(&line, position) {
                Ok(Reply::Move(played)) => plays.push(vec![played]),
                Ok(Reply::Thinking(line)) => plays.push(line.moves),
                _ => {}
            }
        }
        Overheard { options: [greeting.options, features.options].concat(), plays }
    }
}
