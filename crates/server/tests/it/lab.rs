//! The lab's runs, across the server's end.

use std::fs;

use serde_json::{Value, json};

use crate::{User, column};

fn last_run(user: &User, holds: impl Fn(&Value) -> bool) -> Value {
    user.follow("lab/watch", Value::Null).until(|runs| holds(&runs[0]))[0].clone()
}

fn ending(user: &User) -> Value {
    last_run(user, |run| !run["ending"].is_null())["ending"].clone()
}

fn restart(user: User) -> User {
    user.api.close().unwrap();
    user.restart()
}

fn has_no_work_left(user: &User) -> bool {
    fs::read_dir(user.folder.path().join("lab")).unwrap().next().is_none()
}

#[test]
fn a_match_goes_on_after_a_restart_and_keeps_each_game_once() {
    let (user, level) = (User::new(), json!({ "kind": "zeitnot", "personality": "default", "level": 1200 }));
    let duel = json!({ "engines": [level, level], "variant": "chess", "pairs": 12, "seconds": 60, "increment": 1 });
    user.call("lab/start", json!({ "kind": "match", "duel": duel }));
    last_run(&user, |run| run["live"]["note"].as_str().is_some_and(|note| note.contains('–')));
    user.api.close().unwrap();
    let games = |user: &User| -> Vec<String> {
        let db = user.db();
        let mut all = db.prepare("SELECT pgn FROM games ORDER BY id").unwrap();
        all.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    };
    let before = games(&user);
    assert!((1..24).contains(&before.len()), "{}", before.len());
    // As if the server had ended between the journal and the library.
    user.db().execute("DELETE FROM games WHERE id = (SELECT max(id) FROM games)", []).unwrap();

    let user = user.restart();
    assert_eq!(ending(&user)["kind"], "done");
    let after = games(&user);
    assert_eq!(after.len(), 24);
    assert!(before.iter().all(|game| after.contains(game)), "a finished game was played again");
    assert!(has_no_work_left(&user));
}

#[test]
fn a_suite_keeps_its_file_for_a_restart_and_a_cancelled_run_stays_cancelled() {
    let (user, epd) = (User::new(), "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - am Nxe5;\n");
    let suite =
        |user: &User, seconds| json!({ "kind": "suite", "file": user.upload("a.epd", epd), "seconds": seconds });
    user.call("lab/start", suite(&user, 2));
    let user = restart(user);
    assert_eq!(ending(&user)["answer"]["summary"], "1 of 1 positions are solved.");

    let id = user.call("lab/start", suite(&user, 3600));
    user.call("lab/cancel", id);
    let user = restart(user);
    let runs = user.follow("lab/watch", Value::Null).until(|_| true);
    assert_eq!(column(&column(&runs, "ending").into(), "kind"), ["cancelled", "done"]);
    assert!(has_no_work_left(&user));
}

#[cfg(unix)]
#[test]
fn a_run_whose_engine_is_missing_at_one_start_goes_on_at_the_next() {
    const SLOW_AT_FIRST: &str = "while read -r word _; do case $word in uci) echo uciok;; isready) echo readyok;;
        go) if [ -e quick ]; then echo bestmove a1a8; else touch quick; fi;; stop) echo bestmove a1a8;; quit) exit;; esac; done";
    let with_engine = |folder: tempfile::TempDir| {
        let (args, dir) = (vec!["-c".into(), SLOW_AT_FIRST.into()], Some(folder.path().into()));
        let player = zeitnot_players::Player { args, dir, ..zeitnot_players::Player::named("sh") };
        User::with(folder, vec![crate::OutsideEngine { name: "Slow".into(), player }])
    };
    let user = with_engine(tempfile::TempDir::new().unwrap());
    let file = user.upload("a.epd", "6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra8#;\n");
    user.call("lab/start", json!({ "kind": "suite", "file": file, "engine": "Slow", "seconds": 3600 }));
    while !user.folder.path().join("quick").exists() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let user = restart(user);
    assert!(ending(&user)["cause"].to_string().contains("is not registered"));
    user.api.close().unwrap();
    let user = with_engine(user.folder);
    assert_eq!(ending(&user)["answer"]["summary"], "1 of 1 positions are solved.");
}

#[test]
fn a_fair_clock_is_remembered_until_its_basis_changes() {
    let (user, form) =
        (User::new(), json!({ "kind": "fair_clock", "white_seconds": 300, "increment": 0, "rating": 1600 }));
    let first = user.call("lab/start", form.clone());
    ending(&user);
    assert_eq!(user.call("lab/start", form.clone()), first);
    user.db().execute("UPDATE runs SET experiment = json_set(experiment, '$.basis', 0)", []).unwrap();
    assert_ne!(user.call("lab/start", form), first);
}

#[test]
fn a_file_of_no_use_is_explained_under_its_own_name() {
    let user = User::new();
    user.call(
        "lab/start",
        json!({ "kind": "fair_play", "file": user.upload("round 1.pgn", "1. e4 Ke4 *"), "player": "" }),
    );
    let cause = ending(&user)["cause"].to_string();
    assert!(cause.contains("round 1.pgn:1") && cause.contains("Ke4"), "{cause}");
}
