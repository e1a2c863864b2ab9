//! Lines of moves as people read them.

use zeitnot_rules::{Color, Game, Move, Position, San};

/// Such as `12… Nf6 13. e5`.
pub fn numbered(moves: &[Move], start: &Position) -> String {
    let (mut position, mut words) = (start.clone(), Vec::new());
    for &played in moves {
        if words.is_empty() || position.turn() == Color::White {
            words.push(format!("{}{}", position.fullmove_number(), position.turn().pick(".", "…")));
        }
        words.push(San::from_move(played, &position).to_string());
        position.play(played);
    }
    words.join(" ")
}

pub(crate) fn whole_line(game: &Game) -> String {
    numbered(game.moves(), game.start())
}

/// The game as it stood before that ply.
pub(crate) fn up_to(game: &Game, ply: usize) -> Game {
    let mut part = Game::new(game.start().clone());
    game.moves()[..ply].iter().for_each(|&played| part.play(played));
    part
}
