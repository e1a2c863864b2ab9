//! Order, the store, journals, shards and engines that fail.

use super::{Folder, GAMES, SCRIPT, assert_has, stderr, stdout};

fn analyse(flags: &str) -> String {
    format!("analyse {SCRIPT} --annotatePGN {flags}")
}

#[test]
fn output_is_the_same_for_any_jobs_and_from_stdin() {
    let folder = Folder::new();
    let games = format!("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 *\n\n{GAMES}").repeat(2);
    folder.write("games.pgn", &games);
    let flags = "analyse --engine builtin --nodes 600 --bookdepth 0 --variations 2 --annotatePGN --no-store";
    let single = folder.output(&format!("{flags} --jobs 1 games.pgn"));
    assert_eq!(single[..single.len() / 2], single[single.len() / 2..], "a game does not depend on those before it");
    assert_eq!(stdout(&folder.command(&format!("{flags} --jobs 3")).write_stdin(games).assert().success()), single);
    assert!(!folder.path("cache").exists());
}

#[test]
fn the_store_answers_until_the_game_the_engine_its_network_an_option_or_the_limit_changes() {
    let folder = Folder::new();
    let searches = |flags: &str| {
        folder.output(&analyse(flags));
        folder.has_searched()
    };
    let first = folder.output(&analyse("games.pgn"));
    assert!(folder.has_searched());
    assert_eq!((folder.output(&analyse("games.pgn")), folder.has_searched()), (first, false));
    folder.write("renamed.pgn", "[White \"Other\"]\n1. e4 {a note} e5 1-0");
    assert!(!searches("renamed.pgn"));

    for game in ["1. e4 e6 *", "1. e4 *", "[BookDepth \"1\"]\n1. e4 e5 *"] {
        folder.write("other.pgn", game);
        assert!(searches("other.pgn"), "{game}");
    }
    for flags in ["--nodes 9", "--setoption Hash 2", "--variations 2", "--whiteonly", "--no-store", "--store here"] {
        assert!(searches(&format!("games.pgn {flags}")), "{flags}");
    }
    for network in ["one", "two"] {
        folder.write("net.bin", network);
        assert!(searches("games.pgn") && !searches("games.pgn"));
    }
    assert_cmd::Command::new("sh").args(["-c", "echo >>engine"]).current_dir(&folder.0).assert().success();
    assert!(searches("games.pgn"));
}

#[test]
fn the_store_answers_until_a_table_in_the_engines_folder_changes() {
    let folder = Folder::new();
    let entries = || {
        folder.output("review games.pgn --depth 1 --option SyzygyPath=tables --store store");
        folder
            .path("store/v1")
            .read_dir()
            .unwrap()
            .map(|part| part.unwrap().path().read_dir().unwrap().count())
            .sum::<usize>()
    };
    std::fs::create_dir(folder.path("tables")).unwrap();
    folder.write("tables/KRvK.rtbw", &"a".repeat(80));
    assert_eq!([entries(), entries()], [3, 3]);
    for (content, expected) in [("a", 6), ("b", 9), ("a", 9)] {
        folder.write("tables/KQvK.rtbw", &content.repeat(80));
        assert_eq!(entries(), expected);
    }
}

#[test]
fn a_store_that_is_damaged_or_cannot_be_written_loses_nothing() {
    let folder = Folder::new();
    let whole = folder.output(&analyse("games.pgn --store store"));
    for part in folder.path("store/v1").read_dir().unwrap().flatten() {
        part.path().read_dir().unwrap().for_each(|file| std::fs::write(file.unwrap().path(), "{\"format\":").unwrap());
    }
    assert_eq!(folder.output(&analyse("games.pgn --store store")), whole);
    let run = folder.run(&analyse("games.pgn --store games.pgn")).success();
    assert_eq!((stdout(&run), stderr(&run).matches("warning: cannot make").count()), (whole, 1));
}

#[test]
fn a_store_and_a_journal_of_format_1_are_used() {
    let folder = Folder::new();
    folder.copy("analysis-store-1", "store");
    folder.copy("analyse-journal-1", "journal");
    for flags in ["--store store", "--no-store --journal journal"] {
        let output = folder.output(&analyse(&format!("games.pgn {flags}")));
        assert_has(&output, "e2e4 { 30 } \ne7e5 { -45 } ( g8f6 { -20 }) \n*");
        assert!(!folder.has_searched(), "{flags}");
    }
    folder.write("games.pgn", &GAMES.replace("e5", "e6"));
    assert_has(&stderr(&folder.run(&analyse("games.pgn --journal journal")).code(1)), "another run: `games.hash`");
}

#[test]
fn shards_join_to_the_whole() {
    let folder = Folder::new();
    let whole = folder.output(&analyse("games.pgn --no-store"));
    for (shard, games) in [(1, 2), (2, 1)] {
        let output = folder.output(&analyse(&format!("games.pgn --no-store --shard {shard}/2 --journal {shard}")));
        assert_eq!(output.matches("[White ").count(), games);
    }
    assert!(folder.has_searched());
    folder.output("merge 1 2 --journal all");
    assert_eq!((folder.output(&analyse("games.pgn --no-store --journal all")), folder.has_searched()), (whole, false));
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_analyses_as_one_machine_does() {
    let folder = Folder::new();
    let cluster = folder.output(&analyse("games.pgn --no-store --slurm 2"));
    assert_eq!(cluster, folder.output(&analyse("games.pgn --no-store")));
}

#[test]
fn an_engine_that_crashes_once_costs_nothing() {
    let folder = Folder::new();
    let whole = folder.output(&analyse("games.pgn --no-store"));
    folder.write("crash-once", "");
    folder.run(&analyse("games.pgn --no-store")).success().stdout(whole).stderr("");
    assert!(!folder.path("crash-once").exists());
}

#[test]
fn a_game_that_fails_twice_is_reported_and_not_stored_and_the_rest_go_on() {
    for (fault, silence) in [("crash", 60), ("hang", 5)] {
        let folder = Folder::new();
        folder.write(fault, "");
        let run = folder.run(&analyse(&format!("games.pgn --jobs 1 --silence {silence}"))).code(1);
        assert_has(&stderr(&run), "error: games.pgn:4: game 2 (Two - ?): the engine ");
        assert_eq!(["One", "Two", "Three"].map(|name| stdout(&run).contains(name)), [true, false, true]);
        assert_eq!(folder.read("searches").matches("d2d4").count(), 2);
        std::fs::remove_file(folder.path(fault)).unwrap();
        assert_has(&folder.output(&analyse("games.pgn")), "Two");
    }
}

#[test]
fn bad_games_and_files_are_reported_and_the_rest_analysed() {
    let folder = Folder::new();
    folder.write("games.pgn", &GAMES.replace("d5", "Ke3"));
    let run = folder.run(&analyse("missing.pgn games.pgn")).code(1);
    assert_has(&stderr(&run), "error: missing.pgn: ");
    assert_has(&stderr(&run), "error: games.pgn:5: game 2 (Two - ?), move 1: ");
    assert_eq!(stdout(&run).matches("[White ").count(), 2);
    for flags in ["games.pgn --setoption Hush 1", "games.pgn --nodes 0", "--slurm 2"] {
        folder.run(&analyse(flags)).code(2).stdout("");
    }
}
