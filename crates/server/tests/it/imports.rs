use std::io::Write;

use serde_json::{Value, json};

use crate::{User, column};

/// Several batches of them.
fn many_games() -> String {
    (0..3000).map(|number| format!("[White \"P {number}\"] [Round \"{}\"] 1. e4 *\n", number * number)).collect()
}

fn import(user: &User, name: &str, content: impl AsRef<[u8]>) -> Result<Value, String> {
    user.ask("games/import", json!({ "upload": user.upload(name, content), "into": name }))
}

fn collections(user: &User) -> Vec<Value> {
    column(&user.call("collections/list", Value::Null), "name")
}

#[test]
fn a_file_that_breaks_off_leaves_nothing_behind() {
    let (user, mut packer) = (User::new(), flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    user.import("[White \"Old\"] 1. d4 *");
    packer.write_all(many_games().as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    for into in ["cut.gz", "Club"] {
        let error = import(&user, into, &packed[..packed.len() - 200]).unwrap_err();
        assert!(error.starts_with(into) && error.ends_with(&format!("; nothing of {into} is kept")), "{error}");
        assert_eq!((user.count_games(), collections(&user)), (json!(1), vec![json!("My games"), json!("Club")]));
    }
    assert_eq!(import(&user, "whole.gz", packed).unwrap()["added"], 3000);
    assert_eq!(user.restart().count_games(), 3001);
}

#[test]
fn an_import_that_could_not_even_be_undone_is_gone_at_the_next_start_and_from_an_export() {
    let user = User::new();
    let fail = "BEGIN SELECT raise(ABORT, 'the disk is full'); END";
    let faults = format!(
        "CREATE TRIGGER full BEFORE INSERT ON games WHEN new.white = 'P 1000' {fail};
        CREATE TRIGGER still_full BEFORE DELETE ON games {fail};"
    );
    user.db().execute_batch(&faults).unwrap();
    assert!(import(&user, "many.pgn", many_games()).unwrap_err().contains("the disk is full"));
    assert_eq!(user.count_games(), 1000);
    let restored = User::new();
    restored.call("library/restore", restored.upload("my.sqlite", user.download(json!({ "kind": "library" }))));
    user.db().execute_batch("DROP TRIGGER still_full").unwrap();
    for user in [user.restart(), restored] {
        assert_eq!((user.count_games(), collections(&user)), (json!(0), vec![json!("My games")]));
    }
}

#[test]
fn a_doubt_about_a_game_that_was_added_is_told() {
    let imported = User::new().import("[FEN \"4k3/8/8/8/8/8/8/4K2R w KQ - 0 1\"] 1. O-O *");
    assert_eq!([&imported["added"], &imported["skipped"]], [1, 0]);
    let warning = imported["warnings"][0].as_str().unwrap();
    assert!(warning.starts_with("games.pgn:1") && warning.contains("dropped the castling right Q"), "{warning}");
}

fn game(white: &str, black: &str, round: u32, moves: &str) -> String {
    format!("[White \"{white}\"] [Black \"{black}\"] [Date \"1960.03.15\"] [Round \"{round}\"] {moves} 1-0\n")
}

/// How many games were added, and how many were repeats.
fn counts(user: &User, name: &str, games: &[&str]) -> [Value; 2] {
    let imported = import(user, name, games.concat()).unwrap();
    [imported["added"].clone(), imported["repeats"].clone()]
}

#[test]
fn a_game_counts_once_in_whatever_files_it_comes() {
    let user = User::new();
    let [first, other, second] =
        [("Tal", 1), ("Euwe", 1), ("Tal", 2)].map(|(white, round)| game(white, "Botvinnik", round, "1. e4 e6"));
    assert_eq!(counts(&user, "round", &[&first, &other]), [2, 0]);
    let annotated = game("Tal", "Botvinnik", 1, "1. e4! {Best} e6");
    assert_eq!(counts(&user, "event", &[&second, &annotated, &other, &second]), [1, 3]);
    let again = import(&user, "again", &other).unwrap();
    assert_eq!([&again["added"], &again["repeats"], &again["last"], &again["into"]], [0, 1, 2, 2]);
    assert_eq!((user.count_games(), collections(&user).len()), (json!(3), 3));

    user.call("collections/delete", json!(2));
    assert_eq!(counts(&user, "round", &[&first, &other]), [2, 0]);
}

#[test]
fn a_game_that_a_match_had_twice_is_no_repeat() {
    let user = User::new();
    let [first, back] = [game("A", "B", 1, "1. e4 e5"), game("B", "A", 1, "1. e4 e5")];
    assert_eq!(counts(&user, "so far", &[&first, &back]), [2, 0]);
    assert_eq!(counts(&user, "match", &[&first, &back, &first, &back]), [2, 2]);
    assert_eq!(counts(&user, "match", &[&first, &back, &first, &back]), [0, 4]);
}

#[test]
fn a_game_of_version_1_is_known_when_it_comes_again() {
    let user = User::with(crate::library::folder_of_version_1(), Vec::new());
    assert_eq!(counts(&user, "mine", &["[White \"Ada\"] [Black \"Zeitnot 800\"] 1. e4 e5 0-1"]), [0, 1]);
}

#[test]
fn a_book_counts_a_game_once_though_it_is_in_two_collections() {
    let user = User::new();
    let id = user.import(&game("Tal", "Botvinnik", 1, "1. e4 e6"))["last"].clone();
    user.call("games/copy", json!({ "id": id, "collection": "Best", "event": "" }));
    let book = json!({ "name": "All", "filter": { "text": "" }, "plies": 10, "least_games": 1 });
    user.change_settings("book", user.call("books/build", book)).unwrap();
    let offered = user.call("analysis/book", json!({ "start": { "variant": "chess", "fen": null }, "moves": [] }));
    assert_eq!(offered[0]["results"], json!([1, 0, 0]));
}
