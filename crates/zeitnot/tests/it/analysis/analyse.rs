//! `zeitnot analyse`, above all where the original goes wrong.

use super::{Folder, SCRIPT, assert_has, stderr, stdout};

fn analyse(pgn: &str, flags: &str) -> String {
    stdout(&Folder::new().command(&format!("analyse {flags}")).write_stdin(pgn).assert().success())
}

#[test]
fn a_promotion_that_stalemates_is_not_taken_for_the_one_that_mates() {
    // A queen stalemates, and a rook mates next move.
    let pgn = "[FEN \"8/5P1k/5K2/8/8/8/8/8 w - - 0 1\"]\nf7f8Q *";
    let xml = analyse(pgn, "--engine builtin --searchdepth 8 --variations 1");
    assert_has(&xml, "<played>f7f8q</played>\n<evaluation move = \"f7f8r\" value = \"mate 2\" />\n");
    assert_has(&xml, "<evaluation move = \"f7f8q\" value = \"0\" />\n</move>");
}

#[test]
fn whiteonly_keeps_the_other_moves_of_an_annotated_game() {
    assert_has(&analyse("1. e4 e5 *", &format!("{SCRIPT} --whiteonly --annotatePGN")), "e2e4 { 30 } \ne7e5 *\n");
    assert_has(&analyse("1. e4 Nf6 *", &format!("{SCRIPT} --blackonly --annotate")), "e2e4 g8f6 { -20 } \n*\n");
}

#[test]
fn a_tag_that_starts_with_fen_is_no_position() {
    let xml = analyse("[Event \"FENIX Open\"]\n1. e4 Nf6 *", "--engine ./engine --searchdepth 3 --bookdepth 1");
    assert_eq!((xml.matches("<played>").count(), xml.contains("<played>g8f6")), (1, true));
}

#[test]
fn a_bookdepth_tag_beats_the_flag_and_a_fen_tag_beats_both() {
    let fen = "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"]";
    for (tags, moves) in [("", 0), ("[BookDepth \"1\"]", 1), (&format!("[BookDepth \"1\"]{fen}"), 2)] {
        let xml = analyse(&format!("{tags}\n1. e4 Nf6 *"), "--engine ./engine --searchdepth 3");
        assert_eq!(xml.matches("<played>").count(), moves, "{tags}");
    }
}

#[test]
fn tags_stay_text_in_xml_and_in_pgn() {
    let tag = r#"[White "A & <B> \"C\""]"#;
    let pgn = format!("{tag}\n1. e4 *");
    let xml = analyse(&pgn, SCRIPT);
    assert_has(&xml, r#"value = "A &amp; &lt;B&gt; &quot;C&quot;""#);
    assert_has(&xml, r#"engine = "Two &lt;ply&gt;""#);
    assert_has(&analyse(&pgn, &format!("{SCRIPT} --annotatePGN")), tag);

    let folder = Folder::new();
    folder.write("a---b-", &pgn);
    assert_has(&folder.output(&format!("analyse {SCRIPT} a---b-")), "<!-- Processing a- - -b- -->");
}

#[test]
fn san_without_a_result_reads_like_long_moves_with_one() {
    assert_eq!(analyse("1. e4 Nf6", SCRIPT), analyse("e2e4 g8f6 *", SCRIPT));
    assert_has(&analyse("1. e4 Nf6", SCRIPT), "<moves>\ne2e4 g8f6 *\n</moves>");
}

#[test]
fn without_stockfish_our_engine_is_used_and_named() {
    let folder = Folder::new();
    let run = folder.command("analyse games.pgn --nodes 1 --bookdepth 0").env("PATH", "").assert().success();
    assert_has(&stderr(&run), "no stockfish on the PATH");
    assert_has(&stdout(&run), "engine = \"Zeitnot");
    assert_eq!(stdout(&run).matches("<played>").count(), 6);
}
