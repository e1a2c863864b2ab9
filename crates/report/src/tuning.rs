//! The report of a tuning run: where each option went, and by what path.

use maud::{Markup, html};
use zeitnot_arena::tuning::{Tuned, Tuning};

use crate::chart::{Bound, Colour, LineChart, Series};
use crate::number::count;
use crate::page::{Headline, cautions, headlines, page, section};
use crate::table::Grid;

/// A value this near to an end of its range, as a share of the range, is held back by it.
const NEAR_AN_END: f64 = 0.01;

/// To six figures, which is more than any run can tell.
pub fn option_value(value: f64) -> String {
    let rounded = if value.fract() == 0.0 { Ok(value) } else { format!("{value:.5e}").parse() };
    rounded.unwrap_or(value).to_string()
}

pub fn tuning_report(tuning: &Tuning, facts: &[(&str, String)]) -> String {
    let row =
        |it: &Tuned| [vec![it.name.clone()], [it.start, it.value, it.min, it.max].map(option_value).into()].concat();
    let is_held = |it: &&Tuned| (it.exact - it.min).min(it.max - it.exact) <= NEAR_AN_END * (it.max - it.min);
    let held = tuning.options.iter().filter(is_held);
    let held: Vec<_> =
        held.map(|it| format!("{} is at an end of its range, so its best value may lie beyond", it.name)).collect();
    let body = html! {
        (headlines(&[
            Headline::new("Iterations", count(tuning.iterations), format!("of {}", count(tuning.planned_iterations))),
            Headline::new("Games", count(tuning.games), "of the engine against itself"),
        ]))
        (cautions(&held))
        (section(
            "Values",
            "A value also wanders by luck, so only a match against the start can show that these are better.",
            &html! { (Grid::new(&["Option", "Start", "Now", "Min", "Max"], tuning.options.iter().map(row))) },
        ))
        @for option in &tuning.options { (path(option)) }
    };
    let options = tuning.options.len() as u64;
    page("Tuning report", &format!("{} tuned by SPSA", zeitnot_formats::counted(options, "option")), facts, &body)
}

fn path(option: &Tuned) -> Markup {
    let points = option.history.iter().map(|&(games, value)| (games as f64, value)).collect();
    let chart = LineChart {
        x_label: "Games".into(),
        y_label: "Value".into(),
        series: vec![Series { name: option.name.clone(), points, band: Vec::new() }],
        bounds: vec![Bound { y: option.start, label: "Start".into(), colour: Colour::Neutral }],
        x_is_count: true,
        ..LineChart::default()
    };
    section(&option.name, "", &html! { (chart) })
}
