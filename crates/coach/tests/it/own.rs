use zeitnot_coach::Record;
use zeitnot_coach::prepare::Tree;
use zeitnot_rules::Color;

use crate::{games, gather};

fn named(wanted: &str, names: &[&str]) -> Result<(String, usize), String> {
    let text: String = names.iter().map(|name| format!("[White \"{name}\"] 1. e4 *\n")).collect();
    gather(wanted, &games(&text)).map(|own| (own.name, own.games.len()))
}

#[test]
fn spellings_of_one_name_are_one_player_and_two_players_are_refused() {
    assert_eq!(named("tal", &["Tal, M.", "Tal, Mihail", "Mihail Tal", "Talbot"]).unwrap().1, 3);
    assert_eq!(named("Polgar", &["Polgar", "Polgar, Judit"]), Ok(("Polgar".into(), 1)));
    assert!(named("Polgar", &["Polgar, Sofia", "Polgar, Susan"]).unwrap_err().starts_with("several players"));
    assert!(named("Tall", &["Tal, Mihail"]).unwrap_err().ends_with("\n  Tal, Mihail"));
}

#[test]
fn a_record_has_the_performance_and_the_expectation_of_elos_formula() {
    let game = |result| format!("[White \"A\"] [Black \"B\"] [WhiteElo \"1700\"] [BlackElo \"1500\"] 1. e4 {result}\n");
    let own = gather("A", &games(&["1-0", "1-0", "1-0", "0-1", "*"].map(game).concat())).unwrap();
    let record = Record::of(&own.games);
    // 400 log10(3) is 191, and a lead of 200 expects 75.97%.
    assert_eq!((record.games, record.score, record.performance), (5, Some(0.75), Some(1691)));
    assert!((record.expected_score.unwrap() - 0.7597).abs() < 1e-4);
}

#[test]
fn an_opponents_tree_shows_the_line_that_they_lose_and_the_mistake_in_it() {
    let trap = "[Black \"B\"] 1. e4 e5 2. Nf3 f6 3. Nxe5 fxe5 4. Qh5+ 1-0\n".repeat(4);
    let sound = "[Black \"B\"] 1. d4 d5 2. c4 e6 0-1\n[Black \"B\"] 1. c4 e6 2. d4 d5 1/2-1/2\n".repeat(4);
    let own = gather("B", &games(&(trap + &sound))).unwrap();
    assert!(Tree::of(&own, Color::White).is_none());
    let tree = Tree::of(&own, Color::Black).unwrap();
    let with = tree.finish(tree.habits().iter().filter_map(|habit| habit.mistake()).collect());
    let lines: Vec<_> = with.tree.iter().map(|line| (line.moves.as_str(), line.record.games)).collect();
    assert_eq!(
        lines,
        [("1. e4 e5 2. Nf3 f6 3. Nxe5 fxe5 4. Qh5+", 4), ("1. d4 d5 2. c4 e6", 8), ("1. c4 e6 2. d4 d5", 8)]
    );
    assert_eq!(with.weak_lines.iter().map(|line| line.moves.as_str()).collect::<Vec<_>>(), ["1. e4"]);
    assert!(with.mistakes.iter().any(|it| (it.played.as_str(), it.times) == ("3… fxe5", 4)), "{:?}", with.mistakes);
}
