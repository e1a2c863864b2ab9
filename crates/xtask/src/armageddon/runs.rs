//! The experiments that are jobs of `zeitnot armageddon` itself.

use std::path::Path;

use anyhow::{Context as _, Result};
use zeitnot_armageddon::study::Fit;
use zeitnot_armageddon::{Effort, Results, Scaled};
use zeitnot_players::Player;
use zeitnot_rules::{BareUnit, TimeControl};
use zeitnot_stats::Estimate;
use zeitnot_workflows::armageddon::{self, FairClockRequest, Setup, StudyRequest, TestRequest};

use crate::corpus::Corpus;
use crate::markdown::{headings, or_blank, row, with_interval};

fn whites_wins(games: &Scaled) -> String {
    with_interval(games.chance().map(|share| 100.0 * share))
}

fn draws(results: Results) -> String {
    format!("{:.0}", 100.0 * results.draw_share().value)
}

/// Blank if any of the three is unknown.
fn bounded([value, low, high]: [Option<f64>; 3]) -> String {
    or_blank((|| Some(with_interval(Estimate { value: value?, low: low?, high: high? })))())
}

/// Both stand-ins are matched to the shipped measurement of the masters.
pub fn results(corpus: &Corpus, peer: &Path, scale: f64) -> Result<()> {
    let precision = (10.0 / scale.sqrt()).min(100.0);
    headings(&["Stand-in", "White's nodes", "Black's fair seconds", "Games", "White's wins, draws and losses near it"]);
    for (name, engine) in [("ours", Player::builtin()), ("peer", Player::named(peer))] {
        let setup = Setup { engine, by_engine: true, ..Setup::default() };
        let request = FairClockRequest { precision: Some(precision), setup, ..Default::default() };
        let answer = armageddon::fair_clock(&request, &corpus.cache.context(&format!("results-{name}-{precision}")))?;
        let (nodes, fair) = (answer.basis.calibration.context("the stand-in has no budget")?, answer.fair);
        let near = answer.near.map(|near| near.results).unwrap_or_default();
        let shares = [near.white_wins, near.draws, near.black_wins].map(|count| count as f64 / near.games() as f64);
        row(&[
            answer.basis.engine,
            bounded([Some(nodes.nodes), nodes.nodes_low, nodes.nodes_high].map(|nodes| Some(nodes? as f64))),
            bounded([fair.black_seconds, fair.black_seconds_low, fair.black_seconds_high]),
            answer.games.to_string(),
            shares.map(|share| format!("{:.0}%", 100.0 * share)).join(", "),
        ]);
    }
    Ok(())
}

/// The study's 1.5 seconds were about 3 million nodes, and these begin at a hundredth of that.
pub fn scales(corpus: &Corpus, games: u64) -> Result<()> {
    let [white, black] = ["30000n+300n@61", "24000n+300n@61"].map(|text| TimeControl::parse(text, BareUnit::Minutes));
    let plain =
        TestRequest { games: Some(games), scales: vec![1.0, 2.0, 4.0, 8.0, 16.0], ..TestRequest::new(white?, black?) };
    let line = |name: &str, scales: &[Scaled], cell: &dyn Fn(&Scaled) -> String| {
        row(&[name.to_owned()].into_iter().chain(scales.iter().map(cell)).collect::<Vec<_>>());
    };
    let both = |games: &Scaled, figure: fn(Effort) -> Option<f64>| {
        [games.white, games.black].map(|side| format!("{:.1}", figure(side).unwrap_or(f64::NAN))).join(", ")
    };
    headings(&["White's nodes", "30,000", "60,000", "120,000", "240,000", "480,000"]);
    for (journal, name, request) in [
        ("plain", "", plain.clone()),
        ("contempt", " with contempt 20", TestRequest { contempt: Some(20), ..plain.clone() }),
        ("aware", " when aware of the draw", TestRequest { draw_aware: true, ..plain }),
    ] {
        let scales = armageddon::test(&request, &corpus.cache.context(&format!("scales-{journal}-{games}")))?.scales;
        line(&format!("White wins{name}, %"), &scales, &whites_wins);
        line(&format!("Draws{name}, %"), &scales, &|games| draws(games.results));
        if name.is_empty() {
            line("White's and Black's depth", &scales, &|games| both(games, |side| side.mean_depth));
        }
    }
    Ok(())
}

pub fn study(corpus: &Corpus, scale: f64) -> Result<()> {
    let (mut request, name) = (StudyRequest::new(corpus.masters_games()), format!("study-{scale}"));
    request.rounds = ((request.rounds as f64 * scale).round() as u64).max(3);
    request.grid_games = ((request.grid_games as f64 * scale).round() as u64).max(1);
    let study = armageddon::study(&request, &corpus.cache.context(&name))?;
    let (mismatch, network) = (&study.pairings[study.budgets.len() - 1], &study.network);
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let line = |fit: &Fit| format!("{:.3} ln b + {:.2}", fit.slope, fit.intercept);
    let seconds = [study.black_seconds, study.black_seconds_low, study.black_seconds_high];
    headings(&["", "Ours"]);
    for (name, ours) in [
        ("The ladder's games", study.ladder_games.to_string()),
        ("The smallest budget's score against the largest", percent(mismatch.actual)),
        ("The same by cross-correlation", percent(mismatch.cross_correlation)),
        ("The network's accuracy", percent(network.accuracy)),
        ("Its correlation, by each pairing's histograms", or_blank(network.correlation_by_pairing.map(percent))),
        ("Its correlation, by each budget's histogram", or_blank(network.correlation.map(percent))),
        ("The players' score", line(&study.players_fit)),
        ("White's nodes", with_interval(study.players_fit.nodes)),
        ("The grid's games", study.games.to_string()),
        ("White's wins", line(&study.grid_fit)),
        ("Black's nodes", with_interval(study.grid_fit.nodes)),
        ("Black's seconds against 180", bounded(seconds.map(Some))),
    ] {
        row(&[name.to_owned(), ours]);
    }
    headings(&["Moves", "Network", "Cross-correlation", "Mean gain"]);
    for matches in &study.matches {
        let [network, correlation, gain] =
            [matches.network, matches.cross_correlation, matches.mean_gain].map(or_blank);
        row(&[format!("{:?}", matches.moves), network, correlation, gain]);
    }
    let drawn: u64 = study.grid.iter().map(|point| point.results.draws).sum();
    let page = corpus.cache.path(&format!("{name}.html"));
    std::fs::write(&page, zeitnot_report::armageddon::study(&study).page())?;
    println!("\n{} of the grid's games were drawn.", percent(drawn as f64 / study.games as f64));
    println!("The figures are in {}", page.display());
    Ok(())
}
