//! Plays and judges the games of an experiment that no command has.

use anyhow::Result;
use serde_json::json;
use zeitnot_armageddon::{Error, GameRunner, Players};
use zeitnot_rules::{BareUnit, TimeControl};
use zeitnot_workflows::armageddon::{Plan, PlayersGames, Setup, read_players};
use zeitnot_workflows::{Context, Source};

use crate::corpus::Corpus;

pub const MASTERS: &str = "world-blitz-2017.pgn";
const MASTERS_RATING: u32 = 2750;

pub fn clock(text: &str) -> TimeControl {
    TimeControl::parse(text, BareUnit::Minutes).expect("that is a clock")
}

pub fn blitz() -> TimeControl {
    clock("3+2")
}

impl Corpus {
    pub fn masters_games(&self) -> PlayersGames {
        PlayersGames { source: Source::Path(self.file(MASTERS)), min_elo: Some(MASTERS_RATING), clock: Some(blitz()) }
    }

    pub fn masters(&self) -> Result<Players> {
        read_players(&self.masters_games(), 1, |players| players, &Context::default())
    }

    /// Does some work in the journal of that name, with our own engine as the stand-in and the witness.
    pub fn play<T>(&self, name: &str, seed: u64, work: impl FnOnce(&mut GameRunner) -> Result<T, Error>) -> Result<T> {
        self.play_with(name, &Setup { seed, ..Setup::default() }, work)
    }

    /// The same for work that depends on the model of people.
    pub fn play_people<T>(
        &self,
        name: &str,
        seed: u64,
        work: impl FnOnce(&mut GameRunner) -> Result<T, Error>,
    ) -> Result<T> {
        self.play(&format!("people-{}/{name}", &zeitnot_people::SIGNATURE[..12]), seed, work)
    }

    pub fn play_with<T>(
        &self,
        name: &str,
        setup: &Setup,
        work: impl FnOnce(&mut GameRunner) -> Result<T, Error>,
    ) -> Result<T> {
        Plan::new(setup, &self.cache.context(name))?.play("xtask armageddon", json!({}), work)
    }
}
