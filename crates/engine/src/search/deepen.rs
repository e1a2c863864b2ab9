//! Iterative deepening: one iteration after another, each in a window around the last one's value.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use zeitnot_protocol::{Bound, Decision, Line, Progress};

use super::node::Query;
use super::root::RootMove;
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::time::Steadiness;
use crate::value::{Depth, MAX_PLY, UNITS_PER_PAWN, Value};

/// Shallower values swing too much for a window to help.
const ASPIRATION_DEPTH: Depth = 4;
/// Large values swing more: the window widens by the value's square over this.
const SWING_DIVISOR: i32 = 16_000;
/// Sooner than this, a value outside the window is not worth reporting.
const BOUND_REPORT_DELAY: Duration = Duration::from_secs(3);
/// With one legal move, this depth gives a score and a reply to ponder on.
const ONLY_MOVE_DEPTH: Depth = 6;
/// On a clock, a mate is played once the search is this much deeper than twice its length.
const SETTLED_MATE_DEPTH: Depth = 10;

impl<K: Kernel> Worker<'_, '_, K> {
    pub fn deepen(&mut self) {
        self.order_roots();
        let last_depth = self.task.limits.depth.map_or(MAX_PLY, |depth| (depth as usize).clamp(1, MAX_PLY)) as Depth;
        let lines = self.task.settings.lines.min(self.roots.len());
        // Lines of different depths cannot be compared, and a plain search does not try its best move first.
        let needs_whole_iterations = lines > 1 || self.task.character.personality.searches_plainly;
        let mut steadiness = Steadiness { same_best_for: 0, best_node_share: 0.0, fall: 0 };
        let mut running_value = None;

        for depth in 1..=last_depth {
            self.root_depth = depth;
            let (best_before, lines_before) =
                (self.roots[0].clone(), needs_whole_iterations.then(|| self.roots.clone()));
            for index in 0..lines {
                self.search_line(index);
                if self.aborted {
                    break;
                }
                self.look_for_shorter_mate(index);
                self.roots[..=index].sort_by_key(|root| -root.value);
            }
            if self.aborted {
                if let Some(whole) = lines_before.filter(|_| depth > 1) {
                    self.roots = whole;
                } else if lines == 1 {
                    self.withdraw_unproved_claim(best_before);
                    self.adopt_proved_mates(0);
                }
                break;
            }
            self.report(0..lines);

            let best = &self.roots[0];
            let running: &mut Value = running_value.get_or_insert(best.value);
            steadiness.same_best_for = if best.played == best_before.played { steadiness.same_best_for + 1 } else { 0 };
            steadiness.best_node_share = best.nodes as f64 / self.nodes as f64;
            steadiness.fall = *running - best.value;
            *running = best.value.softened_towards(*running);
            if !self.wants_another_iteration(steadiness) {
                break;
            }
        }
        self.total_nodes();
    }

    /// In an unfinished iteration, a loss may be only the first move's, and a win may be only the edge of the window.
    fn withdraw_unproved_claim(&mut self, best_before: RootMove) {
        let Some(result) = &self.roots[0].result else { return };
        if result.value.is_loss() || (result.value.is_win() && result.bound == Bound::Upper) {
            self.roots.sort_by_key(|root| root.played != best_before.played);
            self.roots[0].result = best_before.result;
            // These values would bring the withdrawn move back to the front.
            self.roots.iter_mut().for_each(|root| root.value = -Value::INFINITE);
        }
    }

