//! The published method, with its three figures.

use zeitnot_armageddon::study::{Fit, Moves, Pairing, Study};
use zeitnot_armageddon::{in_words, reading};
use zeitnot_stats::Estimate;

use super::charts::{around_even, banded, budget_ticks, in_percent, log, mark, plain};
use super::{Section, Summary};
use crate::chart::LineChart;
use crate::number::{compact, count, fixed, or_unknown, percent, signed};
use crate::page::Headline;
use crate::table::Grid;

fn nodes(nodes: Estimate) -> [String; 2] {
    let [value, low, high] = [nodes.value, nodes.low, nodes.high].map(|nodes| count(nodes as u64));
    [value, format!("{low} to {high}")]
}

fn solved(fit: &Fit) -> String {
    let [value, interval] = nodes(fit.nodes);
    format!(
        "{} ln b {}, which is one half at {value} nodes ({interval})",
        fixed(fit.slope, 3),
        signed(fit.intercept, 2)
    )
}

pub fn study(study: &Study) -> Summary {
    let (black, network) = (reading(study.black_seconds), &study.network);
    let interval = format!("{} to {}", reading(study.black_seconds_low), reading(study.black_seconds_high));
    let [white_nodes, black_nodes] = [&study.players_fit, &study.grid_fit].map(|fit| nodes(fit.nodes));
    let correlation = |figure| or_unknown(figure, |figure| percent(figure, 1));
    Summary {
        title: "The published method".into(),
        facts: vec![("Players", study.source.clone()), ("White", study.white_clock.to_string())],
        headlines: vec![
            Headline::new("Black's fair clock", &black, &interval),
            Headline::new("White's nodes", &white_nodes[0], &white_nodes[1]),
            Headline::new("Black's nodes", &black_nodes[0], &black_nodes[1]),
            Headline::new("The network is right in", percent(network.accuracy, 1), "of unseen games"),
        ],
        opening: vec![
            format!("When White has {}, Black should have {black} (95%: {interval}).", in_words(&study.white_clock)),
            String::new(),
        ],
        findings: vec![
            format!(
                "Of the ladder's {} games, {} trained the network and {} tested it: it was right in {}. On the others, \
                 its expected scores correlate {} with the actual ones, or {} from each pairing's own histograms.",
                count(study.ladder_games as u64),
                count(network.training_games as u64),
                count(network.test_games as u64),
                percent(network.accuracy, 1),
                correlation(network.correlation),
                correlation(network.correlation_by_pairing),
            ),
            format!("The players' score against a budget b is {}.", solved(&study.players_fit)),
            format!("With that for White, White's wins against Black's b are {}.", solved(&study.grid_fit)),
        ],
        sections: vec![histograms(study), pairings(study), players(study), matches(study), grid(study)],
        ..Summary::default()
    }
    .resting_on(&study.basis, study.games + study.ladder_games as u64)
}

fn histograms(study: &Study) -> Section {
    let names = study.budgets.iter().map(|&nodes| compact(nodes as f64)).chain(["The players".to_owned()]);
    let series = names.zip(study.histograms.iter().chain([&study.players_histogram])).map(|(name, histogram)| {
        let losses = histogram.cumulative().filter(|at| at.0 <= -20.0);
        plain(name, losses.map(|(gain, share)| (gain, 100.0 * share)))
    });
    let (x_label, y_label) = ("Gain, in centipawns".into(), "Moves with that gain or less, %".into());
    Section::new("The histograms of gains", "Their losing sides, summed from the left.").chart(LineChart {
        x_label,
        y_label,
        series: series.collect(),
        ..LineChart::default()
    })
}

fn against_budgets(study: &Study, series: Vec<crate::chart::Series>) -> LineChart {
    let chart = around_even("The opponent's budget, in nodes", "Expected score, %", series);
    LineChart { x_ticks: budget_ticks(study.budgets.iter().copied()), ..chart }
}

