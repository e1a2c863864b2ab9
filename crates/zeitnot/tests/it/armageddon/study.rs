//! `zeitnot armageddon study`.

use super::{assert_refused, engine_games, file_in, json, number};

#[test]
fn the_study_places_players_of_a_known_budget_and_draws_its_figures() {
    let folder = tempfile::tempdir().unwrap();
    let (players, report) = (engine_games(folder.path(), "6000n+67n", "40"), file_in(folder.path(), "study.html"));
    let sizes =
        ["--budgets", "1500,6000,24000,30000", "--rounds", "15", "--grid-games", "10", "--witness-nodes", "1000"];
    let study =
        json(&[&["study", "--players", &players, "--report", &report, "--option", "Hash=1"][..], &sizes].concat());
    assert!((2500.0..14_000.0).contains(&number(&study, "/white_nodes")), "{}", study["players_fit"]);
    assert_eq!([&study["ladder_games"], &study["games"], &study["network"]["test_games"]], [240, 90, 32]);
    assert!(
        number(&study, "/network/correlation") > 0.8 && number(&study, "/network/accuracy") > 0.6,
        "{}",
        study["network"]
    );
    let share = number(&study, "/black_nodes") / number(&study, "/white_nodes");
    assert!((number(&study, "/black_seconds") - 180.0 * share).abs() < 0.01);
    assert_eq!(std::fs::read_to_string(report).unwrap().matches("<figure>").count(), 7);
}

#[test]
fn a_study_too_small_to_fit_is_refused() {
    assert_refused(&[
        (&["study"], 2, "--players"),
        (&["study", "--players", "x.pgn", "--budgets", "1000,2000,2000"], 2, "3 to 16"),
        (&["study", "--players", "x.pgn", "--rounds", "2"], 2, "--rounds"),
    ]);
}
