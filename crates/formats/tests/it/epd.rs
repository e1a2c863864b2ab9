//! EPD, lists of FENs, and files of openings.

use zeitnot_formats::epd::{Reader, Record};
use zeitnot_formats::{OpeningOptions, read_openings};
use zeitnot_rules::{San, Variant};

use crate::{Reading, input};

const BOARD: &str = "r3k2r/8/8/8/8/8/8/R3K2R";

fn read(text: &str) -> Reading<Record> {
    let mut warnings = Vec::new();
    let all = Reader::new(input(text), |warning| warnings.push(warning)).collect();
    Reading::of(all, warnings)
}

fn record(text: &str) -> Record {
    read(text).clean().remove(0)
}

#[test]
fn loose_lines_read_like_a_clean_one() {
    for text in [
        format!("{BOARD} w KQkq - bm Rb1 O-O; id \"a; b\";"),
        format!("# comment\n\n; another\nFEN: {BOARD}/  w  QKqk  -  0 0 bm a1b1 e1g1; id \"a; b\""),
        format!("{BOARD} w KQkq - id \"a; b\"; bm Rbx1 + O-O"),
        format!("{BOARD} w KQkq - 0 1 ; bm Rb1, 0-0! ; id “a; b”\0\r\n\0"),
    ] {
        let record = record(&text);
        let best =
            record.moves("bm").unwrap().into_iter().map(|best| San::from_move(best, &record.position).to_string());
        assert_eq!(record.position.to_string(), format!("{BOARD} w KQkq - 0 1"));
        assert_eq!((best.collect::<Vec<_>>().join(" "), record.text("id").unwrap()), ("Rb1 O-O".into(), "a; b".into()));
    }
}

#[test]
fn a_move_that_fits_two_pieces_may_be_avoided_but_not_asked_for() {
    let record = record("4k3/8/8/8/8/8/4K3/R6R w - - bm Rb1; am Rb1;");
    assert_eq!(record.moves("am").unwrap().len(), 2);
    assert_eq!(record.moves("bm").unwrap_err(), "bm \"Rb1\" fits 2 moves; write Rab1 or Rhb1");
}

#[test]
fn a_mate_is_given_by_dm_or_by_bm() {
    for (operations, moves) in [("dm 3;", Some(3)), ("bm #3;", Some(3)), ("bm #-2", Some(-2)), ("bm Rb1", None)] {
        assert_eq!(record(&format!("{BOARD} w {operations}")).mate_in(), moves);
    }
}

#[test]
fn a_record_is_read_back_from_its_text() {
    let written = record(&format!("{BOARD} b Kq - 7 30 bm Rb8;")).with("c0", "say \"no\"; \\ twice");
    assert_eq!(record(&written.to_string()), written);
    for odd in ["; 20 400", "hmvc 5; hmvc 0"].map(|operations| record(&format!("{BOARD} w - - {operations}"))) {
        assert_eq!(record(&odd.to_string()), odd);
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_follow() {
    let read = read(&format!("Title\n{BOARD} x\n{BOARD} w - - id \"open\n{BOARD} w"));
    assert_eq!(read.warnings, ["f:1: skipped \"Title\", which is no position"]);
    assert_eq!(
        read.errors,
        ["f:2: the side to move is \"x\"; write w or b", "f:3: the quote before \"open\" is never closed"]
    );
    assert_eq!(read.good[0].line, 4);
}

#[test]
fn a_line_past_the_limit_is_refused_alone() {
    let read = read(&format!("{BOARD} w - - c0{}\n{BOARD} w", " a".repeat(32 << 10)));
    assert_eq!((read.errors, read.good.len()), (vec!["f:1: the line is longer than the limit of 64 KiB".into()], 1));
}

#[test]
fn castling_files_mean_chess960() {
    assert_eq!(record("1rk4r/8/8/8/8/8/8/1RK4R w HBhb -").position.variant(), Variant::Chess960);
}

#[test]
fn openings_are_told_apart_by_their_content_and_cut_to_length() {
    let plies = |text: &str| {
        let options = OpeningOptions { plies: Some(2), ..OpeningOptions::default() };
        read_openings(input(text), options, drop).map(|game| game.unwrap().moves().len()).collect::<Vec<_>>()
    };
    assert_eq!(plies("1. e4 e5 2. Nf3 * 1. d4 *"), [2, 1]);
    assert_eq!(plies(&format!("# book\n{BOARD} w")), [0]);
}
