//! The table of a Swiss, and the ties of a knockout.

use maud::{Markup, html};
use zeitnot_arena::tournament::{Placing, Placings, Tie};

use crate::number::points;
use crate::page::section;
use crate::table::Align::{Left, Right};
use crate::table::{Cell, Grid, Table};

/// With the columns that hold names.
pub fn placings_grid(placings: &Placings) -> (Grid, &'static [usize]) {
    match placings {
        Placings::Swiss(table) => {
            let row = |(place, it): (u64, &Placing)| {
                vec![place.to_string(), it.name.clone(), points(it.points), points(it.buchholz), it.byes.to_string()]
            };
            (Grid::new(&["Place", "Name", "Points", "Buchholz", "Byes"], (1..).zip(table).map(row)), &[1])
        }
        Placings::Knockout(ties) => {
            let row = |tie: &Tie| {
                let how = if tie.went_to_armageddon { ", by Armageddon" } else { "" };
                let winner = tie.winner.as_ref().map(|name| format!("{name}{how}")).unwrap_or_default();
                vec![tie.round.to_string(), tie.names.join(" vs "), tie.points.map(points).join(" - "), winner]
            };
            (Grid::new(&["Round", "Tie", "Score", "Winner"], ties.iter().map(row)), &[1, 3])
        }
    }
}

pub(super) fn placings(placings: Option<&Placings>) -> Markup {
    let Some(placings) = placings else { return html! {} };
    let (heading, guide) = match placings {
        Placings::Swiss(_) => ("Standings", "Buchholz is the sum of the opponents' points. A bye wins all its games."),
        Placings::Knockout(_) => ("Ties", "A level tie goes to an Armageddon game, which counts for no rating."),
    };
    let (Grid { headings, rows }, names) = placings_grid(placings);
    let columns = headings.into_iter().enumerate().map(|(at, it)| (it, if names.contains(&at) { Left } else { Right }));
    let rows = rows.iter().map(|row| row.iter().map(Cell::new).collect()).collect();
    section(heading, guide, &html! { (Table { columns: columns.collect(), rows }) })
}
