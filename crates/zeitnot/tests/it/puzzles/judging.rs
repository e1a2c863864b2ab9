//! Answers that only an engine can judge.

use zeitnot_engine::Builtin;
use zeitnot_formats::Input;
use zeitnot_formats::epd::read_move;
use zeitnot_lookup::{Tablebase, Wdl};
use zeitnot_protocol::Control;
use zeitnot_puzzles::{Examiner, Filter, Judgement, Puzzle, Settings, read_puzzles, sans};
use zeitnot_rules::{Board, Color, Fen, Move, Piece, Square, UciMove, Variant};

use super::{FORK, SEVEN_KEYS};

/// The judgement of a first move, with a refutation's first move in words.
fn judge(record: &str, answer: &str) -> Result<Judgement, String> {
    let puzzle = read(record);
    let answer = read_move(answer, &puzzle.position).unwrap();
    match judgement(&puzzle, answer) {
        Judgement::Wrong { refutation } => {
            Err(sans(&puzzle.position.after(answer), &refutation).into_iter().take(1).collect())
        }
        judgement => Ok(judgement),
    }
}

fn read(record: &str) -> Puzzle {
    read_puzzles(Input::from_text("set", record), Filter::default(), drop).next().unwrap().unwrap()
}

fn judgement(puzzle: &Puzzle, answer: Move) -> Judgement {
    let (mut engine, control) = (Builtin::new(), Control::default());
    Examiner::new(&mut engine, Settings::nodes(30_000), &control).judge(puzzle, &[], answer).unwrap()
}

#[test]
fn a_slower_sure_win_is_good_and_a_lost_win_is_wrong() {
    let record = format!("{SEVEN_KEYS} pv Rf2 Kh8 Rf8#;");
    assert_eq!(judge(&record, "Ra1"), Ok(Judgement::Good));
    assert_eq!(judge(&record, "Rf8+"), Err("Kxf8".into()));
    assert!(judge(&format!("{FORK} pv Nc7+ Kd7 Nxa8;"), "h3").is_err());
}

#[test]
fn only_mate_solves_a_mate_whatever_the_set_says() {
    assert_eq!(judge("6k1/5ppp/8/8/8/8/8/Q5K1 w - - dm 1; bm Qa7;", "Qa7"), Ok(Judgement::Good));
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

/// By the endgame tables, Kc4, Kd4 and Ke4 all win, and Kc3 draws.
#[test]
fn a_win_that_a_short_search_does_not_see_is_not_called_wrong() {
    for given in ["Kc4", "Kd4", "Ke4"] {
        let record = format!("8/8/3k4/8/8/3K4/3P4/8 w - - bm {given};");
        for answer in ["Kc4", "Kd4", "Ke4"] {
            assert_eq!(judge(&record, answer), Ok(Judgement::Solved), "{answer} for {given}");
        }
        assert!(judge(&record, "Kc3").is_err());
    }
}

/// Endings of those men in which White wins, but with only a few moves: each with those, and with the others.
fn narrow_wins(tables: &Tablebase, men: &str) -> impl Iterator<Item = (String, Vec<Move>, Vec<Move>)> {
    (0_u32..).filter_map(move |number| {
        let (mut board, lots) = (Board::empty(), *blake3::hash(&number.to_le_bytes()).as_bytes());
        for (letter, lot) in men.chars().zip(lots) {
            board.set(Square::new(lot % 8, lot / 8 % 8)?, Piece::from_letter(letter));
        }
        let (position, _) = Fen::from_board(board, Color::White).to_position(Variant::Chess).ok()?;
        let wins = |&played: &Move| tables.wdl(&position.after(played)).unwrap() == Some(Wdl::Loss);
        let (right, wrong): (Vec<_>, Vec<_>) = position.legal_moves().into_iter().partition(wins);
        let is_whole = position.board().occupied().count() as usize == men.len();
        (is_whole && (2..=3).contains(&right.len()) && !wrong.is_empty()).then(|| (position.to_string(), right, wrong))
    })
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_tables_uphold_each_verdict_on_a_move_in_an_ending() {
    let corpus = std::env::var_os("ZEITNOT_CORPUS").expect("ZEITNOT_CORPUS names the data");
    let tables = Tablebase::open(std::path::Path::new(&corpus).join("syzygy")).unwrap();
    let mut unclear = 0;
    for men in ["KPk", "KPkp", "KRkp", "KBPk", "KQkp"] {
        for (fen, right, wrong) in narrow_wins(&tables, men).take(12) {
            let puzzle = read(&format!("{fen} bm {};", UciMove::from_move(right[0], Variant::Chess)));
            let [kept, given_away] = [right[1], wrong[0]].map(|answer| judgement(&puzzle, answer));
            unclear += [&kept, &given_away].into_iter().filter(|&it| *it == Judgement::Unclear).count();
            assert!(!matches!(kept, Judgement::Wrong { .. }), "{:?} wins in {fen}", right[1]);
            assert!(matches!(given_away, Judgement::Wrong { .. } | Judgement::Unclear), "{:?} in {fen}", wrong[0]);
        }
    }
    assert!(unclear <= 6, "{unclear} of 120 moves have no verdict");
}
