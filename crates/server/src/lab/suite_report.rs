//! A page for the result of `zeitnot suite --json`.

use maud::html;
use serde::Deserialize;
use serde_json::Value;
use zeitnot_protocol::Score;
use zeitnot_report::page::{self, Headline, headlines, section};
use zeitnot_report::table::{Align, Cell, Table};

use crate::error::Result;
use crate::line::score_text;

#[derive(Deserialize)]
struct Results {
    engine: String,
    solved: u64,
    total: u64,
    files: Vec<Suite>,
}

#[derive(Deserialize)]
struct Suite {
    positions: Vec<Tried>,
}

#[derive(Deserialize)]
struct Tried {
    id: Option<String>,
    line: u64,
    expected: String,
    solved: bool,
    r#move: Option<String>,
    score: Option<Score>,
    depth: Option<u32>,
}

/// None if there were no positions.
pub fn page(name: &str, seconds: f64, json: &Value) -> Result<Option<String>> {
    let Results { engine, solved, total, files } = Results::deserialize(json)?;
    let rows = files.into_iter().flat_map(|suite| suite.positions).map(|tried| {
        vec![
            Cell::new(tried.id.unwrap_or(format!("line {}", tried.line))),
            if tried.solved { Cell::new("solved") } else { Cell::strong("missed") },
            Cell::new(tried.r#move.unwrap_or_default()),
            Cell::new(tried.expected),
            Cell::new(tried.score.map(score_text).unwrap_or_default()),
            Cell::new(tried.depth.map(|depth| depth.to_string()).unwrap_or_default()),
        ]
    });
    let words = ["Position", "Result", "Move", "Expected"].map(|heading| (heading, Align::Left));
    let columns = [&words[..], &[("Score", Align::Right), ("Depth", Align::Right)]].concat();
    let body = html! {
        (headlines(&[Headline::new("Solved", solved.to_string(), format!("of {total} positions"))]))
        (section("Positions", "Scores are for the side to move.", &html! { (Table::new(&columns, rows)) }))
    };
    let facts = [("Engine", engine), ("Each position", format!("{seconds} s"))];
    Ok((total > 0).then(|| page::page("Test suite", name, &facts, &body)))
}
