//! The experiments that are runs of `zeitnot armageddon` itself.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::workshop::{MASTERS, MASTERS_RATING, Workshop};
use super::{headings, row};

fn number(json: &Value, pointer: &str) -> f64 {
    json.pointer(pointer).and_then(Value::as_f64).unwrap_or(f64::NAN)
}

/// A figure with its interval, from the keys that begin so.
fn bounded(json: &Value, start: &str, ends: [&str; 3], scale: f64) -> String {
    let [value, low, high] = ends.map(|end| scale * number(json, &format!("{start}{end}")));
    format!("{value:.0} ({low:.0} to {high:.0})")
}

fn chance(json: &Value) -> String {
    bounded(json, "/", ["white_win_probability", "low", "high"], 100.0)
}

fn seconds(json: &Value) -> String {
    bounded(json, "/black_seconds", ["", "_low", "_high"], 1.0)
}

fn draws(json: &Value) -> String {
    format!("{:.0}", 100.0 * number(json, "/draws") / number(json, "/games"))
}

fn masters(shop: &Workshop) -> [String; 3] {
    [
        format!("--players={}", shop.file(MASTERS)),
        format!("--min-elo={MASTERS_RATING}"),
        "--players-clock=3+2".to_owned(),
    ]
}

/// Both stand-ins are matched to the shipped measurement of the masters.
pub fn results(shop: &Workshop, peer: &Path, scale: f64) -> Result<()> {
    let precision = format!("{:.1}", (10.0 / scale.sqrt()).min(100.0));
    let mut rows = Vec::new();
    for (name, engine) in [("ours", "builtin"), ("peer", &peer.to_string_lossy())] {
        let answer =
            shop.play(&format!("results-{name}-{precision}"), &["--engine", engine, "--precision", &precision])?;
        let near = ["white_wins", "draws", "black_wins"].map(|key| number(&answer, &format!("/near/{key}")));
        rows.push([
            answer["engine"].as_str().unwrap_or(engine).to_owned(),
            bounded(&answer, "/calibration/nodes", ["", "_low", "_high"], 1.0),
            seconds(&answer),
            answer["games"].to_string(),
            near.map(|count| format!("{:.0}%", 100.0 * count / near.iter().sum::<f64>())).join(", "),
        ]);
    }
    headings(&["Stand-in", "White's nodes", "Black's fair seconds", "Games", "White's wins, draws and losses near it"]);
    rows.iter().for_each(|cells| row(cells));
    Ok(())
}

/// The two formats differ only after move 40, so the older stands for both.
pub fn norway(shop: &Workshop, games: u64) -> Result<()> {
    let real = shop.ask(&["observed", &shop.file("armageddon-norway.pgn")])?;
    let count = games.to_string();
    let test = ["test", "--format", "norway-2019", "--games", &count];
    let rows =
        [("The real games", real), ("Nodes that match the World Blitz", shop.play(&format!("norway-{games}"), &test)?)];
    headings(&["", "Games", "White wins, %", "Draws, %"]);
    rows.iter()
        .for_each(|(name, json)| row(&[(*name).to_owned(), json["games"].to_string(), chance(json), draws(json)]));

    let levels = shop.ask(&["--white", "10m+3s@61", "--rating", "2750"])?;
    let gap = |point: &&Value| (number(point, "/black_seconds") - 7.0 * 60.0).abs();
    let nearest = levels["curve"].as_array().into_iter().flatten().min_by(|a, b| gap(a).total_cmp(&gap(b)));
    row(&[
        "The shipped levels, for 2750".to_owned(),
        levels["games"].to_string(),
        chance(nearest.unwrap_or(&Value::Null)),
        String::new(),
    ]);
    Ok(())
}

