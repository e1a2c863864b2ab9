//! Black's fair clock at each rating.

use zeitnot_armageddon::{Column, FairClock, RatingTable, TableRow, in_words, reading};
use zeitnot_stats::Estimate;

use super::charts::banded;
use super::clock::{base, between, interval};
use super::{Section, Summary};
use crate::chart::{Bound, Colour, LineChart};
use crate::number::or_unknown;

pub(super) fn blacks_clock(fair: &FairClock) -> String {
    fair.black_clock.as_ref().map_or("none is fair".to_owned(), base)
}

fn chart(column: &Column) -> LineChart {
    let fair = column.rows.iter().filter_map(|row| {
        let FairClock { black_seconds, black_seconds_low, black_seconds_high, .. } = row.fair;
        Some((
            row.rating.into(),
            Estimate { value: black_seconds?, low: black_seconds_low?, high: black_seconds_high? },
        ))
    });
    LineChart {
        x_label: "The players' rating".into(),
        y_label: "Black's clock, in seconds".into(),
        series: vec![banded("The fair clock", fair)],
        bounds: vec![Bound { y: column.white_seconds, label: "White's clock".into(), colour: Colour::Neutral }],
        ..LineChart::default()
    }
}

fn section(column: &Column) -> Section {
    // A cost that is only assumed has no interval, so the rows show what others would give.
    let is_measured = column.rows.iter().all(|row| row.time_cost.low.is_some());
    let rows = column.rows.iter().map(|TableRow { rating, fair, time_cost }| {
        let [fourth, fifth] = match time_cost.low.zip(time_cost.high) {
            Some((low, high)) => [
                or_unknown(fair.balanced_seconds, between),
                format!("{} ({low} to {high})", time_cost.elo_per_doubling),
            ],
            None => {
                [fair.black_seconds_at_half_cost, fair.black_seconds_at_twice_cost].map(|it| or_unknown(it, reading))
            }
        };
        [rating.to_string(), blacks_clock(fair), or_unknown(interval(fair), |text| text), fourth, fifth]
    });
    let [fourth, fifth] = match is_measured {
        true => ["White wins 47% to 53%", "Elo for half the time"],
        false => ["At half the cost", "At twice the cost"],
    };
    Section::new(&format!("White has {}", in_words(&column.white_clock)), "")
        .chart(chart(column))
        .grid(["Rating", "Black", "95% interval", fourth, fifth], rows)
}

/// Why some row gives Black more time than White, if one does.
pub(super) fn longer_for_black(table: &RatingTable) -> Option<&'static str> {
    let exceeds = |column: &Column| column.rows.iter().any(|row| row.fair.black_seconds > Some(column.white_seconds));
    let cause = "Where Black has more than White, draws are too rare to make up for the first move.";
    table.columns.iter().any(exceeds).then_some(cause)
}

pub fn table(table: &RatingTable) -> Summary {
    let lead = "White must win, and Black has the same increment as White.".to_owned();
    let mut findings: Vec<_> = [lead].into_iter().chain(table.basis.time_cost.map(|cost| cost.in_words())).collect();
    findings.extend(longer_for_black(table).map(str::to_owned));
    let sections = table.columns.iter().map(section).collect();
    Summary { title: "Fair clocks by rating".into(), findings, sections, ..Summary::default() }
        .resting_on(&table.basis, table.games)
}