fn pairings(study: &Study) -> Section {
    let panel = |score: fn(&Pairing) -> f64| {
        let series = study.pairings.chunks(study.budgets.len()).map(|row| {
            plain(
                compact(row[0].nodes as f64),
                row.iter().map(|pairing| (log(pairing.opponent_nodes), 100.0 * score(pairing))),
            )
        });
        against_budgets(study, series.collect())
    };
    let rows = study.pairings.iter().filter(|pairing| pairing.opponent_nodes == study.budgets[0]).map(|pairing| {
        let [actual, network, cross] =
            [pairing.actual, pairing.network, pairing.cross_correlation].map(|score| percent(score, 1));
        [count(pairing.nodes), actual, network, cross]
    });
    Section::new("Expected scores, three ways", "The table has each budget's score against the smallest.")
        .panel("Actual", panel(|pairing| pairing.actual))
        .panel("By the network", panel(|pairing| pairing.network))
        .panel("By cross-correlation", panel(|pairing| pairing.cross_correlation))
        .grid(["Nodes", "Actual", "Network", "Cross-correlation"], rows)
}

fn players(study: &Study) -> Section {
    let logs = || study.budgets.iter().copied().map(log);
    let each = study
        .players
        .iter()
        .map(|player| plain(&player.name, logs().zip(player.scores.iter().map(|score| 100.0 * score))));
    let fit = banded("The fit", logs().zip(study.players_fit.band.iter().copied().map(in_percent)));
    let mean = logs().zip(&study.mean_scores).map(|(x, score)| mark(0, x, Estimate::with_error(100.0 * score, 0.0)));
    let mut section = Section::new("The players against the ladder", "Expected scores, by the network.")
        .panel("Each player", against_budgets(study, each.collect()))
        .panel("Their mean, and the fit", LineChart { marks: mean.collect(), ..against_budgets(study, vec![fit]) });
    let headings = ["Player".to_owned()].into_iter().chain(study.budgets.iter().map(|&nodes| compact(nodes as f64)));
    let rows =
        study.players.iter().map(|player| (player.name.as_str(), &player.scores)).chain([("All", &study.mean_scores)]);
    let rows = rows.map(|(name, scores)| {
        [name.to_owned()].into_iter().chain(scores.iter().map(|&score| percent(score, 0))).collect()
    });
    section.grid = Some(Grid { headings: headings.collect(), rows: rows.collect() });
    section
}

fn matches(study: &Study) -> Section {
    let rows = study.matches.iter().map(|matches| {
        let [network, cross, mean] =
            [matches.network, matches.cross_correlation, matches.mean_gain].map(|nodes| or_unknown(nodes, count));
        let moves = if matches.moves == Moves::All { "All, as published" } else { "Undecided, up to move 60" };
        [moves.to_owned(), network, cross, mean, percent(matches.accuracy, 1)]
    });
    Section::new("The players' budget by other measures", "Engines play on where people resign or agree a draw.")
        .grid(["Moves", "Network", "Cross-correlation", "Mean gain", "The network's accuracy"], rows)
}

fn grid(study: &Study) -> Section {
    let logs = || study.grid.iter().map(|point| log(point.black_nodes));
    let series = vec![
        banded(
            "White's Armageddon score, and its fit",
            logs().zip(study.grid_fit.band.iter().copied().map(in_percent)),
        ),
        plain(
            "White's ordinary score",
            logs().zip(study.grid.iter().map(|point| 100.0 * point.results.whites_score())),
        ),
    ];
    let chart = LineChart {
        marks: logs().zip(&study.grid).map(|(x, point)| mark(0, x, in_percent(point.results.white_share()))).collect(),
        x_ticks: budget_ticks(study.grid.iter().map(|point| point.black_nodes)),
        ..around_even("Black's budget, in nodes", "Score, %", series)
    };
    let rows = study.grid.iter().map(|point| {
        let shares =
            [point.results.white_share().value, point.results.draw_share().value, point.results.whites_score()];
        let [wins, draws, score] = shares.map(|share| percent(share, 1));
        [count(point.black_nodes), wins, draws, score]
    });
    Section::new("The grid for Black", format!("White has {} nodes.", count(study.white_nodes)))
        .chart(chart)
        .grid(["Black's nodes", "White wins", "Draws", "Ordinary score"], rows)
}
