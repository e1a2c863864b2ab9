//! What the lab's forms ask for, and the command and summary for each.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::command::{Job, Output};
use super::duel::Duel;
use super::run::{Answer, Finished, Run};
use super::suite_report;
use crate::error::{Result, refused};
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
        games: u32,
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

    pub fn run(&self, run: &Run) -> Result<Finished> {
        let armageddon = |words, white: &str, rating: &Option<u32>| -> Result<Job<'_>> {
            let job = Job::new(run, words)?.with_report().flag("white", Some(white));
            Ok(job.flag("rating", rating.map(|rating| rating.to_string())))
        };
        match self {
            Experiment::FairClock { white_seconds, increment, rating } => conclude(
                armageddon(&["armageddon"], &format!("{white_seconds}s+{increment}s"), rating)?.finish()?,
                fair_clock,
            ),
            Experiment::Format { white, black, rating, games } => {
                let job = armageddon(&["armageddon", "test"], white, rating)?.flag("black", Some(black));
                conclude(job.flag("games", Some(games.to_string())).finish()?, format)
            }
            Experiment::Match { duel } => duel.play(run),
            Experiment::Suite { file, engine, seconds } => {
                let job = Job::new(run, &["suite"])?.file(file)?.engine(engine.as_deref())?;
                let mut output = job.flag("time", Some(seconds.to_string())).finish()?;
                output.report = suite_report::page(&file.name, *seconds, &output.json)?;
                conclude(output, |json| format!("{} of {} positions are solved.", json["solved"], json["total"]))
            }
            Experiment::FairPlay { file, player } => {
                let job = Job::new(run, &["fairplay"])?.with_report().file(file)?;
                conclude(job.flag("player", Some(player.trim()).filter(|name| !name.is_empty())).finish()?, fair_play)
            }
        }
    }
}

fn conclude(Output { json, report, messages }: Output, summary: fn(&Value) -> String) -> Result<Finished> {
    let report =
        report.ok_or_else(|| refused(messages.last().map_or("there was nothing to report", String::as_str)))?;
    let answer = Answer { summary: summary(&json), warnings: messages, black_seconds: json["black_seconds"].as_f64() };
    Ok(Finished { answer, report })
}

fn clock(seconds: f64) -> String {
    let whole = seconds.round() as u64;
    format!("{}:{:02}", whole / 60, whole % 60)
}

fn fair_clock(json: &Value) -> String {
    match ["black_seconds", "black_seconds_low", "black_seconds_high"].map(|key| json[key].as_f64().map(clock)) {
        [Some(fair), Some(low), Some(high)] => format!("Black's fair clock is {fair} (95% interval: {low} to {high})."),
        [Some(fair), ..] => format!("Black's fair clock is about {fair}."),
        _ => "No clock makes this game fair.".to_owned(),
    }
}

fn format(json: &Value) -> String {
    let [wins, low, high] =
        ["white_win_probability", "low", "high"].map(|key| 100.0 * json[key].as_f64().unwrap_or(f64::NAN));
    let verdict = match json["verdict"].as_str() {
        Some("fair") => "The format is fair",
        Some("favours_white") => "The format favours White",
        Some("favours_black") => "The format favours Black",
        _ => "It takes more games to tell",
    };
    format!("{verdict}: White wins {wins:.0}% (95% interval: {low:.0}% to {high:.0}%).")
}

fn fair_play(json: &Value) -> String {
    let players = json["players"].as_array().map_or(0, Vec::len);
    format!(
        "Figures for {players} {}. They can be a reason to look further, and are never proof.",
        if players == 1 { "player" } else { "players" }
    )
}
