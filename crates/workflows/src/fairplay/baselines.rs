//! Finds the baselines for a run, and refuses those that were made with other settings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Context as _;
use zeitnot_analysis::fairplay::{Baseline, Level, Settings, Shipped, is_unclear};
use zeitnot_analysis::scoring::Limit;
use zeitnot_formats::Input;
use zeitnot_players::{Build, Player};

use super::Games;
use crate::pipeline::Judge;
use crate::{Context, UsageError};

/// A baseline is a few thousand bytes.
const LARGEST_FILE: usize = 1 << 20;
const REMEDY: &str = "`zeitnot fairplay baseline` fits one";

pub(super) struct Baselines<'a> {
    games: &'a Games,
    limits: &'a [Limit],
    /// The user's own, which replace the shipped ones.
    given: Vec<(&'a Path, Baseline)>,
    /// Those that suit the engine and one of the limits.
    shipped: Vec<Baseline>,
}

impl<'a> Baselines<'a> {
    pub fn load(paths: &'a [PathBuf], games: &'a Games, limits: &'a [Limit]) -> anyhow::Result<Baselines<'a>> {
        let given = paths.iter().map(|path| Ok((&**path, read(path)?)));
        let given: Vec<_> = given.collect::<anyhow::Result<_>>()?;
        // They are matched by more than a name: the test of drift ties them to this engine.
        let is_ours = given.is_empty() && games.analyst.player == Player::builtin();
        let mut shipped = Shipped::load().baselines;
        shipped.retain(|baseline| is_ours && limits.contains(&baseline.settings.limit));
        Ok(Baselines { games, limits, given, shipped })
    }

    fn all(&self) -> impl Iterator<Item = &Baseline> {
        self.given.iter().map(|(_, baseline)| baseline).chain(&self.shipped)
    }

    /// The pool of every game, if the user has settled that.
    pub fn pool(&self) -> Option<&str> {
        self.games.pool.as_deref().or(self.given.first().map(|(_, baseline)| &*baseline.pool))
    }

    /// Whether a game of that pool is set beside the model of people at that limit.
    pub fn know_people(&self, pool: &str, limit: Limit) -> bool {
        self.all().any(|baseline| baseline.pool == pool && baseline.settings.limit == limit && baseline.knows_people())
    }

    pub fn levels(&self) -> Vec<Level> {
        let at = |limit| self.all().filter(|baseline| baseline.settings.limit == limit).cloned().collect();
        self.limits.iter().map(|&limit| Level { limit, baselines: at(limit) }).collect()
    }

    /// Refuses what cannot be compared, and says what will be missing. `guessed` counts the games of each pool.
    pub fn check(&self, judge: &Judge, context: &Context, guessed: &BTreeMap<String, u64>) -> Result<(), UsageError> {
        let settings: Vec<_> = self
            .limits
            .iter()
            .map(|&limit| Settings::new(&judge.name, &self.games.analyst.player.options, limit))
            .collect();
        let run = settings.iter().map(Settings::to_string).collect::<Vec<_>>().join("; ");
        self.check_given(&settings, judge.build.as_ref().map(Build::digest), &run)?;
        let (unclear, guessed): (Vec<_>, Vec<_>) = guessed.keys().partition(|pool| is_unclear(pool));
        if self.pool().is_none() && !unclear.is_empty() {
            context.warn(
                "the tags do not tell how fast some games were played, so those get no verdict; --pool settles it",
            );
        }
        let has = |pool: &str| self.all().any(|baseline| baseline.pool == pool);
        match self.pool() {
            Some(pool) if !has(pool) => return Err(UsageError(format!("--pool: {}", lack(pool, &run)))),
            Some(pool) if self.games.pool.is_none() && unclear.is_empty() && guessed.iter().all(|it| *it != pool) => {
                context.warn(format_args!(
                    "the baseline is for {pool}, but the games look like {}",
                    list(guessed.into_iter())
                ));
            }
            Some(_) => {}
            None if guessed.iter().all(|pool| has(pool)) => {}
            None => {
                let lack = lack(&list(guessed.into_iter().filter(|pool| !has(pool))), &run);
                context.warn(format_args!(
                    "{lack}. Until then, those games give plain figures, but no rating estimate or verdict"
                ));
            }
        }
        Ok(())
    }

    fn check_given(&self, settings: &[Settings], build: Option<String>, run: &str) -> Result<(), UsageError> {
        for (index, (path, baseline)) in self.given.iter().enumerate() {
            let is_twin = |other: &(&Path, Baseline)| other.1.settings == baseline.settings;
            let cause = match self.pool() {
                _ if !settings.contains(&baseline.settings) => {
                    format!(
                        "it was fitted with {}, but this run uses {run}; use its settings, or {REMEDY} for these",
                        baseline.settings
                    )
                }
                _ if baseline.build.as_ref().zip(build.as_ref()).is_some_and(|(fitted, now)| fitted != now) => format!(
                    "it was fitted with another build of {}: its program, or a file that it reads, has changed; \
                     use that build, or {REMEDY} for this one",
                    baseline.settings.engine
                ),
                Some(pool) if pool != baseline.pool => format!("it is for {}, not {pool}", baseline.pool),
                _ if self.given[..index].iter().any(is_twin) => "another --baseline is for the same limit".into(),
                _ => continue,
            };
            return Err(UsageError(format!("{}: {cause}", path.display())));
        }
        Ok(())
    }
}

fn read(path: &Path) -> anyhow::Result<Baseline> {
    let text = Input::open(path)?.read_to_string(LARGEST_FILE)?;
    Baseline::from_json(&text).with_context(|| path.display().to_string())
}

fn lack(pools: &str, run: &str) -> String {
    let shipped = Shipped::load().baselines;
    let offer = shipped.first().map(|first| {
        let pools = list(shipped.iter().map(|baseline| &baseline.pool));
        format!(" (those that ship are for the built-in engine at {}, without options: {pools})", first.settings.limit)
    });
    format!("there is no baseline for {pools} with {run}{}; {REMEDY}", offer.unwrap_or_default())
}

fn list<'a>(pools: impl Iterator<Item = &'a String>) -> String {
    pools.map(String::as_str).collect::<Vec<_>>().join(", ")
}
