//! How the engine is to play one move, beyond playing it well: its personality, and its level.

use zeitnot_protocol::{Limits, Score};
use zeitnot_rules::{Move, Position};

use crate::eval::Style;
use crate::level::{Fallibility, scramble};
use crate::personality::Personality;
use crate::value::Value;

/// In centipawns.
const LOOKS_LIKE_MATE: i32 = 9000;

pub struct Character<'a> {
    pub personality: &'a Personality,
    pub fallibility: Option<Fallibility>,
    pub style: Option<Box<Style>>,
    seed: u64,
}

impl<'a> Character<'a> {
    pub fn new(
        personality: &'a Personality,
        fallibility: Option<Fallibility>,
        root: &Position,
        seed: u64,
    ) -> Character<'a> {
        let style = (personality.changes_evaluation() || fallibility.is_some())
            .then(|| Box::new(Style::new(personality, fallibility.as_ref(), root)));
        Character { personality, fallibility, style, seed: scramble(seed ^ root.key()) }
    }

    /// Whether it is meant to miss things, and so must have no help from the mate solver or the endgame tables.
    pub fn is_short_sighted(&self) -> bool {
        self.fallibility.is_some() || self.personality.is_short_sighted()
    }

    /// See [`Style::bias`].
    pub fn bias(&self) -> i32 {
        self.style.as_ref().map_or(0, |style| style.bias)
    }

    /// What is shown for a value at the root. A level's longer mates may rest on a defence that it overlooked.
    pub fn score(&self, value: Value) -> Score {
        match value.mate_distance() {
            Some(plies) if plies > 2 && self.fallibility.is_some() => {
                Score::Centipawns(value.units().signum() * LOOKS_LIKE_MATE)
            }
            _ if value.is_decisive() => value.to_score(),
            _ => Value::estimate(value.units() - self.bias()).to_score(),
        }
    }

    pub fn narrow(&self, limits: &mut Limits) {
        limits.depth = limits.depth.into_iter().chain(self.personality.depth).min();
        limits.nodes = limits.nodes.into_iter().chain(self.fallibility.map(|fallibility| fallibility.nodes)).min();
    }

    /// A random order. A coarse evaluation finds many moves equal, and should not always pick the same one.
    pub fn lot(&self, played: Move) -> u64 {
        scramble(self.seed.wrapping_add(played.to_bits().into()))
    }
}
