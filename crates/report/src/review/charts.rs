//! The course of a game: its evaluation, and its clocks.

use maud::{Markup, html};
use zeitnot_analysis::accuracy::Mark;
use zeitnot_analysis::review::{MoveReview, Review};
use zeitnot_rules::Color;

use crate::chart::axis::Axis;
use crate::chart::{Bound, Colour, LineChart, Series, WIDTH, figure};

const HEIGHT: f64 = 230.0;
const LEFT: f64 = 48.0;
const RIGHT: f64 = WIDTH - 12.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = HEIGHT - 26.0;

const LONGEST_IN_SECONDS: f64 = 240.0;

const MARKS: [(Mark, Colour); 3] =
    [(Mark::Inaccuracy, Colour::Series(5)), (Mark::Mistake, Colour::Series(1)), (Mark::Blunder, Colour::Bad)];

/// White's move 12 is at 12, and Black's at 12.5.
fn when(one: &MoveReview) -> f64 {
    f64::from(one.number) + one.color.pick(0.0, 0.5)
}

pub(super) fn evaluation(review: &Review) -> Markup {
    let start = review.moves.first().map(|first| (when(first) - 0.5, review.start_win_percent));
    let points = || start.into_iter().chain(review.moves.iter().map(|one| (when(one), one.win_percent)));
    let x = Axis::holding(points().map(|(at, _)| at), LEFT, RIGHT);
    let y = Axis::holding([0.0, 100.0].into_iter(), BOTTOM, TOP);
    let outline: String = points().map(|(at, win)| format!("{},{} ", x.place(at), y.place(win))).collect();
    let drawing = html! {
        rect.bar x=(LEFT) y=(TOP) width=(RIGHT - LEFT) height=(BOTTOM - TOP) style=(Colour::Black.style()) {}
        polygon.bar points=(format!("{outline}{RIGHT},{BOTTOM} {LEFT},{BOTTOM}")) style=(Colour::White.style()) {}
        @for (at, label) in y.ticks(2, 0.0) { text x=(LEFT - 8.0) y=(at) dy="4" text-anchor="end" { (label) "%" } }
        @for (at, label) in x.ticks(14, 1.0) { text x=(at) y=(BOTTOM + 18.0) text-anchor="middle" { (label) } }
        g style=(Colour::Neutral.style()) {
            line.bound x1=(LEFT) x2=(RIGHT) y1=(y.place(50.0)) y2=(y.place(50.0)) {}
            @for pair in review.moves.windows(2).filter(|pair| pair[0].phase != pair[1].phase) {
                @let at = x.place(when(&pair[0]));
                line.bound x1=(at) x2=(at) y1=(TOP - 16.0) y2=(BOTTOM) {}
                text x=((at + 6.0).min(RIGHT - 66.0)) y=(TOP - 7.0) { (pair[1].phase.name()) }
            }
        }
        @for (mark, colour) in MARKS {
            @for one in review.moves.iter().filter(|one| one.mark == Some(mark)) {
                // The sizes differ too, for a printer with no colours.
                circle.dot.mark cx=(x.place(when(one))) cy=(y.place(one.win_percent)) r=(4.0 + 1.5 * f64::from(mark as u8))
                    style=(colour.style()) { title { (one.label()) } }
            }
        }
    };
    figure(
        "White's winning chances after each move",
        HEIGHT,
        &MARKS.map(|(mark, colour)| (mark.name(), colour)),
        &drawing,
    )
}

/// The time left if the game has it, or else each move's time.
pub(super) fn clocks(review: &Review) -> Option<LineChart> {
    let chart = |y_label: &str, value: &dyn Fn(&MoveReview) -> Option<f64>| {
        let series = [(Color::White, &review.white), (Color::Black, &review.black)].map(|(color, player)| {
            let own = review.moves.iter().filter(|one| one.color == color);
            let points = own.filter_map(|one| Some((f64::from(one.number), value(one)?))).collect();
            Series { name: player.name.clone(), points, ..Series::default() }
        });
        review.moves.iter().any(|one| value(one).is_some()).then(|| LineChart {
            x_label: "Move".into(),
            y_label: y_label.into(),
            series: series.into(),
            x_is_count: true,
            ..LineChart::default()
        })
    };
    let is_long = review.moves.iter().any(|one| one.clock_seconds > Some(LONGEST_IN_SECONDS));
    let (label, unit) = if is_long { ("Minutes left", 60.0) } else { ("Seconds left", 1.0) };
    let flag = Bound { y: 0.0, label: "Out of time".into(), colour: Colour::Bad };
    let left =
        chart(label, &|one| Some(one.clock_seconds? / unit)).map(|chart| LineChart { bounds: vec![flag], ..chart });
    left.or_else(|| chart("Seconds taken", &|one| one.elapsed_seconds))
}
