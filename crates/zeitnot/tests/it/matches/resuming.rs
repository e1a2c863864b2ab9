//! Journals: killed runs, shards and merges.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};

use serde_json::json;

use super::{Folder, SCRIPTS, UNEQUAL, assert_has, lines_with, send, totals};

fn number(line: &str) -> u64 {
    line.split(' ').nth(2).unwrap().parse().unwrap()
}

/// Runs until a few more games have finished, and then sends the signal. No game in `finished` may start again.
fn interrupt(folder: &Folder, flags: &str, signal: &str, finished: &mut HashSet<u64>) {
    let mut runner = folder.start(flags);
    let stop_at = finished.len() + 3;
    for line in BufReader::new(runner.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if line.starts_with("Started game") {
            assert!(!finished.contains(&number(&line)), "{line}");
        } else if line.starts_with("Finished game") && finished.insert(number(&line)) && finished.len() == stop_at {
            send(signal, runner.id());
        }
    }
    runner.wait().unwrap();
}

#[test]
fn a_run_killed_again_and_again_ends_as_an_unbroken_one() {
    for (engines, games) in [("-rounds 12", 24), ("-engine name=C nodes=150 -rounds 4", 24)] {
        let (folder, flags) = (Folder::new(), format!("{UNEQUAL} {engines}"));
        let unbroken = folder.json(&format!("{flags} -pgnout unbroken.pgn"));
        let flags = format!("{flags} -concurrency 2 --journal run -pgnout file=games.pgn append=false");
        let mut finished = HashSet::new();
        for signal in ["KILL", "TERM", "KILL", "INT"] {
            interrupt(&folder, &format!("{flags} -wait 40"), signal, &mut finished);
        }
        assert_eq!(totals(&folder.json(&flags)), totals(&unbroken));
        assert_eq!((folder.games("games.pgn"), folder.games("games.pgn").len()), (folder.games("unbroken.pgn"), games));
        assert!(!folder.play(&flags).contains("Started"));
        assert_eq!(folder.games("games.pgn").len(), games);
    }
}

#[test]
fn a_pgn_that_was_cut_or_deleted_is_made_whole_from_the_journal() {
    let (folder, flags) = (Folder::new(), format!("{SCRIPTS} nodes=1 --journal run -pgnout games.pgn"));
    folder.play(&flags);
    let whole = folder.read("games.pgn");
    for length in [whole.len() * 3 / 5, 0] {
        folder.write("games.pgn", &whole[..length]);
        folder.play(&flags);
        assert_eq!(folder.read("games.pgn"), whole);
    }
}

#[test]
fn a_seed_that_was_drawn_at_random_is_kept_for_the_resumed_run() {
    let (folder, flags) = (Folder::new(), UNEQUAL.replace("-srand 7", "-rounds 1"));
    let [first, again, other] = ["one", "one", "two"].map(|dir| folder.json(&format!("{flags} --journal {dir}")));
    assert!(first["seed"] == again["seed"] && first["seed"] != other["seed"]);
}

#[test]
fn a_journal_from_other_settings_is_refused_by_name_and_nothing_is_touched() {
    let folder = Folder::new();
    let flags = format!("{SCRIPTS} nodes=1 -openings file=book.pgn --journal run -pgnout file=games.pgn append=false");
    folder.write("book.pgn", "1. Nf3 *");
    folder.play(&flags);
    let games = folder.read("games.pgn");
    let ran = folder.try_match(&format!("{flags} -each nodes=2"));
    assert_eq!((ran.code, ran.stdout.as_str()), (1, ""));
    assert_has(
        &ran.stderr,
        "run: this journal is from another run: `engines[1].terms.nodes` is 1 in the journal but 2",
    );
    folder.write("book.pgn", "1. Nf3 Nf6 *");
    assert_has(&folder.try_match(&flags).stderr, "`openings.checksum`");
    assert_eq!(folder.read("games.pgn"), games);
}

