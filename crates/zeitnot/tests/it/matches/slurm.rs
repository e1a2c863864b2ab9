//! `--slurm` on a real cluster, which must share this machine's temporary directory.

use std::process::Command;
use std::sync::Mutex;

use super::{Folder, SCRIPTS, UNEQUAL, assert_has, send, totals, wait_until};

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

/// Each test needs the whole of a small cluster.
static CLUSTER: Mutex<()> = Mutex::new(());

#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_plays_as_one_machine_does_and_cancels_what_is_not_needed() {
    let _turn = CLUSTER.lock();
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

#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_is_asked_for_the_cpus_that_games_use_and_its_refusals_are_errors() {
    let _turn = CLUSTER.lock();
    let submit = |line: &str| {
        let folder = Folder::new();
        folder.write("mate.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8;");
        let ran = folder.run(&format!("{line} --slurm 1"));
        let output = Command::new("squeue").args(["-h", "-t", "all", "-o", "%c %Z"]).output().unwrap();
        let (listed, dir) = (String::from_utf8(output.stdout).unwrap(), folder.path("").canonicalize().unwrap());
        let cpus: Vec<_> = listed.lines().filter_map(|line| line.strip_suffix(dir.to_str()?)).map(str::trim).collect();
        (ran.code, cpus.join(" "), ran.stderr, tasks(&folder, "PD"))
    };
    let asked = |flags: &str| submit(&format!("match -engine -engine -each tc=600 depth=1 -maxmoves 1 {flags}"));
    let suite = submit("suite mate.epd --depth 2 --option Threads=2");
    for (code, cpus, said, _) in [suite, asked("-each option.Threads=2"), asked("-each ponder -concurrency 0")] {
        assert_eq!((code, cpus.as_str()), (0, "2"), "{said}");
    }
    let (code, cpus, said, waiting) = asked("-each option.Threads=3 ponder --jobs 1000");
    assert_eq!((code, cpus.as_str(), waiting), (1, "6000", 0), "{said}");
    assert_has(&said, "can never start (PartitionConfig)");
    assert_has(&asked("--slurm-arg=--mem=900T").2, "sbatch: error: Memory specification can not be satisfied");
    assert_has(&asked("--jobs 2 --slurm-arg=--cpus-per-task=1").2, "need 2 CPUs (2 at once, on 1 each) but have 1");
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_plays_rounds_that_depend_on_each_other_as_one_machine_does() {
    let (_turn, folder) = (CLUSTER.lock(), super::tune::folder());
    let tuned = |flags| super::tune::tuned(&folder, &format!("--iterations 2 --pairs 3 {flags}"));
    assert_eq!(tuned("--slurm 2"), tuned(""));
    let swiss =
        |flags| folder.json(&format!("{UNEQUAL} -engine name=C nodes=9 -tournament swiss {flags}"))["swiss"].clone();
    let single = swiss("");
    assert!(single.is_array() && swiss("--slurm 2") == single);
}