    /// Finds the best of the root moves from `index` on, widening the window until its value falls inside.
    fn search_line(&mut self, index: usize) {
        self.selective_depth = 0;
        let (mut alpha, mut beta) = (-Value::INFINITE, Value::INFINITE);
        let mut step = self.switches.aspiration_window * UNITS_PER_PAWN / 200;
        if let Some(last) = &self.roots[index].result
            && step > 0
            && self.root_depth >= ASPIRATION_DEPTH
        {
            step += if last.value.is_decisive() { 0 } else { last.value.units().pow(2) / SWING_DIVISOR };
            (alpha, beta) = (alpha.max(last.value - step), beta.min(last.value + step));
        }
        let mut depth = self.root_depth;
        loop {
            let value = self.search_root(index, Query::window(alpha, beta, depth, 0));
            if self.aborted || (alpha < value && value < beta) {
                return;
            }
            if self.task.settings.lines == 1
                && self.lead.as_ref().is_some_and(|lead| lead.timer.elapsed() >= BOUND_REPORT_DELAY)
            {
                self.report(0..1);
            }
            if value <= alpha {
                beta = beta.softened_towards(alpha + 1);
                (alpha, depth) = ((value - step).max(-Value::INFINITE), self.root_depth);
            } else {
                // A move that is better than expected will be played anyway, so it can be confirmed more cheaply.
                beta = (value + step).min(Value::INFINITE);
                depth = (depth - Depth::from(!value.is_decisive())).max(self.root_depth - 3).max(1);
            }
            step += step / 2 + 1;
        }
    }

    fn wants_another_iteration(&mut self, steadiness: Steadiness) -> bool {
        if self.lead.is_some() && self.task.limits.mate.is_some_and(|wanted| self.settle_mate_question(wanted)) {
            return false;
        }
        let (nodes, value) = (self.total_nodes(), self.roots[0].value);
        let Some(lead) = &self.lead else { return true };
        let enough_depth = match value.mate_distance() {
            _ if self.roots.len() == 1 => ONLY_MOVE_DEPTH,
            Some(plies) => 2 * plies as Depth + SETTLED_MATE_DEPTH,
            None => Depth::MAX,
        };
        !(lead.timer.is_on_a_clock() && self.root_depth >= enough_depth)
            && lead.timer.allows_iteration(nodes, steadiness)
    }

    fn line(&mut self, index: usize) -> Option<Line> {
        let nodes = self.total_nodes();
        let (lead, result) = (self.lead.as_ref()?, self.roots[index].result.as_ref()?);
        Some(Line {
            rank: index + 1,
            depth: result.depth as u32,
            selective_depth: result.selective_depth as u32,
            score: self
                .task
                .character
                .score(lead.table_value.filter(|_| result.value.mate_distance().is_none()).unwrap_or(result.value)),
            bound: result.bound,
            moves: result.line.clone(),
            nodes,
            time: lead.timer.elapsed(),
            // Sampling the table costs as much as several nodes, and so few leave it empty.
            hash_full: if nodes > 20_000 { self.table.fullness() } else { 0 },
            table_hits: self.team.table_hits.load(Relaxed),
        })
    }

    pub fn report(&mut self, indices: std::ops::Range<usize>) {
        for index in indices {
            if let Some(line) = self.line(index)
                && let Some(lead) = &mut self.lead
            {
                (lead.progress)(Progress::Line(&line));
            }
        }
    }

    /// Takes another thread's best move, if its search went deeper, or as deep and found more.
    pub fn consider(&mut self, other: RootMove) {
        let (Some(ours), Some(theirs)) = (&self.roots[0].result, &other.result) else { return };
        let is_better = match () {
            () if theirs.bound == Bound::Upper || theirs.value.is_loss() => false,
            () if ours.value.is_decisive() || theirs.value.is_decisive() => {
                !ours.value.is_loss() && theirs.value > ours.value
            }
            () => (theirs.depth, theirs.value) > (ours.depth, ours.value),
        };
        if is_better {
            self.roots.sort_by_key(|root| root.played != other.played);
            // The line that was last shown is no longer the best.
            (self.roots[0], self.aborted) = (other, true);
        }
    }

    /// For the first thread, once all have ended.
    pub fn decide(mut self) -> Decision {
        if self.aborted {
            self.report(0..self.task.settings.lines.min(self.roots.len()));
        }
        let line = self.line(0);
        let best: &RootMove = &self.roots[0];
        let after = self.task.game.position().after(best.played);
        let ponder = match &best.result {
            Some(result) if result.line.len() > 1 && result.bound == Bound::Exact => Some(result.line[1]),
            _ => after.move_from_bits(self.probe_tt(&after, Depth::MAX, 1).move_bits),
        };
        Decision { best: Some(best.played), ponder, line, nodes: Some(self.total_nodes()), ..Decision::default() }
    }
}
