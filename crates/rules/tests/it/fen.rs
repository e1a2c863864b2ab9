//! Reading FEN, checking it, and the starting arrays.

use std::collections::HashSet;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_rules::Color::{Black, White};
use zeitnot_rules::{Fen, Position, PositionError, SetupWarning, Square, Variant, perft};

use crate::{chess, offers, play, position, sans};

fn set_up(fen: &str) -> Result<(String, Vec<SetupWarning>), PositionError> {
    let (position, warnings) = fen.parse::<Fen>().unwrap().to_position(Variant::Chess)?;
    Ok((position.to_string(), warnings))
}

fn square(name: &str) -> Square {
    Square::from_name(name).unwrap()
}

#[test]
fn loose_forms_read_like_the_standard_one() {
    for loose in [
        "r3k2r/8/8/8/8/8/8/R3K2R b KQkq",
        "r3k2r/8/8/8/8/8/8/R3K2R/ b QKqk -",
        "  r3k2r/8/8/8/8/8/8/R3K2R \t B  kqKQ  -  0  0 \r\n",
        "r3k2r/8/44/8/8/8/8/R3K2R\u{a0}b\u{a0}HAha\u{a0}\u{2013}\u{a0}0",
        "r3k2r/8/8/8/8/8/8/R3K2R b KQkq -0 1",
        "FEN: r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1",
        "fen:r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1",
    ] {
        assert_eq!(chess(loose).to_string(), "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1", "{loose}");
    }
    assert_eq!(chess("4k3/8/8/8/8/8/8/4K3 w").to_string(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
}

#[test]
fn malformed_text_names_the_field() {
    for (text, cause) in [
        (" ", "empty"),
        ("8/8/8 w", "8 ranks"),
        ("8/8/8/8/8/8/8/7 w", "rank 1 needs 8 squares, and has 7"),
        ("8k/8/8/8/8/8/8/8 w", "rank 8 needs 8 squares, and has 9"),
        ("8/8/8/3X4/8/8/8/8 w", "'X' on rank 5"),
        ("8/8/8/8/8/8/8/8", "side to move is missing"),
        ("8/8/8/8/8/8/8/8 x", "side to move is \"x\""),
        ("8/8/8/8/8/8/8/8 w KX", "castling"),
        ("8/8/8/8/8/8/8/8 w - e9", "en passant"),
        ("8/8/8/8/8/8/8/8 w - - -1 1", "halfmove"),
        ("8/8/8/8/8/8/8/8 w - - 0 99999999999", "move number"),
        ("8/8/8/8/8/8/8/8 w - - 0 1 e4", "\"e4\" follows"),
    ] {
        let error = text.parse::<Fen>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_position_that_cannot_be_played_from_is_refused() {
    for (fen, error) in [
        ("8/8/8/8/8/8/8/4K3 w", PositionError::NoKing(Black)),
        ("4k3/8/8/8/8/8/8/K3K3 w", PositionError::SeveralKings(White)),
        ("4k3/8/8/8/8/8/8/K3R3 w", PositionError::WrongSideInCheck(Black)),
        ("8/8/8/8/8/8/8/3kK3 b", PositionError::WrongSideInCheck(White)),
        ("P3k3/8/8/8/8/8/8/4K3 w", PositionError::PawnOnBackRank(square("a8"))),
    ] {
        assert_eq!(set_up(fen), Err(error), "{fen}");
    }
}

#[test]
fn a_position_that_no_game_reaches_is_played_from() {
    assert_eq!(sans(&chess("4k3/8/8/8/8/PPPPPPPP/PPPPPPPP/4K3 w")).len(), 8 + 2);
    assert_eq!(sans(&chess("4r1k1/8/8/b7/7b/8/8/4K3 w")), ["Kd1", "Kf1"], "a triple check");
    let crowded = chess("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w");
    assert!(crowded.legal_moves().len() > 256);
}

#[test]
fn rights_that_the_board_rules_out_are_dropped() {
    let dropped = ['Q', 'k', 'q'].map(SetupWarning::CastlingDropped).to_vec();
    assert_eq!(set_up("r2k3r/8/8/8/8/8/8/1R2K2R w KQkq"), Ok(("r2k3r/8/8/8/8/8/8/1R2K2R w K - 0 1".into(), dropped)));
    for fen in ["4k3/8/8/4P3/8/8/8/4K3 w - d6", "4k3/3n4/8/3pP3/8/8/8/4K3 w - d6", "4k3/8/8/3pP3/8/8/8/4K3 b - d6"] {
        assert_eq!(set_up(fen).unwrap().1, [SetupWarning::EnPassantDropped(square("d6"))], "{fen}");
    }
}

#[test]
fn an_en_passant_square_is_kept_only_for_a_legal_capture() {
    let kept = |fen| chess(fen).en_passant().is_some();
    assert!(kept("4k3/8/8/3pP3/8/8/8/4K3 w - d6"));
    assert!(kept("4k3/8/8/3pP3/4K3/8/8/8 w - d6"), "it takes the checking pawn");
    assert!(!kept("4k3/8/8/3p4/8/8/8/4K3 w - d6"));
    assert!(!kept("4k3/8/8/K2pP2r/8/8/8/8 w - d6"), "both pawns shield the king");
    assert!(!kept("4k1b1/8/8/3pP3/8/8/K7/8 w - d6"), "the taken pawn shields the king");
}

#[test]
fn the_counters_stop_at_their_limit() {
    let game = play(chess("4k3/8/8/8/8/8/8/R3K3 b - - 4294967295 4294967295"), "Kd7");
    assert_eq!((game.position().halfmove_clock(), game.position().fullmove_number()), (u32::MAX, u32::MAX));
}

#[test]
fn chess960_arrays_have_scharnagls_numbers() {
    let array = |number| Position::chess960(number).unwrap().board().to_string()[35..].to_owned();
    for (number, expected) in [(0, "BBQNNRKR"), (1, "BQNBNRKR"), (96, "BBQNRNKR"), (518, "RNBQKBNR"), (959, "RKRNNQBB")]
    {
        assert_eq!(array(number), expected);
    }
    let all: HashSet<String> = (0..960).map(array).collect();
    assert_eq!(all.len(), 960);
    for array in all {
        assert_eq!(array.replace(['N', 'B', 'Q'], ""), "RKR");
        assert_eq!((array.find('B').unwrap() + array.rfind('B').unwrap()) % 2, 1);
    }
    assert_eq!((Position::chess960(960), Position::chess960(u32::MAX)), (None, None));
}

#[test]
fn an_inner_chess960_rook_is_named_by_its_file() {
    let fen = |rights| format!("4k3/8/8/8/8/8/8/1K3R1R w {rights} - 0 1");
    assert_eq!(position(Variant::Chess960, &fen("F")).to_string(), fen("F"));
    assert_eq!(position(Variant::Chess960, &fen("H")).to_string(), fen("K"));
    let implied = |rights| fen(rights).parse::<Fen>().unwrap().implied_variant();
    assert_eq!((implied("F"), implied("K")), (Variant::Chess960, Variant::Chess));
}

#[test]
fn a_chess960_rook_may_not_castle_away_from_shielding_its_king() {
    assert!(offers(&position(Variant::Chess960, "4k3/8/8/8/8/8/8/nRK5 w B"), "O-O-O"));
    assert!(!offers(&position(Variant::Chess960, "4k3/8/8/8/8/8/8/rRK5 w B"), "O-O-O"));
}

#[test]
fn damaged_text_never_panics_and_what_is_read_can_be_played() {
    let letters: Vec<char> = "KQRBNPkqrbnp123456780/ -wahé".chars().collect();
    let (mut rng, mut read) = (ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..20_000 {
        let mut text: Vec<char> = "r3k2r/1P4p1/2n5/3pP3/1b6/5N2/P2P2pP/R3K2R w KQkq d6 0 9".chars().collect();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..text.len());
            text[at] = letters[rng.random_range(0..letters.len())];
        }
        let variant = Variant::ALL[rng.random_range(0..Variant::ALL.len())];
        if let Ok(Ok((start, _))) = String::from_iter(text).parse::<Fen>().map(|fen| fen.to_position(variant)) {
            assert_eq!(perft(&start, 2), perft(&position(variant, &start.to_string()), 2));
            read += 1;
        }
    }
    assert!(read > 1000, "{read}");
}
