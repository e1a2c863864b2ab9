//! Reviews: the published formulas, and what is done with an engine whose searches disagree.

use zeitnot_analysis::accuracy::{Mark, move_accuracy, win_percent};
use zeitnot_analysis::review::{Phase, Review, annotate};
use zeitnot_analysis::scoring::{Limit, Method, Plan, Subject, score_game};
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{PgnGame, Reader};
use zeitnot_protocol::Score::{Centipawns, Mate};
use zeitnot_protocol::{Control, Limits, Line, Score};
use zeitnot_rules::Game;

use crate::scripted;

fn read(text: &str) -> PgnGame {
    Reader::new(Input::from_text("test", text), drop).next().unwrap().unwrap()
}

/// The review, and the ply of each search. The engine prefers each position's first legal move, at the score that
/// `alone` gives for its ply. Asked to compare two moves, it gives the scores `compared`.
fn review(pgn: &PgnGame, alone: &[Score], compared: [Score; 2]) -> (Review, Vec<usize>) {
    let mut plies = Vec::new();
    let script = |game: &Game, limits: &Limits| {
        plies.push(game.moves().len());
        let line = |rank, first, score| Line { rank, score, moves: vec![first], ..Line::default() };
        match limits.search_moves[..] {
            [best, played] => vec![line(1, best, compared[0]), line(2, played, compared[1])],
            _ => vec![line(1, game.position().legal_moves()[0], alone[game.moves().len()])],
        }
    };
    let plan = Plan { method: Method::Review, limit: Limit { depth: Some(5), ..Limit::default() } };
    let analysis = score_game(&mut scripted::engine(script), &Subject::of(pgn), &plan, &Control::default()).unwrap();
    (Review::new(pgn, &analysis).unwrap(), plies)
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
}

#[test]
fn the_formulas_give_their_worked_values() {
    assert_near(win_percent(Centipawns(100)), 59.1026);
    assert_near(win_percent(Centipawns(300)), 75.1126);
    assert_eq!(win_percent(Mate(7)), win_percent(Centipawns(5000)));
    for (drop, accuracy) in [(5.0, 80.815), (20.0, 41.017), (-3.0, 100.0), (95.0, 0.0)] {
        assert_near(move_accuracy(drop), accuracy);
    }
    let marks = [-54, -55, -111, -169].map(|played| Mark::between(Centipawns(0), Centipawns(played)));
    assert_eq!(marks, [None, Some(Mark::Inaccuracy), Some(Mark::Mistake), Some(Mark::Blunder)]);

    let scores = [99, -20, 30, 150, -140, 160, 200].map(Centipawns);
    let (review, _) = review(&read("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6"), &scores, [Centipawns(0); 2]);
    assert_near(review.white.total.accuracy.unwrap(), 64.147);
    assert_near(review.black.total.accuracy.unwrap(), 38.345);
}

#[test]
fn a_suspect_is_marked_only_if_one_search_of_both_moves_agrees() {
    let (pgn, alone) = (read("1. e4 e5"), [0, 400, -400].map(Centipawns));
    let (cleared, plies) = review(&pgn, &alone, [Centipawns(-390), Centipawns(-400)]);
    assert_eq!((cleared.moves[0].mark, cleared.moves[0].loss, plies), (None, 10, vec![2, 1, 0, 0]));
    let (marked, _) = review(&pgn, &alone, [Centipawns(0), Centipawns(-400)]);
    assert_eq!(
        (marked.moves[0].mark, marked.white.total.blunders, marked.black.total.blunders),
        (Some(Mark::Blunder), 1, 0)
    );
    assert_eq!(marked.turning_points, [1]);
}

#[test]
fn a_missed_mate_is_counted_but_a_slower_one_is_not() {
    let (missed, _) = review(&read("1. e4"), &[Mate(2), Centipawns(0)], [Mate(2), Centipawns(0)]);
    assert_eq!((missed.moves[0].mark, missed.white.total.mean_loss), (Some(Mark::Blunder), Some(1000.0)));
    let (slower, _) = review(&read("1. e4"), &[Mate(2), Mate(-9)], [Mate(2), Centipawns(0)]);
    assert_eq!((slower.moves[0].mark, slower.moves[0].loss, slower.moves[0].eval), (None, 0, Some(Mate(9))));
}

#[test]
fn a_game_keeps_its_notes_and_a_second_review_repeats_nothing() {
    let mut pgn = read("{Start} 1. e4! {mine [%eval 9.99] [%clk 0:01:00]} (1. d4 {[%eval 0.1]}) e5 {[%eval 1]} *");
    let (review, _) = review(&pgn, &[0, 400, 100].map(Centipawns), [Centipawns(0), Centipawns(-400)]);
    annotate(&mut pgn, &review);
    let text = pgn.to_string().replace('\n', " ");
    let [white, black] = [0, 1].map(|ply| &review.moves[ply].better[0]);
    let expected = format!(
        "{{Start}} 1. e4 $1 {{mine [%clk 0:01:00] [%eval -4.00]}} {{Blunder. {white} was best.}} (1. d4 {{[%eval 0.1]}}) \
         (1. {white}) 1... e5 $4 {{Blunder. {black} was best.}} {{[%eval 1.00]}} (1... {black}) *"
    );
    assert!(text.replace("  ", " ").contains(&expected), "{text}");
    let mut again = read(&pgn.to_string());
    annotate(&mut again, &review);
    assert_eq!(again.to_string(), pgn.to_string());
}

#[test]
fn phases_follow_development_and_material() {
    for (fen, phase) in [
        ("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3", Phase::Opening),
        ("r1bq1rk1/ppppbppp/2n2n2/4p3/2B1P3/2NPBN2/PPPQ1PPP/R4RK1 b - - 0 9", Phase::Middlegame),
        ("r1b2rk1/ppp2ppp/8/8/8/8/PPP2PPP/R1B2RK1 w - - 0 14", Phase::Endgame),
    ] {
        assert_eq!(Phase::of(read(&format!("[FEN \"{fen}\"]\n*")).start()), phase);
    }
}
