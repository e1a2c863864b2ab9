//! The referee's rulings, on scripted games.

use zeitnot_arena::{Adjudication, Dialect, DrawRule, GameRecord, NodesBy, Player, Referee, ResignRule, Terms};
use zeitnot_rules::{Color, Outcome, Variant};

use crate::scripted::Scripted;
use crate::{clock, game_from};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn play(
    fen: &str,
    terms: &Terms,
    adjudication: Adjudication,
    white: &mut Scripted,
    black: &mut Scripted,
) -> GameRecord {
    let referee = Referee { adjudication, ..Referee::default() };
    referee.play(&game_from(fen, Variant::Chess), Player { engine: white, terms }, Player { engine: black, terms })
}

fn plain(fen: &str, terms: &Terms, mut white: Scripted, mut black: Scripted) -> GameRecord {
    play(fen, terms, Adjudication::default(), &mut white, &mut black)
}

#[test]
fn a_mate_ends_the_game() {
    let record = plain(START, &Terms::default(), Scripted::new("f3 g4"), Scripted::new("e5 Qh4"));
    assert_eq!((record.outcome, record.reason().as_str()), (Outcome::Win(Color::Black), "Black mates"));
}

#[test]
fn flag_against_a_bare_king_is_a_draw() {
    let black = Scripted::new("Rd1").spending(50_000);
    let record = plain("8/8/3rk3/8/8/2K5/8/8 b", &clock("1000n"), Scripted::default(), black);
    assert_eq!((record.outcome, record.termination()), (Outcome::Draw, "time forfeit"));
}

#[test]
fn flag_against_a_knight_loses_if_a_pawn_could_block() {
    let (white, black) = (Scripted::new("Kd2"), Scripted::new("Kd4").spending(50_000));
    let record = plain("8/8/8/4k3/4p3/4N3/4K3/8 w", &clock("1000n"), white, black);
    assert_eq!(record.outcome, Outcome::Win(Color::White));
    assert_eq!(record.reason(), "Black loses on time (49000 nodes overrun)");
}

#[test]
fn an_illegal_en_passant_hides_no_repetition() {
    let fen = "6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b";
    let record = plain(fen, &Terms::default(), Scripted::new("Rh6 Re6 Rh6 Re6"), Scripted::new("h5 Rh7 Rg7 Rh7 Rg7"));
    assert_eq!((record.reason().as_str(), record.moves.len()), ("Draw by 3-fold repetition", 9));
}

#[test]
fn the_runner_shares_out_nodes_and_charges_what_was_used() {
    let (mut white, mut black) = (Scripted::new("f3 g4").spending(700), Scripted::new("e5 Qh4"));
    play(START, &clock("3000n+100n"), Adjudication::default(), &mut white, &mut black);
    assert_eq!(white.searches.iter().map(|limits| limits.nodes.unwrap()).collect::<Vec<_>>(), [200, 180]);
}

#[test]
fn an_engine_that_keeps_its_own_budget_cannot_live_on_the_margin() {
    let terms = Terms { nodes_by: NodesBy::Engine, ..clock("1000n") };
    let (mut white, mut black) = (Scripted::new("a3 b3 c3").spending(6000), Scripted::new("a6 b6 c6"));
    let record = play(START, &terms, Adjudication::default(), &mut white, &mut black);
    assert_eq!(white.searches[0].clock(Color::White).unwrap().left.as_millis(), 1000);
    assert_eq!(record.reason(), "White loses on time (11000 nodes overrun)");
}

#[test]
fn a_pawn_move_restarts_the_count_towards_a_draw() {
    let adjudication =
        Adjudication { draw: Some(DrawRule { movenumber: 0, movecount: 2, score: 10 }), ..Default::default() };
    let (mut white, mut black) = (Scripted::new("Nf3 e4 Nc3 Bc4").scoring(10), Scripted::new("Nf6 Nc6 Rb8 Ra8"));
    let record = play(START, &Terms::default(), adjudication, &mut white, &mut black);
    assert_eq!((record.reason().as_str(), record.moves.len()), ("Draw by adjudication", 6));
}

#[test]
fn a_two_sided_resignation_needs_the_winner_to_agree() {
    for (twosided, black_score, plies, reason) in [
        (false, 0, 3, "Black wins by adjudication"),
        (true, 500, 4, "Black wins by adjudication"),
        (true, 0, 6, "Draw by adjudication"),
    ] {
        let resign = Some(ResignRule { movecount: 2, score: 500, twosided });
        let adjudication = Adjudication { resign, max_moves: Some(3), ..Default::default() };
        let (mut white, mut black) =
            (Scripted::new("a3 b3 c3").scoring(-500), Scripted::new("a6 b6 c6").scoring(black_score));
        let record = play(START, &Terms::default(), adjudication, &mut white, &mut black);
        assert_eq!((record.moves.len(), record.reason().as_str()), (plies, reason));
    }
}

#[test]
fn a_right_guess_goes_on_and_a_wrong_one_is_searched_again() {
    let terms = Terms { ponder: true, ..clock("600") };
    let (mut white, mut black) = (Scripted::new("e4/e5 Nf3/Nc6 Nc3/Nc6"), Scripted::new("e5 Nf6"));
    let record = play(START, &terms, Adjudication::default(), &mut white, &mut black);
    assert_eq!(white.searches.iter().map(|limits| limits.ponder).collect::<Vec<_>>(), [false, true, true, false, true]);
    assert_eq!((record.moves.len(), record.reason().as_str()), (5, "Black resigns"));
}

/// The plies that are played from move 30, with these scores, until a rule or the fourth move ends the game.
fn plies(rules: Dialect, adjudication: Adjudication, [white, black]: [i32; 2]) -> usize {
    let (mut white, mut black) =
        (Scripted::new("Nf3 Nc3 Rb1 Rg1").scoring(white), Scripted::new("Nf6 Nc6 Rb8 Rg8").scoring(black));
    let adjudication = Adjudication { rules, max_moves: Some(4), ..adjudication };
    play(&format!("{START} 0 30"), &Terms::default(), adjudication, &mut white, &mut black).moves.len()
}

#[test]
fn cutechess_counts_a_draws_moves_from_the_fen_and_takes_zero_for_off() {
    for (movenumber, movecount, expected) in [(3, 1, [2, 6]), (0, 1, [2, 8]), (1, 2, [4, 4])] {
        let adjudication =
            Adjudication { draw: Some(DrawRule { movenumber, movecount, score: 5 }), ..Default::default() };
        assert_eq!(
            [Dialect::Fastchess, Dialect::Cutechess].map(|rules| plies(rules, adjudication.clone(), [0, 0])),
            expected
        );
    }
}

#[test]
fn cutechess_resigns_for_an_engine_only_after_its_own_move() {
    for (movecount, twosided, expected) in [(2, false, 3), (2, true, 5), (0, false, 8)] {
        let adjudication =
            Adjudication { resign: Some(ResignRule { movecount, score: 500, twosided }), ..Default::default() };
        assert_eq!(plies(Dialect::Cutechess, adjudication, [-500, 500]), expected);
    }
}

#[test]
fn in_cutechess_overruns_add_up_against_the_margin() {
    let terms = Terms { time_margin: std::time::Duration::from_millis(100), ..clock("1ms") };
    let (mut white, mut black) = (Scripted::new("a3 b3 c3"), Scripted::new("a6 b6 c6"));
    white.pause = std::time::Duration::from_millis(40);
    let adjudication = Adjudication { rules: Dialect::Cutechess, ..Default::default() };
    assert_eq!(play(START, &terms, adjudication, &mut white, &mut black).termination(), "time forfeit");
}
