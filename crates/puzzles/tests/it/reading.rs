//! Sets as we, other programs and spreadsheets write them.

use zeitnot_formats::Input;
use zeitnot_puzzles::{Filter, Goal, Heading, Puzzle, Theme, numbered, read_puzzles};

use crate::puzzles;

const FORMAT_1: &str = include_str!("../fixtures/format-1.pgn");
const HEADER: &str = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";
const ROWS: &str = "one,6k1/r4ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 20,a7a6 d1d8,650,80,90,100,mate mateIn1,game one,\n\
    two,1r2k3/8/8/3N4/8/8/6PP/4K3 b - - 0 9,b8a8 d5c7 e8d7 c7a8,1200,80,90,100,fork quietMove,,\n";

fn lines(puzzle: &Puzzle) -> Vec<String> {
    puzzle.lines().iter().map(|line| numbered(&puzzle.position, line, 0)).collect()
}

fn errors(text: &str) -> Vec<String> {
    let read = read_puzzles(Input::from_text("set", text), Filter::default(), drop);
    read.filter_map(Result::err).map(|error| error.to_string()).collect()
}

#[test]
fn a_set_in_format_1_opens_and_is_written_the_same() {
    let set = puzzles(FORMAT_1);
    assert_eq!(
        set.iter().map(|it| (it.goal, it.rating)).collect::<Vec<_>>(),
        [(Goal::Mate(1), 650), (Goal::Win, 1200)]
    );
    assert_eq!(lines(&set[0]), ["1. Rd8#", "1. Rc8#"]);
    let heading = Heading { title: "Two \"easy\" ones".into(), date: "2025.01.31".into() };
    assert_eq!(
        (1..).zip(&set).map(|(number, it)| it.to_pgn(&heading, number).to_string()).collect::<String>(),
        FORMAT_1
    );
    assert!(errors(&FORMAT_1.replace("Format \"1\"", "Format \"3\""))[0].contains("needs a later Zeitnot"));
}

#[test]
fn a_row_of_lichess_starts_after_the_opponents_move_and_any_mate_is_right() {
    assert_eq!(puzzles(&format!("{HEADER}\n{ROWS}")), puzzles(FORMAT_1));
}

#[test]
fn a_set_in_format_2_keeps_its_tasks_and_a_later_one_is_refused() {
    let text = include_str!("../fixtures/format-2.pgn");
    let set = puzzles(text);
    assert_eq!(set.iter().map(|puzzle| puzzle.goal).collect::<Vec<_>>(), [Goal::Material, Goal::Save, Goal::StopMate]);
    assert_eq!(lines(&set[1]).len(), 5);
    assert_eq!(puzzles(&set[1].to_epd().to_string())[0].lines(), set[1].lines());
    assert!(
        errors(&text.replace("Format \"2\"", "Format \"3\""))[0].ends_with("format 3, which needs a later Zeitnot")
    );
}

#[test]
fn a_table_reads_the_same_however_a_spreadsheet_saved_it() {
    let whole = format!("{HEADER}\n{ROWS}");
    let each_row = |change: &dyn Fn(Vec<&str>) -> String| {
        whole.lines().map(|row| change(row.split(',').collect()) + "\n").collect::<String>()
    };
    for text in [
        ROWS.to_owned(),
        whole.replace(",Rating,", ",Elo,").replace("PuzzleId", "ID"),
        whole.replace("fork quietMove", "\"fork\nquietMove\"").replace("game one,", "game one,\"a\n\n\"\"b\"\"\nc\""),
        whole.replace("game one,", "game one,\"never closed").replace("quietMove,,", "quietMove,,\"nor this"),
        whole.replace(',', ";").replace("1200", "1.200"),
        whole.replace("1200", "1.20E+03").replace("650", "650.000"),
        whole.replace(',', ";").replace("1200", "1,2e3"),
        whole.replace(',', "\t").replace('\n', "\r\n"),
        format!("My puzzles\n,,,\n{whole},,,\n{HEADER}\n"),
        each_row(&|cells| format!("\"{}\"", cells.join("\",\""))).replace("1200", "1,200"),
        each_row(&|cells| cells.into_iter().rev().collect::<Vec<_>>().join(",")),
    ] {
        assert_eq!(puzzles(&text), puzzles(&whole), "{text}");
    }
}

