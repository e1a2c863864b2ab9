//! Chooses what stands in for the players: a budget of nodes, or a level.

use zeitnot_rules::TimeControl;

use crate::budgets::Budgets;
use crate::calibration::matching_level;
use crate::clocks::base_seconds;
use crate::ladder::Sample;
use crate::levels::{CurveSource, Curves, ShippedLevels};
use crate::{Basis, Calibration, CostSource, Error, Lab, Measured, Players, TimeCost};

/// Who the players are.
pub enum Strength<'a> {
    /// White's base, as given.
    Nodes(u64),
    /// A calibration of this engine.
    Calibrated(Calibration),
    /// People who were measured before.
    Like(Measured),
    /// People's games, and the clock at which they were played. They get a budget, however weak they are.
    Players(&'a Players, TimeControl),
    /// The same, but below master strength they get a level.
    AnyPlayers(&'a Players, TimeControl),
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
            TimeCost { elo_per_doubling: ShippedLevels::load().elo_per_halving, source: CostSource::LevelSetting };
        self.elo_per_doubling.map_or(setting, TimeCost::given)
    }

    pub(crate) fn level_basis(&self, curves: &Curves, ratings: &[u32], white: &TimeControl) -> Basis {
        let mut basis = curves.basis.clone();
        basis.assume(self.assumed.clone());
        Basis { time_cost: Some(self.level_cost()), ..basis.with_levels(curves, ratings, white) }
    }

    pub(crate) fn budget_basis(&self, lab: &Lab, budgets: &Budgets, white: &TimeControl) -> Result<Basis, Error> {
        let mut basis = Basis { time_cost: self.elo_per_doubling.map(TimeCost::given), ..Basis::of_games(lab)? };
        basis.assume(self.assumed.clone());
        basis.with_budgets(lab, budgets, white)
    }
}

impl StandIn {
    pub fn choose(
        lab: &mut Lab,
        strength: &Strength,
        premises: &Premises,
        white: &TimeControl,
    ) -> Result<StandIn, Error> {
        if !matches!(strength, Strength::Rating(_)) {
            lab.check_player()?;
        }
        let calibrated = |calibration: Calibration| Budgets::new(calibration.nodes_per_second(), Some(calibration));
        let mut budgets = match strength {
            Strength::Rating(rating) => {
                return Ok(StandIn::Levels(Box::new(Curves::at_ratings(lab, &[*rating], premises.curves)?), *rating));
            }
            Strength::Nodes(nodes) => Budgets::new(*nodes as f64 / base_seconds(white), None),
            Strength::Calibrated(calibration) => calibrated(calibration.clone()),
            Strength::Like(measured) => {
                calibrated(Calibration::to(lab, measured.clone(), &Sample::summarised(measured.gains.clone()))?)
            }
            Strength::Players(players, clock) => calibrated(crate::calibrate(lab, players, clock)?),
            Strength::AnyPlayers(players, clock) => {
                let (measured, sample) = Measured::of(lab, players, clock)?;
                let Some(calibration) = Calibration::to_masters(lab, measured.clone(), &sample)? else {
                    let level = matching_level(lab, &sample)?;
                    let curves = Curves::of_players(lab, level, (measured, players.results), premises.curves.games())?;
                    let level = *curves.reach().start();
                    return Ok(StandIn::Levels(Box::new(curves), level));
                };
                calibrated(calibration)
            }
        };
        if let Some(elo) = premises.elo_per_doubling {
            budgets.charge(lab, white, elo)?;
        }
        Ok(StandIn::Budgets(Box::new(budgets)))
    }
}
