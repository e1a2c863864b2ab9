//! The table of fair clocks on one page, to pin up at a tournament.

use maud::{PreEscaped, html};
use zeitnot_armageddon::{RatingTable, in_words};

use super::clock::{base, blacks_clock};
use crate::page::page;
use crate::table::{Align, Cell, Table};

const LOOK: &str = "h1 { font-size: 44px } .rule { margin-top: 14px; font-size: 21px } .table { margin: 20px 0 } \
    table { font-size: 27px; table-layout: fixed } th { font-size: 17px } table .centre { padding: 9px } \
    tr > :first-child:not(.left) { width: auto } tbody tr:nth-child(odd) { background: var(--paper) }";

/// A whole HTML file.
pub fn sheet(table: &RatingTable) -> String {
    let rows = table.rows.iter().map(|row| {
        vec![Cell::new(row.rating), Cell::new(base(&table.white_clock)), Cell::strong(blacks_clock(&row.fair))]
    });
    let pool = table.basis.rating_pool.as_deref().unwrap_or("their");
    let body = html! {
        style { (PreEscaped(LOOK)) }
        p.rule { b { "White must win. A draw counts as a win for Black." } }
        p.rule { "White has " (in_words(&table.white_clock)) ". Black's clock is set in the same way, but starts as below. \
            Take the row nearest to the mean of the two players' ratings." }
        (Table::new(&["Rating", "White", "Black"].map(|heading| (heading, Align::Centre)), rows))
        p.guide {
            "For " (pool) " ratings. These are a model's estimates, from games between engines that never lose on time, as \
            children often do. "
            @if let Some(cost) = table.basis.time_cost { (cost.in_words()) " " }
            (table.basis.extrapolations.join(" "))
        }
    };
    page("Armageddon", "Clocks for the deciding game", &[], &body)
}
