//! `zeitnot book`, and the engine's use of books under each protocol and in matches.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const GAMES: &str = "[Event \"1\"]\n1. a3 h6 2. b3 1-0\n[Event \"2\"]\n1. a3 h6 0-1\n[Event \"3\"]\n1. a3 a6 0-1\n";
const FAULTY: &str = "[Event \"4\"]\n1. e4 e5\n2. Ke3 1-0\n[Variant \"Kinglet\"]\n1. e4 1-0\n[Event \"6\"]\n1. h4 *\n";
const OWN_BOOK: &str = "setoption name OwnBook value true;setoption name Book File value b.zbook";
const LEARNING: &str = "setoption name Book File value new.zbook;setoption name Book Learning value true";

/// A scratch folder with those games, and a book of the good ones.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        fs::write(folder.0.path().join("good.pgn"), GAMES).unwrap();
        fs::write(folder.0.path().join("bad.pgn"), FAULTY).unwrap();
        folder.run("book build good.pgn -o b.zbook", 0);
        folder
    }

    fn command(&self, line: &str) -> assert_cmd::Command {
        let mut command = crate::zeitnot();
        command.args(shlex::split(line).unwrap()).current_dir(&self.0).env("XDG_CONFIG_HOME", self.0.path());
        command
    }

    /// Its stdout and its stderr.
    fn run(&self, line: &str, code: i32) -> (String, String) {
        let output = self.command(line).assert().code(code).get_output().clone();
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    fn json(&self, line: &str, code: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), code).0).unwrap()
    }

    fn talk(&self, script: &str) -> String {
        let ran = self.command("").write_stdin(script.replace(';', "\n") + "\n").assert().success();
        String::from_utf8(ran.get_output().stdout.clone()).unwrap()
    }

    /// White's wins, draws and Black's wins, over all first moves.
    fn totals(&self, book: &str) -> [u64; 3] {
        let moves = self.json(&format!("book show {book}"), 0)["moves"].as_array().unwrap().clone();
        ["white_wins", "draws", "black_wins"]
            .map(|name| moves.iter().map(|it| it["results"][name].as_u64().unwrap()).sum())
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }
}

#[test]
fn a_build_reports_its_counts_and_logs_its_errors() {
    let folder = Folder::new();
    let counts = folder.json("book build good.pgn bad.pgn absent.pgn -o c.zbook --count-first --min-results 2", 1);
    let expected = json!({
        "files_used": 1, "games_counted": 6, "games_used": 3, "games_with_bad_moves": 1, "games_with_other_errors": 1,
        "games_without_result": 1, "games_repeated": 0, "positions_examined": 7, "unique_positions": 4, "positions_written": 2,
    });
    assert_eq!(counts, expected);
    let log = fs::read_to_string(folder.0.path().join("c.zbook.log")).unwrap();
    assert!(log.starts_with("bad.pgn:3: game 1, move 2: \"Ke3\" is illegal") && log.lines().count() == 3, "{log}");
    assert!(!folder.has("b.zbook.log"));
}

#[test]
fn each_flag_changes_what_is_written() {
    let folder = Folder::new();
    for (flags, written) in [
        ("", 4),
        ("--max-ply 1", 1),
        ("--max-positions 3", 3),
        ("--min-win-white 34", 3),
        ("--min-win-black 51%", 3),
        ("--include-unknown", 5),
    ] {
        let counts = folder.json(&format!("book build good.pgn bad.pgn -o c.txt {flags}"), 1);
        assert_eq!(counts["positions_written"], written, "{flags}");
    }
}

#[test]
fn a_build_that_fails_writes_nothing() {
    let folder = Folder::new();
    let (_, said) = folder.run("book build good.pgn bad.pgn -o c.zbook --stop-on-error", 1);
    assert!(said.starts_with("error: bad.pgn:3: game 1, move 2"), "{said}");
    assert!(folder.run("book build good.pgn -o c.zbook --min-results 9", 1).1.contains("no position is left"));
    for usage in
        ["good.pgn -o bad.pgn", "b.zbook -o b.zbook", "- -o c.zbook --count-first", "good.pgn -o c --min-win-white 101"]
    {
        folder.run(&format!("book build {usage}"), 2);
    }
    assert!(!folder.has("c.zbook") && !folder.has("c.zbook.log"));
}

