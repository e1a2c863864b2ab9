//! `table`, and the answers that an engine's levels give for a rating.

use zeitnot_armageddon::levels::ShippedLevels;
use zeitnot_engine::Builtin;
use zeitnot_protocol::{Engine, OptionKind, OptionSpec};
use zeitnot_rules::{BareUnit, TimeControl};

use super::{engine_games, file_in, json, number, run};

/// Another witness than the usual one also makes sure that the engine stands in, and that games are played.
const CHEAP: [&str; 2] = ["--witness-nodes", "200"];

#[test]
fn one_journal_answers_for_every_clock_and_cost_and_bid() {
    let folder = tempfile::tempdir().unwrap();
    let [journal, games] = ["journal", "games.pgn"].map(|name| file_in(folder.path(), name));
    let plan = [&["bid", "--games", "100", "--journal", &journal][..], &CHEAP].concat();
    let ask = |more: &[&str]| json(&[&plan[..], more].concat());
    let even = ask(&["--white", "8+0", "--rating", "1000", "--pgn", &games]);
    let share = number(&even, "/black_seconds") / 480.0;
    assert_eq!(
        (even["rating_pool"].as_str(), even["time_cost"]["source"].as_str()),
        (Some("FIDE"), Some("level_setting"))
    );
    assert!(std::fs::read_to_string(games).unwrap().contains("level 800"));

    // Without an increment, twice the cost of a halving takes half as many.
    let dear = ask(&[
        "--white",
        "2+0",
        "--rating",
        "1000",
        "--elo-per-doubling",
        &(2.0 * ShippedLevels::load().elo_per_halving).to_string(),
    ]);
    assert!((number(&dear, "/black_seconds") / 120.0 - share.sqrt()).abs() < 1e-4, "{dear}");
    assert!((number(&even, "/black_seconds_at_twice_cost") / 480.0 - share.sqrt()).abs() < 1e-4);
    assert!(dear["extrapolations"].to_string().contains("2m is an extrapolation"));

    let stronger = ask(&["--white", "8+0", "--rating", "1150", "--opponent-rating", "850"]);
    assert!((number(&even, "/win_probability") - 0.5).abs() < 1e-3 && number(&stronger, "/win_probability") > 0.7);
    assert!(number(&stronger, "/chances/0/as_black") < number(&stronger, "/chances/31/as_black"));

    let text = run(&[&plan[..], &["--rating", "1000"]].concat()).1.replace(['\n', ' '], "");
    for words in ["TakeBlack", "notafinding", "neverloseontime", "People'sdraws", "extrapolation"] {
        assert!(text.contains(words), "{words} in {text}");
    }
}

#[test]
fn a_level_draws_as_often_as_it_was_set_to_and_a_short_clock_weakens_it() {
    let folder = tempfile::tempdir().unwrap();
    let games = file_in(folder.path(), "games.pgn");
    let plan = ["test", "--white", "8+0", "--black", "1+0", "--rating", "1000", "--games", "150", "--pgn", &games];
    let trial = json(&[&plan[..], &CHEAP].concat());
    let [low, high] = ["low", "high"].map(|end| number(&trial, &format!("/levels/0/stand_in_draw_rate/{end}")));
    assert!((low - 0.03..high + 0.03).contains(&number(&trial, "/levels/0/players_draw_rate/value")), "{trial}");
    assert_eq!(trial["verdict"], "favours_white");
    assert!(
        number(&trial, "/white_win_probability_at_half_cost") < number(&trial, "/white_win_probability_at_twice_cost")
    );
    // A level that draws often enough by itself gets no margin, and agrees to nothing.
    let has_margin = trial["levels"].as_array().unwrap().iter().any(|level| level["draw_margin"].is_number());
    assert_eq!(std::fs::read_to_string(games).unwrap().contains("agreed}"), has_margin, "{}", trial["levels"]);
}

#[test]
fn players_below_master_strength_are_matched_by_a_level() {
    let folder = tempfile::tempdir().unwrap();
    let players = engine_games(folder.path(), "1500n", "20");
    let answer =
        json(&["--players", &players, "--players-clock", "3+2", "--precision", "100", "--witness-nodes", "500"]);
    assert!(answer["calibration"].is_null() && answer["rating_pool"].is_null(), "{answer}");
    let [theirs, ours] = ["players", "stand_in"].map(|whose| number(&answer, &format!("/levels/0/{whose}_loss/value")));
    assert!((0.5..2.0).contains(&(theirs / ours)), "{answer}");
}

#[test]
fn the_table_covers_blitz_and_rapid_in_settable_clocks_and_its_sheet_keeps_the_intervals() {
    let folder = tempfile::tempdir().unwrap();
    let [sheet, report] = ["sheet.html", "report.html"].map(|name| file_in(folder.path(), name));
    let table = json(&["table", "--sheet", &sheet, "--report", &report]);
    let (columns, sheet) = (table["columns"].as_array().unwrap(), std::fs::read_to_string(sheet).unwrap());
    assert!(columns.iter().map(|column| number(column, "/white_seconds")).eq([180.0, 300.0, 600.0, 900.0]));
    assert!(
        table["rows"].as_array().unwrap().iter().map(|row| number(row, "/rating") as u32).eq((800..=2800).step_by(200))
    );
    assert_eq!(json(&["table", "--white", "10+0"])["rows"], columns[2]["rows"]);
    for row in columns.iter().flat_map(|column| column["rows"].as_array().unwrap()) {
        let seconds = TimeControl::parse(row["black_clock"].as_str().unwrap(), BareUnit::Minutes).unwrap().stages()[0]
            .base
            / 1000;
        assert!(seconds.is_multiple_of(5) && (seconds as f64 - number(row, "/black_seconds")).abs() <= 2.5, "{row}");
        let high = number(row, "/black_seconds_high").round() as u64;
        assert!(sheet.contains(&format!("<b>{}:{:02}</b><small>", seconds / 60, seconds % 60)));
        assert!(sheet.contains(&format!(" to {}:{:02}</small>", high / 60, high % 60)));
    }
    assert!(std::fs::read_to_string(report).unwrap().contains("<svg"));
}

#[test]
fn the_shipped_levels_assume_the_engines_own_cost_of_time() {
    let default = ShippedLevels::load().elo_per_halving as i64;
    let engine = Builtin::new();
    let setting = &OptionSpec::find(engine.options(), "Elo Per Halving").unwrap().kind;
    assert!(matches!(setting, OptionKind::Spin { default: own, .. } if *own == default), "run `cargo xtask refit`");
}

#[test]
#[ignore = "needs stockfish"]
fn peer_stockfish_can_be_the_witness() {
    let bid = json(&["bid", "--rating", "900", "--games", "50", "--witness", "stockfish", "--witness-depth", "4"]);
    assert!(
        number(&bid, "/levels/0/stand_in_loss/value") > 10.0 && bid["levels"][0]["players_loss"].is_null(),
        "{bid}"
    );
}
