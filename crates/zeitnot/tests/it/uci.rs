//! The engine's UCI, fed a script on stdin.

use std::fs;
use std::process::Command;

/// The engine, with a config folder that is sure to be empty.
pub fn talk(arguments: &[&str], script: &str) -> String {
    let home = tempfile::tempdir().unwrap();
    let mut command = crate::zeitnot();
    let output = command.env("XDG_CONFIG_HOME", home.path()).args(arguments).write_stdin(script).assert().success();
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

#[test]
fn a_bad_command_is_named_and_changes_nothing() {
    let bad = [
        "position startpos moves e2e4 e2e4",
        "position fen 8/8/8/8/8/8/8/8 w - - 0 1",
        "position",
        "setoption name Hash value many",
        "setoption name Hsah value 1",
        "setoption name EvalFile value /no/such/file",
        "go depth",
        "go searchmoves a1b2",
        "analyze",
        "castle",
    ];
    let output =
        talk(&[], &format!("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n{}\ngo depth 3\n", bad.join("\n")));
    assert_eq!(output.lines().filter(|line| line.starts_with("info string")).count(), bad.len(), "{output}");
    assert!(output.contains(r#"did you mean "Hash""#) && output.ends_with("bestmove a1a8\n"), "{output}");
}

#[test]
fn stop_and_ponderhit_in_a_script_reach_the_search_that_they_follow() {
    for rest in ["go infinite\nstop", "go ponder wtime 100 btime 100\nponderhit", "go ponder\nponderhit"] {
        let output = talk(&[], &format!("go nodes 60000\n{rest}\n"));
        assert!(output.contains("info nodes 60000 ") && output.matches("bestmove").count() == 2, "{output}");
    }
}

#[test]
fn the_output_switches_each_remove_their_lines_whatever_their_case() {
    let with = |options: &str| talk(&[], &format!("{options}go depth 2\n"));
    let no_lines = "setoption name output search depth info value false\n";
    assert!(with("").contains("info depth 2"));
    assert!(with(no_lines).starts_with("info nodes"));
    assert!(
        with(&format!("{no_lines}setoption name OUTPUT TOTAL TIMES AND NODES value false\n")).starts_with("bestmove")
    );
}

#[test]
fn analyze_lists_every_move_best_first_in_san_at_a_console() {
    let script = "setoption name Console Mode value true\nposition fen 8/7p/8/8/3p4/3P2RR/6PP/5K1k w - - 0 1\nanalyze depth 18\n";
    let output = talk(&[], script);
    let lines: Vec<&str> = output.lines().collect();
    assert!(lines[0].starts_with("18/") && lines[0].contains("#3  1. Rh5 "), "{output}");
    assert!(lines.iter().any(|line| line.contains("#4  1. Kf2 ")), "{output}");
    assert_eq!((lines.len(), lines[lines.len() - 1]), (15, "Best move: 1. Rh5"), "{output}");
}

#[test]
fn a_command_file_runs_and_one_that_names_itself_ends() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my commands.txt");
    let run = format!("setoption name CommandFile value {}\n", file.display());
    fs::write(&file, "\u{feff}# a comment\r\nposition startpos moves f2f3 e7e5 g2g4\r\ngo depth 2\r\n").unwrap();
    assert!(talk(&[], &run).ends_with("bestmove d8h4\n"));
    fs::write(&file, "\u{feff}go depth 1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert!(talk(&[], &run).starts_with("info depth 1 "));
    fs::write(&file, run.repeat(3)).unwrap();
    assert!(talk(&[], &run).contains("nest at most"));
}

#[test]
fn the_settings_file_gives_defaults_and_the_logs_keep_traffic_and_lines() {
    let folder = tempfile::tempdir().unwrap();
    let [config, traffic, lines] = ["config.toml", "traffic.log", "lines.log"].map(|name| folder.path().join(name));
    let logs = format!("'Traffic Log' = '{}'\n'Line Log' = '{}'\n", traffic.display(), lines.display());
    fs::write(&config, include_str!("../fixtures/config-v1.toml").to_owned() + &logs).unwrap();
    let output = talk(&["--config", config.to_str().unwrap()], "uci\ngo depth 2\n");
    assert!(output.contains("option name Hash type spin default 32 ") && output.contains(" multipv 2 "), "{output}");
    let [traffic, lines] = [traffic, lines].map(|log| fs::read_to_string(log).unwrap());
    assert!(traffic.contains("< go depth 2\n") && traffic.contains("> bestmove"), "{traffic}");
    assert!(lines.contains(" 2/") && lines.contains("  1. "), "{lines}");
}

#[test]
fn a_bad_settings_file_is_refused_by_line() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("config.toml");
    for (text, expected) in [
        ("[engine]\nHash = 8\nThread = 2\n", r#"config.toml:3: there is no option "Thread"; did you mean "Threads"?"#),
        ("\nversion = 2\n", "config.toml:2: this program reads version 1, not 2"),
        ("[engine]\nHash = \n", "config.toml:2: "),
        ("Hash = 8\n", "config.toml:1: unknown field"),
    ] {
        fs::write(&config, text).unwrap();
        let failed = crate::zeitnot().arg("--config").arg(&config).assert().code(1);
        let message = String::from_utf8_lossy(&failed.get_output().stderr);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn bench_and_genfens_answer_as_openbench_expects() {
    let bench = || talk(&["bench", "5"], "").split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    let words = bench();
    assert_eq!((words.len(), &*words[1], &*words[3], &words[0]), (4, "nodes", "nps", &bench()[0]));

    let fens = |seed: u32| talk(&[&format!("genfens 4 seed {seed} book None"), "quit"], "");
    let first = fens(1);
    assert_eq!(first, fens(1));
    let both = first + &fens(2);
    let different: std::collections::HashSet<_> =
        both.lines().filter_map(|line| line.strip_prefix("info string genfens ")).collect();
    assert_eq!(different.len(), 8, "{both}");
}

#[test]
#[ignore = "needs python-chess"]
fn peer_python_chess_drives_the_engine_in_both_protocols() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/python_chess_client.py");
    assert!(Command::new("python3").args([script, env!("CARGO_BIN_EXE_zeitnot")]).status().unwrap().success());
}