#[test]
fn a_resumed_match_writes_no_game_again_whatever_became_of_its_folder_its_files_or_its_journal() {
    let changes: [fn(Folder) -> Folder; 4] = [
        |folder| {
            let copy = Folder::new();
            assert!(
                std::process::Command::new("cp")
                    .arg("-R")
                    .args([folder.path("."), copy.path("")])
                    .status()
                    .unwrap()
                    .success()
            );
            copy
        },
        |folder| {
            ["games.pgn", "ends.epd"]
                .iter()
                .for_each(|name| folder.write(name, folder.read(name).replace('\n', "\r\n")));
            folder
        },
        |folder| {
            assert_eq!(folder.run("pgn games.pgn --notation uci --out clean.pgn").code, 0);
            folder.write("games.pgn", folder.read("clean.pgn").replacen("{book}", "{A fine start}", 1));
            folder
        },
        |folder| {
            let results = "run/shard-1-of-1.results";
            folder.write(results, folder.read(results).replacen(" 0 {", " 0 [", 1).replacen(" 4 {", " 4 [", 1));
            // A game that is played again has another time of day.
            std::thread::sleep(std::time::Duration::from_millis(1100));
            folder
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let (folder, flags) = (Folder::new(), format!("{UNEQUAL} -pgnout games.pgn -epdout file=ends.epd"));
        folder.play(&format!("{flags} -rounds 1"));
        folder.play(&format!("{flags} --journal run -rounds 3"));
        let folder = change(folder);
        for _ in 0..2 {
            folder.play(&format!("{flags} --journal run -rounds 4"));
            assert_eq!(
                [folder.games("games.pgn").len(), folder.read("ends.epd").lines().count()],
                [2 + 8; 2],
                "change {index}"
            );
        }
    }
}

#[test]
fn a_journal_of_the_builtin_engine_goes_on_under_another_version() {
    let (folder, flags) = (Folder::new(), "-engine -engine -each nodes=20 -maxmoves 4 --journal run -rounds");
    folder.play(&format!("{flags} 1"));
    let (manifest, name) = (folder.read("run/journal.json"), concat!("Zeitnot ", env!("CARGO_PKG_VERSION")));
    assert_has(&manifest, name);
    folder.write("run/journal.json", manifest.replace(name, "Zeitnot 0.0.1"));
    assert_eq!(folder.play(&format!("{flags} 2")).matches("Started").count(), 2);
}

#[test]
fn a_journal_takes_more_rounds_but_not_fewer() {
    let (folder, kept) = (Folder::new(), format!("{UNEQUAL} --journal run -pgnout grown.pgn"));
    folder.play(&format!("{kept} -rounds 2"));
    assert_eq!(folder.play(&format!("{kept} -rounds 3")).matches("Started").count(), 2);
    folder.play(&format!("{UNEQUAL} -rounds 3 -pgnout single.pgn"));
    assert_eq!(folder.games("grown.pgn"), folder.games("single.pgn"));
    assert_has(&folder.try_match(&format!("{kept} -rounds 2")).stderr, "`schedule.rounds` is 3 in the journal");
}

#[test]
fn shards_merge_into_a_single_run_and_what_is_missing_is_named() {
    let (folder, flags) = (Folder::new(), format!("{UNEQUAL} -rounds 4"));
    let single = folder.json(&format!("{flags} -pgnout single.pgn"));
    for shard in 1..=3 {
        folder.play(&format!("{flags} --shard {shard}/3 --journal s{shard}"));
    }
    let partial = folder.run("merge s1 s3 --json");
    assert_eq!(partial.code, 1);
    assert_has(&partial.stdout, "\"status\": \"partial\"");
    assert_has(&partial.stderr, "3 jobs are missing (2, 5, 8), from shard 2/3");
    for output in ["--pgnout merged.pgn", "-pgnout file=merged.pgn --journal all"] {
        let merged = folder.run(&format!("merge s3 s2 s1 s2 --json {output}"));
        assert_eq!((merged.code, totals(&serde_json::from_str(&merged.stdout).unwrap())), (0, totals(&single)));
        assert_eq!(folder.games("merged.pgn"), folder.games("single.pgn"));
    }
    assert!(!folder.play(&format!("{flags} --journal all")).contains("Started"));
    folder.play(&format!("{flags} -maxmoves 1 --shard 2/3 --journal other"));
    assert_has(&folder.run("merge s1 other").stderr, "`max_moves` is 1 in the journal but 60 in s1");
}

#[test]
fn shards_that_share_a_directory_and_a_pgn_write_each_game_once() {
    let folder = Folder::new();
    for shard in ["1/2", "2/2", "1/2"] {
        folder.play(&format!("{SCRIPTS} nodes=1 --shard {shard} --journal run -pgnout games.pgn"));
    }
    assert_has(&folder.run("merge run --pgnout games.pgn").stdout, "Games: 4, Wins: 0, Losses: 0, Draws: 4");
    assert_eq!(folder.games("games.pgn").len(), 4);
}

#[test]
fn a_merge_stops_where_the_sprt_of_a_single_run_does() {
    let (folder, flags) = (Folder::new(), format!("{UNEQUAL} -rounds 40 -sprt elo0=0 elo1=100 alpha=0.1 beta=0.1"));
    let single = folder.json(&flags);
    assert_eq!(single["status"], "decided");
    for shard in ["1/2", "2/2"] {
        assert!(!folder.play(&format!("{flags} --shard {shard} --journal run")).contains("accepted"));
    }
    assert_eq!(totals(&serde_json::from_str(&folder.run("merge run --json").stdout).unwrap()), totals(&single));
}

#[test]
fn an_autosaved_match_is_resumed_by_its_config_file_alone() {
    let folder = Folder::new();
    let flags = format!("{SCRIPTS} nodes=1 -rounds 5 -wait 40 -pgnout games.pgn -autosaveinterval 2");
    let mut finished = HashSet::new();
    interrupt(&folder, &flags, "KILL", &mut finished);
    let output = folder.play("-config file=config.json");
    assert!(lines_with(&output, "Started game").into_iter().all(|line| !finished.contains(&number(line))));
    assert_has(&output, "Games: 10, ");
    assert_eq!(folder.games("games.pgn").len(), 10);
    assert_has(&folder.play("-config file=config.json stats=false -rounds 1"), "Started game 1 of 2");
}

#[test]
fn a_match_that_fastchess_saved_goes_on_from_the_counts_of_both_colours() {
    let folder = Folder::new();
    let engine =
        |name| json!({"name": name, "cmd": "sh", "args": "engine.sh sound", "limit": {"tc": {"time": 600000}}});
    let stats =
        json!({"A vs B": {"wins": 2, "losses": 0, "draws": 1}, "B vs A": {"wins": 1, "losses": "1", "draws": 0}});
    let config = json!({"engines": [engine("A"), engine("B")], "rounds": 3, "report_penta": false, "stats": stats});
    folder.write("config.json", config.to_string());
    let output = folder.play("-config file=config.json");
    assert_eq!(lines_with(&output, "Started"), ["Started game 6 of 6 (B vs A)"]);
    assert_has(&output, "Games: 6, Wins: 3, Losses: 1, Draws: 2");
    folder.write("config.json", config.to_string().replace("\"1\"", "-1"));
    assert_has(&folder.try_match("-config file=config.json").stderr, "config.json: losses: \"-1\" is not a whole");
}
