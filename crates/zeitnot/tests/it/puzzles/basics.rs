//! The tasks for beginners, and what a pupil is told of a wrong move.

use serde_json::{Value, json};
use zeitnot_engine::Builtin;
use zeitnot_formats::Input;
use zeitnot_formats::epd::read_move;
use zeitnot_protocol::Control;
use zeitnot_puzzles::{Examiner, Filter, Judgement, Settings, explanation, read_puzzles};

use super::{Desk, texts};

/// The fork wins a rook, and a knight alone cannot mate.
const BARE_FORK: &str = "r3k3/8/8/3N4/8/8/8/4K3 w - -";
/// The pawn attacks the knight, and the bishop and the other pawn take some of its squares.
const CORNERED: &str = "6k1/5ppp/4p3/2b5/3p4/2N5/PP3PPP/3R2K1 w - -";
/// After 1. e4 e5 2. Bc4 Nc6 3. Qh5.
const SCHOLARS: &str = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -";

fn checked(record: &str, flags: &str) -> Value {
    Desk::with("one.epd", record).list(&format!("check one.epd --nodes 20000 {flags}")).remove(0)
}

fn firsts(problem: &Value) -> String {
    let lines = problem["puzzle"]["solutions"].as_array().unwrap();
    let mut firsts: Vec<_> = lines.iter().map(|line| line[0].as_str().unwrap()).collect();
    firsts.sort_unstable();
    firsts.join(" ")
}

/// The kind of judgement on the last of those moves, and the words that go with it.
fn told(record: &str, moves: &str) -> (&'static str, String) {
    let puzzle = read_puzzles(Input::from_text("set", record), Filter::default(), drop).next().unwrap().unwrap();
    let mut position = puzzle.position.clone();
    let read = |word| read_move(word, &position).inspect(|&played| position.play(played)).unwrap();
    let mut played: Vec<_> = moves.split(' ').map(read).collect();
    let (answer, mut engine, control) = (played.pop().unwrap(), Builtin::new(), Control::default());
    let judgement =
        Examiner::new(&mut engine, Settings::nodes(30_000), &control).judge(&puzzle, &played, answer).unwrap();
    let kind = match judgement {
        Judgement::Solved => "solved",
        Judgement::Right { .. } => "right",
        Judgement::Good => "good",
        Judgement::Unclear => "unclear",
        Judgement::Wrong { .. } => "wrong",
    };
    (kind, explanation(&puzzle, &played, answer, &judgement).unwrap_or_default())
}

#[test]
fn a_fork_that_only_draws_can_be_set_with_or_without_its_task() {
    for (record, flags) in
        [(BARE_FORK, ""), (BARE_FORK, "--task 'win material'"), (&format!("{BARE_FORK} White wins material"), "")]
    {
        let problem = checked(record, flags);
        let (puzzle, line) = (&problem["puzzle"], &problem["puzzle"]["solutions"][0]);
        assert_eq!(
            [&problem["verdict"], &puzzle["task"], &line[0], &line[2]],
            ["sound", "Win material", "Nc7+", "Nxa8"]
        );
        assert!(puzzle["themes"].as_array().unwrap().contains(&json!("fork")), "{puzzle}");
    }
    assert_eq!(checked(BARE_FORK, "--task win")["verdict"], "no_solution");
    assert_eq!(checked(&format!("{BARE_FORK} bm Nf6+;"), "--task 'win material'")["verdict"], "solution_fails");
}

#[test]
fn a_fork_is_solved_only_once_the_piece_is_taken() {
    let record = format!("{BARE_FORK} c0 \"Win material\"; pv Nc7+ Kd7 Nxa8;");
    assert_eq!(["Nc7+", "Nc7+ Kd8 Nxa8", "Nf6+"].map(|moves| told(&record, moves).0), ["right", "solved", "wrong"]);
    assert_eq!(told(&record, "Nc7+ Kd7 Ke2"), ("wrong", "Black's king takes your knight on c7.".into()));
}

#[test]
fn a_piece_that_cannot_be_taken_without_mate_is_no_gain() {
    assert_eq!(checked("3r2k1/5ppp/8/8/8/8/5PPP/n2R2K1 w - -", "--task 'win material'")["puzzle"]["task"], "Mate in 1");
    assert_eq!(checked("4r1k1/5ppp/8/n7/8/8/5PPP/R5K1 w - -", "--task 'win material'")["verdict"], "no_solution");
}

