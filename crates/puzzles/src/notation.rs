//! Lines of moves as people read them.

use zeitnot_rules::{Color, Move, Position, San};

pub fn sans(start: &Position, moves: &[Move]) -> Vec<String> {
    let mut position = start.clone();
    let name = |&played: &Move| {
        let san = San::from_move(played, &position).to_string();
        position.play(played);
        san
    };
    moves.iter().map(name).collect()
}

/// Such as `1... Qh4+ 2. g3 Qxg3#`. A puzzle's moves count from 1, and the first `skipped` plies are left out.
pub fn numbered(start: &Position, moves: &[Move], skipped: usize) -> String {
    let offset = usize::from(start.turn() == Color::Black);
    let words = sans(start, moves).into_iter().zip(offset..).skip(skipped).map(|(san, ply)| match ply % 2 {
        0 => format!("{}. {san}", ply / 2 + 1),
        _ if ply == offset + skipped => format!("{}... {san}", ply / 2 + 1),
        _ => san,
    });
    words.collect::<Vec<_>>().join(" ")
}
