//! Games of the engine against itself, played once and then judged in several ways.

use std::path::Path;

use zeitnot_analysis::gains::COUNTED_MOVES;
use zeitnot_armageddon::{Error, Side, WitnessLimit, budget};
use zeitnot_jobs::job_seed;
use zeitnot_rules::{BareUnit, Color, Game, Position, TimeControl, Variant};

use super::workshop::Workshop;

/// Some games, each with the sides that count, under the name of their journals.
pub struct Games {
    pub name: String,
    pub games: Vec<(Game, Vec<Color>)>,
}

#[derive(Clone, Copy)]
pub struct Witness<'a> {
    /// For its journals.
    pub name: &'a str,
    pub program: &'a Path,
    pub limit: WitnessLimit,
}

impl Games {
    /// At 3+2 with that base in nodes. A smaller `count` gives the first games of a larger one.
    pub fn of_engine(shop: &Workshop, kind: &str, nodes: u64, count: usize) -> Result<Games, Error> {
        let name = format!("{kind}-{nodes}");
        let side = Side::on_clock(budget(&TimeControl::parse("3+2", BareUnit::Minutes)?, nodes as f64 / 180.0, 1.0)?);
        let played = shop.runner(&name, name.bytes().fold(0, |seed, byte| job_seed(seed, byte.into())), |runner| {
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

    /// A made-up opening ends with move 8, so none of its moves count.
    pub fn gains(&self, shop: &Workshop, witness: Witness) -> Result<Vec<Vec<i16>>, Error> {
        let name = format!("{}-by-{}", self.name, witness.name);
        shop.lab_with(&name, 0, (witness.program, witness.limit), |runner| {
            runner.round(&name, self.games.len() as u64, |worker, job, index| {
                let (game, sides) = &self.games[index as usize];
                worker.gains(job, game, 0, sides)
            })
        })
    }
}
