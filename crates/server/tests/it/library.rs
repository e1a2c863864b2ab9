use std::fs;
use std::io::Write;

use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};

use crate::analyse::{movetext, stored};
use crate::prepare::explore;
use crate::{User, column};

const GAMES: &str = r#"[White "Réti, Richard"] [Black "Tartakower"] [Date "1910.??.??"] 1. e4 c6 1-0
[White "O'Kelly \"AND\" *"] [Black "Tal"] [Event "Bled"] 1. e4 e5 1/2-1/2
[White "Broken"] 1. e5 *
[White "Tal"] [Variant "kinglet"] [FEN "4k3/p7/8/8/8/8/P7/4K3 w - - 0 1"] 1. a4 0-1"#;

fn search(user: &User, text: &str, collection: Value, before: Value) -> Value {
    user.call("games/search", json!({ "filter": { "collection": collection, "text": text }, "before": before }))
}

fn whites(user: &User, text: &str) -> Vec<Value> {
    column(&search(user, text, Value::Null, Value::Null)["games"], "white")
}

#[test]
fn a_bad_game_is_named_and_the_rest_can_be_found() {
    let user = User::new();
    let imported = user.import(GAMES);
    assert_eq!([&imported["added"], &imported["skipped"]], [3, 1]);
    assert!(imported["problems"][0].as_str().unwrap().starts_with("games.pgn:3: game 3 (Broken - ?), move 1:"));
    assert_eq!(whites(&user, "reti 191"), ["Réti, Richard"]);
    assert_eq!(whites(&user, "tal kinglet"), ["Tal"]);
    assert_eq!(whites(&user, "o'kelly \"AND\" * ("), ["O'Kelly \"AND\" *"]);
    assert_eq!(search(&user, "ta", json!(1), Value::Null)["total"], 0);
    user.call("collections/delete", imported["into"].clone());
    assert_eq!(search(&user, "ta", Value::Null, Value::Null)["total"], 0);
}

/// As a file has each name, and the ways in which people type it.
const NAMES: [(&str, [&str; 2]); 6] = [
    ("Michał", ["michal", "MICHAŁ"]),
    ("Bjørn", ["bjorn", "bjø"]),
    ("Đurić", ["duric", "đuric"]),
    ("Weiß", ["weiss", "weiß"]),
    ("Gru\u{308}nfeld", ["grünfeld", "gru\u{308}nfeld"]),
    ("Таль", ["таль", "ТАЛ"]),
];

#[test]
fn a_name_is_found_however_its_letters_are_typed_also_among_games_of_version_1() {
    let (new, folder) = (User::new(), folder_of(VERSION_1));
    let old = rusqlite::Connection::open(folder.path().join("library.sqlite")).unwrap();
    for (name, _) in NAMES {
        let pgn = format!("[White \"{name}\"] 1. e4 *");
        new.import(&pgn);
        let sql = "INSERT INTO games VALUES (NULL, 1, 0, ?, '', NULL, NULL, '', '', '*', 'chess', 1, NULL, ?)";
        old.execute(sql, [name, &pgn]).unwrap();
    }
    for user in [new, User::with(folder, Vec::new())] {
        let all = whites(&user, "");
        for ((_, ways), stored) in NAMES.into_iter().rev().zip(all) {
            assert_eq!(ways.map(|text| whites(&user, text)), [[stored.clone()], [stored]], "{ways:?}");
        }
    }
}

#[test]
fn pages_and_the_export_hold_each_game_once() {
    let user = User::new();
    user.import(&(0..420).map(|number| format!("[White \"P {number}\"] 1. e4 *\n")).collect::<String>());
    for text in ["", "p"] {
        let (mut names, mut before) = (Vec::new(), Value::Null);
        while let Some(last) = {
            let games = search(&user, text, Value::Null, before.clone())["games"].clone();
            names.extend(column(&games, "white"));
            column(&games, "id").pop()
        } {
            before = last;
        }
        assert_eq!(names, (0..420).rev().map(|number| format!("P {number}")).collect::<Vec<_>>());
        let export = user.download(json!({ "kind": "games", "filter": { "collection": null, "text": text } }));
        assert_eq!(String::from_utf8(export).unwrap().matches("[White ").count(), 420);
    }
}

#[test]
fn a_saved_game_has_its_event_variant_and_start() {
    let user = User::new();
    let pgn = user.download(json!({ "kind": "game", "id": user.import(GAMES)["last"], "event": "Club \"night\"" }));
    let pgn = String::from_utf8(pgn).unwrap();
    for tag in [r#"[Event "Club \"night\""]"#, r#"[Variant "kinglet"]"#, r#"[FEN "4k3/p7/8/8/8/8/P7/4K3 w - - 0 1"]"#] {
        assert!(pgn.contains(tag), "{pgn}");
    }
}

#[test]
fn a_book_built_from_games_shows_their_results() {
    let user = User::new();
    user.import(GAMES);
    let filter = json!({ "collection": null, "text": "" });
    let book = user.call("books/build", json!({ "name": "Club", "filter": filter, "plies": 10, "least_games": 2 }));
    let copy =
        user.call("books/import", user.upload("copy.zbook", user.download(json!({ "kind": "book", "id": book }))));
    user.change_settings("book", copy).unwrap();
    let moves = |played: &[&str]| {
        user.call("analysis/book", json!({ "start": { "variant": "chess", "fen": null }, "moves": played }))
    };
    assert_eq!(moves(&[]), json!([{ "uci": "e2e4", "san": "e4", "percent": 100.0, "results": [1, 1, 0] }]));
    assert_eq!(moves(&["e2e4"]), json!([]));
}

