use zeitnot_protocol::{Engine, Limits, Score};
use zeitnot_rules::{Ending, Variant};

use crate::{engine, first_move, game, search};

/// Every quick mate here rests on zugzwang, which a null move cannot see.
const ZUGZWANG: &str = "8/7p/8/8/3p4/3P2RR/6PP/5K1k w - - 0 1";

fn mate_in(moves: u32) -> Limits {
    Limits { mate: Some(moves), ..Limits::default() }
}

#[test]
fn an_ordinary_search_finds_the_shortest_mate_through_zugzwang() {
    let line = search(&mut engine(&[]), &game(ZUGZWANG), &Limits::nodes(300_000)).decision.line.unwrap();
    assert_eq!((first_move(&game(ZUGZWANG), &line).as_str(), line.score), ("Rh5", Score::Mate(3)));
}

#[test]
fn each_of_several_lines_gets_its_own_shortest_mate() {
    let start = game(ZUGZWANG);
    let lines = search(&mut engine(&[("MultiPV", "3")]), &start, &Limits::depth(18)).lines;
    let last: Vec<_> = lines[lines.len() - 3..].iter().map(|line| (first_move(&start, line), line.score)).collect();
    assert_eq!(last[0], ("Rh5".to_owned(), Score::Mate(3)));
    assert_eq!(last[1].1, Score::Mate(4));
}

#[test]
fn go_mate_proves_the_shortest_mate_and_its_line_ends_in_one() {
    let heard = search(&mut engine(&[]), &game(ZUGZWANG), &mate_in(9));
    let (line, mut played) = (heard.decision.line.unwrap(), game(ZUGZWANG));
    assert_eq!(
        (line.score, &heard.remarks[..]),
        (Score::Mate(3), &["mate in 3 is proved the shortest".to_owned()][..])
    );
    line.moves.iter().for_each(|&next| played.play(next));
    assert_eq!(played.verdict().map(|verdict| verdict.ending), Some(Ending::Checkmate));
}

#[test]
fn go_mate_ends_by_itself_when_there_is_none() {
    assert_eq!(search(&mut engine(&[]), &game(ZUGZWANG), &mate_in(2)).remarks, ["there is no mate in 2"]);
}

#[test]
fn a_search_cut_short_never_claims_a_quicker_loss_than_there_is() {
    let (mut engine, lost) = (engine(&[("Hash", "1")]), game("7k/8/8/5K2/8/8/8/R7 b - - 0 1"));
    let truth = search(&mut engine, &lost, &Limits::depth(30)).decision.line.unwrap().score;
    assert!(matches!(truth, Score::Mate(..0)));
    for nodes in (100..30_000).step_by(211) {
        engine.new_game(Variant::Chess).unwrap();
        assert!(search(&mut engine, &lost, &Limits::nodes(nodes)).decision.line.unwrap().score >= truth, "{nodes}");
    }
}

fn known_mates() -> Vec<(String, i32)> {
    let suite = std::fs::read_to_string(std::env::var("ZEITNOT_CORPUS").unwrap() + "/suites/mates2000.epd").unwrap();
    let mates = suite.lines().filter_map(|line| line.split_once(" bm #"));
    mates.map(|(fen, rest)| (fen.to_owned(), rest.split(';').next().unwrap().parse().unwrap())).collect()
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_a_search_cut_short_does_not_take_the_best_defence_so_far_for_the_best() {
    let mut engine = engine(&[("Hash", "1")]);
    let lost: Vec<_> = known_mates().into_iter().skip(190).take(12).filter(|&(_, known)| known == -5).collect();
    assert!(!lost.is_empty());
    for (fen, known) in lost {
        for nodes in (2500..42_000).step_by(3000) {
            engine.new_game(Variant::Chess).unwrap();
            let score = search(&mut engine, &game(&fen), &Limits::nodes(nodes)).decision.line.unwrap().score;
            assert!(score >= Score::Mate(known), "{fen} at {nodes} nodes: {score:?}");
        }
    }
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_short_mates_are_proved_and_none_is_claimed_too_short() {
    let (mut engine, mut checked) = (engine(&[]), 0);
    for (fen, known) in known_mates() {
        let limits = if (1..=3).contains(&known) { mate_in(5) } else { Limits::nodes(25_000) };
        match search(&mut engine, &game(&fen), &limits).decision.line.unwrap().score {
            found if limits.mate.is_some() => assert_eq!(found, Score::Mate(known), "{fen}"),
            Score::Mate(found) => {
                assert!(found.signum() == known.signum() && found.abs() >= known.abs(), "{fen}: {found}")
            }
            Score::Centipawns(_) => {}
        }
        checked += 1;
    }
    assert_eq!(checked, 2000);
}
