//! Which of a node's later moves are skipped, and by how much the others are reduced.

use std::sync::LazyLock;

use zeitnot_rules::Position;

use super::moves::Candidate;
use super::node::{Kind, Node, Query};
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::exchange::{gains_at_least, immediate_gain};
use crate::picker::{Picker, Stage, is_noisy};
use crate::tunable::tunable;
use crate::value::{Depth, Value};

/// Reductions are worked out in parts of a ply.
const PLY: i32 = 1024;
/// A root move loses at most this many parts of each ply.
const MOST_AT_ROOT: i32 = 100;

const FUTILITY_DEPTH: Depth = 6;
const HISTORY_PRUNING_DEPTH: Depth = 5;

tunable! {
    reduction_base = 1132;
    /// For each unit of the depth's logarithm times that of the move's place.
    reduction_slope = 427;
    /// This much history is worth a ply of reduction.
    history_per_ply = 11_631;
    more_if_cutoff_expected = 1258;
    more_if_not_improving = 1020;
    more_after_noisy_hash_move = 856;
    more_if_replies_cut_off = 1084;
    more_without_hash_move = 900;
    more_if_stored_value_fails = 450;
    less_if_stored_value_holds = 600;
    less_for_each_place = 40;
    less_if_noisy = 1322;
    less_if_pv = 597;
    less_if_once_pv = 1019;
    less_if_searched_deeper = 436;
    less_if_killer = 512;
    less_if_check = 1024;
    /// For each 16 units of [`Node::correction_size`].
    less_for_correction = 78;
    /// The quiet moves that are tried, in hundredths: this many, and that many times the square of the depth.
    enough_moves_base = 435;
    enough_moves_growth = 98;
    futility_base = 76;
    futility_margin = 95;
    /// The same for each ply, for a capture that loses material.
    losing_futility_margin = 120;
    history_pruning_margin = 4392;
    /// A quiet move may lose this much times the square of the depth, and a capture this much times the depth.
    quiet_loss = 37;
    noisy_loss = 161;
    /// The same for a check.
    checking_loss = 400;
    /// A capture may lose a unit more for this much history.
    history_per_lost_unit = 43;
}

/// Natural logarithms, in 256ths.
static LOGS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (256.0 * libm::log(n.max(1) as f64)) as i32));

#[inline(always)]
fn base_reduction(candidate: &Candidate, depth: Depth) -> i32 {
    let logs = (LOGS[depth.min(63) as usize] * LOGS[candidate.place.min(63)]) >> 8;
    let late = reduction_base() + ((reduction_slope() * logs) >> 8);
    (if candidate.quiet { late } else { late - less_if_noisy() }) - candidate.history * PLY / history_per_ply()
}

impl<K: Kernel> Worker<'_, '_, K> {
    #[inline(always)]
    pub fn reduction<N: Kind>(&self, node: &Node, candidate: &Candidate, child: &Position) -> Depth {
        let Query { alpha, depth, ply, expects_cutoff, .. } = node.query;
        let (position, played) = (node.position, candidate.played);
        let when = |condition: bool, parts: i32| if condition { parts } else { 0 };
        let hash_move_is_noisy = node.hash_move.is_some_and(|hash_move| is_noisy(position, hash_move));
        let stored = node.tt.bound.map(|_| node.tt.value);
        let parts = base_reduction(candidate, depth)
            + when(expects_cutoff, more_if_cutoff_expected())
            + when(!node.improving, more_if_not_improving())
            + when(hash_move_is_noisy && candidate.quiet, more_after_noisy_hash_move())
            + when(self.frames[ply + 1].cutoffs > 2, more_if_replies_cut_off())
            + when(expects_cutoff && node.hash_move.is_none(), more_without_hash_move())
            + when(stored.is_some_and(|value| value <= alpha), more_if_stored_value_fails())
            - when(node.was_pv && stored.is_some_and(|value| value > alpha), less_if_stored_value_holds())
            - less_for_each_place() * candidate.place as i32
            - when(N::PV, less_if_pv())
            - when(node.was_pv, less_if_once_pv())
            - when(node.tt.depth >= depth, less_if_searched_deeper())
            - when(Some(played) == self.frames[ply].killer, less_if_killer())
            - node.correction_size * less_for_correction() / 16
            - when(child.is_check(), less_if_check());
        (if ply == 0 { parts.min(depth * MOST_AT_ROOT) } else { parts }) / PLY
    }

    /// Whether a move is too unlikely to raise alpha to be worth a node. It may also give up on quiet moves to come.
    #[inline(always)]
    pub fn is_hopeless(&mut self, node: &Node, candidate: &Candidate, alpha: Value, picker: &mut Picker) -> bool {
        let (position, played, depth) = (node.position, candidate.played, node.query.depth);
        let enough_moves =
            (enough_moves_base() + enough_moves_growth() * depth * depth) / if node.improving { 100 } else { 200 };
        if candidate.place >= enough_moves as usize {
            picker.skip_quiets();
        }
        let (threats, may_be_futile) = (&node.context.threats, !node.in_check && !alpha.is_decisive());
        let gives_check = threats.gives_check(position, played);
        let most_loss = depth * if gives_check { checking_loss() } else { noisy_loss() };
        if !candidate.quiet {
            if picker.stage() != Stage::BadNoisy {
                return false;
            }
            let hope = losing_futility_margin() * depth + immediate_gain(position, played) / 8 + candidate.history / 64;
            return (may_be_futile && !gives_check && depth <= FUTILITY_DEPTH && node.static_eval + hope <= alpha)
                || !gains_at_least(position, played, -most_loss - candidate.history / history_per_lost_unit());
        }
        // A check may win at once, however bad the evaluation is.
        if gives_check {
            return !gains_at_least(position, played, -most_loss);
        }
        let likely_depth = (depth - base_reduction(candidate, depth) / PLY).clamp(0, depth);
        let is_futile = may_be_futile
            && likely_depth <= FUTILITY_DEPTH
            && node.static_eval + futility_base() + futility_margin() * likely_depth <= alpha;
        if is_futile || (likely_depth <= HISTORY_PRUNING_DEPTH && candidate.history < -history_pruning_margin() * depth)
        {
            picker.narrow_quiets(
                &mut self.stack,
                #[inline(always)]
                |quiet| threats.gives_check(position, quiet),
            );
            return true;
        }
        !gains_at_least(position, played, -quiet_loss() * likely_depth * likely_depth)
    }
}
