//! One node of the alpha-beta search, from the hash probe to the hash store.

use zeitnot_protocol::Bound;
use zeitnot_rules::{Move, Position};

use super::pruning::tt_probcut;
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::history::Context;
use crate::meter::Part;
use crate::table::{Entry, settles};
use crate::threats::Threats;
use crate::value::{Depth, MAX_PLY, Ply, Value};

/// Near the draw by move count, a stored value may come from a line that had more moves to spare.
const LEAST_PLIES_TO_DRAW_FOR_CUTOFF: u32 = 10;
/// Without a hash move, a search this deep is ordered badly, and is better done a ply shallower first.
const UNORDERED_REDUCTION_DEPTH: Depth = 4;
/// Up to this depth, a stored cutoff where none is expected must come from a deeper search.
const SURPRISE_DEPTH: Depth = 5;

/// Whether a node is on the principal variation. The others have a null window, and may be pruned harder.
pub trait Kind {
    const PV: bool;
}
pub struct Pv;
pub struct NonPv;

impl Kind for Pv {
    const PV: bool = true;
}
impl Kind for NonPv {
    const PV: bool = false;
}

/// What a parent asks of a node.
#[derive(Clone, Copy)]
pub struct Query {
    pub alpha: Value,
    pub beta: Value,
    pub depth: Depth,
    pub ply: Ply,
    pub expects_cutoff: bool,
    /// A move to leave out, to learn whether it is the only good one.
    pub excluded: Option<Move>,
}

impl Query {
    #[inline(always)]
    pub fn window(alpha: Value, beta: Value, depth: Depth, ply: Ply) -> Query {
        Query { alpha, beta, depth, ply, expects_cutoff: false, excluded: None }
    }

    /// Asks only whether the value reaches `beta`.
    #[inline(always)]
    pub fn reaches(beta: Value, depth: Depth, ply: Ply, expects_cutoff: bool) -> Query {
        Query { alpha: beta - 1, beta, depth, ply, expects_cutoff, excluded: None }
    }
}

/// What the hash table knows of a position.
#[derive(Clone, Copy)]
pub struct TtData {
    pub value: Value,
    pub bound: Option<Bound>,
    pub depth: Depth,
    pub move_bits: u16,
    pub eval: Option<Value>,
    pub was_pv: bool,
}

impl TtData {
    const NOTHING: TtData =
        TtData { value: Value::ZERO, bound: None, depth: -1, move_bits: 0, eval: None, was_pv: false };

    #[inline(always)]
    pub fn settles(&self, threshold: Value) -> bool {
        settles(self.value, self.bound, threshold)
    }

    #[inline(always)]
    pub fn is_at_least(&self, threshold: Value) -> bool {
        self.value >= threshold && self.settles(threshold)
    }

    /// The better guess of the two: the evaluation, or a search's bound on it.
    #[inline(always)]
    pub fn refine(&self, eval: Value) -> Value {
        if self.settles(eval) && !self.value.is_decisive() { self.value } else { eval }
    }
}

/// What is known of a node before its moves are searched.
pub struct Node<'p> {
    pub position: &'p Position,
    pub query: Query,
    pub tt: TtData,
    pub hash_move: Option<Move>,
    /// It is on the principal variation, or once was.
    pub was_pv: bool,
    pub in_check: bool,
    pub static_eval: Value,
    /// The static evaluation, refined by the hash table.
    pub estimate: Value,
    /// The side to move stands better than on its last move.
    pub improving: bool,
    /// How far the evaluation had to be corrected, either way.
    pub correction_size: i32,
    pub context: Context,
}

/// What a node found.
#[derive(Clone, Copy)]
pub struct Finding {
    pub value: Value,
    pub best: Option<Move>,
    pub bound: Bound,
}

