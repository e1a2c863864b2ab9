//! Setting up a position with the first protocol's `edit` command.

use zeitnot_rules::{Board, Color, Fen, Position, Role, Square, Variant};

pub struct Editor {
    board: Board,
    color: Color,
}

impl Editor {
    pub fn new(position: &Position) -> Editor {
        Editor { board: position.board().clone(), color: Color::White }
    }

    /// `#` clears the board, `c` changes colour, `Pe4` places a piece and `xe4` removes one.
    pub fn apply(&mut self, command: &str) -> Option<()> {
        match command {
            "#" => self.board = Board::empty(),
            "c" => self.color = !self.color,
            _ => {
                let (letter, square) = command.split_at_checked(1)?;
                let piece = match letter {
                    "x" | "X" => None,
                    _ => Some(Role::from_letter(letter.chars().next()?)?.of(self.color)),
                };
                self.board.set(Square::from_name(square)?, piece);
            }
        }
        Some(())
    }

    /// Kings and rooks on their home squares are taken not to have moved.
    pub fn finish(self, turn: Color, variant: Variant) -> Result<Position, String> {
        set_up(&format!("{} {} KQkq", self.board, turn.pick('w', 'b')), variant)
    }
}

pub fn set_up(fen: &str, variant: Variant) -> Result<Position, String> {
    let fen = fen.parse::<Fen>().map_err(|error| error.to_string())?;
    fen.to_position(variant).map(|(position, _)| position).map_err(|error| error.to_string())
}
