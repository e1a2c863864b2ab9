//! How often players of each rating would find a solution's moves in a game, by the model of people.

use std::cell::RefCell;

use zeitnot_people::{Model, Pool, Scout, Situation, Speed};
use zeitnot_rules::{Game, Move, Position};

use crate::gain::is_mate;
use crate::tree::{self, Branch};

/// In blitz on Lichess.
const RATINGS: [u32; 7] = [600, 1000, 1400, 1800, 2200, 2600, 3000];
/// Below this, the model's chances say little.
const LEAST_CHANCE: f64 = 1e-4;

/// For each of the solver's turns, the surprise of a right move at each rating: minus the logarithm of its chance.
pub struct Finders(Vec<[f64; RATINGS.len()]>);

impl Finders {
    pub fn of(start: &Position, solution: &[Branch], most_turns: usize) -> Finders {
        thread_local!(static SCOUT: RefCell<Scout> = RefCell::default());
        let (line, mut game, mut turns) = (tree::main_line(solution), Game::new(start.clone()), Vec::new());
        for (ply, &played) in line.iter().enumerate().take(2 * most_turns) {
            if ply % 2 == 0 {
                let (position, listed) = (game.position(), tree::after(solution, &line[..ply]));
                let is_right =
                    |&played: &Move| tree::find(listed, played).is_some() || is_mate(&position.after(played));
                let rights: Vec<_> = position.legal_moves().iter().map(is_right).collect();
                let appraisal = SCOUT.with_borrow_mut(|scout| Model::shipped().appraise(scout, &game));
                turns.push(RATINGS.map(|rating| {
                    let chances = appraisal.forecast(Situation::among(Pool::Lichess, Speed::Blitz, rating)).chances();
                    let right: f32 =
                        chances.iter().zip(&rights).filter(|(_, is_right)| **is_right).map(|it| it.0).sum();
                    -f64::from(right).clamp(LEAST_CHANCE, 1.0).ln()
                }));
            }
            game.play(played);
        }
        Finders(turns)
    }

    /// Those of each turn, at one of the ratings above.
    pub fn surprises(&self, rating: u32) -> impl Iterator<Item = f64> {
        let index = RATINGS.partition_point(|&known| known < rating);
        self.0.iter().map(move |turn| turn[index])
    }

    /// The rating from which more than half of the players find the whole line, smoothed.
    pub fn even_rating(&self) -> f64 {
        let step = f64::from(RATINGS[1] - RATINGS[0]);
        let is_too_low = |rating| 1.0 / (1.0 + (6.0 * ((-self.surprises(rating).sum::<f64>()).exp() - 0.5)).exp());
        f64::from(RATINGS[0]) - step / 2.0 + step * RATINGS.map(is_too_low).iter().sum::<f64>()
    }
}
