//! The textbook search that some personalities ask for: alpha-beta to a fixed depth, and nothing else.

use zeitnot_rules::Position;

use super::node::Query;
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::history::Context;
use crate::picker::Picker;
use crate::threats::Threats;
use crate::value::Value;

impl<K: Kernel> Worker<'_, '_, K> {
    /// The value of the position that was last entered.
    pub fn search_plainly(&mut self, position: &Position, query: Query) -> Value {
        let Query { mut alpha, beta, depth, ply, .. } = query;
        self.frames[ply].line.clear();
        if let Some(value) = self.final_value(position, ply) {
            return value;
        }
        let mut best = None;
        if depth > 0 {
            let context = Context { threats: Threats::default(), earlier: self.earlier_moves(ply) };
            let mut picker = Picker::all(&self.stack, None, self.frames[ply].killer, &context);
            while let Some(played) = self.pick(&mut picker, position, ply).filter(|_| self.may_go_on()) {
                let child = self.enter(position, played, ply);
                let value = -self.search_plainly(&child, Query::window(-beta, -alpha, depth - 1, ply + 1));
                self.leave();
                best = best.max(Some(value));
                if value > alpha {
                    alpha = value;
                    self.extend_line(ply, played);
                }
                if value >= beta {
                    self.frames[ply].killer = Some(played);
                    break;
                }
            }
        }
        best.unwrap_or_else(|| self.value_unsearched(position, ply))
    }
}
