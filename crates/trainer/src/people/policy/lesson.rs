//! What one position teaches the policy: Maia's chances, and the move that was played.

use rand::Rng;
use zeitnot_cpu::Cpu;
use zeitnot_people::chooser::softmax;
use zeitnot_people::policy::{Inputs, Policy, logits};
use zeitnot_people::rows::Blend;
use zeitnot_people::{Glance, Pool, Situation, Speed};
use zeitnot_rules::Game;

use super::gradient::{Backward, Reading};
use crate::people::labels::{Example, teacher};
use crate::people::maia::RATINGS;

/// One played move says less than all of Maia's chances, and is noisier.
const PLAYED_WEIGHT: f32 = 0.5;
/// A move that Maia gives less than this is looked at only now and then, and counts for more when it is.
const LIKELY: f32 = 0.02;
const LEAST_LOOKED_AT: f32 = 0.1;

pub struct Lesson {
    game: Game,
    glances: Vec<Glance>,
    pub played: usize,
    pub taught: Vec<f32>,
    /// Maia's, and the player's.
    standings: [Blend; 2],
    weight: f32,
}

impl Lesson {
    pub fn new(&Example { number, record, ply, labels }: &Example) -> Lesson {
        let (game, turn) = (record.game_to(ply), &record.turns[ply]);
        let (legal, move_number) = (game.position().legal_moves(), game.position().fullmove_number());
        let maia = Situation::among(Pool::Lichess, Speed::Blitz, RATINGS[teacher(record, number)]);
        Lesson {
            glances: labels.iter().map(|label| label.glance).collect(),
            played: legal.iter().position(|&legal| legal == turn.played).expect("a game's moves are legal"),
            taught: labels[..legal.len()].iter().map(|label| label.chance()).collect(),
            standings: [maia.standing(move_number, true), turn.situation.standing(move_number, false)],
            weight: PLAYED_WEIGHT * record.weight(ply),
            game,
        }
    }

    /// The policy's chances as Maia, and as the player.
    pub fn chances<C: Cpu>(&self, cpu: C, policy: &Policy) -> [Vec<f32>; 2] {
        let pass = policy.pass(cpu, &Inputs::new(&self.game, &self.glances, 0..self.taught.len()));
        self.standings.each_ref().map(|standing| softmax(logits(cpu, &pass.hidden, &policy.taste(cpu, standing))))
    }

    /// Adds the gradient of a sampled softmax, whose optimum is that of the whole one.
    pub fn learn<C: Cpu>(self, policy: &Policy, backward: &mut Backward<C>, rng: &mut impl Rng) {
        let share = |index: usize| (self.taught[index] / LIKELY).clamp(LEAST_LOOKED_AT, 1.0);
        let is_chosen = |&index: &usize| index == self.played || rng.random::<f32>() < share(index);
        let (cpu, chosen) = (backward.cpu, Vec::from_iter((0..self.taught.len()).filter(is_chosen)));
        let inputs = Inputs::new(&self.game, &self.glances, chosen.iter().copied());
        let pass = policy.pass(cpu, &inputs);
        let corrected =
            |logits: Vec<f32>| softmax(logits.iter().zip(&chosen).map(|(it, &at)| it - share(at).ln()).collect());
        let taught = corrected(chosen.iter().map(|&index| self.taught[index].ln()).collect());
        let played = chosen.iter().map(|&index| f32::from(index == self.played)).collect();
        let read = |(standing, (target, weight)): (Blend, (Vec<f32>, f32))| {
            let taste = policy.taste(cpu, &standing);
            let chances = corrected(logits(cpu, &pass.hidden, &taste));
            let slopes = chances.iter().zip(target).map(|(chance, target)| weight * (chance - target)).collect();
            Reading { standing, taste, slopes }
        };
        let readings: Vec<_> =
            self.standings.into_iter().zip([(taught, 1.0), (played, self.weight)]).map(read).collect();
        backward.run(&inputs, &pass, &readings);
    }
}