/// The study's 1.5 seconds were about 3 million nodes, and these begin at a hundredth of that.
pub fn scales(shop: &Workshop, games: u64) -> Result<()> {
    let count = games.to_string();
    let test =
        ["test", "--white", "30000n+300n@61", "--black", "24000n+300n@61", "--scales", "1,2,4,8,16", "--games", &count];
    let mut runs = Vec::new();
    for (name, flags) in [("plain", &[][..]), ("contempt", &["--contempt", "20"]), ("aware", &["--draw-aware"])] {
        let trial = shop.play(&format!("scales-{name}-{games}"), &[&test[..], flags].concat())?;
        runs.push(trial["scales"].as_array().cloned().unwrap_or_default());
    }
    let line = |name: &str, run: usize, cell: &dyn Fn(&Value) -> String| {
        row(&[name.to_owned()].into_iter().chain(runs[run].iter().map(cell)).collect::<Vec<_>>());
    };
    let both = |json: &Value, key: &str, unit: f64| {
        ["white", "black"].map(|side| format!("{:.1}", number(json, &format!("/{side}/{key}")) / unit)).join(", ")
    };
    headings(&["White's nodes", "30,000", "60,000", "120,000", "240,000", "480,000"]);
    for (run, name) in ["", " with contempt 20", " when aware of the draw"].into_iter().enumerate() {
        line(&format!("White wins{name}, %"), run, &chance);
        line(&format!("Draws{name}, %"), run, &draws);
    }
    line("White's and Black's depth", 0, &|json| both(json, "mean_depth", 1.0));
    line("Their million nodes a second", 0, &|json| both(json, "nodes_per_second", 1e6));
    Ok(())
}

pub fn study(shop: &Workshop, scale: f64) -> Result<()> {
    let mut words = [&["study".to_owned()][..], &masters(shop)].concat();
    if scale != 1.0 {
        words.extend([
            format!("--rounds={:.0}", (16.0 * scale).max(3.0)),
            format!("--grid-games={:.0}", (200.0 * scale).max(1.0)),
        ]);
    }
    let study = shop.play(&format!("study-{scale}"), &words.iter().map(String::as_str).collect::<Vec<_>>())?;
    let percent = |pointer: &str| format!("{:.1}%", 100.0 * number(&study, pointer));
    let line = |fit: &str| {
        format!(
            "{:.3} ln b + {:.2}",
            number(&study, &format!("{fit}/slope")),
            number(&study, &format!("{fit}/intercept"))
        )
    };
    let nodes = |fit: &str| bounded(&study, &format!("{fit}/nodes/"), ["value", "low", "high"], 1.0);
    let mismatch = format!("/pairings/{}", study["budgets"].as_array().map_or(0, |budgets| budgets.len() - 1));
    headings(&["", "Ours"]);
    for (name, ours) in [
        ("The ladder's games", study["ladder_games"].to_string()),
        ("The smallest budget's score against the largest", percent(&format!("{mismatch}/actual"))),
        ("The same by cross-correlation", percent(&format!("{mismatch}/cross_correlation"))),
        ("The network's accuracy", percent("/network/accuracy")),
        ("Its correlation, by each pairing's histograms", percent("/network/correlation_by_pairing")),
        ("Its correlation, by each budget's histogram", percent("/network/correlation")),
        ("The players' score", line("/players_fit")),
        ("White's nodes", nodes("/players_fit")),
        ("The grid's games", study["games"].to_string()),
        ("White's wins", line("/grid_fit")),
        ("Black's nodes", nodes("/grid_fit")),
        ("Black's seconds against 180", seconds(&study)),
    ] {
        row(&[name.to_owned(), ours]);
    }
    headings(&["Moves", "Network", "Cross-correlation", "Mean gain"]);
    for matches in study["matches"].as_array().into_iter().flatten() {
        row(&["moves", "network", "cross_correlation", "mean_gain"]
            .map(|key| matches[key].to_string().replace('"', "")));
    }
    let grid = study["grid"].as_array().cloned().unwrap_or_default();
    let drawn: f64 = grid.iter().map(|point| number(point, "/draws")).sum();
    println!("\n{:.0}% of the grid's games were drawn.", 100.0 * drawn / number(&study, "/games"));
    println!("The figures are in {}.html", shop.store.join(format!("study-{scale}")).display());
    Ok(())
}
