//! What a finished node teaches the histories.

use arrayvec::ArrayVec;
use zeitnot_protocol::Bound;
use zeitnot_rules::Move;

use super::moves::Candidate;
use super::node::{Finding, Node};
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::history::bonus;
use crate::picker::is_noisy;
use crate::tunable::tunable;
use crate::value::{Depth, Ply, Value};

/// A move after this place in the order was not expected to be good.
const LATE_PLACE: usize = 8;

tunable! {
    /// In hundredths of the bonus for a cutoff: for each move that failed before it, and for the two records of a move
    /// that no reply could answer.
    quiet_blame = 125;
    from_to_credit = 94;
    continuation_credit = 65;
    /// That credit grows if the node ended this far below its own evaluation, or below its parent's.
    own_surprise_margin = 100;
    parent_surprise_margin = 80;
    /// For a reduced move that had to be searched again.
    surprise_bonus = 817;
    /// For each 4 units by which a quiet move raised the evaluation, up to a limit either way, and for any such move.
    gain_bonus = 58;
    most_gain_bonus = 1500;
    base_gain_bonus = 172;
}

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
    pub fn learn_from_cutoff(&mut self, node: &Node, best: &Candidate, tried: &Tried) {
        let (position, context, ply) = (node.position, &node.context, node.query.ply);
        // A cutoff that the evaluation did not foresee says more about the move.
        let bonus = bonus(node.query.depth + Depth::from(!node.in_check && node.static_eval <= node.query.alpha));
        self.frames[ply].cutoffs += 1;
        if best.quiet {
            if self.switches.killers {
                self.frames[ply].killer = Some(best.played);
            }
            self.history.reward_quiet(position, best.played, context, bonus);
            for &failed in &tried.quiet {
                self.history.reward_quiet(position, failed, context, -bonus * quiet_blame() / 100);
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
    pub fn credit_parent(&mut self, node: &Node, value: Value) {
        let (ply, query) = (node.query.ply, &node.query);
        let parent = &self.frames[ply - 1];
        if let Some(from_to) = parent.from_to
            && query.excluded.is_none()
            && (query.expects_cutoff || node.was_pv)
        {
            // The less anyone expected of that move, the more there is to learn.
            let thirds = 2
                + 2 * i32::from(parent.place > LATE_PLACE)
                + i32::from(!node.in_check && value < node.static_eval - own_surprise_margin())
                + i32::from(parent.static_eval.is_some_and(|eval| value < -eval - parent_surprise_margin()));
            let (bonus, earlier) = (bonus(query.depth) * thirds / 3, self.earlier_moves(ply - 1));
            self.history.reward_from_to(from_to, bonus * from_to_credit() / 100);
            self.history.reward_continuation(parent.played, earlier, bonus * continuation_credit() / 100);
        }
    }

    /// For the move being searched at `ply`, which beat alpha though it was reduced.
    #[inline(always)]
    pub fn credit_surprise(&mut self, candidate: &Candidate, ply: Ply) {
        if candidate.quiet {
            self.history.reward_continuation(self.frames[ply].played, self.earlier_moves(ply), surprise_bonus());
        }
    }

    /// A quiet move that raises the evaluation here is worth trying early elsewhere.
    #[inline(always)]
    pub fn learn_from_evaluation(&mut self, node: &Node) {
        let parent = &self.frames[node.query.ply - 1];
        if let (Some(from_to), Some(before)) = (parent.from_to, parent.static_eval) {
            let bonus = ((-node.static_eval - before) * gain_bonus() / 4).clamp(-most_gain_bonus(), most_gain_bonus());
            self.history.reward_from_to(from_to, bonus + base_gain_bonus());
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
            let error = finding.value - node.static_eval;
            self.history.correct(node.position, node.context.earlier, node.query.depth, error);
        }
    }
}
