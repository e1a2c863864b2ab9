//! Checks, step by step, that an engine speaks the UCI that a match needs.

use std::time::{Duration, Instant};

use zeitnot_rules::{Fen, Game, Position, UciMove, Variant};

use super::Launch;
use crate::{ClockState, Control, Decision, Engine, Limits};

type Checked = Result<(), String>;
type Step = fn(&mut dyn Engine) -> Checked;

/// Every search here is short, so an engine that takes this long has ignored its limit.
const PATIENCE: Duration = Duration::from_secs(10);
const BLACK_TO_MOVE: &str = "r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 5 4";
/// After the moves that go with it, which hold each special kind, Black has one legal move.
const FORCING: (&str, &str) = ("7k/1P1p3p/8/4P3/8/8/8/4K2R w K - 0 1", "e1g1 d7d5 e5d6 h7h5 g1h2 h5h4 f1g1 h4h3 b7b8q");

const STEPS: &[(&str, Step)] = &[
    ("id name", |engine| require(!engine.identity().name.is_empty(), "it sent no id name")),
    ("id author", |engine| require(!engine.identity().author.is_empty(), "it sent no id author")),
    ("ucinewgame and isready", new_game),
    ("position startpos, go with clocks", |engine| search(engine, &start(), clocks(0)).map(drop)),
    ("an info line with a score and a depth", |engine| {
        let line = search(engine, &start(), clocks(0))?.line;
        require(line.is_some_and(|line| line.depth > 0), "no info line had both")
    }),
    ("position fen, Black to move, go with increments", |engine| {
        search(engine, &game(BLACK_TO_MOVE, ""), clocks(100)).map(drop)
    }),
    ("go movestogo", |engine| search(engine, &start(), Limits { moves_to_go: Some(10), ..clocks(0) }).map(drop)),
    ("go movetime", |engine| search(engine, &start(), Limits::move_time(Duration::from_millis(50))).map(drop)),
    ("a second ucinewgame", new_game),
    ("moves with castling, en passant and promotion", |engine| {
        search(engine, &game(FORCING.0, FORCING.1), clocks(0)).map(drop)
    }),
    ("go infinite and stop", |engine| {
        let limits = Limits { infinite: true, ..Limits::default() };
        require(search_for(engine, &start(), limits, PATIENCE / 100)?.1, "it moved before it was stopped")
    }),
];

impl Launch {
    /// Tells `report` of each step, up to the first that fails, and says whether all passed.
    pub fn check_compliance(&self, mut report: impl FnMut(&str, Checked)) -> bool {
        let mut tell = |step: &str, checked: Checked| {
            let passed = checked.is_ok();
            report(step, checked);
            passed
        };
        match self.start() {
            Ok(mut engine) => {
                tell("uci and uciok", Ok(())) && STEPS.iter().all(|(step, check)| tell(step, check(engine.as_mut())))
            }
            Err(error) => tell("uci and uciok", Err(error.to_string())),
        }
    }
}

fn require(holds: bool, otherwise: &str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

fn new_game(engine: &mut dyn Engine) -> Checked {
    engine.new_game(Variant::Chess).map_err(|error| error.to_string())
}

fn start() -> Game {
    Game::new(Position::start(Variant::Chess))
}

fn game(fen: &str, moves: &str) -> Game {
    let fen: Fen = fen.parse().expect("the FEN is sound");
    let mut game = Game::new(fen.to_position(Variant::Chess).expect("the position is legal").0);
    for text in moves.split_whitespace() {
        let named: UciMove = text.parse().expect("the move is well written");
        game.play(named.to_move(game.position()).expect("the move is legal"));
    }
    game
}

fn clocks(increment_ms: u64) -> Limits {
    let clock = ClockState { left: Duration::from_secs(1), increment: Duration::from_millis(increment_ms) };
    Limits { clocks: [Some(clock); 2], ..Limits::default() }
}

fn search(engine: &mut dyn Engine, game: &Game, limits: Limits) -> Result<Decision, String> {
    let (decision, was_stopped) = search_for(engine, game, limits, PATIENCE)?;
    require(!was_stopped, "it went on until it was stopped").map(|()| decision)
}

/// Also says whether the search lasted until it was stopped.
fn search_for(
    engine: &mut dyn Engine,
    game: &Game,
    limits: Limits,
    time: Duration,
) -> Result<(Decision, bool), String> {
    let (control, deadline) = (Control::default(), Instant::now() + time);
    control.set_deadline(deadline);
    let decision = engine.search(game, &limits, &control, &mut |_| {});
    Ok((decision.map_err(|error| error.to_string())?, Instant::now() > deadline))
}
