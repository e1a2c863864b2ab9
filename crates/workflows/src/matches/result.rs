//! Takes in finished games, whether played or merged: writes them out, keeps the score, and gives the result.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;
use zeitnot_arena::tournament::{FinishedGame, Settings, Standings, Summary};
use zeitnot_jobs::{Done, Flow, Outcome};

use super::Event;
use super::game_file::GameFile;

pub struct MatchResult {
    /// An error here cut the match short. The games before it stand.
    pub outcome: Result<Outcome>,
    pub standings: Standings,
    pub summary: Summary,
    /// The test was stopped undecided, since only repeats could come.
    pub is_exhausted: bool,
    /// Of their file, which could not be used.
    pub skipped_openings: u64,
    pub elapsed: Duration,
}

impl MatchResult {
    /// The conditions of the match, each with its label, for a report.
    pub fn facts(&self) -> Vec<(&str, String)> {
        facts(self.standings.settings(), &self.summary)
    }
}

pub fn facts<'a>(settings: &'a Settings, summary: &Summary) -> Vec<(&'a str, String)> {
    let facts = [
        ("Event", settings.pgn.event.clone()),
        ("Variant", (!settings.variant.is_standard()).then(|| settings.variant.to_string())),
        ("Openings", settings.openings_name()),
        ("Seed", summary.seed.map(|seed| seed.to_string())),
        ("Repeats", (summary.repeats > 0).then(|| format!("{} games, in no rating or test", summary.repeats))),
        ("Scoring", settings.armageddon.then(|| "a draw wins for Black".into())),
    ];
    let mut facts: Vec<_> = facts.into_iter().filter_map(|(label, fact)| Some((label, fact?))).collect();
    let names = settings.engines.iter().map(|entrant| entrant.name.as_str());
    let limits: Vec<_> = names.enumerate().map(|(engine, name)| (name, settings.limit_label(engine))).collect();
    if limits.iter().all(|(_, limit)| *limit == limits[0].1) {
        facts.push(("Limit", limits[0].1.clone()));
    } else {
        facts.extend(limits);
    }
    facts
}

pub struct Scorekeeper {
    standings: Standings,
    files: Vec<GameFile>,
    /// How many there are, if that is known.
    openings: Option<u64>,
    is_exhausted: bool,
}

impl Scorekeeper {
    pub fn new(settings: &Settings, files: Vec<GameFile>, openings: Option<u64>) -> Scorekeeper {
        Scorekeeper { standings: Standings::new(settings), files, openings, is_exhausted: false }
    }

    /// Has `play` go through each round's games, with the settings that hold their pairings. Most formats have one round.
    pub fn run(
        mut self,
        mut play: impl FnMut(&mut Scorekeeper, &Settings, Range<u64>) -> Result<Outcome>,
    ) -> MatchResult {
        let (start, mut from, mut outcome) = (Instant::now(), 0, Ok(Outcome::Complete));
        while let Some(games) = self.standings.next_games(from).filter(|_| matches!(outcome, Ok(Outcome::Complete))) {
            let settings = self.standings.settings().clone();
            from = games.end;
            outcome = play(&mut self, &settings, games);
        }
        let Scorekeeper { standings, is_exhausted, .. } = self;
        let (summary, elapsed) = (standings.summary(), start.elapsed());
        MatchResult { outcome, standings, summary, is_exhausted, skipped_openings: 0, elapsed }
    }

    /// For a game that is another shard's to write and to count.
    pub fn pass_over(&mut self, game: &Done<FinishedGame>) {
        self.standings.note(game.job, game.result.result);
    }

    pub fn add(&mut self, game: &Done<FinishedGame>, take: impl FnOnce(Event<'_>) -> Result<()>) -> Result<Flow> {
        self.files.iter_mut().try_for_each(|file| file.add(game))?;
        let samples_before = self.standings.samples();
        self.standings.add(game.job, &game.result);
        let ends_sample = self.standings.samples() > samples_before;
        take(Event::GameFinished { game, standings: &self.standings, ends_sample })?;
        // A match of a set length gets the games that were asked for, but a test would never end.
        let Some(status) = ends_sample.then(|| self.standings.sprt()).flatten() else { return Ok(Flow::Continue) };
        self.is_exhausted = status.accepted.is_none() && self.standings.is_exhausted(self.openings);
        Ok(if status.accepted.is_some() || self.is_exhausted { Flow::Stop } else { Flow::Continue })
    }
}
