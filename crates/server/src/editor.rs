//! Checks a position that is being set up.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;
use zeitnot_puzzles::impossibility;
use zeitnot_rules::{Fen, Variant};

use crate::app::App;
use crate::board::Start;
use crate::error::{Result, refused};

#[derive(Serialize, TS)]
pub struct Checked {
    /// In standard form, with the rights that the board rules out dropped.
    fen: String,
    /// The fields as they were meant, with all the rights, so that those outlast a piece that is lifted and put back.
    wanted: String,
    /// Why it cannot be played from, or could not come up in a game.
    problem: Option<String>,
    warnings: Vec<String>,
}

/// Fails only if the text is no FEN at all.
pub fn check(_: &Arc<App>, start: Start) -> Result<Checked> {
    let variant: Variant = start.variant.parse().map_err(refused)?;
    let text = match &start.fen {
        Some(text) => fen_within(text),
        None => start.position()?.to_string(),
    };
    let fen: Fen = text.parse().map_err(refused)?;
    let setting = format!("{} {}", fen.board(), fen.turn().pick('w', 'b'));
    // Only a label can come before the board.
    let given = text.split(' ').skip_while(|field| !field.contains('/')).skip(2);
    let wanted = [setting.as_str()].into_iter().chain(given).collect::<Vec<_>>().join(" ");
    Ok(match fen.to_position(variant) {
        Ok((position, warnings)) => Checked {
            fen: position.to_string(),
            wanted,
            problem: impossibility(&position),
            warnings: warnings.iter().map(ToString::to_string).collect(),
        },
        Err(problem) => Checked {
            fen: format!("{setting} - - 0 1"),
            wanted,
            problem: Some(problem.to_string()),
            warnings: Vec::new(),
        },
    })
}

/// People paste a PGN tag, a line of EPD, or the pieces alone.
fn fen_within(text: &str) -> String {
    let tagged = text.split_once("[FEN \"").and_then(|(_, rest)| rest.split('"').next());
    let mut fields: Vec<_> = tagged.unwrap_or(text).trim_start_matches('\u{feff}').split_whitespace().collect();
    if fields.get(4).is_some_and(|field| field.starts_with(char::is_alphabetic)) && text.contains(';') {
        fields.truncate(4);
    }
    fields.extend((fields.len() == 1).then_some("w"));
    fields.join(" ")
}
