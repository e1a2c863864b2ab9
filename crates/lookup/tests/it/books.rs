//! Books of positions: building them, and their own form and text form.

use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_lookup::book::{Book, Builder, Filter, Form, Results};
use zeitnot_rules::{Color, Game, Outcome, San};

use crate::{game, position, start};

pub const WHITE: Option<Outcome> = Some(Outcome::Win(Color::White));
pub const BLACK: Option<Outcome> = Some(Outcome::Win(Color::Black));
pub const DRAW: Option<Outcome> = Some(Outcome::Draw);
const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -";

fn written(builder: Builder, filter: Filter) -> Vec<u8> {
    let mut bytes = Vec::new();
    builder.write(&filter, &mut bytes).unwrap();
    bytes
}

fn builder(form: Form, most: usize, games: &[(&str, Option<Outcome>)]) -> Builder {
    let mut builder = Builder::new(form, most);
    for &(moves, outcome) in games {
        builder.add_game(&start(), game(start(), moves).moves().iter().copied(), outcome);
    }
    builder
}

pub fn build(form: Form, games: &[(&str, Option<Outcome>)]) -> Vec<u8> {
    written(builder(form, usize::MAX, games), Filter::default())
}

pub fn read(bytes: &[u8]) -> Book {
    Book::from_reader("book", bytes).unwrap()
}

fn convert(bytes: &[u8], form: Form) -> Vec<u8> {
    let mut builder = Builder::new(form, usize::MAX);
    assert_eq!(builder.add_book(&read(bytes)), 0);
    written(builder, Filter { keeps_unknown: true, ..Filter::default() })
}

/// Each move as `e4 2-1-0 x5`: its results, if there are any, and its weight.
pub fn offers(book: &Book, moves: &str) -> Vec<String> {
    let now = game(start(), moves);
    let results = |it: Results| format!(" {}-{}-{}", it.white_wins, it.draws, it.black_wins);
    let moves = book.moves(&now).into_iter().map(|it| {
        format!(
            "{}{} x{}",
            San::from_move(it.played, now.position()),
            it.results.map_or(String::new(), results),
            it.weight
        )
    });
    moves.collect()
}

#[test]
fn transpositions_share_results_and_a_repeated_position_counts_once() {
    let games = [("d4 Nf6 c4 e6", WHITE), ("c4 e6 d4 Nf6", DRAW), ("Nf3 Nf6 Ng1 Ng8 Nf3", BLACK)];
    let book = read(&build(Form::Native, &games));
    assert_eq!(offers(&book, ""), ["d4 1-0-0 x2", "Nf3 0-0-1 x1", "c4 0-1-0 x1"]);
    assert_eq!(offers(&book, "c4 Nf6 d4"), ["e6 1-1-0 x1"]);
    assert_eq!(offers(&book, "Nf3 Nf6 Ng1"), ["Ng8 0-0-1 x0"]);
}

