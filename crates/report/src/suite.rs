//! How an engine did on a test suite.

use maud::html;
use zeitnot_analysis::suite::Results;

use crate::page::{Headline, headlines, page, section};
use crate::table::{Align, Cell, Table};

/// A whole HTML file.
pub fn suite_report(title: &str, results: &Results) -> String {
    let rows = results.files.iter().flat_map(|file| &file.positions).map(|position| {
        let attempt = &position.attempt;
        vec![
            Cell::new(position.id.clone().unwrap_or(format!("line {}", position.line))),
            if position.solved { Cell::new("solved") } else { Cell::strong("missed") },
            Cell::new(attempt.played.clone().unwrap_or_default()),
            Cell::new(&position.expected),
            Cell::new(attempt.score.map(|score| score.in_pawns()).unwrap_or_default()),
            Cell::new(attempt.effort.depth),
        ]
    });
    let (solved, total) = (results.tally.solved, results.tally.total);
    let words = ["Position", "Result", "Move", "Expected"].map(|heading| (heading, Align::Left));
    let columns = [&words[..], &[("Score", Align::Right), ("Depth", Align::Right)]].concat();
    let body = html! {
        (headlines(&[Headline::new("Solved", solved.to_string(), format!("of {total} positions"))]))
        (section("Positions", "Scores are for the side to move.", &html! { (Table::new(&columns, rows)) }))
    };
    page("Test suite", title, &[("Engine", results.engine.clone()), ("Each position", results.limits.clone())], &body)
}
