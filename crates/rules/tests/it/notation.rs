//! SAN and UCI moves as people write them.

use zeitnot_rules::{IllegalReason, MoveError, Position, San, UciMove, Variant};

use crate::{chess, position, read_move};

const BUSY: &str = "r3k3/1P6/8/3pP3/8/8/3N4/R3K1NR w KQ d6";

fn standard(position: &Position, text: &str) -> String {
    San::from_move(read_move(position, text), position).to_string()
}

fn error(fen: &str, text: &str) -> MoveError {
    text.parse::<San>().unwrap().to_move(&chess(fen)).unwrap_err()
}

#[test]
fn loose_spellings_mean_the_one_move_that_fits() {
    for (spellings, san) in [
        ("0-0-0 o-o-o OOO O-O-O+ e1c1 Ke1-c1 e1a1", "O-O-O"),
        ("bxa8Q ba8(Q) bxa8=q b7a8q bxa8/Q b7xa8=Q#", "bxa8=Q+"),
        ("b8B b8=b b7-b8b", "b8=B"),
        ("ed6 e5d6 e:d6 Pexd6 xd6", "exd6"),
        ("Ng1-f3 g1f3 N1f3 Ngxf3+ ngf3", "Ngf3"),
        ("Nge2 Ng1e2 Nxe2", "Ne2"),
    ] {
        spellings.split(' ').for_each(|text| assert_eq!(standard(&chess(BUSY), text), san, "{text}"));
    }
}

#[test]
fn a_piece_is_named_by_file_then_rank_then_both() {
    let queens = chess("1k6/8/8/8/4Q2Q/8/8/K6Q w");
    assert_eq!(["e4e1", "h1e1", "h4e1"].map(|text| standard(&queens, text)), ["Qee1", "Q1e1", "Qh4e1"]);
}

#[test]
fn a_pinned_piece_is_no_rival() {
    assert_eq!(standard(&chess("4k3/8/8/b7/8/8/3N4/4K1N1 w"), "g1f3"), "Nf3");
}

#[test]
fn a_small_b_is_a_file_and_a_capital_a_bishop() {
    let both = chess("4k3/8/8/8/8/2n5/1P1B4/4K3 w");
    let origins = ["bxc3", "Bxc3", "bdxc3"].map(|text| read_move(&both, text).from().to_string());
    assert_eq!(origins, ["b2", "d2", "d2"]);
}

#[test]
fn of_three_pieces_in_line_with_a_square_only_a_free_one_moves() {
    assert_eq!(read_move(&chess("7k/8/3R4/3p4/R1p5/8/8/3R3K w"), "Rd4").from().to_string(), "d1");
    assert!(matches!(error("7k/8/3R4/3p4/R1p5/8/3p4/3R3K w", "Rd4"), MoveError::Illegal(_)));
}

#[test]
fn an_ambiguous_move_names_every_reading() {
    assert_eq!(error(BUSY, "Nf3").to_string(), "fits 2 moves; write Ngf3 or Ndf3");
    assert_eq!(error(BUSY, "b8").to_string(), "fits 4 moves; write b8=Q+ or b8=N or b8=R+ or b8=B");
}

#[test]
fn an_illegal_move_says_why() {
    for (fen, text, reason) in [
        (BUSY, "Qd1", IllegalReason::NoSuchPiece),
        (BUSY, "Ke3", IllegalReason::CannotReach),
        (BUSY, "Kc1", IllegalReason::CannotReach),
        (BUSY, "b8=K", IllegalReason::BadPromotion),
        (BUSY, "b8=P", IllegalReason::BadPromotion),
        (BUSY, "e6=Q", IllegalReason::BadPromotion),
        (BUSY, "O-O", IllegalReason::CastlingBlocked),
        ("4k3/8/8/8/8/8/8/4K2R w -", "O-O", IllegalReason::NoCastlingRight),
        ("4kr2/8/8/8/8/8/8/4K2R w K", "O-O", IllegalReason::CastlingBlocked),
        ("4k3/8/8/b7/8/8/3N4/4K1N1 w", "Ne4", IllegalReason::KingInCheck),
    ] {
        assert_eq!(error(fen, text), MoveError::Illegal(reason), "{text}");
    }
}

#[test]
fn text_that_is_no_move_does_not_parse() {
    for text in ["", "+", "O", "O-O-O-O", "e9", "i4", "1e4", "Ze4", "NNf3", "e8=X", "é4", "e2e4e5", "0000", "--"] {
        assert!(text.parse::<San>().is_err(), "{text}");
        assert!(text.parse::<UciMove>().is_err(), "{text}");
    }
    assert!(["e2", "e2é4", "e2e4é", "e7e8qq"].iter().all(|text| text.parse::<UciMove>().is_err()));
}

#[test]
fn uci_castling_is_written_by_the_variant_and_read_both_ways() {
    for (variant, written) in [(Variant::Chess, "e1g1"), (Variant::Chess960, "e1h1")] {
        let start = position(variant, "4k3/8/8/8/8/8/8/4K2R w K");
        let castling = read_move(&start, "O-O");
        assert_eq!(UciMove::from_move(castling, variant).to_string(), written);
        assert_eq!(
            ["e1g1", "e1h1"].map(|text| text.parse::<UciMove>().unwrap().to_move(&start).unwrap()),
            [castling; 2]
        );
    }
}

#[test]
fn a_chess960_kings_single_step_is_not_castling() {
    let start = position(Variant::Chess960, "4k3/8/8/8/8/8/8/5K1R w K");
    assert_eq!(["f1g1", "f1h1"].map(|text| standard(&start, text)), ["Kg1", "O-O"]);
}
