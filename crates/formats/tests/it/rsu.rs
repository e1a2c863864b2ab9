//! RSU test suites.

use zeitnot_formats::rsu::{self, Record};
use zeitnot_rules::{San, Variant};

use crate::{Reading, input};

const FEN: &str = "FEN: 4k3/8/8/8/8/8/8/R3K3/ w - -";

fn read(text: &str) -> Reading<String> {
    let describe = |record: Record| {
        let best = San::from_move(record.best.unwrap(), &record.position);
        format!("{:?} {:?} {best} {:?}", record.depth, record.time, record.score)
    };
    let mut warnings = Vec::new();
    let all = rsu::Reader::new(input(text), Variant::Chess, |warning| warnings.push(warning));
    Reading::of(all.map(|record| record.map(describe)).collect(), warnings)
}

#[test]
fn settings_come_in_any_order_and_keep_their_values() {
    let text = format!(
        "; first\nMove Ra8\n{FEN}\n\nScore 050 Time 10s Move a1a7 Depth 6\n{FEN}\n; Depth 1\nmove Kd2 TIME 0.5\n{FEN}\n\
         Score: -20, Depth: 9 {FEN}"
    );
    let expected = [
        "None None Ra8+ None",
        "Some(6) Some(10s) Ra7 Some(50)",
        "Some(6) Some(500ms) Kd2 Some(50)",
        "Some(9) Some(500ms) Kd2 Some(-20)",
    ];
    assert_eq!(read(&text).clean(), expected);
}

#[test]
fn a_bad_line_costs_only_its_own_position() {
    for (bad, error) in [
        ("Dept 3 Score 7", "f:3: \"Dept\" is no setting; they are Depth, Time, Move and Score"),
        ("Depth x Score 7", "f:3: the depth is \"x\"; write a whole number from 1"),
        ("Score 7 Time inf", "f:3: the time is \"inf\"; write seconds, such as 5 or 0.5s"),
        ("Score 7 Move Rb2", "f:4: Move \"Rb2\" is illegal: the piece cannot get there"),
    ] {
        let read = read(&format!("Move Ra2\n{FEN}\n{bad}\n{FEN}\nMove Ra3\n{FEN}"));
        assert_eq!(read.good, ["None None Ra2 None", "None None Ra3 Some(7)"]);
        assert_eq!(read.errors, [error]);
    }
}

#[test]
fn a_title_is_a_warning_and_settings_with_no_position_an_error() {
    let read = read(&format!("Rook endings\nMove Ra2\n{FEN}\nMove Ra3\n"));
    assert_eq!(read.warnings, ["f:1: skipped \"Rook endings\", which holds no setting"]);
    assert_eq!(read.errors, ["f:4: no FEN: line follows these settings"]);
}

#[test]
fn only_settings_tell_a_suite_from_a_list_of_fens() {
    assert!(rsu::sniff(&mut input(format!("Title\n; a/b/c/d\nDepth 3\n{FEN}"))));
    assert!(!rsu::sniff(&mut input(format!("; Depth 3\n{FEN} bm Ra2;\n{FEN}"))));
}
