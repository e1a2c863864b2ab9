//! What an answer rests on, as figures and in words.

use serde::Serialize;
use zeitnot_rules::TimeControl;

use crate::budgets::Budgets;
use crate::clocks::{MOVES_A_GAME, budget};
use crate::levels::{Curves, EARLIEST_MOVE, LevelMatch, Origin};
use crate::people::Likeliest;
use crate::worker::{OPENING_PLIES, RESIGNATION};
use crate::{Calibration, Error, GameRunner, Openings, Premises};

/// With fewer openings than this, the answer depends on which they are.
const FEW_OPENINGS: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Basis {
    pub method: Method,
    pub engine: String,
    pub seed: u64,
    /// If the stand-in was a budget that matches some players.
    pub calibration: Option<Calibration>,
    /// If the model of people was matched to some players.
    pub likeliest: Option<Likeliest>,
    /// Whose ratings are meant, if any are.
    pub rating_pool: Option<String>,
    /// If the stand-ins were levels: those nearest to the question, each beside its people.
    pub levels: Vec<LevelMatch>,
    pub time_cost: Option<TimeCost>,
    pub assumptions: Vec<String>,
    /// The ways in which the question lies outside what was measured.
    pub extrapolations: Vec<String>,
}

/// What played the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    People,
    /// An engine on a budget of nodes.
    #[default]
    Published,
    /// An engine's own levels, without clocks.
    Levels,
    /// An engine at the clocks as given.
    Literal,
}

/// What people lose with half the time, or are taken to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TimeCost {
    pub elo_per_doubling: f64,
    /// The 95% interval, if it is a result.
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub source: CostSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CostSource {
    /// What it costs in the games of the model of people.
    People,
    Given,
    /// The default of the levels' option `Elo Per Halving`.
    LevelSetting,
    /// What half the nodes cost the engine in this run's games.
    Engine,
}

impl TimeCost {
    pub fn given(elo_per_doubling: f64) -> TimeCost {
        TimeCost { elo_per_doubling, low: None, high: None, source: CostSource::Given }
    }

    pub fn in_words(self) -> String {
        let (elo, [low, high]) = (self.elo_per_doubling, [self.low, self.high].map(Option::unwrap_or_default));
        let source = match self.source {
            CostSource::People => {
                return format!(
                    "Half the time for {MOVES_A_GAME} moves costs {elo:.0} Elo (95%: {low:.0} to {high:.0})."
                );
            }
            CostSource::Given => "as was given",
            CostSource::LevelSetting => "which is a setting of Zeitnot's levels, and not a finding about people",
            CostSource::Engine => "which is roughly what half the nodes cost the engine in these games",
        };
        format!("Half the time for {MOVES_A_GAME} moves is taken to cost {elo:.0} Elo, {source}.")
    }
}

impl Basis {
    /// What holds for all games that are played by that runner.
    pub(crate) fn of_games(runner: &GameRunner) -> Result<Basis, Error> {
        Ok(Basis::new(runner.engine_name()?, runner.setup.seed, runner.setup.openings))
    }

    pub(crate) fn new(engine: String, seed: u64, openings: &Openings) -> Basis {
        let start = match openings {
            Openings::MadeUp => {
                format!("Each game starts from its own balanced opening of {} moves", OPENING_PLIES / 2)
            }
            Openings::Lines(lines) if lines.len() < FEW_OPENINGS => format!(
                "The games start from the given openings, and with only {} the answer holds for those alone",
                lines.len()
            ),
            Openings::Lines(lines) => format!("The games start from {} given openings, drawn at random", lines.len()),
            Openings::Book { plies, .. } => format!("Each game follows the given book for up to {plies} plies"),
        };
        let games = format!("{start}. A side resigns at {} pawns down.", RESIGNATION.score / 100);
        Basis { engine, seed, assumptions: vec![games], ..Basis::default() }
    }

    /// Puts these before what is assumed already.
    pub(crate) fn assume(&mut self, first: impl IntoIterator<Item = String>) {
        self.assumptions.splice(..0, first);
    }

