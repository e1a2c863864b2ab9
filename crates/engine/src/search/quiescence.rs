//! The search past the horizon: captures, promotions and escapes from check, until the position is quiet.

use zeitnot_protocol::Bound;
use zeitnot_rules::{Move, Position};

use super::node::{Finding, Kind, Query, hash_cuts_off};
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::exchange::{gains_at_least, immediate_gain};
use crate::history::Context;
use crate::picker::{Picker, is_noisy};
use crate::threats::Threats;
use crate::tunable::tunable;
use crate::value::{Ply, Value};

/// After the best few captures, the rest hardly ever matter. A recapture or a promotion may be one more.
const MOST_MOVES: u32 = 2;

tunable! {
    /// This far below alpha, an even trade will not do.
    trade_futility_margin = 183;
    /// The exchange evaluation is rough, so a capture may seem to lose this much and still be tried.
    tolerated_loss = 25;
}

impl<K: Kernel> Worker<'_, '_, K> {
    #[inline(always)]
    pub fn quiesce<N: Kind>(&mut self, position: &Position, alpha: Value, beta: Value, ply: Ply) -> Value {
        self.cpu.run(
            #[inline(always)]
            || self.quiesce_node::<N>(position, Query::window(alpha, beta, 0, ply)),
        )
    }

    #[inline(always)]
    fn quiesce_node<N: Kind>(&mut self, position: &Position, query: Query) -> Value {
        let Query { beta, ply, .. } = query;
        if N::PV {
            self.frames[ply].line.clear();
        }
        if let Some(value) = self.final_value(position, ply) {
            return value;
        }
        let tt = self.probe_tt(position, 0, ply);
        if !N::PV && hash_cuts_off(position, &tt, beta) {
            return tt.value;
        }

        let (raw_eval, stand_pat) = if position.is_check() {
            (Value::ZERO, -Value::mate_at(ply))
        } else {
            let raw_eval = match tt.eval {
                Some(eval) => eval,
                None => self.evaluate_and_remember(position, 0, false),
            };
            let stand_pat = tt.refine(self.corrected(position, raw_eval, ply).0);
            if stand_pat >= beta {
                return stand_pat.softened_towards(beta);
            }
            (raw_eval, stand_pat)
        };

        let hash_move = position.move_from_bits(tt.move_bits);
        let context;
        let picker = if position.is_check() {
            context = Context { threats: Threats::default(), earlier: self.earlier_moves(ply) };
            Picker::all(&self.stack, hash_move, None, &context)
        } else {
            Picker::noisy(&self.stack, hash_move.filter(|&best| is_noisy(position, best)), -tolerated_loss())
        };
        let found = self.search_captures::<N>(position, query, stand_pat, picker);
        if !self.aborted {
            self.store_tt(position, &query, found, raw_eval, tt.was_pv, 1);
        }
        found.value
    }

    #[inline(always)]
    fn search_captures<N: Kind>(
        &mut self,
        position: &Position,
        query: Query,
        stand_pat: Value,
        mut picker: Picker,
    ) -> Finding {
        let Query { beta, ply, .. } = query;
        let mut alpha = query.alpha.max(stand_pat);
        let mut found = Finding { value: stand_pat, best: None, bound: Bound::Upper };
        let (mut searched, last_target) = (0, self.frames[ply - 1].played.target());
        while let Some(played) = self.pick(&mut picker, position, ply) {
            let may_prune = !found.value.is_loss();
            if may_prune && (searched > MOST_MOVES || (position.is_check() && !is_noisy(position, played))) {
                break;
            }
            if may_prune && !position.is_check() {
                let is_plain = played.promotion().is_none() && Some(played.to()) != last_target;
                if is_plain && searched == MOST_MOVES {
                    continue;
                }
                if let Some(hope) = futile_hope(position, played, is_plain, stand_pat, alpha) {
                    found.value = found.value.max(hope);
                    continue;
                }
            }
            if !self.may_go_on() {
                break;
            }
            searched += 1;
            let child = self.enter(position, played, ply);
            let value = -self.quiesce::<N>(&child, -beta, -alpha, ply + 1);
            self.leave();

            found.value = found.value.max(value);
            if value > alpha {
                (alpha, found.best) = (value, Some(played));
                if N::PV {
                    self.extend_line(ply, played);
                }
                if value >= beta {
                    found.bound = Bound::Lower;
                    found.value = value.softened_towards(beta);
                    break;
                }
            }
        }
        found
    }
}

/// The most that a capture can be worth, if that is no more than alpha. A plain one is no recapture or promotion.
#[inline(always)]
fn futile_hope(position: &Position, played: Move, is_plain: bool, stand_pat: Value, alpha: Value) -> Option<Value> {
    let hope = stand_pat + trade_futility_margin();
    let best_hope = hope + immediate_gain(position, played);
    if is_plain && best_hope <= alpha {
        return Some(best_hope);
    }
    (hope <= alpha && !gains_at_least(position, played, 1)).then_some(hope)
}
