//! The rules, through the public API.

mod endings;
mod fen;
mod invariants;
mod notation;
mod oracle;
mod perft;
mod random;
mod variants;

use zeitnot_rules::{Ending, Fen, Game, Move, Outcome, Position, San, Variant};

fn position(variant: Variant, fen: &str) -> Position {
    let (position, warnings) = fen.parse::<Fen>().unwrap().to_position(variant).unwrap();
    assert_eq!(warnings, [], "{fen}");
    position
}

fn chess(fen: &str) -> Position {
    position(Variant::Chess, fen)
}

fn read_move(position: &Position, text: &str) -> Move {
    let san: San = text.parse().unwrap_or_else(|error| panic!("{text} {error}"));
    san.to_move(position).unwrap_or_else(|error| panic!("{text} {error} in {position}"))
}

fn play(start: Position, moves: &str) -> Game {
    let mut game = Game::new(start);
    moves.split_whitespace().for_each(|text| game.play(read_move(game.position(), text)));
    game
}

/// The SAN of every legal move, sorted.
fn sans(position: &Position) -> Vec<String> {
    let mut all: Vec<_> = position.legal_moves().iter().map(|&m| San::from_move(m, position).to_string()).collect();
    all.sort();
    all
}

fn offers(position: &Position, san: &str) -> bool {
    sans(position).iter().any(|legal| legal == san)
}

fn end(start: Position, moves: &str) -> Option<(Outcome, Ending)> {
    play(start, moves).verdict().map(|verdict| (verdict.outcome, verdict.ending))
}
