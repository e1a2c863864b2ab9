//! Each rule in which a variant differs from chess.

use zeitnot_rules::Color::{Black, White};
use zeitnot_rules::Outcome::{Draw, Win};
use zeitnot_rules::Variant::{Chess, Chess960, Kinglet, Selftake, Shatranj, ShatranjRival};
use zeitnot_rules::{Ending, Fen, Position, SetupWarning, Variant};

use crate::{end, offers, play, position, sans};

#[test]
fn names_are_read_in_any_case_and_as_other_programs_write_them() {
    for &variant in Variant::ALL {
        assert_eq!(variant.name().to_uppercase().parse(), Ok(variant));
    }
    for (name, variant) in
        [("Standard", Chess), ("From Position", Chess), ("Chess 960", Chess960), ("Fischerandom", Chess960)]
    {
        assert_eq!(name.parse(), Ok(variant));
    }
    assert!("Atomic".parse::<Variant>().unwrap_err().to_string().contains("\"Atomic\"; the variants are chess, "));
}

#[test]
fn kinglet_is_lost_with_the_last_pawn_taken_or_promoted() {
    let start = || position(Kinglet, "4k3/P6p/8/8/8/8/8/4K2R w");
    assert_eq!(end(start(), "Rxh7"), Some((Win(White), Ending::NoPawns)));
    assert_eq!(end(start(), "a8=K"), Some((Win(Black), Ending::NoPawns)));
    assert_eq!(play(start(), "Rxh7").position().count_moves(), 0);
}

#[test]
fn kinglet_has_no_check_and_any_number_of_kings() {
    let game = play(position(Kinglet, "4k3/p7/8/8/8/8/P7/KK2R3 w"), "Re7 a6 Rxe8");
    assert!(game.positions().iter().all(|position| !position.is_check()));
    assert_eq!((game.verdict(), sans(game.position())), (None, vec!["a5".to_owned()]));
    assert!(offers(game.start(), "Kab2"));
}

#[test]
fn kinglet_pawns_promote_to_kings_only() {
    assert_eq!(sans(&position(Kinglet, "8/P6p/8/8/8/8/8/8 w")), ["a8=K"]);
}

#[test]
fn kinglet_castles_through_attacks_but_not_through_pieces() {
    let start = position(Kinglet, "4rrr1/p7/8/8/8/8/P7/RN2K2R w KQ");
    assert!(offers(&start, "O-O") && !offers(&start, "O-O-O"));
    assert_eq!(play(start, "a3 Rxe1").position().to_string(), "5rr1/p7/8/8/8/P7/8/RN2r2R w - - 0 2");
}

#[test]
fn kinglet_is_drawn_when_a_side_has_no_move() {
    assert_eq!(end(position(Kinglet, "7k/8/8/p7/P7/8/8/8 w"), ""), Some((Draw, Ending::Stalemate)));
}

#[test]
fn selftake_captures_any_own_piece_but_the_king() {
    let start = position(Selftake, "N6k/1P6/1N6/8/8/8/N7/R3K3 w");
    assert!(["Rxa2", "bxa8=N", "Nxa8"].iter().all(|san| offers(&start, san)));
    assert!(!sans(&start).iter().any(|san| san.contains("e1")));
    assert!(!sans(&position(Selftake, "7k/8/8/8/8/N7/P7/4K3 w")).iter().any(|san| san.starts_with('a')));
}

#[test]
fn a_selftake_restarts_the_count_and_takes_the_rooks_right_with_it() {
    let game = play(position(Selftake, "4k3/8/8/8/8/6N1/8/R3K2R w KQ - 30 40"), "Nxh1");
    assert_eq!(game.position().to_string(), "4k3/8/8/8/8/8/8/R3K2N b Q - 0 40");
}

#[test]
fn selftake_castling_captures_nothing() {
    let start = position(Selftake, "4k3/8/8/8/8/8/8/R2QK1NR w KQ");
    assert!(!sans(&start).iter().any(|san| san.starts_with('O')));
}

