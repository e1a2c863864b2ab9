//! `zeitnot armageddon`, with budgets small enough for a test.

mod formats;
mod observed;
mod people;
mod ratings;
mod study;

use std::path::Path;

use serde_json::Value;

const QUICK: [&str; 6] = ["--white", "3+0", "--nodes", "3000", "--precision", "60"];

fn openings(folder: &Path) -> String {
    let path = folder.join("openings.pgn");
    std::fs::write(&path, "1. e4 e5 2. Nf3 Nc6 *\n\n1. d4 d5 2. c4 e6 *\n\n1. c4 c5 *\n\n1. e4 c5 *\n").unwrap();
    path.to_str().unwrap().to_owned()
}

fn run(arguments: &[&str]) -> (Option<i32>, String, String) {
    let output = crate::zeitnot().arg("armageddon").args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn json(arguments: &[&str]) -> Value {
    let (status, stdout, stderr) = run(&[arguments, &["--json"]].concat());
    assert_eq!(status, Some(0), "{stderr}");
    serde_json::from_str(&stdout).unwrap()
}

fn number(json: &Value, pointer: &str) -> f64 {
    json.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("no number at {pointer} in {json}"))
}

fn file_in(folder: &Path, name: &str) -> String {
    folder.join(name).to_str().unwrap().to_owned()
}

/// Each case is the arguments, the exit status, and some words of the message.
fn assert_refused(cases: &[(&[&str], i32, &str)]) {
    for (arguments, status, expected) in cases {
        let (found, _, message) = run(arguments);
        assert!(found == Some(*status) && message.contains(expected), "{arguments:?}: {message}");
    }
}

