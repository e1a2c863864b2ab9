//! Sets players' moves beside an engine's and beside those of honest players, and fits what honest players look like.

mod baselines;
mod selection;

use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use zeitnot_analysis::fairplay::{Baseline, Choice, Findings, Inquiry, Sample, Seat, Settings, guess_pool};
use zeitnot_analysis::names::player_name;
use zeitnot_analysis::scoring::{Limit, Method, Plan};
use zeitnot_formats::pgn::Tags;
use zeitnot_players::Build;
use zeitnot_rules::Color;

use self::baselines::Baselines;
use self::selection::Players;
use crate::pipeline::{Entry, Judge, Pipeline, Turn};
use crate::{Analyst, Context, Source, WithRepeats};

/// A greater tag is a slip, and counts as none.
pub const HIGHEST_RATING: u32 = 4000;
/// Screening and fitting analyse alike, so either can use the other's journal.
const KIND: &str = "fairplay";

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
    /// Files that replace the shipped baselines.
    pub baselines: Vec<PathBuf>,
}

/// A run that is not finished gives no figures, since those from a part of someone's games could be taken for the whole.
pub fn screen(request: &Request, context: &Context) -> Result<WithRepeats<Findings>> {
    let Request { games, limits, .. } = request;
    let baselines = Baselines::load(&request.baselines, games, limits)?;
    let mut players = Players::named(&request.players, games, &baselines, context)?;
    let mut inquiry = Inquiry::new(baselines.levels());
    let judge = games.analyse(limits, &mut players, context, |entry, choices| {
        let pool = baselines.pool().map_or_else(|| guess_pool(&entry.pgn), str::to_owned);
        let (name, rating) = seated(entry);
        inquiry.add(Seat { name, rating: request.rating.or(rating), pool: &pool }, &choices);
    })?;
    let findings = inquiry.finish(&judge.name, request.screened.unwrap_or(0).max(players.in_files()));
    ensure!(!findings.players.is_empty(), "no game was analysed");
    Ok(WithRepeats::new(findings, players.repeats))
}

/// Fits a baseline to games of honest, rated players.
pub fn fit(games: &Games, limit: Limit, context: &Context) -> Result<Baseline> {
    let (mut players, mut samples) = (Players::rated(games, context)?, Vec::new());
    let judge = games.analyse(&[limit], &mut players, context, |entry, mut choices| {
        if let (name, Some(rating)) = seated(entry) {
            samples.push(Sample { player: name.to_owned(), rating, choices: choices.remove(0) });
        }
    })?;
    let settings = Settings::new(&judge.name, &games.analyst.player.options, limit);
    let mut baseline = Baseline::fit(games.pool.as_deref().unwrap_or(players.commonest_pool()), settings, &samples)?;
    baseline.build = judge.build.as_ref().map(Build::digest);
    Ok(baseline)
}

impl Games {
    pub fn new(sources: Vec<Source>, analyst: Analyst) -> Games {
        Games { sources, analyst, pool: None, book: None }
    }

    /// Hands `take` each selected side of a game, with its choices at each limit.
    fn analyse(
        &self,
        limits: &[Limit],
        players: &mut Players<'_>,
        context: &Context,
        mut take: impl FnMut(&Entry, Vec<Vec<Choice>>),
    ) -> Result<Judge> {
        let plans = limits.iter().map(|&limit| Plan { method: Method::Choices, limit }).collect();
        let mut pipeline = Pipeline::open(KIND, &self.sources, &self.analyst, plans, players, context)?;
        pipeline.run(|turn| {
            // A repeat is a job like any other, so that a journal does not depend on tags. It counts for nothing.
            if let Turn::Analysed(entry, analyses) = turn
                && !entry.is_repeat
            {
                let choices: Option<_> =
                    analyses.iter().map(|analysis| Choice::all_of(&entry.subject, analysis)).collect();
                take(&entry, choices.with_context(|| format!("{}its stored analysis is damaged", entry.place))?);
            }
            Ok(())
        })?;
        Ok(pipeline.judge)
    }
}

/// The name and rating of the side that was analysed.
fn seated(entry: &Entry) -> (&str, Option<u32>) {
    let side = entry.subject.side.expect("each side is selected by itself");
    (player_name(&entry.pgn.tags, side), rating(&entry.pgn.tags, side))
}

fn rating(tags: &Tags, side: Color) -> Option<u32> {
    tags.rating(side).filter(|&rating| rating <= HIGHEST_RATING)
}
