//! How well some people play, and the budget or level at which an engine plays as well.

use serde::{Deserialize, Serialize};
use zeitnot_analysis::gains::{COUNTED_MOVES, Gains};
use zeitnot_rules::{BareUnit, Color, TimeControl};

use crate::clocks::{base_seconds, budget};
use crate::ladder::{BUDGETS, Ladder, Matched, RUNG_GAMES, Sample, Span};
use crate::{Error, GameRunner, Players, Side};

/// Players below this rung are matched by a level where there is one. So small a budget errs as no person does.
const MASTERS_RUNG: u32 = 14;
/// The rating points from one rung of levels to the next.
const LEVEL_STEP: u32 = 200;
const LEVELS: Span = Span { least: 2, first: 8, most: 14 };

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

/// How well the engine played with one budget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rung {
    pub nodes: u64,
    pub games: u64,
    pub moves: u64,
    pub mean_gain: f64,
    pub standard_error: f64,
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

/// The built-in engine's calibration, which `cargo xtask refit` writes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shipped {
    pub calibration: Calibration,
}

impl Shipped {
    pub fn load() -> Shipped {
        serde_json::from_str(include_str!("../calibration.json")).expect("the shipped calibration is sound")
    }
}

/// The budget that matches these players, whose games were at that clock.
pub fn calibrate(runner: &mut GameRunner, players: &Players, clock: &TimeControl) -> Result<Calibration, Error> {
    let (measured, sample) = Measured::of(runner, players, clock)?;
    Calibration::to(runner, measured, &sample)
}

impl Measured {
    pub fn of(runner: &mut GameRunner, players: &Players, clock: &TimeControl) -> Result<(Measured, Sample), Error> {
        let games = runner.round("judging the players' moves", players.games.len() as u64, |worker, job, index| {
            let taken = &players.games[index as usize];
            worker.gains(job, &taken.game, 0, &taken.sides)
        })?;
        let source = players.source.clone();
        let sample = Sample::of(&games).ok_or_else(|| {
            Error::Calibration(format!(
                "{source}: fewer than 2 games have an undecided position from move 9 to move 60"
            ))
        })?;
        let gains = sample.gains.clone();
        runner.tell(&format!("The players' moves lose {:.1} centipawns ({} games).", -gains.mean_gain, gains.games));
        let (min_elo, people, clock) = (players.min_elo, players.people(), clock.to_string());
        Ok((Measured { source, min_elo, people, clock, gains }, sample))
    }

    pub(crate) fn time_control(&self) -> TimeControl {
        TimeControl::parse(&self.clock, BareUnit::Minutes).expect("a clock reads back as it prints")
    }

    /// Such as "the players rated 2750 or more in blitz.pgn".
    pub(crate) fn in_words(&self) -> String {
        let rated = self.min_elo.map(|least| format!(" rated {least} or more")).unwrap_or_default();
        format!("the players{rated} in {}", self.source)
    }
}

/// Climbs by real games. None if the players are below the rung `floor`.
fn climb(
    runner: &mut GameRunner,
    (span, floor): (Span, u32),
    players: &Sample,
    side: impl Fn(u32) -> Result<Side, Error> + Sync,
) -> Result<Option<Matched>, Error> {
    let mut source = |plan: &[u32]| {
        runner.tell(&format!("Calibrating the engine with {} more games.", plan.len()));
        runner.round("calibrating the engine", plan.len() as u64, |worker, job, index| {
            let side = side(plan[index as usize])?;
            let record = worker.play(job, [side.clone(), side], Some(*COUNTED_MOVES.end()))?;
            worker.gains(job, &record.game, record.book_plies(), &Color::ALL)
        })
    };
    let mut ladder = Ladder::new(span, &mut source);
    let middle = ladder.scout(players)?;
    // A scout's few games must not decide for players who are near the floor.
    let is_above = middle >= floor || (middle + 1 == floor && !ladder.is_better(floor, RUNG_GAMES, players)?);
    is_above.then(|| ladder.settle(middle, players)).transpose()
}

