//! Books that learn, with several writers and with writes that were cut off.

use std::fs;
use std::path::Path;

use zeitnot_lookup::book::{Book, Form, learn};
use zeitnot_rules::Outcome;

use crate::books::{BLACK, DRAW, WHITE, build, offers, read};
use crate::{game, start};

fn add(path: &Path, moves: &str, outcome: Option<Outcome>) {
    learn(path, &game(start(), moves), outcome.unwrap()).unwrap();
}

#[test]
fn a_result_is_added_and_a_new_move_that_only_lost_is_never_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b.zbook");
    fs::write(&path, build(Form::Native, &[("e4 e5", WHITE)])).unwrap();
    let mut book = Book::open(&path).unwrap();
    add(&path, "e4 e5 Ke2", BLACK);
    book.refresh(&path).unwrap();
    add(&path, "e4 e5 Nf3", DRAW);
    for _ in 0..2 {
        book.refresh(&path).unwrap();
        assert_eq!(offers(&book, ""), ["e4 1-1-1 x3"]);
        assert_eq!(offers(&book, "e4 e5"), ["Nf3 0-1-0 x1", "Ke2 0-0-1 x0"]);
    }
    fs::write(&path, build(Form::Native, &[("d4", DRAW)])).unwrap();
    book.refresh(&path).unwrap();
    assert_eq!(offers(&book, ""), ["d4 0-1-0 x1"]);
}

#[test]
fn writers_at_once_lose_nothing_even_in_a_book_that_is_not_there_yet() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("b.zbook");
    std::thread::scope(|scope| {
        for outcome in [WHITE, WHITE, DRAW, BLACK] {
            scope.spawn(move || (0..25).for_each(|_| add(path, "e4", outcome)));
        }
    });
    assert_eq!(offers(&Book::open(path).unwrap(), ""), ["e4 50-25-25 x125"]);
}

#[test]
fn a_write_cut_off_at_any_byte_costs_only_its_own_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b.zbook");
    add(&path, "e4", WHITE);
    let before = fs::read(&path).unwrap().len();
    add(&path, "e4", BLACK);
    let whole = fs::read(&path).unwrap();
    let unwritten = [&whole[..before], &vec![0; whole.len() - before]].concat();
    for torn in (before..whole.len()).map(|length| &whole[..length]).chain([&unwritten[..]]) {
        assert_eq!(offers(&read(torn), ""), ["e4 1-0-0 x2"]);
        fs::write(&path, torn).unwrap();
        add(&path, "e4", DRAW);
        assert_eq!(offers(&Book::open(&path).unwrap(), ""), ["e4 1-1-0 x3"]);
    }
    for length in 0..before {
        fs::write(&path, &whole[..length]).unwrap();
        add(&path, "e4", DRAW);
        assert_eq!(offers(&Book::open(&path).unwrap(), ""), ["e4 0-1-0 x1"]);
    }
    let mut damaged = whole;
    damaged[before - 9] ^= 1;
    assert!(Book::from_reader("b", &damaged[..]).unwrap_err().to_string().contains("damaged in learned game 1"));
}

#[test]
fn a_file_that_cannot_learn_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book");
    for bytes in [build(Form::Text, &[("e4", DRAW)]), build(Form::Polyglot, &[("e4", DRAW)]), b"notes".to_vec()] {
        fs::write(&path, &bytes).unwrap();
        let error = learn(&path, &game(start(), "e4"), Outcome::Draw).unwrap_err();
        assert!(error.to_string().contains("only Zeitnot's own form can"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