#[test]
fn a_gain_is_called_a_pin_only_if_it_rests_on_one() {
    let is_pin =
        |fen| checked(fen, "--task 'win material'")["puzzle"]["themes"].as_array().unwrap().contains(&json!("pin"));
    // The pawn on f7 cannot take back; and then, whether it could does not matter.
    assert!(is_pin("6k1/5pp1/6q1/8/2B3Q1/8/5PPP/6K1 w - -"));
    assert!(!is_pin("r3kb1r/pppBnp1p/2n3p1/8/8/8/PP1PQP1P/RNB1K1Nq b Qkq -"));
}

#[test]
fn every_move_that_keeps_the_piece_saves_it() {
    assert_eq!(firsts(&checked(CORNERED, "--task 'save the piece'")), "Na4 Nb1 Nb5 Ne2 Ne4");
    let record = format!("{CORNERED} c0 \"Save the piece\"; bm Ne4;");
    assert_eq!(told(&record, "Ne2").0, "solved");
    assert_eq!(told(&record, "Nd5").0, "wrong");
    assert!(told(&record, "Rc1").1.ends_with("You can take back, but a knight is worth more than a pawn."));
    assert_eq!(checked("4k3/4p3/8/8/8/2N5/8/4K3 w - -", "--task 'save the piece'")["verdict"], "no_solution");
}

#[test]
fn a_mate_is_stopped_by_any_defence_that_costs_no_more_than_it_must() {
    let defences = firsts(&checked(SCHOLARS, "--task 'stop the mate'"));
    assert!(
        ["Nh6", "Qe7", "Qf6", "g6"].iter().all(|it| defences.contains(it)) && !defences.contains("Nf6"),
        "{defences}"
    );
    let record = format!("{SCHOLARS} c0 \"Stop the mate\"; bm g6;");
    assert_eq!(told(&record, "Nf6"), ("wrong", "White plays Qxf7#, and that is checkmate.".into()));
    assert_eq!(told("6k1/5ppp/8/8/8/8/1q6/R5K1 b - - c0 \"Stop the mate\"; bm h6;", "Qb8").0, "solved");
    assert_eq!(told("6k1/5ppp/8/8/8/8/1q6/R5K1 b - - c0 \"Stop the mate\"; bm h6;", "Qa3").0, "wrong");
    // A rook beats three pawns, but a queen still beats the rook.
    assert_eq!(told("6k1/5ppp/8/8/1n6/8/1q6/R5K1 b - - c0 \"Stop the mate\"; bm h6;", "Na6").0, "good");
}

#[test]
fn a_check_that_is_no_mate_is_explained() {
    let record = "6k1/5ppp/8/8/8/8/rQ3PPP/6K1 w - - bm Qb8#;";
    assert_eq!(
        told("7k/8/6K1/8/8/8/8/5Q2 w - - bm Qf8#;", "Qf7").1,
        "That is stalemate. Black has no move and is not in check, so it is only a draw."
    );
    assert_eq!(told(record, "Qxg7+").1, "Black's king takes your queen on g7. You only got a pawn for it.");
    assert_eq!(
        told("6k1/5ppp/8/8/8/8/8/Q5K1 w - - bm Qa8#;", "Qa7").1,
        "You are still winning, but that is not checkmate."
    );
}

#[test]
fn a_set_of_such_tasks_is_read_back_whole() {
    let desk = Desk::with(
        "book.epd",
        &format!("{BARE_FORK} win material\n{CORNERED} save the knight\n{SCHOLARS} stop mate\n"),
    );
    let built = desk.list("build book.epd --nodes 20000 -o set.pgn");
    assert_eq!(desk.list("select set.pgn"), built.iter().map(|it| it["puzzle"].clone()).collect::<Vec<_>>());
    let (report, _) = texts(desk.run("check set.pgn --nodes 20000").success());
    assert!(report.ends_with("3 problems: 3 sound, 0 with more solutions, 0 failed\n"), "{report}");
}

#[test]
fn a_beginners_game_gives_a_fork_that_does_not_win_it() {
    let game = "[FEN \"1r2k3/8/8/3N4/8/8/8/4K3 b - - 0 1\"]\n1... Ra8 2. Ke2 *";
    assert_eq!(Desk::with("game.pgn", game).list("mine game.pgn --nodes 20000").len(), 0);
    let game = game.replace("/8/8/8/4K3", "/8/8/PP5P/4K3").replace("1r2k3/8", "1r2k3/pp5p");
    let found = Desk::with("game.pgn", &game).list("mine game.pgn --beginners --nodes 20000");
    assert_eq!([&found[0]["task"], &found[0]["solutions"][0][0]], ["Win material", "Nc7+"]);
}
