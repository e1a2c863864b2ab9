//! A node's move loop, and how each move is searched.

use arrayvec::ArrayVec;
use zeitnot_protocol::Bound;
use zeitnot_rules::{Move, Position};

use super::learning::Tried;
use super::node::{Finding, Kind, Node, NonPv, Pv, Query};
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::picker::{Picker, is_noisy};
use crate::tunable::tunable;
use crate::value::{Depth, Value};

/// At these depths, each move that raises alpha takes a ply off those after it.
const EASED_DEPTHS: std::ops::Range<Depth> = 3..15;
/// In later iterations than this, the principal variation follows the hash moves past the horizon.
const FOLLOWING_DEPTH: Depth = 8;
/// Below this depth, telling the other threads of a move would cost more than searching it twice.
const CLAIM_DEPTH: Depth = 5;
/// The most moves of one node that are put off because another thread has them.
const MOST_PUT_OFF: usize = 8;

tunable! {
    /// A reduced move that beats the best by this much is searched again a ply deeper than usual.
    deeper_margin = 55;
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub played: Move,
    /// Its place in the order, from 1.
    pub place: usize,
    pub quiet: bool,
    pub history: i32,
}

impl<K: Kernel> Worker<'_, '_, K> {
    /// An error is a value that must not be stored: the search was aborted, or cut short by a guess.
    #[inline(always)]
    pub fn search_moves<N: Kind>(&mut self, node: &Node) -> Result<Finding, Value> {
        let Query { mut alpha, beta, mut depth, ply, excluded, .. } = node.query;
        let position = node.position;
        let mut picker = Picker::all(&self.stack, node.hash_move, self.frames[ply].killer, &node.context);
        let mut found = Finding { value: -Value::INFINITE, best: None, bound: Bound::Upper };
        let (mut tried, mut place) = (Tried::default(), 0);
        let claims = self.team.claims.as_deref().filter(|_| depth >= CLAIM_DEPTH);
        let mut put_off = ArrayVec::<Candidate, MOST_PUT_OFF>::new();

        loop {
            let (candidate, _claim) = match self.pick(&mut picker, position, ply) {
                Some(played) if Some(played) == excluded => continue,
                Some(played) => {
                    place += 1;
                    let candidate = self.describe(node, played, place);
                    // Until a move is known that escapes mate, every move must be tried.
                    if !found.value.is_loss() && self.is_hopeless(node, &candidate, alpha, &mut picker) {
                        continue;
                    }
                    // The first move will probably cut off, so all threads work on it.
                    match claims.filter(|_| place > 1).map(|claims| claims.claim(position, played)) {
                        Some(None) if put_off.try_push(candidate).is_ok() => continue,
                        claim => (candidate, claim.flatten()),
                    }
                }
                None if put_off.is_empty() => break,
                None => (put_off.remove(0), None),
            };
            let played = candidate.played;
            let singular = self.singular_extension::<N>(node, played)?;
            if !self.may_go_on() {
                return Err(Value::ZERO);
            }
            self.frames[ply].place = candidate.place;
            let child = self.enter(position, played, ply);
            let child_depth = depth - 1 + self.grant_extension(node, played, &child, singular);
            let value = self.search_child::<N>(node, &child, &candidate, child_depth, alpha, found.value);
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
                    self.learn_from_cutoff(node, &candidate, &tried);
                    found.value = value.discounted_towards(beta, node.query.depth);
                    break;
                }
                depth -= Depth::from(EASED_DEPTHS.contains(&depth) && !value.is_decisive());
            }
            tried.add(&candidate);
        }

        if place == 0 {
            return Err(if excluded.is_some() { alpha } else { self.value_unsearched(position, ply) });
        }
        if found.bound == Bound::Upper {
            self.credit_parent(node, found.value);
        }
        Ok(found)
    }

    #[inline(always)]
    pub fn describe(&self, node: &Node, played: Move, place: usize) -> Candidate {
        let (position, context) = (node.position, &node.context);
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
            // Where no cutoff is expected, a promising move may even gain a ply.
            let deepest = depth + Depth::from(N::PV || !expects_cutoff);
            let reduced = (depth - self.reduction::<N>(node, candidate, child)).clamp(1, deepest);
            self.frames[ply].reduction = depth - reduced;
            value = if needs_null_window {
                -self.search::<NonPv>(child, Query::reaches(-alpha, reduced, ply + 1, true))
            } else {
                -self.search::<Pv>(child, Query::window(-beta, -alpha, reduced, ply + 1))
            };
            self.frames[ply].reduction = 0;
            if value > alpha && reduced < depth {
                depth += Depth::from(value > best + deeper_margin() + 2 * depth) - Depth::from(value < best + depth);
            }
            if value <= alpha || (reduced >= depth && !(N::PV && needs_null_window)) {
                return value;
            }
            if reduced < depth {
                self.credit_surprise(candidate, ply);
            }
            needs_null_window &= reduced < depth;
        }
        if needs_null_window {
            value = -self.search::<NonPv>(child, Query::reaches(-alpha, depth, ply + 1, !expects_cutoff));
        }
        if N::PV && value > alpha {
            // A line that an earlier iteration followed further must not end in quiescence now.
            if Some(candidate.played) == node.hash_move && node.tt.depth > 1 && self.root_depth > FOLLOWING_DEPTH {
                depth = depth.max(1);
            }
            value = -self.search::<Pv>(child, Query::window(-beta, -alpha, depth, ply + 1));
        }
        value
    }
}
