use serde_json::{Value, json};

use crate::{User, column};

/// Lichess's columns. The solution starts at the second move.
const CSV: &str = "one,6k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1,g8h8 a1a8,600,80,90,100,mateIn1 backRankMate,,
two,r5k1/5ppp/8/8/8/8/4R3/4R1K1 b - - 0 1,a8b8 e2e8 b8e8 e1e8,900,80,90,100,mateIn2,,\n";

pub struct Pupil {
    pub user: User,
    plan: Value,
}

impl Pupil {
    fn new() -> Pupil {
        let user = User::new();
        let imported = user.call("sets/import", json!({ "upload": user.upload("mates.csv", CSV), "into": "Mates" }));
        Pupil::of(user, &imported["into"])
    }

    pub fn of(user: User, set: &Value) -> Pupil {
        let profile = user.call("profiles/add", json!({ "name": "Bo", "rating": 700 }));
        Pupil { user, plan: json!({ "profile": profile, "set": set }) }
    }

    pub fn begin(&self, mode: Value) -> Value {
        let mut plan = self.plan.clone();
        plan["mode"] = mode;
        self.user.call("train/start", plan)
    }

    /// A move, or the name of another step.
    pub fn step(&self, sitting: &Value, step: &str) -> Value {
        let step = if ["next", "hint", "show"].contains(&step) {
            json!({ "kind": step })
        } else {
            json!({ "kind": "move", "text": step })
        };
        self.user.call("train/act", json!({ "session": sitting["id"], "step": step }))
    }

    pub fn progress(&self) -> Value {
        self.user.call("profiles/progress", self.plan["profile"].clone())
    }
}

#[test]
fn any_mate_is_right_the_defender_answers_and_points_add_up() {
    let pupil = Pupil::new();
    let sitting = pupil.begin(json!({ "kind": "in_order" }));
    assert_eq!(pupil.step(&sitting, "Rb8")["attempt"]["feedback"], "solved");
    pupil.step(&sitting, "next");
    assert_eq!(pupil.step(&sitting, "Re8")["attempt"]["played"], "2. Re8+ Rxe8");
    let solved = pupil.step(&sitting, "Rxe8");
    assert_eq!(solved["score"], json!({ "solved": 2, "missed": 0, "points": 30 }));
    assert!(solved["profile"]["rating"].as_i64().unwrap() > 700);
    assert_eq!(pupil.step(&sitting, "next")["attempt"], Value::Null);
    assert_eq!(column(&pupil.progress()["themes"], "name"), ["backRankMate", "mateIn1", "mateIn2"]);
}

#[test]
fn a_miss_is_rated_once_and_comes_back_until_it_is_solved() {
    let pupil = Pupil::new();
    let sitting = pupil.begin(json!({ "kind": "rated", "theme": "mateIn2" }));
    let hinted = pupil.step(&sitting, "hint");
    assert_eq!(hinted["attempt"]["hint"], "e2");
    pupil.step(&sitting, "show");
    assert_eq!(pupil.step(&sitting, "show")["score"], json!({ "solved": 0, "missed": 1, "points": 0 }));
    assert!(hinted["profile"]["rating"].as_i64().unwrap() < 700);
    assert_eq!(pupil.begin(json!({ "kind": "due" }))["attempt"], Value::Null);
    let again = pupil.begin(json!({ "kind": "missed" }));
    pupil.step(&again, "Re8");
    assert_eq!(pupil.step(&again, "Rxe8")["profile"]["rating"], hinted["profile"]["rating"]);
    assert_eq!([&pupil.progress()["missed"], &pupil.progress()["solved"]], [0, 0]);
}

/// The sitting's solved and missed puzzles, after those tries at one puzzle.
fn score_after(record: &str, tries: &[&str]) -> Value {
    let user = User::new();
    let set = user.call("sets/import", json!({ "upload": user.upload("one.epd", record), "into": "One" }));
    let pupil = Pupil::of(user, &set["into"]);
    let sitting = pupil.begin(json!({ "kind": "in_order" }));
    let score = tries.iter().map(|text| pupil.step(&sitting, text)["score"].clone()).collect::<Vec<_>>().pop().unwrap();
    json!([score["solved"], score["missed"]])
}

#[test]
fn a_check_that_wins_but_is_no_mate_is_shown_with_the_kings_escape() {
    let (user, record) = (User::new(), "7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#;");
    let set = user.call("sets/import", json!({ "upload": user.upload("one.epd", record), "into": "One" }));
    let pupil = Pupil::of(user, &set["into"]);
    let attempt = &pupil.step(&pupil.begin(json!({ "kind": "in_order" })), "Rh1")["attempt"];
    assert_eq!(attempt["remark"], "That is check, but not mate: the king escapes to g8.");
    assert_eq!((column(&attempt["refutation"], "last"), &attempt["is_missed"]), (vec![json!("h8g8")], &json!(true)));
}

#[test]
fn guessing_does_not_pay() {
    // A queen ahead, nearly any move still wins.
    assert_eq!(score_after("6k1/5ppp/8/8/8/8/8/Q5K1 w - - bm Qa8#;", &["Qa7", "Qa8"]), json!([0, 1]));
    // To take the knight or the pawn is to have seen something, but to try both is to guess.
    let record = "7k/1r4p1/8/7p/8/5B1K/4n1PP/8 w - - c0 \"Win material\"; bm Bxb7;";
    assert_eq!(score_after(record, &["Bxe2", "Bxb7"]), json!([1, 0]));
    assert_eq!(score_after(record, &["Bxe2", "Bxh5", "Bxb7"]), json!([0, 1]));
}

#[test]
fn a_round_counts_only_what_is_solved_in_time() {
    let pupil = Pupil::new();
    pupil.step(&pupil.begin(json!({ "kind": "timed", "seconds": 600 })), "Ra8");
    assert_eq!(pupil.step(&pupil.begin(json!({ "kind": "timed", "seconds": 0 })), "Re8")["attempt"], Value::Null);
    assert_eq!(pupil.progress()["best_rounds"], json!([[0, 0], [600, 1]]));
}

#[test]
fn a_coachs_position_is_added_only_if_it_is_sound() {
    let user = User::new();
    let start = json!({ "variant": "chess", "fen": "6k1/8/6K1/8/8/8/8/5R2 w - - 0 1" });
    let add = |moves: u32| user.call("puzzles/add", json!({ "start": start, "mate_in": moves, "set": "Monday" }));
    assert_eq!(add(1)["is_added"], false);
    assert_eq!(add(2)["is_added"], true);
    let sets = user.call("sets/list", Value::Null);
    assert_eq!((column(&sets, "name"), &sets[1]["count"]), (vec![json!("Starter set"), json!("Monday")], &json!(1)));
    let saved = user.upload("monday.pgn", user.download(json!({ "kind": "set", "id": sets[1]["id"] })));
    assert_eq!(user.call("sets/import", json!({ "upload": saved, "into": "Copy" }))["added"], 1);
}
