//! `zeitnot suite`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::zeitnot;

const EPD: &str = "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - bm Ra8; dm 1; id \"back rank\";\n\
    4k3/8/8/3q4/4N3/8/7P/4K3 w - - am Nf6; c0 \"h3=10, Nf6+=4\";\n";
const RSU: &str = "; forks\nDepth 5 Time 600 Move Nf6 Score 050\nFEN: 4k3/8/8/3q4/4N3/8/6PP/4K3/ w - -\n\
    Move Nf3 Score 9000\nFEN: 4k3/6pp/8/4n3/3Q4/8/8/4K3/ b - -\n";

fn folder() -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("a.epd"), EPD).unwrap();
    fs::write(dir.path().join("b.rsu"), RSU).unwrap();
    dir
}

fn suite(dir: &TempDir, arguments: &str) -> assert_cmd::assert::Assert {
    zeitnot().current_dir(dir).arg("suite").args(arguments.split(' ')).assert()
}

fn parse(run: assert_cmd::assert::Assert) -> Value {
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

/// One key of every position.
fn column(json: &Value, key: &str) -> Value {
    let positions = json["files"].as_array().unwrap().iter().flat_map(|file| file["positions"].as_array().unwrap());
    positions.map(|position| position[key].clone()).collect()
}

fn stderr(run: &assert_cmd::assert::Assert) -> String {
    String::from_utf8_lossy(&run.get_output().stderr).into_owned()
}

#[test]
fn epd_and_rsu_files_are_judged_and_written_up() {
    let dir = folder();
    let json = parse(suite(&dir, "a.epd b.rsu --depth 4 --json --out new/results").success().stderr(""));
    assert_eq!((&json["solved"], &json["total"]), (&json!(2), &json!(4)));
    assert_eq!(column(&json, "move"), json!(["Ra8#", "Nf6+", "Nf6+", "Nf3+"]));
    assert_eq!(column(&json, "solved"), json!([true, false, true, false]));
    assert_eq!(json["points"], json!({ "earned": 4, "possible": 10 }));

    let read = |name| fs::read_to_string(dir.path().join("new/results").join(name)).unwrap();
    let row = read("a.suite").lines().find(|line| line.contains("back rank")).unwrap().to_owned();
    assert_eq!(row.split_whitespace().collect::<Vec<_>>()[..6], ["1", "back", "rank", "solved", "Ra8#", "#1"]);
    assert!(read("b.suite").contains("Solved 1 of 2\n") && !read("b.suite").contains("back rank"));
    assert!(read("summary.suite").contains("Solved 2 of 4\n") && read("summary.suite").contains(&row));
}

#[test]
fn an_rsu_file_sets_its_own_limits_unless_a_flag_does() {
    let depths = |flags| column(&parse(suite(&folder(), flags).success()), "depth");
    assert_eq!((depths("b.rsu --json"), depths("b.rsu --json --depth 7")), (json!([5, 5]), json!([7, 7])));
}

#[test]
fn a_found_solution_ends_a_search_that_has_an_hour() {
    let dir = folder();
    fs::write(dir.path().join("c.epd"), "r3k3/8/8/3q4/4N3/8/6PP/R3K3 w - - bm Nf6;").unwrap();
    let json = parse(suite(&dir, "c.epd --time 1h --depth 12 --stop-when-found --json").success());
    assert!(json["solved"] == 1 && column(&json, "depth")[0].as_u64() < Some(12), "{json}");
}

#[test]
fn node_limits_give_the_same_answers_on_any_number_of_threads() {
    let [one, three] =
        [1, 3].map(|jobs| parse(suite(&folder(), &format!("a.epd b.rsu --nodes 500 --json --jobs {jobs}"))));
    for key in ["move", "score", "depth", "nodes"] {
        assert!(!column(&one, key)[0].is_null(), "{key}");
        assert_eq!(column(&one, key), column(&three, key), "{key}");
    }
}

#[test]
fn bad_lines_and_files_are_reported_and_the_rest_are_run() {
    let dir = folder();
    fs::write(dir.path().join("a.epd"), EPD.replace("bm Ra8", "bm Rb8")).unwrap();
    let run = suite(&dir, "a.epd absent.epd --depth 1 --json").code(1);
    assert!(
        stderr(&run)
            .starts_with("error: a.epd:1: bm \"Rb8\" is illegal: the piece cannot get there\nerror: absent.epd: ")
    );
    let json = parse(run);
    assert_eq!((&json["total"], &json["skipped"]["unreadable"]), (&json!(1), &json!(2)));
}

#[test]
fn no_result_is_written_over_an_input_or_another_result() {
    let dir = folder();
    for name in ["summary.epd", "a.suite"] {
        fs::write(dir.path().join(name), EPD).unwrap();
    }
    suite(&dir, "a.epd a.suite summary.epd --depth 1").success();
    assert_eq!(fs::read_to_string(dir.path().join("a.suite")).unwrap(), EPD);
    assert!(
        ["summary", "summary-2", "a-2", "a-3"].iter().all(|name| dir.path().join(format!("{name}.suite")).exists())
    );
}

#[test]
fn a_limit_that_allows_no_search_is_wrong_usage() {
    for flag in ["--time 0", "--time 3+2", "--time 5n", "--depth 0", "--nodes 0"] {
        suite(&folder(), &format!("a.epd {flag}")).code(2);
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_crashes_loses_one_position_and_is_started_again() {
    use std::os::unix::fs::PermissionsExt;

    let dir = folder();
    let script = "#!/bin/sh\nwhile read -r line; do case $line in\nuci) echo uciok;;\nisready) echo readyok;;\n\
        *6k1*) exit 3;;\ngo*) echo bestmove h2h3;;\nquit) exit;;\nesac; done\n";
    fs::write(dir.path().join("engine"), script).unwrap();
    fs::set_permissions(dir.path().join("engine"), fs::Permissions::from_mode(0o755)).unwrap();
    let run = suite(&dir, "a.epd --engine ./engine --depth 1 --jobs 1 --json").code(1);
    assert!(stderr(&run).starts_with("error: a.epd:1: the engine "), "{}", stderr(&run));
    let json = parse(run);
    assert_eq!((column(&json, "solved"), &json["errors"]), (json!([false, true]), &json!(1)));
}

#[test]
fn a_journal_of_format_1_is_resumed_and_one_of_other_positions_is_refused() {
    let dir = folder();
    fs::create_dir(dir.path().join("journal")).unwrap();
    for entry in
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/suite-journal-1").read_dir().unwrap().flatten()
    {
        fs::copy(entry.path(), dir.path().join("journal").join(entry.file_name())).unwrap();
    }
    let stored = || fs::read(dir.path().join("journal/shard-1-of-1.results")).unwrap();
    let before = stored();
    let json = parse(suite(&dir, "a.epd b.rsu --depth 4 --journal journal --json").success());
    assert_eq!((&json["solved"], &json["total"]), (&json!(2), &json!(4)));
    assert_eq!(stored(), before, "nothing is searched again");
    assert!(stderr(&suite(&dir, "b.rsu a.epd --depth 4 --journal journal").code(1)).contains("another run"));
}

#[test]
#[ignore = "needs stockfish"]
fn peer_stockfish_is_judged_like_our_engine() {
    let json = parse(suite(&folder(), "a.epd b.rsu --engine stockfish --depth 8 --json").success().stderr(""));
    assert_eq!(column(&json, "solved"), json!([true, false, true, false]));
}
