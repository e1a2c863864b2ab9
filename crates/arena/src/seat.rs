//! One side of a game in progress: its limits, its clock, and its thinking on the opponent's time.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread::{Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use zeitnot_jobs::STACK_BYTES;
use zeitnot_protocol::{ClockState, Control, Decision, Engine, EngineError, Limits, Progress};
use zeitnot_rules::{ClockUnit, Color, Game, Move};

use crate::{Clock, Dialect, Fault, MoveRecord, NodesBy, Player, Terms};

/// Engines take a fixed time for a target, not a limit, and so always pass it by a little.
const MOVE_TIME_GRACE: Duration = Duration::from_millis(100);

type Searched = Result<Decision, EngineError>;

pub(crate) struct Seat<'scope> {
    color: Color,
    terms: &'scope Terms,
    rules: Dialect,
    cancel: &'scope Arc<AtomicBool>,
    clock: Option<Clock>,
    /// Away while it ponders.
    engine: Option<&'scope mut dyn Engine>,
    pondering: Option<Pondering<'scope>>,
}

struct Pondering<'scope> {
    guess: Move,
    control: Control,
    thread: ScopedJoinHandle<'scope, (&'scope mut dyn Engine, Searched)>,
}

impl<'scope> Seat<'scope> {
    pub fn new(
        color: Color,
        player: Player<'scope>,
        opening: &Game,
        rules: Dialect,
        cancel: &'scope Arc<AtomicBool>,
    ) -> Self {
        let position = opening.position();
        let has_moved = color == Color::White && position.turn() == Color::Black;
        let first_move = position.fullmove_number().saturating_add(has_moved.into());
        let book_moves = opening.positions().iter().rev().skip(1).filter(|before| before.turn() == color).count();
        let counted = if rules == Dialect::Cutechess { book_moves } else { 0 };
        let clock = player.terms.clock.as_ref().map(|control| Clock::after_book(control, first_move, counted));
        Seat { color, terms: player.terms, rules, cancel, clock, engine: Some(player.engine), pondering: None }
    }

