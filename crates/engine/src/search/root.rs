//! The root's moves, and one search of them within a window.

use std::time::Duration;

use zeitnot_protocol::{Bound, Progress};
use zeitnot_rules::Move;

use super::Task;
use super::learning::Tried;
use super::mates::Proof;
use super::node::{Finding, Pv, Query};
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::history::Context;
use crate::picker::Picker;
use crate::threats::Threats;
use crate::value::{Depth, Ply, Value};

/// Sooner than this, saying which move is being searched is only noise.
const CURRENT_MOVE_DELAY: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct RootMove {
    pub played: Move,
    /// In the present iteration; minus infinity if the move is not among the best.
    pub value: Value,
    /// The last thing learned about the move.
    pub result: Option<RootResult>,
    pub nodes: u64,
    pub proof: Proof,
}

#[derive(Clone)]
pub struct RootResult {
    pub value: Value,
    pub bound: Bound,
    pub depth: Depth,
    pub selective_depth: Ply,
    pub line: Vec<Move>,
}

pub fn root_moves(task: &Task) -> Vec<RootMove> {
    let legal = task.game.position().legal_moves();
    let mut moves: Vec<Move> = legal.into_iter().filter(|legal| task.limits.search_moves.contains(legal)).collect();
    if moves.is_empty() {
        moves = legal.to_vec();
    }
    if let Some(level) = &task.character.fallibility {
        let last_target = task.game.moves().last().map(|last| last.to());
        let is_seen = |&played: &Move| !level.overlooks(task.game.position(), played, 0, last_target);
        if moves.iter().any(is_seen) {
            moves.retain(is_seen);
        }
    }
    moves
        .into_iter()
        .map(|played| RootMove { played, value: -Value::INFINITE, result: None, nodes: 0, proof: Proof::default() })
        .collect()
}

impl<K: Kernel> Worker<'_, '_, K> {
    /// Puts the root moves in the picker's order, so that even a search with no nodes to spend has a sensible one.
    pub fn order_roots(&mut self) {
        let position = self.task.game.position();
        let hash_move = position.move_from_bits(self.probe_tt(position, Depth::MAX, 0).move_bits);
        let context = Context { threats: Threats::of(position), earlier: self.earlier_moves(0) };
        let order = self.picker_order(hash_move, &context);
        self.roots.sort_by_key(|root| order.iter().position(|&played| played == root.played));
    }

    fn picker_order(&mut self, first: Option<Move>, context: &Context) -> Vec<Move> {
        if self.task.character.personality.searches_plainly {
            let mut moves: Vec<Move> = self.roots.iter().map(|root| root.played).collect();
            moves.sort_by_key(|&played| self.task.character.lot(played));
            return moves;
        }
        self.stack.truncate(0);
        let mut picker = Picker::all(&self.stack, first, None, context);
        std::iter::from_fn(|| self.pick(&mut picker, self.task.game.position(), 0)).collect()
    }

    /// Searches the root moves from index `first` on, and leaves the best of them there.
    pub fn search_root(&mut self, first: usize, query: Query) -> Value {
        let position = self.task.game.position();
        let Query { mut alpha, beta, depth, .. } = query;
        let is_plain = self.task.character.personality.searches_plainly;
        let raw_eval = if position.is_check() { Value::ZERO } else { self.raw_eval(position) };
        let node = self.assess::<Pv>(position, query, self.probe_tt(position, depth, 0), raw_eval);
        let mut found = Finding { value: -Value::INFINITE, best: None, bound: Bound::Upper };
        let (mut tried, mut place, nodes_at_start) = (Tried::default(), 0, self.nodes);
        self.frames[1].killer = None;
        self.frames[2].cutoffs = 0;
        self.roots[first..].iter_mut().for_each(|root| root.value = -Value::INFINITE);

        for played in self.picker_order(Some(self.roots[first].played), &node.context) {
            let Some(index) = (first..self.roots.len()).find(|&index| self.roots[index].played == played) else {
                continue;
            };
            if !self.may_go_on() {
                break;
            }
            place += 1;
            self.announce(played, first + place);
            let candidate = self.describe(&node, played, place);
            let nodes_before = self.nodes;
            self.stack.truncate(0);
            let child = self.enter(position, played, 0);
            let value = if is_plain {
                -self.search_plainly(&child, Query::window(-beta, -alpha, self.root_depth - 1, 1))
            } else {
                self.frames[0].place = place;
                let child_depth = depth - 1 + self.grant_extension(&node, played, &child, 0);
                self.search_child::<Pv>(&node, &child, &candidate, child_depth, alpha, found.value)
            };
            self.leave();
            self.roots[index].nodes += self.nodes - nodes_before;
            if self.aborted {
                break;
            }

            found.value = found.value.max(value);
            if place == 1 || value > alpha {
                self.record_root(index, value, alpha, beta);
            }
            if value > alpha {
                (alpha, found.best, found.bound) = (value, Some(played), Bound::Exact);
                if value >= beta {
                    found.bound = Bound::Lower;
                    self.learn_from_cutoff(&node, &candidate, &tried);
                    break;
                }
            }
            tried.add(&candidate);
        }

        self.roots[first..].sort_by_key(|root| -root.value);
        if !self.aborted && first == 0 && self.task.limits.search_moves.is_empty() {
            self.store_tt(position, &query, found, raw_eval, true, self.nodes - nodes_at_start);
        }
        found.value
    }

    fn record_root(&mut self, index: usize, value: Value, alpha: Value, beta: Value) {
        let root = &mut self.roots[index];
        root.value = value;
        let (value, bound) = match value {
            _ if value <= alpha => (alpha, Bound::Upper),
            _ if value >= beta => (beta, Bound::Lower),
            _ => (value, Bound::Exact),
        };
        let line = match root.result.take() {
            // A search outside its window finds no line, so the last one is the best there is.
            Some(earlier) if bound != Bound::Exact => earlier.line,
            _ => [root.played].into_iter().chain(self.frames[1].line.iter().copied()).collect(),
        };
        root.result =
            Some(RootResult { value, bound, depth: self.root_depth, selective_depth: self.selective_depth, line });
    }

    fn announce(&mut self, current: Move, number: usize) {
        // Early iterations are too quick to be worth a look at the clock.
        if self.root_depth > 8
            && let Some(lead) = &mut self.lead
            && lead.timer.elapsed() >= CURRENT_MOVE_DELAY
        {
            (lead.progress)(Progress::CurrentMove { depth: self.root_depth as u32, current, number });
        }
    }
}
