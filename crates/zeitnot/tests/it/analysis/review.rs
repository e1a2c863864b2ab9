//! `zeitnot review`.

use serde_json::{Value, json};

use super::{Folder, assert_has, stderr, stdout};

const FOOL: &str = "[White \"<b>Fool</b>\"]\n1. f3 {[%clk 0:03:00]} e5 2. g4 {why not [%clk 0:02:05]} Qh4# 0-1\n";

#[test]
fn an_allowed_mate_is_a_blunder_in_the_pgn_the_json_and_the_report() {
    let folder = Folder::new();
    folder.write("a.pgn", FOOL);
    let run = folder.run("review a.pgn --depth 4").success();
    assert_has(&stdout(&run).replace('\n', " "), "2. g4 $4 {why not [%clk 0:02:05] [%eval #-1]} {Blunder. ");
    assert_has(&stdout(&run), "Qh4# 0-1");
    assert_has(&stderr(&run), "Accuracy");

    let json = folder.output("review a.pgn --depth 4 --json --out b.pgn --report a.html");
    let game = &serde_json::from_str::<Value>(&json).unwrap()["games"][0];
    assert_eq!((&game["moves"][2]["mark"], &game["moves"][2]["eval"]), (&json!("blunder"), &json!({ "mate": -1 })));
    assert_eq!((&game["moves"][3]["eval"], &game["moves"][3]["loss"]), (&Value::Null, &json!(0)));
    assert_eq!(game["white"]["phases"]["opening"]["moves"], 2);
    assert_eq!(folder.read("b.pgn"), stdout(&run));
    let page = folder.read("a.html");
    for part in ["&lt;b&gt;Fool", "Seconds left", "2. g4??", "with 2:05 left", "class=\"board\"", "</html>"] {
        assert_has(&page, part);
    }
    assert!(!page.contains("<b>Fool"));
}

#[test]
fn games_with_no_moves_a_null_move_or_other_rules_are_reviewed() {
    let folder = Folder::new();
    let games = [
        "[White \"Nobody\"]\n*",
        "[White \"Pass\"]\n1. e4 -- 2. d4 *",
        "[Variant \"shatranj\"]\n1. e3 e6 *",
        "[FEN \"8/8/8/8/8/3K4/k7/7B b - - 0 70\"]\n70... Ka3 71. Kc4 *",
        "[White \"Again\"]\n1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *",
    ];
    folder.write("a.pgn", &games.join("\n\n"));
    let json: Value = serde_json::from_str(&folder.output("review a.pgn --depth 2 --json --report a.html")).unwrap();
    let moves = json["games"].as_array().unwrap().iter().map(|game| game["moves"].as_array().unwrap().len());
    assert_eq!(moves.collect::<Vec<_>>(), [0, 1, 2, 2, 9]);
    assert!(!folder.read("a.html").contains("NaN"));
}

#[test]
fn a_game_that_cannot_be_read_or_analysed_passes_through_unmarked_in_its_place() {
    let (folder, unreadable) =
        (Folder::new(), ["[White \"Bad\"]\n1. e4 {Mine} e5 2. Ke3 *\n\n", "[Variant \"Atomic\"]\n1. e4 *\n\n"]);
    folder.write("games.pgn", &[unreadable[0], &super::GAMES.replace("d5", "{Mine} d5"), "\n", unreadable[1]].concat());
    folder.write("crash", "");
    let run = folder.run("review games.pgn --engine ./engine --depth 3").code(1);
    folder.run("review games.pgn --engine ./engine --depth 3 --out out.pgn").code(1);
    let text = folder.read("out.pgn");
    assert!(text == stdout(&run) && text.starts_with(unreadable[0]) && text.ends_with(unreadable[1]), "{text}");
    let places = ["1. e4 {[%eval", "1. d4 {Mine} 1... d5 *", "1. c4 {[%eval"].map(|part| text.find(part).unwrap());
    assert!(places.is_sorted(), "{text}");
}

#[test]
fn no_file_is_lost_to_a_slip() {
    let folder = Folder::new();
    for flags in ["--out ./games.pgn", "--report other.pgn", "--out same --report same"] {
        assert_has(&stderr(&folder.run(&format!("review games.pgn {flags}")).code(2)), "would write over");
    }
    folder.run("review missing.pgn --out games.pgn").code(1);
    folder.write("old.pgn", "old");
    folder.output("review games.pgn --engine ./engine --out old.pgn --shard 1/2 --journal one");
    assert_eq!((folder.read("games.pgn"), folder.read("old.pgn")), (super::GAMES.into(), "old".into()));
}

#[test]
#[ignore = "needs stockfish"]
fn peer_searches_that_disagree_on_a_mate_invent_no_blunder() {
    let folder = Folder::new();
    folder.write("a.pgn", "[FEN \"8/8/8/8/8/3K4/k7/7R w - - 0 1\"]\n1. Kc4 *");
    for limit in ["--depth 6", "--depth 8", "--depth 10", "--depth 12", "--depth 14", "--nodes 5000", "--nodes 50000"] {
        assert_has(&folder.output(&format!("review a.pgn --engine stockfish --json {limit}")), "\"mark\":null");
    }
}

#[test]
fn reviews_in_a_store_and_a_journal_of_format_1_are_used() {
    let folder = Folder::new();
    folder.copy("analysis-store-1", "store");
    folder.copy("review-journal-1", "journal");
    for flags in ["--store store", "--no-store --journal journal"] {
        let output = folder.output(&format!("review games.pgn --engine ./engine --depth 3 {flags}"));
        assert_has(&output, "1. e4 {[%eval 0.20]} 1... e5 {[%eval 0.45]} *");
        assert!(!folder.has_searched(), "{flags}");
    }
}
