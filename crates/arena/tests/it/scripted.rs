//! An engine that plays the moves that it is given.

use std::collections::VecDeque;
use std::time::Duration;

use zeitnot_protocol::{Control, Decision, Engine, EngineError, Identity, Limits, Line, OptionSpec, Progress, Score};
use zeitnot_rules::{Game, San, Variant};

#[derive(Default)]
pub struct Scripted {
    /// Each a move, perhaps with `/` and the reply that it expects. It resigns when they run out.
    moves: VecDeque<String>,
    pub score: i32,
    pub nodes: u64,
    pub pause: Duration,
    pub searches: Vec<Limits>,
    identity: Identity,
}

impl Scripted {
    pub fn new(moves: &str) -> Scripted {
        Scripted { moves: moves.split_whitespace().map(str::to_owned).collect(), ..Scripted::default() }
    }

    pub fn scoring(self, score: i32) -> Scripted {
        Scripted { score, ..self }
    }

    pub fn spending(self, nodes: u64) -> Scripted {
        Scripted { nodes, ..self }
    }
}

impl Engine for Scripted {
    fn identity(&self) -> &Identity {
        &self.identity
    }

    fn options(&self) -> &[OptionSpec] {
        &[]
    }

    fn set_option(&mut self, name: &str, _: &str) -> Result<(), EngineError> {
        OptionSpec::find(&[], name).map(drop)
    }

    fn new_game(&mut self, _: Variant) -> Result<(), EngineError> {
        Ok(())
    }

    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        _: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, EngineError> {
        self.searches.push(limits.clone());
        while limits.ponder && !control.is_ponder_hit() {
            if control.is_stopped() {
                return Ok(Decision::default());
            }
            std::thread::yield_now();
        }
        let Some(text) = self.moves.pop_front() else { return Ok(Decision { resigns: true, ..Decision::default() }) };
        std::thread::sleep(self.pause);
        let mut game = game.clone();
        let mut moves = text.split('/').map(|san| {
            let next = san.parse::<San>().unwrap().to_move(game.position()).unwrap();
            game.play(next);
            next
        });
        let line = Some(Line { depth: 1, score: Score::Centipawns(self.score), ..Line::default() });
        Ok(Decision { best: moves.next(), ponder: moves.next(), line, nodes: Some(self.nodes), ..Decision::default() })
    }
}
