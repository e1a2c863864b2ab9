//! Reads UCI's `option`, `info` and `bestmove`.

use std::str::FromStr;
use std::time::Duration;

use zeitnot_rules::{Move, Position, UciMove};

use crate::{Bound, EngineError, Line, OptionKind, OptionSpec, Score};

pub(super) fn option(line: &str) -> Option<OptionSpec> {
    let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
    let rest = rest.trim_start();
    let (kind, rest) = rest.split_once(' ').unwrap_or((rest, ""));
    let word = |key| rest.split_ascii_whitespace().skip_while(|word| *word != key).nth(1);
    let number = |key| word(key).and_then(|word| word.parse::<i64>().ok());
    let default = |text: &str| text.trim().strip_prefix("default").unwrap_or_default().trim().to_owned();
    let kind = match (kind, number("default")) {
        ("check", _) => {
            OptionKind::Check { default: word("default").is_some_and(|on| on.eq_ignore_ascii_case("true")) }
        }
        ("spin", Some(default)) => {
            OptionKind::Spin { default, min: number("min").unwrap_or(i64::MIN), max: number("max").unwrap_or(i64::MAX) }
        }
        ("combo", _) => {
            let mut parts = rest.split(" var ");
            let default = default(parts.next()?);
            OptionKind::Combo { default, choices: parts.map(|choice| choice.trim().to_owned()).collect() }
        }
        ("button", _) => OptionKind::Button,
        // Engines under tuning offer fractional spins and types of their own. Any value is passed on to those.
        _ => OptionKind::Text { default: default(rest).replace("<empty>", "") },
    };
    Some(OptionSpec::new(name.trim(), kind))
}

#[derive(Default)]
pub struct Info {
    pub line: Line,
    pub has_score: bool,
    pub nodes: Option<u64>,
    pub current: Option<Move>,
    pub move_number: usize,
}

impl Info {
    /// Unknown words are passed over, and a line of play ends before its first illegal move.
    pub fn parse(fields: &str, position: &Position) -> Info {
        fn number<'a, T: FromStr>(words: &mut impl Iterator<Item = &'a str>) -> Option<T> {
            words.next()?.parse().ok()
        }

        let mut info = Info { line: Line { rank: 1, ..Line::default() }, ..Info::default() };
        let (line, words) = (&mut info.line, &mut fields.split_ascii_whitespace().peekable());
        while let Some(word) = words.next() {
            match word {
                "depth" => line.depth = number(words).unwrap_or(0),
                "seldepth" => line.selective_depth = number(words).unwrap_or(0),
                "multipv" => line.rank = number(words).unwrap_or(1).max(1),
                "cp" | "mate" => {
                    if let Some(value) = number(words) {
                        line.score = if word == "cp" { Score::Centipawns(value) } else { Score::Mate(value) };
                        info.has_score = true;
                    }
                }
                "lowerbound" => line.bound = Bound::Lower,
                "upperbound" => line.bound = Bound::Upper,
                "nodes" => info.nodes = number(words),
                "time" => line.time = Duration::from_millis(number(words).unwrap_or(0)),
                "hashfull" => line.hash_full = number(words).unwrap_or(0),
                "tbhits" => line.table_hits = number(words).unwrap_or(0),
                "currmove" => info.current = words.next().and_then(|text| legal(text, position).ok()),
                "currmovenumber" => info.move_number = number(words).unwrap_or(0),
                "pv" => {
                    // Two threads that write at once can put two lines of play on one line of text.
                    line.moves.clear();
                    let mut now = Position::clone(position);
                    while let Some(Ok(next)) = words.peek().map(|text| legal(text, &now)) {
                        line.moves.push(next);
                        now.play(next);
                        words.next();
                    }
                }
                "string" => break,
                _ => {}
            }
        }
        line.nodes = info.nodes.unwrap_or(0);
        info
    }
}

/// The move, and the expected reply if that is legal.
pub fn best_move(fields: &str, position: &Position) -> Result<(Option<Move>, Option<Move>), EngineError> {
    let mut words = fields.split_ascii_whitespace();
    let text = words.next().unwrap_or_default();
    match legal(text, position) {
        Ok(best) => Ok((Some(best), words.nth(1).and_then(|reply| legal(reply, &position.after(best)).ok()))),
        // Engines spell "no move" in many ways: (none), 0000, a1a1, NULL.
        Err(_) if position.count_moves() == 0 => Ok((None, None)),
        Err(cause) => Err(EngineError::IllegalMove { text: text.chars().take(40).collect(), cause }),
    }
}

fn legal(text: &str, position: &Position) -> Result<Move, String> {
    let named: UciMove = text.parse().map_err(|_| "that is not a move".to_owned())?;
    named.to_move(position).map_err(|error| format!("that {error}"))
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::{Fen, Variant};

    use super::*;

    #[test]
    fn options_keep_spaces_in_names_and_choices() {
        let spec = option("option name Play Style type combo default Very Solid var Very Solid var Wild").unwrap();
        let choices = vec!["Very Solid".to_owned(), "Wild".to_owned()];
        assert_eq!(spec, OptionSpec::new("Play Style", OptionKind::Combo { default: "Very Solid".into(), choices }));
        let kind = |line| option(line).unwrap().kind;
        assert_eq!(
            kind("option name C type spin default 0 min -9 max 9"),
            OptionKind::Spin { default: 0, min: -9, max: 9 }
        );
        assert_eq!(kind("option name Path type string default <empty>"), OptionKind::Text { default: String::new() });
        assert_eq!(kind("option name Clear Hash type button"), OptionKind::Button);
    }

    #[test]
    fn a_line_ends_before_its_first_illegal_move() {
        let fields = " depth 9 multipv 2 score mate -3 upperbound wdl 1 2 3 pv e2e4 e7e5 e4e5 g1f3 nodes 70";
        let Info { line, nodes, .. } = Info::parse(fields, &Position::start(Variant::Chess));
        assert_eq!((line.depth, line.rank, line.score, line.bound), (9, 2, Score::Mate(-3), Bound::Upper));
        assert_eq!((line.moves.len(), nodes), (2, Some(70)));
    }

    #[test]
    fn of_two_lines_of_play_the_last_counts() {
        let moves = |fields| Info::parse(fields, &Position::start(Variant::Chess)).line.moves;
        assert_eq!(moves(" pv e2e4 e7e5 depth 3 pv d2d4"), moves(" pv d2d4"));
    }

    #[test]
    fn no_move_is_an_answer_only_in_a_finished_position() {
        let mated = "R5k1/5ppp/8/8/8/8/8/6K1 b - -".parse::<Fen>().unwrap().to_position(Variant::Chess).unwrap().0;
        for text in [" (none)", " 0000", ""] {
            assert_eq!(best_move(text, &mated).unwrap(), (None, None));
            assert!(best_move(text, &Position::start(Variant::Chess)).is_err());
        }
    }
}
