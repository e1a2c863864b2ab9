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
    (Review::new(pgn, &analysis, None).unwrap(), plies)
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

/// Each side's first legal move is the engine's choice, with the score that `script` gives for the ply and the depth.
fn review_by_depth(pgn: &PgnGame, script: fn(usize, u32) -> i32) -> Review {
    let script = |game: &Game, limits: &Limits| {
        let score = Centipawns(script(game.moves().len(), limits.depth.unwrap()));
        vec![Line { rank: 1, score, moves: vec![game.position().legal_moves()[0]], ..Line::default() }]
    };
    let plan = Plan { method: Method::Review, limit: Limit { depth: Some(5), ..Limit::default() } };
    let analysis = score_game(&mut scripted::engine(script), &Subject::of(pgn), &plan, &Control::default()).unwrap();
    Review::new(pgn, &analysis, None).unwrap()
}

#[test]
fn what_a_later_position_shows_is_carried_back_so_the_score_does_not_swing() {
    // The win is seen only at the end, however deep the earlier searches go.
    let review = review_by_depth(&read("1. e4 e5 2. Qh5"), |ply, depth| match (ply, depth) {
        (3, _) => -500,
        (1, 9..) => -480,
        (0, 9..) => 490,
        _ => 0,
    });
    let evals: Vec<_> = review.moves.iter().map(|one| one.eval.unwrap()).collect();
    assert_eq!(evals[1..], [Centipawns(500), Centipawns(500)]);
    assert_eq!(review.moves[2].mark, None);
}

#[test]
fn a_mistake_says_how_many_equals_would_have_found_the_better_move() {
    let game = |rating| {
        read(&format!("[WhiteElo \"{rating}\"]\n[FEN \"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 0 25\"]\n\n25. a3 *"))
    };
    let [weak, strong] = [800, 2400].map(|rating| {
        let (pgn, plan) =
            (game(rating), Plan { method: Method::Review, limit: Limit { depth: Some(8), ..Limit::default() } });
        let mut engine = zeitnot_engine::Builtin::new();
        Review::new(&pgn, &score_game(&mut engine, &Subject::of(&pgn), &plan, &Control::default()).unwrap(), None)
            .unwrap()
    });
    let [few, many] = [&weak, &strong].map(|review| review.moves[0].peers.unwrap().found_by);
    assert!(few < many && many > 0.9, "{few} {many}");
    assert_eq!(strong.avoidable, [1]);
    assert!(strong.moves[0].among_peers().unwrap().ends_with("% of players rated 2400 would find Nc7+."));
}

#[test]
fn morphys_sacrifices_are_not_marked_and_one_that_few_would_find_is_praised() {
    let pgn = read(
        "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 \
         11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0",
    );
    for nodes in [2000, 20_000] {
        let plan = Plan { method: Method::Review, limit: Limit { nodes: Some(nodes), ..Limit::default() } };
        let analysis =
            score_game(&mut zeitnot_engine::Builtin::new(), &Subject::of(&pgn), &plan, &Control::default()).unwrap();
        let review = Review::new(&pgn, &analysis, Some(1000)).unwrap();
        let sacrifices = || review.at_plies(&[19, 25, 31]);
        assert!(sacrifices().all(|one| one.mark.is_none()), "{nodes}");
        assert!(nodes < 20_000 || sacrifices().any(|one| one.praised && one.label().ends_with('!')));
        // A grandmaster sees a mate in two.
        assert!(!Review::new(&pgn, &analysis, Some(2600)).unwrap().moves[30].praised);
    }
}

#[test]
fn a_game_keeps_its_notes_and_a_second_review_repeats_nothing() {
    let mut pgn = read("{Start} 1. e4! {mine [%eval 9.99] [%clk 0:01:00]} (1. d4 {[%eval 0.1]}) e5 {[%eval 1]} *");
    let (review, _) = review(&pgn, &[0, 400, 100].map(Centipawns), [Centipawns(0), Centipawns(-400)]);
    annotate(&mut pgn, &review);
    let mut text = pgn.to_string().replace('\n', " ");
    for among_peers in review.moves.iter().map(|one| format!("{{{}}}", one.among_peers().unwrap())) {
        assert!(text.contains(&among_peers), "{text}");
        text = text.replacen(&among_peers, "", 1);
    }
    let [white, black] = [0, 1].map(|ply| &review.moves[ply].better[0]);
    let expected = format!(
        "{{Start}} 1. e4 $1 {{mine [%clk 0:01:00] [%eval -4.00]}} {{Blunder. {white} was best.}} (1. d4 {{[%eval 0.1]}}) \
         (1. {white}) 1... e5 $4 {{Blunder. {black} was best.}} {{[%eval 1.00]}} (1... {black}) *"
    );
    assert!(text.replace("  ", " ").contains(&expected), "{text}");
    let mut again = read(&pgn.to_string());
    annotate(&mut again, &review);
    assert_eq!(again.to_string(), pgn.to_string());

    let mut with_lines = read(&format!("1. e4 ({{First}} 1. {white} h6) e5 (1... {black}) *"));
    annotate(&mut with_lines, &review);
    assert_eq!(with_lines.to_string().matches('(').count(), 2, "{with_lines}");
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
