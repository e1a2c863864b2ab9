//! Other people's engines, books and tables.

use std::path::PathBuf;
use std::process::Command;

use super::{Folder, assert_has, lines_with};

fn corpus(name: &str) -> String {
    let dir = PathBuf::from(std::env::var_os("ZEITNOT_CORPUS").expect("ZEITNOT_CORPUS names the data"));
    let dir = if dir.is_absolute() { dir } else { PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(dir) };
    dir.join(name).display().to_string()
}

#[test]
#[ignore = "needs stockfish, toga2, fairymax and pgn-extract"]
fn peers_in_both_protocols_play_a_tournament_that_pgn_extract_reads() {
    let folder = Folder::new();
    let result = folder.json(
        "-engine -engine cmd=stockfish -engine cmd=toga2 -engine cmd=fairymax proto=xboard -each depth=2 -rounds 1 \
         -maxmoves 40 -pgnout games.pgn pv",
    );
    assert!(result["forfeits"].as_array().unwrap().iter().all(|engine| engine["illegal_moves"] == 0));
    let read = Command::new("pgn-extract").arg("--quiet").arg(folder.path("games.pgn")).output().unwrap();
    assert_eq!(lines_with(&String::from_utf8_lossy(&read.stdout), "[Result ").len(), 12);
}

#[test]
#[ignore = "needs stockfish"]
fn peer_stockfish_keeps_its_own_node_budget_and_is_compliant() {
    let folder = Folder::new();
    let output =
        folder.play("-engine cmd=stockfish nodes-by=engine -engine -each tc=40000n+400n -maxmoves 20 -rounds 1 -debug");
    assert_has(&output, "setoption name nodestime value 1");
    assert_has(&output, "go wtime 40400 btime 40400 winc 400 binc 400");
    assert!(!output.contains("on time"));
    folder.play("--compliance stockfish");
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_books_of_each_kind_give_pairs_their_openings() {
    for (book, keys) in [("balanced.pgn", "plies=4"), ("performance.bin", "plies=4"), ("unbalanced.epd", "")] {
        let (folder, book) = (Folder::new(), corpus(&format!("openings/{book}")));
        folder.play(&format!(
            "-engine -engine -each nodes=20 -maxmoves 1 -rounds 4 -srand 1 -openings 'file={book}' order=random {keys} \
             -pgnout games.pgn"
        ));
        let games = folder.games("games.pgn");
        assert!(games.iter().all(|game| game.matches("{book}").count() == if keys.is_empty() { 0 } else { 4 }));
        let play: Vec<_> = games.iter().map(|game| game.split_once("[TimeControl").unwrap().1).collect();
        assert!(
            play.chunks(2).all(|pair| pair[0] == pair[1]) && play.iter().any(|other| *other != play[0]),
            "{play:?}"
        );
    }
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_tables_end_games_that_they_hold() {
    let folder = Folder::new();
    folder.write("book.epd", "8/8/8/4k3/8/8/8/KQ6 w - -\n7k/8/8/8/8/8/7P/7K w - -\n");
    let flags = format!(
        "-engine -engine -each nodes=500 -openings file=book.epd -games 1 -maxmoves 2 -tb '{}'",
        corpus("syzygy")
    );
    let endings = |more: &str| {
        let output = folder.play(&format!("{flags} {more}"));
        lines_with(&output, "Finished game")
            .iter()
            .map(|line| line.split_once("): ").unwrap().1.to_owned())
            .collect::<Vec<_>>()
    };
    let [win, draw, long] = [
        "1-0 {White wins by adjudication: SyzygyTB}",
        "1/2-1/2 {Draw by adjudication: SyzygyTB}",
        "1/2-1/2 {Draw by adjudication}",
    ];
    assert_eq!(endings(""), [win, draw]);
    assert_eq!(endings("-tbadjudicate WIN_LOSS"), [win, long]);
    assert_eq!(endings("-tbpieces 2"), [long, long]);
}
