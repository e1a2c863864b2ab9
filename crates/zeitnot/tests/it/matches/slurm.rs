//! `--slurm` on a real cluster, which must share this machine's temporary directory.

use std::process::Command;

use super::{Folder, SCRIPTS, UNEQUAL, send, totals, wait_until};

/// The states of the tasks that were submitted from the folder.
fn tasks(folder: &Folder, states: &str) -> usize {
    let output = Command::new("squeue").args(["-h", "-r", "-t", states, "-o", "%Z"]).output().unwrap();
    assert!(output.status.success());
    let dir = folder.path("").canonicalize().unwrap();
    String::from_utf8(output.stdout).unwrap().lines().filter(|line| dir == std::path::Path::new(line)).count()
}

fn assert_cancelled(folder: &Folder) {
    wait_until("the tasks have gone", || tasks(folder, "PD,R,CG") == 0);
    assert!(tasks(folder, "CANCELLED") > 0);
}

/// One test, since each part needs the whole of a small cluster.
#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_plays_as_one_machine_does_and_cancels_what_is_not_needed() {
    let (folder, flags) = (Folder::new(), format!("{UNEQUAL} -rounds 5"));
    let single = folder.json(&format!("{flags} -pgnout single.pgn"));
    let cluster = folder.json(&format!("{flags} -pgnout cluster.pgn --slurm 3 --slurm-arg --time=5"));
    assert_eq!((totals(&cluster), tasks(&folder, "all")), (totals(&single), 3));
    assert_eq!(folder.games("cluster.pgn"), folder.games("single.pgn"));

    let (folder, flags) = (Folder::new(), format!("{UNEQUAL} -sprt elo0=0 elo1=100 alpha=0.1 beta=0.1"));
    let decided = folder.json(&format!("{flags} --slurm 2 --journal run"));
    assert_eq!((&decided["status"], totals(&decided)), (&"decided".into(), totals(&folder.json(&flags))));
    assert_cancelled(&folder);

    let folder = Folder::new();
    let mut runner = folder.start(&format!("{SCRIPTS} nodes=1 -rounds 100000 -wait 100 --slurm 2 -pgnout games.pgn"));
    wait_until("a game is written", || folder.path("games.pgn").metadata().is_ok_and(|file| file.len() > 0));
    send("INT", runner.id());
    assert_eq!(runner.wait().unwrap().code(), Some(1));
    assert_cancelled(&folder);
}
