//! Chooses how an engine stands in for the players: on a budget of nodes, or at a level.

use zeitnot_rules::TimeControl;

use crate::budgets::Budgets;
use crate::calibration::matching_level;
use crate::clocks::base_seconds;
use crate::ladder::Sample;
use crate::levels::{CurveSource, Curves, ShippedLevels};
use crate::{Calibration, CostSource, Error, GameRunner, Measured, Players, TimeCost};

/// Who the players are.
pub enum Strength {
    /// White's base, as given.
    Nodes(u64),
    /// A calibration of this engine.
    Calibrated(Calibration),
    /// People who were measured before.
    Like(Measured),
    /// People's games, and the clock at which they were played. They get a budget, however weak they are.
    Players(Box<Players>, TimeControl),
    /// The same, but below master strength they get a level.
    AnyPlayers(Box<Players>, TimeControl),
    Rating(u32),
}

/// What every question about people takes as given.
#[derive(Clone, Debug)]
pub struct Premises {
    pub elo_per_doubling: Option<f64>,
    pub curves: CurveSource,
    /// What the caller had to assume.
    pub assumed: Vec<String>,
}

pub enum StandIn {
    Budgets(Box<Budgets>),
    /// With the rating to play at.
    Levels(Box<Curves>, u32),
}

impl Premises {
    pub(crate) fn level_cost(&self) -> TimeCost {
        let setting =
            TimeCost { source: CostSource::LevelSetting, ..TimeCost::given(ShippedLevels::load().elo_per_halving) };
        self.elo_per_doubling.map_or(setting, TimeCost::given)
    }
}

impl StandIn {
    pub fn choose(
        runner: &mut GameRunner,
        strength: &Strength,
        premises: &Premises,
        white: &TimeControl,
    ) -> Result<StandIn, Error> {
        if !matches!(strength, Strength::Rating(_)) {
            runner.check_player()?;
        }
        let calibrated = |calibration: Calibration| Budgets::new(calibration.nodes_per_second(), Some(calibration));
        let mut budgets = match strength {
            Strength::Rating(rating) => {
                return Ok(StandIn::Levels(
                    Box::new(Curves::at_ratings(runner, &[*rating], premises.curves)?),
                    *rating,
                ));
            }
            Strength::Nodes(nodes) => Budgets::new(*nodes as f64 / base_seconds(white), None),
            Strength::Calibrated(calibration) => calibrated(calibration.clone()),
            Strength::Like(measured) => {
                calibrated(Calibration::to(runner, measured.clone(), &Sample::summarised(measured.gains.clone()))?)
            }
            Strength::Players(players, clock) => calibrated(crate::calibrate(runner, players, clock)?),
            Strength::AnyPlayers(players, clock) => {
                let (measured, sample) = Measured::of(runner, players, clock)?;
                let Some(calibration) = Calibration::to_masters(runner, measured.clone(), &sample)? else {
                    let level = matching_level(runner, &sample)?;
                    let curves =
                        Curves::of_players(runner, level, (measured, players.results), premises.curves.games())?;
                    let level = *curves.reach().start();
                    return Ok(StandIn::Levels(Box::new(curves), level));
                };
                calibrated(calibration)
            }
        };
        if let Some(elo) = premises.elo_per_doubling {
            budgets.charge(runner, white, elo)?;
        }
        Ok(StandIn::Budgets(Box::new(budgets)))
    }
}
