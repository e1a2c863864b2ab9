//! Sets players' moves beside an engine's and beside those of honest players, and fits what honest players look like.

mod baselines;
mod dilemmas;
mod judging;
mod selection;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use zeitnot_analysis::fairplay::{Baseline, Findings, Helper, Inquiry, Sample, Screening, Seat, Settings, guess_pool};
use zeitnot_analysis::names::player_name;
use zeitnot_analysis::scoring::Limit;
use zeitnot_formats::pgn::Tags;
use zeitnot_players::Build;
use zeitnot_rules::Color;

use self::baselines::Baselines;
pub use self::dilemmas::{Side, dilemmas_of};
use self::selection::Players;
use crate::pipeline::Entry;
use crate::{Analyst, Context, Source, WithRepeats};

/// A greater tag is a slip, and counts as none.
pub const HIGHEST_RATING: u32 = 4000;
const DAMAGED: &str = "its stored analysis is damaged";

/// Which games, and who searches them.
pub struct Games {
    pub sources: Vec<Source>,
    pub analyst: Analyst,
    /// That of every game. Otherwise each one's is told from its tags.
    pub pool: Option<String>,
    /// An opening book, whose moves are skipped.
    pub book: Option<PathBuf>,
}

pub struct Request {
    pub games: Games,
    /// The shallowest first.
    pub limits: Vec<Limit>,
    /// With none, everyone.
    pub players: Vec<String>,
    /// In place of each game's Elo tag.
    pub rating: Option<u32>,
    /// How many were screened, if that is more than the games have players.
    pub screened: Option<u64>,
    /// How often the field is looked at while its games come in. With none, once for each round.
    pub looks: Option<u64>,
    /// The same players' earlier games, to compare them with.
    pub earlier: Vec<Source>,
    /// Files that replace the shipped baselines.
    pub baselines: Vec<PathBuf>,
}

/// A run that is not finished gives no figures, since those from a part of someone's games could be taken for the whole.
pub fn screen(request: &Request, context: &Context) -> Result<WithRepeats<Findings>> {
    let Request { games, limits, .. } = request;
    let baselines = Baselines::load(&request.baselines, games, limits)?;
    let mut players = Players::named(&request.players, games, &baselines, context)?;
    let mut inquiry = Inquiry::new(baselines.levels());
    let pool_of = |entry: &Entry| baselines.pool().map_or_else(|| guess_pool(&entry.pgn), str::to_owned);
    let dilemmas_in = |entry: &Entry, limit| Some(pool_of(entry)).filter(|pool| baselines.know_people(pool, limit));
    let judge = games.analyse(&request.earlier, limits, &mut players, context, dilemmas_in, |entry, judged| {
        let (colour, pool, is_earlier) = (side_of(entry), &pool_of(entry), entry.file >= games.sources.len());
        let rating = request.rating.or(rating(&entry.pgn.tags, colour));
        inquiry.add(Seat { pgn: &entry.pgn, colour, rating, pool, is_earlier }, &judged);
    })?;
    let screening = Screening {
        screened: request.screened.unwrap_or(0).max(players.in_files()),
        looks: request.looks.unwrap_or(players.rounds()),
    };
    let findings = inquiry.finish(&judge.name, screening);
    ensure!(!findings.players.is_empty(), "no game was analysed");
    Ok(WithRepeats::new(findings, players.repeats))
}

/// Fits a baseline to games of honest, rated players.
pub fn fit(games: &Games, limit: Limit, context: &Context) -> Result<Baseline> {
    let (mut players, mut samples) = (Players::rated(games, context)?, Vec::new());
    let dilemmas_in = |entry: &Entry, _| Some(games.pool.clone().unwrap_or_else(|| guess_pool(&entry.pgn)));
    let judge = games.analyse(&[], &[limit], &mut players, context, dilemmas_in, |entry, mut judged| {
        let (tags, side) = (&entry.pgn.tags, side_of(entry));
        let (player, dilemmas) = (player_name(tags, side).to_owned(), judged.remove(0).dilemmas);
        samples.extend(rating(tags, side).map(|rating| Sample { player, rating, dilemmas }));
    })?;
    let settings = Settings::new(&judge.name, &games.analyst.player.options, limit);
    let pool = games.pool.as_deref().unwrap_or(players.commonest_pool());
    let mut baseline = Baseline::fit(pool, settings, Helper::shipped(), &samples)?;
    baseline.build = judge.build.as_ref().map(Build::digest);
    Ok(baseline)
}

impl Games {
    pub fn new(sources: Vec<Source>, analyst: Analyst) -> Games {
        Games { sources, analyst, pool: None, book: None }
    }
}

fn side_of(entry: &Entry) -> Color {
    entry.subject.side.expect("each side is selected by itself")
}

fn rating(tags: &Tags, side: Color) -> Option<u32> {
    tags.rating(side).filter(|&rating| rating <= HIGHEST_RATING)
}
