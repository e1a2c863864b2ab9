//! The commands that programs put inside comments, such as `[%clk 0:03:00]` and `[%eval 0.31]`.

use std::fmt;
use std::time::Duration;

use zeitnot_rules::ClockFace;

/// A score from White's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    /// In hundredths of a pawn.
    Centipawns(i32),
    /// Mate in that many moves; negative if Black mates.
    Mate(i32),
}

/// What an `[%eval]` holds. It prints as the whole command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Evaluation {
    pub score: Eval,
    pub depth: Option<u32>,
}

impl Evaluation {
    pub(super) fn parse(text: &str) -> Option<Evaluation> {
        let (score, depth) = match text.split_once(',') {
            Some((score, depth)) => (score.trim(), depth.trim().parse().ok()),
            None => (text, None),
        };
        let score = match score.strip_prefix('#') {
            Some(moves) => Eval::Mate(moves.parse().ok()?),
            // ChessBase writes whole centipawns with a depth, and a mate as its distance in plies from 32767.
            None if depth.is_some() && !score.contains('.') => match i32::from(score.parse::<i16>().ok()?) {
                mate if mate.abs() > 32_000 => Eval::Mate(mate.signum() * ((32_768 - mate.abs()) / 2)),
                centipawns => Eval::Centipawns(centipawns),
            },
            None => {
                let pawns = score.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
                Eval::Centipawns((pawns * 100.0).round() as i32)
            }
        };
        Some(Evaluation { score, depth })
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            Eval::Centipawns(centipawns) => write!(f, "[%eval {:.2}", f64::from(centipawns) / 100.0)?,
            Eval::Mate(moves) => write!(f, "[%eval #{moves}")?,
        }
        self.depth.map_or(Ok(()), |depth| write!(f, ",{depth}"))?;
        f.write_str("]")
    }
}

/// The command for the time left on a clock, to the millisecond: `[%clk 0:02:59.9]`.
pub fn clock_command(left: Duration) -> String {
    let fraction = format!(".{:03}", left.subsec_millis());
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("[%clk {}{fraction}]", ClockFace::Hours.show(left.as_secs()))
}

/// What follows the name in a comment's `[%name ...]`.
pub(super) fn argument<'a>(comment: &'a str, name: &str) -> Option<&'a str> {
    comment.split("[%").skip(1).find_map(|command| {
        let (argument, _) = command.strip_prefix(name)?.strip_prefix([' ', '\n'])?.split_once(']')?;
        Some(argument.trim())
    })
}

/// A comment without its `[%name ...]`s, if it has any.
pub(super) fn without(comment: &str, name: &str) -> Option<String> {
    argument(comment, name)?;
    let mut parts = comment.split("[%");
    let mut kept = parts.next()?.to_owned();
    for command in parts {
        match command.strip_prefix(name).and_then(|rest| rest.strip_prefix([' ', '\n'])?.split_once(']')) {
            Some((_, rest)) => kept.push_str(rest),
            None => kept.extend(["[%", command]),
        }
    }
    Some(kept)
}

/// Reads `H:MM:SS`, `M:SS` or `S`, each with any fraction.
pub(super) fn parse_time(text: &str) -> Option<Duration> {
    let mut seconds = 0.0;
    for part in text.splitn(3, ':') {
        seconds = seconds * 60.0 + part.parse::<f64>().ok().filter(|part| part.is_sign_positive())?;
    }
    seconds.is_finite().then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}
