//! Games without a clock, which engines play again move for move.

use serde_json::Value;

use super::{Folder, assert_has};

const ENGINES: &str = "-engine name=A nodes=600 -engine name=B nodes=40 -each option.Hash=1 -resign movecount=2 score=400 \
    -maxmoves 60 -openings file=book.pgn";

fn with_book(book: &str) -> Folder {
    let folder = Folder::new();
    folder.write("book.pgn", book);
    folder
}

#[test]
fn repeats_are_counted_but_leave_the_estimates_as_the_new_games_made_them() {
    for (flags, games) in [("", 4), ("-report penta=false", 4), ("-engine name=C nodes=150", 12)] {
        let folder = with_book("1. e4 *\n\n1. d4 *\n");
        let [once, thrice] = [2, 6].map(|rounds| folder.json(&format!("{ENGINES} {flags} -rounds {rounds}")));
        assert_eq!(
            [&once["games"], &once["repeats"], &thrice["games"], &thrice["repeats"]],
            [games, 0, 3 * games, 2 * games]
        );
        for estimate in ["/duel/elo", "/duel/los", "/duel/pairs", "/players/0/elo", "/players/0/minus", "/white_edge"] {
            assert_eq!(once.pointer(estimate), thrice.pointer(estimate), "{estimate}");
        }
        for count in ["/players/0/wins", "/crosstable/0/wins"] {
            let [once, thrice] = [&once, &thrice].map(|result| result.pointer(count).unwrap().as_u64().unwrap());
            assert!(once > 0 && thrice == 3 * once, "{count}");
        }
    }
}

#[test]
fn a_test_that_runs_out_of_new_games_stops_undecided_with_the_cause() {
    let folder = with_book("1. e4 *\n\n1. d4 *\n");
    let flags = format!("{ENGINES} -sprt elo0=0 elo1=5");
    let ran = folder.try_match(&format!("{flags} --json --journal run"));
    let result: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((ran.code, &result["status"], &result["sprt"]["accepted"]), (1, &"exhausted".into(), &Value::Null));
    assert_eq!([&result["games"], &result["repeats"]], [8, 4]);
    assert_has(&ran.stderr, "no new game can come after the first 4");
    assert_eq!(result["sprt"]["llr"], folder.json(&format!("{flags} -rounds 2"))["sprt"]["llr"]);
    let merged: Value = serde_json::from_str(&folder.run("merge run --json").stdout).unwrap();
    assert_eq!(merged["sprt"], result["sprt"]);
}

#[test]
fn a_test_goes_on_through_openings_that_are_alike_to_the_new_ones_after_them() {
    let result = with_book(&("1. e4 *\n\n".repeat(40) + "1. d4 *\n"))
        .json(&format!("{ENGINES} -maxmoves 2 -sprt elo0=0 elo1=5 -rounds 41"));
    assert_eq!((&result["status"], &result["repeats"]), (&"complete".into(), &78.into()));
}

#[test]
fn games_on_a_clock_are_never_repeats() {
    let result = Folder::new().json(&format!("{} tc=600 -rounds 3", super::SCRIPTS));
    assert_eq!([&result["games"], &result["repeats"], &result["duel"]["pairs"][2]], [6, 0, 3]);
}
