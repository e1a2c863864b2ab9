//! The thread that owns a table's engines, and has them move and ponder.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::MutexGuard;
use zeitnot_jobs::STACK_BYTES;
use zeitnot_players::offer;
use zeitnot_protocol::{ClockState, Control, Decision, Engine, Limits, Progress};
use zeitnot_rules::{Color, Game, Move};

use super::conclusion::Interruption;
use super::state::Play;
use super::table::{Search, State, Table};
use crate::engines::start_opponent;
use crate::error::{Result, refused};
use crate::library::explorer::habit;
use crate::line::LineView;
use crate::new_game::Timing;
use crate::opponent::Opponent;
use crate::settings::Settings;

/// A move that comes sooner is hard to follow. On a short clock, the pause is a share of what is left.
const PAUSE: Duration = Duration::from_millis(400);
const PAUSES_IN_A_CLOCK: u32 = 200;
/// With no limit at all, an engine would take a move for analysis, and drop its personality and book.
const UNTIL_STOPPED: Duration = Duration::from_secs(24 * 60 * 60);

pub fn spawn(table: Arc<Table>) -> std::io::Result<()> {
    let thinker = move || Thinker { table: &table, engines: [None, None], expected: None }.run();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(thinker).map(drop)
}

struct Thinker<'a> {
    table: &'a Table,
    engines: [Option<Seated>; 2],
    /// The reply that the last search expects, and the revision in which it could be played.
    expected: Option<(Move, i64)>,
}

struct Seated {
    engine: Box<dyn Engine>,
    opponent: Opponent,
    settings: Settings,
}

impl Thinker<'_> {
    fn run(mut self) {
        let mut state = self.table.state.lock();
        while !state.is_closed {
            let (play, turn) = (&state.play, state.play.turn());
            let guess = self.expected.take().filter(|&(_, revision)| revision == state.revision).map(|it| it.0);
            let task = match (play.opponent(turn), play.opponent(!turn)) {
                _ if !play.is_going() => None,
                (Some(opponent), _) => Some((turn, opponent.clone(), None)),
                (None, opponent) => opponent.zip(guess).map(|(opponent, guess)| (!turn, opponent.clone(), Some(guess))),
            };
            match task {
                None => self.table.wake.wait(&mut state),
                Some((color, opponent, guess)) => {
                    if let Err(error) = self.think(&mut state, color, opponent, guess) {
                        self.engines[color.index()] = None;
                        self.table.halt(&mut state, &error);
                    }
                }
            }
        }
    }

    fn think(
        &mut self,
        state: &mut MutexGuard<State>,
        color: Color,
        opponent: Opponent,
        guess: Option<Move>,
    ) -> Result<()> {
        state.play.settle();
        let (table, control, mut game) = (self.table, Control::default(), state.play.game().clone());
        guess.into_iter().for_each(|guess| game.play(guess));
        if game.verdict().is_some() {
            return Ok(());
        }
        let limits = Limits { ponder: guess.is_some(), ..limits(&state.play, color) };
        if std::mem::take(&mut state.is_hurried) {
            control.stop();
        }
        state.search = Some(Search { control: control.clone(), guess });
        table.changes.announce();
        let (started, timing) = (Instant::now(), state.play.record.timing);
        let (decision, Settings { ponders, replies_at_once, .. }) = MutexGuard::unlocked(state, || -> Result<_> {
            if let Opponent::Sparring { player, .. } = &opponent
                && guess.is_none()
                && let Some(usual) = habit(&table.app, player, &game)?
            {
                return Ok((Decision { best: Some(usual), ..Decision::default() }, Settings::load(&table.app)?));
            }
            let seated = self.seat(color, opponent, &game, timing)?;
            let decision =
                seated.engine.search(&game, &limits, &control, &mut |progress| show(table, &game, progress))?;
            Ok((decision, Settings::load(&table.app)?))
        })?;
        let pause = match (timing, limits.clock(color)) {
            (Timing::UntilStopped, _) => UNTIL_STOPPED,
            _ if let Some(time) = decision.thinking_time.filter(|_| !replies_at_once) => time,
            (_, Some(clock)) => PAUSE.min(clock.left / PAUSES_IN_A_CLOCK),
            _ => PAUSE,
        };
        while !control.is_stopped() && !table.wake.wait_until(state, started + pause).timed_out() {}
        if state.search.take().is_some_and(|search| search.guess.is_none()) {
            table.change_locked(state, |play| carry_out(&decision, play))?;
            self.expected = decision.ponder.filter(|_| ponders).map(|guess| (guess, state.revision));
        }
        Ok(())
    }

    /// The engine for that colour, started afresh if its seat or the settings have changed.
    fn seat(&mut self, color: Color, opponent: Opponent, game: &Game, timing: Timing) -> Result<&mut Seated> {
        let (app, slot) = (&self.table.app, &mut self.engines[color.index()]);
        let settings = Settings::load(app)?;
        let kept = slot.take().filter(|it| it.opponent == opponent && it.settings.starts_engines_like(&settings));
        Ok(slot.insert(match kept {
            Some(seated) => seated,
            None => {
                let mut engine = start_opponent(app, &opponent, &settings, game.start().variant())?;
                if let Timing::Armageddon { .. } = timing {
                    offer(&mut *engine, "Armageddon", "true")?;
                }
                Seated { engine, opponent, settings }
            }
        }))
    }
}

fn limits(play: &Play, mover: Color) -> Limits {
    match (play.record.timing, play.clocks()) {
        (_, Some(clocks)) => Limits {
            moves_to_go: clocks[mover.index()].moves_to_go(),
            clocks: clocks.map(|clock| {
                let [left, increment] = [clock.left(), clock.increment()].map(Duration::from_millis);
                Some(ClockState { left, increment })
            }),
            ..Limits::default()
        },
        (Timing::Depth { plies }, _) => Limits::depth(plies),
        (Timing::MoveTime { seconds }, _) => Limits::move_time(Duration::from_secs_f64(seconds)),
        _ => Limits::move_time(UNTIL_STOPPED),
    }
}

fn show(table: &Table, game: &Game, progress: Progress<'_>) {
    let Progress::Line(line) = progress else { return };
    let mut state = table.state.lock();
    if line.rank <= 1 && state.search.as_ref().is_some_and(|search| search.guess.is_none()) {
        state.thinking = Some(LineView::new(line, game.position()));
        table.changes.note();
    }
}

fn carry_out(decision: &Decision, play: &mut Play) -> Result<()> {
    let mover = play.turn().into();
    // Whoever sets up a won position wants to play it out.
    let is_practice = play.game().start().board().occupied().count() < 32 && decision.best.is_some();
    match decision.best {
        _ if play.is_out_of_time() => play.interrupt(Interruption::Flag(mover)),
        _ if decision.resigns && !is_practice => play.interrupt(Interruption::Resignation(mover)),
        Some(best) => {
            play.make(best);
            Ok(())
        }
        None => Err(refused("the engine gave no move")),
    }
}
