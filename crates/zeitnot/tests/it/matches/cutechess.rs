//! `--dialect cutechess` plays the games that cutechess-cli's manual and source give.

use super::{Folder, SCRIPTS, assert_has, lines_with};

fn tags(folder: &Folder, name: &str) -> String {
    let (games, start) = (folder.read("games.pgn"), format!("[{name} \""));
    games.lines().filter_map(|line| line.strip_prefix(&start)?.strip_suffix("\"]")).collect::<Vec<_>>().join(" ")
}

const THREE: &str = "-engine name=C -each nodes=1 -maxmoves 1 --dialect cutechess -pgnout games.pgn";

#[test]
fn a_round_robin_has_its_order_and_its_rounds() {
    let folder = Folder::new();
    folder.play(&format!("{SCRIPTS} {THREE} -outcomeinterval 10"));
    assert_eq!(["White", "Black", "Round"].map(|name| tags(&folder, name)), ["B A A", "C C B", "1 2 3"]);
}

#[test]
fn an_sprt_plays_no_more_rounds_than_were_asked_for() {
    let result = Folder::new().json(&format!("{SCRIPTS} nodes=1 --dialect cutechess -games 2 -sprt elo0=0 elo1=5"));
    assert_eq!([&result["planned_games"], &result["games"]], [2, 2]);
}

#[test]
fn book_moves_count_towards_a_period_and_towards_maxmoves() {
    let folder = Folder::new();
    folder.write("book.pgn", "1. Nf3 Nf6 2. Ng1 *");
    let searches = |dialect: &str| {
        let flags = "tc=5/600 -openings file=book.pgn -maxmoves 2 -rounds 1 -games 1 -debug";
        let output = folder.play(&format!("{SCRIPTS} {flags} --dialect {dialect}"));
        lines_with(&output, ": go ").iter().map(|line| line.rsplit(' ').next().unwrap()).collect::<String>()
    };
    assert_eq!([searches("cutechess"), searches("fastchess")], ["4", "5544"]);
}

#[test]
fn a_journal_from_before_these_rules_goes_on_with_its_own_games() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("run")).unwrap();
    for name in ["journal.json", "shard-1-of-2.results"] {
        std::fs::copy(super::fixture("cutechess-1").join(name), folder.path("run").join(name)).unwrap();
    }
    let output = folder.play(&format!("{SCRIPTS} {THREE} --journal run"));
    assert_eq!(lines_with(&output, "Started"), ["Started game 2 of 3 (A vs C)"]);
    assert_eq!(["White", "Black", "Round"].map(|name| tags(&folder, name)), ["A A B", "B C C", "1 1 1"]);
    assert_has(&folder.run("merge run --json").stdout, "\"status\": \"complete\"");
}
