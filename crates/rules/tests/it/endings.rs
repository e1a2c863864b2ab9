//! How games of chess end.

use zeitnot_rules::Color::{Black, White};
use zeitnot_rules::Outcome::{Draw, Win};
use zeitnot_rules::{Ending, Position, Variant};

use crate::{chess, end, play};

#[test]
fn no_move_is_mate_in_check_and_stalemate_otherwise() {
    let start = || chess("k7/8/1K6/8/8/8/8/2Q5 w - -");
    assert_eq!(end(start(), "Qc8"), Some((Win(White), Ending::Checkmate)));
    assert_eq!(end(start(), "Qc7"), Some((Draw, Ending::Stalemate)));
    assert_eq!(end(start(), "Qc2"), None);
}

#[test]
fn the_hundredth_quiet_ply_draws_unless_it_mates() {
    let start = |plies| chess(&format!("k7/8/1K6/8/8/7n/6P1/7R w - - {plies} 80"));
    assert_eq!(end(start(98), "Rd1"), None);
    assert_eq!(end(start(99), "Rd1"), Some((Draw, Ending::MoveRule)));
    assert_eq!((end(start(99), "Rxh3"), end(start(99), "g3")), (None, None));
    assert_eq!(end(chess("k7/8/1K6/8/8/8/8/7R w - - 99 80"), "Rh8"), Some((Win(White), Ending::Checkmate)));
}

#[test]
fn the_third_time_draws_and_undo_takes_it_back() {
    let mut game = play(Position::start(Variant::Chess), "Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8");
    assert_eq!((game.occurrences(), game.verdict().unwrap().ending), (3, Ending::Repetition));
    game.undo();
    assert_eq!((game.occurrences(), game.verdict()), (1, None));
}

#[test]
fn a_lost_castling_right_makes_a_position_new() {
    let occurrences =
        |rights| play(chess(&format!("4k3/8/8/8/8/8/8/4K2R w {rights} -")), "Rh2 Kd8 Rh1 Ke8").occurrences();
    assert_eq!((occurrences("K"), occurrences("-")), (1, 2));
}

#[test]
fn a_double_step_makes_a_position_new_only_if_it_can_be_taken() {
    let occurrences = |fen| play(chess(fen), "d5 Kf1 Kh8 Ke1 Kg8").occurrences();
    assert_eq!(occurrences("6k1/3p4/8/4P3/8/8/8/4K3 b - -"), 1);
    assert_eq!(occurrences("6k1/3p4/8/5P2/8/8/8/4K3 b - -"), 2);
    assert_eq!(occurrences("4r1k1/3p4/8/4P3/8/8/8/4K3 b - -"), 2, "the pawn is pinned");
}

#[test]
fn the_same_board_with_the_other_side_to_move_is_no_repetition() {
    assert_eq!(play(chess("4k2r/8/8/8/8/8/8/4K3 w - -"), "Kd1 Kd8 Kd2 Ke8 Ke1").occurrences(), 1);
}

#[test]
fn material_is_insufficient_only_where_no_helpmate_exists() {
    for (board, white, black) in [
        ("4k3/8/8/8/8/8/8/4K3", false, false),
        ("4k3/8/8/8/8/8/8/4KN2", false, false),
        ("2b1k3/8/8/8/8/8/8/4KB2", false, false),
        ("4kb2/8/8/8/8/8/8/4KB2", true, true),
        ("4kn2/8/8/8/8/8/8/4KN2", true, true),
        ("4k3/8/8/8/8/8/8/4KNN1", true, false),
        ("4k3/8/8/8/8/8/P7/4K3", true, false),
        ("3qk3/8/8/8/8/8/8/4KN2", false, true),
        ("3rk3/8/8/8/8/8/8/4KN2", true, true),
        ("3rk3/8/8/8/8/8/8/4KB2", false, true),
    ] {
        let position = chess(&format!("{board} w"));
        assert_eq!(
            (position.has_winning_material(White), position.has_winning_material(Black)),
            (white, black),
            "{board}"
        );
        assert_eq!(end(position, ""), (!white && !black).then_some((Draw, Ending::InsufficientMaterial)), "{board}");
    }
}

#[test]
#[should_panic(expected = "is not legal")]
fn a_game_refuses_the_move_of_another_position() {
    let mut game = play(Position::start(Variant::Chess), "e4");
    game.play(game.moves()[0]);
}
