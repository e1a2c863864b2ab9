//! Resuming, damage, locks and the stored format.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;
use zeitnot_jobs::{Error, Flow, Job, Manifest, Outcome, Runner};

use crate::{journalled, list, open, squares, squares_until, wait_until};

const RESULTS: &str = "shard-1-of-1.results";

#[test]
fn a_resumed_run_does_only_what_is_left() {
    let dir = tempdir().unwrap();
    squares(&mut open(journalled(dir.path())), 20..30);
    let round = squares(&mut open(journalled(dir.path())), 0..50);
    assert_eq!((round.seen, round.worked), (list(0..50), [list(0..20), list(30..50)].concat()));
}

#[test]
fn a_run_that_the_journal_settles_starts_nothing() {
    let dir = tempdir().unwrap();
    squares(&mut open(journalled(dir.path())), 0..30);
    let round = squares_until(&mut open(journalled(dir.path())), 0..1000, 25);
    assert_eq!((round.outcome, round.seen, round.worked), (Outcome::Stopped, list(0..26), vec![]));
}

#[test]
fn a_result_is_stored_when_it_ends_not_when_its_turn_comes() {
    let dir = tempdir().unwrap();
    let work = |(): &mut (), job: &Job| {
        if job.number() == 0 {
            wait_until("nine are stored", || {
                fs::read_to_string(dir.path().join(RESULTS)).unwrap().lines().count() == 9
            });
        }
        Ok::<_, Error>(job.number().pow(2))
    };
    assert!(open(journalled(dir.path())).run(0..10, || Ok(()), work, |_| Ok(Flow::Continue)).is_ok());
    let mut runner = open(journalled(dir.path()));
    for _ in 0..2 {
        let round = squares(&mut runner, 0..10);
        assert_eq!((round.seen, round.worked), (list(0..10), vec![]));
    }
}

#[test]
fn a_journal_cut_at_any_byte_loses_only_the_unfinished_line() {
    let dir = tempdir().unwrap();
    let path = dir.path().join(RESULTS);
    squares(&mut open(journalled(dir.path())), 10..13);
    let whole = fs::read(&path).unwrap();
    for length in 0..=whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        let kept = whole[..length].iter().filter(|&&byte| byte == b'\n').count();
        for left in [3 - kept, 0] {
            let round = squares(&mut open(journalled(dir.path())), 10..13);
            assert_eq!((round.seen, round.worked.len()), (list(10..13), left), "cut at {length}");
        }
    }
}

#[test]
fn a_damaged_result_is_done_again() {
    let dir = tempdir().unwrap();
    let path = dir.path().join(RESULTS);
    squares(&mut open(journalled(dir.path())), 0..20);
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace(" 9 81\n", " 9 18\n").replace('\n', "\r\n")).unwrap();
    assert_eq!(squares(&mut open(journalled(dir.path())), 0..20).worked, [9]);
}

#[test]
fn a_file_past_the_limit_is_refused_and_left_alone() {
    for name in [RESULTS, "journal.json"] {
        let dir = tempdir().unwrap();
        squares(&mut open(journalled(dir.path())), 0..5);
        let file = fs::File::options().write(true).open(dir.path().join(name)).unwrap();
        file.set_len(300 << 20).unwrap();
        let run = Runner::open(journalled(dir.path()), "squares", &json!({ "seed": 7 })).and_then(|mut runner| {
            runner.run(0..5, || Ok(()), |(): &mut (), job: &Job| Ok::<_, Error>(job.number()), |_| Ok(Flow::Continue))
        });
        let message = run.unwrap_err().to_string();
        assert!(message.contains(name) && message.ends_with("larger than the limit of 256 MiB"), "{message}");
        assert!(file.metadata().unwrap().len() >= 300 << 20);
    }
}

#[test]
fn other_settings_are_refused_by_name() {
    let dir = tempdir().unwrap();
    let settings = |nodes: u64| json!({ "engines": [{ "nodes": 5 }, { "nodes": nodes }], "elo": 0.1 + 0.2 });
    let refusal =
        |kind, settings: Value| Runner::open(journalled(dir.path()), kind, &settings).err().map(|e| e.to_string());
    assert_eq!([refusal("match", settings(5)), refusal("match", settings(5))], [None, None]);
    let message = refusal("match", settings(6)).unwrap();
    assert!(message.contains("`engines[2].nodes` is 5 in the journal but 6 now"), "{message}");
    let message = refusal("armageddon", settings(5)).unwrap();
    assert!(message.contains("the command is match in the journal but armageddon now"), "{message}");
    assert_eq!(journalled(dir.path()).stored().unwrap().unwrap().settings::<Value>().unwrap(), settings(5));
}

#[test]
fn results_without_their_settings_are_not_adopted() {
    let dir = tempdir().unwrap();
    squares(&mut open(journalled(dir.path())), 0..2);
    fs::remove_file(dir.path().join("journal.json")).unwrap();
    assert!(matches!(Runner::open(journalled(dir.path()), "other", &()), Err(Error::NotAJournal { .. })));
}

#[test]
fn a_second_writer_is_refused() {
    let dir = tempdir().unwrap();
    let first = open(journalled(dir.path()));
    let second = || Runner::open(journalled(dir.path()), "squares", &json!({ "seed": 7 }));
    assert!(matches!(second(), Err(Error::Locked { .. })));
    drop(first);
    assert!(second().is_ok());
}

#[test]
fn a_journal_of_format_1_opens() {
    let mut runner = Runner::merge(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1")]).unwrap();
    assert_eq!(runner.manifest().kind(), "squares");
    let round = squares(&mut runner, 0..6);
    assert_eq!((round.outcome, round.seen), (Outcome::Complete, list(0..6)));
}

#[test]
fn a_newer_format_is_refused() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("journal.json"), r#"{"format": 2}"#).unwrap();
    assert!(Manifest::read(dir.path()).unwrap_err().to_string().contains("format 2 needs a newer Zeitnot"));
}
