//! Writes a stand-in's game as PGN.

use std::time::Duration;

use zeitnot_arena::{GameRecord, Termination};
use zeitnot_formats::pgn::{Notation, PgnGame, clock_command};
use zeitnot_rules::{Color, Outcome};

use crate::Side;

/// The result is that on the board, so a draw stays a draw.
pub fn pgn(record: &GameRecord, sides: &[Side; 2], engine: &str, event: &str, job: u64) -> String {
    let mut export = PgnGame::from_commented_game(&record.game, |ply, text| {
        let is_timed = sides[record.game.positions()[ply].turn().index()].terms.is_timed();
        match ply.checked_sub(record.book_plies()).map(|index| record.moves[index].clock) {
            None => text.push_str("book"),
            Some(Some(left)) if is_timed => text.push_str(&clock_command(Duration::from_millis(left))),
            Some(_) => {}
        }
    });
    if matches!(record.end, Termination::Scores | Termination::Resignation | Termination::Agreement) {
        export.add_closing_comment(&match record.outcome {
            Outcome::Win(winner) => format!("{} resigns", !winner),
            Outcome::Draw => "Draw agreed".to_owned(),
        });
    }
    let tags = &mut export.tags;
    tags.set("Event", format_args!("Zeitnot: {event}"));
    tags.set("Round", job + 1);
    for (color, side) in Color::ALL.into_iter().zip(sides) {
        let level = side.level.map(|level| format!(", level {level}"));
        let options = side.options.iter().map(|(name, value)| format!(", {name} {value}"));
        tags.set(&color.to_string(), engine.to_owned() + &level.into_iter().chain(options).collect::<String>());
        if let Some(rating) = side.level.filter(|_| side.is_person) {
            tags.set(&format!("{color}Elo"), rating);
        }
        if side.terms.clock.is_some() {
            tags.set(&format!("{color}TimeControl"), side.terms.label());
        }
    }
    // Calibration breaks a game off after the last move that it counts.
    let is_finished = !matches!(record.end, Termination::Length);
    tags.set_outcome(is_finished.then_some(record.outcome));
    tags.set("Termination", if is_finished { record.termination() } else { "unterminated" });
    export.to_text(Notation::San)
}
