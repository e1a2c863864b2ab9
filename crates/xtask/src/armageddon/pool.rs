//! Games of the engine against itself, played once and then judged in several ways.

use anyhow::Result;
use zeitnot_analysis::gains::COUNTED_MOVES;
use zeitnot_armageddon::{Side, budget};
use zeitnot_jobs::job_seed;
use zeitnot_rules::{Color, Game, Position, Variant};
use zeitnot_workflows::armageddon::Setup;

use super::games::blitz;
use crate::corpus::Corpus;

/// Some games, each with the sides that count, under the name of their journals.
pub struct Games {
    pub name: String,
    pub games: Vec<(Game, Vec<Color>)>,
}

impl Games {
    /// At 3+2 with that base in nodes. A smaller `count` gives the first games of a larger one.
    pub fn of_engine(corpus: &Corpus, kind: &str, nodes: u64, count: usize) -> Result<Games> {
        let name = format!("{kind}-{nodes}");
        let side = Side::on_clock(budget(&blitz(), nodes as f64 / 180.0, 1.0)?);
        let played = corpus.play(&name, name.bytes().fold(0, |seed, byte| job_seed(seed, byte.into())), |runner| {
            runner.round(&name, count as u64, |worker, job, _| {
                let record = worker.play(job, [side.clone(), side.clone()], Some(*COUNTED_MOVES.end()))?;
                Ok(record.game.moves().iter().map(|played| played.to_bits()).collect::<Vec<u16>>())
            })
        })?;
        let replay = |moves: Vec<u16>| {
            let mut game = Game::new(Position::start(Variant::Chess));
            moves
                .into_iter()
                .for_each(|bits| game.play(game.position().move_from_bits(bits).expect("it was legal before")));
            (game, Color::ALL.to_vec())
        };
        Ok(Games { games: played.into_iter().map(replay).collect(), name })
    }

    /// By the setup's witness, which its journals know by that name. No move of a made-up opening is late enough to count.
    pub fn gains(&self, corpus: &Corpus, witness: &str, setup: &Setup) -> Result<Vec<Vec<i16>>> {
        let name = format!("{}-by-{witness}", self.name);
        corpus.play_with(&name, setup, |runner| {
            runner.round(&name, self.games.len() as u64, |worker, job, index| {
                let (game, sides) = &self.games[index as usize];
                worker.gains(job, game, 0, sides)
            })
        })
    }
}
