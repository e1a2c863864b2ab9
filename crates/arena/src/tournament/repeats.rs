//! Finds the games that only repeat earlier ones. Without a clock, an engine plays the same game from the same opening.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use zeitnot_formats::Input;
use zeitnot_formats::pgn::Reader;
use zeitnot_rules::Color;
use zeitnot_stats::Sampling;

use super::{FinishedGame, Settings};

/// Once every opening has had its turn, so many repeats in a row show that the engines leave nothing to chance.
const CONVINCING_STREAK: u64 = 64;
/// Where openings are drawn at random, this many repeats in a row for each new game show that none is left.
const DRAWS_FOR_EACH: u64 = 8;

#[derive(Default)]
pub(super) struct Repeats {
    seen: HashSet<u64>,
    /// For each two engines, the first game of a pair that waits for its second.
    halves: HashMap<(usize, usize), Half>,
    /// The repeats since the last new game.
    streak: u64,
}

struct Half {
    pair: u64,
    /// The game, if it was a repeat.
    held: Option<(u64, FinishedGame)>,
}

impl Repeats {
    /// Takes in games in order, and gives `count` those that are evidence. A pair counts whole if either game is new.
    pub fn add(
        &mut self,
        settings: &Settings,
        game: u64,
        played: &FinishedGame,
        mut count: impl FnMut(u64, &FinishedGame),
    ) {
        let pairing = settings.schedule.pairing(game);
        let is_timed = settings.terms(pairing.white, Color::White).is_timed()
            || settings.terms(pairing.black, Color::Black).is_timed();
        let digest =
            Some(played).filter(|_| !is_timed).and_then(|played| digest([pairing.white, pairing.black], played));
        let mut counts = digest.is_none_or(|digest| self.seen.insert(digest));
        self.streak = if counts { 0 } else { self.streak + 1 };
        if settings.sampling == Sampling::Pairs {
            let (engines, pair) =
                ((pairing.white.min(pairing.black), pairing.white.max(pairing.black)), pairing.meeting / 2);
            match self.halves.remove(&engines).filter(|half| half.pair == pair) {
                None => {
                    drop(self.halves.insert(engines, Half { pair, held: (!counts).then(|| (game, played.clone())) }))
                }
                Some(Half { held: None, .. }) => counts = true,
                Some(Half { held: Some((first, held)), .. }) if counts => count(first, &held),
                Some(_) => {}
            }
        }
        if counts {
            count(game, played);
        }
    }

    /// Whether no new game can come after this many, given the number of openings if that is known.
    pub fn are_all_that_is_left(&self, settings: &Settings, games: u64, openings: Option<u64>) -> bool {
        let turn = settings.schedule.games_for_each_opening();
        match openings.map(|openings| openings.saturating_mul(turn)) {
            Some(cycle) => games > cycle && self.streak >= cycle.min(CONVINCING_STREAK.max(turn)),
            None => self.streak >= (DRAWS_FOR_EACH * self.seen.len() as u64).max(CONVINCING_STREAK * turn),
        }
    }
}

/// A game that another runner played has only its result, and so has none.
fn digest(engines: [usize; 2], played: &FinishedGame) -> Option<u64> {
    let (game, mut hasher) =
        (Reader::new(Input::from_text("", &*played.pgn), drop).next()?.ok()?, DefaultHasher::new());
    (engines, game.start().key(), played.outcome()).hash(&mut hasher);
    game.plies().for_each(|ply| ply.played.hash(&mut hasher));
    Some(hasher.finish())
}
