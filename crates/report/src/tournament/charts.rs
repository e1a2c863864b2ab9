//! A tournament's charts: Elo and LLR over time, pairs, and how games ended.

use maud::{Markup, Render, html};
use zeitnot_stats::tournament::{History, Moment, Tournament};
use zeitnot_stats::{Model, Sprt};

use crate::chart::{Bar, BarChart, Bound, Colour, LineChart, Series};
use crate::number::{count, fixed, percent};
use crate::page::section;

/// Estimates from fewer than this share of the games may run off the chart.
const WILD_START: f64 = 0.1;

pub(super) fn history(tournament: &Tournament) -> Markup {
    let frame = |y_label: &str| LineChart {
        x_label: "Games played".into(),
        y_label: y_label.into(),
        x_is_count: true,
        ..LineChart::default()
    };
    let elo_frame = LineChart { fit_y_from: Some(WILD_START * tournament.games as f64), ..frame("Elo") };
    match (&tournament.history, &tournament.duel) {
        (History::Duel { test, moments }, Some(duel)) => html! {
            (duel_elo(elo_frame, moments, &duel.encounter.player))
            (llr(frame("LLR"), moments, test, duel.sprt.is_some()))
        },
        (History::Pool(lines), _) => pool_elo(elo_frame, lines, tournament),
        _ => html! {},
    }
}

fn duel_elo(frame: LineChart, moments: &[Moment], player: &str) -> Markup {
    let series = Series {
        name: player.into(),
        points: moments.iter().map(|moment| (moment.games as f64, moment.elo.value)).collect(),
        band: moments
            .iter()
            .map(|&Moment { games, elo, .. }| (games as f64, elo.value - elo.error, elo.value + elo.error))
            .collect(),
    };
    let guide = if series.points.iter().any(|(_, elo)| elo.is_finite()) {
        format!("The lead of {player} as the games came in, with its 95% interval.")
    } else {
        return section("Elo over time", "There is no finite estimate until both sides have scored.", &html! {});
    };
    let level = Bound { y: 0.0, label: String::new(), colour: Colour::Neutral };
    section("Elo over time", &guide, &LineChart { series: vec![series], bounds: vec![level], ..frame }.render())
}

fn llr(frame: LineChart, moments: &[Moment], test: &Sprt, planned: bool) -> Markup {
    let points =
        [(0.0, 0.0)].into_iter().chain(moments.iter().map(|moment| (moment.games as f64, moment.llr))).collect();
    let (lower, upper) = test.bounds();
    let bounds = vec![
        Bound { y: upper, label: format!("Accept H1 at {}", fixed(upper, 2)), colour: Colour::Good },
        Bound { y: lower, label: format!("Accept H0 at {}", fixed(lower, 2)), colour: Colour::Bad },
    ];
    let scale = match test.model {
        Model::Normalized => "normalised",
        Model::Logistic => "logistic",
    };
    let guide = format!(
        "The log-likelihood ratio of a lead of {} (H1) to one of {} (H0), in {scale} Elo.{}",
        test.elo1,
        test.elo0,
        if planned { "" } else { " For reference: no SPRT was asked for." }
    );
    let series = vec![Series { name: "LLR".into(), points, band: Vec::new() }];
    section("LLR over time", &guide, &LineChart { series, bounds, ..frame }.render())
}

fn pool_elo(frame: LineChart, lines: &[Vec<(u64, f64)>], tournament: &Tournament) -> Markup {
    let drawn = lines.iter().zip(&tournament.players).filter(|(line, _)| !line.is_empty()).take(Colour::SERIES);
    let series = drawn.map(|(line, player)| Series {
        name: player.name.clone(),
        points: line.iter().map(|&(games, elo)| (games as f64, elo)).collect(),
        band: Vec::new(),
    });
    let whose = if lines.len() > Colour::SERIES {
        format!("the first {} players", Colour::SERIES)
    } else {
        "each player".into()
    };
    let guide = format!("The rating of {whose}, fitted afresh to the games played until then.");
    section("Elo over time", &guide, &LineChart { series: series.collect(), ..frame }.render())
}

pub(super) fn pairs(tournament: &Tournament) -> Markup {
    let Some((duel, pairs)) = tournament.duel.as_ref().and_then(|duel| Some((duel, duel.pairs?))) else {
        return html! {};
    };
    let bars = ["0–2", "½–1½", "1–1", "1½–½", "2–0"].into_iter().zip(pairs).rev().map(|(score, number)| Bar {
        label: score.into(),
        amounts: vec![number as f64],
        value: with_share(number, pairs.iter().sum()),
    });
    let parts = vec![("Pairs".into(), Colour::Series(0))];
    let chart = BarChart { description: "Pairs of games, by score".into(), parts, bars: bars.collect() };
    let guide = format!("The score of {} in each pair of games from one opening.", duel.encounter.player);
    section("Pairs", &guide, &chart.render())
}

pub(super) fn endings(tournament: &Tournament) -> Markup {
    let bars = tournament.endings.iter().map(|ending| Bar {
        label: ending.reason.clone(),
        amounts: [ending.results.white_wins, ending.results.draws, ending.results.black_wins].map(|n| n as f64).into(),
        value: with_share(ending.results.games(), tournament.games),
    });
    let parts = [("White wins", Colour::White), ("Draws", Colour::Neutral), ("Black wins", Colour::Black)];
    let parts = parts.map(|(name, colour)| (name.into(), colour)).into();
    let chart = BarChart { description: "Games, by how they ended".into(), parts, bars: bars.collect() };
    section("How games ended", "", &chart.render())
}

fn with_share(number: u64, total: u64) -> String {
    format!("{} ({})", count(number), percent(number as f64 / total as f64, 1))
}
