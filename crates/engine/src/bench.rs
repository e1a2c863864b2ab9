//! A fixed set of searches, whose node count identifies the engine and whose time measures the machine.

use std::time::{Duration, Instant};

use zeitnot_protocol::{Control, Engine, EngineError, Limits};
use zeitnot_rules::{Fen, Game, Variant};

pub const DEFAULT_DEPTH: u32 = 13;

/// Openings, middlegames and endings from games that the engine played against itself.
const POSITIONS: &str = include_str!("bench.fen");

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub nodes: u64,
    pub time: Duration,
}

impl Totals {
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64()) as u64
    }
}

pub fn games() -> impl Iterator<Item = Game> {
    POSITIONS.lines().map(|line| {
        let fen: Fen = line.parse().expect("the bench positions are well formed");
        Game::new(fen.to_position(Variant::Chess).expect("the bench positions are legal").0)
    })
}

/// Searches each position afresh. Only the searches are timed.
pub fn run(engine: &mut dyn Engine, limits: &Limits) -> Result<Totals, EngineError> {
    let mut totals = Totals::default();
    for game in games() {
        engine.new_game(Variant::Chess)?;
        let started = Instant::now();
        totals.nodes += engine.search(&game, limits, &Control::default(), &mut |_| {})?.nodes.unwrap_or(0);
        totals.time += started.elapsed();
    }
    Ok(totals)
}
