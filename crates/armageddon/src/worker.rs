//! One thread's engines, which play and witness a job's game.

use std::fmt;

use zeitnot_analysis::gains::{SideGains, witness_game, witness_whole_game};
use zeitnot_arena::{Adjudication, Fault, GameRecord, Player, Referee, ResignRule, Termination, Terms, invent_opening};
use zeitnot_jobs::{Job, job_seed};
use zeitnot_lookup::Book;
use zeitnot_protocol::{Control, Engine, EngineError, Limits, OptionSpec};
use zeitnot_rules::{Color, Game, Position, TimeControl, Variant};

use crate::levels::agreement;
use crate::{Error, export};

pub const OPENING_PLIES: usize = 16;
/// People resign such positions, and an engine down to its increment can fail to win them.
pub const RESIGNATION: ResignRule = ResignRule { movecount: 3, score: 800, twosided: true };
/// For each move of a level. Ours stop far sooner, but another engine's may search for as long as they are let.
const LEVEL_NODES: u64 = 100_000;

pub type Starter<'a> = &'a (dyn Fn() -> Result<Box<dyn Engine>, EngineError> + Sync);

#[derive(Clone, Copy)]
pub struct GameSetup<'a> {
    /// The engine that stands in for the players.
    pub player: Starter<'a>,
    /// The engine that judges moves.
    pub witness: Starter<'a>,
    pub witness_limit: WitnessLimit,
    /// The engine that makes up openings.
    pub inventor: Starter<'a>,
    pub openings: &'a Openings,
    pub seed: u64,
}

/// For each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WitnessLimit {
    Nodes(u64),
    Depth(u32),
}

impl WitnessLimit {
    pub const USUAL: WitnessLimit = WitnessLimit::Nodes(10_000);

    pub fn limits(self) -> Limits {
        match self {
            WitnessLimit::Nodes(nodes) => Limits::nodes(nodes),
            WitnessLimit::Depth(depth) => Limits::depth(depth),
        }
    }
}

impl fmt::Display for WitnessLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            WitnessLimit::Nodes(nodes) => write!(f, "{nodes} nodes a move"),
            WitnessLimit::Depth(depth) => write!(f, "depth {depth}"),
        }
    }
}

#[derive(Default)]
pub enum Openings {
    /// For engines. People find their own.
    #[default]
    MadeUp,
    /// At least one.
    Lines(Vec<Game>),
    Book {
        book: Book,
        plies: usize,
    },
}

/// How one colour plays a game. All the games of a round must set the same options.
#[derive(Clone, Debug)]
pub struct Side {
    pub(crate) terms: Terms,
    pub(crate) level: Option<u32>,
    /// Whether the model of people plays that level.
    pub(crate) is_person: bool,
    /// A person's, in per cent.
    pace: Option<u32>,
    draw_margin: Option<u32>,
    pub(crate) options: Vec<(&'static str, String)>,
}

impl Side {
    fn new(terms: Terms) -> Side {
        Side { terms, level: None, is_person: false, pace: None, draw_margin: None, options: Vec::new() }
    }

    pub fn on_clock(clock: TimeControl) -> Side {
        Side::new(Terms::with_clock(clock))
    }

    /// It has no clock, so that the machine's speed cannot matter.
    pub fn at_level(rating: u32) -> Side {
        Side { level: Some(rating), ..Side::new(Terms { nodes: Some(LEVEL_NODES), ..Terms::default() }) }
    }

    /// It plays in simulated time, and takes `pace` times as long over a move as most people do.
    pub fn person(rating: u32, pace: Option<f64>, clock: TimeControl) -> Side {
        let pace = pace.map(|pace| (100.0 * pace).round() as u32);
        Side { level: Some(rating), is_person: true, pace, ..Side::on_clock(clock) }
    }

    /// A draw is agreed only if both sides are willing, and then within the smaller margin.
    pub(crate) fn agreeing_within(self, draw_margin: Option<u32>) -> Side {
        Side { draw_margin, ..self }
    }

    pub fn with(mut self, option: &'static str, value: Option<impl ToString>) -> Side {
        self.options.extend(value.map(|value| (option, value.to_string())));
        self
    }

