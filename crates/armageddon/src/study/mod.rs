//! The published method, step by step. `docs/methods/armageddon-study.md` describes it.

mod histogram;
mod matching;
mod network;

use serde::Serialize;
use zeitnot_rules::TimeControl;
use zeitnot_stats::{Estimate, FittedLine};

pub use self::histogram::Histogram;
use self::matching::{LadderGame, Matching, PlayersGame};
pub use self::matching::{Matches, Moves, NetworkFigures, Pairing, PlayerScores};
use crate::budgets::propagated_error;
use crate::clocks::{as_text, base_seconds, budget};
use crate::worker::OPENING_PLIES;
use crate::{Basis, Error, GameRunner, Players, Resampler, Results, Side};

/// Black's budgets are this many, a quarter of a doubling apart, up to White's.
const GRID: i32 = 9;

pub struct Plan<'a> {
    /// Read [`Players::with_endings`].
    pub players: &'a Players,
    /// Theirs, and White's.
    pub clock: TimeControl,
    /// At least three, rising.
    pub budgets: Vec<u64>,
    /// Double round robins; at least three.
    pub rounds: u64,
    /// At each of Black's budgets.
    pub grid_games: u64,
    pub assumed: Vec<String>,
}

/// A line in the natural log of a budget.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fit {
    pub slope: f64,
    pub intercept: f64,
    /// Its height at each budget that was fitted.
    pub band: Vec<Estimate>,
    /// Where it is one half.
    pub nodes: Estimate,
    /// Whether that is among the budgets.
    pub is_inside: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GridPoint {
    pub black_nodes: u64,
    #[serde(flatten)]
    pub results: Results,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Study {
    #[serde(serialize_with = "as_text")]
    pub white_clock: TimeControl,
    pub white_seconds: f64,
    /// With the error of every step.
    pub black_seconds: f64,
    pub black_seconds_low: f64,
    pub black_seconds_high: f64,
    pub white_nodes: u64,
    pub black_nodes: u64,
    pub source: String,
    pub budgets: Vec<u64>,
    pub ladder_games: usize,
    /// One for each budget.
    pub histograms: Vec<Histogram>,
    pub players_histogram: Histogram,
    pub pairings: Vec<Pairing>,
    pub network: NetworkFigures,
    pub players: Vec<PlayerScores>,
    /// Of all the players' moves together, against each budget.
    pub mean_scores: Vec<f64>,
    pub players_fit: Fit,
    pub matches: [Matches; 2],
    pub grid: Vec<GridPoint>,
    pub grid_fit: Fit,
    /// The grid's.
    pub games: u64,
    #[serde(flatten)]
    pub basis: Basis,
}

impl Plan<'_> {
    /// The clock's proportions at that base, of which Black has a share.
    fn side(&self, nodes: f64, share: f64) -> Result<Side, Error> {
        Ok(Side::on_clock(budget(&self.clock, nodes / base_seconds(&self.clock), share)?))
    }

    fn ladder(&self, runner: &mut GameRunner) -> Result<Vec<LadderGame>, Error> {
        let size = self.budgets.len();
        runner.round("playing the ladder", self.rounds * (size * size) as u64, |worker, job, index| {
            let rungs = [index as usize % size, index as usize / size % size];
            let [white, black] = rungs.map(|rung| self.side(self.budgets[rung] as f64, 1.0));
            let record = worker.play(job, [white?, black?], None)?;
            let gains = worker.all_gains(job, &record.game, record.book_plies())?;
            Ok(LadderGame { rungs, winner: record.outcome.into(), gains })
        })
    }

    fn witness_players(&self, runner: &mut GameRunner) -> Result<Vec<PlayersGame>, Error> {
        let games = &self.players.games;
        let gains = runner.round("judging the players' moves", games.len() as u64, |worker, job, index| {
            worker.all_gains(job, &games[index as usize].game, OPENING_PLIES)
        })?;
        let sides = games.iter().zip(gains).map(|(game, gains)| {
            game.sides.iter().map(|side| (game.names[side.index()].clone(), gains[side.index()].clone())).collect()
        });
        Ok(sides.collect())
    }

    fn grid(&self, runner: &mut GameRunner, nodes: f64) -> Result<Vec<GridPoint>, Error> {
        let shares: Vec<f64> = (1 - GRID..=0).map(|step| libm::exp2(f64::from(step) / 4.0)).collect();
        let winners = runner.games("playing the grid for Black", GRID as u64 * self.grid_games, |index| {
            Ok([self.side(nodes, 1.0)?, self.side(nodes, shares[(index / self.grid_games) as usize])?])
        })?;
        let points = shares.iter().zip(winners.chunks(self.grid_games as usize)).map(|(share, winners)| GridPoint {
            black_nodes: (nodes * share).round() as u64,
            results: winners.iter().copied().collect(),
        });
        Ok(points.collect())
    }
}