#[test]
fn show_lists_moves_in_every_form() {
    let folder = Folder::new();
    folder.run("book build b.zbook -o b.txt", 0);
    folder.run("book build b.txt -o b.bin", 0);
    let fen = "rnbqkbnr/pppppppp/8/8/8/P7/1PPPPPPP/RNBQKBNR b KQkq - 0 1";
    let expected = "Move  Played  White wins  Draws  Black wins     Won  Engine's share
a6         1           0      0           1  100.0%           50.0%
h6         2           1      0           1   50.0%           50.0%\n";
    assert_eq!(folder.run(&format!("book show b.zbook --fen '{fen}'"), 0).0, format!("{fen}\n\n{expected}"));
    assert_eq!(folder.run("book show b.txt --moves 1.a3", 0).0, format!("{fen}\n\n{expected}"));
    assert_eq!(
        folder.json("book show b.bin", 0)["moves"],
        json!([{"san": "a3", "uci": "a2a3", "weight": 2, "results": null}])
    );
    assert!(folder.run("book build b.bin -o c.zbook", 1).1.contains("--include-unknown"));
    assert!(folder.run("book show b.bin --moves e5", 2).1.contains("\"e5\" is illegal"));
}

#[test]
fn the_engine_plays_from_the_book_that_its_options_choose() {
    let folder = Folder::new();
    let play = |options: &str| folder.talk(&format!("{options};go depth 1"));
    let fallback = "setoption name Fallback to Internal Book value true";
    let missing = "setoption name OwnBook value true;setoption name Book File value absent.zbook";
    assert!(play(&format!("{OWN_BOOK};{fallback}")).ends_with("bestmove a2a3\n"));
    assert!(play("setoption name Book File value b.zbook").starts_with("info depth 1"));
    for options in [format!("setoption name Book File value b.zbook;{fallback}"), format!("{missing};{fallback}")] {
        let said = play(&options);
        assert!(said.contains("book move") && !said.contains("a2a3"), "{said}");
    }
    let said = play(missing);
    assert!(said.contains("absent.zbook: cannot open it") && said.contains("info depth 1"), "{said}");
    let said = folder.talk("xboard;option OwnBook=1;option Book File=b.zbook;new;usermove a2a3;new;go");
    assert!(said.ends_with("move a2a3\n"), "{said}");
    let said = folder.talk("xboard;option OwnBook=1;option Book File=absent;force;e2e4;new;sd 1;e2e4");
    assert!(said.starts_with("# Book File is not used") && said.contains("\nmove "), "{said}");
}

#[test]
fn the_least_wins_apply_once_a_position_has_the_results_needed() {
    let folder = Folder::new();
    let plays_book = |side: &str, percent: u32, needed: u32| {
        let options = format!(
            "setoption name Book Min Win {side} value {percent};setoption name Book Results Needed value {needed}"
        );
        folder.talk(&format!("{OWN_BOOK};{options};go depth 1")).contains("book move")
    };
    assert!(plays_book("White", 33, 3) && plays_book("White", 34, 4) && plays_book("Black", 100, 1));
    assert!(!plays_book("White", 34, 3));
}

#[test]
fn analysis_never_answers_from_a_book() {
    let folder = Folder::new();
    for request in [
        "go infinite;stop",
        "go;stop",
        "analyze depth 1",
        "go mate 1",
        "go depth 1 searchmoves a2a3",
        "setoption name MultiPV value 2;go depth 1",
        "setoption name UCI_AnalyseMode value true;go depth 1",
    ] {
        let said = folder.talk(&format!("{OWN_BOOK};{request}"));
        assert!(!said.contains("book move") && said.contains("bestmove"), "{request}: {said}");
    }
}

