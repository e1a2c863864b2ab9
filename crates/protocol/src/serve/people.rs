//! Lines of play written for people.

use std::fmt::Write;

use zeitnot_rules::{ClockFace, Color, Move, Position, San};

use crate::{Line, Score};

/// Numbered SAN, such as `12... Nf6 13. c4`.
pub fn moves(start: &Position, moves: &[Move]) -> String {
    let (mut position, mut text) = (start.clone(), String::new());
    for &played in moves {
        let number = match position.turn() {
            Color::White => format!("{}. ", position.fullmove_number()),
            Color::Black if text.is_empty() => format!("{}... ", position.fullmove_number()),
            Color::Black => String::new(),
        };
        let space = if text.is_empty() { "" } else { " " };
        write!(text, "{space}{number}{}", San::from_move(played, &position)).expect("a string takes any text");
        position.play(played);
    }
    text
}

/// Depth, selective depth, time, pawns, line and nodes.
pub fn line(start: &Position, line: &Line) -> String {
    let score = match line.score {
        Score::Centipawns(centipawns) => format!("{:.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves) => format!("#{moves}"),
    };
    let (time, moves) = (ClockFace::Minutes.show(line.time.as_secs()), moves(start, &line.moves));
    let (depth, selective, nodes) = (line.depth, line.selective_depth, line.nodes);
    format!("{depth:2}/{selective:2} {time} {score:>6}  {moves}  ({nodes})")
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::{Game, Variant};

    use super::*;

    #[test]
    fn a_line_has_the_documented_columns() {
        let mut game = Game::new(Position::start(Variant::Chess));
        for text in ["d4", "Nf6", "c4", "e6"] {
            game.play(text.parse::<San>().unwrap().to_move(game.position()).unwrap());
        }
        let (score, moves, time) =
            (Score::Centipawns(24), game.moves().to_vec(), std::time::Duration::from_millis(2500));
        let found = Line { depth: 6, selective_depth: 9, score, moves, nodes: 5120, time, ..Line::default() };
        assert_eq!(line(game.start(), &found), " 6/ 9 0:02   0.24  1. d4 Nf6 2. c4 e6  (5120)");
        assert_eq!(super::moves(&game.positions()[1], &game.moves()[1..3]), "1... Nf6 2. c4");
    }
}
