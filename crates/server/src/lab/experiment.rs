//! What the lab's forms ask for, and the workflow and summary for each.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_analysis::fairplay::DEFAULT_LIMIT;
use zeitnot_armageddon::{FairClock, Fairness, Trial};
use zeitnot_formats::counted;
use zeitnot_players::Player;
use zeitnot_report::{armageddon as views, suite_report};
use zeitnot_rules::{BareUnit, ClockFace, TimeControl};
use zeitnot_workflows::armageddon::{self, FairClockRequest, People, TestRequest};
use zeitnot_workflows::{Analyst, Source, Unfinished, fairplay, suite};

use super::duel::Duel;
use super::run::{Finished, Run};
use crate::engines;
use crate::uploads::Upload;

/// With no `rating`, the players are the elite ones that `zeitnot armageddon` assumes. With no `engine`, it is ours.
#[derive(Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Experiment {
    FairClock {
        white_seconds: f64,
        increment: f64,
        rating: Option<u32>,
    },
    /// The clocks are in Zeitnot's grammar.
    Format {
        white: String,
        black: String,
        rating: Option<u32>,
        /// With none, the shipped games answer.
        games: Option<u32>,
    },
    Match {
        duel: Duel,
    },
    Suite {
        file: Upload,
        engine: Option<String>,
        seconds: f64,
    },
    /// With an empty `player`, everyone.
    FairPlay {
        file: Upload,
        player: String,
    },
}

impl Experiment {
    pub fn title(&self) -> String {
        let whose = |rating: &Option<u32>| rating.map_or("the elite".to_owned(), |rating| format!("rating {rating}"));
        match self {
            Experiment::FairClock { white_seconds, increment, rating } => {
                format!("Fair clock against {} + {increment} s, for {}", clock(*white_seconds), whose(rating))
            }
            Experiment::Format { white, black, rating, .. } => {
                format!("{white} against {black}, for {}", whose(rating))
            }
            Experiment::Match { duel } => duel.names().join(" against "),
            Experiment::Suite { file, .. } => format!("Suite {}", file.name),
            Experiment::FairPlay { file, .. } => format!("Fair play in {}", file.name),
        }
    }

    pub fn upload(&self) -> Option<&Upload> {
        match self {
            Experiment::Suite { file, .. } | Experiment::FairPlay { file, .. } => Some(file),
            Experiment::FairClock { .. } | Experiment::Format { .. } | Experiment::Match { .. } => None,
        }
    }

    pub fn run(&self, run: &Arc<Run>) -> Result<Finished> {
        let (context, people) = (&run.context(), |rating: &Option<u32>| rating.map_or(People::Masters, People::Rating));
        let control = |text: &str| TimeControl::parse(text, BareUnit::Minutes);
        let sources = |file: &Upload| vec![Source::Named { name: file.name.clone(), path: run.input() }];
        let (summary, black_seconds, report) = match self {
            Experiment::FairClock { white_seconds, increment, rating } => {
                let (white, people) = (control(&format!("{white_seconds}s+{increment}s"))?, people(rating));
                let answer =
                    armageddon::fair_clock(&FairClockRequest { white, people, ..Default::default() }, context)?;
                (fair_clock(&answer.fair), answer.fair.black_seconds, views::answer(&answer).page())
            }
            Experiment::Format { white, black, rating, games } => {
                let usual = TestRequest::new(control(white)?, control(black)?);
                let request = TestRequest { games: games.map(u64::from), people: people(rating), ..usual };
                let trial = armageddon::test(&request, context)?;
                (verdict(&trial), None, views::trial(&trial).page())
            }
            Experiment::Match { duel } => return duel.play(run, context),
            Experiment::Suite { file, engine, seconds } => {
                let player =
                    engine.as_ref().map_or(Ok(Player::builtin()), |name| engines::registered(&run.app, name))?;
                let time = Duration::try_from_secs_f64(*seconds).ok().filter(|time| time.as_millis() > 0);
                let time = Some(time.context("a position needs at least a millisecond")?);
                let request = suite::Request { sources: sources(file), player, time, ..Default::default() };
                let (results, outcome) = suite::run(&request, context)?;
                Unfinished::check(outcome)?;
                let summary = format!("{} of {} positions are solved.", results.tally.solved, results.tally.total);
                (summary, None, suite_report(&file.name, &results))
            }
            Experiment::FairPlay { file, player } => {
                let games = fairplay::Games::new(sources(file), Analyst::new(Player::builtin()));
                let players = Some(player.trim().to_owned()).into_iter().filter(|name| !name.is_empty()).collect();
                let (limits, rating, screened, baselines) = (vec![DEFAULT_LIMIT], None, None, Vec::new());
                let request = fairplay::Request {
                    games,
                    limits,
                    players,
                    rating,
                    screened,
                    looks: None,
                    earlier: Vec::new(),
                    baselines,
                };
                let findings = fairplay::screen(&request, context)?.result;
                let whose = counted(findings.players.len() as u64, "player");
                let caution = "They can be a reason to look further, and are never proof.";
                let summary = format!("Figures for {whose}. {caution} {}", findings.summary);
                (summary, None, zeitnot_report::fairplay::report(&findings))
            }
        };
        Ok(Finished { summary, black_seconds, report })
    }
}

fn clock(seconds: f64) -> String {
    ClockFace::Minutes.show(seconds.round() as u64)
}

fn fair_clock(fair: &FairClock) -> String {
    let balanced = fair.balanced_seconds.map(|ends| ends.map(clock));
    let balanced =
        balanced.map_or_else(String::new, |[low, high]| format!(" White wins 47% to 53% from {low} to {high}."));
    match [fair.black_seconds, fair.black_seconds_low, fair.black_seconds_high].map(|seconds| seconds.map(clock)) {
        [Some(fair), Some(low), Some(high)] => {
            format!("Black's fair clock is {fair} (95% interval: {low} to {high}).{balanced}")
        }
        [Some(fair), ..] => format!("Black's fair clock is about {fair}."),
        _ => "No clock makes this game fair.".to_owned(),
    }
}

fn verdict(Trial { verdict, main, .. }: &Trial) -> String {
    let [wins, low, high] = [main.white_win_probability, main.low, main.high].map(|share| 100.0 * share);
    let verdict = match verdict {
        Fairness::Fair => "The format is fair",
        Fairness::FavoursWhite => "The format favours White",
        Fairness::FavoursBlack => "The format favours Black",
        Fairness::Undecided => "It is too close to call",
    };
    format!("{verdict}: White wins {wins:.0}% (95% interval: {low:.0}% to {high:.0}%).")
}
