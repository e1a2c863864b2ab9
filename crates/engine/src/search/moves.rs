//! A node's move loop: which moves are skipped, which are reduced, and how each is searched.

use std::sync::LazyLock;

use zeitnot_protocol::Bound;
use zeitnot_rules::{Bitboard, Move, Position, Role, attacks};

use super::learning::Tried;
use super::node::{Finding, Kind, Node, NonPv, Pv, Query};
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::exchange::gains_at_least;
use crate::history::Context;
use crate::picker::{Picker, Stage, is_noisy};
use crate::value::{Depth, Value};

/// Reductions are worked out in parts of a ply.
const PLY: i32 = 1024;
const REDUCTION_BASE: f64 = 0.9;
const REDUCTION_DIVISOR: f64 = 2.4;
/// This much history is worth a ply of reduction.
const HISTORY_PER_PLY: i32 = 9000;

const FUTILITY_DEPTH: Depth = 8;
const FUTILITY_BASE: i32 = 150;
const FUTILITY_MARGIN: i32 = 110;
const HISTORY_PRUNING_DEPTH: Depth = 5;
const HISTORY_PRUNING_MARGIN: i32 = 3500;
/// A quiet move may lose this much times the square of the depth, and a capture this much times the depth.
const QUIET_LOSS: i32 = 35;
const NOISY_LOSS: i32 = 170;
/// A reduced move that beats the best by this much is searched again a ply deeper than usual.
const DEEPER_MARGIN: i32 = 50;

/// By depth and by the move's place in the order.
static REDUCTIONS: LazyLock<[[i16; 64]; 64]> = LazyLock::new(|| {
    let log = |n: usize| (n.max(1) as f64).ln();
    let plies = |depth, place| REDUCTION_BASE + log(depth) * log(place) / REDUCTION_DIVISOR;
    std::array::from_fn(|depth| std::array::from_fn(|place| (f64::from(PLY) * plies(depth, place)) as i16))
});

/// A move about to be searched.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub played: Move,
    /// Its place in the order, from 1.
    pub place: usize,
    pub quiet: bool,
    pub history: i32,
}

impl Candidate {
    #[inline(always)]
    fn base_reduction(&self, depth: Depth) -> i32 {
        let late = i32::from(REDUCTIONS[depth.min(63) as usize][self.place.min(63)]);
        (if self.quiet { late } else { late - PLY }) - self.history * PLY / HISTORY_PER_PLY
    }
}

/// The squares that the side not to move attacks.
#[inline(always)]
pub fn threats(position: &Position) -> Bitboard {
    let (board, them) = (position.board(), !position.turn());
    let by = |role: Role| {
        let mut attacked = Bitboard::EMPTY;
        for from in board.pieces(them, role) {
            attacked |= position.variant().attacks(role.of(them), from, board.occupied());
        }
        attacked
    };
    let pawns = attacks::pawns(them, board.pieces(them, Role::Pawn));
    pawns | by(Role::Knight) | by(Role::Bishop) | by(Role::Rook) | by(Role::Queen) | by(Role::King)
}

impl<K: Kernel> Worker<'_, '_, K> {
    /// An error is a value that must not be stored: the search was aborted, or cut short by a guess.
    #[inline(always)]
    pub fn search_moves<N: Kind>(&mut self, node: &Node) -> Result<Finding, Value> {
        let Query { mut alpha, beta, ply, excluded, .. } = node.query;
        let position = node.position;
        let context = Context { threats: threats(position), earlier: self.earlier_moves(ply) };
        let mut picker = Picker::all(&self.stack, node.hash_move, self.frames[ply].killer, context);
        let mut found = Finding { value: -Value::INFINITE, best: None, bound: Bound::Upper };
        let (mut tried, mut place) = (Tried::default(), 0);

        while let Some(played) = self.pick(&mut picker, position) {
            if Some(played) == excluded {
                continue;
            }
            place += 1;
            let candidate = self.describe(position, played, place, &context);
            // Until a move is known that escapes mate, every move must be tried.
            if !found.value.is_loss() && is_hopeless(node, &candidate, alpha, &mut picker) {
                continue;
            }
            let singular = self.singular_extension::<N>(node, played)?;
            if !self.may_go_on() {
                return Err(Value::ZERO);
            }
            let child = self.enter(position, played, ply);
            let depth = node.query.depth - 1 + self.grant_extension(node, played, &child, singular);
            let value = self.search_child::<N>(node, &child, &candidate, depth, alpha, found.value);
            self.leave();
            if self.aborted {
                return Err(Value::ZERO);
            }

            found.value = found.value.max(value);
            if value > alpha {
                (alpha, found.best, found.bound) = (value, Some(played), Bound::Exact);
                if N::PV {
                    self.extend_line(ply, played);
                }
                if value >= beta {
                    found.bound = Bound::Lower;
                    self.learn_from_cutoff(node, &candidate, &tried, &context);
                    break;
                }
            }
            tried.add(&candidate);
        }

        if place == 0 {
            return Err(if excluded.is_some() { alpha } else { self.value_without_moves(position, ply) });
        }
        if found.bound == Bound::Upper {
            self.credit_parent(node);
        }
        Ok(found)
    }

