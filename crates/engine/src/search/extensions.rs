//! Which moves are searched deeper than the rest.

use zeitnot_protocol::Bound;
use zeitnot_rules::{Color, Move, Position, Role};

use super::node::{Kind, Node, NonPv, Query};
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::picker::is_noisy;
use crate::tunable::tunable;
use crate::value::{Depth, Value};

const SINGULAR_DEPTH: Depth = 5;
/// The stored search may be this much shallower than the present one.
const SINGULAR_DEPTH_SLACK: Depth = 3;

tunable! {
    /// If every other move falls short by this much more, the extension is doubled; by the second, tripled.
    double_extension_margin = 18;
    triple_extension_margin = 110;
    /// What doubling takes beyond that on the principal variation.
    pv_extension_margin = 200;
}

impl<K: Kernel> Worker<'_, '_, K> {
    /// Extends the hash move if no other comes near it, and shortens it if others do as well. The error is a
    /// cutoff: two moves beat beta.
    #[inline(always)]
    pub fn singular_extension<N: Kind>(&mut self, node: &Node, played: Move) -> Result<Depth, Value> {
        let Query { beta, depth, ply, expects_cutoff, .. } = node.query;
        let tt = &node.tt;
        let is_candidate = Some(played) == node.hash_move
            && depth >= SINGULAR_DEPTH + Depth::from(node.was_pv)
            && tt.depth >= depth - SINGULAR_DEPTH_SLACK
            && matches!(tt.bound, Some(Bound::Lower | Bound::Exact))
            && !tt.value.is_decisive()
            && (ply as Depth) < 2 * self.root_depth;
        if !is_candidate {
            return Ok(0);
        }
        let bar = tt.value - depth * (1 + Depth::from(node.was_pv && !N::PV));
        let others = Query { excluded: Some(played), ..Query::reaches(bar, (depth - 1) / 2, ply, expects_cutoff) };
        let rival = self.search::<NonPv>(node.position, others);
        if rival < bar {
            let margin = double_extension_margin() + if N::PV { pv_extension_margin() } else { 0 };
            let doubled = rival < bar - margin + node.correction_size / 8;
            let tripled =
                doubled && !N::PV && rival < bar - triple_extension_margin() && !is_noisy(node.position, played);
            Ok(1 + Depth::from(doubled) + Depth::from(tripled))
        } else if !N::PV && rival >= beta && !rival.is_decisive() {
            Err(rival)
        } else if tt.is_at_least(beta) || expects_cutoff {
            Ok(-2)
        } else {
            Ok(0)
        }
    }

    /// The plies by which a move that has just been entered is extended, within the line's allowance.
    #[inline(always)]
    pub fn grant_extension(&mut self, node: &Node, played: Move, child: &Position, singular: Depth) -> Depth {
        let ply = node.query.ply;
        let forces_reply =
            singular == 0 && self.switches.single_reply_extension && child.is_check() && child.count_moves() == 1;
        let classic = forces_reply
            || (singular == 0 && self.switches.any_optional_extension() && self.is_forcing(node, played, child));
        let so_far = self.frames[ply].extensions;
        let granted = (singular + Depth::from(classic)).min(self.switches.most_extensions - so_far);
        self.frames[ply + 1].extensions = so_far + granted.max(0);
        granted
    }

    #[inline(never)]
    fn is_forcing(&self, node: &Node, played: Move, child: &Position) -> bool {
        let (switches, position) = (&self.switches, node.position);
        let rank = played.to().relative_to(position.turn()).rank() + 1;
        let restores_balance =
            || position.captured(played).is_some() && balance(child) == balance(self.task.game.position());
        (switches.check_extension && child.is_check())
            || (switches.recapture_extension && restores_balance())
            || (switches.pawn_push_rank.is_some_and(|least| (least..8).contains(&rank))
                && position.mover(played) == Role::Pawn)
    }
}

/// White's lead in pawns, by the values that make a bishop for a knight an even trade.
fn balance(position: &Position) -> i32 {
    let count = |color, role| position.board().pieces(color, role).count() as i32;
    let leads = Role::ALL.map(|role| count(Color::White, role) - count(Color::Black, role));
    leads.iter().zip([1, 3, 3, 5, 9, 0]).map(|(lead, value)| lead * value).sum()
}
