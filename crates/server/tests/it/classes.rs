use serde_json::{Value, json};

use crate::editing::mates;
use crate::library::users_of;
use crate::{User, column};

/// A name that a spreadsheet would take for a formula.
const BO: &str = "=Bo, \"B\"";

struct School {
    user: User,
    class: Value,
    ada: Value,
    bo: Value,
    set: Value,
}

impl School {
    fn new() -> School {
        let user = User::new();
        let [ada, bo] = [("Ada", 700), (BO, 1500)]
            .map(|(name, rating)| user.call("profiles/add", json!({ "name": name, "rating": rating })));
        let class = user.call("classes/save", json!({ "id": null, "name": "3B", "pupils": [ada, bo] }));
        School { set: mates(&user, "Mates", "abc"), user, class, ada, bo }
    }

    fn try_to_set(&self, due: &str, selection: Value) -> Result<Value, String> {
        self.user
            .ask("homework/set", json!({ "class": self.class, "title": "Week 1", "due": due, "selection": selection }))
    }

    fn set_mates(&self, due: &str) -> Value {
        self.try_to_set(due, json!({ "set": self.set, "count": 3, "is_fitted": false })).unwrap()["id"].clone()
    }

    /// Moves, or the names of other steps.
    fn work(&self, pupil: &Value, homework: &Value, steps: &str) {
        let plan = json!({ "profile": pupil, "set": 0, "mode": { "kind": "homework", "id": homework } });
        let sitting = self.user.call("train/start", plan);
        for step in steps.split(' ') {
            let step = if step.contains(char::is_numeric) {
                json!({ "kind": "move", "text": step })
            } else {
                json!({ "kind": step })
            };
            self.user.call("train/act", json!({ "session": sitting["id"], "step": step }));
        }
    }

    fn row(&self, homework: &Value, pupil: &Value) -> Value {
        let results = self.user.call("homework/results", homework.clone());
        results["pupils"].as_array().unwrap().iter().find(|it| it["profile"]["id"] == *pupil).unwrap().clone()
    }
}

#[test]
fn the_coach_sees_who_did_what_with_the_wrong_moves_and_weak_themes() {
    let school = School::new();
    let (homework, School { user, ada, bo, .. }) = (school.set_mates("2999-01-01"), &school);
    school.work(ada, &homework, "Ra8 next h3 Rb7 h3 Rb8");
    let own = &user.call("homework/own", ada.clone())[0];
    assert_eq!([&own["total"], &own["done"], &own["solved"]], [3, 2, 1]);
    school.work(bo, &homework, "hint next h3 next Rc8");

    let row = school.row(&homework, ada);
    assert_eq!(column(&row["tasks"], "is_solved"), [json!(true), json!(false), Value::Null]);
    assert_eq!((&row["tasks"][1]["tries"], &row["weak_themes"]), (&json!(["1. h3", "1. Rb7"]), &json!([])));
    assert!(column(&school.row(&homework, bo)["weak_themes"], "name").contains(&json!("backRankMate")));
    let worst = &user.call("homework/results", homework.clone())["puzzles"][0];
    assert_eq!(json!([worst["number"], worst["missed"], worst["tries"]]), json!([2, 2, [["1. h3", 2], ["1. Rb7", 1]]]));

    let csv = user.download(json!({ "kind": "results", "id": homework }));
    let rows: Vec<_> = csv::Reader::from_reader(&csv[..]).into_records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][3]), (6, format!("'{BO}").as_str()));
    assert_eq!([&rows[4][3], &rows[4][5], &rows[4][7], &rows[5][5]], ["Ada", "missed", "1. h3; 1. Rb7", "not done"]);
}

#[test]
fn fitted_homework_is_near_each_pupils_rating_and_never_repeats() {
    let school = School::new();
    let selection = json!({ "set": 1, "theme": "fork", "count": 5, "is_fitted": true });
    let [first, second] = [(); 2].map(|()| school.try_to_set("2999-01-01", selection.clone()).unwrap()["id"].clone());
    let ids = |homework, pupil| column(&school.row(homework, pupil)["tasks"], "puzzle");
    let puzzles = column(&school.user.call("homework/results", first.clone())["puzzles"], "puzzle");
    for (pupil, ratings) in [(&school.ada, 400..850), (&school.bo, 1250..1550)] {
        let own: Vec<_> = puzzles.iter().filter(|it| ids(&first, pupil).contains(&it["id"])).collect();
        let fits = |it: &&Value| {
            ratings.contains(&it["rating"].as_i64().unwrap()) && it["themes"].to_string().contains("fork")
        };
        assert!(own.len() == 5 && own.iter().all(fits), "{own:?}");
        assert!(ids(&second, pupil).iter().all(|id| !ids(&first, pupil).contains(id)));
    }
}

