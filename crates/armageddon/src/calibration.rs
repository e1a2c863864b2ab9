//! How well some people play, and the budget at which an engine plays as well.

use serde::{Deserialize, Serialize};
use zeitnot_analysis::gains::{GainTally, Gains};
use zeitnot_rules::{BareUnit, TimeControl};

use crate::clocks::base_seconds;
use crate::ladder::{self, Rung};
use crate::{Error, Lab, Players};

/// Some people's play, in the witness's eyes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    pub source: String,
    pub min_elo: Option<u32>,
    /// How many different names they have.
    pub people: usize,
    /// The clock at which they played.
    pub clock: String,
    #[serde(flatten)]
    pub gains: Gains,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    pub players: Measured,
    /// The base budget that matches the players at their clock, and its 95% interval if the games bound one.
    pub nodes: u64,
    pub nodes_low: Option<u64>,
    pub nodes_high: Option<u64>,
    pub ladder: Vec<Rung>,
}

/// The built-in engine's calibration, which `cargo xtask calibrate` writes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shipped {
    /// The `bench` count of the engine that played and witnessed.
    pub bench_nodes: u64,
    pub calibration: Calibration,
}

impl Shipped {
    pub fn load() -> Shipped {
        serde_json::from_str(include_str!("../calibration.json")).expect("the shipped calibration is sound")
    }
}

impl Measured {
    pub(crate) fn of(lab: &mut Lab, players: &Players, clock: &TimeControl) -> Result<Measured, Error> {
        let games = lab.round("judging the players' moves", players.games.len() as u64, |bench, job, index| {
            let taken = &players.games[index as usize];
            bench.gains(job, &taken.game, 0, &taken.sides)
        })?;
        let mut tally = GainTally::default();
        games.iter().for_each(|gains| tally.add_game(gains));
        let source = players.source.clone();
        let gains = tally.gains().ok_or_else(|| {
            Error::Calibration(format!(
                "{source}: fewer than 2 games have an undecided position from move 9 to move 60"
            ))
        })?;
        lab.tell(&format!("The players' moves lose {:.1} centipawns ({} games).", -gains.mean_gain, gains.games));
        Ok(Measured { source, min_elo: players.min_elo, people: players.people(), clock: clock.to_string(), gains })
    }

    pub(crate) fn time_control(&self) -> TimeControl {
        TimeControl::parse(&self.clock, BareUnit::Minutes).expect("a clock reads back as it prints")
    }
}

impl Calibration {
    pub(crate) fn to(lab: &mut Lab, players: Measured) -> Result<Calibration, Error> {
        let matched = ladder::climb(lab, &players.time_control(), &players.gains)?;
        lab.tell(&format!("The engine plays as well as they do with {} nodes.", matched.nodes));
        let (nodes_low, nodes_high) = matched.interval.unzip();
        Ok(Calibration { players, nodes: matched.nodes, nodes_low, nodes_high, ladder: matched.rungs })
    }

    /// What a second on a player's clock is worth.
    pub(crate) fn nodes_per_second(&self) -> f64 {
        self.nodes as f64 / base_seconds(&self.players.time_control())
    }
}
