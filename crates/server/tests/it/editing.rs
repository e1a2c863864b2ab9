use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::library::folder_of_version_1;
use crate::train::Pupil;
use crate::{User, column};

/// Mates in 1 by a rook on each of those files, rated 500, 600 and so on.
pub fn mates(user: &User, name: &str, files: &str) -> Value {
    let puzzle = |(file, rating): (char, u32)| {
        let rank = ["R5K1", "1R4K1", "2R3K1", "3R2K1", "4R1K1"][file as usize - 'a' as usize];
        format!("[FEN \"6k1/5ppp/8/8/8/8/5PPP/{rank} w - - 0 1\"] [Rating \"{rating}\"] 1. R{file}8# 1-0\n\n")
    };
    let pgn: String = files.chars().zip((500..).step_by(100)).map(puzzle).collect();
    user.call("sets/import", json!({ "upload": user.upload("set.pgn", pgn), "into": name }))["into"].clone()
}

fn listed(user: &User, set: &Value) -> Value {
    user.call("sets/puzzles", json!({ "set": set, "from": 0 }))["puzzles"].clone()
}

/// The file of each one's rook.
fn files(user: &User, set: &Value) -> String {
    column(&listed(user, set), "solution").iter().map(|line| &line.as_str().unwrap()[4..5]).collect()
}

fn undo(user: &User, former: Value) -> Value {
    user.call("sets/change", json!({ "kind": "undo", "former": former }))
}

#[test]
fn random_changes_do_what_they_would_to_a_list_and_are_all_undone() {
    let (user, mut rng) = (User::new(), rand_chacha::ChaCha8Rng::seed_from_u64(1));
    let sets = [mates(&user, "0", "abcde"), mates(&user, "1", "ea")];
    let (mut lists, mut past) = (["abcde".to_owned(), "ea".to_owned()], Vec::new());
    for _ in 0..40 {
        let (own, other) = (rng.random_range(0..2), rng.random_range(0..2));
        let Some(at) = (!lists[own].is_empty()).then(|| rng.random_range(0..lists[own].len())) else { continue };
        let (id, before, to) =
            (listed(&user, &sets[own])[at]["id"].clone(), lists.clone(), rng.random_range(0..lists[own].len()));
        let kind = ["reorder", "reorder", "move", "copy", "remove"][rng.random_range(0..5)];
        let file = if kind == "copy" { lists[own].as_bytes()[at].into() } else { lists[own].remove(at) };
        match kind {
            "reorder" => lists[own].insert(to, file),
            "move" | "copy" => lists[other].push(file),
            _ => {}
        }
        let target = if kind == "reorder" { json!(to + 1) } else { json!(other.to_string()) };
        past.push((user.call("sets/change", json!({ "kind": kind, "id": id, "ids": [id], "to": target })), before));
        assert_eq!(sets.each_ref().map(|set| files(&user, set)), lists, "{kind}");
    }
    for (former, before) in past.into_iter().rev() {
        undo(&user, former);
        assert_eq!(sets.each_ref().map(|set| files(&user, set)), before);
    }
}

#[test]
fn a_saved_set_and_a_sitting_follow_the_new_order_and_an_undone_removal_keeps_results() {
    let user = User::new();
    let set = mates(&user, "Monday", "abc");
    let (ids, pupil) = (column(&listed(&user, &set), "id"), Pupil::of(user, &set));
    let user = &pupil.user;
    user.call("sets/change", json!({ "kind": "reorder", "id": ids[2], "to": 1 }));
    let saved = String::from_utf8(user.download(json!({ "kind": "set", "id": set }))).unwrap();
    assert!(saved.find("Rc8#") < saved.find("Ra8#") && saved.matches("8#").count() == 3, "{saved}");
    let sitting = pupil.begin(json!({ "kind": "in_order" }));
    assert_eq!(pupil.step(&sitting, "hint")["attempt"]["hint"], "c1");

    let former = user.call("sets/change", json!({ "kind": "remove", "ids": [ids[2]] }));
    assert_eq!(
        (&pupil.progress()["missed"], &pupil.begin(json!({ "kind": "missed" }))["attempt"]),
        (&json!(0), &Value::Null)
    );
    mates(user, "Monday", "d");
    undo(user, former);
    assert_eq!((files(user, &set).as_str(), &pupil.progress()["missed"]), ("cabd", &json!(1)));
}

#[test]
fn an_edit_is_checked_keeps_its_place_and_can_be_undone() {
    let user = User::new();
    let set = mates(&user, "Monday", "abc");
    let edit = |fen: &str, task: &str| {
        let (start, id) = (json!({ "variant": "chess", "fen": fen }), &listed(&user, &set)[1]["id"]);
        user.call("puzzles/add", json!({ "start": start, "task": task, "set": "Monday", "replaces": id }))
    };
    assert_eq!(edit("6k1/5ppp/8/8/8/8/5PPP/1B4K1 w - - 0 1", "Mate in 1")["is_added"], false);
    let edited = edit("r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1", "Win material");
    assert_eq!(column(&listed(&user, &set), "goal"), ["Mate in 1", "Win material", "Mate in 1"]);
    undo(&user, edited["former"].clone());
    assert_eq!(files(&user, &set), "abc");
}

#[test]
fn an_old_library_gets_the_new_starter_puzzles_and_keeps_its_pupils_history() {
    let (folder, kept) = (folder_of_version_1(), &zeitnot_puzzles::starter_set()[7]);
    let db = rusqlite::Connection::open(folder.path().join("library.sqlite")).unwrap();
    db.execute("INSERT INTO puzzles VALUES (2, 1, 1, '[]', ?)", [kept.to_pgn(&Default::default(), 1).to_string()])
        .unwrap();
    db.execute("INSERT INTO cards VALUES (1, 2, 1, 700, 1, NULL)", []).unwrap();
    let user = User::with(folder, Vec::new());
    // The fixture's own puzzle is not one of the starter set's.
    assert_eq!(user.call("sets/list", Value::Null)[0]["count"], zeitnot_puzzles::starter_set().len() + 1);
    assert_eq!([&listed(&user, &json!(1))[1]["id"], &listed(&user, &json!(1))[1]["rating"]], [2, kept.rating]);
    let progress = user.call("profiles/progress", json!(1));
    assert_eq!([&progress["tried"], &progress["solved"], &progress["missed"]], [2, 1, 1]);
}

#[test]
fn an_edit_keeps_what_the_file_said_of_the_puzzle() {
    let user = User::new();
    let set = mates(&user, "Monday", "ab");
    let puzzle = &listed(&user, &set)[1];
    user.call(
        "puzzles/add",
        json!({ "start": puzzle["start"], "mate_in": 1, "set": "Monday", "replaces": puzzle["id"] }),
    );
    assert_eq!(listed(&user, &set)[1]["rating"], 600);
}

#[test]
fn where_both_sides_would_win_the_one_that_mates_is_taken() {
    let board = |turn| json!({ "variant": "chess", "fen": format!("r5k1/5ppp/8/8/2q4R/8/5PPP/6K1 {turn} - - 0 1") });
    let added = User::new().call("puzzles/add", json!({ "start": board('w'), "turned": board('b'), "set": "Book" }));
    assert!(added["is_turned"] == true && added["task"].as_str().unwrap().starts_with("Black"), "{added}");
}
