//! Plays the game with a given number.

use std::time::SystemTime;

use zeitnot_arena::tournament::{FinishedGame, Settings};
use zeitnot_arena::{Adjudication, Fault, GameRecord, MoveRecord, Player, Referee, Termination};
use zeitnot_compat::runner::Warning;
use zeitnot_jobs::Job;
use zeitnot_rules::{Game, Move};

use super::engines::{EnginePool, Running, ThreadEngines};
use super::inspector::Inspector;
use super::openings::Openings;
use super::syzygy::SyzygyAdjudicator;
use super::{LiveEvent, Request};

/// The options to set before a game, by its number and the engine's.
pub type GameOptions<'a> = &'a (dyn Fn(u64, usize) -> Vec<(String, String)> + Sync);

pub struct GameRunner<'a> {
    pub request: &'a Request,
    pub settings: &'a Settings,
    pub pool: &'a EnginePool,
    pub openings: &'a Openings,
    pub inspector: &'a Inspector,
    pub tables: Option<&'a SyzygyAdjudicator>,
    pub options: GameOptions<'a>,
}

impl GameRunner<'_> {
    /// An engine's failure is a result; an engine that cannot be used at all is an error.
    pub fn play(&self, engines: &mut ThreadEngines, job: &Job<'_>) -> anyhow::Result<FinishedGame> {
        let (settings, game) = (self.settings, job.number());
        let pairing = settings.schedule.pairing(game);
        let (entrants, opening) = ([pairing.white, pairing.black], self.openings.get(pairing.opening)?);
        self.request.tell(LiveEvent::GameStarted { game, settings, opening: &opening })?;
        let [white, black] = self.pool.for_game(settings, game, engines).inspect_err(|_| {
            job.is_about_to_be_cancelled();
        })?;
        for (running, entrant) in [&mut *white, &mut *black].into_iter().zip(entrants) {
            (self.options)(game, entrant)
                .iter()
                .try_for_each(|(name, value)| running.engine.set_option(name, value))?;
        }
        let started = SystemTime::now();
        let record = self.referee(job, &opening, [white, black]);
        self.tables.map_or(Ok(()), SyzygyAdjudicator::check)?;

        let mut finished = FinishedGame::new(settings, job.number(), &record, started);
        if let Termination::Forfeit(side, fault) = record.end
            && !matches!(fault, Fault::Flag { hung: false, .. })
        {
            let (loser, transcript) = (entrants[side.index()], side.pick(white, black).engine.transcript());
            if fault.is_fatal() {
                engines.quit(loser);
            }
            // The signal that ends a run can reach an engine first, and that is no fault of the engine's.
            if !(fault.is_fatal() && job.is_about_to_be_cancelled() && job.is_interrupted()) {
                let entrant = &settings.engines[loser];
                self.warn(Warning::of_fault(&entrant.name, &fault));
                finished.failure = Some(self.pool.transcripts.blame(entrant, job.number(), fault, transcript)?);
            }
        }
        entrants.into_iter().filter(|&index| settings.engines[index].restart).for_each(|index| engines.quit(index));
        self.request.tell(LiveEvent::GameEnded { game }).map(|()| finished)
    }

    fn referee(&self, job: &Job<'_>, opening: &Game, [white, black]: [&mut Running; 2]) -> GameRecord {
        let (game, &Settings { draw, resign, max_moves, rules, .. }) = (job.number(), self.settings);
        let (names, terms) = (self.settings.players(game), self.settings.terms_in(game));
        let (heard, mut scores) = ([&white.heard, &black.heard], [None; 2]);
        let mut onlooker = |before: &Game, played: Move, record: &mut MoveRecord| {
            let side = before.position().turn().index();
            scores[side] = record.line.as_ref().map(|line| line.score);
            self.inspector.quote(heard[side], record);
            // A search that was broken off may have said anything.
            if !job.is_cancelled() {
                self.warn(self.inspector.check(names[side], heard[side], before, played));
                self.warn(Warning::of_scores(names, scores, before));
            }
            let _ = self.request.tell(LiveEvent::Moved { game, mover: names[side], before, played, record });
        };
        let adjudication =
            Adjudication { draw, resign, max_moves, rules, tables: self.tables.map(SyzygyAdjudicator::verdicts) };
        let players = [(&mut white.engine, &terms[0]), (&mut black.engine, &terms[1])];
        let players = players.map(|(engine, terms)| Player { engine: engine.as_mut(), terms });
        Referee { adjudication, cancel: job.cancel_flag().clone() }.play_before(&mut onlooker, opening, players)
    }

    fn warn(&self, warning: Option<Warning>) {
        if let Some(warning) = warning.filter(|_| self.inspector.warns()) {
            let _ = self.request.tell(LiveEvent::Warning(&warning));
        }
    }
}
