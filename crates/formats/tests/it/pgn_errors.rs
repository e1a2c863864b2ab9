//! Bad games: each is named, and none harms its neighbours.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_formats::pgn::{DEEPEST_VARIATION, LONGEST_COMMENT, MOST_TAGS};

use crate::{input, movetext, read_games};

/// The error of a game that stands on line 4, between two good ones.
#[track_caller]
fn error(bad: &str) -> String {
    let text = format!("[Event \"1\"]\n1. d4 *\n[Event \"2\"]\n{bad}\n\n[Event \"3\"]\n1. c4 {{fine}} *");
    let read = read_games(input(text));
    assert_eq!(read.good.iter().map(movetext).collect::<Vec<_>>(), ["1. d4 *", "1. c4 {fine} *"]);
    assert_eq!(read.good[1].number(), 3);
    let [error] = read.errors.try_into().unwrap();
    error
}

#[test]
fn a_bad_move_is_named_by_line_game_and_move() {
    for (bad, message) in [
        ("1. e4 e5\n2. Ke3 *", "f:5: game 2, move 2: \"Ke3\" is illegal: the piece cannot get there"),
        ("1. Nf3 e5 2. d3 d5 3. Nd2 *", "f:4: game 2, move 3: \"Nd2\" fits 2 moves; write Nbd2 or Nfd2"),
        (
            "[White \"Tal\"] 1. e4 (1. e5) *",
            "f:4: game 2 (Tal - ?), move 1: \"e5\" is illegal: the piece cannot get there",
        ),
        ("1. e4 oops *", "f:4: game 2, move 1: \"oops\" is not a move"),
    ] {
        assert_eq!(error(bad), message);
    }
}

#[test]
fn every_other_fault_names_its_cause() {
    for (bad, cause) in [
        ("1. e4 {open *", "comment that starts here is never closed"),
        ("1. e4 (1. d4 *", "variation that starts here is never closed"),
        ("(1. d4) 1. e4 *", "before the move that it replaces"),
        ("1. e4 $256 *", "$0 to $255"),
        ("1. e4 f5 2. Qh5+ -- *", "illegal in check"),
        ("1. Nf3 Sf6 2. Qd1 *", "no other language's piece letters fit"),
        ("1. Sf3 Sf6 2. Lb5 *", "German piece letters"),
        ("[Variant \"Atomic\"] 1. e4 *", "unknown variant \"Atomic\""),
        ("[FEN \"8/8/8/8/8/8/8/K7 w - -\"] *", "in the FEN tag, Black has no king"),
    ] {
        assert!(error(bad).starts_with("f:4: game 2") && error(bad).contains(cause), "{}", error(bad));
    }
}

#[test]
fn a_game_past_a_limit_is_refused_alone() {
    let nested = format!("1. e4 {}", "(1. d4 ".repeat(DEEPEST_VARIATION + 1));
    let wordy = format!("1. e4 {{{}}} *", "a".repeat(LONGEST_COMMENT + 1));
    let tagged: String = (0..MOST_TAGS).map(|number| format!("[T{number} \"\"]\n")).collect();
    let long = format!("1. e4 {}", format!("{{{}}}\n", "a".repeat(LONGEST_COMMENT)).repeat(9));
    let repeated = "[T \"1\"] [T \"2\"]\n".repeat(MOST_TAGS);
    let barely_long = format!("1. e4 {0}\n{0} *", format!("{{{}}}", "a".repeat(LONGEST_COMMENT)).repeat(4));
    for bad in [nested, wordy, tagged, long, repeated, barely_long] {
        assert!(error(&bad).contains("than the limit of"));
    }
}

/// Each of these would take minutes or hours if a line or a game were searched again for each of its parts.
#[test]
fn a_long_line_or_game_of_one_thing_repeated_is_read_in_one_pass() {
    let spaces = " ".repeat(1 << 20);
    for (start, part, times, end, good, bad) in [
        ("1. e4 ", "[a \"b ", 100_000, "", 0, 1),
        ("1. e4 ", "[a ", 200_000, "", 0, 1),
        ("", "[a \"b\"] ", 50_000, "", 0, 1),
        ("", "[a \"b'] ", 50_000, "", 1, 0),
        ("", "[a “b”] * ", 20_000, &spaces, 20_000, 0),
        ("", "[a \"b\"] * ", 20_000, &format!("{spaces}[a \"b\"]"), 20_001, 0),
        ("[a \"b\"] x x x\n", "1. x\n", 3000, "", 0, 1),
        ("", "[Event \"a\"] {", 100_000, "", 0, 2),
    ] {
        let read = read_games(input(format!("{start}{}{end}", part.repeat(times))));
        assert_eq!((read.good.len(), read.errors.len()), (good, bad), "{part}");
    }
}

#[test]
fn a_file_of_another_kind_is_one_error() {
    let read = read_games(input("id,rating\n7,1500\n"));
    assert_eq!(read.errors, ["f:1: no game in PGN was found; the text starts \"id,rating\""]);
}

#[test]
fn damaged_text_never_panics_and_what_is_read_is_written_readably() {
    let sound = "[Event \"A\"]\n[Result \"1-0\"]\n\n{x} 1. e4! e5 (1... c5 $1 ; y\n2. Nf3) 2. Nf3 {[%clk 0:01:00]} -- 1-0\n\n\
        [Event \"B\"]\n[FEN \"r3k3/1P6/8/8/8/8/8/4K2R w Kq - 0 9\"]\n\n9. 0-0 Ra7 10. b8=Q+ ½-½\n";
    let letters: Vec<char> = "[]{}()\"\\;%$*.-=/ \n\n01289aeNS½…é♘".chars().collect();
    let (mut rng, mut games) = (ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..4000 {
        let mut text: Vec<char> = sound.chars().collect();
        for _ in 0..rng.random_range(1..6) {
            let at = rng.random_range(0..text.len() - 1);
            let new = letters[rng.random_range(0..letters.len())];
            text.splice(at..at + rng.random_range(0..3), rng.random_bool(0.7).then_some(new));
        }
        let text = String::from_iter(text);
        for game in read_games(input(&text)).good {
            let again = read_games(input(game.to_string()));
            assert_eq!(again.good.iter().map(ToString::to_string).collect::<Vec<_>>(), [game.to_string()], "{text}");
            games += 1;
        }
    }
    assert!(games > 3000, "{games}");
}
