//! The engine's UCI, fed a script on stdin.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use zeitnot_rules::{Fen, Variant};

/// The engine, with a config folder that is sure to be empty.
pub fn talk(arguments: &[&str], script: &str) -> String {
    let home = tempfile::tempdir().unwrap();
    let mut command = crate::zeitnot();
    let output = command.env("XDG_CONFIG_HOME", home.path()).args(arguments).write_stdin(script).assert().success();
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

/// The engine with its input left open, as a chess program has it. The end of the input would stop any search.
pub struct Dialogue {
    child: Child,
    lines: Receiver<String>,
    _home: tempfile::TempDir,
}

impl Dialogue {
    pub fn new() -> Dialogue {
        let (home, mut command) = (tempfile::tempdir().unwrap(), Command::new(env!("CARGO_BIN_EXE_zeitnot")));
        command.env("XDG_CONFIG_HOME", home.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Dialogue { child, lines, _home: home }
    }

    /// Sends commands with `;` between them, and gives the next line that starts with one of the `awaited`.
    pub fn ask(&mut self, commands: &str, awaited: &[&str]) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{}", commands.replace(';', "\n")).unwrap();
        let give_up = std::time::Instant::now() + Duration::from_secs(60);
        loop {
            let line = self.lines.recv_timeout(give_up.saturating_duration_since(std::time::Instant::now()));
            let line = line.unwrap_or_else(|_| panic!("no {awaited:?} after {commands:.200}"));
            if awaited.iter().any(|start| line.starts_with(start)) {
                return line;
            }
        }
    }

    fn answer(&mut self, commands: &str) -> String {
        self.ask(commands, &["bestmove", "readyok"])
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Only Ra8 mates.
const BACK_RANK: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

#[test]
fn every_go_gets_a_bestmove() {
    let mut engine = Dialogue::new();
    for limits in [
        "joho depth 3",
        "depth 3 joho 7",
        "wtime 2000.5 btime 1e3 winc 0.25 binc -1",
        "depth 3.0",
        "depth nodes 900",
        "depth 3 searchmoves a1b2 a1a8 a1a8",
        "searchmoves a1b2 depth 3",
        "dpeth 3",
        "movetime soon",
        "btime 1000",
        "mate 0",
    ] {
        assert_eq!(engine.answer(&format!("{BACK_RANK};go {limits}")), "bestmove a1a8", "{limits}");
    }
    assert!(engine.answer("go depth 2 searchmoves joho a1b2 e1d1").starts_with("bestmove e1d1"));
    for limits in ["depth 0", "nodes 0", "movetime 0", "wtime -5 btime -5", &"x".repeat(1 << 21)] {
        assert!(engine.answer(&format!("go {limits}")).starts_with("bestmove "));
    }
    assert_eq!(engine.answer("uci;setoption name Console Mode value true;go depth 3"), "bestmove a1a8");
}

#[test]
fn after_a_refused_position_the_answer_is_the_null_move() {
    let mut engine = Dialogue::new();
    let endless = format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000));
    for bad in ["startpos moves e2e4 e2e4", "fen 8/8/8/8/8/8/8/8 w - - 0 1", "", "startpos e2e4", &endless] {
        assert_eq!(engine.answer(&format!("{BACK_RANK};position {bad};go depth 3")), "bestmove 0000");
    }
    for (search, end) in [("infinite", "stop"), ("ponder wtime 9", "ponderhit")] {
        assert_eq!(engine.answer(&format!("go {search};isready")), "readyok");
        assert_eq!(engine.answer(end), "bestmove 0000");
    }
    assert_eq!(engine.answer(&format!("{BACK_RANK};go depth 3")), "bestmove a1a8");
}

#[test]
fn isready_is_answered_during_any_search() {
    let (mut engine, folder) = (Dialogue::new(), tempfile::tempdir().unwrap());
    let file = folder.path().join("commands");
    fs::write(&file, "go movetime 9999999\nisready\n").unwrap();
    for search in [
        "go ponder wtime 99999999 btime 99999999;ponderhit;isready",
        "go movetime 9999999;debug on;isready",
        "go movetime 9999999;setoption name Hash value 2;joho isready",
        "go infinite;isready",
        &format!("setoption name CommandFile value {}", file.display()),
    ] {
        assert_eq!(engine.answer(search), "readyok", "{search}");
        assert!(engine.answer("joho stop").starts_with("bestmove"), "{search}");
    }
}

#[test]
fn an_unknown_word_is_skipped_and_the_rest_of_its_line_is_read() {
    let script = "joho setoption joho name MultiPV value 2\n# quit\n\
        joho position joho startpos joho moves f2f3 e7e5 g2g4\njoho go depth 2\n";
    let output = talk(&[], script);
    assert!(output.contains(" multipv 2 ") && output.ends_with("bestmove d8h4\n"), "{output}");
}

#[test]
fn a_weaker_opponent_makes_a_draw_worth_less() {
    let drawn = "position fen 4k3/8/8/8/8/8/8/R3K3 w - - 99 90\ngo depth 2\n";
    let output = talk(&[], &format!("setoption name UCI_Opponent value GM 2800 human A B\n{drawn}"));
    assert!(output.contains(" score cp -20 "), "{output}");
}

#[test]
fn a_level_in_real_time_waits_until_it_is_stopped() {
    let mut engine = Dialogue::new();
    let level =
        "setoption name UCI_LimitStrength value true;setoption name Level Pace value 400;setoption name Seed value 1";
    let position = "position fen r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 3 9";
    let go = "go wtime 6000000 btime 6000000";
    engine.ask(&format!("{level};setoption name Real Time value true;{position};{go}"), &["info depth"]);
    std::thread::sleep(Duration::from_millis(200));
    assert_eq!(engine.answer("isready"), "readyok");
    assert!(engine.answer("stop").starts_with("bestmove"));
}

#[test]
fn the_engine_takes_every_option_of_the_settings_for_lichess_bot() {
    let settings = include_str!("../../../../docs/guides/lichess-bot.yml");
    let block = settings.split_once("uci_options:\n").unwrap().1.lines().take_while(|line| line.starts_with("    "));
    let options: Vec<_> = block.filter_map(|line| line.trim_start_matches([' ', '#']).split_once(": ")).collect();
    let script: String = options.iter().map(|(name, value)| format!("setoption name {name} value {value}\n")).collect();
    assert_eq!((options.len(), talk(&[], &format!("{script}isready\n")).as_str()), (7, "readyok\n"));
}

#[test]
fn a_null_move_passes_the_turn() {
    let output = talk(&[], "position startpos moves f2f3 e7e5 g2g4 0000 0000\ngo depth 2\n");
    assert!(output.ends_with("bestmove d8h4\n"), "{output}");
}

#[test]
fn a_bad_command_is_named_and_changes_nothing() {
    let bad = [
        "setoption name Hash value many",
        "setoption name Hsah value 1",
        "setoption name EvalFile value /no/such/file",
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
    for rest in ["go infinite;stop", "go ponder wtime 100 btime 100;ponderhit", "go ponder;ponderhit;stop"] {
        let mut engine = Dialogue::new();
        assert!(engine.ask(&format!("go nodes 60000;{rest}"), &["info nodes"]).starts_with("info nodes 60000 "));
        assert!([engine.answer(""), engine.answer("")].iter().all(|line| line.starts_with("bestmove")));
    }
    assert_eq!(talk(&[], "go ponder\nponderhit\n").matches("bestmove").count(), 1);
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
fn genfens_takes_a_book_of_chess960() {
    let folder = tempfile::tempdir().unwrap();
    // The first could be chess, and the others name their rights in each of the two ways.
    let arrays = [("rnbqkbnr", "KQkq"), ("bbqnnrkr", "HFhf"), ("rkrnnqbb", "KQkq")];
    let fens = arrays
        .map(|(array, rights)| format!("{array}/pppppppp/8/8/8/8/PPPPPPPP/{} w {rights} - 0 1", array.to_uppercase()));
    let games = fens[1..].iter().map(|fen| format!("[Variant \"Chess960\"]\n[FEN \"{fen}\"]\n\n1. e4 *\n\n")).collect();
    for (name, text) in [("book.epd", fens.join("\n")), ("book.pgn", games)] {
        let book = folder.path().join(name);
        fs::write(&book, text).unwrap();
        let output = talk(&[&format!("genfens 6 seed 1 book {}", book.display()), "quit"], "");
        let made: Vec<Fen> = output.lines().map(|line| line["info string genfens ".len()..].parse().unwrap()).collect();
        let keeps_rights = |fen: &Fen, variant| fen.to_position(variant).unwrap().1.is_empty();
        assert_eq!(made.iter().filter(|fen| keeps_rights(fen, Variant::Chess960)).count(), 6, "{output}");
        assert!(made.iter().any(|fen| !keeps_rights(fen, Variant::Chess)), "{output}");
    }
    let book = folder.path().join("book.epd");
    fs::write(&book, fens.join("\n") + "\n8/8/8 w - -").unwrap();
    let failed = crate::zeitnot().arg(format!("genfens 1 seed 1 book {}", book.display())).assert().code(1);
    assert!(String::from_utf8_lossy(&failed.get_output().stderr).contains("book.epd:4: the board needs 8 ranks"));
}

#[test]
#[ignore = "needs python-chess"]
fn peer_python_chess_drives_the_engine_in_both_protocols() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/python_chess_client.py");
    assert!(Command::new("python3").args([script, env!("CARGO_BIN_EXE_zeitnot")]).status().unwrap().success());
}