#[test]
fn each_filter_judges_the_side_that_moved() {
    let games = [("e4 e5", WHITE), ("e4 c5", BLACK), ("d4 d5", DRAW), ("c4", None)];
    let kept = |filter| {
        let book = read(&written(builder(Form::Native, 99, &games), filter));
        let offers = ["", "e4", "d4"].into_iter().flat_map(|moves| offers(&book, moves));
        offers.map(|offer| offer[..2].to_owned()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(kept(Filter::default()), "e4 d4 c5 e5 d5");
    assert_eq!(kept(Filter { least_results: 2, ..Filter::default() }), "e4");
    assert_eq!(kept(Filter { least_wins: [50.0, 0.0], ..Filter::default() }), "e4 c5 e5 d5");
    assert_eq!(kept(Filter { least_wins: [50.1, 1.0], ..Filter::default() }), "c5");
    assert_eq!(kept(Filter { least_results: 2, least_wins: [50.0; 2], keeps_unknown: true }), "e4 c4");
}

#[test]
fn a_full_builder_goes_on_counting_the_positions_that_it_has() {
    let builder = builder(Form::Native, 2, &[("e4 e5 Nf3", WHITE), ("d4", WHITE), ("e4 c5", DRAW)]);
    assert_eq!((builder.examined(), builder.unique(), builder.has_overflowed()), (6, 2, true));
    assert_eq!(offers(&read(&written(builder, Filter::default())), ""), ["e4 1-1-0 x3"]);
}

#[test]
fn random_games_are_counted_as_their_fens_are_in_every_form() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut builders = [Form::Native, Form::Text, Form::Polyglot].map(|form| Builder::new(form, usize::MAX));
    let (mut expected, mut games) = (HashMap::<String, [u32; 3]>::new(), Vec::new());
    let starts = [start(), position("r3k2r/1P3ppp/8/4P3/3p4/8/PPP3p1/R3K2R w KQkq -")];
    for _ in 0..60 {
        let (mut game, result) = (Game::new(starts.choose(&mut rng).unwrap().clone()), rng.random_range(0..3));
        while game.moves().len() < 24
            && let Some(&played) = game.position().legal_moves().choose(&mut rng)
            && game.positions().iter().all(|earlier| earlier.key() != game.position().after(played).key())
        {
            game.play(played);
            let fen = game.position().to_string();
            expected.entry(fen.rsplitn(3, ' ').last().unwrap().to_owned()).or_default()[result] += 1;
        }
        for builder in &mut builders {
            builder.add_game(game.start(), game.moves().iter().copied(), [WHITE, DRAW, BLACK][result]);
        }
        games.push(game);
    }
    let [native, text, polyglot] = builders.map(|builder| written(builder, Filter::default()));
    let mut lines: Vec<String> = String::from_utf8_lossy(&text).lines().skip(2).map(str::to_owned).collect();
    let mut expected: Vec<_> =
        expected.iter().map(|(fen, [won, drawn, lost])| format!("{fen}  {won} {drawn} {lost}")).collect();
    lines.sort();
    expected.sort();
    assert_eq!(lines, expected);
    assert!(convert(&text, Form::Native) == native && convert(&native, Form::Text) == text);
    let polyglot = read(&polyglot);
    for mut game in games {
        while let Some(played) = game.undo() {
            assert!(polyglot.moves(&game).iter().any(|offer| offer.played == played), "{}", game.position());
        }
    }
}

#[test]
fn polyglot_keeps_its_weights_when_read_in_and_has_no_results() {
    let games = [("e4 e5 Nf3", WHITE), ("e4 c5", DRAW), ("d4", BLACK)];
    let polyglot = build(Form::Polyglot, &games);
    assert_eq!(offers(&read(&polyglot), ""), ["e4 x3", "d4 x1"]);
    assert_eq!(convert(&polyglot, Form::Polyglot), polyglot);
    assert_eq!(convert(&build(Form::Native, &games), Form::Polyglot), polyglot);
    assert_eq!(offers(&read(&convert(&polyglot, Form::Text)), "e4 e5"), ["Nf3 0-0-0 x1"]);
}

#[test]
fn weights_too_large_for_polyglot_keep_their_proportion() {
    let text = format!("{AFTER_E4} 90000 0 0\n{} 30000 0 0", game(start(), "d4").position());
    assert_eq!(offers(&read(&convert(text.as_bytes(), Form::Polyglot)), ""), ["e4 x60000", "d4 x20000"]);
}

#[test]
fn text_is_read_as_people_save_it() {
    let utf16 = format!("\u{feff}{AFTER_E4} 3 2 1\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}# mine\r\n\r\n  {AFTER_E4} 0 1\t3\t2\t1 # best by test"),
        format!("\"{AFTER_E4}\",3,2,1\n"),
        format!("{AFTER_E4};3;2;1;;\n"),
        format!("{} 1 2 0\n{AFTER_E4} 2 0 1", AFTER_E4.replace(" -", " e3")),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(offers(&read(&bytes), ""), ["e4 3-2-1 x8"], "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_bad_line_of_text_is_named() {
    for (line, expected) in [
        (format!("{AFTER_E4} 0 1"), "b.txt:2: write a FEN and then three counts"),
        (format!("{AFTER_E4} 1,234 2,345 3,456"), "b.txt:2: write a FEN and then three counts"),
        (format!("{AFTER_E4} 1 2 99999999999"), "b.txt:2: a count may be at most"),
        ("8/8/8/8/8/8/8/8 w - - 1 2 3".to_owned(), "b.txt:2: White has no king"),
        ("1 ".repeat(40_000), "b.txt:2: the line is longer than the limit of 64 KiB"),
        ("# Zeitnot book, format 2".to_owned(), "b.txt:2: the book has format 2"),
    ] {
        let error = Book::from_reader("b.txt", format!("#\n{line}\n").as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn any_damage_to_the_positions_is_refused() {
    let bytes = build(Form::Native, &[("e4 e5", WHITE)]);
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 1;
        assert!(Book::from_reader("b", &changed[..]).is_err(), "byte {index}");
        assert!(Book::from_reader("b", &bytes[..index]).is_err(), "{index} bytes");
    }
}

#[test]
fn books_of_format_1_still_open() {
    for bytes in [&include_bytes!("../fixtures/format-1.zbook")[..], include_bytes!("../fixtures/format-1.txt")] {
        let book = read(bytes);
        assert_eq!(offers(&book, ""), ["e4 1-1-1 x3", "d4 0-1-0 x1"]);
        assert_eq!(offers(&book, "e4 Nf6 e5"), ["d5 1-0-0 x1"]);
        assert_eq!(offers(&book, "e4 Nf6 e5 d5 exd6 exd6 Nf3 Be7 Be2"), ["O-O 1-0-0 x1"]);
        assert_eq!(offers(&book, "e4 c5"), ["Nf3 0-1-0 x1"]);
    }
}

#[test]
fn every_walk_of_the_main_lines_is_an_opening() {
    assert!((0..200).all(|seed| (5..=17).contains(&Book::main_lines().walk(start(), 99, seed).moves().len())));
    assert_eq!(
        offers(Book::main_lines(), "").iter().map(|offer| &offer[..2]).collect::<Vec<_>>(),
        ["e4", "d4", "Nf", "c4"]
    );
}

#[test]
fn a_polyglot_book_made_from_another_form_goes_on_after_a_double_step_beside_a_pinned_pawn() {
    let games = [("e4 e5 d4 exd4 e5 Qe7 Nf3 d5 Qxd4", WHITE)];
    let before = game(start(), "e4 e5 d4 exd4 e5 Qe7 Nf3 d5");
    for bytes in [build(Form::Polyglot, &games), convert(&build(Form::Native, &games), Form::Polyglot)] {
        let offers = read(&bytes).moves(&before);
        assert_eq!(
            offers.iter().map(|offer| San::from_move(offer.played, before.position()).to_string()).collect::<Vec<_>>(),
            ["Qxd4"]
        );
    }
}
