//! Turns a request into settings, with its dialect's defaults.

use std::hash::{BuildHasher, RandomState};

use anyhow::{bail, ensure};
use zeitnot_arena::contest::{Dialect, Settings, TableSettings};
use zeitnot_arena::{Format, NodesBy, Schedule};
use zeitnot_rules::{ClockUnit, Color};
use zeitnot_stats::Sampling;

use super::Request;
use crate::commands::matches::{KIND, entrants};
use crate::exit::UsageError;

/// For a test that is to run until it decides.
const ROUNDS_WITHOUT_END: u64 = 500_000;
const MAX_GAMES: u64 = 1_000_000_000;

impl Request {
    pub fn settings(&self) -> anyhow::Result<Settings> {
        // A journal goes on by the rules that it was started with, which may be from before these two were settings.
        let stored = self.stored_settings()?;
        let rules = stored.as_ref().map(|stored| stored.rules).filter(|&rules| rules == Dialect::Fastchess);
        let rules = rules.unwrap_or(self.dialect);
        let only_after_zeroing = match stored.as_ref().and_then(|stored| stored.tables.as_ref()) {
            Some(tables) => tables.only_after_zeroing,
            None => rules == Dialect::Fastchess,
        };
        let (games, schedule) = (&self.games, self.schedule(rules));
        let output = games.output.unwrap_or(self.dialect);
        let in_pairs = schedule.has_pairs() && games.pairs.unwrap_or(output == Dialect::Fastchess);
        let mut settings = Settings {
            dialect: output,
            rules,
            engines: self.entrants.clone(),
            schedule,
            variant: games.variant,
            openings: games.openings.clone(),
            seed: 0,
            white_tc: self.args.white_tc.clone(),
            black_tc: self.args.black_tc.clone(),
            armageddon: self.args.armageddon,
            draw: games.draw,
            resign: games.resign,
            max_moves: games.max_moves,
            tables: Some(TableSettings { only_after_zeroing, ..games.tables.clone() })
                .filter(|tables| !tables.folders.is_empty()),
            sprt: games.sprt,
            sampling: if in_pairs { Sampling::Pairs } else { Sampling::Games },
            pgn: games.pgn.clone(),
            carried: games.carried,
        };
        for entrant in settings.engines.iter_mut().filter(|entrant| entrant.name.is_empty()) {
            entrant.name = entrants::name_from_command(entrant);
        }
        entrants::make_names_distinct(&mut settings.engines);
        check(&settings).map_err(|error| UsageError(error.to_string()))?;
        if settings.uses_seed() {
            settings.seed = self.seed(stored.as_ref());
        }
        Ok(settings)
    }

    /// cutechess calls an engine what the engine calls itself, which is known once it has been tried out.
    pub fn adopt_own_names(&self, settings: &mut Settings) {
        if self.dialect != Dialect::Cutechess {
            return;
        }
        for (entrant, given) in settings.engines.iter_mut().zip(&self.entrants) {
            if given.name.is_empty() && !entrant.profile.name.is_empty() {
                entrant.name = entrant.profile.name.replace(char::is_control, " ");
            }
        }
        entrants::make_names_distinct(&mut settings.engines);
    }

    fn schedule(&self, order: Dialect) -> Schedule {
        let given = &self.games;
        let usual = if self.dialect == Dialect::Fastchess { 2 } else { 1 };
        let mut games = given.games.unwrap_or(usual);
        let mut rounds = match (given.rounds, given.sprt) {
            (Some(0), Some(_)) => ROUNDS_WITHOUT_END,
            (None, Some(_)) if games <= 2 && order == Dialect::Fastchess => ROUNDS_WITHOUT_END,
            (rounds, _) => rounds.unwrap_or(usual),
        };
        let repeat = given.repeat.unwrap_or(usual.min(games));
        // fastchess reads `-games 100` as 100 rounds of 2. Each round of the PGN is then a pair.
        if self.dialect == Dialect::Fastchess && games > 2 && rounds == 2 && repeat == 2 {
            (rounds, games) = (games, rounds);
        }
        let seeds = usize::try_from(given.seeds.unwrap_or(1)).unwrap_or(usize::MAX);
        Schedule {
            engines: self.entrants.len(),
            format: if given.gauntlet { Format::Gauntlet { seeds } } else { Format::RoundRobin },
            rounds,
            games,
            repeat,
            policy: given.policy,
            swap: !given.no_swap,
            reverse: given.reverse,
            order,
        }
    }

    /// What the journal was started with, if it is a match's and has been started.
    pub fn stored_settings(&self) -> anyhow::Result<Option<Settings>> {
        let manifest = self.args.run.context().run.stored()?.filter(|manifest| manifest.kind() == KIND);
        Ok(manifest.map(|manifest| manifest.settings()).transpose()?)
    }

    fn seed(&self, stored: Option<&Settings>) -> u64 {
        match self.games.seed.or(stored.map(|stored| stored.seed)) {
            Some(seed) => seed,
            // Shards must agree without meeting.
            None if self.args.run.shard.is_some() => 0,
            // Small enough for any reader of JSON.
            None => RandomState::new().hash_one(()) >> 32,
        }
    }
}

fn check(settings: &Settings) -> anyhow::Result<()> {
    ensure!(settings.engines.len() >= 2, "a match needs two engines or more; add each with -engine cmd=PATH");
    ensure!(settings.schedule.rounds > 0, "-rounds: it must be at least 1");
    ensure!(settings.schedule.total() <= MAX_GAMES, "-rounds and -games ask for more than {MAX_GAMES} games");
    if let Some(carried) = settings.carried {
        ensure!(carried.games() <= settings.schedule.total(), "-config: it has more results than the match has games");
    }
    for (index, entrant) in settings.engines.iter().enumerate() {
        for color in [Color::White, Color::Black] {
            let (name, terms) = (&entrant.name, settings.terms(index, color));
            if !terms.has_limit() {
                bail!(
                    "engine {name} has no limit as {color}; give it tc=, st=, nodes= or depth=, as in -each tc=10+0.1"
                );
            }
            ensure!(terms.clock.is_none() || terms.move_time.is_none(), "engine {name} has both a clock and st=");
        }
        let has_budget = |color| settings.terms(index, color).clock_unit() == Some(ClockUnit::Nodes);
        // The engine's `nodestime` would turn a clock in time into nodes as well.
        if entrant.terms.nodes_by == NodesBy::Engine && has_budget(Color::White) != has_budget(Color::Black) {
            bail!("engine {}: nodes-by=engine needs a budget of nodes for both colours", entrant.name);
        }
    }
    Ok(())
}
