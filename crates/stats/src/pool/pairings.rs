//! The results of each two players who met. In a large pool nearly every game is a new pairing, so they are kept small.

use crate::{Score, Wdl};

/// All the games in which one player had White against another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairing {
    pub white: usize,
    pub black: usize,
    /// For White.
    pub results: Wdl,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    black: u32,
    /// By [`Score`].
    counts: [u32; 3],
}

impl Cell {
    fn results(&self) -> Wdl {
        let [losses, draws, wins] = self.counts.map(u64::from);
        Wdl { wins, draws, losses }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pairings {
    /// A row for each White, in the order of its opponents.
    rows: Vec<Vec<Cell>>,
    len: usize,
}

impl Pairings {
    pub fn count(&mut self, white: usize, black: usize, score: Score) {
        self.rows.resize_with(self.rows.len().max(white + 1), Vec::new);
        let row = &mut self.rows[white];
        let place = row.binary_search_by_key(&black, |cell| cell.black as usize).unwrap_or_else(|place| {
            // Doubling would leave a third of the memory empty.
            if row.len() == row.capacity() {
                row.reserve_exact(row.len() / 8 + 4);
            }
            row.insert(place, Cell { black: black as u32, counts: [0; 3] });
            self.len += 1;
            place
        });
        row[place].counts[score as usize] += 1;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn row(&self, white: usize) -> &[Cell] {
        self.rows.get(white).map_or(&[], Vec::as_slice)
    }

    pub fn with_white(&self, white: usize) -> impl Iterator<Item = Pairing> {
        self.row(white).iter().map(move |cell| Pairing { white, black: cell.black as usize, results: cell.results() })
    }

    pub fn iter(&self) -> impl Iterator<Item = Pairing> {
        (0..self.rows.len()).flat_map(|white| self.with_white(white))
    }

    /// The player's results with either colour.
    pub fn between(&self, player: usize, opponent: usize) -> Wdl {
        let results = |white, black| {
            let row = self.row(white);
            row.binary_search_by_key(&black, |cell| cell.black as usize).map_or(Wdl::default(), |at| row[at].results())
        };
        results(player, opponent) + results(opponent, player).reversed()
    }
}
