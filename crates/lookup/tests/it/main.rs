//! Books and tables, through the public API.

mod books;
mod learning;
mod polyglot;
mod syzygy;

use std::path::PathBuf;

use zeitnot_rules::{Fen, Game, Position, San, Variant};

fn start() -> Position {
    Position::start(Variant::Chess)
}

fn game(start: Position, moves: &str) -> Game {
    let mut game = Game::new(start);
    for word in moves.split_whitespace() {
        game.play(word.parse::<San>().unwrap().to_move(game.position()).unwrap());
    }
    game
}

fn position(fen: &str) -> Position {
    fen.parse::<Fen>().unwrap().to_position(Variant::Chess).unwrap().0
}

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("ZEITNOT_CORPUS").expect("ZEITNOT_CORPUS names the data folder")).join(path)
}
