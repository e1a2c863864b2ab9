//! What a finished node teaches the histories.

use arrayvec::ArrayVec;
use zeitnot_protocol::Bound;
use zeitnot_rules::Move;

use super::moves::Candidate;
use super::node::{Finding, Node};
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::history::{Context, bonus};
use crate::picker::is_noisy;
use crate::value::Depth;

/// The first moves that a node searched without a cutoff.
#[derive(Default)]
pub struct Tried {
    quiet: ArrayVec<Move, 32>,
    noisy: ArrayVec<Move, 16>,
}

impl Tried {
    #[inline(always)]
    pub fn add(&mut self, candidate: &Candidate) {
        // A move that comes later than there is room for was not expected to be good, and needs no blame.
        let _ =
            if candidate.quiet { self.quiet.try_push(candidate.played) } else { self.noisy.try_push(candidate.played) };
    }
}

impl<K: Kernel> Worker<'_, '_, K> {
    #[inline(always)]
    pub fn learn_from_cutoff(&mut self, node: &Node, best: &Candidate, tried: &Tried, context: &Context) {
        let (position, ply) = (node.position, node.query.ply);
        // A cutoff that the evaluation did not foresee says more about the move.
        let bonus = bonus(node.query.depth + Depth::from(!node.in_check && node.static_eval <= node.query.alpha));
        self.frames[ply].cutoffs += 1;
        if best.quiet {
            if self.switches.killers {
                self.frames[ply].killer = Some(best.played);
            }
            self.history.reward_quiet(position, best.played, context, bonus);
            for &failed in &tried.quiet {
                self.history.reward_quiet(position, failed, context, -bonus);
            }
        } else {
            self.history.reward_noisy(position, best.played, bonus);
        }
        for &failed in &tried.noisy {
            self.history.reward_noisy(position, failed, -bonus);
        }
    }

    /// No move was good enough where one was expected to be, so the opponent's last move was a good one.
    #[inline(always)]
    pub fn credit_parent(&mut self, node: &Node) {
        let (ply, query) = (node.query.ply, &node.query);
        let parent = &self.frames[ply - 1];
        if parent.played_quiet && query.excluded.is_none() && (query.expects_cutoff || node.was_pv) {
            self.history.reward_continuation(parent.played, self.earlier_moves(ply - 1), bonus(query.depth) / 2);
        }
    }

    #[inline(always)]
    pub fn learn_evaluation_error(&mut self, node: &Node, finding: &Finding) {
        let shows_error = match finding.bound {
            Bound::Exact => true,
            Bound::Lower => finding.value > node.static_eval,
            Bound::Upper => finding.value < node.static_eval,
        };
        // The evaluation is not meant to foresee captures.
        if shows_error && !node.in_check && !finding.best.is_some_and(|best| is_noisy(node.position, best)) {
            self.history.correct(node.position, node.query.depth, finding.value, node.static_eval);
        }
    }
}
