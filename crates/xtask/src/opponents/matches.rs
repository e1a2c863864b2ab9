//! Plays matches between settings of the built-in engine.

use std::path::PathBuf;

use anyhow::{Context, Result};
use zeitnot_arena::tournament::{Entrant, OpeningOrder, OpeningSettings, OutputFile, Settings};
use zeitnot_arena::{ResignRule, Terms};
use zeitnot_players::Player;
use zeitnot_stats::tournament::Duel;
use zeitnot_workflows::Unfinished;
use zeitnot_workflows::matches::{self, Request};

use crate::cache::Cache;

/// Ends a game that both sides agree is lost.
pub const RESIGNING: Option<ResignRule> = Some(ResignRule { movecount: 3, score: 700, twosided: true });
/// What the first player is called in the games.
pub const FIRST: &str = "first";

#[derive(clap::Args)]
pub struct Matches {
    /// Balanced openings, as PGN or EPD
    #[arg(long, value_name = "FILE")]
    openings: PathBuf,
    /// The games in each match
    #[arg(long, default_value_t = 200)]
    pub games: u64,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub cache: Cache,
}

/// How the first player did.
pub struct Played {
    duel: Duel,
    pub pgn: PathBuf,
}

/// A match needs a limit, even where a level sets a lower one.
pub fn level(rating: u32) -> (Player, Terms) {
    (
        Player::builtin().at_level(rating).with("Play Like People", false),
        Terms { nodes: Some(100_000_000), ..Terms::default() },
    )
}

impl Played {
    pub fn results(&self) -> String {
        let results = self.duel.encounter.results;
        format!("{}, {}, {}", results.wins, results.draws, results.losses)
    }

    pub fn score(&self) -> String {
        format!("{:.1}%", 100.0 * self.duel.encounter.results.score())
    }

    pub fn elo(&self) -> String {
        match self.duel.elo {
            elo if elo.error.is_finite() => format!("{:+.0} ± {:.0}", elo.value, elo.error),
            _ => "too one-sided to say".to_owned(),
        }
    }
}

impl Matches {
    /// `name` must tell this match from any other of the same length and seed.
    pub fn play(&self, name: &str, sides: [(Player, Terms); 2], resign: Option<ResignRule>) -> Result<Played> {
        let entrants = [FIRST, "second"].into_iter().zip(sides).zip(2 * self.seed..);
        let entrants = entrants.map(|((name, (player, terms)), seed)| {
            Entrant::new(name, player.with("Hash", 1).with("Seed", seed), terms)
        });
        let openings = Some(OpeningSettings { order: OpeningOrder::Random, ..OpeningSettings::new(&self.openings) });
        let usual = Settings::new(entrants.collect(), self.games.div_ceil(2));
        let mut request = Request::new(Settings { openings, seed: self.seed, resign, ..usual });
        let name = format!("{name}-{}-{}", self.games, self.seed);
        let pgn = self.cache.path(&format!("{name}.pgn"));
        (request.run.pgn, request.run.concurrency) = (Some(OutputFile { path: pgn.clone(), append: true }), Some(0));
        let result = matches::play(&request, &self.cache.context(&name), |_| Ok(()))?;
        Unfinished::check(result.outcome?)?;
        Ok(Played { duel: result.summary.tournament.duel.context("no game was played")?, pgn })
    }
}
