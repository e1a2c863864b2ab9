use zeitnot_protocol::{Limits, Score};
use zeitnot_rules::{Color, Fen, Game, Outcome, Position, Variant};

use crate::{engine, first_move, play_out, search};

fn best(variant: Variant, fen: &str, limits: &Limits) -> (String, Score) {
    let start = Game::new(fen.parse::<Fen>().unwrap().to_position(variant).unwrap().0);
    let line = search(&mut engine(&[]), &start, limits).decision.line.unwrap();
    (first_move(&start, &line), line.score)
}

#[test]
fn it_finds_the_classic_mate_in_six_of_shatranj() {
    for variant in [Variant::Shatranj, Variant::ShatranjRival] {
        let found = best(variant, "1r4k1/8/5PP1/8/K1n3NR/7B/1r6/7R w - - 0 1", &Limits::nodes(500_000));
        assert_eq!(found, ("Rh8+".to_owned(), Score::Mate(6)), "{variant}");
    }
}

#[test]
fn each_variants_own_evaluations_beat_counting_material() {
    for variant in [Variant::Kinglet, Variant::Selftake, Variant::Shatranj, Variant::ShatranjRival] {
        for network in ["true", "false"] {
            let mut engines =
                [engine(&[("Use Network", network)]), engine(&[("Personality", "greedy"), ("Seed", "1")])];
            let game = play_out(Game::new(Position::start(variant)), &mut engines, 2000);
            assert_eq!(game.verdict().unwrap().outcome, Outcome::Win(Color::White), "{variant}");
        }
    }
}

#[test]
fn even_at_the_horizon_it_sees_that_a_queen_may_be_given_for_the_last_pawn() {
    // The knight on h4 is there for the taking, but the queen is about to take the guarded pawn on a2.
    let (_, score) = best(Variant::Kinglet, "q7/5ppp/8/8/7n/8/P7/RK5R w - - 0 1", &Limits::depth(1));
    assert_eq!(score, Score::Mate(-1));
}