fn copy_of_fixture(name: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap() {
        let file = file.unwrap();
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

/// A file of the engine's games on that budget, as players with a known strength.
fn engine_games(folder: &Path, budget: &str, games: &str) -> String {
    let players = file_in(folder, "players.pgn");
    json(&["test", "--white", budget, "--black", budget, "--games", games, "--seed", "7", "--pgn", &players]);
    players
}

#[test]
fn one_seed_gives_one_answer_on_any_number_of_threads_and_from_a_journal() {
    let folder = tempfile::tempdir().unwrap();
    let (openings, journal) = (openings(folder.path()), folder.path().join("journal"));
    let base = [&QUICK[..], &["--openings", &openings, "--option", "Hash=1"]].concat();
    let kept = [&base[..], &["--journal", journal.to_str().unwrap()]].concat();
    let answer = json(&[&base[..], &["--jobs", "1"]].concat());

    let (status, stdout, _) = run(&[&kept[..], &["--shard", "2/3"]].concat());
    assert_eq!((status, &*stdout), (Some(0), ""));
    assert_eq!(json(&[&kept[..], &["--jobs", "3"]].concat()), answer);
    assert!(run(&[&kept[..], &["--seed", "2"]].concat()).2.contains("seed"));

    let number = |name: &str| answer[name].as_f64().unwrap();
    let (low, black, high) = (number("black_seconds_low"), number("black_seconds"), number("black_seconds_high"));
    assert!(low < black && black < high && (high - low) / 2.0 <= 0.6001 * black, "{answer}");
    assert_eq!((number("white_seconds"), number("white_nodes")), (180.0, 3000.0));
    assert!((number("black_nodes") - 3000.0 * black / 180.0).abs() <= 1.0 && number("games") >= 160.0, "{answer}");

    let text = run(&kept).1;
    assert!(text.contains("by the published method") && answer["method"] == "published", "{text}");
    assert!(text.contains("White  3 minutes\n") && text.contains("95% interval") && text.contains("only 4"), "{text}");
}

#[test]
fn a_journal_of_format_1_gives_its_answer_again() {
    let folder = copy_of_fixture("armageddon-journal-1");
    let answer = json(&[&QUICK[..], &["--journal", folder.path().to_str().unwrap()]].concat());
    assert_eq!((answer["games"].as_u64(), answer["black_seconds"].as_f64()), (Some(160), Some(140.726)));
}

#[test]
fn a_journal_that_an_engine_began_goes_on_with_it_though_people_are_the_default() {
    let folder = tempfile::tempdir().unwrap();
    let question = ["--rating", "1500", "--journal", folder.path().to_str().unwrap()];
    let begun = json(&[&question[..], &["--engine", "builtin"]].concat());
    assert!(begun["method"] == "levels" && json(&question) == begun);
}

#[test]
fn from_a_dead_draw_no_clock_is_fair() {
    let folder = tempfile::tempdir().unwrap();
    let openings = folder.path().join("drawn.epd");
    std::fs::write(&openings, "8/8/4k3/8/1b6/8/4K3/5B2 w - -\n").unwrap();
    let (status, text, _) =
        run(&["--white", "1s+1s", "--nodes", "100", "--option", "Hash=1", "--openings", openings.to_str().unwrap()]);
    assert!(status == Some(0) && text.starts_with("No clock from 0.03 s to 2.00 s is fair"), "{text}");
}

#[test]
fn wrong_usage_and_unusable_games_are_explained() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("club.pgn");
    std::fs::write(&games, "[WhiteElo \"1812\"]\n\n1. e4 e5 *\n").unwrap();
    let games = games.to_str().unwrap();
    assert_refused(&[
        (&["--white", "0+5"], 2, "needs a base"),
        (&["--white", "1000n"], 2, "--nodes"),
        (&["--precision", "0"], 2, "from 0.5 to 100"),
        (&["--min-elo", "2000"], 2, "--players"),
        (&["--min-elo", "2000", "--nodes", "999"], 2, "cannot be used with"),
        (&["--option", "Hsah=1"], 2, "did you mean"),
        (&["--engine", "/no/such/engine"], 1, "cannot start"),
        (&["--players", games, "--min-elo", "2750"], 1, "club.pgn: at least 2 games"),
        (&["--players", games, "--min-elo", "2750"], 1, "the highest rating is 1812"),
        (&["--players", games, "--pgn", games], 2, "--pgn would write over the input"),
        (&["--rating", "1500", "--nodes", "999"], 2, "cannot be used with"),
        (&["--rating", "15000"], 2, "FIDE rating"),
        (&["--elo-per-doubling", "NaN"], 2, "from 5 to 1000"),
        (&["--witness-depth", "5"], 2, "needs --players"),
        (&["--witness-option", "Hsah=1"], 2, "--witness-option for builtin"),
        (&["--rating", "1500", "--option", "Elo Per Halving=50"], 2, "--elo-per-doubling"),
    ]);
}

#[test]
fn a_calibration_finds_a_hidden_budget_and_its_error_widens_the_interval() {
    let folder = tempfile::tempdir().unwrap();
    let players = engine_games(folder.path(), "30000n", "40");
    let clocks = ["--white", "3+0", "--black", "2+0", "--games", "40", "--witness-nodes", "1000", "--option", "Hash=1"];
    let trial = json(&[&["test", "--players", &players][..], &clocks].concat());
    let [low, high] = ["/calibration/nodes_low", "/calibration/nodes_high"].map(|end| number(&trial, end));
    assert!(low < 30_000.0 && 30_000.0 < high && high / low < 8.0, "{low} to {high}");
    assert!(number(&trial, "/low") < number(&trial, "/scales/0/low"), "{trial}");
}

#[test]
fn a_witness_judges_alike_in_this_process_and_in_another() {
    let folder = tempfile::tempdir().unwrap();
    let players = engine_games(folder.path(), "3000n", "3");
    let first_verdict = |witness: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_zeitnot"));
        command.args(["armageddon", "--players", &players, "--witness-nodes", "700", "--witness", witness]);
        let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
        let lines = std::io::BufRead::lines(std::io::BufReader::new(child.stderr.take().unwrap()));
        let verdict = lines.map(Result::unwrap).find(|line| line.contains("moves lose"));
        child.kill().and_then(|()| child.wait()).unwrap();
        verdict.unwrap()
    };
    assert_eq!(first_verdict("builtin"), first_verdict(env!("CARGO_BIN_EXE_zeitnot")));
}

#[test]
#[ignore = "needs stockfish"]
fn peer_stockfish_can_stand_in() {
    let answer = json(&["--engine", "stockfish", "--white", "3+0", "--nodes", "20000", "--precision", "100"]);
    assert!(
        answer["engine"].as_str().unwrap().starts_with("Stockfish") && answer["games"].as_u64() >= Some(160),
        "{answer}"
    );
}

#[test]
#[ignore = "needs ethereal-chess"]
fn peer_ethereal_is_refused_since_it_ignores_node_limits() {
    let (status, _, message) = run(&["--engine", "ethereal-chess", "--nodes", "144000"]);
    assert!(status == Some(1) && message.contains("must obey UCI's `go nodes`"), "{message}");
}
