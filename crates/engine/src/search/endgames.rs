//! What the search takes from endgame tables: which root moves keep the result, and the value of a node.

use std::sync::atomic::Ordering::Relaxed;

use zeitnot_lookup::{RankedMove, TableError, Tablebase, Wdl};
use zeitnot_rules::{Game, Position};

use super::root::RootMove;
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::value::{Ply, Value};

/// Leaves only the root moves that keep the best result, and gives that result. None if the tables lack the root.
pub fn keep_best_roots(
    tables: &Tablebase,
    game: &Game,
    roots: &mut Vec<RootMove>,
) -> Result<Option<Value>, TableError> {
    let Some(mut ranked) = tables.rank_moves(game.position())? else { return Ok(None) };
    ranked.retain(|ranked| roots.iter().any(|root| root.played == ranked.played));
    let Some(&best) = ranked.first() else { return Ok(None) };
    // The search may choose among the wins, and so find a mate, until it shows that it is going round in circles.
    let must_hurry = best.wdl == Wdl::CursedWin || (best.wdl == Wdl::Win && has_repeated(game));
    let keeps = |other: &RankedMove| other.wdl == best.wdl && (!must_hurry || other.dtz == best.dtz);
    roots.retain(|root| ranked.iter().any(|other| other.played == root.played && keeps(other)));
    Ok(Some(value_of(best.wdl, 0, Value::ZERO)))
}

fn has_repeated(game: &Game) -> bool {
    let recent = game.positions().iter().rev().take((game.position().halfmove_clock() as usize).saturating_add(1));
    let mut keys: Vec<u64> = recent.map(Position::key).collect();
    keys.sort_unstable();
    keys.windows(2).any(|pair| pair[0] == pair[1])
}

fn value_of(wdl: Wdl, ply: Ply, draw: Value) -> Value {
    match wdl {
        Wdl::Win => Value::table_win_at(ply),
        Wdl::Loss => -Value::table_win_at(ply),
        _ => draw,
    }
}

impl<K: Kernel> Worker<'_, '_, K> {
    /// Only just after a capture or pawn move do the small tables alone give the result.
    #[inline(always)]
    pub fn probe_tables(&self, position: &Position, ply: Ply) -> Option<Value> {
        let tables = self.task.tables?;
        if position.halfmove_clock() == 0 && tables.may_hold(position) {
            self.probe(tables, position, ply)
        } else {
            None
        }
    }

    #[inline(never)]
    fn probe(&self, tables: &Tablebase, position: &Position, ply: Ply) -> Option<Value> {
        let wdl = tables.wdl_after_zeroing(position).unwrap_or_else(|error| {
            self.team.table_error.get_or_init(|| error);
            None
        })?;
        self.team.table_hits.fetch_add(1, Relaxed);
        Some(value_of(wdl, ply, self.draw_value(ply)))
    }
}
