//! Swiss and knockout tournaments.

use serde_json::json;

use super::*;

const FIELD: &str = "-engine name=A nodes=900 -engine name=B nodes=300 -engine name=C nodes=100 -engine name=D nodes=40 \
    -engine name=E nodes=20 -each option.Hash=1 -variant chess960 -srand 7 -resign movecount=2 score=400 -maxmoves 30";

#[test]
fn a_level_tie_goes_to_an_armageddon_that_counts_for_no_rating() {
    let folder = Folder::new();
    let flags = format!("-engine name=C {SCRIPTS} tc=100+1 -tournament knockout --journal run --report cup.html");
    let result = folder.json(&format!("{flags} -pgnout games.pgn"));
    let tie = |round, names: [&str; 2]| json!({ "round": round, "names": names, "points": [1.0, 1.0], "went_to_armageddon": true, "winner": names[0] });
    assert_eq!(result["knockout"], json!([tie(1, ["A", "B"]), tie(2, ["C", "A"])]));
    assert_eq!([&result["games"], &result["planned_games"], &result["draws"]], [4, 4, 4]);
    let games = folder.games("games.pgn");
    assert_eq!(games.len(), 6);
    for tag in ["[Black \"A\"]", "[Result \"0-1\"]", "[WhiteTimeControl \"100+1\"]", "[BlackTimeControl \"60+0.6\"]"] {
        assert_has(&games[2], tag);
    }
    assert_has(&folder.read("cup.html"), "C, by Armageddon");
    assert_has(&folder.run("merge run").stdout, "C vs A");
}

#[test]
fn a_swiss_is_the_same_on_more_threads_when_resumed_and_in_shards() {
    let folder = Folder::new();
    let swiss = format!("{FIELD} -tournament swiss");
    let whole = folder.json(&format!("{swiss} -pgnout whole.pgn"));
    let table = whole["swiss"].as_array().unwrap();
    // Three rounds of two encounters and a bye, each of two games.
    assert_eq!(table.iter().map(|row| row["points"].as_f64().unwrap()).sum::<f64>(), 18.0);
    assert_eq!((&whole["games"], &whole["status"]), (&json!(12), &json!("complete")));

    folder.play(&format!("{swiss} -rounds 1 --journal run -pgnout resumed.pgn"));
    let resumed = folder.json(&format!("{swiss} -rounds 3 --journal run -concurrency 3 -pgnout resumed.pgn"));
    assert_eq!((&resumed["swiss"], folder.games("resumed.pgn")), (&whole["swiss"], folder.games("whole.pgn")));

    for shard in [1, 2, 1, 2, 1, 2] {
        folder.play(&format!("{swiss} --journal shared --shard {shard}/2"));
    }
    let merged: Value = serde_json::from_str(&folder.run("merge shared --json").stdout).unwrap();
    assert_eq!(merged["swiss"], whole["swiss"]);
}

#[test]
fn what_has_no_meaning_in_them_is_refused() {
    for (flags, cause) in [
        ("-tournament swiss -sprt elo1=5", "-sprt"),
        ("-tournament knockout -rounds 3", "-games sets each tie's"),
        ("--tiebreak-time 50", "is for -tournament knockout"),
    ] {
        let ran = Folder::new().try_match(&format!("{FIELD} {flags}"));
        assert_eq!(ran.code, 2, "{flags}");
        assert_has(&ran.stderr, cause);
    }
}