    /// The engine, once it has given up any pondering.
    pub fn engine(&mut self) -> Result<&mut dyn Engine, EngineError> {
        if let Some(pondering) = self.pondering.take() {
            pondering.control.stop();
            match self.rejoin(pondering) {
                // A move that nobody asked for need not be legal.
                Ok(_) | Err(EngineError::IllegalMove { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(self.engine.as_deref_mut().expect("an engine that is not pondering is seated"))
    }

    /// Has the engine choose a move, and charges its clock.
    pub fn think(&mut self, game: &Game, opponent: &Seat<'_>) -> Result<(Decision, MoveRecord), Fault> {
        let limits = self.limits(opponent);
        let hit = self.pondering.take_if(|pondering| game.moves().last() == Some(&pondering.guess));
        // Ending a search on a wrong guess is not charged.
        if hit.is_none() {
            self.engine().map_err(Fault::Engine)?;
        }
        let control = hit.as_ref().map_or_else(|| Control::cancelled_by(self.cancel), |hit| hit.control.clone());
        let start = Instant::now();
        if let Some(deadline) = self.time_allowed().and_then(|allowed| start.checked_add(allowed)) {
            control.set_deadline(deadline);
        }
        let searched = match hit {
            Some(hit) => {
                control.ponder_hit();
                self.rejoin(hit)
            }
            None => self.search(game, &limits, &control),
        };
        // A player who is like a person says how long one would have taken, and nobody waits for that.
        let simulated = searched.as_ref().ok().and_then(|decision| decision.thinking_time);
        let time = simulated.filter(|_| self.clock_in(ClockUnit::Milliseconds).is_some()).unwrap_or(start.elapsed());

        let hung = matches!(searched, Err(EngineError::Stalled { .. }));
        if searched.is_ok() || hung {
            self.charge_time(time).map_err(|overrun| Fault::Flag { overrun, unit: ClockUnit::Milliseconds, hung })?;
        }
        let mut decision = searched.map_err(Fault::Engine)?;
        self.charge_nodes(decision.nodes, limits.nodes)?;
        let clock = self.clock.as_mut().map(|clock| {
            clock.next_move();
            clock.left()
        });
        let record = MoveRecord { line: decision.line.take(), nodes: decision.nodes, time, clock, quoted: Vec::new() };
        Ok((decision, record))
    }

    /// Sets the engine thinking about the position after `guess`, if its terms say so.
    pub fn ponder(&mut self, scope: &'scope Scope<'scope, '_>, game: &Game, guess: Move, opponent: &Seat<'_>) {
        if !self.terms.ponders() {
            return;
        }
        let mut game = game.clone();
        game.play(guess);
        if game.verdict().is_some() {
            return;
        }
        let limits = Limits { ponder: true, ..self.limits(opponent) };
        let control = Control::cancelled_by(self.cancel);
        let (engine, steering) = (self.engine.take().expect("it has just moved"), control.clone());
        let search = move || {
            let searched = engine.search(&game, &limits, &steering, &mut |_| {});
            (engine, searched)
        };
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, search);
        self.pondering = Some(Pondering { guess, control, thread: thread.expect("a thread can be started") });
    }

    fn rejoin(&mut self, pondering: Pondering<'scope>) -> Searched {
        let (engine, searched) = pondering.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.engine = Some(engine);
        searched
    }

    fn search(&mut self, game: &Game, limits: &Limits, control: &Control) -> Searched {
        let budget = self.clock_in(ClockUnit::Nodes).map(|clock| clock.left().saturating_add(clock.delay()));
        let most_nodes = budget.map_or(u64::MAX, |budget| budget.saturating_add(self.terms.node_margin));
        self.engine()?.search(game, limits, control, &mut |progress| {
            if matches!(progress, Progress::Line(line) if line.nodes > most_nodes) {
                control.stop();
            }
        })
    }

    fn clock_in(&self, unit: ClockUnit) -> Option<&Clock> {
        self.clock.as_ref().filter(|clock| clock.unit() == unit)
    }

    fn limits(&self, opponent: &Seat<'_>) -> Limits {
        let Terms { depth, nodes, move_time, nodes_by, .. } = *self.terms;
        let mut limits = Limits { depth, nodes, move_time, ..Limits::default() };
        let Some(clock) = &self.clock else { return limits };
        if clock.unit() == ClockUnit::Nodes && nodes_by == NodesBy::Runner {
            limits.nodes = Some(clock.share().min(nodes.unwrap_or(u64::MAX)));
            return limits;
        }
        // Protocols know no delay. It is shown as an increment that has been added already.
        let state = |clock: &Clock| ClockState {
            left: Duration::from_millis(clock.left().saturating_add(clock.delay())),
            increment: Duration::from_millis(clock.increment() + clock.delay()),
        };
        limits.clocks[self.color.index()] = Some(state(clock));
        limits.clocks[opponent.color.index()] = Some(state(opponent.clock_in(clock.unit()).unwrap_or(clock)));
        limits.moves_to_go = clock.moves_to_go();
        limits
    }

    fn move_time_allowed(&self) -> Option<Duration> {
        self.terms.move_time.map(|time| time.saturating_add(MOVE_TIME_GRACE).saturating_add(self.terms.time_margin))
    }

    fn time_allowed(&self) -> Option<Duration> {
        let on_clock = self.clock_in(ClockUnit::Milliseconds).map(|clock| {
            // The clock shows whole milliseconds, rounded down.
            let left = clock.left().saturating_add(clock.delay() + 1);
            Duration::from_millis(left).saturating_add(self.terms.time_margin)
        });
        on_clock.into_iter().chain(self.move_time_allowed()).min()
    }

    /// Fails with the milliseconds of an overrun.
    fn charge_time(&mut self, time: Duration) -> Result<(), u64> {
        let milliseconds = |nanoseconds: u128| u64::try_from(nanoseconds.div_ceil(1_000_000)).unwrap_or(u64::MAX);
        if let Some(clock) = self.clock.as_mut().filter(|clock| clock.unit() == ClockUnit::Milliseconds) {
            let overrun = clock.charge(time.as_nanos());
            if overrun > self.terms.time_margin.as_nanos() {
                return Err(milliseconds(overrun));
            }
            // In cutechess the margin is for the whole game, not for each move.
            if self.rules != Dialect::Cutechess {
                clock.forgive_debt();
            }
        }
        match self.terms.move_time.zip(self.move_time_allowed()) {
            Some((target, allowed)) if time > allowed => Err(milliseconds((time - target).as_nanos())),
            _ => Ok(()),
        }
    }

    fn charge_nodes(&mut self, reported: Option<u64>, share: Option<u64>) -> Result<(), Fault> {
        let Some(clock) = self.clock.as_mut().filter(|clock| clock.unit() == ClockUnit::Nodes) else { return Ok(()) };
        let unsaid = Fault::Engine(EngineError::Unsupported("keep its own node budget, as it reports no nodes"));
        let overrun = clock.charge(reported.or(share).ok_or(unsaid)?.into());
        if overrun > self.terms.node_margin.into() {
            return Err(Fault::Flag { overrun: overrun as u64, unit: ClockUnit::Nodes, hung: false });
        }
        // An engine that shares out its own nodes keeps its debt, or it could live on the margin.
        if self.terms.nodes_by == NodesBy::Runner {
            clock.forgive_debt();
        }
        Ok(())
    }
}

impl Drop for Seat<'_> {
    /// A search left pondering would keep the game's threads from ever ending.
    fn drop(&mut self) {
        if let Some(pondering) = &self.pondering {
            pondering.control.stop();
        }
    }
}
