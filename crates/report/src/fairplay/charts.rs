//! The charts of a fair-play report.

use std::collections::HashMap;

use maud::{Markup, html};
use zeitnot_analysis::fairplay::{Figure, Figures, Measures, Player};
use zeitnot_stats::normal_cdf;

use crate::chart::axis::Axis;
use crate::chart::{Bar, BarChart, Colour, LineChart, Series, WIDTH, figure};
use crate::number::{percent, signed};

const HEIGHT: f64 = 220.0;
const BOTTOM: f64 = HEIGHT - 44.0;
const MARGIN: f64 = 24.0;
/// The z axis always reaches this far each way, and never past the second.
const LEAST_REACH: f64 = 4.0;
const MOST_REACH: f64 = 12.0;
/// The width of a column of dots, in z.
const COLUMN: f64 = 0.2;
const DOT: f64 = 5.0;

/// A dot for each player who has a z, stacked under the curve that honest players follow.
pub(super) fn standing(players: &[Player]) -> Option<Markup> {
    let scored: Vec<_> = players.iter().filter_map(|player| Some((&player.name, player.measures.z?))).collect();
    let shown = |z: f64| z.clamp(-MOST_REACH, MOST_REACH);
    let ends = scored.iter().map(|&(_, z)| shown(z)).chain([-LEAST_REACH, LEAST_REACH]);
    let x = Axis::holding(ends, MARGIN, WIDTH - MARGIN).padded(0.02);
    let column = |z: f64| (shown(z) / COLUMN).round();
    let mut tops = HashMap::new();
    let stack = |&(_, z): &(_, f64)| *tops.entry(column(z) as i32).and_modify(|top| *top += 1.0).or_insert(0.0);
    let places: Vec<f64> = scored.iter().map(stack).collect();
    let share = |z: f64| normal_cdf(z + COLUMN / 2.0) - normal_cdf(z - COLUMN / 2.0);
    // With a crowd, the curve is as high as the dots should be. With a few, it is only a shape.
    let crowd = scored.len() as f64 * share(0.0);
    let tallest = places.iter().map(|place| place + 1.0).reduce(f64::max)?.max(crowd);
    let step = ((BOTTOM - 8.0) / tallest).min(2.0 * DOT + 1.0);
    let peak = (crowd * step).max(0.7 * BOTTOM);
    let curve = (-40..=40).map(|tenth| f64::from(tenth) / 10.0);
    let curve: Vec<_> = curve.map(|z| format!("{},{:.1}", x.place(z), BOTTOM - peak * share(z) / share(0.0))).collect();
    let drawing = html! {
        polygon.dot points=(curve.join(" ")) opacity="0.35" style=(Colour::Neutral.style()) {}
        line.grid x1=(MARGIN) x2=(WIDTH - MARGIN) y1=(BOTTOM) y2=(BOTTOM) {}
        @for (at, label) in x.ticks(12, 1.0) {
            line.grid x1=(at) x2=(at) y1=(BOTTOM) y2=(BOTTOM + 5.0) {}
            text x=(at) y=(BOTTOM + 20.0) text-anchor="middle" { (label) }
        }
        text x=(WIDTH / 2.0) y=(HEIGHT - 4.0) text-anchor="middle" { "z: further right is closer to the engine" }
        @for (&(name, z), place) in scored.iter().zip(&places) {
            circle.dot cx=(x.place(column(z) * COLUMN)) cy=(format!("{:.1}", BOTTOM - (place + 0.5) * step))
                r=(format!("{:.1}", (step / 2.0).clamp(1.5, DOT))) style=(Colour::Series(0).style()) {
                title { (name) ": " (signed(z, 1)) }
            }
        }
    };
    let legend =
        [("A player in these games", Colour::Series(0)), ("Honest players of the same rating", Colour::Neutral)];
    Some(figure("Each player's z beside the spread of honest players", HEIGHT, &legend, &drawing))
}

/// How often each of the engine's choices was played, beside how often honest players would.
pub(super) fn ranks(measures: &Measures) -> Option<BarChart> {
    let moves = measures.ranks.iter().map(|pick| pick.played).reduce(|a, b| a + b)? as f64;
    let labels = ["First choice", "Second", "Third", "Fourth", "Another move"];
    let bars = measures.ranks.iter().zip(labels).flat_map(|(pick, label)| {
        let (played, expected) = (pick.played as f64, pick.expected);
        [
            Bar { label: label.into(), amounts: vec![played, 0.0], value: percent(played / moves, 0) },
            Bar { label: String::new(), amounts: vec![0.0, expected], value: percent(expected / moves, 0) },
        ]
    });
    let parts = vec![
        ("This player".into(), Colour::Series(0)),
        ("Honest players, in the same positions".into(), Colour::Neutral),
    ];
    Some(BarChart { description: "Moves by their rank in the engine's list".into(), parts, bars: bars.collect() })
}

pub(super) fn losses(figures: &Figures) -> BarChart {
    let bars = figures.losses.iter().map(|band| Bar {
        label: format!("Over {} centipawns", band.over),
        amounts: vec![100.0 * band.share.estimate.value],
        value: percent(band.share.estimate.value, 1),
    });
    let parts = vec![("Percent of moves".into(), Colour::Series(0))];
    BarChart { description: "The share of moves that lose over each amount".into(), parts, bars: bars.collect() }
}

pub(super) fn depths(player: &Player) -> LineChart {
    let series = |name: &str, pick: fn(&Figures) -> Option<Figure>| {
        let known =
            || player.depths.iter().filter_map(|measures| Some((f64::from(measures.depth?), pick(&measures.figures)?)));
        Series {
            name: name.into(),
            points: known().map(|(depth, figure)| (depth, 100.0 * figure.estimate.value)).collect(),
            band: known()
                .filter_map(|(depth, figure)| Some((depth, figure.estimate.interval()?)))
                .map(|(depth, [low, high])| (depth, 100.0 * low, 100.0 * high))
                .collect(),
        }
    };
    LineChart {
        x_label: "Depth".into(),
        y_label: "Percent of moves".into(),
        series: vec![series("CV", |all| all.cv), series("T1", |all| all.t1), series("T3", |all| all.t3)],
        x_is_count: true,
        ..LineChart::default()
    }
}
