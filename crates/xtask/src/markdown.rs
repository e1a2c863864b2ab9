//! Tables for the manual.

use std::fmt::Display;

use zeitnot_stats::Estimate;

pub fn headings(headings: &[&str]) {
    println!("\n| {} |\n|{}", headings.join(" | "), "---|".repeat(headings.len()));
}

pub fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

/// Such as `49 (45 to 53)`.
pub fn with_interval(Estimate { value, low, high }: Estimate) -> String {
    format!("{value:.0} ({low:.0} to {high:.0})")
}

pub fn or_blank(cell: Option<impl Display>) -> String {
    cell.map(|cell| cell.to_string()).unwrap_or_default()
}
