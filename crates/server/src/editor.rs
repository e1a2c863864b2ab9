//! Checks a position that is being set up.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;
use zeitnot_puzzles::impossibility;
use zeitnot_rules::{Ending, Fen, Variant};

use crate::app::App;
use crate::board::{Start, fen_within};
use crate::error::{Result, refused};

#[derive(Serialize, TS)]
pub struct Checked {
    /// In standard form, with the rights that the board rules out dropped.
    fen: String,
    /// The fields as they were meant, with all the rights, so that those outlast a piece that is lifted and put back.
    wanted: String,
    /// Why it cannot be played from, or could not come up in a game.
    problem: Option<String>,
    /// The only problem is that the game has ended, so it can still be looked at.
    is_over: bool,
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
            is_over: impossibility(&position).is_none() && position.verdict().is_some(),
            problem: impossibility(&position)
                .or_else(|| position.verdict().map(|verdict| ended(verdict.ending).to_owned())),
            warnings: warnings.iter().map(ToString::to_string).collect(),
        },
        Err(problem) => Checked {
            fen: format!("{setting} - - 0 1"),
            wanted,
            problem: Some(problem.to_string()),
            is_over: false,
            warnings: Vec::new(),
        },
    })
}

fn ended(ending: Ending) -> &'static str {
    match ending {
        Ending::Checkmate => "this is checkmate, so there is nothing to play",
        Ending::Stalemate => "this is stalemate, so there is nothing to play",
        Ending::InsufficientMaterial => "neither side has enough left to win",
        _ => "the rules end the game in this position",
    }
}
