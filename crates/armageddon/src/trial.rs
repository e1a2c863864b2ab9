//! Is this format fair? Plays it, at one size or several.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zeitnot_arena::{GameRecord, Termination};
use zeitnot_jobs::job_seed;
use zeitnot_protocol::Score;
use zeitnot_rules::{ClockUnit, Color, TimeControl};
use zeitnot_stats::{Estimate, wilson_95};

use crate::clocks::{Allowance, as_text, resized};
use crate::stand_in::StandIn;
use crate::{Basis, Error, GameRunner, Method, Premises, Results, Side, Strength, Winner};

/// A format is called fair when the whole interval is within this of one half.
const TOLERANCE: f64 = 0.05;

pub struct TrialPlan {
    /// White's and Black's, in one unit. With a `strength` they are in time, and White's has a base.
    pub clocks: [TimeControl; 2],
    /// With none, the clocks are played as they are.
    pub strength: Option<Strength>,
    pub premises: Premises,
    /// Factors for both clocks; at least one.
    pub scales: Vec<f64>,
    /// At each scale.
    pub games: u64,
    /// White's. Black has the opposite.
    pub contempt: Option<i32>,
    pub is_draw_aware: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fairness {
    Fair,
    FavoursWhite,
    FavoursBlack,
    /// The interval holds one half, and is too wide to call the format fair.
    Undecided,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trial {
    pub verdict: Fairness,
    /// The scale nearest to 1, with the calibration's error in its interval.
    #[serde(flatten)]
    pub main: Scaled,
    /// With people: White's, and Black's.
    pub rating: Option<u32>,
    pub opponent_rating: Option<u32>,
    /// White's chance by a fit, if less time costs half or twice as much.
    pub white_win_probability_at_half_cost: Option<f64>,
    pub white_win_probability_at_twice_cost: Option<f64>,
    pub contempt: Option<i32>,
    pub draw_aware: bool,
    pub scales: Vec<Scaled>,
    #[serde(flatten)]
    pub basis: Basis,
}

/// White's chance at one size of clock, and the games if any were played.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scaled {
    pub scale: f64,
    #[serde(serialize_with = "as_text")]
    pub white_clock: TimeControl,
    #[serde(serialize_with = "as_text")]
    pub black_clock: TimeControl,
    pub white_win_probability: f64,
    pub low: f64,
    pub high: f64,
    pub games: u64,
    /// A repeated game is no more evidence than one, and the interval allows for that.
    pub distinct_games: u64,
    #[serde(flatten)]
    pub results: Results,
    pub white: Effort,
    pub black: Effort,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Effort {
    /// Without the searches that found a mate.
    pub mean_depth: Option<f64>,
    pub nodes_per_second: Option<f64>,
    pub flag_falls: u64,
}

/// One game, as the journal keeps it.
#[derive(Serialize, Deserialize)]
struct Played {
    winner: Winner,
    digest: u64,
    work: [Work; 2],
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Work {
    searches: u64,
    depths: u64,
    nodes: u64,
    microseconds: u64,
    flagged: bool,
}

pub fn trial(runner: &mut GameRunner, plan: &TrialPlan) -> Result<Trial, Error> {
    let [white, black] = &plan.clocks;
    if plan.contempt.is_some() {
        runner.option("Contempt", "--contempt")?;
    }
    if plan.is_draw_aware {
        runner.option("Armageddon", "--draw-aware")?;
    }
    let stand_in = plan.strength.as_ref().map(|strength| StandIn::choose(runner, strength, &plan.premises, white));
    let stand_in = stand_in.transpose()?;
    if white.unit() == ClockUnit::Nodes {
        runner.check_player()?;
    }
    let handicap = plan.premises.level_cost().elo_per_doubling * Allowance::of(white).halvings_to(Allowance::of(black));
    let sides = |scale| plan.sides(stand_in.as_ref(), handicap, scale);
    let mut scales = Vec::new();
    for &scale in &plan.scales {
        let clocks = [resized(white, scale)?, resized(black, scale)?];
        scales.push(Scaled::play(runner, scale, clocks, &sides(scale)?, plan.games)?);
    }
    let mut main = Scaled::nearest_to_one(&scales);
    let (mut basis, model_error, other_costs) = match &stand_in {
        None => (literal_basis(runner)?, 0.0, None),
        Some(StandIn::Budgets(budgets)) => {
            let model_error = budgets.calibration_error(runner, plan.games, |factor| sides(main.scale * factor))?;
            // Near one half, a chance moves by a quarter of its log odds.
            let shift = plan.premises.elo_per_doubling.map_or(0.0, |_| handicap / zeitnot_stats::ELO_PER_LOGIT / 4.0);
            (
                Basis::of_budgets(runner, &plan.premises, budgets, white)?,
                libm::hypot(model_error, shift * budgets.cost_error()),
                None,
            )
        }
        Some(StandIn::Levels(curves, rating)) => {
            let (mut basis, chances) =
                (Basis::of_levels(&plan.premises, curves, &[*rating], white), curves.fit().at(*rating));
            basis.extrapolations.extend(curves.beyond_reach(*rating, handicap));
            // The fit is of ordinary play.
            let is_plain = plan.contempt.is_none() && !plan.is_draw_aware;
            let others = is_plain.then(|| [0.5, 2.0].map(|factor| chances.white_wins(factor * handicap).value));
            (basis, curves.draw_rate_error(*rating), others)
        }
    };
    if stand_in.is_some() {
        (basis.engine, basis.seed) = (runner.engine_name()?, runner.setup.seed);
    }
    let chance = main.chance().widened(model_error);
    (main.low, main.high) = (chance.low.max(0.0), chance.high.min(1.0));
    Ok(Trial {
        verdict: Fairness::of(chance),
        main,
        rating: None,
        opponent_rating: None,
        white_win_probability_at_half_cost: other_costs.map(|chances| chances[0]),
        white_win_probability_at_twice_cost: other_costs.map(|chances| chances[1]),
        contempt: plan.contempt,
        draw_aware: plan.is_draw_aware,
        scales,
        basis,
    })
}

fn literal_basis(runner: &GameRunner) -> Result<Basis, Error> {
    let mut basis = Basis { method: Method::Literal, ..Basis::of_games(runner)? };
    basis.assume([format!("{} plays itself at the clocks as given. It is matched to no people.", basis.engine)]);
    Ok(basis)
}

impl TrialPlan {
    /// `handicap` is the Elo that Black's clock costs a level.
    fn sides(&self, stand_in: Option<&StandIn>, handicap: f64, scale: f64) -> Result<[Side; 2], Error> {
        let [white, black] = &self.clocks;
        let sides = match stand_in {
            None => [resized(white, scale)?, resized(black, scale)?].map(Side::on_clock),
            Some(StandIn::Budgets(budgets)) => budgets.pair([white, black], 1.0, scale)?.map(Side::on_clock),
            Some(StandIn::Levels(curves, rating)) => {
                let gain = self.premises.level_cost().elo_per_doubling * libm::log2(scale);
                // The side with contempt is that much less willing to agree, and a White who knows the rule never does.
                let margin = curves.draw_margin(*rating).filter(|_| !self.is_draw_aware);
                let margin = margin.and_then(|margin| margin.checked_sub(self.contempt.unwrap_or(0).unsigned_abs()));
                curves.levels(*rating, gain, handicap).map(|level| Side::at_level(level).agreeing_within(margin))
            }
        };
        let [white, black] = sides.map(|side| side.with("Armageddon", self.is_draw_aware.then_some(true)));
        Ok([white.with("Contempt", self.contempt), black.with("Contempt", self.contempt.map(|contempt| -contempt))])
    }
}

impl Fairness {
    pub(crate) fn of(chance: Estimate) -> Fairness {
        match (chance.low - 0.5, chance.high - 0.5) {
            (low, _) if low > 0.0 => Fairness::FavoursWhite,
            (_, high) if high < 0.0 => Fairness::FavoursBlack,
            (low, high) if -low <= TOLERANCE && high <= TOLERANCE => Fairness::Fair,
            _ => Fairness::Undecided,
        }
    }
}

impl Played {
    fn of(record: &GameRecord) -> Played {
        let mut work = [Work::default(); 2];
        for (position, searched) in record.game.positions()[record.book_plies()..].iter().zip(&record.moves) {
            let work = &mut work[position.turn().index()];
            if let Some(line) = searched.line.as_ref().filter(|line| matches!(line.score, Score::Centipawns(_))) {
                work.searches += 1;
                work.depths += u64::from(line.depth);
            }
            work.nodes += searched.nodes.unwrap_or(0);
            work.microseconds += searched.time.as_micros() as u64;
        }
        if let Termination::Forfeit(side, _) = record.end {
            work[side.index()].flagged = true;
        }
        let digest = record.game.positions().iter().fold(0, |digest, position| job_seed(digest, position.key()));
        Played { winner: record.outcome.into(), digest, work }
    }
}

impl Scaled {
    pub fn chance(&self) -> Estimate {
        Estimate { value: self.white_win_probability, low: self.low, high: self.high }
    }

    pub(crate) fn nearest_to_one(scales: &[Scaled]) -> Scaled {
        let distance = |scaled: &&Scaled| libm::log(scaled.scale).abs();
        scales.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).expect("there is a scale").clone()
    }

    /// Without games.
    pub(crate) fn expected(scale: f64, chance: Estimate, [white_clock, black_clock]: [TimeControl; 2]) -> Scaled {
        Scaled {
            scale,
            white_clock,
            black_clock,
            white_win_probability: chance.value,
            low: chance.low,
            high: chance.high,
            games: 0,
            distinct_games: 0,
            results: Results::default(),
            white: Effort::default(),
            black: Effort::default(),
        }
    }

    pub(crate) fn play(
        runner: &mut GameRunner,
        scale: f64,
        clocks: [TimeControl; 2],
        sides: &[Side; 2],
        games: u64,
    ) -> Result<Scaled, Error> {
        let played = runner.round("playing Armageddon games", games, |worker, job, _| {
            Ok(Played::of(&worker.play(job, sides.clone(), None)?))
        })?;
        let scaled = Scaled::of(scale, clocks, &played);
        runner.tell(&format!("At {}, White won {} of {games}.", scaled.white_clock, scaled.results.white_wins));
        Ok(scaled)
    }

    fn of(scale: f64, [white_clock, black_clock]: [TimeControl; 2], played: &[Played]) -> Scaled {
        let results: Results = played.iter().map(|game| game.winner).collect();
        let mut repeats = BTreeMap::<u64, u64>::new();
        played.iter().for_each(|game| *repeats.entry(game.digest).or_default() += 1);
        // Kish's count of the independent games that these are worth.
        let worth = results.games().pow(2) / repeats.values().map(|times| times * times).sum::<u64>();
        let share = results.white_share().value;
        let [low, high] = wilson_95((share * worth as f64).round() as u64, worth);
        let [white, black] = Color::ALL.map(|side| {
            let sum = |part: fn(&Work) -> u64| played.iter().map(|game| part(&game.work[side.index()])).sum::<u64>();
            let ratio = |above: u64, below: u64| (above > 0 && below > 0).then(|| above as f64 / below as f64);
            Effort {
                mean_depth: ratio(sum(|work| work.depths), sum(|work| work.searches)),
                nodes_per_second: ratio(sum(|work| work.nodes), sum(|work| work.microseconds))
                    .map(|speed| (1e6 * speed).round()),
                flag_falls: sum(|work| work.flagged.into()),
            }
        });
        Scaled {
            scale,
            white_clock,
            black_clock,
            white_win_probability: share,
            low: low.min(share),
            high: high.max(share),
            games: results.games(),
            distinct_games: repeats.len() as u64,
            results,
            white,
            black,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_narrow_interval_around_one_half_is_called_fair() {
        let verdicts = [(0.51, 0.01), (0.51, 0.05), (0.56, 0.02), (0.4, 0.02)]
            .map(|(chance, error)| Fairness::of(Estimate::with_error(chance, error)));
        assert_eq!(verdicts, [Fairness::Fair, Fairness::Undecided, Fairness::FavoursWhite, Fairness::FavoursBlack]);
    }
}
