//! `zeitnot puzzles mine`.

use serde_json::json;

use super::{Desk, texts};

/// Ann misses a mate in 1, and Bob then takes her queen.
const MISSED: &str = "[White \"Réti, Ann\"]\n[Black \"Bob\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxe5+ Nxe5 0-1\n\n";

#[test]
fn a_game_gives_each_sides_chance_once_however_often_it_is_there() {
    let found = Desk::with("games.pgn", &MISSED.repeat(2)).list("mine games.pgn --nodes 20000");
    assert_eq!(found.iter().map(|it| &it["solutions"]).collect::<Vec<_>>(), [&json!([["Qxf7#"]]), &json!([["Nxe5"]])]);
    assert_eq!(found[0]["source"], "Réti, Ann - Bob, move 4, where Qxe5+ was played");
}

#[test]
fn a_player_gets_only_what_that_player_missed() {
    let desk = Desk::with("games.pgn", MISSED);
    let own = desk.list("mine games.pgn --nodes 20000 --player 'reti ann'");
    assert_eq!((own.len(), &own[0]["task"]), (1, &json!("Mate in 1")));
    assert_eq!(desk.list("mine games.pgn --nodes 20000 --player Bob").len(), 0);
    let (_, error) = texts(desk.run("mine games.pgn --player Rety").code(1));
    assert!(error.contains("the nearest names are:\n  Réti, Ann"), "{error}");
}

#[test]
fn a_gain_is_a_puzzle_though_more_can_be_won_in_several_ways() {
    let game = "[White \"A\"]\n[FEN \"6k1/1p3ppp/3b4/8/R7/4q3/PP3P2/2KR3n w - - 0 1\"]\n1. Kb1 *";
    let found = Desk::with("game.pgn", game).list("mine game.pgn --nodes 40000 --player A");
    assert_eq!(found[0]["solutions"], json!([["fxe3"]]));
}

#[test]
fn a_position_that_stood_before_or_has_two_solutions_is_no_puzzle() {
    let count = |fen: &str, moves: &str| {
        Desk::with("game.pgn", &format!("[White \"A\"]\n[FEN \"{fen}\"]\n{moves} *"))
            .list("mine game.pgn --nodes 20000 --player A")
            .len()
    };
    let fork = "r3k3/8/8/3N4/8/8/6PP/4K3 w - - 0 1";
    assert_eq!(count(fork, "1. h3"), 1);
    assert_eq!(count(&fork.replace("0 1", "90 80"), "80. h3"), 0);
    assert_eq!(
        count("r3k3/2N5/8/8/8/8/6PP/4K3 b - - 0 1", "1... Kd7 2. Nd5 Ke8 3. h3"),
        1,
        "only the capture at move 2"
    );
    assert_eq!(count("6k1/5ppp/8/3q4/8/2N1N3/5PPP/6K1 w - - 0 1", "1. h3"), 0);
}