    fn prepare(&self, engine: &mut dyn Engine, seed: u64) -> Result<(), EngineError> {
        if let Some(level) = self.level {
            engine.set_option("UCI_LimitStrength", "true")?;
            engine.set_option("UCI_Elo", &level.to_string())?;
            if OptionSpec::find(engine.options(), "Seed").is_ok() {
                engine.set_option("Seed", &(seed % i32::MAX as u64 + 1).to_string())?;
            }
            if OptionSpec::find(engine.options(), "Play Like People").is_ok() {
                engine.set_option("Play Like People", &self.is_person.to_string())?;
            }
        }
        if let Some(pace) = self.pace {
            engine.set_option("Level Pace", &pace.to_string())?;
        }
        self.options.iter().try_for_each(|(name, value)| engine.set_option(name, value))
    }
}

/// Each engine is started when it is first needed.
pub struct Worker<'a> {
    setup: GameSetup<'a>,
    round: &'a str,
    players: Option<[Box<dyn Engine>; 2]>,
    witness: Option<Box<dyn Engine>>,
    inventor: Option<Box<dyn Engine>>,
    /// The game that the present job has played.
    pub(crate) pgn: Option<String>,
}

fn started<'e>(slot: &'e mut Option<Box<dyn Engine>>, start: Starter) -> Result<&'e mut dyn Engine, EngineError> {
    let engine = slot.take().map_or_else(start, Ok)?;
    Ok(&mut **slot.insert(engine))
}

impl<'a> Worker<'a> {
    pub(crate) fn new(setup: GameSetup<'a>, round: &'a str) -> Worker<'a> {
        Worker { setup, round, players: None, witness: None, inventor: None, pgn: None }
    }

    pub fn witness(&mut self) -> Result<&mut dyn Engine, EngineError> {
        started(&mut self.witness, self.setup.witness)
    }

    /// Of the moves that calibration counts.
    pub fn gains(&mut self, job: &Job, game: &Game, book_plies: usize, sides: &[Color]) -> Result<Vec<i16>, Error> {
        let search = (&self.setup.witness_limit.limits(), &Control::cancelled_by(job.cancel_flag()));
        Ok(witness_game(self.witness()?, search, game, book_plies, sides)?)
    }

    pub fn all_gains(&mut self, job: &Job, game: &Game, book_plies: usize) -> Result<[SideGains; 2], Error> {
        let search = (&self.setup.witness_limit.limits(), &Control::cancelled_by(job.cancel_flag()));
        Ok(witness_whole_game(self.witness()?, search, game, book_plies)?)
    }

    fn opening(&mut self, seed: u64, is_for_people: bool) -> Result<Game, EngineError> {
        let start = Position::start(Variant::Chess);
        match self.setup.openings {
            Openings::Lines(lines) => Ok(lines[(seed % lines.len() as u64) as usize].clone()),
            Openings::Book { book, plies } => Ok(book.walk(start, *plies, seed)),
            Openings::MadeUp if is_for_people => Ok(Game::new(start)),
            Openings::MadeUp => invent_opening(
                started(&mut self.inventor, self.setup.inventor)?,
                &Game::new(start),
                OPENING_PLIES,
                seed,
            ),
        }
    }

    /// Plays on from the job's opening, for at most `max_moves` more moves each.
    pub fn play(&mut self, job: &Job, sides: [Side; 2], max_moves: Option<u32>) -> Result<GameRecord, Error> {
        let seed = job.seed(self.setup.seed);
        let opening = self.opening(seed, sides[0].is_person)?;
        let [white, black] = match &mut self.players {
            Some(players) => players,
            empty => empty.insert([(self.setup.player)()?, (self.setup.player)()?]),
        };
        sides[0].prepare(&mut **white, job_seed(seed, 0))?;
        sides[1].prepare(&mut **black, job_seed(seed, 1))?;
        let draw = sides[0].draw_margin.min(sides[1].draw_margin).map(agreement);
        // People resign by themselves, or play on for a flag.
        let resign = Some(RESIGNATION).filter(|_| !sides[0].is_person);
        let adjudication = Adjudication { draw, resign, max_moves, ..Adjudication::default() };
        let record = Referee { adjudication, cancel: job.cancel_flag().clone() }.play(
            &opening,
            Player { engine: &mut **white, terms: &sides[0].terms },
            Player { engine: &mut **black, terms: &sides[1].terms },
        );
        let engine = &white.identity().name;
        let cause = match &record.end {
            Termination::Forfeit(_, Fault::Engine(error)) => Some(error.to_string()),
            Termination::Forfeit(_, Fault::Flag { hung: true, .. }) => Some("it hung when its time was up".to_owned()),
            // With clocks in time, a loss on time is part of the format.
            Termination::Forfeit(..) if !sides[0].terms.is_timed() => {
                Some("it overran its nodes; it must obey UCI's `go nodes`".to_owned())
            }
            _ => None,
        };
        if let Some(cause) = cause.filter(|_| !job.is_about_to_be_cancelled()) {
            return Err(Error::Forfeit { engine: engine.clone(), cause });
        }
        self.pgn = Some(export::pgn(&record, &sides, engine, self.round, job.number()));
        Ok(record)
    }
}
