//! Ways to leave a node without searching its moves in full. Margins are in units of the search.

use zeitnot_protocol::Bound;
use zeitnot_rules::Role;

use super::mates::WINNING;
use super::node::{Finding, Node, NonPv, Query};
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::picker::{Picker, is_noisy};
use crate::tunable::tunable;
use crate::value::{Depth, Value};

const REVERSE_FUTILITY_DEPTH: Depth = 10;

const RAZOR_DEPTH: Depth = 3;

const NULL_MOVE_DEPTH: Depth = 3;
/// From this depth a null move's cutoff is checked by a real search, which sees through zugzwang.
const VERIFY_DEPTH: Depth = 12;

const PROBCUT_DEPTH: Depth = 5;
const PROBCUT_REDUCTION: Depth = 4;

/// A move reduced this much, which did not turn out badly, gets a ply back.
const HINDSIGHT_REDUCTION: Depth = 3;

tunable! {
    /// For each ply, for the square of the depth, and for each 16 units of [`Node::correction_size`].
    reverse_futility_margin = 80;
    reverse_futility_growth = 2;
    reverse_futility_correction = 13;
    /// It is wider while a cheaper piece attacks one of the mover's, and otherwise narrower.
    margin_in_danger = 50;
    relief_in_safety = 25;
    razor_margin = 320;
    /// Each such margin above beta reduces the null move's search by another ply.
    null_move_margin_per_ply = 200;
    /// A pass is tried only with the evaluation this far above beta, less the second for each ply.
    null_move_lead = 120;
    null_move_lead_fall = 16;
    probcut_margin = 183;
    tt_probcut_margin = 330;
    /// A reduced move that worsened the mover's evaluation by this much loses another.
    hindsight_margin = 126;
}

impl<K: Kernel> Worker<'_, '_, K> {
    /// The parent reduced this node before it could see the evaluation here.
    #[inline(always)]
    pub fn rethink_reduction(&self, node: &mut Node) {
        let parent = &self.frames[node.query.ply - 1];
        let Some(parent_eval) = parent.static_eval else { return };
        let movers_loss = node.static_eval.units() + parent_eval.units();
        if parent.reduction >= HINDSIGHT_REDUCTION && movers_loss < 0 {
            node.query.depth += 1;
        } else if parent.reduction >= 1 && node.query.depth >= 2 && movers_loss > hindsight_margin() {
            node.query.depth -= 1;
        }
    }

