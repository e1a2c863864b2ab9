//! The table of fair clocks on one page, to pin up at a tournament.

use maud::{PreEscaped, html};
use zeitnot_armageddon::{Column, Method, RatingTable, in_words};

use super::clock::interval;
use super::ratings::{blacks_clock, longer_for_black};
use crate::page::page;
use crate::table::{Align, Cell, Table};

const LOOK: &str = "h1 { font-size: 40px } .rule { margin-top: 12px; font-size: 20px } .table { margin: 18px 0 } \
    table { font-size: 25px; table-layout: fixed } th { font-size: 17px; white-space: normal } \
    table .centre { padding: 5px } td small { display: block; font-size: 14px } \
    tr > :first-child:not(.left) { width: auto } tbody tr:nth-child(odd) { background: var(--paper) }";

fn cell(column: &Column, row: usize) -> Cell {
    let fair = &column.rows[row].fair;
    Cell::new(html! { b { (blacks_clock(fair)) } @if let Some(interval) = interval(fair) { small { (interval) } } })
}

/// A whole HTML file.
pub fn sheet(table: &RatingTable) -> String {
    let headings = table.columns.iter().map(|column| format!("White has {}", in_words(&column.white_clock)));
    let columns = ["Rating".to_owned()].into_iter().chain(headings).map(|heading| (heading, Align::Centre)).collect();
    let rows = table.first.rows.iter().enumerate().map(|(index, row)| {
        [Cell::new(row.rating)].into_iter().chain(table.columns.iter().map(|column| cell(column, index))).collect()
    });
    let basis = &table.basis;
    let body = html! {
        style { (PreEscaped(LOOK)) }
        p.rule { b { "White must win. A draw counts as a win for Black." } }
        p.rule { "Black starts with the time below, and has the same increment as White. Take the row nearest to the \
            mean of the two players' ratings." }
        (Table { columns, rows: rows.collect() })
        p.guide {
            "For " (basis.rating_pool.as_deref().unwrap_or("their")) " ratings. Under each time is its 95% interval. "
            @if let Some(cause) = longer_for_black(table) { (cause) " " }
            @if basis.method == Method::People {
                "These are estimates from games of a model of people, which was checked against real games. "
            } @else {
                "These are estimates from games between engines that never lose on time, as children often do. "
            }
            @if let Some(cost) = basis.time_cost { (cost.in_words()) " " }
            (basis.extrapolations.join(" "))
        }
    };
    page("Armageddon", "Clocks for the deciding game", &[], &body)
}
