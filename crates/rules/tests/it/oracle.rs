//! Chess and Chess960 beside shakmaty.

use std::collections::{HashMap, HashSet};

use shakmaty::fen::{Epd, Fen};
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, PositionError};
use zeitnot_rules::{Color, Ending, Position, San, UciMove, Variant};

use crate::random;

fn mode(variant: Variant) -> CastlingMode {
    CastlingMode::from_chess960(variant == Variant::Chess960)
}

fn theirs(ours: &Position) -> Option<Chess> {
    let fen: Fen = ours.to_string().parse().unwrap();
    fen.into_position(mode(ours.variant())).or_else(PositionError::ignore_too_much_material).ok()
}

fn ending(theirs: &Chess) -> Option<Ending> {
    [
        (theirs.is_checkmate(), Ending::Checkmate),
        (theirs.is_stalemate(), Ending::Stalemate),
        (theirs.is_insufficient_material(), Ending::InsufficientMaterial),
        (theirs.halfmoves() >= 100, Ending::MoveRule),
    ]
    .into_iter()
    .find_map(|(holds, ending)| holds.then_some(ending))
}

fn compare(ours: &Position, theirs: &Chess) {
    assert_eq!(ours.to_string(), Fen::from_position(theirs, EnPassantMode::Legal).to_string());
    let our_names = |&m| (UciMove::from_move(m, ours.variant()).to_string(), San::from_move(m, ours).to_string());
    let their_names = |&m: &shakmaty::Move| {
        (m.to_uci(mode(ours.variant())).to_string(), SanPlus::from_move(theirs.clone(), m).to_string())
    };
    let mut our_moves: Vec<_> = ours.legal_moves().iter().map(our_names).collect();
    let mut their_moves: Vec<_> = theirs.legal_moves().iter().map(their_names).collect();
    our_moves.sort();
    their_moves.sort();
    assert_eq!(our_moves, their_moves, "{ours}");
    assert_eq!(ours.checkers().0, theirs.checkers().0, "{ours}");
    assert_eq!(ours.verdict().map(|verdict| verdict.ending), ending(theirs), "{ours}");
    for (color, same) in Color::ALL.into_iter().zip([shakmaty::Color::White, shakmaty::Color::Black]) {
        assert_eq!(ours.has_winning_material(color), !theirs.has_insufficient_material(same), "{color} in {ours}");
    }
}

#[test]
fn random_games_agree_move_by_move() {
    let mut endings = HashSet::new();
    for (variant, seed) in (0..100).flat_map(|seed| [(Variant::Chess, seed), (Variant::Chess960, seed)]) {
        let game = random::game(variant, seed);
        let (mut theirs, mut stood) = (theirs(game.start()).unwrap(), HashMap::new());
        for (ply, ours) in game.positions().iter().enumerate() {
            compare(ours, &theirs);
            let times = stood.entry(Epd::from_position(&theirs, EnPassantMode::Legal)).or_insert(0);
            *times += 1;
            let expected = game.verdict().filter(|_| ply == game.moves().len()).map(|verdict| verdict.ending);
            assert_eq!(ending(&theirs).or((*times == 3).then_some(Ending::Repetition)), expected, "{ours}");
            if let Some(&played) = game.moves().get(ply) {
                let uci: shakmaty::uci::UciMove = UciMove::from_move(played, variant).to_string().parse().unwrap();
                theirs.play_unchecked(uci.to_move(&theirs).unwrap());
            }
        }
        endings.insert(game.verdict().unwrap().ending);
    }
    assert_eq!(endings.len(), 5, "the games should meet every ending of chess: {endings:?}");
}

#[test]
fn composed_positions_agree() {
    let mut compared = 0;
    for (variant, seed) in (0..4000).flat_map(|seed| [(Variant::Chess, seed), (Variant::Chess960, seed)]) {
        let ours = random::composed(variant, seed);
        // shakmaty refuses checks that no move could have given.
        if let Some(theirs) = theirs(&ours) {
            compare(&ours, &theirs);
            compared += 1;
        }
    }
    assert!(compared > 6000, "{compared}");
}
