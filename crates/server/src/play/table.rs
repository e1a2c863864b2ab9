//! A game that is open: every change to it is saved, and then told to its followers and its thinker.

use std::sync::Arc;

use parking_lot::{Condvar, Mutex, MutexGuard};
use rusqlite::params;
use zeitnot_protocol::Control;
use zeitnot_rules::Move;

use super::conclusion::Interruption;
use super::state::Play;
use super::view::GameView;
use crate::app::App;
use crate::error::{Error, Result, refused};
use crate::feed::Changes;
use crate::line::LineView;
use crate::store::games;

/// How much of the mover's time a kill or a power cut can give back.
const MOST_UNSAVED_MILLISECONDS: u64 = 1000;

pub struct Table {
    pub app: Arc<App>,
    pub id: i64,
    pub state: Mutex<State>,
    /// Wakes the thinker.
    pub wake: Condvar,
    pub changes: Changes,
}

pub struct State {
    pub play: Play,
    pub revision: i64,
    /// The time for the next move that the library knows of.
    saved_spent: u64,
    /// The search whose answer is wanted. A change to the game calls it off.
    pub search: Option<Search>,
    pub thinking: Option<LineView>,
    /// Why the game was halted, if nobody asked for that.
    pub trouble: Option<String>,
    /// The next search is to end at once.
    pub is_hurried: bool,
    pub is_closed: bool,
}

pub struct Search {
    pub control: Control,
    /// While it ponders, the move that it expects.
    pub guess: Option<Move>,
}

impl Table {
    pub fn load(app: &Arc<App>, id: i64) -> Result<Table> {
        let stored = games::load(&app.store, id)?;
        let record = stored.play.ok_or_else(|| refused("that game was not played here, so it can only be analysed"))?;
        let play = Play::new(serde_json::from_str(&record)?)?;
        let state = State {
            saved_spent: play.record.spent,
            play,
            revision: stored.revision,
            search: None,
            thinking: None,
            trouble: None,
            is_hurried: false,
            is_closed: false,
        };
        Ok(Table { app: app.clone(), id, state: Mutex::new(state), wake: Condvar::new(), changes: Changes::default() })
    }

    fn settled(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock();
        state.play.settle();
        state
    }

    pub fn play(&self) -> Play {
        self.settled().play.clone()
    }

    pub fn view(&self) -> Result<GameView> {
        let state = self.settled();
        if state.is_closed { Err(Error::Missing("game")) } else { Ok(GameView::new(self.id, &state)) }
    }

    /// `edit` is also given the revision that it changes.
    pub fn change(&self, edit: impl FnOnce(&mut Play, i64) -> Result<()>) -> Result<()> {
        let mut state = self.state.lock();
        let revision = state.revision;
        self.change_locked(&mut state, |play| edit(play, revision))
    }

    /// Nothing changes unless it could be saved.
    pub fn change_locked(&self, state: &mut State, edit: impl FnOnce(&mut Play) -> Result<()>) -> Result<()> {
        if state.is_closed {
            return Err(Error::Missing("game"));
        }
        state.play.settle();
        let mut play = state.play.clone();
        edit(&mut play)?;
        play.entry()?.replace(&self.app.store.db(), self.id, state.revision)?;
        let added = play.game().moves().strip_prefix(state.play.game().moves());
        match &mut state.search {
            Some(search) if search.guess.is_some_and(|guess| added == Some(&[guess])) && play.is_going() => {
                search.guess = None;
                search.control.ponder_hit();
            }
            _ => state.call_off_search(),
        }
        if added.is_none() {
            state.thinking = None;
        }
        state.saved_spent = play.record.spent;
        (state.play, state.revision, state.trouble, state.is_hurried) = (play, state.revision + 1, None, false);
        self.wake.notify_all();
        self.changes.announce();
        Ok(())
    }

    /// Stops the game for a cause that the user should read.
    pub fn halt(&self, state: &mut State, cause: &Error) {
        state.play.settle();
        state.call_off_search();
        (state.play.record.is_halted, state.trouble) = (true, Some(cause.to_string()));
        self.changes.announce();
    }

    /// Lets a flag fall, and now and then saves the running clock.
    pub fn watch_clock(&self) {
        let mut state = self.settled();
        let outcome = if state.play.is_out_of_time() {
            self.change_locked(&mut state, |play| play.interrupt(Interruption::Flag(play.turn().into())))
        } else if state.play.clock_runs() && state.play.record.spent >= state.saved_spent + MOST_UNSAVED_MILLISECONDS {
            self.save_clock(&mut state)
        } else {
            Ok(())
        };
        outcome.unwrap_or_else(|error| self.halt(&mut state, &error));
    }

    pub fn keep_clock(&self) -> Result<()> {
        self.save_clock(&mut self.settled())
    }

    /// This makes no new revision, so a move that is on its way still fits.
    fn save_clock(&self, state: &mut State) -> Result<()> {
        let spent = state.play.record.spent;
        if spent != state.saved_spent && !state.is_closed && state.play.clocks().is_some() {
            let sql = "UPDATE games SET play = json_set(play, '$.spent', ?) WHERE id = ?";
            self.app.store.db().execute(sql, params![spent, self.id])?;
            state.saved_spent = spent;
        }
        Ok(())
    }

    /// Ends the computer's search with a move. If the game is stopped, it goes on.
    pub fn move_now(&self) -> Result<()> {
        let mut state = self.state.lock();
        if state.play.record.is_halted {
            return self.change_locked(&mut state, |play| play.set_halted(false));
        }
        match &state.search {
            Some(Search { control, guess: None }) => control.stop(),
            _ => state.is_hurried = state.play.opponent(state.play.turn()).is_some(),
        }
        self.wake.notify_all();
        Ok(())
    }

    /// Keeps the time that the mover has used, and ends the thinker.
    pub fn close(&self) {
        let mut state = self.settled();
        // All but that time is saved already, and there is nobody left to tell.
        let _ = self.save_clock(&mut state);
        state.call_off_search();
        state.is_closed = true;
        self.wake.notify_all();
        self.changes.announce();
    }
}

impl State {
    fn call_off_search(&mut self) {
        self.search.take().inspect(|search| search.control.stop());
    }
}