#[test]
fn a_newcomer_gets_what_is_not_yet_due_and_bad_homework_is_refused() {
    let school = School::new();
    let (late, open, user) = (school.set_mates("2001-02-03"), school.set_mates("2999-01-01"), &school.user);
    let cy = user.call("profiles/add", json!({ "name": "Cy", "rating": 700 }));
    user.call("classes/save", json!({ "id": school.class, "name": "3B", "pupils": [school.ada, cy] }));
    let own = |pupil: &Value| column(&user.call("homework/own", pupil.clone()), "id");
    assert_eq!([own(&school.ada), own(&cy), own(&school.bo)], [vec![late, open.clone()], vec![open], vec![]]);

    let selection = json!({ "set": school.set, "count": 3, "is_fitted": false });
    for due in ["tomorrow", "2030-02-30", ""] {
        assert!(school.try_to_set(due, selection.clone()).unwrap_err().starts_with("write the day"), "{due}");
    }
    let none = json!({ "set": school.set, "count": 3, "is_fitted": false, "ratings": [2000, 2100] });
    assert!(school.try_to_set("2999-01-01", none).unwrap_err().starts_with("no sound puzzle"));
}

#[test]
fn a_pupil_can_make_no_call_but_those_about_their_own_training() {
    let school = School::new();
    let School { user, ada, bo, set, .. } = &school;
    user.change_settings("player", json!("The coach")).unwrap();
    let as_ada = |name: &str, request: &Value| user.api.answer_pupil(ada.as_i64().unwrap(), name, &request.to_string());
    let plan = |pupil| json!({ "profile": pupil, "set": set, "mode": { "kind": "in_order" } });
    let step = |pupil| json!({ "session": user.call("train/start", plan(pupil))["id"], "step": { "kind": "hint" } });
    for (name, own, others) in [
        ("profiles/progress", ada.clone(), bo.clone()),
        ("homework/own", ada.clone(), bo.clone()),
        ("train/start", plan(ada), plan(bo)),
        ("train/act", step(ada), step(bo)),
    ] {
        assert!(as_ada(name, &own).is_ok(), "{name}");
        assert!(matches!(as_ada(name, &others), Err(zeitnot_server::Error::Forbidden)), "{name}");
    }
    let types = zeitnot_server::typescript();
    let calls = types.split_once("type Calls").unwrap().1.lines().filter_map(|line| line.split('"').nth(1));
    let is_open = |name: &&str| {
        [&Value::Null, ada].iter().any(|it| !matches!(as_ada(name, it), Err(zeitnot_server::Error::Forbidden)))
    };
    let open: Vec<_> = calls.filter(is_open).collect();
    assert_eq!(open, ["pupil", "settings/read", "profiles/list", "profiles/progress", "sets/list", "homework/own"]);
    let seen = ["settings/read", "profiles/list"].map(|name| as_ada(name, &Value::Null).unwrap()).concat();
    assert!(seen.contains("Ada") && !seen.contains("Bo,") && !seen.contains("The coach"), "{seen}");
}

#[test]
fn a_file_for_home_holds_a_verdict_on_every_move_and_keeps_a_title_as_text() {
    let user = User::new();
    let id = user.call("handouts/make", json!({ "kind": "set", "id": mates(&user, "</script><b>", "a") }));
    let page = String::from_utf8(user.download(json!({ "kind": "handout", "id": id }))).unwrap();
    let data = page.split_once("id=\"handout\">").unwrap().1.split_once("</script>").unwrap().0;
    let handout: Value = serde_json::from_str(data).unwrap();
    let answers = handout["puzzles"][0][0]["answers"].as_array().unwrap();
    let solved: Vec<_> = answers.iter().filter(|it| it["view"]["is_missed"] == false).map(|it| &it["names"]).collect();
    // The rook has 12 moves, the pawns 6 and the king 2.
    assert_eq!(
        (&handout["title"], answers.len(), solved),
        (&json!("</script><b>"), 20, vec![&json!(["a1a8", "Ra8#"])])
    );
    assert!(user.ask("handouts/make", json!({ "kind": "set", "id": 1 })).unwrap_err().contains("up to 100 puzzles"));
}

