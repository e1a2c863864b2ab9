//! A move that a search has shown to be bad, with what was better.

use serde::{Deserialize, Serialize};
use zeitnot_analysis::accuracy::win_percent;
use zeitnot_people::{Scout, Survey};
use zeitnot_protocol::{Control, Score};
use zeitnot_rules::{Game, Move, Position, UciMove};

/// Enough to show the point of a move.
const LINE_PLIES: usize = 5;
const MOST_DEPTH: u32 = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// In UCI's notation.
    better: Vec<String>,
    /// The mover's winning chances after the better move, and after the one played. They are from 0 to 100.
    pub chances: [f32; 2],
}

impl Fault {
    /// If the move loses at least `least` of the winning chances. Both moves get the same depth and nodes at
    /// least, so that a forced line, which takes few nodes, is followed further.
    pub(crate) fn of(scout: &mut Scout, game: &Game, played: Move, nodes: u64, least: f32) -> Option<Fault> {
        let control = &Control::default();
        scout.forget();
        let (best, depth) = scout.best(game, nodes, control).filter(|best| best.0 != played)?;
        let chances = scout.survey_within(game, 2 * nodes, control, |survey| {
            [best, played].map(|one| win_percent(deepen(survey, one, depth, nodes)) as f32)
        });
        let in_uci = |played| UciMove::from_move(played, game.position().variant()).to_string();
        let better = || line_from(scout, game, best, nodes / 8).into_iter().map(in_uci).collect();
        (chances[0] - chances[1] >= least).then(better).map(|better| Fault { better, chances })
    }

    pub fn cost(&self) -> f32 {
        self.chances[0] - self.chances[1]
    }

    /// The better line, as far as it is legal from the move's position.
    pub fn better(&self, position: &Position) -> Vec<Move> {
        let step = |now: &mut Position, text: &String| {
            let played = text.parse::<UciMove>().ok()?.to_move(now).ok()?;
            now.play(played);
            Some(played)
        };
        self.better.iter().scan(position.clone(), step).collect()
    }
}

/// The score of the deepest search that ended, in a survey that allows each twice those nodes.
fn deepen(survey: &mut dyn Survey, played: Move, least_depth: u32, nodes: u64) -> Score {
    let start = survey.nodes();
    let mut score = survey.see(Some(played), 1).score;
    for depth in 2..=MOST_DEPTH {
        let before = survey.nodes();
        if depth > least_depth && before - start >= nodes {
            break;
        }
        let deeper = survey.see(Some(played), depth).score;
        // That search ran out of nodes, and answered from half its depth.
        if survey.nodes() - before >= 2 * nodes {
            break;
        }
        score = deeper;
    }
    score
}

/// A move, and the best play after it.
pub(crate) fn line_from(scout: &mut Scout, game: &Game, first: Move, nodes: u64) -> Vec<Move> {
    let (plies, mut game) = (game.moves().len(), game.clone());
    game.play(first);
    while game.moves().len() < plies + LINE_PLIES
        && game.verdict().is_none()
        && let Some((next, _)) = scout.best(&game, nodes.max(1), &Control::default())
    {
        game.play(next);
    }
    game.moves()[plies..].to_vec()
}
