//! One player's games, picked out by name, and their results.

use std::collections::BTreeSet;

use serde::Serialize;
use zeitnot_analysis::names::{Words, no_such_player, player_name};
use zeitnot_analysis::predict::turns;
use zeitnot_formats::pgn::{Date, PgnGame};
use zeitnot_lookup::Opening;
use zeitnot_people::Situation;
use zeitnot_rules::{Color, Game, Outcome};
use zeitnot_stats::{Score, Wdl, elo_from_score, score_from_elo};

use crate::find::Speed;

/// The other names that are kept to be suggested, if the player is not found.
const MOST_SUGGESTED: usize = 50_000;

pub struct OwnGame {
    pub pgn: PgnGame,
    pub colour: Color,
    pub opening: Option<Opening>,
    pub speed: Option<Speed>,
}

/// By which a reader finds a game.
#[derive(Clone, Debug, Serialize)]
pub struct GameNote {
    /// Its place in its file, from 1.
    pub number: u64,
    /// Such as `Tal – Botvinnik, 1960.03.26`.
    pub title: String,
}

impl OwnGame {
    pub fn score(&self) -> Option<Score> {
        self.pgn.tags.outcome().map(|outcome| self.score_at(outcome))
    }

    pub(crate) fn score_at(&self, outcome: Outcome) -> Score {
        match outcome {
            Outcome::Win(winner) if winner == self.colour => Score::Win,
            Outcome::Win(_) => Score::Loss,
            Outcome::Draw => Score::Draw,
        }
    }

    pub fn date(&self) -> Option<Date> {
        self.pgn.tags.date()
    }

    pub fn note(&self) -> GameNote {
        let [white, black] = Color::ALL.map(|side| player_name(&self.pgn.tags, side));
        let date = self.date().map(|date| format!(", {}", date.to_string().trim_end_matches(['.', '?'])));
        GameNote { number: self.pgn.number(), title: format!("{white} – {black}{}", date.unwrap_or_default()) }
    }

    pub(crate) fn line(&self) -> Game {
        self.pgn.main_line()
    }
}

/// Takes games one by one, and keeps those that may be the player's.
pub struct Gathering {
    wanted: (String, Words),
    games: Vec<OwnGame>,
    others: BTreeSet<String>,
}

/// The oldest first. There is at least one.
pub struct OwnGames {
    /// As the games spell it.
    pub name: String,
    pub games: Vec<OwnGame>,
}

impl Gathering {
    pub fn new(name: &str) -> Gathering {
        Gathering { wanted: (name.to_owned(), Words::of(name)), games: Vec::new(), others: BTreeSet::new() }
    }

    /// Games without moves, and those of other rules than chess's, say nothing of the player's chess.
    pub fn add(&mut self, pgn: &PgnGame) {
        if pgn.plies().next().is_none() || !pgn.start().variant().is_orthodox() {
            return;
        }
        for (colour, name) in Color::ALL.into_iter().filter_map(|side| Some((side, pgn.tags.player(side)?))) {
            if Words::of(name).include(&self.wanted.1) {
                let (opening, speed) = (Opening::of(pgn.main_line().positions()), Speed::of(pgn));
                self.games.push(OwnGame { pgn: pgn.clone(), colour, opening, speed });
            } else if self.games.is_empty() && self.others.len() < MOST_SUGGESTED && !self.others.contains(name) {
                self.others.insert(name.to_owned());
            }
        }
    }

    /// A name that is the wanted one exactly wins. Otherwise all that were found must be spellings of one name.
    pub fn finish(self) -> Result<OwnGames, String> {
        let Gathering { wanted: (wanted, words), mut games, others } = self;
        let name_in = |game: &OwnGame| player_name(&game.pgn.tags, game.colour).to_owned();
        if games.iter().any(|game| words.include(&Words::of(&name_in(game)))) {
            games.retain(|game| words.include(&Words::of(&name_in(game))));
        }
        let names: BTreeSet<_> = games.iter().map(name_in).collect();
        let Some(name) = names.iter().max_by_key(|name| name.len()).cloned() else {
            return Err(no_such_player(&wanted, others.iter().map(String::as_str)));
        };
        let fullest = Words::of(&name);
        if names.iter().map(|it| Words::of(it)).any(|it| !it.may_be(&fullest) && !fullest.include(&it)) {
            let listed: String = names.iter().take(10).map(|name| format!("\n  {name}")).collect();
            return Err(format!("several players are named {wanted:?}; give more of the name:{listed}"));
        }
        games.sort_by_cached_key(|game| (game.date(), game.pgn.tags.known("UTCTime").map(str::to_owned)));
        Ok(OwnGames { name, games })
    }
}

impl OwnGames {
    /// The player at the start of the latest game that gives their rating, or else of the latest.
    pub fn situation(&self, unrated: Option<u32>) -> Situation {
        let rated = self.games.iter().rfind(|game| game.pgn.tags.rating(game.colour).is_some());
        let game = rated.or(self.games.last()).expect("there is a game");
        let (turns, last) = turns(&game.pgn, unrated);
        let first = turns.first().map_or(last, |turn| turn.situation);
        let own = if game.pgn.start().turn() == game.colour { first } else { first.reversed() };
        Situation::among(own.pool, own.speed, own.ratings[0])
    }
}

/// The results of some games, beside what the ratings expected.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Record {
    /// With those that have no result.
    pub games: u64,
    #[serde(flatten)]
    pub results: Wdl,
    pub score: Option<f64>,
    /// By Elo's formula, in the games that give both ratings.
    pub expected_score: Option<f64>,
    /// None where all those games were won, or all lost.
    pub performance: Option<i32>,
    /// The points over those expected, in standard errors. A game without ratings is taken to be between equals.
    #[serde(skip)]
    pub(crate) surplus: f64,
}

impl Record {
    pub fn of<'a>(games: impl IntoIterator<Item = &'a OwnGame>) -> Record {
        let (mut record, mut rated) = (Record::default(), Wdl::default());
        let (mut opposition, mut expected, mut variance) = (0.0, 0.0, 0.0);
        for game in games {
            record.games += 1;
            let Some(score) = game.score() else { continue };
            record.results.count(score);
            let mut chance = 0.5;
            if let [Some(own), Some(other)] = [game.colour, !game.colour].map(|side| game.pgn.tags.rating(side)) {
                chance = score_from_elo(f64::from(own) - f64::from(other));
                rated.count(score);
                (opposition, expected) = (opposition + f64::from(other), expected + chance);
            }
            variance += chance * (1.0 - chance);
        }
        let (finished, count) = (record.results.games() as f64, rated.games() as f64);
        let performance = (rated.games() > 0).then(|| opposition / count + elo_from_score(rated.score()));
        Record {
            score: (finished > 0.0).then(|| record.results.score()),
            expected_score: (count > 0.0).then(|| expected / count),
            performance: performance.filter(|it| it.is_finite()).map(|it| it.round() as i32),
            surplus: (record.results.points() - expected - (finished - count) / 2.0) / variance.sqrt().max(1e-9),
            ..record
        }
    }
}