#[test]
fn a_restored_library_replaces_the_present_one_which_is_kept() {
    let (first, second) = (User::new(), User::new());
    first.import(GAMES);
    second.import("[White \"Old\"] 1. d4 *");
    let backup = first.download(json!({ "kind": "library" }));
    for damaged in [&backup[..backup.len() / 2], GAMES.as_bytes(), b""] {
        let error = second.ask("library/restore", second.upload("my.sqlite", damaged)).unwrap_err();
        assert!(error.starts_with("my.sqlite: "), "{error}");
    }
    assert_eq!(whites(&second, ""), ["Old"]);
    let kept = second.call("library/restore", second.upload("my.sqlite", backup));
    assert_eq!((whites(&second, "reti").len(), whites(&second, "old").len()), (1, 0));
    second.call("library/restore", second.upload("kept", fs::read(kept.as_str().unwrap()).unwrap()));
    assert_eq!(whites(&second, "old"), ["Old"]);
}

#[test]
fn a_book_past_the_limit_is_refused_by_name() {
    let (user, file) = (User::new(), NamedTempFile::new().unwrap());
    file.as_file().set_len((512 << 20) + 1).unwrap();
    let upload = json!({ "id": user.app.uploads.keep(file.into_temp_path()), "name": "huge.bin" });
    assert_eq!(user.ask("books/import", upload).unwrap_err(), "huge.bin: it is larger than the limit of 512 MiB");
}

const VERSION_1: &str = include_str!("../fixtures/library-1.sql");
const VERSION_2: &str = include_str!("../fixtures/library-2.sql");

fn folder_of(sql: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    rusqlite::Connection::open(folder.path().join("library.sqlite")).unwrap().execute_batch(sql).unwrap();
    folder
}

pub fn folder_of_version_1() -> TempDir {
    folder_of(VERSION_1)
}

/// A user who opens such a library, and one who restores it from a compressed export.
pub fn users_of(sql: &str) -> [User; 2] {
    let (user, mut packed) = (User::new(), flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    packed.write_all(&fs::read(folder_of(sql).path().join("library.sqlite")).unwrap()).unwrap();
    user.call("library/restore", user.upload("my.sqlite.gz", packed.finish().unwrap()));
    [User::with(folder_of(sql), Vec::new()), user]
}

#[test]
fn a_library_of_version_1_opens_and_is_restored_with_all_that_it_holds() {
    users_of(VERSION_1).iter().for_each(assert_holds_version_1);
}

#[test]
fn a_library_of_version_2_opens_and_is_restored_with_all_that_it_holds() {
    for user in users_of(VERSION_2) {
        assert_eq!(whites(&user, "michal"), ["Michał"]);
        assert_eq!(column(&explore(&user, &["d4"], json!({}))["games"], "white"), ["Michał"]);
        let draft = user.call("drafts/open", json!({ "kind": "saved", "id": 1 }));
        assert_eq!((&draft["id"], movetext(&draft).as_str()), (&json!(2), "1. e4 (1. d4) (1. c4) *"));
        assert_eq!(stored(&user, &json!(2)), "1. e4 (1. d4) *");
        assert_eq!(user.import("[White \"Michał\"] [Black \"Ada\"] 1. d4 d5 *")["repeats"], 1);
        let findings = user.call("sets/findings", json!(2));
        assert_eq!([&findings["total"], &findings["mended"]], [1, 1]);
    }
}

/// Its index is read as it is, so this fails if the codes of moves or the sketches change.
#[test]
fn a_library_of_version_3_opens_and_is_restored_with_all_that_it_holds() {
    for user in users_of(include_str!("../fixtures/library-3.sql")) {
        let moves = "e4 a6 e5 d5 exd6 a5 dxc7 a4 cxb8=N Rxb8 Nf3 a3 Be2 e6 O-O".split(' ').collect::<Vec<_>>();
        let found = explore(&user, &moves, json!({ "material": "KQRRBBNN+vKQRRBBN+", "speed": "blitz" }));
        assert_eq!(column(&found["moves"], "san"), ["axb2"]);
        assert_eq!(user.call("accounts/list", Value::Null), json!([{ "site": "lichess", "name": "Ann" }]));
        let drill = user.call("repertoires/drill", json!(3));
        assert_eq!([&drill["positions"], &drill["new"]], [2, 1]);
    }
}

#[test]
fn a_library_of_a_later_version_is_refused() {
    let folder = folder_of(&format!("{VERSION_2} PRAGMA user_version = 5;"));
    let error = crate::App::open(folder.path(), None, Vec::new(), &Default::default()).err().unwrap().to_string();
    assert!(error.ends_with("library.sqlite: this library has version 5, and needs a newer Zeitnot"), "{error}");
}

fn assert_holds_version_1(user: &User) {
    assert_eq!(user.call("settings/read", Value::Null)["theme"], "dark");
    assert_eq!(whites(user, "ada"), ["Ada"]);
    let game = user.follow("play/watch", json!(1)).until(|_| true);
    assert_eq!((&game["clocks"], &game["end"]["reason"]), (&json!([184_000, 182_500]), &json!("White resigned")));
    let review = &user.call("analysis/open", json!({ "kind": "saved", "id": 1 }))["review"];
    assert_eq!(column(&review["moves"], "score"), ["+0.30", "+0.30"]);
    let sitting = user.call("train/start", json!({ "profile": 1, "set": 1, "mode": { "kind": "due" } }));
    assert_eq!(sitting["attempt"]["task"], "White to play and mate in 1");
    assert_eq!(user.follow("lab/watch", Value::Null).until(|_| true)[0]["ending"]["answer"]["black_seconds"], 118.0);
}
