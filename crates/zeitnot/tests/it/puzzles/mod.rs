//! `zeitnot puzzles`, and the parts of its library that need our engine.

mod basics;
mod judging;
mod mining;
mod selecting;

use std::fs;

use assert_cmd::assert::Assert;
use serde_json::{Value, json};
use tempfile::TempDir;

const SEVEN_KEYS: &str = "6k1/8/6K1/8/8/8/8/5R2 w - - 0 1";
const FORK: &str = "r3k3/8/8/3N4/8/8/6PP/4K3 w - - 0 1";
const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R5K1";

struct Desk(TempDir);

impl Desk {
    fn with(name: &str, text: &str) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        fs::write(desk.0.path().join(name), text).unwrap();
        desk
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, words: &str) -> Assert {
        crate::zeitnot().current_dir(&self.0).arg("puzzles").args(shlex::split(words).unwrap()).assert()
    }

    /// The items of the one list that `--json` prints.
    fn list(&self, words: &str) -> Vec<Value> {
        let printed: Value = serde_json::from_slice(&self.run(&format!("{words} --json")).get_output().stdout).unwrap();
        printed.as_object().unwrap().values().next().unwrap().as_array().unwrap().clone()
    }
}

/// Its stdout and stderr.
fn texts(run: Assert) -> (String, String) {
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    (text(&run.get_output().stdout), text(&run.get_output().stderr))
}

fn solved(record: &str) -> Value {
    Desk::with("one.epd", record).list("check one.epd --nodes 60000").remove(0)["puzzle"].take()
}

#[test]
fn a_built_set_has_its_tags_and_every_solution() {
    let desk = Desk::with("book.fen", &format!("{BACK_RANK} w - -\n{SEVEN_KEYS}\n"));
    let (set, report) = texts(desk.run("build book.fen --title 'Easy \"mates\"'").success());
    let second = set[set.rfind("[Event").unwrap()..].replace('\n', " ");
    for part in [
        r#"[Event "Easy \"mates\""] [Site "Mate in 2"] [Date "2"#,
        r#"[Round "2"] [White "Winner"] [Black "Loser"] [Result "1-0"] [Termination "normal"] [PlyCount "3"]"#,
        &format!(r#"[SetUp "1"] [FEN "{SEVEN_KEYS}"]"#),
        "(1. Kh6 Kh8 2. Rf8#) 1... Kh8 2. Rf8# 1-0",
    ] {
        assert!(second.contains(part), "{part} in {second}");
    }
    assert_eq!(second.matches("(1. ").count(), 6);
    assert!(report.ends_with("2 problems: 1 sound, 1 with more solutions, 0 failed\n"), "{report}");
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 1);
}

#[test]
fn each_flaw_is_named_and_what_fails_is_set_aside_as_it_was_typed() {
    let book = [
        (format!("{FORK} bm Nc7+;"), "sound"),
        (format!("{SEVEN_KEYS} bm Rf2; dm 2;"), "more_solutions"),
        (format!("{SEVEN_KEYS} dm 3;"), "shorter_mate"),
        (format!("{SEVEN_KEYS} dm 1;"), "longer_mate"),
        (format!("{SEVEN_KEYS} pv Ra1 Kh8 Ra8#;"), "solution_fails"),
        (format!("{FORK} bm Nf6+;"), "solution_fails"),
        ("4k3/4p3/8/8/8/8/4P3/4KB2 w - - dm 2;".into(), "no_solution"),
        ("4k3/8/8/8/8/8/8/8 w - -".into(), "illegal_position"),
        (format!("{BACK_RANK} b - - dm 1;"), "other_side_to_move"),
    ];
    let desk = Desk::with("book.epd", &book.iter().map(|(record, _)| format!("{record}\n")).collect::<String>());
    let problems = desk.list("check book.epd --nodes 20000 --jobs 3");
    for ((record, verdict), problem) in book.iter().zip(&problems) {
        assert_eq!(problem["verdict"], *verdict, "{record}");
    }
    assert_eq!(problems[1]["more_solutions"].as_array().unwrap().len(), 6);
    assert_eq!((&problems[4]["failing_line"], &problems[4]["refutation"]), (&json!(["Ra1"]), &json!(["Kf8"])));
    assert_eq!(desk.list("build book.epd --nodes 20000 --jobs 1 -o set.pgn"), problems);

    assert_eq!(desk.read("set.pgn").matches("[Event").count(), 2);
    let rejected = desk.read("set.rejected.epd");
    let kept: Vec<_> = rejected.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert_eq!(kept, book[2..].iter().map(|(record, _)| record).collect::<Vec<_>>());
    desk.run("check book.epd --nodes 20000").code(1);
    desk.run("check set.pgn --nodes 20000").success();
    desk.run("build book.epd -o book.epd").code(2);

    std::fs::write(desk.0.path().join("set.rejected.epd"), "mended").unwrap();
    desk.run("build book.epd --nodes 20000 -o set.pgn").code(1);
    assert_eq!([desk.read("set.rejected.epd"), desk.read("set.rejected-2.epd")], ["mended".to_owned(), rejected]);
}

