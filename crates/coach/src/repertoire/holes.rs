//! The moves of an opponent to which the repertoire has no answer, by how likely they are to come.

use std::collections::BTreeMap;

use serde::Serialize;
use zeitnot_lookup::Opening;
use zeitnot_people::{Model, Scout, Situation};
use zeitnot_rules::{Move, Position, Variant};

use super::Repertoire;
use crate::notation::whole_line;

const MOST_HOLES: usize = 15;
/// A line that comes in fewer games than this share is not followed.
const LEAST_SHARE: f32 = 0.0002;
/// A repertoire may go round in a circle.
const MOST_PLIES: usize = 100;

#[derive(Debug, Serialize)]
pub struct Hole {
    /// From the start, ending with the opponent's move.
    pub line: String,
    pub fen: String,
    pub opening: Option<Opening>,
    /// Of all games with this colour.
    pub share: f32,
    /// The repertoire has no move at all for the opponent there.
    pub is_end_of_line: bool,
    #[serde(skip)]
    pub moves: Vec<Move>,
}

impl Repertoire {
    /// The likeliest first. The opponent moves as the model of people does in `opponent`, and the player picks among
    /// the repertoire's moves evenly.
    pub(super) fn holes(&self, opponent: Situation) -> Vec<Hole> {
        let mut reached: BTreeMap<_, _> =
            self.place(&Position::start(Variant::Chess)).map(|at| (at, 1.0)).into_iter().collect();
        // By the position that they lead to: the share, and the first way there.
        let (mut holes, mut scout) = (BTreeMap::<u64, (f32, usize, Move)>::new(), Scout::default());
        for _ in 0..MOST_PLIES {
            for (at, share) in std::mem::take(&mut reached).into_iter().filter(|it| it.1 >= LEAST_SHARE) {
                let node = &self.nodes[at];
                if node.position.turn() == self.colour {
                    let part = share / node.moves.len() as f32;
                    node.moves.iter().for_each(|&(_, next)| *reached.entry(next).or_default() += part);
                } else if node.position.verdict().is_none() {
                    let chances = Model::shipped().appraise(&mut scout, &self.way_to(at)).forecast(opponent).chances();
                    for (played, chance) in node.position.legal_moves().into_iter().zip(chances) {
                        let after = node.position.after(played);
                        match self.place(&after).filter(|&next| !self.nodes[next].moves.is_empty()) {
                            Some(next) => *reached.entry(next).or_default() += share * chance,
                            None => holes.entry(after.key()).or_insert((0.0, at, played)).0 += share * chance,
                        }
                    }
                }
            }
        }
        let mut holes: Vec<_> = holes.into_values().collect();
        holes.sort_by(|a, b| b.0.total_cmp(&a.0));
        let hole = |(share, at, played): (f32, usize, Move)| {
            let mut game = self.way_to(at);
            game.play(played);
            Hole {
                line: whole_line(&game),
                fen: game.position().to_string(),
                opening: Opening::of(game.positions()),
                share,
                is_end_of_line: self.nodes[at].moves.is_empty(),
                moves: game.moves().to_vec(),
            }
        };
        holes.into_iter().take(MOST_HOLES).map(hole).collect()
    }
}
