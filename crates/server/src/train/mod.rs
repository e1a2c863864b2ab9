//! Puzzle training: profiles, sets, classes and their homework, and sittings in which a pupil works through puzzles.

pub mod address;
mod attempt;
mod cards;
pub mod checks;
mod choice;
pub mod classes;
mod code;
pub mod editing;
mod examiner;
pub mod handout;
pub mod homework;
pub mod profiles;
pub mod progress;
pub mod results;
mod script;
mod session;
pub mod sets;
mod starter;

use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;
use ts_rs::TS;

pub use self::choice::Plan;
use self::session::{Session, SessionView, Step};
use crate::app::App;
use crate::error::{Result, refused};

/// A tab does not say when it is done, so only each pupil's latest are kept. All that counts is in the library.
const MOST_SESSIONS: usize = 16;

struct Open {
    id: i64,
    profile: i64,
    session: Arc<Mutex<Session>>,
}

pub struct Sessions {
    app: Arc<App>,
    open: Mutex<Vec<Open>>,
}

impl Sessions {
    pub fn new(app: &Arc<App>) -> Sessions {
        Sessions { app: app.clone(), open: Mutex::default() }
    }

    pub fn clear(&self) {
        self.open.lock().clear();
    }

    fn find<T>(&self, id: i64, read: impl Fn(&Open) -> T) -> Result<T> {
        let found = self.open.lock().iter().find(|open| open.id == id).map(read);
        found.ok_or_else(|| refused("this sitting has ended, and your results are saved; start another"))
    }

    pub fn pupil_of(&self, step: &SessionStep) -> Result<i64> {
        self.find(step.session, |open| open.profile)
    }
}

pub fn start(sessions: &Arc<Sessions>, plan: Plan) -> Result<SessionView> {
    let Sessions { app, open } = &**sessions;
    // By lot, or after a restart an old tab would step into another pupil's session. JavaScript's numbers hold 53 bits.
    let id = rand::random_range(0..1 << 53);
    let (profile, session) = (plan.profile, Session::begin(app, id, plan)?);
    let view = session.view(app)?;
    let mut open = open.lock();
    open.push(Open { id, profile, session: Arc::new(Mutex::new(session)) });
    let own: Vec<_> = (0..open.len()).filter(|&index| open[index].profile == profile).collect();
    if own.len() > MOST_SESSIONS {
        open.remove(own[0]);
    }
    Ok(view)
}

#[derive(Deserialize, TS)]
pub struct SessionStep {
    session: i64,
    step: Step,
}

pub fn act(sessions: &Arc<Sessions>, SessionStep { session, step }: SessionStep) -> Result<SessionView> {
    let (app, session) = (&sessions.app, sessions.find(session, |open| open.session.clone())?);
    let mut session = session.lock();
    session.take(app, step)?;
    session.view(app)
}
