//! Which of a node's later moves are skipped, and by how much the others are reduced.

use std::sync::LazyLock;

use zeitnot_rules::{Move, Position};

use super::moves::Candidate;
use super::node::{Kind, Node, Query};
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::exchange::gains_at_least;
use crate::picker::{Picker, Stage, is_noisy};
use crate::threats::{is_far_push, joins_attack};
use crate::value::{Depth, Value};

/// Reductions are worked out in parts of a ply.
const PLY: i32 = 1024;
const REDUCTION_BASE: i32 = 1132;
/// For each unit of the depth's logarithm times that of the move's place.
const REDUCTION_SLOPE: f64 = 427.0;
/// This much history is worth a ply of reduction.
const HISTORY_PER_PLY: i32 = 11_631;
const MORE_IF_CUTOFF_EXPECTED: i32 = 1258;
const MORE_IF_NOT_IMPROVING: i32 = 1020;
const MORE_AFTER_NOISY_HASH_MOVE: i32 = 856;
const MORE_IF_REPLIES_CUT_OFF: i32 = 1084;
const LESS_IF_NOISY: i32 = 1322;
const LESS_IF_PV: i32 = 597;
const LESS_IF_ONCE_PV: i32 = 1019;
const LESS_IF_SEARCHED_DEEPER: i32 = 436;
const LESS_IF_KILLER: i32 = PLY / 2;
/// For each 16 units of [`Node::correction_size`].
const LESS_FOR_CORRECTION: i32 = 78;
/// A root move loses at most this many parts of each ply.
const MOST_AT_ROOT: i32 = 100;

/// The quiet moves that are tried, in hundredths: this many, and that many times the square of the depth.
const ENOUGH_MOVES_BASE: i32 = 435;
const ENOUGH_MOVES_GROWTH: i32 = 98;
const FUTILITY_DEPTH: Depth = 6;
/// A besieged king's attacker is spared only its pointed moves, so the rest may go sooner.
const SIEGE_FUTILITY_DEPTH: Depth = 8;
const FUTILITY_BASE: i32 = 76;
const FUTILITY_MARGIN: i32 = 95;
const HISTORY_PRUNING_DEPTH: Depth = 5;
const HISTORY_PRUNING_MARGIN: i32 = 4392;
/// A quiet move may lose this much times the square of the depth, and a capture this much times the depth.
const QUIET_LOSS: i32 = 37;
const NOISY_LOSS: i32 = 161;
/// The same for a move that may be a sacrifice with a point.
const SACRIFICE_LOSS: i32 = 400;
/// A capture may lose a unit more for this much history.
const HISTORY_PER_LOST_UNIT: i32 = 43;

/// By depth and by the move's place in the order.
static REDUCTIONS: LazyLock<[[i16; 64]; 64]> = LazyLock::new(|| {
    let log = |n: usize| (n.max(1) as f64).ln();
    let parts = |depth, place| REDUCTION_BASE + (REDUCTION_SLOPE * log(depth) * log(place)) as i32;
    std::array::from_fn(|depth| std::array::from_fn(|place| parts(depth, place) as i16))
});

#[inline(always)]
fn base_reduction(candidate: &Candidate, depth: Depth) -> i32 {
    let late = i32::from(REDUCTIONS[depth.min(63) as usize][candidate.place.min(63)]);
    (if candidate.quiet { late } else { late - LESS_IF_NOISY }) - candidate.history * PLY / HISTORY_PER_PLY
}

/// Whether a quiet move may win at once, however bad the evaluation is.
#[inline(always)]
fn is_pointed(node: &Node, played: Move) -> bool {
    let position = node.position;
    node.context.threats.gives_check(position, played)
        || (node.query.depth >= 2
            && (is_far_push(position, played) || (node.besieging && joins_attack(position, played))))
}

impl<K: Kernel> Worker<'_, '_, K> {
    #[inline(always)]
    pub fn reduction<N: Kind>(&self, node: &Node, candidate: &Candidate, child: &Position) -> Depth {
        let Query { depth, ply, expects_cutoff, .. } = node.query;
        let (position, played) = (node.position, candidate.played);
        let when = |condition: bool, parts: i32| if condition { parts } else { 0 };
        let hash_move_is_noisy = node.hash_move.is_some_and(|hash_move| is_noisy(position, hash_move));
        let parts = base_reduction(candidate, depth)
            + when(expects_cutoff, MORE_IF_CUTOFF_EXPECTED)
            + when(!node.improving, MORE_IF_NOT_IMPROVING)
            + when(hash_move_is_noisy && candidate.quiet, MORE_AFTER_NOISY_HASH_MOVE)
            + when(self.frames[ply + 1].cutoffs > 2, MORE_IF_REPLIES_CUT_OFF)
            - when(N::PV, LESS_IF_PV)
            - when(node.was_pv, LESS_IF_ONCE_PV)
            - when(node.tt.depth >= depth, LESS_IF_SEARCHED_DEEPER)
            - when(Some(played) == self.frames[ply].killer, LESS_IF_KILLER)
            - node.correction_size * LESS_FOR_CORRECTION / 16
            - when(child.is_check(), PLY)
            - when(is_far_push(position, played), PLY)
            - when(node.besieging && joins_attack(position, played), PLY);
        (if ply == 0 { parts.min(depth * MOST_AT_ROOT) } else { parts }) / PLY
    }

    /// Whether a move is too unlikely to raise alpha to be worth a node. It may also give up on quiet moves to come.
    #[inline(always)]
    pub fn is_hopeless(&mut self, node: &Node, candidate: &Candidate, alpha: Value, picker: &mut Picker) -> bool {
        let (position, played, depth) = (node.position, candidate.played, node.query.depth);
        let enough_moves =
            (ENOUGH_MOVES_BASE + ENOUGH_MOVES_GROWTH * depth * depth) / if node.improving { 100 } else { 200 };
        match () {
            () if candidate.place < enough_moves as usize => {}
            () if depth == 1 => picker.skip_quiets(),
            () => picker.narrow_quiets(
                &mut self.stack,
                #[inline(always)]
                |quiet| is_pointed(node, quiet),
            ),
        }
        if !candidate.quiet {
            let may_be_sacrifice = node.besieging || node.context.threats.gives_check(position, played);
            let most_loss = depth * if may_be_sacrifice { SACRIFICE_LOSS } else { NOISY_LOSS };
            return picker.stage() == Stage::BadNoisy
                && !gains_at_least(position, played, -most_loss - candidate.history / HISTORY_PER_LOST_UNIT);
        }
        if is_pointed(node, played) {
            return !gains_at_least(position, played, -SACRIFICE_LOSS * depth);
        }
        let likely_depth = (depth - base_reduction(candidate, depth) / PLY).clamp(0, depth);
        let is_futile = likely_depth <= if node.besieging { SIEGE_FUTILITY_DEPTH } else { FUTILITY_DEPTH }
            && !node.in_check
            && !alpha.is_decisive()
            && node.static_eval + FUTILITY_BASE + FUTILITY_MARGIN * likely_depth <= alpha;
        if is_futile || (likely_depth <= HISTORY_PRUNING_DEPTH && candidate.history < -HISTORY_PRUNING_MARGIN * depth) {
            picker.narrow_quiets(
                &mut self.stack,
                #[inline(always)]
                |quiet| is_pointed(node, quiet),
            );
            return true;
        }
        !gains_at_least(position, played, -QUIET_LOSS * likely_depth * likely_depth)
    }
}
