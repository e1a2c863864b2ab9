//! Hands out a node's moves, likeliest first, generating no more than is asked for.

use zeitnot_rules::{Move, MoveFilter, Position};

use crate::exchange::{gains_at_least, immediate_gain};
use crate::history::{Context, History};
use crate::meter::Meter;
use crate::move_stack::MoveStack;
use crate::tunable::tunable;

/// Under-promotions are almost never best.
const UNDERPROMOTION_SCORE: i32 = -100_000;

tunable! {
    /// A unit of material counts this much beside a capture's history.
    victim_weight = 11;
    /// A capture with a good history may lose a little and still be tried early.
    exchange_slack_divisor = 48;
}

/// Whether a move belongs to [`MoveFilter::Noisy`].
#[inline(always)]
pub fn is_noisy(position: &Position, played: Move) -> bool {
    position.board().by_color(!position.turn()).contains(played.capture_square()) || played.promotion().is_some()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Hash,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub struct Picker<'c> {
    stage: Stage,
    hash_move: Option<Move>,
    killer: Option<Move>,
    /// None leaves out the quiet moves.
    quiet_context: Option<&'c Context>,
    is_narrowed: bool,
    /// If set, only the noisy moves that win this much are given.
    least_gain: Option<i32>,
    /// The stack holds the losing captures in `start..bad_end`, and the moves still to give in `cursor..end`.
    start: usize,
    bad_end: usize,
    cursor: usize,
    end: usize,
}

impl<'c> Picker<'c> {
    /// Every legal move. The hash move must be legal; the killer need not be.
    #[inline(always)]
    pub fn all(stack: &MoveStack, hash_move: Option<Move>, killer: Option<Move>, context: &'c Context) -> Self {
        Picker { killer, quiet_context: Some(context), least_gain: None, ..Picker::noisy(stack, hash_move, 0) }
    }

    /// The hash move, then the noisy moves that win at least `least_gain`.
    #[inline(always)]
    pub fn noisy(stack: &MoveStack, hash_move: Option<Move>, least_gain: i32) -> Self {
        let start = stack.len();
        Picker {
            stage: Stage::Hash,
            hash_move,
            killer: None,
            quiet_context: None,
            is_narrowed: false,
            least_gain: Some(least_gain),
            start,
            bad_end: start,
            cursor: start,
            end: start,
        }
    }

    #[inline(always)]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.quiet_context = None;
    }

    /// Of the quiet moves to come, keeps those that pass the test. It acts once, and not before they are generated.
    #[inline(always)]
    pub fn narrow_quiets(&mut self, stack: &mut MoveStack, keeps: impl Fn(Move) -> bool) {
        if self.stage == Stage::Quiet && self.quiet_context.is_some() && !self.is_narrowed {
            (self.end, self.is_narrowed) = (stack.retain(self.cursor..self.end, keeps), true);
        }
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        history: &History,
        stack: &mut MoveStack,
        meter: &Meter,
    ) -> Option<Move> {
        stack.truncate(self.end);
        if self.stage == Stage::Hash {
            self.stage = Stage::GenerateNoisy;
            if self.hash_move.is_some() {
                return self.hash_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.generate(position, MoveFilter::Noisy, stack, meter);
            let best_promotion = position.variant().promotions()[0];
            stack.score_from(
                self.cursor,
                #[inline(always)]
                |candidate| {
                    if candidate.promotion().is_some_and(|role| role != best_promotion) {
                        UNDERPROMOTION_SCORE
                    } else {
                        victim_weight() * immediate_gain(position, candidate) + history.noisy(position, candidate) / 2
                    }
                },
            );
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((candidate, score)) = self.take_best(stack) {
                let least_gain = self.least_gain.unwrap_or(-score / exchange_slack_divisor());
                if score > UNDERPROMOTION_SCORE && gains_at_least(position, candidate, least_gain) {
                    return Some(candidate);
                }
                stack.set(self.bad_end, candidate);
                self.bad_end += 1;
            }
            if self.least_gain.is_some() {
                return None;
            }
            self.stage = Stage::Killer;
        }
        if self.stage < Stage::BadNoisy {
            if let Some(context) = self.quiet_context
                && let Some(quiet) = self.next_quiet(position, history, context, stack, meter)
            {
                return Some(quiet);
            }
            (self.stage, self.cursor) = (Stage::BadNoisy, self.start);
        }
        let bad = (self.cursor < self.bad_end).then(|| stack.get(self.cursor))?;
        self.cursor += 1;
        Some(bad)
    }

    #[inline(always)]
    fn next_quiet(
        &mut self,
        position: &Position,
        history: &History,
        context: &Context,
        stack: &mut MoveStack,
        meter: &Meter,
    ) -> Option<Move> {
        if self.stage == Stage::Killer {
            self.stage = Stage::GenerateQuiet;
            match self.killer {
                Some(killer)
                    if self.killer != self.hash_move && !is_noisy(position, killer) && position.is_legal(killer) =>
                {
                    return Some(killer);
                }
                _ => self.killer = None,
            }
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            self.generate(position, MoveFilter::Quiet, stack, meter);
            let records = history.quiet_history(context);
            stack.score_from(
                self.cursor,
                #[inline(always)]
                |candidate| records.sum(position, candidate) + context.threats.urgency(position, candidate),
            );
        }
        Some(self.take_best(stack)?.0)
    }

    /// Adds the moves that have not been given already.
    #[inline(always)]
    fn generate(&mut self, position: &Position, filter: MoveFilter, stack: &mut MoveStack, meter: &Meter) {
        let (started, before) = (meter.start(), stack.len());
        let given = [self.hash_move, self.killer.filter(|_| filter == MoveFilter::Quiet)];
        stack.generate(position, filter, given);
        self.end = stack.len();
        meter.stop_generating(started, self.end - before);
    }

    /// Most nodes stop after a move or two, so picking the best each time beats sorting.
    #[inline(always)]
    fn take_best(&mut self, stack: &mut MoveStack) -> Option<(Move, i32)> {
        let best = stack.take_best(self.cursor)?;
        self.cursor += 1;
        Some(best)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use zeitnot_rules::Variant;

    use super::*;
    use crate::history::PieceSquare;

    #[test]
    fn every_legal_move_comes_once_whatever_the_hash_move_and_killer() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let (history, context) =
            (History::default(), Context { threats: Default::default(), earlier: [PieceSquare::NONE; 3] });
        for &variant in Variant::ALL.iter().cycle().take(60) {
            let (mut position, mut stack, mut played) = (Position::start(variant), MoveStack::default(), Vec::new());
            while position.verdict().is_none() {
                let mut legal = position.legal_moves().to_vec();
                let killer = [legal.choose(&mut rng), played.choose(&mut rng)][played.len() % 2].copied();
                let mut picker = Picker::all(&stack, legal.choose(&mut rng).copied(), killer, &context);
                let mut given: Vec<_> =
                    std::iter::from_fn(|| picker.next(&position, &history, &mut stack, &Meter::default())).collect();
                given.sort_by_key(|m| m.to_bits());
                legal.sort_by_key(|m| m.to_bits());
                assert_eq!(given, legal, "{position}");
                played.push(*legal.choose(&mut rng).unwrap());
                position.play(played[played.len() - 1]);
            }
        }
    }
}
