//! Puzzle training: profiles, sets, and sittings in which a pupil works through puzzles.

mod attempt;
mod cards;
pub mod checks;
mod choice;
mod examiner;
pub mod profiles;
pub mod progress;
mod session;
pub mod sets;

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;
use ts_rs::TS;

use self::choice::Plan;
use self::session::{Session, SessionView, Step};
use crate::app::App;
use crate::error::{Result, refused};

/// A tab does not say when it is done, so only the latest are kept. All that counts is in the library.
const MOST_SESSIONS: usize = 64;

pub struct Sessions {
    app: Arc<App>,
    open: Mutex<VecDeque<(i64, Arc<Mutex<Session>>)>>,
}

impl Sessions {
    pub fn new(app: &Arc<App>) -> Sessions {
        Sessions { app: app.clone(), open: Mutex::default() }
    }

    pub fn clear(&self) {
        self.open.lock().clear();
    }
}

pub fn start(sessions: &Arc<Sessions>, plan: Plan) -> Result<SessionView> {
    let Sessions { app, open } = &**sessions;
    // By lot, or after a restart an old tab would step into another pupil's session. JavaScript's numbers hold 53 bits.
    let id = rand::random_range(0..1 << 53);
    let session = Session::begin(app, id, plan)?;
    let view = session.view(app)?;
    let mut open = open.lock();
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

pub fn act(sessions: &Arc<Sessions>, SessionStep { session, step }: SessionStep) -> Result<SessionView> {
    let Sessions { app, open } = &**sessions;
    let session = open.lock().iter().find(|(id, _)| *id == session).map(|(_, open)| open.clone());
    let session =
        session.ok_or_else(|| refused("this sitting has ended, and your results are saved; start another"))?;
    let mut session = session.lock();
    session.take(app, step)?;
    session.view(app)
}
