//! What honest players of one pool look like to one engine at one limit, and the file that holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zeitnot_stats::Surplus;

use super::Choice;
use super::model::Model;
use super::spreads::{LowEnd, Person, Spreads};
use crate::names::name_key;
use crate::scoring::Limit;

const FORMAT: u64 = 1;
/// With less, the fit's own noise would be mistaken for the players'.
const FEWEST_GAMES: usize = 100;
const FEWEST_PLAYERS: usize = 20;
const FEWEST_MOVES: usize = 2000;
/// How far beyond its players' ratings a baseline is trusted.
const REACH: f64 = 150.0;

/// All that a baseline's analysis depended on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// As it names itself.
    pub engine: String,
    /// With their names in lower case.
    pub options: BTreeMap<String, String>,
    pub limit: Limit,
}

/// One side of one game, by an honest player.
#[derive(Clone, Debug)]
pub struct Sample {
    pub player: String,
    pub rating: u32,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    format: u64,
    pub pool: String,
    pub settings: Settings,
    /// Tells apart engines of one name, by their programs and the files that they read. Without it, the name decides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<String>,
    pub players: usize,
    /// A game counts once for each side that was used.
    pub games: usize,
    pub moves: usize,
    /// All but the lowest and the highest hundredth of the games' ratings are within these.
    pub ratings: [u32; 2],
    pub(super) model: Model,
    #[serde(flatten)]
    spreads: Spreads,
    /// If there is one, the spreads above are those of the other players.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    low_end: Option<LowEnd>,
}

#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    #[error(
        "a baseline needs {FEWEST_MOVES} moves from {FEWEST_GAMES} games by {FEWEST_PLAYERS} named and rated players, \
         counting each side as a game; these are {moves} moves from {games} games by {players}"
    )]
    TooLittle { players: usize, games: usize, moves: usize },
    #[error("it is not a baseline, or is damaged: {0}")]
    Damaged(String),
    #[error("it is a baseline of format {0}, which needs a later Zeitnot")]
    Later(u64),
}

/// The built-in engine's baselines, which `cargo xtask refit` writes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shipped {
    pub baselines: Vec<Baseline>,
}

impl Shipped {
    pub fn load() -> Shipped {
        serde_json::from_str(include_str!("../../baselines.json")).expect("the shipped baselines are sound")
    }
}

impl Settings {
    pub fn new(engine: &str, options: &[(String, String)], limit: Limit) -> Settings {
        let options = options.iter().map(|(name, value)| (name.to_lowercase(), value.clone())).collect();
        Settings { engine: engine.to_owned(), options, limit }
    }
}

impl std::fmt::Display for Settings {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at {}", self.engine, self.limit)?;
        self.options.iter().try_for_each(|(name, value)| write!(f, ", {name}={value}"))
    }
}

impl Sample {
    fn comparable(&self) -> impl Iterator<Item = &Choice> + Clone {
        self.choices.iter().filter(|choice| choice.is_comparable())
    }
}

impl Baseline {
    pub fn fit<'a>(
        pool: &str,
        settings: Settings,
        samples: impl IntoIterator<Item = &'a Sample>,
    ) -> Result<Baseline, BaselineError> {
        let mut people = BTreeMap::<String, Vec<&Sample>>::new();
        for sample in samples.into_iter().filter(|sample| sample.comparable().next().is_some()) {
            people.entry(name_key(&sample.player)).or_default().push(sample);
        }
        let samples = people.values().flatten();
        let choices = samples.clone().flat_map(|sample| sample.comparable().map(|one| (one, f64::from(sample.rating))));
        let (players, games, moves) = (people.len(), samples.clone().count(), choices.clone().count());
        if players < FEWEST_PLAYERS || games < FEWEST_GAMES || moves < FEWEST_MOVES {
            return Err(BaselineError::TooLittle { players, games, moves });
        }
        let model = Model::fit(choices);
        let person = |games: &Vec<&Sample>| {
            let of_game = |sample: &&Sample| {
                let (mut skill, mut cost) = (Surplus::default(), Surplus::default());
                for weighed in sample.comparable().map(|choice| model.weigh(choice)) {
                    let chances = weighed.chances(sample.rating.into());
                    skill += weighed.skill_shown(&chances);
                    cost += weighed.cost_saved(&chances);
                }
                (skill, cost)
            };
            let (skill, cost) = games.iter().map(of_game).unzip();
            let rating = games.iter().map(|game| f64::from(game.rating)).sum::<f64>() / games.len() as f64;
            Person { rating, skill, cost }
        };
        let (spreads, low_end) = Spreads::fit(people.values().map(person).collect());
        let mut ratings: Vec<_> = samples.map(|sample| sample.rating).collect();
        ratings.sort_unstable();
        Ok(Baseline {
            format: FORMAT,
            pool: pool.to_owned(),
            settings,
            build: None,
            players,
            games,
            moves,
            ratings: [ratings[games / 100], ratings[games - 1 - games / 100]],
            spreads,
            low_end,
            model,
        })
    }

    pub fn from_json(text: &str) -> Result<Baseline, BaselineError> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        let damaged = |error: serde_json::Error| BaselineError::Damaged(error.to_string());
        let Versioned { format } = serde_json::from_str(text).map_err(damaged)?;
        if format > FORMAT {
            return Err(BaselineError::Later(format));
        }
        let baseline: Baseline = serde_json::from_str(text).map_err(damaged)?;
        match baseline.model.is_sound() && baseline.spreads.is_sound() && baseline.low_end.is_none_or(LowEnd::is_sound)
        {
            true => Ok(baseline),
            false => Err(BaselineError::Damaged("it holds numbers that no fit gives".into())),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain values can be written") + "\n"
    }

    pub(super) fn spreads_at(&self, rating: f64) -> Spreads {
        self.low_end.map_or(self.spreads, |low_end| low_end.mixed_with(self.spreads, rating))
    }

    /// Whether it has seen players near enough to this rating.
    pub fn covers(&self, rating: f64) -> bool {
        (f64::from(self.ratings[0]) - REACH..=f64::from(self.ratings[1]) + REACH).contains(&rating)
    }
}
