//! Refuses settings with which no match can be played.

use anyhow::{bail, ensure};
use zeitnot_rules::{ClockUnit, Color};

use super::Settings;
use crate::{Format, NodesBy};

const MAX_GAMES: u64 = 1_000_000_000;
/// A Swiss or a knockout keeps all its pairings.
const MAX_DRAWN_GAMES: u64 = 100_000;

impl Settings {
    pub fn check(&self) -> anyhow::Result<()> {
        ensure!(self.engines.len() >= 2, "a match needs two engines or more; add each with -engine cmd=PATH");
        ensure!(self.schedule.rounds > 0, "-rounds: it must be at least 1");
        ensure!(self.schedule.total() <= MAX_GAMES, "-rounds and -games ask for more than {MAX_GAMES} games");
        if self.schedule.format.is_drawn() {
            self.check_draw()?;
        }
        if let Some(prior_results) = self.prior_results {
            ensure!(
                prior_results.games() <= self.schedule.total(),
                "-config: it has more results than the match has games"
            );
        }
        for (index, entrant) in self.engines.iter().enumerate() {
            for color in [Color::White, Color::Black] {
                let (name, terms) = (&entrant.name, self.terms(index, color));
                if !terms.has_limit() {
                    bail!(
                        "engine {name} has no limit as {color}; give it tc=, st=, nodes= or depth=, as in -each tc=10+0.1"
                    );
                }
                ensure!(terms.clock.is_none() || terms.move_time.is_none(), "engine {name} has both a clock and st=");
            }
            let has_budget = |color| self.terms(index, color).clock_unit() == Some(ClockUnit::Nodes);
            // The engine's `nodestime` would turn a clock in time into nodes as well.
            if entrant.terms.nodes_by == NodesBy::Engine && has_budget(Color::White) != has_budget(Color::Black) {
                bail!("engine {}: nodes-by=engine needs a budget of nodes for both colours", entrant.name);
            }
        }
        Ok(())
    }

    fn check_draw(&self) -> anyhow::Result<()> {
        let schedule = &self.schedule;
        ensure!(self.sprt.is_none(), "-sprt: a Swiss or a knockout cannot be a test");
        ensure!(schedule.total() <= MAX_DRAWN_GAMES, "a Swiss or a knockout has at most {MAX_DRAWN_GAMES} games");
        ensure!(self.prior_results.is_none(), "-config: a Swiss or a knockout cannot go on from a mere score");
        if let Format::Knockout { black_percent } = schedule.format {
            ensure!(schedule.rounds == 1, "-rounds: a knockout has the rounds that it needs; -games sets each tie's");
            for engine in 0..self.engines.len() {
                self.terms(engine, Color::Black).cut_to(black_percent)?;
            }
        }
        Ok(())
    }
}
