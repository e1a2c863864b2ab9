//! The whole question, from calibration to the fair clock, and its answer as one value.

use serde::Serialize;
use zeitnot_rules::TimeControl;
use zeitnot_stats::logistic::logistic;
use zeitnot_stats::{ELO_PER_LOGIT, Estimate, FittedLine};

use crate::budgets::Budgets;
use crate::clocks::{Allowance, as_text, base_seconds, in_words, settable_step, shortened};
use crate::fair_clock::seconds;
use crate::levels::Curves;
use crate::people::{Opponent, UsualFormat};
use crate::search::{Finding, RANGE, Search, Step, WINDOW, widened};
use crate::stand_in::StandIn;
use crate::{Basis, CostSource, Error, FairClock, GameRunner, Premises, Results, Side, Strength, TimeCost, Winner};

/// Games count as near the fair clock if Black's base is within a quarter of it: this is the log of 1.25.
const NEAR: f64 = 0.223;
const CURVE_POINTS: u32 = 24;

pub struct Question {
    /// In time, with a base.
    pub white: TimeControl,
    pub strength: Strength,
    pub premises: Premises,
    /// The half-width that the search's own interval is to have, as a share of Black's base.
    pub precision: f64,
}

/// Seconds and nodes are those of the first stage's base. Only a budget has nodes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    #[serde(serialize_with = "as_text")]
    pub white_clock: TimeControl,
    pub white_seconds: f64,
    #[serde(flatten)]
    pub fair: FairClock,
    pub white_nodes: Option<u64>,
    pub black_nodes: Option<u64>,
    /// The players', unless a budget stands in for them.
    pub rating: Option<u32>,
    /// The Armageddon games; calibration plays others.
    pub games: u64,
    /// The games near the fair clock, or else near the end of the range that came closest.
    pub near: Option<Near>,
    pub searched_seconds: [f64; 2],
    /// The fit around the fair clock.
    pub curve: Vec<Chance>,
    pub usual_formats: Vec<UsualFormat>,
    pub opponent: Option<Opponent>,
    /// A sentence for an event's rules, if a clock is fair.
    pub regulation: Option<String>,
    #[serde(flatten)]
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Near {
    pub from_seconds: f64,
    pub to_seconds: f64,
    #[serde(flatten)]
    pub results: Results,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Chance {
    pub black_seconds: f64,
    pub white_win_probability: f64,
    pub low: f64,
    pub high: f64,
}

impl Answer {
    /// With no games yet.
    pub(crate) fn new(white: &TimeControl, fair: FairClock, basis: Basis) -> Result<Answer, Error> {
        let settable = |seconds: f64| shortened(white, seconds / base_seconds(white), settable_step(white));
        let regulation = fair.black_seconds.map(settable).transpose()?.map(|black| {
            let (white, black) = (in_words(white), in_words(&black));
            format!("In the Armageddon game White has {white}; Black has {black}; and if it is drawn, Black wins.")
        });
        Ok(Answer {
            white_clock: white.clone(),
            white_seconds: base_seconds(white),
            fair,
            white_nodes: None,
            black_nodes: None,
            rating: None,
            games: 0,
            near: None,
            searched_seconds: [*RANGE.start(), *RANGE.end()].map(|x| seconds(white, x)),
            curve: Vec::new(),
            usual_formats: Vec::new(),
            opponent: None,
            regulation,
            basis,
        })
    }
}

impl Near {
    /// Each game has its x.
    pub(crate) fn of(white: &TimeControl, centre: f64, games: &[(f64, Winner)]) -> Near {
        Near {
            from_seconds: seconds(white, centre - NEAR),
            to_seconds: seconds(white, centre + NEAR),
            results: games.iter().filter(|game| (game.0 - centre).abs() <= NEAR).map(|game| game.1).collect(),
        }
    }
}

pub fn answer(runner: &mut GameRunner, question: &Question) -> Result<Answer, Error> {
    let Question { white, strength, premises, .. } = question;
    match StandIn::choose(runner, strength, premises, white)? {
        StandIn::Budgets(budgets) => by_search(runner, question, &budgets),
        StandIn::Levels(curves, rating) => from_curves(&curves, rating, white, premises),
    }
}

fn from_curves(curves: &Curves, rating: u32, white: &TimeControl, premises: &Premises) -> Result<Answer, Error> {
    let (chances, cost, whole) =
        (curves.fit().at(rating), premises.level_cost().elo_per_doubling, Allowance::of(white));
    let fair = FairClock::after(white, chances.fair_handicap().map(|elo| elo / cost), 1)?;
    let centre = fair.black_seconds.map_or(0.0, |black| libm::log(black / base_seconds(white)));
    Ok(Answer {
        rating: Some(rating),
        games: curves.games(),
        curve: curve(white, centre, |x| {
            chances.white_wins(cost * whole.halvings_to(whole.with_base_share(libm::exp(x))))
        }),
        ..Answer::new(white, fair, Basis::of_levels(premises, curves, &[rating], white))?
    })
}

pub(crate) fn curve(white: &TimeControl, centre: f64, chance: impl Fn(f64) -> Estimate) -> Vec<Chance> {
    let point = |index| {
        let x = centre + WINDOW * (2.0 * f64::from(index) / f64::from(CURVE_POINTS) - 1.0);
        let Estimate { value, low, high } = chance(x);
        Chance { black_seconds: seconds(white, x), white_win_probability: value, low, high }
    };
    (0..=CURVE_POINTS).map(point).collect()
}

fn by_search(runner: &mut GameRunner, question: &Question, budgets: &Budgets) -> Result<Answer, Error> {
    let white = &question.white;
    let (mut finding, games) = search(runner, question, budgets)?;
    let centre = match finding {
        Finding::Fair(estimate) | Finding::Imprecise(estimate) => estimate.value,
        Finding::FavoursBlack => *RANGE.start(),
        Finding::FavoursWhite => *RANGE.end(),
    };
    let fitted = games.iter().filter(|game| (game.0 - centre).abs() <= WINDOW);
    let line = FittedLine::logistic(&fitted.map(|game| (game.0, game.1 == Winner::White)).collect::<Vec<_>>());
    let pair = |x: f64, scale| budgets.pair([white; 2], libm::exp(x), scale);
    if let Finding::Fair(estimate) | Finding::Imprecise(estimate) = &mut finding {
        let model_error = budgets
            .calibration_error(runner, games.len() as u64, |scale| Ok(pair(centre, scale)?.map(Side::on_clock)))?;
        // At one half, a chance changes a quarter as fast as its log odds.
        let steepness = line.map_or(0.0, |line| line.slope().abs() / 4.0).max(f64::EPSILON);
        *estimate = widened(*estimate, libm::hypot(model_error / steepness, centre * budgets.cost_error()));
    }
    let fair = FairClock::found(white, finding, 1)?;
    let [white_nodes, black_nodes] = pair(centre, 1.0)?.map(|budget| budget.stages()[0].base);
    let mut basis = Basis::of_budgets(runner, &question.premises, budgets, white)?;
    basis.time_cost = basis.time_cost.or_else(|| engines_cost(white, &games));
    let chance = |line: FittedLine| move |x| Estimate::with_error(line.at(x), line.error_at(x)).map(logistic);
    Ok(Answer {
        white_nodes: Some(white_nodes),
        black_nodes: fair.black_seconds.map(|_| black_nodes),
        games: games.len() as u64,
        near: Some(Near::of(white, centre, &games)),
        curve: line.map(|line| curve(white, centre, chance(line))).unwrap_or_default(),
        ..Answer::new(white, fair, basis)?
    })
}

/// From how White's ordinary score rose as Black's budget fell. None if these games cannot tell that it did.
fn engines_cost(white: &TimeControl, games: &[(f64, Winner)]) -> Option<TimeCost> {
    let whole = Allowance::of(white);
    let half_points = games.iter().flat_map(|&(x, winner)| {
        [0, 1].map(|half| (whole.halvings_to(whole.with_base_share(libm::exp(x))), winner.whites_half_points() > half))
    });
    let line = FittedLine::logistic(&half_points.collect::<Vec<_>>())?;
    let elo_per_doubling = (line.slope() * ELO_PER_LOGIT / 10.0).round() * 10.0;
    let is_clear = line.slope() > 0.0 && line.crossing(0.0, 0.0).interval.is_some();
    is_clear.then_some(TimeCost { source: CostSource::Engine, ..TimeCost::given(elo_per_doubling) })
}

/// Gives each game's x and result too.
fn search(
    runner: &mut GameRunner,
    question: &Question,
    budgets: &Budgets,
) -> Result<(Finding, Vec<(f64, Winner)>), Error> {
    let (white, mut search, mut games) = (&question.white, Search::new(question.precision), Vec::new());
    loop {
        let (round, estimate) = match search.next() {
            Step::Play(round, estimate) => (round, estimate),
            Step::Done(finding) => return Ok((finding, games)),
        };
        estimate.inspect(|&x| runner.tell_of_search(white, games.len(), x));
        let winners = runner.games("playing Armageddon games", round.games, |index| {
            Ok(budgets.pair([white; 2], libm::exp(round.x(index)), 1.0)?.map(Side::on_clock))
        })?;
        for (index, winner) in (0..).zip(winners) {
            search.record(round.x(index), winner == Winner::White);
            games.push((round.x(index), winner));
        }
    }
}
