//! The score of a match so far, and whether its test has decided.

use std::ops::Range;

use serde::Serialize;
use zeitnot_stats::tournament::{Game, Method, Tally, Tournament};
use zeitnot_stats::{GameResult, PlayerResults, Sampling, Score, SprtStatus};

use super::draw::Draw;
use super::repeats::Repeats;
use super::{FinishedGame, Placings, Settings};

pub struct Standings {
    settings: Settings,
    draw: Draw,
    /// They are at unequal clocks and cannot be drawn, so they are in no tally.
    tiebreaks: u64,
    /// Every other game that was played.
    tally: Tally,
    /// Without the repeats. Ratings, intervals and the test rest on this.
    evidence: Tally,
    repeats: Repeats,
    forfeits: Vec<Forfeits>,
    /// A game was left out, so these are not the results on which the whole run would decide.
    has_gap: bool,
}

/// A match's result. The serialised names are those of `--json`, which may never change.
#[derive(Serialize)]
pub struct Summary {
    pub planned_games: u64,
    /// Games that only repeated earlier ones. They are in the counts, and in no rating, interval or test.
    pub repeats: u64,
    /// `None` where nothing is left to chance.
    pub seed: Option<u64>,
    /// Of the first engine against the rest.
    pub sprt: Option<SprtStatus>,
    pub forfeits: Vec<Forfeits>,
    #[serde(flatten)]
    pub placings: Option<Placings>,
    #[serde(flatten)]
    pub tournament: Tournament,
}

/// How often one engine was at fault.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Forfeits {
    pub name: String,
    pub flag_falls: u64,
    /// It crashed or hung.
    pub disconnects: u64,
    pub illegal_moves: u64,
}

impl Standings {
    pub fn new(settings: &Settings) -> Standings {
        let names = || settings.engines.iter().map(|entrant| entrant.name.as_str());
        let forfeits = names().map(|name| Forfeits { name: name.into(), ..Forfeits::default() }).collect();
        let (tally, evidence) = (Tally::of(names()), Tally::of(names()));
        let mut own = settings.clone();
        let mut standings = Standings {
            draw: Draw::new(&mut own.schedule),
            settings: own,
            tiebreaks: 0,
            tally,
            evidence,
            repeats: Repeats::default(),
            forfeits,
            has_gap: false,
        };
        for (game, score) in (0..).zip(settings.prior_results.iter().flat_map(|prior_results| prior_results.scores())) {
            let result = match if settings.schedule.pairing(game).white == 0 { score } else { score.reversed() } {
                Score::Win => GameResult::WhiteWins,
                Score::Draw => GameResult::Draw,
                Score::Loss => GameResult::BlackWins,
            };
            standings.add(game, &FinishedGame::bare(result));
        }
        standings
    }

    /// Takes in games in the order of their numbers.
    pub fn add(&mut self, game: u64, played: &FinishedGame) {
        self.has_gap |= game != self.games();
        if self.settings.schedule.pairing(game).is_tiebreak {
            self.tiebreaks += 1;
        } else {
            count(&mut self.tally, &self.settings, game, played);
            let evidence = |game, played: &FinishedGame| count(&mut self.evidence, &self.settings, game, played);
            self.repeats.add(&self.settings, game, played, evidence);
        }
        self.note(game, played.result);
        for forfeits in &mut self.forfeits {
            forfeits.flag_falls += u64::from(played.timeout.as_ref() == Some(&forfeits.name));
            match played.failure.as_ref().filter(|failure| failure.engine == forfeits.name) {
                Some(failure) if failure.lost_connection => forfeits.disconnects += 1,
                Some(_) => forfeits.illegal_moves += 1,
                None => {}
            }
        }
    }

    /// Takes in another shard's game, which only the next round's pairings need.
    pub fn note(&mut self, game: u64, result: GameResult) {
        self.draw.add(&mut self.settings.schedule, game, result);
    }

    /// The games that can be played once those before `from` have been taken in, unless there are no more.
    pub fn next_games(&self, from: u64) -> Option<Range<u64>> {
        let schedule = &self.settings.schedule;
        let games = if schedule.format.is_drawn() { self.draw.waiting(schedule) } else { self.settings.games() };
        Some(games.start.max(from)..games.end).filter(|games| !games.is_empty())
    }

    /// With the games that have been drawn so far.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn games(&self) -> u64 {
        self.tally.games() + self.tiebreaks
    }

    /// The games or the pairs, whichever the settings count.
    pub fn samples(&self) -> u64 {
        match self.settings.sampling {
            Sampling::Games => self.tally.games(),
            Sampling::Pairs => self.tally.paired_games() / 2,
        }
    }

    /// What figures are to rest on: games, until there is a whole pair. A shard may never see one.
    pub fn sampling(&self) -> Sampling {
        if self.samples() == 0 { Sampling::Games } else { self.settings.sampling }
    }

    pub fn record(&self, engine: usize) -> PlayerResults {
        self.tally.record(&self.settings.engines[engine].name)
    }

    /// The same, without the repeats.
    pub fn evidence(&self, engine: usize) -> PlayerResults {
        self.evidence.record(&self.settings.engines[engine].name)
    }

    pub fn repeats(&self) -> u64 {
        self.tally.games() - self.evidence.games()
    }

    /// Whether only repeats can come, given the number of openings if that is known.
    pub fn is_exhausted(&self, openings: Option<u64>) -> bool {
        !self.has_gap
            && self.games() < self.settings.schedule.total()
            && self.repeats.are_all_that_is_left(&self.settings, self.games(), openings)
    }

    pub fn sprt(&self) -> Option<SprtStatus> {
        let status = self.settings.sprt?.status(&self.evidence(0).sample(self.settings.sampling));
        Some(SprtStatus { accepted: status.accepted.filter(|_| !self.has_gap), ..status })
    }

    pub fn summary(&self) -> Summary {
        let (settings, sprt) = (&self.settings, self.sprt());
        let method = Method { sampling: self.sampling(), sprt: settings.sprt, anchor: None };
        let mut tournament = self.evidence.tournament(&method);
        if self.repeats() > 0 {
            tournament.take_counts_from(self.tally.tournament(&method));
        }
        if let Some(duel) = &mut tournament.duel {
            duel.sprt = sprt;
        }
        let names: Vec<_> = settings.engines.iter().map(|entrant| entrant.name.as_str()).collect();
        let tiebreaks = settings.schedule.drawn.iter().filter(|game| game.is_tiebreak).count();
        Summary {
            planned_games: settings.schedule.total() - tiebreaks as u64,
            repeats: self.repeats(),
            seed: settings.uses_seed().then_some(settings.seed),
            sprt,
            forfeits: self.forfeits.clone(),
            placings: self.draw.placings(&settings.schedule, &names),
            tournament,
        }
    }
}

fn count(tally: &mut Tally, settings: &Settings, game: u64, played: &FinishedGame) {
    let (schedule, [white, black]) = (&settings.schedule, settings.players(game));
    tally.add(&Game {
        ending: &played.ending,
        pair: schedule.has_pairs().then(|| schedule.pairing(game).meeting / 2),
        white_effort: played.effort[0],
        black_effort: played.effort[1],
        ..Game::new(white, black, played.result)
    });
}
