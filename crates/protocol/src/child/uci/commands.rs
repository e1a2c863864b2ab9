//! Writes UCI's `position` and `go`.

use std::fmt::{Display, Write};

use zeitnot_rules::{Color, Game, Move, Position, UciMove, Variant};

use crate::Limits;

/// The last `position` command, kept so that the next need only add its new moves.
#[derive(Default)]
pub(super) struct PositionCommand {
    start: Option<Position>,
    moves: Vec<Move>,
    text: String,
}

impl PositionCommand {
    pub fn update(&mut self, game: &Game) -> &str {
        let start = game.start();
        if self.start.as_ref() != Some(start) || !game.moves().starts_with(&self.moves) {
            self.text.clear();
            if *start == Position::start(Variant::Chess) {
                self.text.push_str("position startpos");
            } else {
                append(&mut self.text, "position fen ", start);
            }
            self.start = Some(Position::clone(start));
            self.moves.clear();
        }
        for &played in &game.moves()[self.moves.len()..] {
            let lead = if self.moves.is_empty() { " moves " } else { " " };
            append(&mut self.text, lead, UciMove::from_move(played, start.variant()));
            self.moves.push(played);
        }
        &self.text
    }
}

pub(super) fn write_go(text: &mut String, limits: &Limits, variant: Variant) {
    text.clear();
    text.push_str(if limits.ponder { "go ponder" } else { "go" });
    let [white, black] = [Color::White, Color::Black].map(|color| limits.clock(color));
    // Some engines take a time of zero for no limit at all.
    let [wtime, btime] = [white, black].map(|clock| clock.map(|clock| clock.left.as_millis().max(1)));
    let [winc, binc] = [white, black].map(|clock| clock.map(|clock| clock.increment.as_millis()).filter(|&ms| ms > 0));
    for (name, value) in [
        (" wtime ", wtime),
        (" btime ", btime),
        (" winc ", winc),
        (" binc ", binc),
        (" movestogo ", limits.moves_to_go.map(u128::from)),
        (" movetime ", limits.move_time.map(|time| time.as_millis().max(1))),
        (" depth ", limits.depth.map(u128::from)),
        (" nodes ", limits.nodes.map(u128::from)),
        (" mate ", limits.mate.map(u128::from)),
    ] {
        if let Some(value) = value {
            append(text, name, value);
        }
    }
    if limits.infinite || text == "go" {
        text.push_str(" infinite");
    }
    // Last, since engines read moves to the end of the line.
    for (index, &root) in limits.search_moves.iter().enumerate() {
        append(text, if index == 0 { " searchmoves " } else { " " }, UciMove::from_move(root, variant));
    }
}

fn append(text: &mut String, lead: &str, value: impl Display) {
    text.push_str(lead);
    write!(text, "{value}").expect("a String takes any text");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_position_command_follows_a_game_forwards_and_back() {
        let (mut command, mut game) = (PositionCommand::default(), Game::new(Position::start(Variant::Chess)));
        let play = |game: &mut Game, text: &str| {
            game.play(text.parse::<UciMove>().unwrap().to_move(game.position()).unwrap());
        };
        assert_eq!(command.update(&game), "position startpos");
        play(&mut game, "e2e4");
        assert_eq!(command.update(&game), "position startpos moves e2e4");
        play(&mut game, "e7e5");
        assert_eq!(command.update(&game), "position startpos moves e2e4 e7e5");
        game.undo();
        play(&mut game, "c7c5");
        assert_eq!(command.update(&game), "position startpos moves e2e4 c7c5");
    }
}
