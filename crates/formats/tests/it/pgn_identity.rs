//! Which games are one game.

use zeitnot_formats::pgn::{GameId, Repeats};

use crate::{input, read_games};

fn game(white: &str, black: &str, round: &str, moves: &str) -> String {
    format!("[Date \"2024.03.09\"]\n[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves}\n\n")
}

fn repeats_in(files: &[&str]) -> u64 {
    let mut repeats = Repeats::default();
    for file in files {
        repeats.start_file();
        for game in read_games(input(file)).clean() {
            repeats.is_repeat(&game);
        }
    }
    repeats.count()
}

#[test]
fn a_rounds_games_come_again_in_the_events_file_however_that_spells_and_annotates_them() {
    let round = game("Réti, Richard", "Tal, M.", "1", "1. Nf3 d5 1-0") + &game("C", "D", "1", "1. e4 0-1");
    let event = round
        .replace("Réti, Richard", "RETI,RICHARD")
        .replace("d5", "{Quiet} d5! (1... c5)")
        .replace("2024.03.09", "2024-03-09")
        + &game("C", "Tal, M.", "2", "1. e4 0-1");
    assert_eq!([repeats_in(&[&round, &event]), repeats_in(&[&(round.clone() + &event)])], [2, 2]);
}

#[test]
fn a_game_that_differs_in_any_part_is_another() {
    let first = game("A", "B", "1", "1. Nf3 d5 1-0");
    for (old, new) in [
        ("\"A\"", "\"C\""),
        ("\"B\"", "\"C\""),
        ("03.09", "03.10"),
        ("\"1\"", "\"2\""),
        ("d5", "d6"),
        ("\n\n1.", "[FEN \"4k3/3p4/8/8/8/8/8/4K1N1 w - - 0 1\"] 1."),
        ("\n\n1.", "[GameStartTime \"12:00\"] 1."),
    ] {
        assert_eq!(repeats_in(&[&first, &first.replace(old, new)]), 0, "{new}");
    }
}

#[test]
fn games_that_a_match_played_twice_count_twice_but_its_file_counts_once() {
    let encounter = (game("A", "B", "1", "1. e4 1-0") + &game("B", "A", "1", "1. d4 0-1")).repeat(3);
    let unswapped = game("A", "B", "1", "[GameStartTime \"12:00\"] 1. e4 1-0").repeat(6);
    for file in [&encounter, &unswapped, &"1. e4 1-0\n\n".repeat(6)] {
        assert_eq!([repeats_in(&[file]), repeats_in(&[file, file])], [0, 6], "{file}");
    }
    assert_eq!(repeats_in(&[&game("A", "B", "1", "1. e4 1-0").repeat(3)]), 2, "a database's doubles");
}

#[test]
fn bare_results_are_told_apart_only_by_a_date() {
    let (undated, dated) = ("[White \"A\"] [Black \"B\"] 1-0\n", game("A", "B", "1", "1-0"));
    assert_eq!([repeats_in(&[undated, undated]), repeats_in(&[&dated, &dated])], [0, 1]);
    assert_eq!(repeats_in(&[&dated, &dated.replace("1-0", "0-1")]), 0);
}

#[test]
fn an_id_is_made_as_files_have_stored_it() {
    let e4 = read_games(input(game("A", "B", "1", "1. e4 1-0"))).clean().remove(0);
    // e2 is square 12, and e4 square 28.
    let bytes =
        [b"a\0b\0".as_slice(), &2024_u16.to_le_bytes(), b"\x03\x091\0\0chess\0\0", &(12_u16 | 28 << 6).to_le_bytes()];
    assert_eq!(GameId::of(&e4).0, blake3::hash(&bytes.concat()).as_bytes()[..16]);
}
