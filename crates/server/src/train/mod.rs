//! Puzzle training: profiles, sets, and sittings in which a pupil works through puzzles.

mod attempt;
mod cards;
pub mod checks;
mod choice;
pub mod profiles;
pub mod progress;
mod session;
pub mod sets;

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;
use ts_rs::TS;
use zeitnot_engine::Builtin;
use zeitnot_protocol::Control;
use zeitnot_puzzles::{Examiner, Settings};

use self::choice::Plan;
use self::session::{Session, SessionView, Step};
use crate::app::App;
use crate::error::{Result, refused};

/// For the first search of what the mate solver cannot prove. A doubt is settled by longer ones.
const NODES: u64 = 150_000;
/// A tab does not say when it is done, so only the latest are kept. All that counts is in the library.
const MOST_SESSIONS: usize = 64;

#[derive(Default)]
pub struct Sessions(Mutex<VecDeque<(i64, Arc<Mutex<Session>>)>>);

impl Sessions {
    pub fn clear(&self) {
        self.0.lock().clear();
    }
}

pub fn start(app: &Arc<App>, plan: Plan) -> Result<SessionView> {
    // By lot, or after a restart an old tab would step into another pupil's session. JavaScript's numbers hold 53 bits.
    let id = rand::random_range(0..1 << 53);
    let session = Session::begin(app, id, plan)?;
    let view = session.view(app)?;
    let mut open = app.sessions.0.lock();
    open.push_back((id, Arc::new(Mutex::new(session))));
    if open.len() > MOST_SESSIONS {
        open.pop_front();
    }
    Ok(view)
}

#[derive(Deserialize, TS)]
pub struct SessionStep {
    session: i64,
    step: Step,
}

pub fn act(app: &Arc<App>, SessionStep { session, step }: SessionStep) -> Result<SessionView> {
    let session = app.sessions.0.lock().iter().find(|(id, _)| *id == session).map(|(_, open)| open.clone());
    let session =
        session.ok_or_else(|| refused("this sitting has ended, and your results are saved; start another"))?;
    let mut session = session.lock();
    session.take(app, step)?;
    session.view(app)
}

/// With our own engine, whatever the settings, so that every pupil is judged alike.
fn examine<T>(nodes: u64, control: &Control, work: impl FnOnce(&mut Examiner<'_>) -> T) -> T {
    work(&mut Examiner::new(&mut Builtin::new(), Settings::nodes(nodes), control))
}
