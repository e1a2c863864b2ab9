//! The lines that other programs parse, the PGN, and the report.

use super::{Folder, SCRIPTS, UNEQUAL, assert_has, lines_with};

/// Resumes a match that fastchess has saved with all its games played.
fn with_known_score(flags: &str) -> String {
    let folder = Folder::new();
    let engine = |name| serde_json::json!({"name": name, "cmd": "builtin", "limit": {"nodes": 1}});
    let counts = serde_json::json!({"penta_LL": 4, "penta_LD": 0, "penta_WL": 8, "penta_WD": 2, "penta_WW": 6});
    let config = serde_json::json!({
        "engines": [engine("A"), engine("B")], "rounds": 20, "games": 2, "report_penta": true, "stats": {"A vs B": counts}
    });
    folder.write("config.json", config.to_string());
    folder.play(&format!("-config file=config.json {flags}"))
}

#[test]
fn the_figures_are_those_that_fastchess_prints_for_the_same_score() {
    let expected = "\
        Results of A vs B (1 nodes, 1t, 16MB):\n\
        Elo: 52.51 +/- 114.70, nElo: 51.99 +/- 107.67\n\
        LOS: 82.80 %, DrawRatio: 40.00 %, PairsRatio: 2.00\n\
        Games: 40, Wins: 22, Losses: 16, Draws: 2, Points: 23.0 (57.50 %)\n\
        Ptnml(0-2): [4, 0, 8, 2, 6], WL/DD Ratio: inf\n\
        LLR: 0.08 (2.7%) (-2.94, 2.94) [0.00, 5.00]\n";
    assert_has(&with_known_score("-sprt elo0=0 elo1=5 alpha=0.05 beta=0.05"), expected);
}

#[test]
fn the_figures_of_cutechess_count_games() {
    let expected = "Score of A vs B: 22 - 16 - 2  [0.575] 40\n\
        Elo difference: 52.5 +/- 109.8, LOS: 83.5 %, DrawRatio: 5.0 %\nFinished match\n";
    assert_eq!(with_known_score("--dialect cutechess -report penta=false"), expected);
}

#[test]
fn cutechess_names_engines_as_they_name_themselves_and_scores_each_game() {
    let output =
        Folder::new().play("--dialect cutechess -engine -engine -each 'cmd=sh engine.sh sound' tc=inf depth=1");
    let expected = "Started game 1 of 1 (Script vs Script_2)\n\
        Finished game 1 (Script vs Script_2): 1/2-1/2 {Draw by 3-fold repetition}\n\
        Score of Script vs Script_2: 0 - 0 - 1  [0.500] 1\n";
    assert!(output.starts_with(expected), "{output}");
}

#[test]
fn an_sprt_stops_the_match_at_the_same_game_on_any_number_of_threads() {
    let (folder, flags) = (Folder::new(), format!("{UNEQUAL} -sprt elo0=0 elo1=100 alpha=0.1 beta=0.1"));
    let output = folder.play(&format!("{flags} -pgnout one.pgn"));
    assert_has(&output, "SPRT ([0.00, 100.00]) completed - H1 was accepted\nFinished match\n");
    assert!(!output.contains("\n\n"), "some readers stop at a blank line");
    let result = folder.json(&format!("{flags} -pgnout three.pgn -concurrency 3"));
    assert_eq!((&result["status"], &result["sprt"]["accepted"]), (&"decided".into(), &"H1".into()));
    assert_eq!(result["games"], lines_with(&output, "Finished game").len());
    assert_eq!(folder.games("one.pgn"), folder.games("three.pgn"));

    let reversed = flags.replace("nodes=600", "nodes=4").replace("nodes=40", "nodes=600");
    let output = folder.play(&format!("{reversed} --dialect cutechess -rounds 0"));
    assert_has(&output, "lbound -2.20, ubound 2.20 - H0 was accepted\nFinished match\n");
}

#[test]
fn rate_finds_in_the_pgn_what_the_match_found() {
    let folder = Folder::new();
    let result = folder.json(&format!("{UNEQUAL} -rounds 4 -pgnout games.pgn --report match.html"));
    let rated: serde_json::Value = serde_json::from_str(&folder.run("rate games.pgn --json").stdout).unwrap();
    assert_eq!((&rated["duel"], &rated["endings"]), (&result["duel"], &result["endings"]));
    assert_has(&folder.read("match.html"), "600 nodes");
}

#[test]
fn a_tournament_ends_on_a_table() {
    let output = Folder::new().play(&format!("{UNEQUAL} -engine name=C nodes=1 -rounds 2"));
    let rows: Vec<Vec<_>> = output
        .lines()
        .skip_while(|line| !line.starts_with("Rank"))
        .map(|line| line.split_whitespace().collect())
        .collect();
    assert_eq!(rows[0], ["Rank", "Name", "Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw", "Ptnml(0-2)"]);
    assert_eq!([rows[1][0], rows[1][1], rows[1][6]], ["1", "A", "8"]);
}

#[test]
fn a_pgn_is_appended_to_and_names_stay_text() {
    let folder = Folder::new();
    let flags =
        format!("{SCRIPTS} nodes=1 -engine 'name=<b>\"x\\' -rounds 1 -games 1 --report r.html -pgnout games.pgn");
    folder.play(&flags);
    folder.play(&format!("{flags} min fi"));
    let games = folder.games("games.pgn");
    assert_eq!(games.len(), 6);
    assert_has(&games[0], "1. Nf3 {+0.07/3 1... Nf6");
    assert_has(&games[5], r#"[Black "<b>\"x\\"] [Result "1/2-1/2"] 1. Nf3 Nf6 2. Ng1"#);
    assert!(!folder.read("r.html").contains("<b>\"x"));
}

#[test]
fn a_closed_pipe_ends_the_match_quietly() {
    let folder = Folder::new();
    let mut runner = folder.start(&format!("{SCRIPTS} nodes=1 -rounds 1000000"));
    drop(runner.stdout.take());
    assert!(runner.wait().unwrap().success());
}

#[test]
fn games_that_all_start_alike_bring_a_warning() {
    let warns =
        |rounds| Folder::new().try_match(&format!("{SCRIPTS} nodes=1 -rounds {rounds}")).stderr.contains("-openings");
    assert_eq!([1, 2].map(warns), [false, true]);
}
