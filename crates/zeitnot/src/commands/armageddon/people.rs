//! The flags that say who the players are.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use zeitnot_armageddon::levels::CurveSource;
use zeitnot_armageddon::{Calibration, Players, Premises, Shipped, Strength};
use zeitnot_rules::TimeControl;

use super::flags::{clock, elo_per_doubling, rating};
use super::inputs::{players_digest, read_players};
use super::session::Session;
use crate::exit::{self, UsageError};

#[derive(clap::Args)]
#[command(next_help_heading = "The players")]
pub struct PeopleFlags {
    /// The players' FIDE rating, from 800 to 2800
    #[arg(long, conflicts_with_all = ["players", "min_elo", "players_clock", "nodes"], value_parser = rating)]
    rating: Option<u32>,
    #[command(flatten)]
    pub games: GamesFlags,
    /// White's base budget, to skip calibration; the increment is in the clock's proportion
    #[arg(long, value_name = "N", conflicts_with_all = ["players", "min_elo", "players_clock"], value_parser = clap::value_parser!(u64).range(100..=1_000_000_000_000))]
    nodes: Option<u64>,
    #[command(flatten)]
    cost: CostFlag,
}

#[derive(clap::Args)]
pub struct GamesFlags {
    /// Games by the players whom the clock is for (PGN)
    #[arg(long, value_name = "FILE")]
    pub players: Option<PathBuf>,
    /// Count only the moves of players with at least this rating
    #[arg(long, value_name = "RATING", requires = "players")]
    min_elo: Option<u32>,
    /// The clock of those games [default: their commonest TimeControl tag, or else White's clock]
    #[arg(long, value_name = "CLOCK", requires = "players", value_parser = clock)]
    players_clock: Option<TimeControl>,
}

#[derive(clap::Args)]
pub struct CostFlag {
    /// The Elo that half the time costs people, as `observed` estimates it [default: the stand-in's own]
    #[arg(long, value_name = "ELO", value_parser = elo_per_doubling)]
    elo_per_doubling: Option<f64>,
}

impl CostFlag {
    pub fn premises(&self, session: &mut Session, curves: CurveSource, assumed: Vec<String>) -> Result<Premises> {
        // The levels are given no clock, so their own option would do nothing.
        let sets_option =
            session.flags.engine.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("Elo Per Halving"));
        ensure!(!sets_option, UsageError("here the cost of time is set by --elo-per-doubling".to_owned()));
        session.depends_on(json!({ "elo_per_doubling": self.elo_per_doubling }));
        Ok(Premises { elo_per_doubling: self.elo_per_doubling, curves, assumed })
    }
}

impl GamesFlags {
    /// `prepare` may change how the games are kept.
    pub fn read(&self, session: &mut Session, prepare: fn(Players) -> Players) -> Result<Option<Players>> {
        let Some(path) = &self.players else { return Ok(None) };
        let seed = session.flags.seed;
        let players = read_players(path, |name| prepare(Players::new(name, self.min_elo, seed)), &session.gaps)?;
        session.depends_on(json!({ "players": players_digest(&players) }));
        Ok(Some(players))
    }

    /// The clock of their games, and the sentence that says so if it had to be assumed.
    pub fn clock(&self, session: &mut Session, players: &Players, white: &TimeControl) -> (TimeControl, Vec<String>) {
        const NEARLY_ALL: f64 = 0.9;
        let (clock, why) = match (&self.players_clock, players.usual_clock()) {
            (Some(given), _) => (given.clone(), None),
            (None, Some((tagged, NEARLY_ALL..))) => (tagged, None),
            (None, Some((tagged, share))) => (tagged, Some(format!("{:.0}% of their tags say so", share * 100.0))),
            (None, None) => (white.clone(), Some("it is White's clock, and no tag says otherwise".to_owned())),
        };
        let assumed = why
            .map(|why| format!("The players' games are taken to be at {clock}, since {why}; --players-clock sets it."));
        assumed.iter().for_each(exit::warn);
        session.depends_on(json!({ "players_clock": clock.to_string() }));
        (clock, assumed.into_iter().collect())
    }
}

impl PeopleFlags {
    pub fn are_given(&self) -> bool {
        self.rating.is_some()
            || self.games.players.is_some()
            || self.nodes.is_some()
            || self.cost.elo_per_doubling.is_some()
    }

    pub fn choose<'a>(
        &self,
        session: &mut Session,
        players: Option<&'a Players>,
        white: &TimeControl,
        curves: CurveSource,
    ) -> Result<(Strength<'a>, Premises)> {
        let mut assumed = Vec::new();
        let strength = match (self.rating, self.nodes, players) {
            (Some(rating), ..) => {
                session.depends_on_curves(curves);
                Strength::Rating(rating)
            }
            (_, Some(nodes), _) => Strength::Nodes(nodes),
            (.., Some(players)) => {
                let clock;
                (clock, assumed) = self.games.clock(session, players, white);
                // The first journals gave every player a budget, and must go on as they began.
                if session.flags.engine.engine.as_os_str() == zeitnot_players::BUILTIN && session.may_add("levels")? {
                    session.depends_on(json!({ "levels": true }));
                    Strength::AnyPlayers(players, clock)
                } else {
                    Strength::Players(players, clock)
                }
            }
            (None, None, None) => shipped(session)?,
        };
        session.depends_on(json!({ "rating": self.rating, "nodes": self.nodes }));
        Ok((strength, self.cost.premises(session, curves, assumed)?))
    }
}

fn shipped(session: &mut Session) -> Result<Strength<'static>> {
    let cause = "the shipped players were judged by the usual witness, so another needs --players";
    ensure!(session.flags.has_usual_witness(), UsageError(cause.to_owned()));
    let calibration: Calibration = Shipped::load().calibration;
    session.depends_on(json!({ "shipped_gain": calibration.players.gains.mean_gain }));
    Ok(if session.flags.has_usual_engine() {
        Strength::Calibrated(calibration)
    } else {
        Strength::Like(calibration.players)
    })
}
