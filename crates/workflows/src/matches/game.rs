//! Plays the game with a given number.

use std::time::SystemTime;

use zeitnot_arena::tournament::{FinishedGame, Settings};
use zeitnot_arena::{Adjudication, Fault, Player, Referee, Termination};
use zeitnot_jobs::Job;
use zeitnot_rules::Color;

use super::engines::{EnginePool, ThreadEngines};
use super::openings::Openings;
use super::syzygy::SyzygyAdjudicator;

pub struct GameRunner<'a> {
    pub settings: &'a Settings,
    pub pool: &'a EnginePool,
    pub openings: &'a Openings,
    pub tables: Option<SyzygyAdjudicator>,
}

impl GameRunner<'_> {
    /// An engine's failure is a result; an engine that cannot be used at all is an error.
    pub fn play(&self, engines: &mut ThreadEngines, job: &Job<'_>) -> anyhow::Result<FinishedGame> {
        let (settings, pairing) = (self.settings, self.settings.schedule.pairing(job.number()));
        let entrants = [pairing.white, pairing.black];
        let terms = Color::ALL.map(|color| settings.terms(entrants[color.index()], color));
        let [white, black] = self.pool.for_game(settings, job.number(), engines).inspect_err(|_| {
            job.is_about_to_be_cancelled();
        })?;

        let Settings { draw, resign, max_moves, rules, .. } = *settings;
        let tables = self.tables.as_ref().map(SyzygyAdjudicator::verdicts);
        let adjudication = Adjudication { draw, resign, max_moves, rules, tables };
        let (opening, started) = (self.openings.get(pairing.opening)?, SystemTime::now());
        let record = Referee { adjudication, cancel: job.cancel_flag().clone() }.play(
            &opening,
            Player { engine: &mut *white, terms: &terms[0] },
            Player { engine: &mut *black, terms: &terms[1] },
        );
        self.tables.as_ref().map_or(Ok(()), SyzygyAdjudicator::check)?;

        let mut finished = FinishedGame::new(settings, job.number(), &record, started);
        if let Termination::Forfeit(side, fault) = record.end
            && !matches!(fault, Fault::Flag { hung: false, .. })
        {
            let (loser, transcript) = (entrants[side.index()], side.pick(white, black).transcript());
            if fault.is_fatal() {
                engines.quit(loser);
            }
            // The signal that ends a run can reach an engine first, and that is no fault of the engine's.
            if !(fault.is_fatal() && job.is_about_to_be_cancelled() && job.is_interrupted()) {
                let entrant = &settings.engines[loser];
                finished.failure = Some(self.pool.transcripts.blame(entrant, job.number(), fault, transcript)?);
            }
        }
        entrants.into_iter().filter(|&index| settings.engines[index].restart).for_each(|index| engines.quit(index));
        Ok(finished)
    }
}