/// The level whose moves lose as much as the players' do.
pub(crate) fn matching_level(runner: &mut GameRunner, players: &Sample) -> Result<u32, Error> {
    let matched = climb(runner, (LEVELS, 0), players, |rung| Ok(Side::at_level(rung * LEVEL_STEP)))?;
    let level = (matched.expect("there is no floor").at * f64::from(LEVEL_STEP) / 10.0).round() as u32 * 10;
    runner.tell(&format!("The engine plays as well as they do at level {level}."));
    Ok(level)
}

impl Calibration {
    pub(crate) fn to(runner: &mut GameRunner, players: Measured, sample: &Sample) -> Result<Calibration, Error> {
        Ok(Calibration::above(0, runner, players, sample)?.expect("there is no floor"))
    }

    /// None for players below master strength.
    pub(crate) fn to_masters(
        runner: &mut GameRunner,
        players: Measured,
        sample: &Sample,
    ) -> Result<Option<Calibration>, Error> {
        Calibration::above(MASTERS_RUNG, runner, players, sample)
    }

    fn above(
        floor: u32,
        runner: &mut GameRunner,
        players: Measured,
        sample: &Sample,
    ) -> Result<Option<Calibration>, Error> {
        let clock = players.time_control();
        let side = |rung| Ok(Side::on_clock(budget(&clock, f64::from(1 << rung) / base_seconds(&clock), 1.0)?));
        let Some(matched) = climb(runner, (BUDGETS, floor), sample, side)? else { return Ok(None) };
        let nodes = |log: f64| libm::exp2(log).round() as u64;
        check_reach(&matched)?;
        runner.tell(&format!("The engine plays as well as they do with {} nodes.", nodes(matched.at)));
        let (nodes_low, nodes_high) = matched.interval.map(|(low, high)| (nodes(low), nodes(high))).unzip();
        let rung = |(rung, sample): &(u32, Sample)| {
            let Gains { games, moves, mean_gain, standard_error, .. } = sample.gains;
            Rung { nodes: 1 << rung, games, moves, mean_gain, standard_error }
        };
        let ladder = matched.rungs.iter().map(rung).collect();
        Ok(Some(Calibration { players, nodes: nodes(matched.at), nodes_low, nodes_high, ladder }))
    }

    /// What a second on a player's clock is worth.
    pub fn nodes_per_second(&self) -> f64 {
        self.nodes as f64 / base_seconds(&self.players.time_control())
    }

    /// The standard error of the budget's log. A budget with no interval may be wrong by the ladder's whole reach.
    pub(crate) fn error(&self) -> f64 {
        const LADDER: f64 = 16.0;
        let ratio = self.nodes_low.zip(self.nodes_high).map_or(LADDER, |(low, high)| high as f64 / low.max(1) as f64);
        libm::log(ratio) / (2.0 * zeitnot_stats::Z_95)
    }
}

fn check_reach(matched: &Matched) -> Result<(), Error> {
    let (least, most) = (matched.rungs[0].0, matched.rungs[matched.rungs.len() - 1].0);
    let (lose, nodes, remedy) = match matched.at {
        at if at < f64::from(least - 1) => ("more", 1 << least, "weaker"),
        at if at > f64::from(most + 1) => ("less", 1 << most, "stronger"),
        _ => return Ok(()),
    };
    Err(Error::Calibration(format!(
        "these players' moves lose {lose} than the engine's do with {nodes} nodes a game, so it cannot stand in for \
         them; try a {remedy} --engine"
    )))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ladder::tests::simulate;

    #[test]
    fn players_far_off_the_ladder_are_refused() {
        let check = |hidden| check_reach(&simulate(hidden, 1).unwrap()).map_err(|error| error.to_string());
        assert!(check(7.0).is_err_and(|error| error.contains("weaker --engine")) && check(11.0).is_ok());
        let beyond = Matched { at: 21.0, ..simulate(16.0, 1).unwrap() };
        assert!(check_reach(&beyond).is_err_and(|it| it.to_string().contains("stronger")));
    }
}
