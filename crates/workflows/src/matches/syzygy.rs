//! Adjudicates from Syzygy tables.

use std::sync::{Arc, OnceLock};

use zeitnot_arena::Tables;
use zeitnot_arena::tournament::{TableSettings, TableUse};
use zeitnot_lookup::{TableError, Tablebase, Wdl};
use zeitnot_rules::{Outcome, Position};

use super::Error;

pub struct SyzygyAdjudicator(Arc<Shared>);

struct Shared {
    tablebase: Tablebase,
    settings: TableSettings,
    damage: OnceLock<String>,
}

impl SyzygyAdjudicator {
    pub fn open(settings: &TableSettings) -> Result<SyzygyAdjudicator, Error> {
        let tablebase = Tablebase::open(settings.path_list()).map_err(|error| Error::Setup(error.to_string()))?;
        Ok(SyzygyAdjudicator(Arc::new(Shared { tablebase, settings: settings.clone(), damage: OnceLock::new() })))
    }

    pub fn verdicts(&self) -> Tables {
        let shared = self.0.clone();
        Arc::new(move |position| {
            shared.verdict(position).unwrap_or_else(|error| {
                shared.damage.get_or_init(|| error.to_string());
                None
            })
        })
    }

    /// Fails if a table has turned out to be unreadable.
    pub fn check(&self) -> Result<(), Error> {
        self.0.damage.get().map_or(Ok(()), |damage| Err(Error::Setup(damage.clone())))
    }
}

impl Shared {
    fn verdict(&self, position: &Position) -> Result<Option<Outcome>, TableError> {
        let TableSettings { most_pieces, ignore_fifty_moves, adjudicate, only_after_zeroing, .. } = self.settings;
        if most_pieces.is_some_and(|most| position.board().occupied().count() > most)
            || (only_after_zeroing && position.halfmove_clock() > 0)
        {
            return Ok(None);
        }
        let wdl = match ignore_fifty_moves {
            false => self.tablebase.wdl(position)?,
            true => self.tablebase.wdl_after_zeroing(position)?.map(|wdl| match wdl {
                Wdl::CursedWin => Wdl::Win,
                Wdl::BlessedLoss => Wdl::Loss,
                plain => plain,
            }),
        };
        let unwanted = |outcome| if outcome == Outcome::Draw { TableUse::Wins } else { TableUse::Draws };
        Ok(wdl.map(|wdl| wdl.outcome(position.turn())).filter(|&outcome| adjudicate != unwanted(outcome)))
    }
}
