//! Fits ratings to the games in some files.

mod logs;
mod pgn_games;
mod search_comment;

use std::collections::HashSet;

use anyhow::bail;
use serde::Serialize;
use zeitnot_analysis::names::{name_key, no_such_player};
use zeitnot_compat::xboard_log;
use zeitnot_formats::pgn::Repeats;
use zeitnot_formats::{Input, counted};
use zeitnot_stats::Sampling;
use zeitnot_stats::tournament::{Anchor, Method, Tally, Tournament};

pub use self::logs::{EngineSummary, LogSummary};
use self::pgn_games::Unrated;
use crate::{Context, Source, UsageError};

/// A match was played in pairs if this share of its games are, which allows for one that was cut short.
const PAIRED_SHARE: f64 = 0.95;

/// Further from zero, a rating is surely a slip.
const MAX_ANCHOR_ELO: f64 = 100_000.0;

pub struct Request {
    /// PGN, or XBoard's logs.
    pub sources: Vec<Source>,
    /// A player's name, and perhaps `=` and the rating that they are given.
    pub anchor: Option<String>,
}

#[derive(Serialize)]
pub struct Ratings {
    #[serde(flatten)]
    pub tournament: Tournament,
    pub logs: Vec<LogSummary>,
    skipped: Skipped,
}

/// What was left out.
#[derive(Default, Serialize)]
struct Skipped {
    unfinished: u64,
    unnamed: u64,
    /// An arbiter gave the result.
    forfeited: u64,
    repeated: u64,
    /// Games, or whole files.
    unreadable: u64,
}

/// Everything read so far.
#[derive(Default)]
struct Pool {
    tally: Tally,
    logs: Vec<LogSummary>,
    skipped: Skipped,
    repeats: Repeats,
    log_digests: HashSet<[u8; 32]>,
}

pub fn run(request: &Request, context: &Context) -> anyhow::Result<Ratings> {
    let mut pool = Pool::default();
    context.files(&request.sources).for_each(|input| pool.read(input, context));
    context.check_cancelled()?;
    let Pool { tally, logs, mut skipped, repeats, .. } = pool;
    drop(repeats);
    context.tell_of_repeats(skipped.repeated);
    skipped.unreadable = context.skipped();
    for (count, fault) in [
        (skipped.unfinished, "no result"),
        (skipped.unnamed, "no name for White or Black"),
        (skipped.forfeited, "a forfeit or a penalty for a result"),
    ] {
        if count > 0 {
            context.warn(format_args!("left out {} with {fault}", counted(count, "game")));
        }
    }
    if tally.games() == 0 && logs.is_empty() {
        bail!("there is no finished game between named players to rate");
    }

    let in_pairs = tally.paired_games() as f64 >= (PAIRED_SHARE * tally.games() as f64).floor().max(2.0);
    let sampling = if in_pairs { Sampling::Pairs } else { Sampling::Games };
    let anchor = request.anchor.as_ref().map(|text| find_anchor(text, &tally)).transpose()?;
    let ratings = Ratings { tournament: tally.tournament(&Method { sampling, sprt: None, anchor }), logs, skipped };
    ratings.tournament.warnings.iter().for_each(|warning| context.warn(warning));
    Ok(ratings)
}

impl Pool {
    fn read(&mut self, mut input: Input, context: &Context) {
        if xboard_log::sniff(&mut input) {
            return self.read_log(input, context);
        }
        self.repeats.start_file();
        for game in context.games(input) {
            match pgn_games::count(&game, &mut self.repeats, &mut self.tally) {
                Err(Unrated::Forfeited) => self.skipped.forfeited += 1,
                Err(Unrated::Repeated) => self.skipped.repeated += 1,
                Ok(()) => {}
                Err(Unrated::Unfinished) => self.skipped.unfinished += 1,
                Err(Unrated::Unnamed) => self.skipped.unnamed += 1,
            }
        }
    }

    fn read_log(&mut self, input: Input, context: &Context) {
        let name = input.name().to_owned();
        let Some(log) = context.keep(xboard_log::read(input)) else { return };
        if !self.log_digests.insert(log.digest) {
            self.skipped.repeated += log.games.len() as u64;
            return;
        }
        let summary = logs::count(name, &log, &mut self.tally);
        self.skipped.unfinished += summary.unfinished;
        self.logs.push(summary);
    }
}

/// A name may itself hold `=`, so the players decide how `text` is read.
fn find_anchor(text: &str, tally: &Tally) -> anyhow::Result<Anchor> {
    let plays = |name: &str| tally.record(name).games.games() > 0;
    let (name, elo) = text.rsplit_once('=').filter(|_| !plays(text)).unwrap_or((text, "0"));
    let (name, key) = (name.trim(), name_key(name));
    let mut alike = tally.names().filter(|other| name_key(other) == key && plays(other));
    let name = match (alike.next(), alike.next()) {
        _ if plays(name) => name,
        (Some(only), None) => only,
        _ => bail!("--anchor: {}", no_such_player(name, tally.names().filter(|other| plays(other)))),
    };
    match elo.trim().parse::<f64>() {
        Ok(elo) if elo.abs() <= MAX_ANCHOR_ELO => Ok(Anchor { name: name.into(), elo }),
        _ => {
            Err(UsageError(format!("--anchor: {elo:?} is not a rating; write NAME=ELO, such as \"{name}=2800\""))
                .into())
        }
    }
}