impl<K: Kernel> Worker<'_, '_, K> {
    /// The value of the position that was last entered. It means nothing once the search is aborted.
    #[inline(always)]
    pub fn search<N: Kind>(&mut self, position: &Position, query: Query) -> Value {
        if query.depth <= 0 {
            return self.quiesce::<N>(position, query.alpha, query.beta, query.ply);
        }
        self.cpu.run(
            #[inline(always)]
            || self.search_node::<N>(position, query),
        )
    }

    #[inline(always)]
    fn search_node<N: Kind>(&mut self, position: &Position, mut query: Query) -> Value {
        let ply = query.ply;
        debug_assert!(query.alpha < query.beta && (N::PV || query.beta - query.alpha == 1));
        if N::PV {
            self.frames[ply].line.clear();
        }
        if let Some(value) = self.final_value(position, ply) {
            return value;
        }
        // No line from here can beat a mate that is already nearer.
        query.alpha = query.alpha.max(-Value::mate_at(ply));
        query.beta = query.beta.min(Value::mate_at(ply + 1));
        if query.alpha >= query.beta {
            return query.alpha;
        }
        query.depth = query.depth.min(MAX_PLY as Depth);

        let tt = if query.excluded.is_some() { TtData::NOTHING } else { self.probe_tt(position, query.depth, ply) };
        if !N::PV && is_deep_enough(&tt, &query) && hash_cuts_off(position, &tt, query.beta) {
            return tt.value;
        }

        // A win from the tables may still be bettered by a mate, so it ends only a search that asks for no more.
        let known = if query.excluded.is_some() { None } else { self.probe_tables(position, ply) };
        if let Some(value) = known
            && (!value.is_decisive() || if value.is_win() { value >= query.beta } else { value <= query.alpha })
        {
            return value;
        }

        let raw_eval = match tt.eval {
            _ if position.is_check() || query.excluded.is_some() => Value::ZERO,
            Some(eval) => eval,
            None => self.evaluate_and_remember(position, query.depth, N::PV),
        };
        let mut node = self.assess::<N>(position, query, tt, raw_eval);
        self.frames[ply + 1].killer = None;
        self.frames[ply + 2].cutoffs = 0;
        self.frames[ply + 1].extensions = self.frames[ply].extensions;

        if !node.in_check && query.excluded.is_none() {
            self.learn_from_evaluation(&node);
            self.rethink_reduction(&mut node);
            if !N::PV
                && let Some(value) = self.prune_node(&node, raw_eval)
            {
                return value;
            }
        }
        if !N::PV
            && let Some(value) = tt_probcut(&node)
        {
            return value;
        }
        if (N::PV || query.expects_cutoff) && node.hash_move.is_none() && node.query.depth >= UNORDERED_REDUCTION_DEPTH
        {
            node.query.depth -= 1;
        }

        let nodes_before = self.nodes;
        let mut finding = match self.search_moves::<N>(&node) {
            Ok(finding) => finding,
            Err(shortcut) => return shortcut,
        };
        if let Some(value) = known {
            finding.value = if value.is_win() { finding.value.max(value) } else { finding.value.min(value) };
        }
        if query.excluded.is_none() {
            self.learn_evaluation_error(&node, &finding);
            self.store_tt(position, &node.query, finding, raw_eval, node.was_pv, self.nodes - nodes_before);
        }
        finding.value
    }

