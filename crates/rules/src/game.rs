//! A game so far: a starting position and the moves from it.

use crate::{Ending, Move, Outcome, Position, Verdict};

/// A starting position and legal moves from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// One more than the moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        Game { positions: vec![start], moves: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Every position, from the start to the present. Move *n* was played in position *n*.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Adds a move. Play may go on past a draw that nobody claimed.
    ///
    /// # Panics
    /// If the move is not legal in [`Game::position`].
    pub fn play(&mut self, played: Move) {
        assert!(self.position().is_legal(played), "{played:?} is not legal in {}", self.position());
        self.positions.push(self.position().after(played));
        self.moves.push(played);
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.positions.pop();
        Some(last)
    }

    /// How many times the present position has stood, this time included.
    pub fn occurrences(&self) -> usize {
        let now = self.position();
        let reversible = self.positions.iter().rev().take((now.halfmove_clock() as usize).saturating_add(1));
        reversible.step_by(2).filter(|earlier| earlier.key() == now.key()).count()
    }

    /// How the game has ended, if it has. A draw that a player could claim counts as made.
    pub fn verdict(&self) -> Option<Verdict> {
        let repeated = Verdict { outcome: Outcome::Draw, ending: Ending::Repetition };
        self.position().verdict().or_else(|| (self.occurrences() >= 3).then_some(repeated))
    }
}