#[test]
fn a_bad_row_is_named_and_the_rest_are_read() {
    let text = format!("{HEADER}\n{}{ROWS}", ROWS.replace("650", "easy").replace("c7a8", "c7c8"));
    let errors = errors(&text);
    assert_eq!(errors[0], "set:2: the rating is \"easy\"; write a whole number");
    assert!(errors.len() == 2 && errors[1].starts_with("set:3: problem 2: \"c7c8\""), "{errors:?}");
    assert_eq!(read_puzzles(Input::from_text("set", text), Filter::default(), drop).flatten().count(), 2);
}

#[test]
fn a_rating_that_is_no_whole_number_and_a_row_past_the_limit_are_refused() {
    for (cell, cause) in [
        ("6.505e2", "write a whole number"),
        ("-650", "write a whole number"),
        ("1e99", "write a whole number"),
        ("NaN", "write a whole number"),
        (&",".repeat(64 << 10), "longer than the limit of 64 KiB"),
    ] {
        let errors = errors(&format!("{HEADER}\n{}", ROWS.replace("650", cell)));
        assert!(matches!(&errors[..], [error] if error.starts_with("set:2: ") && error.ends_with(cause)), "{errors:?}");
    }
}

#[test]
fn a_filter_picks_the_same_from_every_format() {
    let named = |names: &[&str]| names.iter().map(|name| Theme::named(name)).collect::<Vec<_>>();
    for (themes, ratings, expected) in [
        (vec![named(&["fork", "mate in 1"])], None, &["one", "two"][..]),
        (vec![named(&["fork"]), named(&["quiet move"])], None, &["two"]),
        (vec![named(&["fork"]), named(&["mate"])], None, &[]),
        (vec![], Some(650..=1199), &["one"]),
    ] {
        for text in [ROWS, FORMAT_1] {
            let filter = Filter { themes: themes.clone(), ratings: ratings.clone() };
            let read = read_puzzles(Input::from_text("set", text), filter, drop);
            assert_eq!(read.map(|puzzle| puzzle.unwrap().id.unwrap()).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn tries_and_threats_in_a_books_notes_are_no_solutions() {
    let text = "[FEN \"6k1/8/6K1/8/8/8/8/5R2 w - - 0 1\"]\n\
        1. Rf2! (1. Ra1? Kf8 (1... Kh8 2. Ra8#)) (1. Kh6 Kh8 2. Rf8#) Kh8 (1... -- 2. Kh6) 2. Rf8# *";
    assert_eq!(lines(&puzzles(text)[0]), ["1. Rf2 Kh8 2. Rf8#", "1. Kh6 Kh8 2. Rf8#"]);
}

#[test]
fn a_line_that_opens_with_the_losers_move_is_posed_after_it() {
    let puzzle = puzzles("[FEN \"6k1/r4ppp/8/8/8/8/5PPP/3R2K1 b - - 0 20\"]\n20... Ra6 21. Rd8# *").remove(0);
    assert_eq!((lines(&puzzle), puzzle.last_move.unwrap().to_string()), (vec!["1. Rd8#".into()], "a7a6".into()));
}

#[test]
fn of_the_variations_of_a_whole_game_only_those_that_go_on_from_its_end_solve_it() {
    let text = "1. f3 (1. e4 e5 2. Ke2 Qh4) e5 2. g4 (2. g3 Qh4) (2. g4 Qh4#) *";
    assert_eq!(lines(&puzzles(text)[0]), ["1... Qh4#"]);
}

#[test]
fn a_tag_that_reads_like_a_header_makes_no_table() {
    assert_eq!(puzzles(&FORMAT_1.replace("2025.01.31", "with ids, FEN, moves, themes")), puzzles(FORMAT_1));
}

#[test]
fn a_board_full_of_queens_is_rated_without_playing_out_their_captures() {
    let puzzle = puzzles("kr6/rrQqQqQq/1QqQqQqQ/1qQqQqQq/1QqQqQq1/QqQqQq2/qQqQqQRR/6RK w - - bm Rh3;").remove(0);
    assert_eq!(lines(&puzzle), ["1. Rh3"]);
}

#[test]
fn a_position_without_a_solution_is_no_puzzle_yet() {
    assert_eq!(
        errors("6k1/8/6K1/8/8/8/8/5R2 w - -"),
        ["set:1: problem 1: it gives no solution; `zeitnot puzzles build` finds one"]
    );
}

#[test]
fn stray_text_after_a_solution_is_named() {
    let errors = errors("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - c0 \"Mate in 1\"; bm Ra8#; Суво");
    assert!(errors[0].contains("\"Суво\" is no operation"), "{errors:?}");
}
