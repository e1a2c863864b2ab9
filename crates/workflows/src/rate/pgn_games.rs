//! Takes from a PGN game what a tally needs.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use zeitnot_formats::pgn::{PgnGame, Repeats};
use zeitnot_rules::{Color, Ending, Outcome};
use zeitnot_stats::GameResult;
use zeitnot_stats::tournament::{Effort, Game, Tally};

use super::search_comment::Search;

/// Words that runners and servers use for an ending, with our name for it. The first that fits wins.
const ENDINGS: &[(&[&str], &str)] = &[
    (&["illegal", "invalid move", "rules infraction"], "illegal move"),
    (&["false "], "false claim"),
    (&["stall"], "stalled"),
    (&["disconnect", "exited unexpectedly"], "disconnected"),
    (&["abandon"], "abandoned"),
    (&["on time", "time forfeit", "timeout", "flag fell"], "time forfeit"),
    (&["resign"], "resignation"),
    (&["checkmate", " mates"], "checkmate"),
    (&["stalemate"], "stalemate"),
    (&["repetition"], "repetition"),
    (&["insufficient"], "insufficient material"),
    (&["fifty move", "50-move", "50 move"], "move rule"),
    (&["adjudicat"], "adjudication"),
    (&["agree"], "agreement"),
];

/// Why a game cannot be rated.
pub enum Unrated {
    Unfinished,
    Unnamed,
    Forfeited,
    Repeated,
}

pub fn count(game: &PgnGame, repeats: &mut Repeats, tally: &mut Tally) -> Result<(), Unrated> {
    if game.tags.award().is_some() {
        return Err(if repeats.is_repeat(game) { Unrated::Repeated } else { Unrated::Forfeited });
    }
    let outcome = game.tags.outcome().ok_or(Unrated::Unfinished)?;
    let (white, black) = game.tags.player(Color::White).zip(game.tags.player(Color::Black)).ok_or(Unrated::Unnamed)?;
    // Only now, since an earlier copy may have lacked its result.
    if repeats.is_repeat(game) {
        return Err(Unrated::Repeated);
    }
    let [white_effort, black_effort] = efforts(game);
    // Match runners give the two games from one opening the same round.
    let pair = game.tags.known("Round").map(|round| BuildHasherDefault::<DefaultHasher>::new().hash_one(round));
    let ending = ending(game, outcome, [white, black]);
    tally.add(&Game { white, black, result: result(outcome), ending, pair, white_effort, black_effort });
    Ok(())
}

pub fn result(outcome: Outcome) -> GameResult {
    match outcome {
        Outcome::Win(Color::White) => GameResult::WhiteWins,
        Outcome::Win(Color::Black) => GameResult::BlackWins,
        Outcome::Draw => GameResult::Draw,
    }
}

/// White's and Black's.
fn efforts(game: &PgnGame) -> [Effort; 2] {
    let mut efforts = [Effort::default(); 2];
    let first = usize::from(game.start().turn() == Color::Black);
    for (number, ply) in game.plies().enumerate() {
        if let Some(search) = ply.comments().find_map(Search::parse) {
            efforts[(first + number) % 2].add_move(Some(search.depth), search.nodes, search.time);
        }
    }
    efforts
}

/// Asks the board first, then the comment on the last move, which is the more exact, then the `Termination` tag.
fn ending(game: &PgnGame, outcome: Outcome, names: [&str; 2]) -> &'static str {
    if let Some(verdict) = game.main_line().verdict().filter(|verdict| verdict.outcome == outcome) {
        return match verdict.ending {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::InsufficientMaterial => "insufficient material",
            Ending::MoveRule => "move rule",
            Ending::Repetition => "repetition",
            Ending::NoPawns => "last pawn lost",
            Ending::BareKing => "bare king",
            _ => "rules",
        };
    }
    let last_comment = game.plies().last().and_then(|ply| ply.comments().last()).map(|text| text.replace('\n', " "));
    let last_words = last_comment.as_deref().filter(|text| is_announcement(text));
    // Servers start the tag with the winner's name, which could hold any word.
    let without_name =
        |text| names.iter().find_map(|name| str::strip_prefix(text, name)?.strip_prefix(" won")).unwrap_or(text);
    let tag = game.tags.known("Termination").map(without_name);
    last_words.into_iter().chain(tag).find_map(ending_in).unwrap_or("not recorded")
}

/// Tells "..., Black resigns" from an annotator's prose, which may mention a mate or a repetition that never came.
fn is_announcement(comment: &str) -> bool {
    let last_part = comment.rsplit(", ").next().unwrap_or(comment).to_ascii_lowercase();
    ["white", "black", "draw", "xboard", "1-0", "0-1", "1/2"].iter().any(|start| last_part.starts_with(start))
        && last_part.split(' ').count() <= 10
}

pub fn ending_in(text: &str) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    ENDINGS.iter().find(|(words, _)| words.iter().any(|word| text.contains(word))).map(|&(_, ending)| ending)
}
