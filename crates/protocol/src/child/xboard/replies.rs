//! Reads what an XBoard engine says while it is on move.

use std::time::Duration;

use zeitnot_rules::{Color, Move, Outcome, Position, San, UciMove};

use crate::{EngineError, Line, Score};

/// A score of this plus N is mate in N moves.
const MATE: i32 = 100_000;

#[derive(Debug, PartialEq)]
pub enum Reply {
    Move(Move),
    Resign,
    OfferDraw,
    /// Of a draw by the rules, which only the move that follows can make true.
    ClaimDraw,
    Thinking(Line),
    Other,
}

impl Reply {
    pub fn parse(text: &str, position: &Position) -> Result<Reply, EngineError> {
        if let Some(ending) = ending(text, position.turn()) {
            return ending;
        }
        let mut words = text.split_ascii_whitespace();
        Ok(match (words.next().unwrap_or_default(), words.next(), words.next()) {
            ("move", Some(played), _) | (_, Some("..."), Some(played)) => {
                Reply::Move(legal(played, position).map_err(|cause| refuse(played, cause))?)
            }
            ("offer", Some("draw"), _) => Reply::OfferDraw,
            ("Illegal" | "illegal", Some(word), _) if word.starts_with("move") && names_a_move(text) => {
                return Err(refuse(text, "the move is legal".to_owned()));
            }
            ("Error", ..) if text.rsplit(':').next().is_some_and(|command| command.trim().starts_with("nps")) => {
                return Err(EngineError::Unsupported("count nodes; give it a time or a depth"));
            }
            _ => thinking(text, position).map_or(Reply::Other, Reply::Thinking),
        })
    }
}

fn refuse(text: &str, cause: String) -> EngineError {
    EngineError::IllegalMove { text: text.chars().take(80).collect(), cause }
}

pub fn false_claim(text: &str) -> EngineError {
    refuse(text, "the game is not over".to_owned())
}

/// A line by which the engine would end the game, in today's words or the first protocol's. To give the game to the
/// opponent, for whatever reason, is to resign.
fn ending(text: &str, engine: Color) -> Option<Result<Reply, EngineError>> {
    let mut words = text.split(|c: char| c.is_whitespace() || "{}.!,".contains(c)).filter(|word| !word.is_empty());
    let outcome = match (words.next().filter(|word| text.starts_with(word))?, words.next()) {
        ("resign" | "resigns", _)
        | ("computer", Some("resigns"))
        | ("opponent", Some("mates"))
        | ("tellics", Some("resign")) => Outcome::Win(!engine),
        ("1-0" | "0-1" | "1/2-1/2", _) if text.to_ascii_lowercase().contains("resign") => Outcome::Win(!engine),
        ("1-0", _) | ("White", None | Some("mates" | "wins")) | ("Black", Some("resigns")) => {
            Outcome::Win(Color::White)
        }
        ("0-1", _) | ("Black", None | Some("mates" | "wins")) | ("White", Some("resigns")) => {
            Outcome::Win(Color::Black)
        }
        ("computer", Some("mates")) => Outcome::Win(engine),
        ("1/2-1/2", _) | ("Draw", None | Some("by")) => Outcome::Draw,
        _ if text.starts_with("game is a draw") => Outcome::Draw,
        _ => return None,
    };
    Some(match outcome {
        Outcome::Draw => Ok(Reply::ClaimDraw),
        Outcome::Win(winner) if winner == engine => Err(false_claim(text)),
        Outcome::Win(_) => Ok(Reply::Resign),
    })
}

/// Old engines say "Illegal move" of any command that they do not know.
fn names_a_move(text: &str) -> bool {
    text.rsplit([' ', ':']).next().is_some_and(|last| last.parse::<UciMove>().is_ok() || last.parse::<San>().is_ok())
}

/// `DEPTH SCORE CENTISECONDS NODES`, perhaps more numbers, and a line of play in any notation.
fn thinking(text: &str, position: &Position) -> Option<Line> {
    let mut words = text.split_ascii_whitespace();
    let depth = words.next()?.trim_end_matches(['.', '&']).parse().ok()?;
    let score = match words.next()?.parse::<i32>().ok()? {
        value if value.unsigned_abs() >= MATE.unsigned_abs() => Score::Mate(value - value.signum() * MATE),
        value => Score::Centipawns(value),
    };
    let time = Duration::from_millis(words.next()?.parse::<u64>().ok()?.saturating_mul(10));
    let mut line = Line { rank: 1, depth, score, time, nodes: words.next()?.parse().ok()?, ..Line::default() };
    let mut now = Position::clone(position);
    for word in words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.')) {
        match legal(word, &now) {
            _ if word.is_empty() => {}
            Ok(next) => {
                line.moves.push(next);
                now.play(next);
            }
            // The line is about another position: the engine was still pondering.
            Err(_) if line.moves.is_empty() => return None,
            Err(_) => break,
        }
    }
    Some(line)
}

fn legal(text: &str, position: &Position) -> Result<Move, String> {
    match (text.parse::<UciMove>(), text.parse::<San>()) {
        (Ok(named), _) => named.to_move(position).map_err(|error| format!("that {error}")),
        (_, Ok(named)) => named.to_move(position).map_err(|error| format!("that {error}")),
        _ => Err("that is not a move".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::Variant;

    use super::*;

    #[test]
    fn thinking_moves_and_claims_are_told_apart() {
        let start = Position::start(Variant::Chess);
        let parse = |text| Reply::parse(text, &start);
        let Ok(Reply::Thinking(line)) = parse("9 -100004 156 48000 12 0\t1. e4 e7e5 2.Nf3 <HT>") else { panic!() };
        assert_eq!((line.depth, line.score, line.time.as_millis(), line.moves.len()), (9, Score::Mate(-4), 1560, 3));
        assert_eq!(parse("move Nf3").unwrap(), parse("1. ... g1f3").unwrap());
        assert_eq!(parse("0-1 {White resigns}").unwrap(), Reply::Resign);
        assert_eq!(parse("Illegal move: post").unwrap(), Reply::Other);
        assert!(parse("1-0 {I win}").is_err() && parse("move e2e5").is_err() && parse("Illegal move: e7e5").is_err());
    }

    #[test]
    fn each_way_to_resign_is_taken_and_talk_of_it_is_not() {
        let start = Position::start(Variant::Chess);
        let parse = |text| Reply::parse(text, &start);
        for text in [
            "resign",
            "resign { refuses own move }",
            "resigns",
            "0-1",
            "0-1{White resigns}",
            "0-1 {Black mates}",
            "1-0 {I resign}",
            "1/2-1/2 {Resigns}",
            "White resigns",
            "White resigns.",
            "computer resigns",
            "opponent mates",
            "Black mates",
            "Black",
            "tellics resign",
        ] {
            assert_eq!(parse(text).unwrap(), Reply::Resign, "{text}");
        }
        for text in
            ["# resign", "resignation is off", "telluser I never resign", "White to move", "Black(1): ", "Draw score 0"]
        {
            assert_eq!(parse(text).unwrap(), Reply::Other, "{text}");
        }
        for text in ["Black resigns", "White mates", "computer mates"] {
            assert_eq!(
                parse(text).unwrap_err().to_string(),
                format!("the engine answered {text:?}: the game is not over")
            );
        }
    }
}
