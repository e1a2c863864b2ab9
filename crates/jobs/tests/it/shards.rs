//! Splitting a run, and joining it again.

use std::path::{Path, PathBuf};

use tempfile::tempdir;
use zeitnot_jobs::{Error, Options, Outcome, Runner, Shard};

use crate::{journalled, list, open, squares, squares_until};

fn shard(dir: &Path, index: u32, count: u32) -> Runner {
    open(Options { shard: Shard::new(index, count), ..journalled(dir) })
}

fn dirs<const N: usize>(root: &Path) -> [PathBuf; N] {
    std::array::from_fn(|index| root.join(index.to_string()))
}

#[test]
fn merged_shards_give_each_job_once_and_name_the_rest() {
    let root = tempdir().unwrap();
    let [a, b, c] = dirs(root.path());
    assert_eq!(squares(&mut shard(&a, 1, 3), 0..8).worked, [0, 3, 6]);
    assert_eq!(squares(&mut shard(&b, 3, 3), 0..8).seen, [2, 5]);

    let round = squares(&mut Runner::merge(&[a.clone(), b.clone()]).unwrap(), 0..8);
    let Outcome::Partial(missing) = round.outcome else { panic!("a shard is missing") };
    assert_eq!(missing.to_string(), "3 jobs are missing (2, 5, 8), from shard 2/3");
    assert_eq!((round.seen, round.worked), (vec![0, 2, 3, 5, 6], vec![]));

    // Another split of the same run overlaps the first.
    squares(&mut shard(&c, 2, 2), 0..8);
    squares(&mut shard(&c, 2, 3), 0..8);
    let round = squares(&mut Runner::merge(&[a.clone(), b, c, a]).unwrap(), 0..8);
    assert_eq!((round.outcome, round.seen), (Outcome::Complete, list(0..8)));
}

#[test]
fn a_share_of_the_results_cannot_stop_the_run() {
    let dir = tempdir().unwrap();
    assert_eq!(squares_until(&mut shard(dir.path(), 2, 2), 0..10, 3).worked, [1, 3, 5, 7, 9]);
    let round = squares_until(&mut shard(dir.path(), 1, 2), 0..10, 3);
    assert_eq!((round.outcome, round.seen), (Outcome::Stopped, list(0..4)));
}

#[test]
fn an_endless_round_is_merged_at_once() {
    let dir = tempdir().unwrap();
    squares(&mut open(journalled(dir.path())), 0..4);
    let outcome = squares(&mut Runner::merge(&[dir.path().into()]).unwrap(), 0..1 << 50).outcome;
    assert!(matches!(outcome, Outcome::Partial(missing) if missing.count == (1 << 50) - 4));
}

#[test]
fn the_next_round_goes_on_from_a_merged_journal() {
    let root = tempdir().unwrap();
    let [a, b, merged] = dirs(root.path());
    squares(&mut shard(&a, 1, 2), 0..6);
    squares(&mut shard(&b, 2, 2), 0..6);
    let mut merge = Runner::merge(&[a, b]).unwrap();
    assert_eq!([merge.save_as(&merged).unwrap(), merge.save_as(&merged).unwrap()], [6, 0]);

    let mut runner = shard(&merged, 2, 2);
    let replay = squares(&mut runner, 0..6);
    assert_eq!((replay.outcome, replay.worked), (Outcome::Complete, vec![]));
    assert_eq!(squares(&mut runner, 6..10).worked, [7, 9]);
}

#[test]
fn journals_of_different_runs_do_not_merge() {
    let root = tempdir().unwrap();
    let [a, b, empty] = dirs(root.path());
    open(journalled(&a));
    Runner::open(journalled(&b), "squares", &serde_json::json!({ "seed": 8 })).unwrap();
    let message = Runner::merge(&[a.clone(), b]).err().unwrap().to_string();
    assert!(message.contains("`seed` is 8 in the journal but 7 in "), "{message}");
    assert!(matches!(Runner::merge(&[a, empty]), Err(Error::NotAJournal { .. })));
}
