//! A position with its task, its solution, and what kind of puzzle that makes it.

use zeitnot_rules::{Color, Move, Position, UciMove};

use crate::tree::{self, Branch};
use crate::{Goal, Theme, difficulty, themes};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The solver is to move.
    pub position: Position,
    pub goal: Goal,
    /// Every right first move; there is one at least. Each line ends on a move of the solver's.
    pub solution: Vec<Branch>,
    pub themes: Vec<Theme>,
    /// On the scale of Lichess's puzzles.
    pub rating: u32,
    /// Its name in its file, if it has one. [`Puzzle::key`] is the same in every file.
    pub id: Option<String>,
    /// The game that it comes from, in words or as an address.
    pub source: Option<String>,
    /// The move that led to the position.
    pub last_move: Option<UciMove>,
}

impl Puzzle {
    /// Finds the themes and estimates the rating. The solution must be legal, and not empty.
    pub(crate) fn new(position: Position, goal: Goal, solution: Vec<Branch>) -> Puzzle {
        Puzzle::labelled(position, goal, solution, None, None)
    }

    /// The puzzle of a legal line that is not empty. No search checks it.
    pub fn of_line(position: Position, goal: Goal, line: &[Move]) -> Puzzle {
        Puzzle::new(position, goal, Branch::line(line))
    }

    /// The same, but keeps what is known already.
    pub(crate) fn labelled(
        position: Position,
        goal: Goal,
        mut solution: Vec<Branch>,
        themes: Option<Vec<Theme>>,
        rating: Option<u32>,
    ) -> Puzzle {
        tree::trim(&mut solution);
        let line = tree::main_line(&solution);
        let themes = themes.unwrap_or_else(|| themes::of_line(&position, goal, &line));
        let rating = rating.unwrap_or_else(|| difficulty::rating(&position, goal, &solution));
        Puzzle { position, goal, solution, themes, rating, id: None, source: None, last_move: None }
    }

    pub fn solver(&self) -> Color {
        self.position.turn()
    }

    /// The solution against the best defence, with both sides' moves.
    pub fn main_line(&self) -> Vec<Move> {
        tree::main_line(&self.solution)
    }

    /// Every line of the solution, the main one first.
    pub fn lines(&self) -> Vec<Vec<Move>> {
        tree::lines(&self.solution)
    }

    /// How many moves the solver has to find.
    pub fn moves(&self) -> u32 {
        match self.goal {
            Goal::Mate(moves) => moves,
            _ => tree::moves_in(&self.main_line()),
        }
    }

    /// The position without its move counters, under which a pupil's results can be kept.
    pub fn key(&self) -> String {
        self.position.to_string().split(' ').take(4).collect::<Vec<_>>().join(" ")
    }

    /// The themes that Zeitnot would give it, whatever its file says.
    pub fn own_themes(&self) -> Vec<Theme> {
        themes::of_line(&self.position, self.goal, &self.main_line())
    }

    /// The same for the rating.
    pub fn own_rating(&self) -> u32 {
        difficulty::rating(&self.position, self.goal, &self.solution)
    }
}
