//! Makes the positions to label: short lines that our engine plays from real games' positions.

use anyhow::{Result, ensure};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use zeitnot_engine::{Builtin, gains_at_least};
use zeitnot_protocol::{Control, Engine, Limits};
use zeitnot_rules::{Game, Move, MoveFilter, Position};

/// Without a random first move, lines from one game would run into each other.
const RANDOM_START_SHARE: f64 = 0.75;
/// The other random moves often lose material, which teaches what material is worth.
const SAFE_START_SHARE: f64 = 0.75;
const MEAN_PLIES: f64 = 16.0;
/// Decided positions teach little, so such a line is left sooner.
const DECIDED_CENTIPAWNS: i32 = 200;
const MEAN_DECIDED_PLIES: f64 = 2.0;
/// A line that has gone this long without a capture or pawn move shows nothing new.
const MOST_HALFMOVES: u32 = 24;
const MOST_FRUITLESS_PLIES: u32 = 10_000;
/// A branch has up to this many random moves, and then the captures that settle it.
const MOST_BRANCH_PLIES: u32 = 4;
const MOST_SETTLING_PLIES: u32 = 4;
/// Less than a pawn, and more than a bishop gains on a knight.
const REAL_GAIN: i32 = 100;

pub struct Lines<'a> {
    starts: &'a [Position],
    engine: Builtin,
    limits: Limits,
    branches: u32,
    rng: ChaCha8Rng,
    line: Option<Game>,
    ready: Vec<(Position, Move)>,
}

impl<'a> Lines<'a> {
    pub fn new(starts: &'a [Position], depth: u32, branches: u32, rng: ChaCha8Rng) -> Result<Lines<'a>> {
        let mut engine = Builtin::new();
        engine.set_option("Hash", "1")?;
        Ok(Lines { starts, engine, limits: Limits::depth(depth), branches, rng, line: None, ready: Vec::new() })
    }

    /// A position, and a move that leads from it to a quiet one.
    pub fn next_step(&mut self) -> Result<(Position, Move)> {
        let mut plies = 0;
        loop {
            if let Some(step) = self.ready.pop() {
                return Ok(step);
            }
            plies += 1;
            ensure!(plies < MOST_FRUITLESS_PLIES, "those starts lead to no quiet positions");
            let line = self.line.take().unwrap_or_else(|| self.begin());
            self.line = self.advance(line)?;
        }
    }

    fn begin(&mut self) -> Game {
        let mut line = Game::new(self.starts.choose(&mut self.rng).expect("there are starts").clone());
        if self.rng.random_bool(RANDOM_START_SHARE) {
            let least_gain = if self.rng.random_bool(SAFE_START_SHARE) { 0 } else { -10_000 };
            if let Some(random) = self.random_move(line.position(), least_gain) {
                line.play(random);
            }
        }
        line
    }

    fn random_move(&mut self, position: &Position, least_gain: i32) -> Option<Move> {
        let moves = position.legal_moves();
        (0..4)
            .filter_map(|_| moves.choose(&mut self.rng).copied())
            .find(|&random| gains_at_least(position, random, least_gain))
    }

    /// The last step of a line like those in a search's tree: safe moves at random, and captures where they gain.
    fn branch(&mut self, from: &Position) -> Option<(Position, Move)> {
        let (mut position, plies) = (from.clone(), self.rng.random_range(1..=MOST_BRANCH_PLIES));
        let mut capture = gaining_capture(&position);
        for ply in 1..=plies + MOST_SETTLING_PLIES {
            let played = capture.or_else(|| self.random_move(&position, 0))?;
            let next = position.after(played);
            capture = gaining_capture(&next);
            if ply >= plies && capture.is_none() && !next.is_check() {
                return Some((position, played));
            }
            position = next;
        }
        None
    }

    /// Offers the engine's move and some branches, since a search evaluates poor moves too. None ends the line.
    fn advance(&mut self, mut line: Game) -> Result<Option<Game>> {
        let decision = self.engine.search(&line, &self.limits, &Control::default(), &mut |_| {})?;
        let (Some(best), Some(principal)) = (decision.best, decision.line) else { return Ok(None) };
        let position = line.position();
        if is_quiet(&position.after(best)) {
            self.ready.push((position.clone(), best));
        }
        for _ in 0..self.branches {
            let step = self.branch(position);
            self.ready.extend(step);
        }
        line.play(best);
        let is_decided = principal.score.clamped(i32::MAX).abs() > DECIDED_CENTIPAWNS;
        let goes_on = !self.rng.random_bool(1.0 / if is_decided { MEAN_DECIDED_PLIES } else { MEAN_PLIES })
            && line.position().halfmove_clock() <= MOST_HALFMOVES
            && line.occurrences() == 1
            && line.position().verdict().is_none();
        Ok(goes_on.then_some(line))
    }
}

/// Of those that win material, the one with the largest victim.
fn gaining_capture(position: &Position) -> Option<Move> {
    let (mut best, victim) = (None, |capture| position.captured(capture).map(|piece| piece.role.index()));
    position.for_each_move(MoveFilter::Noisy, |noisy| {
        let is_larger = best.is_none_or(|best| victim(noisy) > victim(best));
        if is_larger && gains_at_least(position, noisy, REAL_GAIN) {
            best = Some(noisy);
        }
    });
    best
}

pub fn is_quiet(position: &Position) -> bool {
    gaining_capture(position).is_none() && !position.is_check()
}
