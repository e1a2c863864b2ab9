//! Plays whole games.

mod peer;
mod referee;
mod scripted;

use zeitnot_arena::Terms;
use zeitnot_rules::{BareUnit, Fen, Game, TimeControl, Variant};

fn game_from(fen: &str, variant: Variant) -> Game {
    Game::new(fen.parse::<Fen>().unwrap().to_position(variant).unwrap().0)
}

fn clock(text: &str) -> Terms {
    Terms::with_clock(TimeControl::parse(text, BareUnit::Seconds).unwrap())
}
