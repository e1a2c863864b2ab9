//! Follows a match for whoever may want to look at it. Nothing is worked out until somebody does.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use zeitnot_arena::tournament::{LiveGame, Standings, Summary};

use super::{Event, LiveEvent};

#[derive(Default)]
pub struct Gallery {
    /// Its own, under a lock of their own, so that no game waits while ratings are fitted.
    standings: Mutex<Option<Standings>>,
    games: Mutex<BTreeMap<u64, LiveGame>>,
}

/// A match at one moment.
pub struct Sight {
    pub facts: Vec<(String, String)>,
    pub summary: Summary,
    pub games: Vec<LiveGame>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Gallery {
    /// It must be told of every game, so it cannot follow a shard.
    pub fn take(&self, event: &Event<'_>) {
        match (event, &mut *lock(&self.standings)) {
            (Event::Began(settings), standings) => *standings = Some(Standings::new(settings)),
            (Event::GameFinished { game, .. }, Some(standings)) => standings.add(game.job, &game.result),
            _ => {}
        }
    }

    pub fn see(&self, event: &LiveEvent<'_>) {
        match *event {
            LiveEvent::GameStarted { game, settings, opening } => {
                lock(&self.games).insert(game, LiveGame::new(settings, game, opening));
            }
            LiveEvent::Moved { game, played, record, .. } => {
                lock(&self.games).get_mut(&game).into_iter().for_each(|live| live.play(played, record));
            }
            LiveEvent::GameEnded { game } => drop(lock(&self.games).remove(&game)),
            _ => {}
        }
    }

    /// None while the engines are being tried out.
    pub fn look(&self) -> Option<Sight> {
        let standings = lock(&self.standings);
        let (settings, summary) = standings.as_ref().map(|standings| (standings.settings(), standings.summary()))?;
        let facts = super::result::facts(settings, &summary);
        let facts = facts.into_iter().map(|(label, fact)| (label.to_owned(), fact)).collect();
        Some(Sight { facts, summary, games: lock(&self.games).values().cloned().collect() })
    }
}
