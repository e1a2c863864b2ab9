//! A game in play, as a spectator sees it.

use std::time::Instant;

use zeitnot_protocol::Score;
use zeitnot_rules::{ClockUnit, Color, Game, Move, Position};

use super::Settings;
use crate::MoveRecord;

#[derive(Clone)]
pub struct LiveGame {
    /// From 0.
    pub number: u64,
    pub is_armageddon: bool,
    pub position: Position,
    pub last_move: Option<Move>,
    /// White's and Black's.
    pub sides: [LiveSide; 2],
    /// When the turn began.
    since: Instant,
}

#[derive(Clone)]
pub struct LiveSide {
    pub name: String,
    /// As it stood when the turn began.
    clock: Option<(u64, ClockUnit)>,
    /// From White's view, with the depth.
    pub score: Option<(Score, u32)>,
}

impl LiveGame {
    pub fn new(settings: &Settings, number: u64, opening: &Game) -> LiveGame {
        let (names, terms) = (settings.players(number), settings.terms_in(number));
        let side = |side: usize| {
            let clock = terms[side].clock.as_ref();
            let clock = clock.map(|clock| (clock.stages()[0].base + clock.stages()[0].increment, clock.unit()));
            LiveSide { name: names[side].into(), clock, score: None }
        };
        LiveGame {
            number,
            is_armageddon: settings.is_armageddon(number),
            position: opening.position().clone(),
            last_move: opening.moves().last().copied(),
            sides: [0, 1].map(side),
            since: Instant::now(),
        }
    }

    pub fn play(&mut self, played: Move, record: &MoveRecord) {
        let (mover, line) = (self.position.turn(), record.line.as_ref());
        let side = &mut self.sides[mover.index()];
        side.score = line.map(|line| (mover.pick(line.score, -line.score), line.depth));
        side.clock = record.clock.zip(side.clock.map(|clock| clock.1));
        self.position.play(played);
        (self.last_move, self.since) = (Some(played), Instant::now());
    }

    /// What that side has left now, in milliseconds or nodes.
    pub fn clock(&self, side: Color) -> Option<(u64, ClockUnit)> {
        let (left, unit) = self.sides[side.index()].clock?;
        let is_running = side == self.position.turn() && unit == ClockUnit::Milliseconds;
        Some((left.saturating_sub(if is_running { self.since.elapsed().as_millis() as u64 } else { 0 }), unit))
    }
}
