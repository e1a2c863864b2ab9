//! Working out how a game ended, which UCI never tells an engine.

use zeitnot_rules::{Color, Game, Move, Outcome};

use crate::Decision;

/// A game that stops after two scores this far from level, in centipawns, was resigned or adjudicated.
const DECISIVE: i32 = 600;

/// The game that the engine is playing, as far as it has seen it.
#[derive(Default)]
pub(super) struct Play {
    game: Option<Game>,
    /// The reply that it expects to its last move.
    expected: Option<Move>,
    /// Who was winning by each of its last two searches.
    leaders: [Option<Color>; 2],
}

impl Play {
    fn leads_to(&self, later: &Game) -> bool {
        self.game.as_ref().is_some_and(|game| game.start() == later.start() && later.moves().starts_with(game.moves()))
    }

    /// Notes the engine's move.
    pub fn add(&mut self, before: &Game, decision: &Decision) {
        let Some(best) = decision.best else { return };
        let (mut game, mover) = (before.clone(), before.position().turn());
        let score = decision.line.as_ref().map_or(0, |line| line.score.clamped(DECISIVE));
        let leader = (score.abs() == DECISIVE).then_some(if score > 0 { mover } else { !mover });
        let leaders = [self.leaders[1].filter(|_| self.leads_to(before)), leader];
        game.play(best);
        *self = Play { game: Some(game), expected: decision.ponder, leaders };
    }

    /// Notes a position that was sent, if it ends the game. Some programs show the engine that last one.
    pub fn follow(&mut self, sent: &Game) {
        if self.leads_to(sent) && sent.verdict().is_some() {
            self.game = Some(sent.clone());
        }
    }

    /// The game and its result, if the board or the engine's last thoughts leave little doubt.
    pub fn ending(self) -> Option<(Game, Outcome)> {
        let mut game = self.game?;
        if game.verdict().is_none() {
            // An engine is seldom shown the move that ends the game.
            self.expected.filter(|&reply| game.position().is_legal(reply)).inspect(|&reply| game.play(reply));
        }
        let by_scores = self.leaders[0].filter(|_| self.leaders[0] == self.leaders[1]).map(Outcome::Win);
        let outcome = game.verdict().map(|verdict| verdict.outcome).or(by_scores)?;
        Some((game, outcome))
    }
}