/// The code is one that a file of version 4 gave: the first puzzle solved, and 1. h3 tried in the second.
#[test]
fn a_library_of_version_4_keeps_its_class_and_reads_its_codes_once() {
    const CODE: &str = "0001-E3TW-5YVC";
    for user in users_of(include_str!("../fixtures/library-4.sql")) {
        let hand_in = |code: &str| user.ask("handouts/hand_in", json!({ "code": code, "profile": 2 }));
        for at in (0..CODE.len()).filter(|&at| &CODE[at..=at] != "-") {
            let miscopied = [&CODE[..at], if &CODE[at..=at] == "7" { "8" } else { "7" }, &CODE[at + 1..]].concat();
            assert!(hand_in(&miscopied).unwrap_err().starts_with("that code is not right"), "{miscopied}");
        }
        let typed = CODE.to_lowercase().replace('0', "o").replace('-', " ");
        assert_eq!([CODE, &typed].map(|code| hand_in(code).unwrap()["new"].clone()), [2, 0]);
        let results = user.call("homework/results", json!(1));
        let [ada, bo] = [0, 1].map(|pupil| &results["pupils"][pupil]["tasks"]);
        assert_eq!(
            [column(ada, "tries"), column(bo, "tries")],
            [[json!(["1. Ra7"]), json!([])], [json!([]), json!(["1. h3"])]]
        );
        assert_eq!(column(bo, "is_solved"), [true, false]);
    }
}

#[test]
fn a_code_that_differs_from_the_homework_is_taken_only_when_the_coach_says_so() {
    for user in users_of(include_str!("../fixtures/library-4.sql")) {
        let points = || user.call("profiles/list", Value::Null)[0]["points"].clone();
        let hand_in = |overrules: bool| {
            let read = user
                .call("handouts/hand_in", json!({ "code": "0001-E3TW-5YVC", "profile": 1, "overrules": overrules }));
            let tasks = &user.call("homework/results", json!(1))["pupils"][0]["tasks"];
            json!([read["differing"], tasks[0]["is_solved"], tasks[1]["day"]])
        };
        let before = points();
        assert_eq!([hand_in(false), hand_in(true)], [json!([1, false, null]), json!([0, true, null])]);
        assert_eq!(points(), before);
    }
}

#[test]
fn a_first_try_in_other_training_counts_and_outlasts_its_set() {
    let school = School::new();
    let (homework, School { user, ada, bo, set, .. }) = (school.set_mates("2999-01-01"), &school);
    let sitting = user.call("train/start", json!({ "profile": ada, "set": set, "mode": { "kind": "in_order" } }));
    user.call("train/act", json!({ "session": sitting["id"], "step": { "kind": "move", "text": "h3" } }));
    assert!(user.ask("sets/delete", set.clone()).unwrap_err().contains("the homework \"Week 1\""));
    school.work(ada, &homework, "Rb8 next Rc8");
    school.work(bo, &homework, "hint next hint next hint");
    user.call("sets/delete", set.clone());
    let tasks = &school.row(&homework, ada)["tasks"];
    assert_eq!(
        (column(tasks, "is_solved"), &tasks[0]["tries"]),
        ([false, true, true].map(Value::from).into(), &json!(["1. h3"]))
    );
}

#[test]
fn reopening_homework_gives_no_second_free_try() {
    let school = School::new();
    let School { user, ada, .. } = &school;
    let start = json!({ "variant": "chess", "fen": "7k/1r4p1/8/7p/8/5B1K/4n1PP/8 w - - 0 1" });
    assert_eq!(
        user.call("puzzles/add", json!({ "start": start, "task": "Win material", "set": "Slow" }))["is_added"],
        true
    );
    let set = user.call("sets/list", Value::Null)[2]["id"].clone();
    let homework =
        &school.try_to_set("2999-01-01", json!({ "set": set, "count": 1, "is_fitted": false })).unwrap()["id"];
    let results = ["Bxe2", "Bxh5"].map(|guess| {
        school.work(ada, homework, guess);
        school.row(homework, ada)["tasks"][0]["is_solved"].clone()
    });
    assert_eq!(results, [Value::Null, json!(false)]);
}
