//! `zeitnot rate`.

use std::fs;
use std::process::Output;

use serde_json::{Value, json};

use crate::zeitnot;

fn game(round: u32, white: &str, black: &str, result: &str, moves: &str) -> String {
    format!(
        "[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n{moves} {result}\n\n"
    )
}

/// New scores 3 of 4, which is 400 log10(3) = 191 Elo.
fn short_match() -> String {
    [
        game(
            1,
            "New",
            "Old",
            "1-0",
            "1. e4 {book} e5 {-0.20/8 0.5s, n=1000} 2. Nf3 {+0.30/12 0.5s, n=4000, Black resigns}",
        ),
        game(1, "Old", "New", "0-1", "1. f3 e5 2. g4 Qh4# {+M1/2 0.5s, n=2000}"),
        game(2, "New", "Old", "1/2-1/2", "1. d4 {Draw by adjudication}"),
        game(2, "Old", "New", "1/2-1/2", "1. d4 {Nobody would resign here}"),
    ]
    .concat()
}

fn rate(input: &str, args: &[&str]) -> Output {
    zeitnot().args(["rate", "-"]).args(args).write_stdin(input).output().unwrap()
}

fn rate_json(input: &str) -> Value {
    serde_json::from_slice(&rate(input, &["--json"]).stdout).unwrap()
}

fn stderr(output: &Output) -> &str {
    str::from_utf8(&output.stderr).unwrap()
}

#[test]
fn the_table_has_the_usual_columns() {
    let output = rate(&short_match(), &["--anchor", "Old=3000"]);
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<Vec<_>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["Rank", "Name", "Elo", "+", "-", "games", "score", "oppo.", "draws"]);
    assert_eq!([&rows[1][..3], &rows[1][5..]].concat(), ["1", "New", "3191", "4", "75.0%", "3000", "50.0%"]);
    assert_eq!(rows[2], ["2", "Old", "3000", "0", "0", "4", "25.0%", "3191", "50.0%"]);
    assert!(rows.contains(&vec!["#1", "New", "x", "3/4"]), "{text}");
}

#[test]
fn json_has_pairs_endings_depth_and_speed() {
    let json = rate_json(&short_match());
    assert_eq!([&json["games"], &json["white_wins"], &json["draws"], &json["black_wins"]], [4, 1, 2, 1]);
    assert_eq!(json["duel"]["pairs"], json!([0, 0, 1, 0, 1]));
    assert_eq!(json["crosstable"], json!([{ "player": "New", "opponent": "Old", "wins": 2, "draws": 2, "losses": 0 }]));
    let reasons: Vec<_> = json["endings"].as_array().unwrap().iter().map(|ending| &ending["reason"]).collect();
    assert_eq!(reasons, ["adjudication", "checkmate", "not recorded", "resignation"]);
    assert_eq!([&json["players"][0]["mean_depth"], &json["players"][0]["nodes_per_second"]], [7.0, 6000.0]);
}

#[test]
fn doubtful_pools_are_warned_of() {
    let output =
        rate(&(game(1, "A", "B", "1-0", "") + &game(2, "A", "B", "1-0", "") + &game(3, "C", "D", "1/2-1/2", "")), &[]);
    assert!(output.status.success());
    for warning in ["2 disconnected groups", "perfect score: \"A\"", "fixed colours: \"A\" and \"B\""] {
        assert!(stderr(&output).contains(warning), "{}", stderr(&output));
    }
}

#[test]
fn a_bad_game_is_named_and_the_rest_are_rated() {
    let input = game(1, "A", "B", "1-0", "1. e5")
        + &game(1, "A", "B", "*", "")
        + &game(1, "?", "B", "1-0", "")
        + &short_match();
    let output = rate(&input, &[]);
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains("stdin:6: game 1 (A - B)"), "{}", stderr(&output));
    let json = rate_json(&input);
    assert_eq!(
        (&json["games"], &json["skipped"]),
        (&json!(4), &json!({ "unfinished": 1, "unnamed": 1, "forfeited": 0, "repeated": 0, "unreadable": 1 }))
    );
    assert_eq!(rate("", &[]).status.code(), Some(1));
}

#[test]
fn a_game_or_a_log_that_comes_in_two_files_counts_once_in_every_command() {
    let dir = tempfile::tempdir().unwrap();
    let event = short_match().replace("[Round", "[Date \"2024.03.09\"]\n[Round");
    fs::write(dir.path().join("event.pgn"), &event).unwrap();
    fs::write(dir.path().join("round.pgn"), &event[..event.find("0-1\n\n").unwrap() + 3]).unwrap();
    let json = |words: &str| {
        let output = zeitnot().current_dir(&dir).args(words.split(' ')).arg("--json").output().unwrap();
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    };
    for (command, repeated) in [
        ("rate", "/skipped/repeated"),
        ("style", "/skipped/repeated"),
        ("fairplay --depth 1 --no-store", "/skipped/repeated"),
        ("book build -o book.zbook", "/games_repeated"),
    ] {
        let [mut once, mut twice] =
            ["event.pgn", "round.pgn event.pgn"].map(|files| json(&format!("{command} {files}")));
        assert_eq!([&mut once, &mut twice].map(|json| json.pointer_mut(repeated).unwrap().take()), [0, 2], "{command}");
        for json in [&mut once, &mut twice] {
            json.as_object_mut().unwrap().remove("files_used");
        }
        assert_eq!(once, twice, "{command}");
    }
    fs::write(
        dir.path().join("log"),
        "9 >first : new\n9 >first : go\n9 <first : move e2e4\n9 >first : result 1-0 {White mates}\n",
    )
    .unwrap();
    let logs = json("rate log log");
    assert_eq!([&logs["games"], &logs["skipped"]["repeated"]], [1, 1]);
}

