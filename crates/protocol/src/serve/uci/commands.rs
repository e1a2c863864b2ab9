//! Reads the arguments of UCI's commands. An error is a message for an `info string`.

use std::iter::Peekable;
use std::str::SplitWhitespace;
use std::time::Duration;

use zeitnot_rules::{Color, Fen, Game, Move, Outcome, Position, San, SetupWarning, UciMove, Variant};

use crate::serve::input::{parse_outcome, split_word};
use crate::{ClockState, Limits};

/// People at a console type SAN.
fn read_move(text: &str, position: &Position) -> Result<Move, String> {
    let played = match text.parse::<UciMove>() {
        Ok(uci) => uci.to_move(position),
        Err(_) => text.parse::<San>().map_err(|error| format!("{text:?} {error}"))?.to_move(position),
    };
    played.map_err(|error| format!("{text:?} {error}"))
}

pub fn position(arguments: &str, variant: Variant) -> Result<(Game, Vec<SetupWarning>), String> {
    let mut words = arguments.split_whitespace();
    let setup: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
    let (start, warnings) = match setup.split_first() {
        Some((&"startpos", [])) => (Position::start(variant), Vec::new()),
        Some((&"fen", fields)) => {
            let fen = fields.join(" ").parse::<Fen>().map_err(|error| error.to_string())?;
            fen.to_position(variant).map_err(|error| error.to_string())?
        }
        _ => return Err("write position startpos or position fen FEN, then perhaps moves and the moves".to_owned()),
    };
    let mut game = Game::new(start);
    for (ply, text) in words.enumerate() {
        game.play(read_move(text, game.position()).map_err(|cause| format!("at ply {}, {cause}", ply + 1))?);
    }
    Ok((game, warnings))
}

/// The name and the value. Either may hold spaces.
pub fn setoption(arguments: &str) -> Result<(String, &str), String> {
    let rest = arguments.strip_prefix("name").filter(|rest| rest.starts_with(char::is_whitespace));
    let mut rest = rest.ok_or("write setoption name NAME value VALUE")?.trim_start();
    let mut name = Vec::new();
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        rest = after;
        if word == "value" {
            break;
        }
        name.push(word);
    }
    Ok((name.join(" "), rest))
}

const GO_WORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
];

/// A clock that has run out is sent as a negative time.
fn amount(name: &str, words: &mut Peekable<SplitWhitespace>) -> Result<u64, String> {
    let text = words.next().ok_or_else(|| format!("{name} needs a number"))?;
    let number: i128 = text.parse().map_err(|_| format!("{name} needs a whole number, not {text:?}"))?;
    Ok(number.clamp(0, u64::MAX.into()) as u64)
}

pub fn go(arguments: &str, position: &Position) -> Result<Limits, String> {
    let (mut limits, mut increments) = (Limits::default(), [Duration::ZERO; 2]);
    let mut words = arguments.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let side = if word.starts_with('w') { Color::White } else { Color::Black }.index();
        let small = |amount: u64| u32::try_from(amount).unwrap_or(u32::MAX);
        match word {
            "ponder" => limits.ponder = true,
            "infinite" => limits.infinite = true,
            "wtime" | "btime" => {
                let left = Duration::from_millis(amount(word, &mut words)?);
                limits.clocks[side] = Some(ClockState { left, ..ClockState::default() });
            }
            "winc" | "binc" => increments[side] = Duration::from_millis(amount(word, &mut words)?),
            "movestogo" => limits.moves_to_go = Some(small(amount(word, &mut words)?)).filter(|&moves| moves > 0),
            "depth" => limits.depth = Some(small(amount(word, &mut words)?)),
            "nodes" => limits.nodes = Some(amount(word, &mut words)?),
            "mate" => limits.mate = Some(small(amount(word, &mut words)?)).filter(|&moves| moves > 0),
            "movetime" => limits.move_time = Some(Duration::from_millis(amount(word, &mut words)?)),
            "searchmoves" => {
                while let Some(text) = words.next_if(|word| !GO_WORDS.contains(word)) {
                    limits.search_moves.push(read_move(text, position)?);
                }
            }
            _ => return Err(format!("{word:?} is none of {}", GO_WORDS.join(", "))),
        }
    }
    for (clock, increment) in limits.clocks.iter_mut().zip(increments) {
        *clock = clock.map(|clock| ClockState { increment, ..clock });
    }
    Ok(limits)
}

/// Whether a search with these limits ends by itself, once it is not pondering.
pub fn is_bounded(limits: &Limits, mover: Color) -> bool {
    let has_limit = limits.depth.is_some()
        || limits.nodes.is_some()
        || limits.mate.is_some()
        || limits.move_time.is_some()
        || limits.clock(mover).is_some();
    has_limit && !limits.infinite
}

/// Reads `result`, which is our own addition to the protocol.
pub fn result(arguments: &str) -> Result<Outcome, String> {
    parse_outcome(split_word(arguments).0).ok_or_else(|| "write 1-0, 0-1 or 1/2-1/2".to_owned())
}
