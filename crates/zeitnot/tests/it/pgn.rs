//! `zeitnot pgn`.

use crate::zeitnot;

const THREE: &str =
    "[Event \"One\"]\n1. d4 *\n[Event \"Two\"]\n[White \"Tal\"]\n1. e4 e5\n2. Ke3 *\n[Event \"Three\"]\n1. Sf3 *\n";

#[test]
fn a_bad_game_is_reported_and_the_others_are_written() {
    let run = zeitnot().args(["pgn", "-"]).write_stdin(THREE).assert().code(1);
    let text = String::from_utf8(run.get_output().stdout.clone()).unwrap();
    assert!(text.contains("\n1. d4 *\n") && text.contains("\n1. Nf3 *\n") && !text.contains("Two"));
    run.stderr("error: stdin:6: game 2 (Tal - ?), move 2: \"Ke3\" is illegal: the piece cannot get there\n");
}

#[test]
fn a_missing_file_does_not_stop_the_next() {
    let run = zeitnot().args(["pgn", "absent.pgn", "-", "--notation", "uci"]).write_stdin("1.Nf3").assert().code(1);
    assert!(run.get_output().stdout.ends_with(b"\n1. g1f3 *\n\n"));
    assert!(run.get_output().stderr.starts_with(b"error: absent.pgn: cannot open it"));
}

#[test]
fn a_file_gets_what_stdout_would_but_is_not_emptied() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &[&str], games| {
        zeitnot().current_dir(&folder).args(["pgn", "-"]).args(flags).write_stdin(games).assert()
    };
    run(&["-o", "clean.pgn"], THREE).code(1).stdout("");
    run(&["-o", "clean.pgn"], "").code(1);
    run(&[], THREE).stdout(std::fs::read(folder.path().join("clean.pgn")).unwrap());
    run(&["-o", "-"], THREE).code(2);
    assert!(!folder.path().join("-").exists());
}

#[test]
fn a_warning_is_no_failure() {
    let run = zeitnot().args(["pgn", "-"]).write_stdin("My games\n1. e4 *").assert().success();
    run.stderr("warning: stdin:1: skipped text outside any game: \"My games\"\n");
    zeitnot().args(["pgn", "-"]).assert().success().stderr("warning: stdin: the file holds no game\n");
}
