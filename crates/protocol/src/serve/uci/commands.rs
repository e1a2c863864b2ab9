//! Reads UCI's commands. An unknown word is skipped, and the rest of its line is read. An error or a remark is a message
//! for an `info string`.

use std::time::Duration;

use zeitnot_rules::{Color, Fen, Game, Move, Outcome, Position, San, UciMove, Variant};

use crate::serve::input::{parse_amount, parse_outcome, split_word};
use crate::{ClockState, Limits};

const COMMANDS: [&str; 13] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "analyze",
    "result",
];
const FEN_FIELDS: usize = 6;
const NULL_MOVE: &str = "0000";
/// For a search that was meant to end by itself, but has no limit that can be used.
const FALLBACK_TIME: Duration = Duration::from_secs(1);

/// The words before the first of the `known`, and the line from there on.
fn split_at_known<'a>(line: &'a str, known: &[&str]) -> (&'a str, &'a str) {
    let mut rest = line;
    while !rest.is_empty() && !known.contains(&split_word(rest).0) {
        rest = split_word(rest).1;
    }
    (line[..line.len() - rest.len()].trim_end(), rest)
}

/// The unknown words that a line starts with, and its command. Nothing in a comment is a command.
pub fn find_command(line: &str) -> (&str, &str) {
    if line.starts_with('#') { ("", "") } else { split_at_known(line, &COMMANDS) }
}

pub fn skipped(words: &str) -> String {
    format!("skipped {:?}, which is unknown", words.chars().take(80).collect::<String>())
}

/// People at a console type SAN.
fn read_move(text: &str, position: &Position) -> Result<Move, String> {
    let played = match text.parse::<UciMove>() {
        Ok(uci) => uci.to_move(position),
        Err(_) => text.parse::<San>().map_err(|error| format!("{text:?} {error}"))?.to_move(position),
    };
    played.map_err(|error| format!("{text:?} {error}"))
}

/// The game, and remarks on what was left out of it.
pub fn position(arguments: &str, variant: Variant) -> Result<(Game, Vec<String>), String> {
    let (before, rest) = split_at_known(arguments, &["startpos", "fen"]);
    let mut words = rest.split_whitespace();
    let setup: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
    let ((start, warnings), after) = match setup.split_first() {
        Some((&"startpos", after)) => ((Position::start(variant), Vec::new()), after),
        Some((_, fields)) => {
            let (fields, after) = fields.split_at(fields.len().min(FEN_FIELDS));
            let fen = fields.join(" ").parse::<Fen>().map_err(|error| error.to_string())?;
            (fen.to_position(variant).map_err(|error| error.to_string())?, after)
        }
        None => return Err("write position startpos or position fen FEN, then perhaps moves and the moves".to_owned()),
    };
    // To skip a move would be to search another position than was meant.
    if let Some(text) = after.iter().find(|text| text.parse::<San>().is_ok()) {
        return Err(format!("write moves before {text:?}"));
    }
    let mut game = Game::new(start);
    for (ply, text) in (1..).zip(words) {
        if text == NULL_MOVE {
            game =
                Game::new(game.position().after_pass().ok_or_else(|| format!("at ply {ply}, a side in check passes"))?);
        } else {
            game.play(read_move(text, game.position()).map_err(|cause| format!("at ply {ply}, {cause}"))?);
        }
    }
    let unknown = [before, &after.join(" ")].map(|words| (!words.is_empty()).then(|| skipped(words)));
    Ok((game, unknown.into_iter().flatten().chain(warnings.iter().map(ToString::to_string)).collect()))
}

/// The name and the value. Either may hold spaces.
pub fn setoption(arguments: &str) -> Result<(String, &str), String> {
    let mut rest = split_word(split_at_known(arguments, &["name"]).1).1;
    if rest.is_empty() {
        return Err("write setoption name NAME value VALUE".to_owned());
    }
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

/// The limits, and remarks on what could not be used. It never fails, as the other side waits for a move.
pub fn go(arguments: &str, position: &Position) -> (Limits, Vec<String>) {
    let (mut limits, mut increments, mut remarks) = (Limits::default(), [Duration::ZERO; 2], Vec::new());
    let (mut words, mut means_a_limit) = (arguments.split_whitespace().peekable(), false);
    while let Some(word) = words.next() {
        match word {
            "ponder" => limits.ponder = true,
            "infinite" => limits.infinite = true,
            "searchmoves" => {
                while let Some(text) = words.next_if(|word| !GO_WORDS.contains(word)) {
                    match read_move(text, position) {
                        Ok(root) if limits.search_moves.contains(&root) => {}
                        Ok(root) => limits.search_moves.push(root),
                        Err(cause) => remarks.push(format!("left out of searchmoves: {cause}")),
                    }
                }
            }
            _ => {
                means_a_limit = true;
                if !GO_WORDS.contains(&word) {
                    remarks.push(skipped(word));
                } else if let Some(amount) = words.next_if(|word| !GO_WORDS.contains(word)).and_then(parse_amount) {
                    set_limit(&mut limits, &mut increments, word, amount);
                } else {
                    remarks.push(format!("{word} needs a number"));
                }
            }
        }
    }
    for (clock, increment) in limits.clocks.iter_mut().zip(increments) {
        *clock = clock.map(|clock| ClockState { increment, ..clock });
    }
    if means_a_limit && !limits.infinite && !is_bounded(&limits, position.turn()) {
        limits.move_time = Some(FALLBACK_TIME);
        remarks.push(format!("no limit is left for {}, so the search takes {FALLBACK_TIME:?}", position.turn()));
    }
    (limits, remarks)
}

fn set_limit(limits: &mut Limits, increments: &mut [Duration; 2], word: &str, amount: u64) {
    let side = if word.starts_with('w') { Color::White } else { Color::Black }.index();
    let (time, count) = (Duration::from_millis(amount), u32::try_from(amount).unwrap_or(u32::MAX));
    match word {
        "wtime" | "btime" => limits.clocks[side] = Some(ClockState { left: time, ..ClockState::default() }),
        "winc" | "binc" => increments[side] = time,
        "movestogo" => limits.moves_to_go = Some(count).filter(|&moves| moves > 0),
        "depth" => limits.depth = Some(count),
        "nodes" => limits.nodes = Some(amount),
        "mate" => limits.mate = Some(count).filter(|&moves| moves > 0),
        _ => limits.move_time = Some(time),
    }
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
