//! Spaced repetition of a repertoire. A position has one card, however many lines lead to it.

use std::collections::BTreeMap;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use zeitnot_rules::{Game, Move, Position, UciMove};

use super::Repertoire;

const FORMAT: u32 = 1;
const HOUR: u64 = 3600;
/// The days until a card comes again, by the times in a row that it was right.
const GAPS: [u64; 6] = [1, 3, 7, 21, 60, 180];
/// A card is due a little early, so that a daily habit finds it.
const EARLY: u64 = 4 * HOUR;
/// The seconds until a card that was missed comes again, if there are others to ask.
const RETRY: u64 = 60;

/// Times here are seconds since 1970.
pub fn now() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    format: u32,
    /// By the position and its main move, so that a card starts afresh when that move is changed.
    cards: BTreeMap<String, Card>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Card {
    streak: usize,
    due: u64,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress { format: FORMAT, cards: BTreeMap::new() }
    }
}

impl Progress {
    pub fn from_json(text: &str) -> Result<Progress, String> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
        }
        let damaged = |error| format!("this is no record of a drill: {error}");
        match serde_json::from_str::<Head>(text).map_err(damaged)?.format {
            FORMAT => serde_json::from_str(text).map_err(damaged),
            format => Err(format!("it has format {format}, and this program reads {FORMAT}; use a later Zeitnot")),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("plain values can be written")
    }
}

pub struct Question {
    /// One way to the position.
    pub game: Game,
    /// Any of them is right.
    pub answers: Vec<Move>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub positions: usize,
    pub new: usize,
    pub due: usize,
    /// When the next of the others is due.
    pub next_due: Option<u64>,
}

impl Repertoire {
    fn card_name(&self, at: usize) -> Option<String> {
        let node = Some(&self.nodes[at]).filter(|node| node.position.turn() == self.colour)?;
        let (fen, main) =
            (node.position.to_string(), UciMove::from_move(node.moves.first()?.0, node.position.variant()));
        Some(format!("{} {main}", fen.rsplitn(3, ' ').last()?))
    }

    /// Line by line, the main one first.
    fn cards(&self, progress: &Progress) -> Vec<(usize, Option<Card>)> {
        let mut waiting: Vec<_> = (0..self.nodes.len()).rev().filter(|&at| self.nodes[at].parent.is_none()).collect();
        let (mut is_seen, mut cards) = (vec![false; self.nodes.len()], Vec::new());
        while let Some(at) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[at], true) {
                cards.extend(self.card_name(at).map(|name| (at, progress.cards.get(&name).copied())));
                waiting.extend(self.nodes[at].moves.iter().rev().map(|step| step.1));
            }
        }
        cards
    }

    pub fn counts(&self, progress: &Progress, now: u64) -> Counts {
        let cards = self.cards(progress);
        let known = || cards.iter().filter_map(|card| card.1);
        Counts {
            positions: cards.len(),
            new: cards.len() - known().count(),
            due: known().filter(|card| card.is_open(now)).count(),
            next_due: known().filter(|card| !card.is_open(now)).map(|card| card.due).min(),
        }
    }

    /// What is due comes first, then what is new, and last what has only just been missed.
    pub fn question(&self, progress: &Progress, now: u64) -> Option<Question> {
        let rank = |(_, card): &(usize, Option<Card>)| match card {
            Some(card) if card.due <= now => (0, 0),
            None => (1, 0),
            Some(card) => (2, card.due),
        };
        let open = self.cards(progress).into_iter().filter(|(_, card)| card.is_none_or(|card| card.is_open(now)));
        let game = self.way_to(open.min_by_key(rank)?.0);
        Some(Question { answers: self.moves(game.position()), game })
    }

    /// Notes an answer, or that none was known, and says whether it is right. None if the position has no card.
    pub fn answer(&self, progress: &mut Progress, position: &Position, played: Option<Move>, now: u64) -> Option<bool> {
        let card = progress.cards.entry(self.card_name(self.place(position)?)?).or_insert(Card { streak: 0, due: now });
        let is_right = played.is_some_and(|played| self.moves(position).contains(&played));
        if !is_right {
            *card = Card { streak: 0, due: now + RETRY };
        } else if card.is_open(now) {
            let days = GAPS[card.streak.min(GAPS.len() - 1)];
            *card = Card { streak: card.streak.saturating_add(1), due: now + days * 24 * HOUR - EARLY };
        }
        Some(is_right)
    }
}

impl Card {
    fn is_open(self, now: u64) -> bool {
        self.streak == 0 || self.due <= now
    }
}