    /// For a node with a null window that is not in check.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node, raw_eval: Value) -> Option<Value> {
        // Once a mate is known, the question is whether there is a shorter one, and no evaluation can answer that.
        if node.query.beta.is_decisive() {
            return None;
        }
        if is_far_above_beta(node) {
            return Some(node.estimate.softened_towards(node.query.beta));
        }
        if let Some(value) = self.razor(node) {
            return Some(value);
        }
        if self.null_move_is_safe(node)
            && let Some(value) = self.null_move_cutoff(node)
        {
            return Some(value);
        }
        self.probcut(node, raw_eval)
    }

    /// So far below alpha that only a capture could help.
    #[inline(always)]
    fn razor(&mut self, node: &Node) -> Option<Value> {
        let Query { alpha, beta, depth, ply, .. } = node.query;
        // So far ahead, a sacrifice may be for a mate by a quiet move, which quiescence would not see.
        if depth > RAZOR_DEPTH || alpha.units() >= WINNING || node.estimate + razor_margin() * depth >= alpha {
            return None;
        }
        Some(self.quiesce::<NonPv>(node.position, alpha, beta, ply)).filter(|&value| value <= alpha)
    }

    #[inline(always)]
    fn null_move_is_safe(&self, node: &Node) -> bool {
        let Query { beta, depth, ply, .. } = node.query;
        let board = node.position.board();
        let mut pieces = board.by_color(node.position.turn()) & !board.by_role(Role::Pawn) & !board.by_role(Role::King);
        if node.position.variant().is_shatranj() {
            // Elephants and generals have too few squares to be sure of a waiting move.
            pieces &= board.by_role(Role::Knight) | board.by_role(Role::Rook);
        }
        self.switches.null_move
            && depth >= NULL_MOVE_DEPTH
            && node.estimate >= beta
            && node.query.expects_cutoff
            && node.static_eval >= beta + null_move_lead() - null_move_lead_fall() * depth
            && node.estimate >= node.static_eval
            && ply >= self.first_null_ply
            && node.context.earlier[0] != crate::history::PieceSquare::NONE
            && pieces.count() >= self.switches.null_move_min_pieces
    }

    /// If passing is enough to hold beta, some move should be.
    #[inline(always)]
    fn null_move_cutoff(&mut self, node: &Node) -> Option<Value> {
        let Query { alpha, beta, depth, ply, expects_cutoff, .. } = node.query;
        let surplus = ((node.estimate - beta) / null_move_margin_per_ply()).min(3);
        let reduced = (depth - self.switches.null_move_reduction - depth / 3 - surplus).max(depth / 4 - 1);
        let passed = node.position.after_pass().filter(|_| self.may_go_on())?;
        self.enter_by_passing(&passed, ply);
        let value = -self.search::<NonPv>(&passed, Query::reaches(-alpha, reduced, ply + 1, !expects_cutoff));
        self.leave_after_passing();
        if value < beta || self.aborted {
            return None;
        }
        // A mate that needs a pass is no mate.
        let value = if value.is_win() { beta } else { value };
        if depth < VERIFY_DEPTH || self.first_null_ply > 0 {
            return Some(value);
        }
        self.first_null_ply = ply + 1 + (3 * reduced.max(0) / 4) as usize;
        let verified = self.search::<NonPv>(node.position, Query::reaches(beta, reduced, ply, false));
        self.first_null_ply = 0;
        (verified >= beta).then_some(value)
    }

    /// A capture that beats beta by a wide margin in a shallow search should beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, raw_eval: Value) -> Option<Value> {
        let Query { beta, depth, ply, expects_cutoff, .. } = node.query;
        let (position, raised) = (node.position, beta + probcut_margin());
        let known_to_fail = node.tt.bound.is_some() && node.tt.value < raised;
        if depth < PROBCUT_DEPTH || known_to_fail || raised.is_decisive() {
            return None;
        }
        let hash_move = node.hash_move.filter(|&hash_move| is_noisy(position, hash_move));
        let mut picker = Picker::noisy(&self.stack, hash_move, raised - node.static_eval);
        let nodes_before = self.nodes;
        while let Some(capture) = self.pick(&mut picker, position, ply).filter(|_| self.may_go_on()) {
            let child = self.enter(position, capture, ply);
            let query = Query::reaches(-raised + 1, depth - PROBCUT_REDUCTION, ply + 1, !expects_cutoff);
            let mut value = -self.quiesce::<NonPv>(&child, query.alpha, query.beta, ply + 1);
            if value >= raised {
                value = -self.search::<NonPv>(&child, query);
            }
            self.leave();
            if value >= raised && !self.aborted {
                let finding = Finding { value, best: Some(capture), bound: Bound::Lower };
                let proven = Query { depth: query.depth + 1, ..node.query };
                self.store_tt(position, &proven, finding, raw_eval, node.was_pv, self.nodes - nodes_before);
                return Some(value);
            }
        }
        None
    }
}

/// Reverse futility: the opponent cannot win back this much in the plies left.
#[inline(always)]
fn is_far_above_beta(node: &Node) -> bool {
    let Query { beta, depth, .. } = node.query;
    let margin = reverse_futility_margin() * (depth - Depth::from(node.improving))
        + reverse_futility_growth() * depth * depth
        + reverse_futility_correction() * node.correction_size / 16
        + if node.context.threats.any_piece_in_danger(node.position) {
            margin_in_danger()
        } else {
            -relief_in_safety()
        };
    !node.was_pv && depth <= REVERSE_FUTILITY_DEPTH && node.estimate - margin.max(reverse_futility_margin() / 4) >= beta
}

/// ProbCut for free: the hash table holds a shallower search that beat beta by a wide margin.
#[inline(always)]
pub fn tt_probcut(node: &Node) -> Option<Value> {
    let (Query { beta, depth, .. }, tt) = (node.query, &node.tt);
    let raised = beta + tt_probcut_margin();
    let is_estimate = !beta.is_decisive() && !tt.value.is_decisive();
    (is_estimate && tt.depth >= depth - PROBCUT_REDUCTION && tt.is_at_least(raised)).then_some(raised)
}
