//! The moves that a player means to play with one colour. They are kept by position, so transpositions count.

mod departure;
mod drill;
mod holes;

use std::collections::HashMap;

pub use departure::{Departure, Leaver};
pub use drill::{Counts, Progress, Question, now};
pub use holes::Hole;
use serde::Serialize;
use zeitnot_analysis::review::color_name;
use zeitnot_formats::count;
use zeitnot_formats::pgn::{Element, PgnGame};
use zeitnot_people::Situation;
use zeitnot_rules::{Color, Game, Move, Position};

use crate::OwnGame;

pub const MOST_POSITIONS: usize = 200_000;
/// `?`, `??` and `?!`. Authors show such a move as a warning, and not to have it learned.
const BAD_SIGNS: [u8; 3] = [2, 4, 6];

/// How a repertoire stands up to games that were played, and to those that are to come.
#[derive(Debug, Serialize)]
pub struct Checkup {
    #[serde(serialize_with = "color_name")]
    pub colour: Color,
    /// The latest first.
    pub games: Vec<Departure>,
    /// That of the opponents for whom the holes were found.
    pub rating: u32,
    pub holes: Vec<Hole>,
}

pub struct Repertoire {
    colour: Color,
    nodes: Vec<Node>,
    places: HashMap<u64, usize>,
}

struct Node {
    position: Position,
    /// The first way by which it was reached.
    parent: Option<(usize, Move)>,
    /// Each with the node that it leads to, the main one first.
    moves: Vec<(Move, usize)>,
}

impl Repertoire {
    pub fn new(colour: Color) -> Repertoire {
        Repertoire { colour, nodes: Vec::new(), places: HashMap::new() }
    }

    pub fn colour(&self) -> Color {
        self.colour
    }

    /// Whether the player has any.
    pub fn has_moves(&self) -> bool {
        self.nodes.iter().any(|node| node.position.turn() == self.colour && !node.moves.is_empty())
    }

    /// `games` has the oldest first.
    pub fn checkup(&self, games: &[OwnGame], opponent: Situation) -> Checkup {
        let games = games.iter().rev().filter_map(|game| self.departure(game)).collect();
        Checkup { colour: self.colour, games, rating: opponent.ratings[0], holes: self.holes(opponent) }
    }

    /// Adds a game with all its variations. A line ends at a null move, or at a move of the player's that is marked bad.
    pub fn add(&mut self, pgn: &PgnGame) -> Result<(), String> {
        if !pgn.start().variant().is_standard() {
            return Err(format!("a repertoire holds standard chess, not {}", pgn.start().variant()));
        }
        let elements: Vec<_> = pgn.elements().collect();
        // The nodes before and after the line's last move. A line that has ended has none.
        let (mut line, mut outer) = ([None, Some(self.node(pgn.start().clone(), None))], Vec::new());
        for (index, element) in elements.iter().enumerate() {
            match *element {
                Element::Move(played) => {
                    let mut notes = elements[index + 1..].iter().take_while(|it| matches!(it, Element::Nag(_)));
                    let is_bad = notes.any(|note| matches!(note, Element::Nag(nag) if BAD_SIGNS.contains(nag)));
                    let from = line[1].filter(|&at| !(is_bad && self.nodes[at].position.turn() == self.colour));
                    line = [line[1], from.zip(played).map(|(from, played)| self.follow(from, played))];
                }
                Element::StartVariation => {
                    outer.push(line);
                    line = [None, line[0]];
                }
                Element::EndVariation => line = outer.pop().unwrap_or_default(),
                Element::Nag(_) | Element::Comment(_) => {}
            }
            if self.nodes.len() > MOST_POSITIONS {
                return Err(format!("a repertoire may have at most {} positions", count(MOST_POSITIONS as u64)));
            }
        }
        Ok(())
    }

    fn node(&mut self, position: Position, parent: Option<(usize, Move)>) -> usize {
        *self.places.entry(position.key()).or_insert_with(|| {
            self.nodes.push(Node { position, parent, moves: Vec::new() });
            self.nodes.len() - 1
        })
    }

    fn follow(&mut self, from: usize, played: Move) -> usize {
        let next = self.node(self.nodes[from].position.after(played), Some((from, played)));
        if !self.nodes[from].moves.contains(&(played, next)) {
            self.nodes[from].moves.push((played, next));
        }
        next
    }

    fn place(&self, position: &Position) -> Option<usize> {
        self.places.get(&position.key()).copied()
    }

    /// The repertoire's moves in a position, for whichever side is to move.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        self.place(position).iter().flat_map(|&at| &self.nodes[at].moves).map(|step| step.0).collect()
    }

    fn way_to(&self, mut at: usize) -> Game {
        let mut moves = Vec::new();
        while let Some((parent, played)) = self.nodes[at].parent {
            moves.push(played);
            at = parent;
        }
        let mut game = Game::new(self.nodes[at].position.clone());
        moves.into_iter().rev().for_each(|played| game.play(played));
        game
    }
}
