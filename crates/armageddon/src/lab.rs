//! Plays and witnesses games as numbered jobs, one round after another.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use zeitnot_analysis::gains::witness_game;
use zeitnot_arena::{Adjudication, End, Fault, Player, Record, Referee, ResignRule, Terms, invent_opening};
use zeitnot_jobs::{Flow, Job, Outcome, Runner};
use zeitnot_protocol::{Control, Engine, EngineError, Limits};
use zeitnot_rules::{Color, Game, Position, San, TimeControl, Variant};

use crate::Error;

pub const WITNESS_NODES: u64 = 10_000;
pub const OPENING_PLIES: usize = 16;
/// People resign such positions, and an engine down to its increment can fail to win them.
pub const RESIGNATION: ResignRule = ResignRule { movecount: 3, score: 800, twosided: true };

type Started = Result<Box<dyn Engine>, EngineError>;

#[derive(Clone, Copy)]
pub struct Engines<'a> {
    /// Starts the engine that stands in for the players.
    pub player: &'a (dyn Fn() -> Started + Sync),
    /// Starts the engine that judges moves and makes up openings.
    pub witness: &'a (dyn Fn() -> Started + Sync),
}

pub struct Lab<'a> {
    runner: Runner,
    engines: Engines<'a>,
    openings: &'a [Game],
    seed: u64,
    next_job: u64,
    tell: &'a dyn Fn(&str),
}

/// One thread's engines, each started when it is first needed.
pub(crate) struct Bench<'a> {
    engines: Engines<'a>,
    openings: &'a [Game],
    seed: u64,
    players: Option<[Box<dyn Engine>; 2]>,
    witness: Option<Box<dyn Engine>>,
}

impl<'a> Lab<'a> {
    /// With no `openings`, each game has one made up for it. `tell` hears how the work is going.
    pub fn new(
        runner: Runner,
        engines: Engines<'a>,
        openings: &'a [Game],
        seed: u64,
        tell: &'a dyn Fn(&str),
    ) -> Lab<'a> {
        Lab { runner, engines, openings, seed, next_job: 0, tell }
    }

    pub(crate) fn openings(&self) -> usize {
        self.openings.len()
    }

    pub(crate) fn tell(&self, news: &str) {
        (self.tell)(news);
    }

    /// An engine that ignores its budget would play the same game at every clock.
    pub(crate) fn check_player(&self) -> Result<(), Error> {
        const ASKED: u64 = 20_000;
        const PATIENCE: Duration = Duration::from_secs(3);
        let mut game = Game::new(Position::start(Variant::Chess));
        // No engine's own book has this line.
        for text in ["a3", "h6", "Ra2", "Rh7"] {
            let played = text.parse::<San>().ok().and_then(|san| san.to_move(game.position()).ok());
            game.play(played.expect("the line is legal"));
        }
        let mut engine = (self.engines.player)()?;
        engine.new_game(Variant::Chess)?;
        let (started, limits) = (Instant::now(), Limits { move_time: Some(PATIENCE), ..Limits::nodes(ASKED) });
        let used = engine.search(&game, &limits, &Control::default(), &mut |_| {})?.nodes.unwrap_or(ASKED);
        let stopped_early = used < ASKED / 10 && started.elapsed() < PATIENCE / 2;
        if stopped_early || used > 5 * ASKED {
            return Err(Error::IgnoresNodes { engine: engine.identity().name.clone(), asked: ASKED, used });
        }
        Ok(())
    }

    /// Does `count` jobs, and gives their results in order. `work` is told each one's place in the round.
    pub(crate) fn round<R: Serialize + DeserializeOwned + Send>(
        &mut self,
        label: &str,
        count: u64,
        work: impl Fn(&mut Bench, &Job, u64) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let (first, mut results) = (self.next_job, Vec::new());
        let Lab { engines, openings, seed, .. } = *self;
        self.next_job += count;
        self.runner.progress().set_message(label);
        let outcome = self.runner.run(
            first..first + count,
            || Ok(Bench { engines, openings, seed, players: None, witness: None }),
            |bench, job| work(bench, job, job.number() - first),
            |done| {
                results.push(done.result);
                Ok(Flow::Continue)
            },
        )?;
        if outcome == Outcome::Complete { Ok(results) } else { Err(Error::Unfinished(outcome)) }
    }
}

impl Bench<'_> {
    fn witness(&mut self) -> Result<&mut dyn Engine, EngineError> {
        let witness = self.witness.take().map_or_else(self.engines.witness, Ok)?;
        Ok(&mut **self.witness.insert(witness))
    }

    pub fn gains(&mut self, job: &Job, game: &Game, book_plies: usize, sides: &[Color]) -> Result<Vec<i16>, Error> {
        let search = (&Limits::nodes(WITNESS_NODES), &Control::cancelled_by(job.cancel_flag()));
        Ok(witness_game(self.witness()?, search, game, book_plies, sides)?)
    }

    /// Plays the job's opening with White's and Black's budgets, for at most `max_moves` more moves each.
    pub fn play(&mut self, job: &Job, budgets: [TimeControl; 2], max_moves: Option<u32>) -> Result<Record, Error> {
        let seed = job.seed(self.seed);
        let opening = match seed.checked_rem(self.openings.len() as u64) {
            Some(index) => self.openings[index as usize].clone(),
            None => invent_opening(self.witness()?, &Game::new(Position::start(Variant::Chess)), OPENING_PLIES, seed)?,
        };
        let [white, black] = match &mut self.players {
            Some(players) => players,
            empty => empty.insert([(self.engines.player)()?, (self.engines.player)()?]),
        };
        let adjudication = Adjudication { resign: Some(RESIGNATION), max_moves, ..Adjudication::default() };
        let (referee, terms) =
            (Referee { adjudication, cancel: job.cancel_flag().clone() }, budgets.map(Terms::with_clock));
        let record = referee.play(
            &opening,
            Player { engine: &mut **white, terms: &terms[0] },
            Player { engine: &mut **black, terms: &terms[1] },
        );
        match &record.end {
            End::Forfeit(_, fault) if !job.is_about_to_be_cancelled() => Err(Error::Forfeit {
                engine: white.identity().name.clone(),
                cause: match fault {
                    Fault::Engine(error) => error.to_string(),
                    Fault::Flag { .. } => "it overran its nodes; it must obey UCI's `go nodes`".to_owned(),
                },
            }),
            _ => Ok(record),
        }
    }
}
