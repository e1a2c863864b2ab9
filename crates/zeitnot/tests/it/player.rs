//! `zeitnot player`, `prepare` and `repertoire`, the filters of `pgn`, and a book of one player's moves.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::zeitnot;

const GAMES: &str = r#"[White "Ann"] [Black "Bob"] [Date "2024.01.05"] [WhiteElo "1500"] [BlackElo "1500"]
1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1

[White "Bob"] [Black "Ann"] [Date "2024.02.05"] [ECO "A00"] [Variation "Old"]
1. Nf3 c5 2. e4 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 0-1

[White "Ann"] [Black "Cy"] [Date "2024.02.06"] 1. d4 d5 1/2-1/2

[White "Cy"] [Black "Bob"] [Date "2024.02.07"] 1. c4 e5 1-0
"#;

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("games.pgn"), GAMES).unwrap();
    fs::write(folder.path().join("white.pgn"), "1. e4 e5 2. Nf3 Nc6 3. Bb5 *").unwrap();
    folder
}

fn run(folder: &TempDir, line: &str, typed: &str) -> String {
    let done = zeitnot().args(line.split(' ')).current_dir(folder).write_stdin(typed).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

fn json(folder: &TempDir, line: &str) -> Value {
    serde_json::from_str(&run(folder, &format!("{line} --json"), "")).unwrap()
}

#[test]
fn a_profile_counts_the_games_and_is_the_same_from_the_store() {
    let (folder, line) =
        (folder(), "player ann games.pgn --nodes 2000 --store kept --practice set.pgn --report ann.html");
    let profile = json(&folder, line);
    assert_eq!(["games", "wins", "draws", "losses"].map(|key| &profile[key]), [3, 1, 1, 1]);
    assert_eq!(profile["findings"], json!([]));
    let najdorf = profile["openings"].as_array().unwrap().iter().find(|it| it["eco"] == "B90").unwrap();
    assert_eq!(["name", "colour"].map(|key| &najdorf[key]), ["Sicilian Defense: Najdorf Variation", "black"]);
    assert!(profile["examples"].as_array().unwrap().iter().any(|it| it["played"] == "5. Nxf7"), "{profile}");
    assert!(fs::read_to_string(folder.path().join("set.pgn")).unwrap().contains("where 5. Nxf7 was played"));
    assert!(fs::read_dir(folder.path().join("kept/v1")).unwrap().count() > 0);
    assert_eq!(json(&folder, line), profile);
    assert_eq!(
        json(&folder, "player ann games.pgn --nodes 2000 --no-store --since 2024-02 --colour white")["games"],
        1
    );
}

#[test]
fn pgn_picks_games_and_names_their_openings() {
    let folder = folder();
    let text = run(&folder, "pgn games.pgn --player ann --result win --name-openings", "");
    assert!(
        text.contains("[ECO \"B90\"]\n") && text.contains("[Opening \"Sicilian Defense: Najdorf Variation\"]"),
        "{text}"
    );
    assert!(text.matches("[White ").count() == 1 && !text.contains("Old"), "{text}");
    let fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
    let found = zeitnot().args(["pgn", "games.pgn", "--position", fen]).current_dir(&folder).output().unwrap().stdout;
    assert_eq!(String::from_utf8(found).unwrap(), run(&folder, "pgn games.pgn --opening najdorf", ""));
    zeitnot().args(["pgn", "games.pgn", "--result", "win"]).current_dir(&folder).assert().code(2);
}

#[test]
fn a_book_of_one_player_has_only_their_moves() {
    let folder = folder();
    let moves = |book: &str, line: &str| {
        let listing = json(&folder, &format!("book show {book} --moves {line}"));
        let mut moves: Vec<_> =
            listing["moves"].as_array().unwrap().iter().map(|it| it["san"].as_str().unwrap().to_owned()).collect();
        moves.sort();
        moves.join(" ")
    };
    for book in ["ann.zbook", "ann.bin"] {
        assert_eq!(json(&folder, &format!("book build games.pgn --player ann -o {book}"))["games_used"], 3);
        assert_eq!([moves(book, "1."), moves(book, "1.e4"), moves(book, "1.Nf3")], ["d4 e4", "", "c5"]);
        run(&folder, &format!("book build games.pgn --player ann --colour black -o {book}"), "");
        assert_eq!([moves(book, "1."), moves(book, "1.Nf3")], ["", "c5"]);
    }
}

#[test]
fn preparation_finds_the_trap_that_the_opponent_fell_into() {
    let dossier = json(&folder(), "prepare ann games.pgn --colour white");
    assert_eq!((&dossier["level"], dossier["colours"].as_array().unwrap().len()), (&json!(1500), 1));
    assert!(
        dossier["colours"][0]["mistakes"].as_array().unwrap().iter().any(|it| it["played"] == "5. Nxf7"),
        "{dossier}"
    );
}

#[test]
fn a_repertoire_is_checked_against_games_and_drilled_until_it_is_known() {
    let folder = folder();
    let checkup = json(&folder, "repertoire check white.pgn --colour white --player ann --games games.pgn");
    assert_eq!(["left_by", "played"].map(|key| &checkup["games"][1][key]), ["player", "3. Bc4"]);
    let drill = "repertoire drill white.pgn --colour white";
    let said = run(&folder, drill, "e4\nKe9\nNc3\nq\n");
    assert!(said.contains("no legal move") && said.contains("The repertoire has Nf3."), "{said}");
    assert!(said.ends_with("Of 3 positions, 1 due and 1 new.\n"), "{said}");
    // As an editor on Windows saves it.
    let kept = folder.path().join("white.pgn.drill");
    fs::write(&kept, ["\u{feff}", &fs::read_to_string(&kept).unwrap()].concat()).unwrap();
    assert!(run(&folder, drill, "Bb5\nNf3\n").ends_with("Of 3 positions, 0 due and 0 new.\n"));
}
