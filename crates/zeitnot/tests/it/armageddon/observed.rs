//! `zeitnot armageddon observed`.

use std::path::Path;

use zeitnot_stats::score_from_elo;

use super::{assert_refused, file_in, json, number, run};

/// `clocks` are White's and Black's minutes.
fn game(event: &str, result: &str, clocks: Option<[u32; 2]>) -> String {
    let [white, black] =
        clocks.map(|clocks| clocks.map(|left| format!("{{[%clk 0:{left:02}:00]}}"))).unwrap_or_default();
    format!("[Event \"{event}\"]\n[Result \"{result}\"]\n\n1. e4 {white} e5 {black} {result}\n\n")
}

fn write(folder: &Path, name: &str, games: &[String]) -> String {
    let path = file_in(folder, name);
    std::fs::write(&path, games.concat()).unwrap();
    path
}

#[test]
fn clocks_or_names_pick_the_games_and_a_file_with_neither_is_taken_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (odds, equal) = (Some([5, 4]), Some([5, 5]));
    let clocked = [("1-0", odds), ("1/2-1/2", odds), ("1-0", equal), ("0-1", Some([4, 5])), ("1-0", None), ("*", odds)];
    let clocked = write(folder.path(), "clocked.pgn", &clocked.map(|(result, clocks)| game("<b>Cup", result, clocks)));
    let named = write(folder.path(), "named.pgn", &[game("Final ARMAGEDDON", "0-1", None), game("Final", "1-0", None)]);
    let bare = write(folder.path(), "bare.pgn", &[game("Club", "1-0", None)]);
    let report = file_in(folder.path(), "report.html");
    let observed = json(&["observed", &clocked, &named, &bare, "--report", &report]);
    assert_eq!(["games", "white_wins", "draws", "taken_on_trust"].map(|key| &observed[key]), [4, 2, 1, 1]);
    let skipped =
        ["equal_clocks", "more_time_for_black", "unmarked", "unfinished"].map(|key| &observed["skipped"][key]);
    assert_eq!(skipped, [1, 1, 2, 1]);
    assert!((number(&observed, "/low") - 0.150).abs() < 1e-3 && observed["between_equals"].is_null(), "{observed}");
    assert!(std::fs::read_to_string(report).unwrap().contains("&lt;b&gt;Cup"));
    assert_eq!(json(&["observed", "--all", &clocked, &named])["games"], 7);
}

#[test]
fn berserk_games_give_back_the_cost_that_they_were_made_with() {
    let folder = tempfile::tempdir().unwrap();
    let games = [([4, 2], 150.0), ([2, 4], -150.0), ([4, 4], 0.0)].into_iter().flat_map(|(clocks, elo)| {
        let wins = (200.0 * score_from_elo(30.0 + elo)).round() as u32;
        (0..200).map(move |index| game("Arena", if index < wins { "1-0" } else { "0-1" }, Some(clocks)))
    });
    let observed = json(&["observed", &write(folder.path(), "arena.pgn", &games.collect::<Vec<_>>())]);
    let [low, cost, high] =
        ["low", "elo_per_doubling", "high"].map(|key| number(&observed, &format!("/time_odds/{key}")));
    assert!((cost - 150.0).abs() < 3.0 && (60.0..90.0).contains(&(high - low)), "{observed}");
}

#[test]
fn a_bad_game_is_named_and_the_rest_are_counted() {
    let folder = tempfile::tempdir().unwrap();
    let games = write(folder.path(), "games.pgn", &["1. e5 1-0\n\n".to_owned(), game("Club", "1-0", None)]);
    let (status, text, message) = run(&["observed", &games]);
    assert!(
        status == Some(1) && text.starts_with("White won 1 of 1") && message.contains("games.pgn:1"),
        "{text}{message}"
    );
    assert_refused(&[(&["observed", &write(folder.path(), "empty.pgn", &[])], 1, "no game with a result")]);
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_norways_games_have_their_known_results() {
    let games = Path::new(&std::env::var_os("ZEITNOT_CORPUS").unwrap()).join("games");
    let [all, mixed] = ["armageddon-norway.pgn", "norway-2022-2024-clocks.pgn"].map(|name| file_in(&games, name));
    let counts =
        |json: &serde_json::Value| ["white_wins", "draws", "black_wins"].map(|key| json[key].as_u64().unwrap());
    let (by_name, by_clocks) = (json(&["observed", &all]), json(&["observed", &mixed]));
    assert_eq!([&by_name, &by_name["events"][0], &by_clocks].map(counts), [[82, 36, 37], [15, 13, 6], [42, 15, 21]]);
    assert_eq!(by_name["events"][0]["year"], 2019);
    assert!(number(&json(&["observed", &all, &mixed]), "/skipped/repeated") >= 68.0);
}
