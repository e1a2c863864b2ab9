//! Has two levels play a position to its end, with the ratings and the clocks that its players had.

use std::ops::RangeInclusive;

use zeitnot_arena::{Adjudication, Fault, Player as Seated, Referee, Termination, Terms};
use zeitnot_jobs::job_seed;
use zeitnot_people::{Pool, Situation};
use zeitnot_players::Player;
use zeitnot_protocol::{Engine, EngineError};
use zeitnot_rules::{BareUnit, Color, Game, Outcome, TimeControl};

const LEVELS: RangeInclusive<u32> = 400..=2800;
/// A master's own nodes would take longer than all the rest of a game's analysis.
const MOST_NODES: u64 = 4500;
const MOST_MOVES: u32 = 120;

/// The pool and the level that play as the mover does at any clock. Lichess's ratings would not, since a rating there
/// means another strength at each speed.
pub fn level_for(situation: Situation) -> (Pool, u32) {
    let steady = if situation.pool == Pool::Lichess { situation.on_chess_com() } else { situation };
    (steady.pool, steady.ratings[0].clamp(*LEVELS.start(), *LEVELS.end()))
}

/// The engines are started when they are first needed.
#[derive(Default)]
pub struct Playouts(Option<[Box<dyn Engine>; 2]>);

impl Playouts {
    pub fn play(&mut self, game: &Game, situation: Situation, seed: u64) -> Result<Outcome, EngineError> {
        let start = || Player::builtin().with("Hash", 1).with("UCI_LimitStrength", true).start();
        let [white, black] = match &mut self.0 {
            Some(engines) => engines,
            empty => empty.insert([start()?, start()?]),
        };
        let seat = |engine: &mut dyn Engine, side: Color| {
            let own = if side == game.position().turn() { situation } else { situation.reversed() };
            let (pool, level) = level_for(own);
            engine.set_option("Rating Pool", pool.name())?;
            engine.set_option("UCI_Elo", &level.to_string())?;
            engine.set_option("Seed", &(job_seed(seed, side.index() as u64) % i32::MAX as u64 + 1).to_string())?;
            // The increment is added before the first move too.
            let clock = own.clocks.map(|it| format!("{:.1}+{:.1}", (it.left[0] - it.increment).max(0.1), it.increment));
            let clock = clock.and_then(|text| TimeControl::parse(&text, BareUnit::Seconds).ok());
            Ok::<_, EngineError>(Terms { clock, nodes: Some(MOST_NODES), ..Terms::default() })
        };
        let terms = [seat(&mut **white, Color::White)?, seat(&mut **black, Color::Black)?];
        let adjudication = Adjudication { max_moves: Some(MOST_MOVES), ..Adjudication::default() };
        let record = Referee { adjudication, ..Referee::default() }.play(
            game,
            Seated { engine: &mut **white, terms: &terms[0] },
            Seated { engine: &mut **black, terms: &terms[1] },
        );
        match record.end {
            Termination::Forfeit(_, Fault::Engine(error)) => Err(error),
            _ => Ok(record.outcome),
        }
    }
}