#[test]
fn a_forfeit_is_no_played_game_and_two_spellings_of_an_accent_are_one_player() {
    let played = game(1, "\u{c9}quipe", "B", "1-0", "1. e4") + &game(2, "E\u{301}quipe", "B", "0-1", "1. e4");
    let json = rate_json(&(played + &game(3, "A", "B", "+/-", "") + &game(4, "A", "B", "0-0", "1. e4 e5")));
    assert_eq!([&json["games"], &json["skipped"]["forfeited"], &json["skipped"]["unfinished"]], [2, 2, 0]);
    assert_eq!(json["players"].as_array().unwrap().len(), 2);
}

#[test]
fn an_anchor_is_found_however_spelled_or_the_nearest_name_is_given() {
    for (anchor, status, message) in
        [("old=3000", 0, ""), ("Odl", 1, "names are:\n  Old\n"), ("Old=NaN", 2, "is not a rating")]
    {
        let output = rate(&short_match(), &["--anchor", anchor]);
        assert!(output.status.code() == Some(status) && stderr(&output).contains(message), "{}", stderr(&output));
    }
}

#[test]
fn a_report_is_written_but_never_over_the_games() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("games.txt"), short_match()).unwrap();
    let report = |name| zeitnot().current_dir(&dir).args(["rate", "games.txt", "--report", name]).assert();
    report("./games.txt").code(2);
    report("more.pgn").code(2);
    report("report.html").success();
    assert!(fs::read_to_string(dir.path().join("report.html")).unwrap().contains("<h1>New vs Old</h1>"));
    assert_eq!(fs::read_to_string(dir.path().join("games.txt")).unwrap(), short_match());
}

#[test]
fn an_xboard_log_is_counted_by_colour_and_by_engine() {
    let game = |white: &str, result: &str| {
        format!("9 >first : new\n9 >second: new\n9 >{white}: go\n9 <{white}: move e2e4\n9 >first : result {result}\n")
    };
    let log = [
        "1 >first : xboard\n2 <first : feature myname=\"Twin\"\n3 >second: xboard\n4 <second: feature myname=\"Twin\"\n".into(),
        game("first ", "1-0 {White mates}"),
        game("second", "0-1 {White resigns}"),
        game("first ", "0-1 {Black wins on time}"),
        game("second", "1/2-1/2 {Draw by repetition}"),
        game("first ", "* {xboard exit}"),
    ];
    let json = rate_json(&log.concat());
    let expected = json!([{
        "file": "stdin", "white_wins": 1, "draws": 1, "black_wins": 2, "unfinished": 1,
        "first": { "name": "Twin (first)", "wins": 2, "draws": 1, "losses": 1, "mates": 1, "resignations": 0, "flag_falls": 1 },
        "second": { "name": "Twin (second)", "wins": 1, "draws": 1, "losses": 2, "mates": 0, "resignations": 1, "flag_falls": 0 },
    }]);
    assert_eq!(json["logs"], expected);
    assert_eq!((&json["players"][0]["name"], &json["players"][0]["score"]), (&json!("Twin (first)"), &json!(0.625)));
}

#[test]
#[ignore = "needs xboard, xvfb-run, fairymax and stockfish"]
fn peer_xboard_log_gives_the_results_of_xboards_own_pgn() {
    let dir = tempfile::tempdir().unwrap();
    let engines = ["-fcp", "fairymax", "-scp", "stockfish", "-sUCI", "-depth", "2", "-mg", "4"];
    let files = ["-debug", "-nameOfDebugFile", "xboard.debug", "-sgf", "games.pgn"];
    let output = crate::xboard::xboard_in(dir.path()).args(engines).args(files).output().unwrap();
    assert!(output.status.success(), "{output:?}");

    let [log, pgn] =
        ["xboard.debug", "games.pgn"].map(|name| rate_json(&fs::read_to_string(dir.path().join(name)).unwrap()));
    assert_eq!(log["games"], 4);
    for key in ["white_wins", "draws", "black_wins", "crosstable"] {
        assert_eq!(log[key], pgn[key], "{key}");
    }
    let mates = ["first", "second"].map(|seat| log["logs"][0][seat]["mates"].as_u64().unwrap());
    let games = fs::read_to_string(dir.path().join("games.pgn")).unwrap();
    assert_eq!(mates[0] + mates[1], games.matches('#').count() as u64);
}
