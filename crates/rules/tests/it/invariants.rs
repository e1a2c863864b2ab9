//! What must hold in every position of every variant.

use zeitnot_rules::{Move, MoveFilter, Position, San, UciMove, Variant};

use crate::{position, random, read_move};

fn positions(games: u64) -> impl Iterator<Item = Position> {
    Variant::ALL.iter().flat_map(move |&variant| random::positions(variant, games))
}

fn codes(position: &Position, filter: MoveFilter) -> Vec<u16> {
    let mut codes = Vec::new();
    position.for_each_move(filter, |legal| codes.push(legal.to_bits()));
    codes.sort();
    codes
}

#[test]
fn of_all_move_codes_only_the_generated_ones_are_legal() {
    for position in positions(6).step_by(5) {
        let legal: Vec<u16> =
            (0..=u16::MAX).filter_map(|code| position.move_from_bits(code)).map(Move::to_bits).collect();
        assert_eq!(legal, codes(&position, MoveFilter::All), "{} {position}", position.variant());
    }
}

#[test]
fn noisy_and_quiet_moves_are_all_the_moves_once() {
    for position in positions(20) {
        let is_noisy = |code: &u16| {
            let played = position.move_from_bits(*code).unwrap();
            played.promotion().is_some() || position.captured(played).is_some_and(|prey| prey.color != position.turn())
        };
        let all = codes(&position, MoveFilter::All);
        assert_eq!(position.count_moves() as usize, all.len(), "{position}");
        let (noisy, quiet): (Vec<u16>, Vec<u16>) = all.into_iter().partition(is_noisy);
        assert_eq!(codes(&position, MoveFilter::Noisy), noisy, "{} {position}", position.variant());
        assert_eq!(codes(&position, MoveFilter::Quiet), quiet, "{} {position}", position.variant());
    }
}

#[test]
fn a_position_reached_by_a_move_equals_the_one_read_from_its_fen() {
    for before in positions(4) {
        let moves = before.legal_moves();
        for after in moves.iter().map(|&played| before.after(played)).chain(before.after_pass()) {
            let fresh = position(after.variant(), &after.to_string());
            assert_eq!(after.key(), fresh.key(), "{before} to {after}");
            assert_eq!(after, fresh);
        }
    }
}

#[test]
fn the_likely_key_after_a_move_is_wrong_only_where_it_says_so() {
    let rights = |position: &Position| position.to_string().split(' ').skip(2).take(2).collect::<Vec<_>>().join(" ");
    for before in positions(9).filter(|position| position.variant().is_standard() && position.en_passant().is_none()) {
        for &played in before.legal_moves().iter().filter(|played| played.promotion().is_none()) {
            let after = before.after(played);
            assert_eq!(before.likely_key_after(played) == after.key(), rights(&before) == rights(&after), "{after}");
        }
    }
}

#[test]
fn keys_differ_exactly_when_positions_do() {
    let mut seen = std::collections::HashMap::new();
    for position in random::positions(Variant::Chess, 50) {
        let without_counters = position.to_string().split(' ').take(4).collect::<Vec<_>>().join(" ");
        assert_eq!(*seen.entry(position.key()).or_insert(without_counters.clone()), without_counters);
    }
    assert_eq!(seen.values().collect::<std::collections::HashSet<_>>().len(), seen.len());
}

#[test]
fn every_move_is_read_back_from_its_san_and_its_uci() {
    for position in positions(6) {
        for played in &position.legal_moves() {
            assert_eq!(read_move(&position, &San::from_move(played, &position).to_string()), played, "{position}");
            let uci = UciMove::from_move(played, position.variant()).to_string();
            assert_eq!(uci.parse::<UciMove>().unwrap().to_move(&position), Ok(played), "{position}");
            assert_eq!(read_move(&position, &uci), played, "{position}");
        }
    }
}
