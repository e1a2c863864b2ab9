//! `zeitnot predict`.

use serde_json::Value;

const TAGS: &str =
    "[Site \"https://lichess.org/x\"]\n[WhiteElo \"1500\"]\n[BlackElo \"1500\"]\n[TimeControl \"300+0\"]\n\n";
const OPENING: &str = "1. e4 {[%clk 0:05:00]} e5 {[%clk 0:05:00]} 2. Nf3 {[%clk 0:04:58]} Nc6 {[%clk 0:04:57]} \
    3. Bb5 {[%clk 0:04:55]} a6 {[%clk 0:04:55]} 4. Bxc6 {[%clk 0:04:52]}";

fn predict(words: &[&str], input: &str) -> (Option<i32>, String, String) {
    let output = crate::zeitnot().arg("predict").args(words).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), out, err)
}

fn moves(pgn: &str) -> Vec<Value> {
    let json: Value = serde_json::from_str(&predict(&["-", "--json"], pgn).1).unwrap();
    json["games"][0]["moves"].as_array().unwrap().clone()
}

#[test]
fn a_prediction_uses_nothing_that_came_after_it() {
    let quick = moves(&format!("{TAGS}{OPENING} dxc6 {{[%clk 0:04:54]}} 5. O-O {{[%clk 0:04:50]}} 1-0"));
    let slow = moves(&format!("{TAGS}{OPENING} h6 {{[%clk 0:00:04]}} 0-1"));
    assert_eq!(quick[..7], slow[..7]);
    assert_eq!([&quick[7]["first"], &quick[7]["seconds"]], [&slow[7]["first"], &slow[7]["seconds"]]);
    assert_eq!((&quick[7]["ply"], &quick[7]["played"]), (&8.into(), &"d7c6".into()));
    // People take the bishop back, and do not think long about it.
    assert!(quick[7]["first"].as_str().unwrap().ends_with("c6") && slow[7]["chance"].as_f64().unwrap() < 0.01);
    assert!((0.0..5.0).contains(&quick[7]["seconds"].as_f64().unwrap()), "{}", quick[7]);
    assert!(moves("1. e4 e5 2. Nf3 *").iter().all(|one| one["seconds"].is_null()));
}

#[test]
fn a_positions_chances_add_up_and_stronger_players_see_more() {
    let fen = "r1bqkbnr/pppp1ppp/8/4N3/2BnP3/8/PPPP1PPP/RNBQK2R b KQkq - 0 4";
    let json: Value = serde_json::from_str(&predict(&["--fen", fen, "--json"], "").1).unwrap();
    for row in json["ratings"].as_array().unwrap() {
        let total: f64 = row["moves"].as_array().unwrap().iter().map(|it| it["chance"].as_f64().unwrap()).sum();
        assert!((total - 1.0).abs() < 1e-4, "{row}");
    }
    let fork = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 0 25";
    let json: Value =
        serde_json::from_str(&predict(&["--fen", fork, "--json", "--pool", "lichess", "--speed", "blitz"], "").1)
            .unwrap();
    let [weak, strong] = [0, 6].map(|row| &json["ratings"][row]["moves"][0]);
    assert_eq!(strong["san"], "Nc7+");
    assert!(weak["chance"].as_f64() < strong["chance"].as_f64(), "{weak} {strong}");
}

#[test]
fn what_the_model_cannot_speak_of_is_refused() {
    let (status, _, error) = predict(&["-"], "[Variant \"Kinglet\"]\n\n1. e4 *");
    assert!(status == Some(1) && error.contains("not kinglet"), "{error}");
    let (status, _, error) = predict(&["--fen", "R5k1/5ppp/8/8/8/8/8/6K1 b - - 0 1"], "");
    assert!(status == Some(2) && error.contains("the game is over"), "{error}");
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_moves_of_another_source_are_foreseen_better_than_by_the_engine() {
    let file =
        std::fs::read_to_string(std::env::var("ZEITNOT_CORPUS").unwrap() + "/games/lichess-all-ratings.pgn").unwrap();
    let games: String = file.split("[Event ").skip(1).take(100).map(|game| format!("[Event {game}")).collect();
    let json: Value = serde_json::from_str(&predict(&["-", "--json"], &games).1).unwrap();
    let all: Vec<_> =
        json["games"].as_array().unwrap().iter().flat_map(|game| game["moves"].as_array().unwrap()).collect();
    // Our engine's own first choice is played 38% of the time, and Maia's 52%.
    let share = all.iter().filter(|one| one["first"] == one["played"]).count() as f64 / all.len() as f64;
    assert!(share > 0.5, "{share}");
}
