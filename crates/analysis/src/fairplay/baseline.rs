//! What honest players of one pool look like to one engine at one limit, and the file that holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zeitnot_stats::Surplus;

use super::model::Model;
use super::spreads::{LowEnd, Person, Spreads};
use super::turn::Turn;
use super::{Dilemma, Helper, format_1, menu};
use crate::names::name_key;
use crate::scoring::Limit;

const FORMAT: u64 = 2;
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
    pub dilemmas: Vec<Dilemma>,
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
    /// Format 1 has none, and its model reads the plain analysis.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) helper: Option<Helper>,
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

impl Baseline {
    /// The players are split in two, and each half's spread is measured by the other half's model.
    pub fn fit<'a>(
        pool: &str,
        settings: Settings,
        helper: Helper,
        samples: impl IntoIterator<Item = &'a Sample>,
    ) -> Result<Baseline, BaselineError> {
        let mut people = BTreeMap::<String, Vec<&Sample>>::new();
        for sample in samples.into_iter().filter(|sample| !sample.dilemmas.is_empty()) {
            people.entry(name_key(&sample.player)).or_default().push(sample);
        }
        let samples = people.values().flatten();
        let (players, games) = (people.len(), samples.clone().count());
        let moves = samples.clone().map(|sample| sample.dilemmas.len()).sum();
        if players < FEWEST_PLAYERS || games < FEWEST_GAMES || moves < FEWEST_MOVES {
            return Err(BaselineError::TooLittle { players, games, moves });
        }
        let centre =
            samples.clone().map(|it| f64::from(it.rating) * it.dilemmas.len() as f64).sum::<f64>() / moves as f64;
        let half = |first: usize| people.values().skip(first).step_by(2);
        let models = [0, 1].map(|first| {
            let menus_of = |sample: &&'a Sample| {
                let rating = f64::from(sample.rating);
                sample.dilemmas.iter().map(move |dilemma| (menu::menu(dilemma), rating))
            };
            Model::fit(centre, half(first).flatten().flat_map(menus_of))
        });
        let person = |games: &[&Sample], model: &Model| {
            let of_game = |sample: &&Sample| {
                let (mut skill, mut sign) = (Surplus::default(), Surplus::default());
                for turn in sample.dilemmas.iter().map(|dilemma| Turn::of(model, &helper, dilemma)) {
                    let chances = turn.weighed.chances(sample.rating.into());
                    skill += turn.weighed.skill_shown(&chances);
                    sign += turn.weighed.surplus(&turn.signs(&chances), &chances);
                }
                (skill, sign)
            };
            let (skill, sign) = games.iter().map(of_game).unzip();
            let rating = games.iter().map(|game| f64::from(game.rating)).sum::<f64>() / games.len() as f64;
            Person { rating, skill, sign }
        };
        let unseen = [0, 1].into_iter().flat_map(|first| half(first).map(move |games| (games, 1 - first)));
        let (spreads, low_end) = Spreads::fit(unseen.map(|(games, other)| person(games, &models[other])).collect());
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
            model: models[0].midway_to(&models[1]),
            helper: Some(helper),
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
        let is_model_sound = match &baseline.helper {
            Some(helper) => helper.is_sound() && baseline.model.is_sound([menu::TRAITS, menu::SKILLED]),
            None => baseline.model.is_sound([format_1::TRAITS, format_1::SKILLED]),
        };
        match is_model_sound && baseline.spreads.is_sound() && baseline.low_end.is_none_or(LowEnd::is_sound) {
            true => Ok(baseline),
            false => Err(BaselineError::Damaged("it holds numbers that no fit gives".into())),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain values can be written") + "\n"
    }

    /// Whether it reads dilemmas.
    pub fn knows_people(&self) -> bool {
        self.helper.is_some()
    }

    pub(super) fn spreads_at(&self, rating: f64) -> Spreads {
        self.low_end.map_or(self.spreads, |low_end| low_end.mixed_with(self.spreads, rating))
    }

    /// Whether it has seen players near enough to this rating.
    pub fn covers(&self, rating: f64) -> bool {
        (f64::from(self.ratings[0]) - REACH..=f64::from(self.ratings[1]) + REACH).contains(&rating)
    }
}
