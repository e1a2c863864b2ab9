//! `zeitnot style`.

use std::path::Path;

use serde_json::Value;

use crate::zeitnot;

const GAMES: &str = "[White \"Tal, <b>M\"]\n[Black \"Talbot\"]\n1. e4 f6 2. d4 g5 3. Qh5# 1-0\n
[White \"Talbot\"]\n[Black \"Other\"]\n1. d4 d5 1/2-1/2\n\n[Event \"Bad\"]\n1. e5 1-0\n\n[Variant \"Kinglet\"]\n1. e4 1-0\n";

fn run(arguments: &[&str], code: i32) -> (String, String) {
    let output = zeitnot().arg("style").args(arguments).write_stdin(GAMES).assert().code(code).get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn bad_games_are_named_and_the_rest_are_measured() {
    let (text, errors) = run(&["-"], 1);
    assert!(text.starts_with("Talbot: 2 games, +0 =1 -1\n") && text.contains("\nOther: 1 game, "), "{text}");
    assert!(errors.contains("game 3, move 1") && errors.contains("game 4: style is measured in chess"), "{errors}");
    assert!(run(&["-", "--player", "Keres"], 1).1.contains("no player is named \"Keres\""));
    assert!(!run(&["-", "--min-games", "2"], 1).0.contains("Other"));
    run(&["-", "--report", "games.pgn"], 2);
}

#[test]
fn json_and_the_report_show_the_player_that_was_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("style.html");
    let (json, _) = run(&["-", "--player", "tal", "--json", "--report", path.to_str().unwrap()], 1);
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((json["games"].as_u64(), json["players"].as_array().unwrap().len()), (Some(2), 1));
    assert_eq!(json["players"][0]["measures"]["win_length"]["value"], 3.0);
    assert_eq!(json["players"][0]["measures"]["checks"]["value"], 1.0 / 3.0);
    let page = std::fs::read_to_string(path).unwrap();
    assert!(
        page.contains("<h1>Tal, &lt;b&gt;M</h1>") && page.contains("<b>33.3</b>") && !page.contains("NaN"),
        "{page}"
    );
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_tal_is_clearly_more_of_an_attacker_than_his_opponents() {
    let games = Path::new(&std::env::var_os("ZEITNOT_CORPUS").unwrap()).join("games/tal.pgn");
    let output = zeitnot().arg("style").arg(games).args(["--player", "Tal", "--json"]).output().unwrap();
    let tal = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["players"][0];
    for measure in ["sacrifices", "large_sacrifices", "checks", "moves_near_king", "piece_rank"] {
        let end = |side: &str, end: &str| tal[side][measure][end].as_f64().unwrap();
        assert!(end("measures", "low") > end("opponents", "high"), "{measure}");
    }
}
