//! A sitting: one pupil's puzzles, one after another, with the score so far.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::attempt::{Attempt, AttemptView, Feedback};
use super::choice::{self, Mode, Plan};
use super::homework::Task;
use super::profiles::{self, Profile};
use super::{cards, checks};
use crate::app::App;
use crate::board::read_move;
use crate::error::{Result, require};

pub struct Session {
    id: i64,
    plan: Plan,
    /// None once the sitting is over.
    attempt: Option<Attempt>,
    /// The homework that this attempt is the first try for.
    tasks: Vec<Task>,
    seen: Vec<i64>,
    score: Score,
    /// A timed round's row in the library, and its end.
    round: Option<(i64, Instant)>,
}

#[derive(Clone, Copy, Default, Serialize, TS)]
struct Score {
    solved: u32,
    missed: u32,
    points: u32,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Step {
    Move {
        text: String,
    },
    Hint,
    /// Plays the next move of the solution.
    Show,
    Next,
}

#[derive(Serialize, TS)]
pub struct SessionView {
    id: i64,
    profile: Profile,
    score: Score,
    milliseconds_left: Option<u64>,
    attempt: Option<AttemptView>,
}

impl Session {
    pub fn begin(app: &App, id: i64, plan: Plan) -> Result<Session> {
        let (attempt, tasks, seen, score, round) = Default::default();
        let mut session = Session { id, plan, attempt, tasks, seen, score, round };
        session.next(app)?;
        if let Mode::Timed { seconds } = session.plan.mode {
            let db = app.store.db();
            db.execute(
                "INSERT INTO rounds (profile, seconds, solved) VALUES (?, ?, 0)",
                [session.plan.profile, seconds.into()],
            )?;
            session.round = Some((db.last_insert_rowid(), Instant::now() + Duration::from_secs(seconds.into())));
        }
        Ok(session)
    }

    fn next(&mut self, app: &App) -> Result<()> {
        let rating = profiles::load(app, self.plan.profile)?.rating;
        let asked = Instant::now();
        self.attempt = None;
        while self.attempt.is_none()
            && let Some(id) = choice::next(app, &self.plan, rating, self.score.solved, &self.seen)?
        {
            self.seen.push(id);
            self.attempt = checks::posed(app, id)?.map(|puzzle| Attempt::new(id, puzzle));
        }
        if let Some(attempt) = &mut self.attempt {
            let db = app.store.db();
            self.tasks = Task::open(&db, self.plan.profile, attempt.id)?;
            for task in &self.tasks {
                attempt.has_free_try &= !task.has_tries(&db)?;
            }
        }
        // The time that a check takes is not the pupil's.
        self.round.iter_mut().for_each(|(_, end)| *end += asked.elapsed());
        Ok(())
    }

    fn time_left(&self) -> Option<Duration> {
        self.round.map(|(_, end)| end.saturating_duration_since(Instant::now()))
    }

    pub fn take(&mut self, app: &App, step: Step) -> Result<()> {
        if self.time_left() == Some(Duration::ZERO) {
            self.attempt = None;
        }
        let Some(attempt) = &mut self.attempt else { return Ok(()) };
        require(attempt.feedback != Feedback::Solved || matches!(step, Step::Next), "this puzzle is solved")?;
        let was_missed = attempt.is_missed;
        match step {
            Step::Next => return self.next(app),
            Step::Move { text } => attempt.answer(read_move(&text, attempt.game.position())?)?,
            Step::Hint => drop(attempt.help()?),
            Step::Show => attempt.help().and_then(|right| attempt.answer(right))?,
        }
        let (profile, is_solved) = (self.plan.profile, !attempt.is_missed);
        if let Some(line) = &attempt.last_try {
            self.tasks.iter().try_for_each(|task| task.add_try(&app.store.db(), line))?;
        }
        // A miss is saved at once, so leaving the puzzle does not undo it.
        if was_missed || (is_solved && attempt.feedback != Feedback::Solved) {
            return Ok(());
        }
        self.score.points += app.store.at_once(|db| {
            self.tasks.iter().try_for_each(|task| task.finish(db, is_solved, true))?;
            cards::record(db, profile, attempt.id, &attempt.puzzle, is_solved)
        })?;
        *if is_solved { &mut self.score.solved } else { &mut self.score.missed } += 1;
        if let Some((round, _)) = self.round {
            app.store.db().execute("UPDATE rounds SET solved = ? WHERE id = ?", [self.score.solved.into(), round])?;
        }
        Ok(())
    }

    pub fn view(&self, app: &App) -> Result<SessionView> {
        Ok(SessionView {
            id: self.id,
            profile: profiles::load(app, self.plan.profile)?,
            score: self.score,
            milliseconds_left: self.time_left().map(|left| left.as_millis() as u64),
            attempt: self.attempt.as_ref().map(Attempt::view),
        })
    }
}