    #[inline(always)]
    pub fn describe(&self, position: &Position, played: Move, place: usize, context: &Context) -> Candidate {
        let quiet = !is_noisy(position, played);
        let history =
            if quiet { self.history.quiet(position, played, context) } else { self.history.noisy(position, played) };
        Candidate { played, place, quiet, history }
    }

    /// Principal variation search: a later move is first asked only whether it beats alpha, and at less depth.
    #[inline(always)]
    pub fn search_child<N: Kind>(
        &mut self,
        node: &Node,
        child: &Position,
        candidate: &Candidate,
        mut depth: Depth,
        alpha: Value,
        best: Value,
    ) -> Value {
        let Query { beta, ply, expects_cutoff, .. } = node.query;
        let is_late = candidate.place > 1;
        let mut value = Value::INFINITE;
        let mut needs_null_window = !N::PV || (is_late && self.switches.minimal_window);

        if is_late && node.query.depth >= 2 && depth >= 1 {
            let reduced = (depth - self.reduction::<N>(node, candidate, child)).clamp(1, depth);
            self.frames[ply].reduction = depth - reduced;
            value = if needs_null_window {
                -self.search::<NonPv>(child, Query::reaches(-alpha, reduced, ply + 1, true))
            } else {
                -self.search::<Pv>(child, Query::window(-beta, -alpha, reduced, ply + 1))
            };
            self.frames[ply].reduction = 0;
            if value > alpha && reduced < depth {
                depth += Depth::from(value > best + DEEPER_MARGIN + 2 * depth) - Depth::from(value < best + depth);
            }
            if value <= alpha || (reduced >= depth && !(N::PV && needs_null_window)) {
                return value;
            }
            needs_null_window &= reduced < depth;
        }
        if needs_null_window {
            value = -self.search::<NonPv>(child, Query::reaches(-alpha, depth, ply + 1, !expects_cutoff));
        }
        if N::PV && value > alpha {
            value = -self.search::<Pv>(child, Query::window(-beta, -alpha, depth, ply + 1));
        }
        value
    }

    #[inline(always)]
    fn reduction<N: Kind>(&self, node: &Node, candidate: &Candidate, child: &Position) -> Depth {
        let Query { depth, ply, expects_cutoff, .. } = node.query;
        let when = |condition: bool, parts: i32| if condition { parts } else { 0 };
        let hash_move_is_noisy = node.hash_move.is_some_and(|hash_move| is_noisy(node.position, hash_move));
        let parts = candidate.base_reduction(depth)
            + when(expects_cutoff, 3 * PLY / 2)
            + when(!node.improving, 2 * PLY / 3)
            + when(hash_move_is_noisy && candidate.quiet, 3 * PLY / 4)
            + when(self.frames[ply + 1].cutoffs > 2, 3 * PLY / 4)
            - when(N::PV, PLY / 2)
            - when(node.was_pv, 3 * PLY / 4)
            - when(node.recalled.depth >= depth, PLY / 2)
            - when(child.is_check(), PLY)
            - when(Some(candidate.played) == self.frames[ply].killer, PLY / 2);
        parts / PLY
    }
}

/// Whether a move is too unlikely to raise alpha to be worth a node. It may also give up on the quiet moves to come.
#[inline(always)]
fn is_hopeless(node: &Node, candidate: &Candidate, alpha: Value, picker: &mut Picker) -> bool {
    let (position, depth) = (node.position, node.query.depth);
    let enough_moves = (3 + depth * depth) / if node.improving { 1 } else { 2 };
    if candidate.place >= enough_moves as usize {
        picker.skip_quiets();
    }
    if !candidate.quiet {
        return picker.stage() == Stage::BadNoisy && !gains_at_least(position, candidate.played, -NOISY_LOSS * depth);
    }
    let likely_depth = (depth - candidate.base_reduction(depth) / PLY).clamp(0, depth);
    let is_futile = likely_depth <= FUTILITY_DEPTH
        && !node.in_check
        && !alpha.is_decisive()
        && node.static_eval + FUTILITY_BASE + FUTILITY_MARGIN * likely_depth <= alpha;
    if is_futile || (likely_depth <= HISTORY_PRUNING_DEPTH && candidate.history < -HISTORY_PRUNING_MARGIN * depth) {
        picker.skip_quiets();
        return true;
    }
    !gains_at_least(position, candidate.played, -QUIET_LOSS * likely_depth * likely_depth)
}
