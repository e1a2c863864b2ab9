use serde_json::{Value, json};

use crate::library::folder_of_version_1;
use crate::train::Pupil;
use crate::{User, column};

const FALSE_MATE: &str = "[Event \"Mate in 1\"] [FEN \"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\"] 1. Ra7 *\n";
/// Only the fork wins the rook.
const FAILED_TRY: &str = "[FEN \"3k3r/8/8/4N3/8/8/PP6/3K4 w - - 0 1\"] 1. Nf7+ (1. Nc6+ Kc7) *\n";
const NO_MATE: &str = "[Event \"Mate in 1\"] [FEN \"6k1/5pp1/7p/8/8/8/r4PPP/1R4K1 w - - 0 1\"] 1. Rb8+ *\n";
const SOUND: &str = "[FEN \"6k1/5ppp/8/8/8/8/8/1R4K1 w - - 0 1\"] 1. Rb8# 1-0\n";

fn load(pgn: &str) -> (Pupil, Value) {
    let user = User::new();
    let imported = user.call("sets/import", json!({ "upload": user.upload("set.pgn", pgn), "into": "Monday" }));
    (Pupil::of(user, &imported["into"]), imported)
}

/// What the pupil is told of each of those tries at the first puzzle.
fn feedback<const N: usize>(pupil: &Pupil, tries: [&str; N]) -> [Value; N] {
    let sitting = pupil.begin(json!({ "kind": "in_order" }));
    tries.map(|text| pupil.step(&sitting, text)["attempt"]["feedback"].clone())
}

#[test]
fn a_mistyped_mate_is_not_solved_and_the_coach_is_told_the_true_one() {
    let (pupil, imported) = load(FALSE_MATE);
    let flaw = imported["flaws"][0].as_str().unwrap();
    assert!(flaw.starts_with("problem 1: the given solution fails: 1. Ra7") && flaw.ends_with("by 1. Ra8#"), "{flaw}");
    assert_eq!(feedback(&pupil, ["Ra7", "Ra8"]), ["good", "solved"]);
}

#[test]
fn a_failed_try_of_the_authors_is_wrong() {
    let (pupil, imported) = load(FAILED_TRY);
    assert!(imported["flaws"][0].as_str().unwrap().contains("fails: 1. Nc6+"), "{imported}");
    assert_eq!(feedback(&pupil, ["Nc6", "Nf7"]), ["wrong", "right"]);
}

/// By the endgame tables, Kc4, Kd4 and Ke4 win, and the other moves draw.
#[test]
fn each_way_to_keep_the_opposition_is_right() {
    let set = "[FEN \"8/8/3k4/8/8/3K4/3P4/8 w - - 0 1\"] 1. Kd4 *\n".repeat(5);
    let (pupil, imported) = load(&set);
    assert_eq!(imported["flaws"], json!([]));
    let told = ["Kc4", "Kd4", "Ke4", "Kc3", "Ke2"].map(|text| feedback(&pupil, [text])[0].clone());
    assert_eq!(told, ["solved", "solved", "solved", "wrong", "wrong"]);
}

#[test]
fn the_rest_of_a_set_is_checked_while_the_coach_watches() {
    let (pupil, imported) = load(&[SOUND, SOUND, SOUND, NO_MATE, FALSE_MATE].concat());
    let findings = pupil.user.follow("sets/check", imported["into"].clone()).until(|it| it["checked"] == 5);
    assert_eq!([&findings["total"], &findings["mended"], &findings["unfit"]], [5, 1, 1]);
    assert_eq!(column(&findings["flaws"], "is_mended"), [false, true]);
    let flaw = findings["flaws"][0]["text"].as_str().unwrap();
    assert!(flaw.starts_with("problem 4: ") && flaw.ends_with("there is no mate in 1"), "{flaw}");
}

#[test]
fn a_set_of_version_1_is_checked_as_it_is_posed() {
    let folder = folder_of_version_1();
    let db = rusqlite::Connection::open(folder.path().join("library.sqlite")).unwrap();
    db.execute("INSERT INTO sets VALUES (2, 'Monday')", []).unwrap();
    for pgn in [NO_MATE, FALSE_MATE] {
        db.execute("INSERT INTO puzzles VALUES (NULL, 2, 500, '[]', ?)", [pgn]).unwrap();
    }
    // Ada has missed the one that cannot be solved.
    db.execute("UPDATE cards SET puzzle = 2", []).unwrap();
    let pupil = Pupil::of(User::with(folder, Vec::new()), &json!(2));
    assert_eq!(feedback(&pupil, ["Ra7", "Ra8"]), ["good", "solved"]);
    assert_eq!(column(&pupil.user.call("sets/findings", json!(2))["flaws"], "is_mended"), [false, true]);
    assert_eq!(pupil.user.call("profiles/progress", json!(1))["missed"], 0);
}
