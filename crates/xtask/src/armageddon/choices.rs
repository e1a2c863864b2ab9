//! The rival to gains: a model of which move a player chooses from those that the witness lists.
//!
//! A move's odds fall as a power of its loss. That power is the player's sharpness, which is matched in place of the
//! mean gain.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use zeitnot_analysis::gains::{COUNTED_MOVES, UNDECIDED};
use zeitnot_armageddon::WitnessLimit;
use zeitnot_protocol::{Control, Engine, EngineError, LineSets, Progress};
use zeitnot_rules::{Color, Game};
use zeitnot_stats::Estimate;
use zeitnot_stats::choice::{Menu, fit};

use super::pool::Games;
use crate::corpus::Corpus;

const LISTED: usize = 5;
/// In centipawns: the loss that hardly matters, and how much worse than the last listed move any other is taken to be.
const SMALL_LOSS: f64 = 10.0;
const UNLISTED_LOSS: i32 = 100;
const LARGEST_SCORE: i32 = 1000;
/// The error is the jackknife's, leaving out each of this many groups of whole games.
const GROUPS: usize = 10;

#[derive(Serialize, Deserialize)]
struct Choice {
    /// Of the listed moves, against the best.
    losses: Vec<i32>,
    legal_moves: usize,
    /// One past the list, for a move that is not in it.
    chosen: usize,
}

impl Choice {
    fn menu(&self) -> Menu<1> {
        let unlisted = std::iter::repeat(self.losses[self.losses.len() - 1] + UNLISTED_LOSS);
        let losses = self.losses.iter().copied().chain(unlisted).take(self.legal_moves);
        Menu { options: losses.map(|loss| [-(f64::from(loss) / SMALL_LOSS).ln_1p()]).collect(), chosen: self.chosen }
    }
}

/// The moves that gains would count, at the same cost in nodes.
fn choices(witness: &mut dyn Engine, game: &Game, sides: &[Color]) -> Result<Vec<Choice>, EngineError> {
    witness.set_option("MultiPV", &LISTED.to_string())?;
    witness.new_game(game.start().variant())?;
    let (mut so_far, mut choices) = (Game::new(game.start().clone()), Vec::new());
    for &played in game.moves() {
        let (position, legal_moves) = (so_far.position(), so_far.position().count_moves() as usize);
        if sides.contains(&position.turn()) && COUNTED_MOVES.contains(&position.fullmove_number()) && legal_moves > 1 {
            let mut sets = LineSets::new(LISTED.min(legal_moves));
            witness.search(&so_far, &WitnessLimit::USUAL.limits(), &Control::default(), &mut |progress| {
                if let Progress::Line(line) = progress {
                    sets.add(line);
                }
            })?;
            let lines = sets.last_complete();
            let scores = || lines.iter().map(|line| line.score.clamped(LARGEST_SCORE));
            choices.extend(scores().max().filter(|best| best.abs() <= UNDECIDED).map(|best| Choice {
                losses: scores().map(|score| best - score).collect(),
                legal_moves,
                chosen: lines.iter().position(|line| line.moves[0] == played).unwrap_or(lines.len()),
            }));
        }
        so_far.play(played);
    }
    Ok(choices)
}

pub fn sharpness(corpus: &Corpus, games: &Games) -> Result<Estimate> {
    let name = format!("{}-by-choices", games.name);
    let judged = corpus.play(&name, 0, |runner| {
        runner.round(&name, games.games.len() as u64, |worker, _, index| {
            let (game, sides) = &games.games[index as usize];
            Ok(choices(worker.witness()?, game, sides)?)
        })
    })?;
    let without = |group: Option<usize>| {
        let kept = judged.iter().enumerate().filter(|(index, _)| Some(index % GROUPS) != group);
        fit(kept.flat_map(|(_, choices)| choices).map(Choice::menu), [1e-3])[0]
    };
    let all = without(None);
    let squares: f64 = (0..GROUPS).map(|group| (without(Some(group)) - all).powi(2)).sum();
    Ok(Estimate::with_error(all, (squares * (GROUPS - 1) as f64 / GROUPS as f64).sqrt()))
}
