//! The whole question, from calibration to the fair clock, and its answer as one value.

use serde::Serialize;
use zeitnot_rules::{Color, Outcome, TimeControl};

use crate::clocks::{base_seconds, budget, shortened};
use crate::search::{Estimate, Finding, RANGE, Search, Step};
use crate::{Calibration, Error, Lab, Measured, Players, assumptions};

/// Games count as near the fair clock if Black's base is within a quarter of it: this is the log of 1.25.
const NEAR: f64 = 0.223;

pub struct Question<'a> {
    /// In time, with a base.
    pub white: TimeControl,
    pub strength: Strength<'a>,
    /// The interval's half-width, as a share of Black's base.
    pub precision: f64,
    /// The name of the engine that plays.
    pub engine: String,
    pub seed: u64,
    /// What the caller had to assume.
    pub assumed: Vec<String>,
}

/// Where the engine's budget comes from.
pub enum Strength<'a> {
    /// White's base, as given.
    Nodes(u64),
    /// A calibration of this engine.
    Calibrated(Calibration),
    /// People who were measured before.
    Like(Measured),
    /// People's games, and the clock at which they were played.
    Players(&'a Players, TimeControl),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Fair,
    /// There is an estimate, but its interval is wider than was asked.
    Imprecise,
    /// No clock in the range is fair.
    FavoursBlack,
    FavoursWhite,
}

/// Seconds and nodes are those of the first stage's base. Black's are none when no clock is fair.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    pub verdict: Verdict,
    #[serde(serialize_with = "as_text")]
    pub white_clock: TimeControl,
    #[serde(with = "zeitnot_arena::as_text::clock")]
    pub black_clock: Option<TimeControl>,
    pub white_seconds: f64,
    pub black_seconds: Option<f64>,
    pub black_seconds_low: Option<f64>,
    pub black_seconds_high: Option<f64>,
    pub white_nodes: u64,
    pub black_nodes: Option<u64>,
    /// The Armageddon games; calibration plays others.
    pub games: u64,
    /// The games near the fair clock, or else near the end of the range that came closest.
    pub near: Near,
    pub searched_seconds: [f64; 2],
    pub engine: String,
    pub seed: u64,
    pub calibration: Option<Calibration>,
    pub assumptions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Near {
    pub from_seconds: f64,
    pub to_seconds: f64,
    pub white_wins: u64,
    pub draws: u64,
    pub black_wins: u64,
}

fn as_text<S: serde::Serializer>(clock: &TimeControl, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(clock)
}

pub fn answer(lab: &mut Lab, question: &Question) -> Result<Answer, Error> {
    let white = &question.white;
    lab.check_player()?;
    let calibrated = |calibration: Calibration| (calibration.nodes_per_second(), Some(calibration));
    let (rate, calibration) = match &question.strength {
        Strength::Nodes(nodes) => (*nodes as f64 / base_seconds(white), None),
        Strength::Calibrated(calibration) => calibrated(calibration.clone()),
        Strength::Like(measured) => calibrated(Calibration::to(lab, measured.clone())?),
        Strength::Players(players, clock) => {
            let measured = Measured::of(lab, players, clock)?;
            calibrated(Calibration::to(lab, measured)?)
        }
    };
    let (finding, games) = search(lab, question, rate)?;
    let (verdict, estimate, centre) = match finding {
        Finding::Fair(estimate) => (Verdict::Fair, Some(estimate), estimate.fair),
        Finding::Imprecise(estimate) => (Verdict::Imprecise, Some(estimate), estimate.fair),
        Finding::FavoursBlack => (Verdict::FavoursBlack, None, *RANGE.start()),
        Finding::FavoursWhite => (Verdict::FavoursWhite, None, *RANGE.end()),
    };
    let near = |winner| games.iter().filter(|game| (game.0 - centre).abs() <= NEAR && game.1 == winner).count() as u64;
    let base_nodes = |x: f64| budget(white, rate, libm::exp(x)).map(|budget| budget.stages()[0].base);
    Ok(Answer {
        verdict,
        white_clock: white.clone(),
        black_clock: estimate.map(|estimate| shortened(white, libm::exp(estimate.fair))).transpose()?,
        white_seconds: base_seconds(white),
        black_seconds: estimate.map(|estimate| seconds(white, estimate.fair)),
        black_seconds_low: estimate.map(|estimate| seconds(white, estimate.low)),
        black_seconds_high: estimate.map(|estimate| seconds(white, estimate.high)),
        white_nodes: base_nodes(0.0)?,
        black_nodes: estimate.map(|estimate| base_nodes(estimate.fair)).transpose()?,
        games: games.len() as u64,
        near: Near {
            from_seconds: seconds(white, centre - NEAR),
            to_seconds: seconds(white, centre + NEAR),
            white_wins: near(Winner::White),
            draws: near(Winner::Nobody),
            black_wins: near(Winner::Black),
        },
        searched_seconds: [*RANGE.start(), *RANGE.end()].map(|x| seconds(white, x)),
        engine: question.engine.clone(),
        seed: question.seed,
        assumptions: assumptions::list(question, &budget(white, rate, 1.0)?, calibration.as_ref(), lab.openings()),
        calibration,
    })
}

/// Black's base at `x`, to the millisecond.
fn seconds(white: &TimeControl, x: f64) -> f64 {
    (base_seconds(white) * libm::exp(x) * 1000.0).round() / 1000.0
}

/// A game's result, as the journal keeps it.
#[derive(Clone, Copy, PartialEq, Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Winner {
    White,
    Black,
    Nobody,
}

/// Gives each game's x and result too.
fn search(lab: &mut Lab, question: &Question, rate: f64) -> Result<(Finding, Vec<(f64, Winner)>), Error> {
    let (white, mut search, mut games) = (&question.white, Search::new(question.precision), Vec::new());
    loop {
        let (round, estimate) = match search.next() {
            Step::Play(round, estimate) => (round, estimate),
            Step::Done(finding) => return Ok((finding, games)),
        };
        if let Some(Estimate { fair, low, high }) = estimate {
            let [fair, low, high] = [fair, low, high].map(|x| seconds(white, x));
            let digits = if fair < 10.0 { 2 } else { 0 };
            lab.tell(&format!(
                "After {} games: {fair:.digits$} s for Black ({low:.digits$} to {high:.digits$}).",
                games.len()
            ));
        }
        let winners = lab.round("playing Armageddon games", round.games, |bench, job, index| {
            let budgets = [budget(white, rate, 1.0)?, budget(white, rate, libm::exp(round.x(index)))?];
            Ok(match bench.play(job, budgets, None)?.outcome {
                Outcome::Win(Color::White) => Winner::White,
                Outcome::Win(Color::Black) => Winner::Black,
                Outcome::Draw => Winner::Nobody,
            })
        })?;
        for (index, winner) in (0..).zip(winners) {
            search.record(round.x(index), winner == Winner::White);
            games.push((round.x(index), winner));
        }
    }
}
