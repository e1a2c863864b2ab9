//! Turns a command line into settings, with its dialect's defaults.

use std::hash::{BuildHasher, RandomState};

use zeitnot_arena::tournament::{Dialect, Settings, TableSettings};
use zeitnot_arena::{Format, Schedule};
use zeitnot_stats::Sampling;

use super::command_line::CommandLine;

/// For a test that is to run until it decides.
const ROUNDS_WITHOUT_END: u64 = 500_000;

impl CommandLine {
    /// `stored` is what the journal was started with. The settings have yet to be checked.
    pub fn settings(&self, stored: Option<&Settings>, is_shard: bool) -> Settings {
        // A journal goes on by the rules that it was started with, which may be from before these two were settings.
        let rules = stored.map(|stored| stored.rules).filter(|&rules| rules == Dialect::Fastchess);
        let rules = rules.unwrap_or(self.dialect);
        let only_after_zeroing = match stored.and_then(|stored| stored.tables.as_ref()) {
            Some(tables) => tables.only_after_zeroing,
            None => rules == Dialect::Fastchess,
        };
        let (games, schedule) = (&self.games, self.schedule(rules));
        let output = games.output.unwrap_or(self.dialect);
        let in_pairs = schedule.has_pairs() && games.pairs.unwrap_or(output == Dialect::Fastchess);
        let mut settings = Settings {
            dialect: output,
            rules,
            schedule,
            variant: games.variant,
            openings: games.openings.clone(),
            draw: games.draw,
            resign: games.resign,
            max_moves: games.max_moves,
            tables: Some(TableSettings { only_after_zeroing, ..games.tables.clone() })
                .filter(|tables| !tables.folders.is_empty()),
            sprt: games.sprt,
            sampling: if in_pairs { Sampling::Pairs } else { Sampling::Games },
            pgn: games.pgn.clone(),
            prior_results: games.prior_results,
            ..Settings::new(self.entrants.clone(), 0)
        };
        for entrant in settings.engines.iter_mut().filter(|entrant| entrant.name.is_empty()) {
            entrant.name = entrant.player.command.short_name();
        }
        settings.make_names_distinct();
        if settings.uses_seed() {
            settings.seed = self.seed(stored, is_shard);
        }
        settings
    }

    /// cutechess calls an engine that was given no name what the engine calls itself.
    pub fn self_named(&self) -> Vec<usize> {
        let is_self_named = |&index: &usize| self.dialect == Dialect::Cutechess && self.entrants[index].name.is_empty();
        (0..self.entrants.len()).filter(is_self_named).collect()
    }

    fn schedule(&self, order: Dialect) -> Schedule {
        let given = &self.games;
        let usual = if self.dialect == Dialect::Fastchess { 2 } else { 1 };
        let mut games = given.games.unwrap_or(usual);
        let mut rounds = match (given.rounds, given.sprt) {
            (Some(0), Some(_)) => ROUNDS_WITHOUT_END,
            (None, Some(_)) if games <= 2 && order == Dialect::Fastchess => ROUNDS_WITHOUT_END,
            // As many as leave one winner.
            (None, _) if given.format == Format::Swiss => self.entrants.len().next_power_of_two().ilog2().into(),
            (None, _) if given.format.is_drawn() => 1,
            (rounds, _) => rounds.unwrap_or(usual),
        };
        let repeat = given.repeat.unwrap_or(usual.min(games));
        // fastchess reads `-games 100` as 100 rounds of 2. Each round of the PGN is then a pair.
        if self.dialect == Dialect::Fastchess && games > 2 && rounds == 2 && repeat == 2 && !given.format.is_drawn() {
            (rounds, games) = (games, rounds);
        }
        let seeds = usize::try_from(given.seeds.unwrap_or(1)).unwrap_or(usize::MAX);
        Schedule {
            engines: self.entrants.len(),
            format: if let Format::Gauntlet { .. } = given.format { Format::Gauntlet { seeds } } else { given.format },
            rounds,
            games,
            repeat,
            policy: given.policy,
            swap: !given.no_swap,
            reverse: given.reverse,
            order,
            drawn: Vec::new(),
        }
    }

    /// The one that was given, or the journal's, or else a new one.
    pub fn seed(&self, stored: Option<&Settings>, is_shard: bool) -> u64 {
        match self.games.seed.or(stored.map(|stored| stored.seed)) {
            Some(seed) => seed,
            // Shards must agree without meeting.
            None if is_shard => 0,
            // Small enough for any reader of JSON.
            None => RandomState::new().hash_one(()) >> 32,
        }
    }
}
