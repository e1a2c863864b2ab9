//! The test by which a weakness is told from bad luck, and from a rating that is simply too high.

use serde::Serialize;
use zeitnot_stats::chance_of_any;

use super::example::{Example, examples};
use super::scrutiny::Weighed;
use super::{Area, Beside, Studied};
use crate::OwnGame;

const MOST_FINDINGS: usize = 3;
/// The chance that a player with no weakness is told of one.
const LEVEL: f64 = 0.05;
/// The model's own standard error in an area, as a share of the loss that it expects there.
const MODEL_ERROR: f64 = 0.1;
/// An area with less is not tried. The rest of the player's moves must be as many.
const FEWEST_GAMES: usize = 5;
const FEWEST_MOVES: u64 = 15;

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub kind: &'static str,
    pub title: String,
    pub games: usize,
    pub moves: u64,
    /// The winning chances lost a move, from 0 to 100: the player's, and their equals' in the same positions.
    pub loss: f64,
    pub expected_loss: f64,
    /// What the difference costs in a hundred games.
    pub points_per_100_games: f64,
    /// The chance of such evidence in any of the areas that were tried, for a player with no weakness.
    pub p_value: f64,
    /// The player's own positions to practise, the most avoidable mistakes first.
    pub examples: Vec<Example>,
}

/// One area, set beside the rest of the player's moves.
pub struct Trial {
    pub area: Area,
    games: usize,
    moves: u64,
    pub inside: Beside,
    pub outside: Beside,
    /// The loss beyond what is expected, in standard errors.
    z: f64,
}

/// A move's loss inside the area, and outside it.
fn split(area: &Area, game: &OwnGame, one: &Weighed) -> [Beside; 2] {
    match area {
        Area::Gifts => one.losses,
        _ if area.holds(game, one) => [one.loss(), Beside::default()],
        _ => [Beside::default(), one.loss()],
    }
}

impl Trial {
    /// Without the moves of the areas that are `explained` already.
    fn of(area: &Area, games: &[Studied<'_>], explained: &[Area]) -> Option<Trial> {
        let (mut moves, mut other_moves, mut sums, mut outside) = (0, 0, Vec::new(), Beside::default());
        for (game, scrutiny) in games {
            let (before, mut inside) = (moves, Beside::default());
            for one in scrutiny.moves.iter().filter(|one| !explained.iter().any(|area| area.holds(game, one))) {
                let [within, without] = split(area, game, one);
                (inside, outside) = (inside + within, outside + without);
                moves += u64::from(area.holds(game, one));
                other_moves += u64::from(*area == Area::Gifts || !area.holds(game, one));
            }
            sums.extend((moves > before).then_some(inside));
        }
        let inside: Beside = sums.iter().copied().sum();
        if sums.len() < FEWEST_GAMES
            || moves.min(other_moves) < FEWEST_MOVES
            || inside.expected.min(outside.expected) <= 0.0
        {
            return None;
        }
        // Whoever loses more than their equals everywhere has no weakness here unless they lose still more.
        let usual = f64::from(outside.own / outside.expected).max(1.0);
        let excess = |sum: &Beside| f64::from(sum.own) - usual * f64::from(sum.expected);
        let mean = excess(&inside) / sums.len() as f64;
        // One blunder leads to the next, so the games' own spread counts where it is the wider.
        let spread: f64 = sums.iter().map(|sum| (excess(sum) - mean).powi(2)).sum();
        let of_usual = usual * f64::from(outside.variance) * f64::from(inside.expected / outside.expected).powi(2);
        let of_model = (MODEL_ERROR * usual * f64::from(inside.expected)).powi(2);
        let z = excess(&inside) / (spread.max(usual * f64::from(inside.variance)) + of_usual + of_model).sqrt();
        Some(Trial { area: area.clone(), games: sums.len(), moves, inside, outside, z })
    }

    /// How well this area alone explains the losses: the deviance of two ratios against one.
    fn fit(&self) -> f32 {
        let part = |sum: Beside| sum.own * (sum.own.max(f32::MIN_POSITIVE) / sum.expected).ln();
        part(self.inside) + part(self.outside) - part(self.inside + self.outside)
    }
}

/// Each area that has enough moves.
pub fn trials(games: &[Studied<'_>]) -> Vec<Trial> {
    Area::all(games).iter().filter_map(|area| Trial::of(area, games, &[])).collect()
}

/// Areas overlap, so the moves of each finding are set aside before the next is sought.
pub(super) fn findings(games: &[Studied<'_>]) -> Vec<Finding> {
    let (areas, mut explained): (Vec<_>, _) = (trials(games).into_iter().map(|trial| trial.area).collect(), Vec::new());
    let (p_value, mut findings) = (|trial: &Trial| chance_of_any(trial.z, areas.len() as u64), Vec::new());
    while findings.len() < MOST_FINDINGS {
        let passed =
            areas.iter().filter_map(|area| Trial::of(area, games, &explained)).filter(|it| p_value(it) < LEVEL);
        // Any weakness shows partly as gifts, so those come last.
        let rank = |trial: &Trial| if trial.area == Area::Gifts { f32::MIN } else { trial.fit() };
        let Some(trial) = passed.max_by(|a, b| rank(a).total_cmp(&rank(b))) else { break };
        let Trial { area, moves, inside, .. } = &trial;
        let is_open = |game: &OwnGame, one: &Weighed| !explained.iter().any(|area: &Area| area.holds(game, one));
        findings.push(Finding {
            kind: area.kind(),
            title: area.title(),
            games: trial.games,
            moves: *moves,
            loss: f64::from(inside.own) / *moves as f64,
            expected_loss: f64::from(inside.expected) / *moves as f64,
            points_per_100_games: f64::from(inside.own - inside.expected) / games.len() as f64,
            p_value: p_value(&trial),
            examples: examples(games, |game, one| is_open(game, one) && split(area, game, one)[0].own > 0.0),
        });
        explained.push(trial.area);
    }
    findings
}
