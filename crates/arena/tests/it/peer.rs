//! Games between other people's engines, in both protocols.

use zeitnot_arena::{Adjudication, GameRecord, NodesBy, Player, Referee, Termination, Terms};
use zeitnot_protocol::child::{Launch, Protocol};
use zeitnot_protocol::{Control, Limits};
use zeitnot_rules::{Game, Position, San, Variant};

use crate::{clock, game_from};

/// Plays a game that no engine may forfeit, and returns it with White's transcript.
fn play(opening: Game, terms: Terms, engines: [(&str, Protocol); 2]) -> (GameRecord, String) {
    let [mut white, mut black] = engines.map(|(command, protocol)| {
        let mut engine = Launch { command: command.into(), protocol, ..Launch::default() }.start().unwrap();
        terms.prepare(engine.as_mut()).unwrap();
        engine
    });
    let referee =
        Referee { adjudication: Adjudication { max_moves: Some(25), ..Default::default() }, ..Default::default() };
    let terms = &terms;
    let record =
        referee.play(&opening, Player { engine: white.as_mut(), terms }, Player { engine: black.as_mut(), terms });
    let transcript = white.transcript().unwrap();
    assert!(matches!(record.end, Termination::Rules(_) | Termination::Length), "{:?}\n{transcript}", record.end);
    assert!(
        record.moves.iter().filter(|played| played.line.as_ref().is_some_and(|line| line.depth > 0)).count()
            > record.moves.len() / 2
    );
    (record, transcript)
}

fn start(variant: Variant) -> Game {
    Game::new(Position::start(variant))
}

fn depth(depth: u32) -> Terms {
    Terms { depth: Some(depth), ..Terms::default() }
}

const STOCKFISH: (&str, Protocol) = ("stockfish", Protocol::Uci);
const FAIRY_UCI: (&str, Protocol) = ("fairy-stockfish", Protocol::Uci);
const FAIRY_XBOARD: (&str, Protocol) = ("fairy-stockfish", Protocol::Xboard);

#[test]
#[ignore = "needs stockfish"]
fn stockfish_lives_within_a_node_budget_whoever_shares_it_out() {
    for nodes_by in [NodesBy::Runner, NodesBy::Engine] {
        let (record, _) = play(start(Variant::Chess), Terms { nodes_by, ..clock("60000n+500n") }, [STOCKFISH; 2]);
        let spent: u64 = record.moves.iter().step_by(2).map(|played| played.nodes.unwrap()).sum();
        assert!((30_000..60_000 + 25 * 500 + 10_000).contains(&spent), "{spent}");
    }
}

#[test]
#[ignore = "needs stockfish"]
fn stockfish_ponders() {
    let terms = Terms { ponder: true, depth: Some(5), ..clock("600") };
    // Pondering makes games differ, and about one in a hundred has no right guess.
    let mut transcripts = (0..5).map(|_| play(start(Variant::Chess), terms.clone(), [STOCKFISH; 2]).1);
    assert!(transcripts.any(|it| it.contains("> ponderhit\n") && it.contains("> stop\n")));
}

#[test]
#[ignore = "needs fairymax and stockfish"]
fn fairymax_is_set_up_with_edit_and_plays_on_a_clock() {
    let opening = game_from("r3k2r/pppq1ppp/2n2n2/3pp3/3PP3/2N2N2/PPPQ1PPP/R3K2R b KQkq - 0 9", Variant::Chess);
    let terms = Terms { depth: Some(3), ..clock("10/600+1") };
    let (_, transcript) = play(opening, terms, [("fairymax", Protocol::Xboard), STOCKFISH]);
    assert!(transcript.contains("> edit\n") && transcript.contains("> level 10 10:01 1\n"), "{transcript}");
}

#[test]
#[ignore = "needs shamax and fairy-stockfish"]
fn variants_are_played_in_both_protocols() {
    play(start(Variant::Shatranj), depth(3), [("shamax", Protocol::Xboard), FAIRY_UCI]);
    play(start(Variant::Kinglet), depth(3), [FAIRY_XBOARD, FAIRY_UCI]);
    let castling = game_from("1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GBgb -", Variant::Chess960);
    play(castling, depth(4), [FAIRY_XBOARD, STOCKFISH]);
}

#[test]
#[ignore = "needs fairymax"]
fn fairymax_has_the_rights_of_the_position_that_was_meant() {
    let mut engine =
        Launch { command: "fairymax".into(), protocol: Protocol::Xboard, ..Launch::default() }.start().unwrap();
    let mut answer = |fen: &str| {
        engine.new_game(Variant::Chess).unwrap();
        let game = game_from(fen, Variant::Chess);
        let decision = engine.search(&game, &Limits::depth(4), &Control::default(), &mut |_| {});
        let best = decision.unwrap_or_else(|error| panic!("{fen}: {error}")).best.expect(fen);
        San::from_move(best, game.position()).to_string()
    };
    // Only a capture en passant answers these checks.
    assert_eq!(answer("k7/8/7p/5Pp1/7K/r7/8/3b4 w - g6"), "fxg6");
    assert_eq!(answer("3B4/8/R7/7k/5pP1/7P/8/K7 b - g3"), "fxg3");
    // Castling wins a rook, so it is played whenever it is thought to be legal.
    for (board, right) in [("3k4/8/8/8/8/8/1r6/R3K3 w", "Q"), ("r3k3/1R6/8/8/8/8/8/3K4 b", "q")] {
        assert_eq!(answer(&format!("{board} {right}")), "O-O-O+");
        assert_ne!(answer(&format!("{board} -")), "O-O-O+");
    }
    let no_castling = game_from("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -", Variant::Chess);
    play(no_castling, depth(3), [("fairymax", Protocol::Xboard); 2]);
}
