//! RSU test suites.

use zeitnot_analysis::suite::Exercise;
use zeitnot_compat::rsu;
use zeitnot_formats::epd::read_move;
use zeitnot_protocol::Limits;
use zeitnot_protocol::Score::{Centipawns, Mate};
use zeitnot_rules::{San, Variant};

use crate::input;

const FEN: &str = "FEN: 4k3/8/8/8/8/8/8/R3K3/ w - -";

#[derive(Default)]
struct Reading {
    good: Vec<String>,
    errors: Vec<String>,
    warnings: Vec<String>,
}

fn read(text: &str) -> Reading {
    let mut read = Reading::default();
    for exercise in rsu::Reader::new(input(text), Variant::Chess, |warning| read.warnings.push(warning.to_string())) {
        match exercise {
            Ok(Exercise { position, best, limits, least_score, .. }) => {
                let (best, limits) = (San::from_move(best[0], &position), limits.unwrap_or_default());
                read.good.push(format!("{:?} {:?} {best} {least_score:?}", limits.depth, limits.move_time));
            }
            Err(problem) => read.errors.push(problem.to_string()),
        }
    }
    read
}

#[test]
fn a_position_needs_its_move_and_its_score() {
    let text = format!("Depth 4 Move Ra8 Score 050\n{FEN}");
    let exercise = rsu::Reader::new(input(text), Variant::Chess, drop).next().unwrap().unwrap();
    assert_eq!(exercise.limits, Some(Limits::depth(4)));
    let answers =
        [("Ra8", Centipawns(50)), ("Ra8", Mate(9)), ("Ra8", Centipawns(49)), ("Ra8", Mate(-9)), ("Ra7", Mate(1))];
    let solved =
        answers.map(|(best, score)| exercise.is_solved_by(read_move(best, &exercise.position).unwrap(), Some(score)));
    assert_eq!(solved, [true, true, false, false, false]);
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
    let read = read(&text);
    assert_eq!(read.good, expected);
    assert_eq!((read.errors, read.warnings), (vec![], vec![]));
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