    #[inline(always)]
    pub fn assess<'p, N: Kind>(
        &mut self,
        position: &'p Position,
        query: Query,
        tt: TtData,
        raw_eval: Value,
    ) -> Node<'p> {
        let (ply, in_check) = (query.ply, position.is_check());
        let mut correction_size = 0;
        if query.excluded.is_none() {
            let corrected = if in_check { None } else { Some(self.corrected(position, raw_eval, ply)) };
            self.frames[ply].static_eval = corrected.map(|(eval, _)| eval);
            correction_size = corrected.map_or(0, |(_, correction)| correction.abs());
        }
        let threats = Threats::of(position);
        self.frames[ply].attacked = threats.all;
        let static_eval = self.frames[ply].static_eval.unwrap_or(-Value::INFINITE);
        let before = |plies| self.frames[ply.checked_sub(plies)?].static_eval;
        Node {
            position,
            query,
            tt,
            hash_move: position.move_from_bits(tt.move_bits),
            was_pv: N::PV || tt.was_pv,
            in_check,
            static_eval,
            estimate: if in_check { static_eval } else { tt.refine(static_eval) },
            improving: !in_check && before(2).or_else(|| before(4)).is_none_or(|earlier| static_eval > earlier),
            correction_size,
            context: Context { threats, earlier: self.earlier_moves(ply) },
        }
    }

    #[inline(always)]
    pub fn probe_tt(&self, position: &Position, depth: Depth, ply: Ply) -> TtData {
        let started = self.meter.start();
        let entry = self.table.probe(position.key());
        self.meter.stop_probing(started, entry.is_some());
        match entry {
            Some(entry) if depth >= self.switches.hash_read_depth => TtData {
                value: Value::from_stored(entry.stored_value, ply, plies_to_draw(position)),
                bound: entry.bound,
                depth: entry.depth,
                move_bits: entry.move_bits,
                eval: Some(Value::estimate(entry.eval.into())),
                was_pv: entry.was_pv,
            },
            _ => TtData::NOTHING,
        }
    }

    /// Stores the evaluation at once, since the node may be pruned before it has anything else to store.
    #[inline(always)]
    pub fn evaluate_and_remember(&mut self, position: &Position, depth: Depth, was_pv: bool) -> Value {
        let eval = self.raw_eval(position);
        // With reading limited, the table may hold more about this position than the probe gave.
        if depth >= self.switches.hash_write_depth.max(self.switches.hash_read_depth) {
            let entry =
                Entry { move_bits: 0, stored_value: 0, eval: eval.units() as i16, depth: 0, bound: None, was_pv };
            self.store(position, entry, 0);
        }
        eval
    }

    #[inline(always)]
    pub fn store_tt(
        &self,
        position: &Position,
        query: &Query,
        finding: Finding,
        raw_eval: Value,
        was_pv: bool,
        nodes: u64,
    ) {
        if query.depth >= self.switches.hash_write_depth {
            let entry = Entry {
                move_bits: finding.best.map_or(0, Move::to_bits),
                stored_value: finding.value.to_stored(query.ply),
                eval: raw_eval.units() as i16,
                depth: query.depth,
                bound: Some(finding.bound),
                was_pv,
            };
            self.store(position, entry, nodes);
        }
    }

    #[inline(always)]
    fn store(&self, position: &Position, entry: Entry, nodes: u64) {
        let started = self.meter.start();
        self.table.store(position.key(), entry, nodes);
        self.meter.stop(Part::Hash, started);
    }
}

#[inline(always)]
fn is_deep_enough(tt: &TtData, query: &Query) -> bool {
    let is_surprise = tt.value >= query.beta && !query.expects_cutoff && query.depth <= SURPRISE_DEPTH;
    tt.depth >= query.depth + Depth::from(is_surprise)
}

#[inline(always)]
fn plies_to_draw(position: &Position) -> u32 {
    position.variant().halfmove_limit().saturating_sub(position.halfmove_clock())
}

/// Only 16 bits of the key are compared, so one probe in thousands finds another position's entry. A wrong estimate
/// does little harm, but a wrong mate would be announced; so a mate counts only if its move is legal here.
#[inline(always)]
pub fn hash_cuts_off(position: &Position, tt: &TtData, beta: Value) -> bool {
    tt.settles(beta)
        && plies_to_draw(position) >= LEAST_PLIES_TO_DRAW_FOR_CUTOFF
        && (!tt.value.is_decisive() || tt.move_bits == 0 || position.move_from_bits(tt.move_bits).is_some())
}