#[test]
fn a_selftake_king_escapes_by_taking_its_neighbour() {
    let fen = "4k3/8/8/8/8/8/5PPP/r5K1 w";
    assert_eq!(sans(&position(Selftake, fen)), ["Kxf2", "Kxg2", "Kxh2"]);
    assert_eq!(end(position(Chess, fen), ""), Some((Win(Black), Ending::Checkmate)));
}

#[test]
fn shatranj_pieces_take_short_steps() {
    for variant in [Shatranj, ShatranjRival] {
        let start = position(variant, "7k/P6p/8/8/8/8/1P6/K1B4Q w");
        assert_eq!(sans(&start), ["Ba3", "Be3", "Ka2", "Kb1", "Qg2", "a8=Q", "b3"]);
    }
}

#[test]
fn an_elephants_check_cannot_be_blocked() {
    for variant in [Shatranj, ShatranjRival] {
        assert_eq!(sans(&position(variant, "7k/7p/8/8/8/2b5/7R/K7 w")), ["Ka2", "Kb1", "Kb2"]);
    }
}

#[test]
fn shatranj_has_no_castling() {
    for variant in [Shatranj, ShatranjRival] {
        let (start, warnings) = "r3k3/8/8/8/8/8/8/4K2R w K".parse::<Fen>().unwrap().to_position(variant).unwrap();
        assert_eq!((offers(&start, "O-O"), warnings), (false, vec![SetupWarning::CastlingDropped('K')]));
    }
}

#[test]
fn the_two_shatranjs_start_their_kings_on_different_files() {
    assert_eq!(Position::start(Shatranj).to_string(), "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1");
    assert_eq!(Position::start(ShatranjRival).to_string(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1");
}

#[test]
fn stalemate_loses_only_in_historical_shatranj() {
    let ending = |variant| end(position(variant, "k7/7R/1K6/7p/7P/8/8/8 w"), "Rb7");
    assert_eq!(ending(Shatranj), Some((Win(White), Ending::Stalemate)));
    assert_eq!(ending(ShatranjRival), Some((Draw, Ending::Stalemate)));
}

#[test]
fn a_bare_king_loses_unless_it_bares_the_other_at_once() {
    let start = |variant| position(variant, "3nk3/8/8/8/8/8/8/3RK3 w");
    assert_eq!(end(start(Shatranj), "Rxd8"), None);
    assert_eq!(end(start(Shatranj), "Rxd8 Kxd8"), Some((Draw, Ending::BareKing)));
    assert_eq!(end(start(Shatranj), "Rxd8 Ke7"), Some((Win(White), Ending::BareKing)));
    assert_eq!(end(start(ShatranjRival), "Rxd8 Ke7"), None);
    assert_eq!(end(position(Shatranj, "3nk3/8/8/8/8/8/P7/3RK3 w"), "Rxd8"), Some((Win(White), Ending::BareKing)));
}

#[test]
fn historical_shatranj_allows_seventy_quiet_moves() {
    for (variant, limit) in [(Shatranj, 140), (ShatranjRival, 100)] {
        let start = || position(variant, &format!("r3k3/8/8/8/8/8/8/4K2R w - - {} 90", limit - 2));
        assert_eq!((end(start(), "Rh2"), end(start(), "Rh2 Ra7")), (None, Some((Draw, Ending::MoveRule))));
    }
}

#[test]
fn a_shatranj_problem_in_the_manner_of_dilarams_is_mate_in_six() {
    let moves = "Rh8 Kxh8 Bf5 Rh2 Rxh2 Kg8 Rh8 Kxh8 g7 Kg8 Nh6";
    for variant in [Shatranj, ShatranjRival] {
        let start = position(variant, "1r4k1/8/5PP1/8/K1n3NR/7B/1r6/7R w");
        assert_eq!(end(start, moves), Some((Win(White), Ending::Checkmate)));
    }
}
