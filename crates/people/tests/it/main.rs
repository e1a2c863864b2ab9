mod levels;
mod model;

use zeitnot_rules::{Fen, Game, Position, San, Variant};

fn game(fen: &str) -> Game {
    Game::new(fen.parse::<Fen>().unwrap().to_position(Variant::Chess).unwrap().0)
}

fn after(moves: &str) -> Game {
    let mut game = Game::new(Position::start(Variant::Chess));
    for text in moves.split_whitespace() {
        game.play(text.parse::<San>().unwrap().to_move(game.position()).unwrap());
    }
    game
}
