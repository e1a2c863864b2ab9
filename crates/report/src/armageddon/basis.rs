//! The part of every summary that says what the answer rests on.

use zeitnot_armageddon::levels::LevelMatch;
use zeitnot_armageddon::people::Likeliest;
use zeitnot_armageddon::{Basis, Calibration, Method};
use zeitnot_stats::Estimate;

use super::charts::{budget_ticks, log, mark};
use super::{Section, Summary, share};
use crate::chart::{Bound, Colour, LineChart, Series};
use crate::number::{count, fixed, or_unknown};

impl Summary {
    pub(super) fn resting_on(mut self, basis: &Basis, games: u64) -> Summary {
        self.facts.extend(basis.rating_pool.clone().map(|pool| ("Ratings", pool)));
        self.facts.extend([(
            "Stand-in",
            if basis.method == Method::People { "A model of people".into() } else { basis.engine.clone() },
        )]);
        self.facts.extend((games > 0).then(|| ("Games", count(games))));
        self.facts.push(("Intervals", "95%".to_owned()));
        self.findings.extend(basis.likeliest.as_ref().map(likeliest));
        self.sections.extend(basis.calibration.as_ref().map(ladder));
        self.sections.extend((!basis.levels.is_empty()).then(|| levels(&basis.levels)));
        self.cautions.extend(basis.extrapolations.iter().cloned());
        self.assumptions.clone_from(&basis.assumptions);
        self
    }
}

fn likeliest(Likeliest { source, games, rating, pace }: &Likeliest) -> String {
    let pace = pace.map_or("They have no clocks, so the usual pace is assumed".to_owned(), |pace| {
        let Estimate { value, low, high } = pace;
        format!("The players take {value:.2} times as long over a move as most do ({low:.2} to {high:.2})")
    });
    let Estimate { value, low, high } = rating;
    format!("The moves in {games} games of {source} are likeliest at a rating of {value} ({low} to {high}). {pace}.")
}

fn levels(levels: &[LevelMatch]) -> Section {
    let loss = |loss: Option<Estimate>| {
        or_unknown(loss, |loss| format!("{} ± {}", fixed(loss.value, 0), fixed(loss.high - loss.value, 0)))
    };
    let rows = levels.iter().map(|level| {
        [
            level.rating.to_string(),
            share(level.players_draw_rate),
            share(level.stand_in_draw_rate),
            loss(level.players_loss),
            loss(level.stand_in_loss),
            or_unknown(level.draw_margin, |margin| margin.to_string()),
        ]
    });
    Section::new(
        "The people beside their stand-ins",
        "Draws are between equals. A move's mean loss, and the margin for agreeing a draw, are in centipawns.",
    )
    .grid(["Rating", "People's draws", "Stand-in's draws", "People's loss", "Stand-in's loss", "Margin"], rows)
}

fn ladder(calibration: &Calibration) -> Section {
    let rungs = &calibration.ladder;
    let marks: Vec<_> = rungs
        .iter()
        .map(|rung| mark(0, log(rung.nodes), Estimate::with_error(-rung.mean_gain, rung.standard_error)))
        .collect();
    let chart = LineChart {
        x_label: "The engine's budget, in nodes".into(),
        y_label: "Centipawns lost a move".into(),
        series: vec![Series { points: marks.iter().map(|mark| (mark.x, mark.y)).collect(), ..Series::default() }],
        bounds: vec![Bound {
            y: -calibration.players.gains.mean_gain,
            label: "The players".into(),
            colour: Colour::Series(1),
        }],
        marks,
        x_ticks: budget_ticks(rungs.iter().map(|rung| rung.nodes)),
        ..LineChart::default()
    };
    Section::new(
        "The calibration",
        format!("The engine plays as well as the players with {} nodes.", count(calibration.nodes)),
    )
    .chart(chart)
}
