//! Plays and judges games as numbered jobs, one round after another.

use std::io::Write;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use zeitnot_jobs::{Flow, Job, Outcome, Runner, Severity};
use zeitnot_protocol::{Control, Limits, OptionKind, OptionSpec};
use zeitnot_rules::{Game, Position, San, TimeControl, Variant};
use zeitnot_stats::Estimate;

use crate::fair_clock::seconds;
use crate::{Error, GameSetup, Side, Winner, Worker};

pub struct GameRunner<'a> {
    runner: Runner,
    pub(crate) setup: GameSetup<'a>,
    next_job: u64,
    pgn: Option<&'a mut dyn Write>,
}

/// A job's result in the journal. The first journals held no games.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored<R> {
    WithGame { result: R, pgn: String },
    Alone(R),
}

impl<'a> GameRunner<'a> {
    /// Every game is written to `pgn`, in job order.
    pub fn new(runner: Runner, setup: GameSetup<'a>, pgn: Option<&'a mut dyn Write>) -> GameRunner<'a> {
        GameRunner { runner, setup, next_job: 0, pgn }
    }

    pub(crate) fn tell(&self, news: &str) {
        self.runner.progress().say(Severity::Note, news);
    }

    /// `x` is the log of Black's fair base so far, as a share of White's.
    pub(crate) fn tell_of_search(&self, white: &TimeControl, games: usize, x: Estimate) {
        let Estimate { value: fair, low, high } = x.map(|x| seconds(white, x));
        let digits = if fair < 10.0 { 2 } else { 0 };
        self.tell(&format!("After {games} games: {fair:.digits$} s for Black ({low:.digits$} to {high:.digits$})."));
    }

    pub(crate) fn engine_name(&self) -> Result<String, Error> {
        Ok((self.setup.player)()?.identity().name.clone())
    }

    /// Such as "Zeitnot 0.1.0 at depth 8".
    pub(crate) fn witness_in_words(&self) -> Result<String, Error> {
        Ok(format!("{} at {}", (self.setup.witness)()?.identity().name, self.setup.witness_limit))
    }

    /// An option that the stand-in must have for some purpose.
    pub fn option(&self, option: &'static str, purpose: &'static str) -> Result<OptionKind, Error> {
        let engine = (self.setup.player)()?;
        let lacking = |_| Error::Lacks { engine: engine.identity().name.clone(), option, purpose };
        Ok(OptionSpec::find(engine.options(), option).map_err(lacking)?.kind.clone())
    }

    /// An engine that ignores its budget would play the same game at every clock.
    pub(crate) fn check_player(&self) -> Result<(), Error> {
        const ASKED: u64 = 20_000;
        const PATIENCE: Duration = Duration::from_secs(3);
        let mut game = Game::new(Position::start(Variant::Chess));
        // No engine's own book has this line.
        for text in ["a3", "h6", "Ra2", "Rh7"] {
            let played = text.parse::<San>().ok().and_then(|san| san.to_move(game.position()).ok());
            game.play(played.expect("the line is legal"));
        }
        let mut engine = (self.setup.player)()?;
        engine.new_game(Variant::Chess)?;
        let (started, limits) = (Instant::now(), Limits { move_time: Some(PATIENCE), ..Limits::nodes(ASKED) });
        let used = engine.search(&game, &limits, &Control::default(), &mut |_| {})?.nodes.unwrap_or(ASKED);
        let stopped_early = used < ASKED / 10 && started.elapsed() < PATIENCE / 2;
        if stopped_early || used > 5 * ASKED {
            return Err(Error::IgnoresNodes { engine: engine.identity().name.clone(), asked: ASKED, used });
        }
        Ok(())
    }

    /// Does `count` jobs, and gives their results in order. `work` is told each one's place in the round.
    pub fn round<R: Serialize + DeserializeOwned + Send>(
        &mut self,
        label: &str,
        count: u64,
        work: impl Fn(&mut Worker, &Job, u64) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let (first, setup, mut results) = (self.next_job, self.setup, Vec::new());
        self.next_job += count;
        self.runner.progress().set_message(label);
        let outcome = self.runner.run(
            first..first + count,
            || Ok::<_, Error>(Worker::new(setup, label)),
            |worker, job| {
                let result = work(worker, job, job.number() - first)?;
                Ok(match worker.pgn.take() {
                    Some(pgn) => Stored::WithGame { result, pgn },
                    None => Stored::Alone(result),
                })
            },
            |done| {
                if let (Stored::WithGame { pgn, .. }, Some(file)) = (&done.result, &mut self.pgn) {
                    file.write_all(pgn.as_bytes()).map_err(Error::Saving)?;
                }
                let (Stored::WithGame { result, .. } | Stored::Alone(result)) = done.result;
                results.push(result);
                Ok(Flow::Continue)
            },
        )?;
        if outcome == Outcome::Complete { Ok(results) } else { Err(Error::Unfinished(outcome)) }
    }

    /// A round of whole games, of which only the results are wanted.
    pub fn games(
        &mut self,
        label: &str,
        count: u64,
        sides: impl Fn(u64) -> Result<[Side; 2], Error> + Sync,
    ) -> Result<Vec<Winner>, Error> {
        self.round(label, count, |worker, job, index| Ok(worker.play(job, sides(index)?, None)?.outcome.into()))
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use serde_json::Value;

    use super::*;

    /// A result of that round, as a journal of format 1 has it. Nothing in it may go unread.
    pub fn format_1_result<R: Serialize + DeserializeOwned>(round: &str) -> R {
        let fixture: Value = serde_json::from_str(include_str!("../tests/fixtures/results-1.json")).unwrap();
        let stored: Stored<R> = serde_json::from_value(fixture[round].clone()).unwrap();
        assert_eq!(serde_json::to_value(&stored).unwrap(), fixture[round]);
        let (Stored::WithGame { result, .. } | Stored::Alone(result)) = stored;
        result
    }
}