#[test]
fn a_pgn_problem_with_an_illegal_move_or_a_later_slip_fails_and_can_be_read_again() {
    let problem = |moves: &str| format!("[Site \"Mate in 2\"]\n[FEN \"{SEVEN_KEYS}\"]\n\n{moves} 1-0\n\n");
    let desk = Desk::with("book.pgn", &(problem("1. Qh7") + &problem("1. Rf2 Kh8 2. Rh2+")));
    let (report, _) = texts(desk.run("build book.pgn --nodes 20000 -o set.pgn").code(1));
    assert!(report.contains("problem 1: the given solution fails: \"Qh7\""), "{report}");
    assert!(report.contains("problem 2: the given solution fails: 1. Rf2 Kh8 2. Rh2+ is met by 2... Kg8"), "{report}");
    let again = desk.list("check set.rejected.pgn --nodes 20000");
    assert_eq!(again.iter().map(|problem| &problem["verdict"]).collect::<Vec<_>>(), ["solution_fails"; 2]);
}

#[test]
fn a_line_ends_when_the_gain_is_plain_and_equal_gains_all_count() {
    let fork = solved(FORK);
    let line = fork["solutions"][0].as_array().unwrap();
    assert_eq!((&fork["task"], line.len(), &line[0], &line[2]), (&json!("Win"), 3, &json!("Nc7+"), &json!("Nxa8")));
    let mut captures = solved("6k1/5ppp/8/3q4/8/2N1N3/5PPP/6K1 w - -")["solutions"].as_array().unwrap().clone();
    captures.sort_by_key(Value::to_string);
    assert_eq!(captures, [json!(["Ncxd5"]), json!(["Nexd5"])]);
}

#[test]
fn a_mate_beyond_the_solver_is_the_engines_and_a_quick_gain_goes_before_it() {
    // The queen can take a bishop, or start a smothered mate.
    let board = "r5k1/4p1pp/8/6N1/8/7P/1b2Q1PK/8 w - -";
    let mate = solved(&format!("{board} dm 5;"));
    assert_eq!((&mate["task"], &mate["solutions"][0][8]), (&json!("Mate in 5"), &json!("Nf7#")));
    // With no mate stated, it takes a longer search to come upon one.
    let win = Desk::with("one.epd", board).list("check one.epd --nodes 600000").remove(0)["puzzle"].take();
    assert_eq!((&win["task"], &win["solutions"][0]), (&json!("Win"), &json!(["Qxb2"])));
    assert!(win["solutions"].as_array().unwrap().iter().any(|line| line[0] == "Qe6+" && line[8] == "Nf7#"), "{win}");
}

#[test]
fn a_best_move_may_win_only_a_pawn_or_only_hold() {
    let pawn = "r1b1k2r/ppp2ppp/8/4p3/8/4PN2/PPP2PPP/R3K2R w KQkq - bm Nxe5;";
    let recapture = "rnb1kbnr/ppp2ppp/8/4p3/4P3/8/PPP2PPP/RNBqKBNR w KQkq - bm Kxd1;";
    let idle = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm e4;";
    let desk = Desk::with("book.epd", &format!("{pawn}\n{recapture}\n{recapture} c0 \"White wins\";\n{idle}\n"));
    let problems = desk.list("check book.epd --nodes 5000");
    let tasks: Vec<_> = problems.iter().map(|it| it["puzzle"]["task"].as_str()).collect();
    assert_eq!(tasks, [Some("Win"), Some("Draw"), None, None], "{problems:?}");
}

#[test]
fn an_engine_that_dies_loses_its_problem_and_no_other() {
    let desk = Desk::with("book.fen", &format!("{FORK}\n{SEVEN_KEYS}\n"));
    if cfg!(unix) {
        let script =
            "#!/bin/sh\nwhile read w _; do case $w in uci) echo uciok;; isready) echo readyok;; go) exit;; esac; done";
        // By another process: a file that this one had open for writing could be too busy to run.
        let make = ["-c", "printf '%s\\n' \"$0\" > engine && chmod +x engine", script];
        assert!(std::process::Command::new("sh").args(make).current_dir(&desk.0).status().unwrap().success());
        let (set, report) = texts(desk.run("build book.fen --engine ./engine").code(1));
        assert!(report.contains("error: book.fen:1: problem 1: the engine"), "{report}");
        assert!(set.contains("[Round \"2\"]") && desk.read("book.rejected.epd").contains(FORK));
    }
}

#[test]
#[ignore = "needs other engines"]
fn peer_engines_with_and_without_several_lines_solve_alike() {
    let desk = Desk::with("one.fen", "6k1/5ppp/8/3q4/8/2N1N3/5PPP/6K1 w - -");
    for engine in ["stockfish", "ethereal-chess", "toga2"] {
        let problems = desk.list(&format!("check one.fen --engine {engine} --depth 8"));
        assert_eq!(problems[0]["puzzle"]["solutions"].as_array().unwrap().len(), 2, "{engine}");
    }
}