#[test]
fn the_way_back_into_the_book_is_not_taken_past_a_free_piece() {
    let folder = Folder::new();
    folder.command("book build - -o b.zbook").write_stdin("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 0-1").assert().success();
    let said = folder.talk(&format!("{OWN_BOOK};position startpos moves e4 e5 Nf3 a6 Bb5;go depth 3"));
    assert!(said.contains("bestmove a6b5"), "{said}");
}

#[test]
fn finished_games_are_learned_under_both_protocols_and_others_are_not() {
    let folder = Folder::new();
    let a_queen_up = "position startpos moves e4 e5 Nf3 Qh4 Nxh4";
    for (script, totals) in [
        (format!("{LEARNING};ucinewgame;go depth 1;ucinewgame;{a_queen_up} d6;go depth 1"), [0, 0, 0]),
        (format!("{LEARNING};position startpos moves f3 e5 g4;go depth 2;ucinewgame"), [0, 0, 1]),
        (format!("{LEARNING};position startpos moves f3 e5;go depth 10 searchmoves g4"), [0, 0, 2]),
        (format!("{LEARNING};{a_queen_up};go depth 2 searchmoves d6;{a_queen_up} d6 Nf3;go depth 2"), [1, 0, 2]),
        (format!("{LEARNING};position startpos moves f3 e5 g4;go depth 2;result 1/2-1/2"), [1, 1, 2]),
        ("xboard;option Book File=new.zbook;option Book Learning=1;new;force;e4;result 1-0 {}".to_owned(), [2, 1, 2]),
        ("xboard;option Book File=new.zbook;option Book Learning=1;new;force;e4;result * {}".to_owned(), [2, 1, 2]),
    ] {
        folder.talk(&script);
        assert_eq!(folder.totals("new.zbook"), totals, "{script}");
    }
}

#[test]
fn engines_in_a_match_all_learn_into_one_book() {
    let folder = Folder::new();
    let program = shlex::try_quote(env!("CARGO_BIN_EXE_zeitnot")).unwrap();
    let engines = format!("-engine name=A -engine name=B cmd={program} -engine name=C cmd={program} proto=xboard");
    let each = "-each depth=1 option.OwnBook=true 'option.Book File=b.zbook' 'option.Book Learning=true'";
    folder.run(&format!("match {engines} {each} -rounds 1 -maxmoves 4 -concurrency 2 -force-concurrency"), 0);
    // Six draws, each learned by both of its players.
    assert_eq!(folder.totals("b.zbook"), [1, 12, 2]);
}

#[test]
fn a_match_takes_openings_from_a_book_and_refuses_an_engines_missing_one() {
    let folder = Folder::new();
    let contest = "match -engine name=A -engine name=B -rounds 1 -maxmoves 3 -each depth=1";
    folder.run(&format!("{contest} -openings file=b.zbook -pgnout file=out.pgn"), 0);
    assert_eq!(fs::read_to_string(folder.0.path().join("out.pgn")).unwrap().matches("1. a3").count(), 2);
    let failed = folder.command(&format!("{contest} option.OwnBook=true 'option.Book File=absent'")).assert().failure();
    assert!(String::from_utf8_lossy(&failed.get_output().stderr).contains("absent: cannot open it"));
}

#[test]
#[ignore = "needs python-chess, polyglot and ZEITNOT_CORPUS"]
fn peer_corpus_books_agree_with_python_chess_and_polyglot() {
    let folder = Folder::new();
    let games = Path::new(&std::env::var_os("ZEITNOT_CORPUS").unwrap()).join("games/world-blitz-2017.pgn");
    fs::copy(games, folder.0.path().join("games.pgn")).unwrap();
    for book in ["ours.bin", "ours.txt"] {
        folder.run(&format!("book build games.pgn -o {book} --max-ply 16"), 0);
    }
    let theirs = "make-book -pgn games.pgn -bin theirs.bin -max-ply 16 -min-game 1".split(' ');
    assert!(Command::new("polyglot").args(theirs).current_dir(&folder.0).output().unwrap().status.success());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/python_chess_book.py");
    assert!(Command::new("python3").arg(script).current_dir(&folder.0).status().unwrap().success());
}
