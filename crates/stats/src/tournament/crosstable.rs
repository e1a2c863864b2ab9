//! Who met whom, and with what results.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::Wdl;
use crate::pool::Pairings;

#[derive(Clone, Debug, Serialize)]
pub struct Encounter {
    pub player: String,
    pub opponent: String,
    #[serde(flatten)]
    pub results: Wdl,
}

/// It shares its tally's pairings, since a list of its encounters would take several times their memory.
#[derive(Clone, Debug)]
pub struct Crosstable {
    pub(super) pairings: Arc<Pairings>,
    /// In the order of the table, each with its number in the pairings.
    pub(super) players: Vec<(String, usize)>,
}

impl Crosstable {
    /// Each two players who met, once, with the one who is higher in the table as `player`.
    pub fn encounters(&self) -> impl Iterator<Item = Encounter> {
        let mut rows = vec![0; self.players.iter().map(|player| player.1 + 1).max().unwrap_or(0)];
        self.players.iter().zip(0u32..).for_each(|(player, row)| rows[player.1] = row);
        let ends = self.pairings.iter().map(|pairing| (rows[pairing.white], rows[pairing.black]));
        let mut met: Vec<_> = ends.map(|(white, black)| [white.min(black), white.max(black)]).collect();
        met.sort_unstable();
        met.dedup();
        met.into_iter().map(|rows| {
            let [player, opponent] = rows.map(|row| &self.players[row as usize]);
            let results = self.pairings.between(player.1, opponent.1);
            Encounter { player: player.0.clone(), opponent: opponent.0.clone(), results }
        })
    }

    /// Each row's results against each column, if they met.
    pub(super) fn among(&self, names: &[&str]) -> Vec<Vec<Option<Wdl>>> {
        let numbers: HashMap<_, _> = self.players.iter().map(|(name, number)| (name.as_str(), *number)).collect();
        let cell = |row, column| Some(self.pairings.between(*numbers.get(row)?, *numbers.get(column)?));
        let row = |row| names.iter().map(|column| cell(row, column).filter(|cell| cell.games() > 0)).collect();
        names.iter().map(row).collect()
    }

    /// Keeps its order, and takes the results of another table.
    pub(super) fn take_results_from(&mut self, mut other: Crosstable) {
        let rows: HashMap<_, _> = self.players.iter().map(|player| &player.0).zip(0..).collect();
        other.players.sort_by_key(|player| rows.get(&player.0).copied().unwrap_or(usize::MAX));
        *self = other;
    }
}

impl Serialize for Crosstable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.encounters())
    }
}
