//! The tables of a fair-play report as plain text, which the terminal shows too.

use zeitnot_analysis::fairplay::{Figure, Findings, Measures, Player, Verdict, rarity};

use crate::number::{count, fixed, or_unknown, percent, signed};
use crate::table::Grid;

const MEASURES: [&str; 10] = ["Moves", "CV", "AE", "T1", "T2", "T3", "Rating", "Estimate (95%)", "z", "1 in"];

/// The settings that the figures depend on.
pub fn facts(findings: &Findings) -> Vec<(&'static str, String)> {
    let limit = findings.players.first().map(|player| ("Each position", player.measures.limit.clone()));
    let baselines = findings.baselines.iter().map(|used| {
        let ([low, high], games, players) = (used.ratings, count(used.games as u64), count(used.players as u64));
        (
            "Baseline",
            format!("{} at {}: {games} games by {players} players rated {low} to {high}", used.pool, used.limit),
        )
    });
    let mut facts: Vec<_> = [("Engine", findings.engine.clone())].into_iter().chain(limit).chain(baselines).collect();
    facts.push(match findings.baselines.is_empty() {
        true => ("Baseline", "none, so there are only plain figures".into()),
        false => ("Players screened", count(findings.screened)),
    });
    facts
}

/// A row for each player.
pub fn overview(players: &[Player]) -> Grid {
    let row = |player: &Player| {
        let reading = match player.measures.verdict {
            Verdict::TooFewMoves => "too few moves",
            Verdict::UnclearSpeed => "speed unclear",
            Verdict::NoBaseline => "no baseline",
            Verdict::NoRating => "no rating",
            Verdict::RatingOutsideBaseline => "rating out of range",
            Verdict::Ordinary => "ordinary",
            Verdict::Unusual => "unusual",
        };
        [player.name.clone(), reading.into(), count(player.games)].into_iter().chain(cells(&player.measures)).collect()
    };
    // The reading comes first, so that a narrow window cuts off only figures.
    Grid::new(&[&["Player", "Reading", "Games"], &MEASURES[..]].concat(), players.iter().map(row))
}

/// A row for each limit.
pub fn depths(player: &Player) -> Grid {
    let rows =
        player.depths.iter().map(|measures| [measures.limit.clone()].into_iter().chain(cells(measures)).collect());
    Grid::new(&[&["Limit"], &MEASURES[..]].concat(), rows)
}

/// A row for each plain figure, with its interval.
pub fn figures(measures: &Measures) -> Grid {
    let figures = &measures.figures;
    let row = |name: &str, figure: Option<Figure>, show: fn(f64) -> String| {
        let figure = figure?;
        let interval = or_unknown(figure.estimate.interval(), |[low, high]| format!("{} to {}", show(low), show(high)));
        Some(vec![name.to_owned(), show(figure.estimate.value), interval, count(figure.moves)])
    };
    let share = |share| percent(share, 1);
    let named = [
        row("CV: as good as the engine's best", figures.cv, |cv| fixed(cv, 2)),
        row("AE: mean error, in centipawns", figures.ae, |ae| fixed(ae, 1)),
        row("T1: its first choice", figures.t1, share),
        row("T2: one of its first two", figures.t2, share),
        row("T3: one of its first three", figures.t3, share),
    ];
    let bands = figures.losses.iter().map(|band| row(&format!("Loses over {}", band.over), Some(band.share), share));
    Grid::new(&["Figure", "Value", "95% interval", "Moves"], named.into_iter().chain(bands).flatten())
}

/// Such as `1850 to 2410`.
pub fn rating_interval(measures: &Measures) -> Option<String> {
    Some(format!("{} to {}", measures.rating_low?, measures.rating_high?))
}

fn cells(measures: &Measures) -> [String; MEASURES.len()] {
    let figures = &measures.figures;
    let share = |figure: Option<Figure>| figure.map(|figure| percent(figure.estimate.value, 0));
    let estimate =
        || Some(format!("{} ({}–{})", measures.rating_estimate?, measures.rating_low?, measures.rating_high?));
    [
        Some(count(figures.moves)),
        figures.cv.map(|cv| fixed(cv.estimate.value, 2)),
        figures.ae.map(|ae| fixed(ae.estimate.value, 1)),
        share(figures.t1),
        share(figures.t2),
        share(figures.t3),
        measures.rating.map(|rating| rating.to_string()),
        estimate(),
        measures.z.map(|z| signed(z, 1)),
        measures.one_in.map(rarity),
    ]
    .map(|cell| or_unknown(cell, |text| text))
}
