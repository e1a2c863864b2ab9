//! Answers that only an engine can judge.

use zeitnot_engine::Builtin;
use zeitnot_formats::Input;
use zeitnot_formats::epd::read_move;
use zeitnot_protocol::Control;
use zeitnot_puzzles::{Examiner, Filter, Judgement, Settings, read_puzzles, sans};

use super::{FORK, SEVEN_KEYS};

/// The judgement of a first move, with a refutation's first move in words.
fn judge(record: &str, answer: &str) -> Result<Judgement, String> {
    let puzzle = read_puzzles(Input::from_text("set", record), Filter::default(), drop).next().unwrap().unwrap();
    let (answer, mut engine, control) =
        (read_move(answer, &puzzle.position).unwrap(), Builtin::new(), Control::default());
    match Examiner::new(&mut engine, Settings::nodes(30_000), &control).judge(&puzzle, &[], answer).unwrap() {
        Judgement::Wrong { refutation } => {
            Err(sans(&puzzle.position.after(answer), &refutation).into_iter().take(1).collect())
        }
        judgement => Ok(judgement),
    }
}

#[test]
fn a_slower_sure_win_is_good_and_a_lost_win_is_wrong() {
    let record = format!("{SEVEN_KEYS} pv Rf2 Kh8 Rf8#;");
    assert_eq!(judge(&record, "Ra1"), Ok(Judgement::Good));
    assert_eq!(judge(&record, "Rf8+"), Err("Kxf8".into()));
    assert!(judge(&format!("{FORK} pv Nc7+ Kd7 Nxa8;"), "h3").is_err());
}

#[test]
fn stalemate_is_wrong_and_has_no_refutation() {
    assert_eq!(judge("7k/8/6K1/8/8/8/8/5Q2 w - - bm Qf8#;", "Qf7"), Err(String::new()));
}

#[test]
fn a_gain_as_good_as_the_sets_is_right_and_so_is_a_mate_that_the_set_overlooked() {
    assert_eq!(judge("6k1/5ppp/8/3q4/8/2N1N3/5PPP/6K1 w - - bm Ncxd5;", "Nexd5"), Ok(Judgement::Solved));
    assert_eq!(judge("6k1/5ppp/8/8/8/8/8/R2n2K1 w - - bm Rxd1;", "Ra8#"), Ok(Judgement::Solved));
}