    pub(crate) fn of_budgets(
        runner: &GameRunner,
        premises: &Premises,
        budgets: &Budgets,
        white: &TimeControl,
    ) -> Result<Basis, Error> {
        let mut basis = Basis { time_cost: premises.elo_per_doubling.map(TimeCost::given), ..Basis::of_games(runner)? };
        basis.assume(premises.assumed.clone());
        let budget = budget(white, budgets.nodes_per_second, 1.0)?;
        let mut list = vec![format!(
            "This is the published method: {} stands in for two equal players, with {budget} for White's clock.",
            basis.engine
        )];
        match &budgets.calibration {
            Some(calibration) => {
                list.push(of_calibration(calibration, &runner.witness_in_words()?));
                basis.check_clock(white, &calibration.players.time_control(), "A second is worth as many nodes");
            }
            None => list.push("That budget was given, and not matched to any players.".to_owned()),
        }
        list.push(match budgets.own_cost {
            Some(own) => format!(
                "Half the nodes cost the engine {:.0} Elo (95%: {:.0} to {:.0}), and Black's budget is set to cost what \
                 the clock costs people. The engine never loses on time.",
                own.value, own.low, own.high
            ),
            None => "Less time hurts people as much as fewer nodes hurt the engine, which never loses on time.".to_owned(),
        });
        list.push(
            "People may draw more or less often than the engine, and more draws mean less time for Black.".to_owned(),
        );
        basis.assume(list);
        basis.assumptions.push(
            match budgets.calibration {
                Some(_) => {
                    "The interval covers the luck of these games and of the calibration's, and no other assumption."
                }
                None => "The interval covers the luck of these games, and none of these assumptions.",
            }
            .to_owned(),
        );
        basis.calibration.clone_from(&budgets.calibration);
        Ok(basis)
    }

    pub(crate) fn of_levels(premises: &Premises, curves: &Curves, ratings: &[u32], white: &TimeControl) -> Basis {
        let mut basis =
            Basis { method: Method::Levels, time_cost: Some(premises.level_cost()), ..curves.basis.clone() };
        basis.assume(premises.assumed.clone());
        let whom = match &curves.origin {
            Origin::Pool(pool) => {
                basis.rating_pool = Some(pool.name.clone());
                basis.extrapolations = pool.extrapolations(ratings, curves.reach(), white);
                format!(
                    "people with {} ratings. For a rating in any other pool, online or national, the answer is an extrapolation",
                    pool.name
                )
            }
            Origin::Players(players) => {
                basis.check_clock(white, &players.time_control(), "The players draw as often");
                format!("{}, who are below master strength", players.in_words())
            }
        };
        basis.assume([
            format!("The levels of {} stand in for {whom}.", basis.engine),
            "Black's shorter clock is played as a lower level. The stand-ins never lose on time, as children often do."
                .to_owned(),
            format!(
                "After move {EARLIEST_MOVE} they agree to a draw when both think the game level, within a margin that \
                 makes equals draw as often as the people do."
            ),
        ]);
        basis.assumptions.push(
            "The interval covers the luck of the games, and any gap between the two draw rates, but not the cost of time."
                .to_owned(),
        );
        basis.levels = curves.matches(ratings);
        basis
    }

    fn check_clock(&mut self, white: &TimeControl, measured: &TimeControl, claim: &str) {
        if white != measured {
            self.extrapolations.push(format!("{claim} at {white} as at {measured}, which is an extrapolation."));
        }
    }
}

fn of_calibration(calibration: &Calibration, witness: &str) -> String {
    let players = &calibration.players;
    let interval = match calibration.nodes_low.zip(calibration.nodes_high) {
        Some((low, high)) => format!("95%: {low} to {high}"),
        None => "too few games for an interval".to_owned(),
    };
    format!(
        "With {} nodes ({interval}) it plays as well as {} did at {}. Their {} moves in {} games lose {:.1} centipawns \
         on average, as judged by {witness}.",
        calibration.nodes,
        players.in_words(),
        players.clock,
        players.gains.moves,
        players.gains.games,
        -players.gains.mean_gain,
    )
}
