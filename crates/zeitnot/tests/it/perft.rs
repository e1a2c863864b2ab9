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
    run.code(1).stderr("error: --fen: Black is in check, but it is White's move\n");
}

#[test]
fn impossible_castling_rights_are_dropped_with_a_warning() {
    let run = zeitnot().args(["perft", "1", "--fen", "6k1/5ppp/8/8/8/8/5PPP/R5K1 w KQkq -"]).assert().success();
    assert_eq!(String::from_utf8_lossy(&run.get_output().stderr).matches("warning: dropped").count(), 4);
    run.stdout("20\n");
}