fn fit_grid(grid: &[GridPoint]) -> Fit {
    let line = |results: &mut dyn FnMut(Results) -> Results| {
        let point =
            |point: &GridPoint| (libm::log(point.black_nodes as f64), results(point.results).white_share().value, 1.0);
        FittedLine::least_squares(grid.iter().map(point).collect::<Vec<_>>().into_iter()).expect("the budgets differ")
    };
    let resampled = Resampler::repeat(|resampler| line(&mut |results| results.resampled(resampler)));
    Fit::of(line(&mut |results| results), &resampled, &grid.iter().map(|point| point.black_nodes).collect::<Vec<_>>())
}

pub fn run(runner: &mut GameRunner, plan: &Plan) -> Result<Study, Error> {
    runner.check_player()?;
    let players = plan.witness_players(runner)?;
    let ladder = plan.ladder(runner)?;
    let [published, undecided] =
        [Moves::All, Moves::Undecided].map(|moves| Matching::new(&plan.budgets, &ladder, &players, moves));
    let ((pairings, network), players_fit) = (published.pairings(), published.fit());
    let nodes = players_fit.nodes.value;
    runner.tell(&format!("The network is right in {:.1}% of unseen games.", 100.0 * network.accuracy));
    runner.tell(&format!("The players are level with {nodes} nodes."));

    let grid = plan.grid(runner, nodes)?;
    let (grid_fit, games) = (fit_grid(&grid), GRID as u64 * plan.grid_games);
    let share = grid_fit.nodes.map(|black| black / nodes);
    let sides = |scale: f64| Ok([plan.side(scale * nodes, 1.0)?, plan.side(scale * nodes, share.value)?]);
    let model_error = propagated_error(runner, players_fit.nodes.map(libm::log).error(), games / 2, sides)?;
    // A grid with hardly any slope has an interval as wide as it can be already.
    let log_share = share.map(libm::log).widened(model_error / (-grid_fit.slope).max(0.1));
    let black = log_share.map(|log| (base_seconds(&plan.clock) * libm::exp(log) * 1000.0).round() / 1000.0);
    Ok(Study {
        white_clock: plan.clock.clone(),
        white_seconds: base_seconds(&plan.clock),
        black_seconds: black.value,
        black_seconds_low: black.low,
        black_seconds_high: black.high,
        white_nodes: nodes as u64,
        black_nodes: grid_fit.nodes.value as u64,
        source: plan.players.source.clone(),
        budgets: plan.budgets.clone(),
        ladder_games: ladder.len(),
        histograms: published.ladder_histograms(),
        players_histogram: published.players_histogram(),
        pairings,
        network,
        players: published.each_player(),
        mean_scores: published.mean_scores(),
        matches: [published.matches(), undecided.matches()],
        basis: basis(runner, plan, [&players_fit, &grid_fit])?,
        players_fit,
        grid,
        grid_fit,
        games,
    })
}

fn basis(runner: &GameRunner, plan: &Plan, fits: [&Fit; 2]) -> Result<Basis, Error> {
    let mut basis = Basis::of_games(runner)?;
    basis.assume(plan.assumed.clone());
    basis.assume([
        format!("{} stands in for the players, and {} judges every move.", basis.engine, runner.witness_in_words()?),
        "Less time hurts people as much as fewer nodes hurt the engine, which never loses on time.".to_owned(),
    ]);
    basis
        .assumptions
        .push("The intervals cover the luck of all the games, the network's too, and no other assumption.".to_owned());
    let beyond = [
        "The players lie beyond the budgets that were fitted, so their match is an extrapolation; try other --budgets.",
        "White's chance does not cross one half within the grid, so Black's budget is an extrapolation.",
    ];
    basis
        .extrapolations
        .extend(fits.iter().zip(beyond).filter(|(fit, _)| !fit.is_inside).map(|(_, text)| text.to_owned()));
    Ok(basis)
}
