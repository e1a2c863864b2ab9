//! `zeitnot perft`.

use crate::zeitnot;

#[test]
fn the_count_stands_alone_on_the_last_line() {
    let output = zeitnot().args(["perft", "3", "--divide"]).assert().success().get_output().stdout.clone();
    let text = String::from_utf8(output).unwrap();
    assert!(text.contains("e2e4: 600\n"));
    assert_eq!(text.lines().last(), Some("8902"));
}

#[test]
fn a_position_that_cannot_be_played_says_why() {
    let run = zeitnot().args(["perft", "1", "--fen", "4k3/8/8/8/8/8/8/K3R3 w - -"]).assert();
    run.code(2).stderr("error: --fen: Black is in check, but it is White's move\n");
}

#[test]
fn impossible_castling_rights_are_dropped_with_a_warning() {
    let run = zeitnot().args(["perft", "1", "--fen", "6k1/5ppp/8/8/8/8/5PPP/R5K1 w KQkq -"]).assert().success();
    assert_eq!(String::from_utf8_lossy(&run.get_output().stderr).matches("warning: --fen: dropped").count(), 4);
    run.stdout("20\n");
}

#[test]
fn a_missing_king_is_an_error_except_in_kinglet() {
    let arguments = ["perft", "1", "--fen", "8/p7/8/8/8/8/P7/4K3 w - -"];
    zeitnot().args(arguments).assert().code(2).stdout("").stderr("error: --fen: Black has no king\n");
    zeitnot().args(arguments).args(["--variant", "kinglet"]).assert().success().stdout("7\n");
}

#[test]
fn a_position_that_no_game_reaches_is_accepted() {
    for (fen, count) in [("4k3/8/8/8/8/PPPPPPPP/PPPPPPPP/4K3 w", "10\n"), ("4r1k1/8/8/b7/7b/8/8/4K3 w", "2\n")] {
        zeitnot().args(["perft", "1", "--fen", fen]).assert().success().stdout(count).stderr("");
    }
}

#[test]
fn castling_files_imply_chess960() {
    let run = zeitnot().args(["perft", "1", "--divide", "--fen", "4k3/8/8/8/8/8/8/1K3R1R w F -"]).assert().stderr("");
    assert!(String::from_utf8_lossy(&run.get_output().stdout).contains("b1f1: 1\n"));
}

#[test]
fn an_unknown_variant_is_wrong_usage() {
    let run = zeitnot().args(["perft", "1", "--variant", "atomic"]).assert().code(2);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("shatranj-rival"));
}

#[test]
fn the_portable_path_counts_the_same() {
    zeitnot().args(["perft", "4"]).env("ZEITNOT_CPU", "portable").assert().success().stdout("197281\n");
}
