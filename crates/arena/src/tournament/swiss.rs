//! Pairs one round of a Swiss: like scores meet, the top half against the bottom half, and nobody twice.

use std::cmp::Reverse;

/// The pairs that are tried before a rematch is allowed. Late in a long event, all the ways would be too many.
const PATIENCE: u32 = 100_000;

#[derive(Default)]
pub(super) struct Contender {
    pub half_points: u64,
    /// Once for each encounter.
    pub opponents: Vec<usize>,
    pub byes: u64,
    /// Its Whites less its Blacks.
    pub whites: i64,
    /// 1 if it began its last encounter with White, and -1 if with Black.
    pub began_with: i64,
}

struct Search<'a> {
    all: &'a [Contender],
    /// How often two may have met before.
    most_meetings: usize,
    patience: u32,
}

/// The tables from the top, each with whoever has White first, and who sits out.
pub(super) fn pair(all: &[Contender]) -> (Vec<[usize; 2]>, Option<usize>) {
    let mut ranked: Vec<_> = (0..all.len()).collect();
    ranked.sort_by_key(|&engine| Reverse(all[engine].half_points));
    let fewest_byes = all.iter().map(|contender| contender.byes).min();
    let may_rest = ranked.iter().rev().filter(|&&engine| Some(all[engine].byes) == fewest_byes);
    let byes: Vec<_> = if all.len().is_multiple_of(2) { vec![None] } else { may_rest.copied().map(Some).collect() };
    let attempt = |most_meetings| {
        let mut search = Search { all, most_meetings, patience: PATIENCE };
        byes.iter().find_map(|&bye| {
            let playing: Vec<_> = ranked.iter().copied().filter(|&engine| Some(engine) != bye).collect();
            Some((search.tables(&playing)?, bye))
        })
    };
    let (mut tables, bye) = (0..).find_map(attempt).expect("with enough rematches, any two may meet");
    tables.reverse();
    for (number, table) in tables.iter_mut().enumerate() {
        let [higher, lower] = table.map(|engine| (all[engine].whites, all[engine].began_with));
        // Where nothing else decides, the colours alternate down the tables.
        if lower < higher || (lower == higher && number % 2 == 1) {
            table.reverse();
        }
    }
    (tables, bye)
}

impl Search<'_> {
    /// For those engines in order of rank. The lowest table is first.
    fn tables(&mut self, ranked: &[usize]) -> Option<Vec<[usize; 2]>> {
        let Some(&top) = ranked.first() else { return Some(Vec::new()) };
        let (all, own) = (self.all, &self.all[top]);
        let equals = ranked.iter().take_while(|&&engine| all[engine].half_points == own.half_points).count();
        let mut places: Vec<_> = (1..ranked.len()).collect();
        places.sort_by_key(|&place| {
            let other = &all[ranked[place]];
            // Both are overdue for one colour.
            let clashes = own.whites * other.whites >= 4;
            (clashes, place >= equals, place < equals / 2, place.abs_diff(equals / 2))
        });
        for other in places.into_iter().map(|place| ranked[place]) {
            if own.opponents.iter().filter(|&&met| met == other).count() <= self.most_meetings {
                self.patience = self.patience.checked_sub(1)?;
                let rest: Vec<_> = ranked[1..].iter().copied().filter(|&engine| engine != other).collect();
                if let Some(mut tables) = self.tables(&rest) {
                    tables.push([top, other]);
                    return Some(tables);
                }
            }
        }
        None
    }
}
