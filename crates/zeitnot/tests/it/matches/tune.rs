//! `zeitnot tune`, on a script whose best options are known.

use super::*;

const TUNE: &str = "tune spsa.txt -engine cmd=sh arg=engine.sh nodes=1 -openings file=start.epd -srand 3 \
    -resign movecount=1 score=120";

pub fn folder() -> Folder {
    let folder = Folder::new();
    for name in ["engine.sh", "spsa.txt"] {
        fs::copy(fixture("../tune").join(name), folder.path(name)).unwrap();
    }
    folder.write("start.epd", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n");
    folder
}

pub fn tuned(folder: &Folder, flags: &str) -> Value {
    let ran = folder.run(&format!("{TUNE} {flags} --json"));
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    serde_json::from_str(&ran.stdout).unwrap()
}

#[test]
fn two_options_that_were_set_badly_come_back() {
    let folder = folder();
    let result = tuned(&folder, "--iterations 60 --pairs 4 -concurrency 2 --out next.txt --report tune.html");
    let [a, b] = [0, 1].map(|option| result["options"][option]["value"].as_f64().unwrap());
    assert!((a - 70.0).abs() <= 5.0 && (b - 20.0).abs() <= 5.0, "{a} {b}");
    assert_has(&folder.read("next.txt"), &format!("A, int, {}, 0, 100, 8, 0.03\n", result["options"][0]["exact"]));
    assert_eq!(folder.read("tune.html").matches("<figure").count(), 2);
}

#[test]
fn threads_and_shards_change_nothing() {
    let (folder, size) = (folder(), "--iterations 3 --pairs 3");
    let whole = tuned(&folder, size);
    assert_eq!((&whole["games"], &whole["status"]), (&18.into(), &"complete".into()));
    assert_eq!(tuned(&folder, &format!("{size} -concurrency 3")), whole);
    let shards = [1, 2, 1, 2].map(|shard| tuned(&folder, &format!("{size} --journal run --shard {shard}/2")));
    assert_eq!((&shards[0]["status"], &shards[3]), (&"partial".into(), &whole));
}

#[test]
fn a_stored_journal_gives_its_values_without_a_game() {
    let folder = folder();
    fs::create_dir(folder.path("run")).unwrap();
    for entry in fs::read_dir(fixture("../tune/journal-1")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path("run").join(entry.file_name())).unwrap();
    }
    let ran = folder.run(&format!("{TUNE} --iterations 3 --pairs 3 --journal run -debug"));
    assert_eq!(ran.stdout, "A, 34\nB, 56\n", "{}", ran.stderr);
    assert!(ran.stderr.contains("uciok") && !ran.stderr.contains("bestmove"), "{}", ran.stderr);
}

#[test]
fn an_option_that_the_engine_would_refuse_is_named_with_its_line_before_any_game() {
    let folder = folder();
    for (line, cause) in [
        ("C, int, 5, 0, 9, 1, 0.002", "there is no option \"C\""),
        ("B, int, 5, 0, 101, 1, 0.002", "cannot be \"101\""),
        ("B, float, 5, 0, 100, 1, 0.002", "cannot be \"31.8"),
    ] {
        folder.write("spsa.txt", format!("A, int, 5, 0, 9, 1, 0.002\n{line}\n"));
        let ran = folder.run(TUNE);
        assert!(ran.code != 0 && ran.stderr.contains("spsa.txt:2:") && ran.stderr.contains(cause), "{}", ran.stderr);
    }
    assert_has(&folder.run(&format!("{TUNE} -rounds 9")).stderr, "-rounds: it is for matches");
}
