//! Other people's engines, books and tables.

use std::path::PathBuf;
use std::process::Command;

use super::{Folder, SCRIPTS, assert_has, lines_with};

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
    assert_eq!([0, 1, 2, 3].map(|engine| &result["forfeits"][engine]["illegal_moves"]), [0; 4]);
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
    assert_eq!(["Finished game", "on time"].map(|part| lines_with(&output, part).len()), [2, 0]);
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
fn corpus_tables_end_games_as_each_runners_do() {
    let folder = Folder::new();
    // Both runners ask only for the `.rtbw` files.
    for (dir, table) in [
        ("queen", "KQvK.rtbw"),
        ("pawn", "KPvK.rtbw"),
        ("pawn", "KRvK.rtbw"),
        ("pawn", "KBvK.rtbw"),
        ("pawn", "KNvK.rtbw"),
    ] {
        std::fs::create_dir_all(folder.path(dir)).unwrap();
        std::fs::copy(corpus(&format!("syzygy/{table}")), folder.path(dir).join(table)).unwrap();
    }
    let ending = |fen: &str, moves: &str, flags: &str| {
        folder.write("book.epd", fen);
        let output = folder.play(&format!(
            "{SCRIPTS} 'args={moves}' nodes=1 -openings file=book.epd -rounds 1 -games 1 -maxmoves 1 {flags}"
        ));
        lines_with(&output, "Finished game")[0].split_once("): ").unwrap().1.to_owned()
    };
    let [win, draw, long] = [
        "1-0 {White wins by adjudication: SyzygyTB}",
        "1/2-1/2 {Draw by adjudication: SyzygyTB}",
        "1/2-1/2 {Draw by adjudication}",
    ];
    for (flags, expected) in [
        ("-tb queen:pawn", [win, draw]),
        ("-tb 'queen;pawn' --dialect cutechess", [win, draw]),
        ("-tb queen:pawn -tbadjudicate WIN_LOSS", [win, long]),
        ("-tb queen:pawn -tbpieces 2", [long, long]),
    ] {
        let captured = ending("8/8/8/4k3/8/8/8/KQ5n w - -", "b1h1 e5d4", flags);
        assert_eq!([captured, ending("7k/8/8/8/8/8/7P/7K w - -", "h2h3 h8h7", flags)], expected, "{flags}");
    }
    // After a quiet move fastchess does not look, and cutechess counts the fifty moves.
    let quiet = |clock: u32, flags: &str| {
        ending(
            &format!("8/8/8/4k3/8/8/8/KQ6 w - - {clock} 90"),
            "b1c1 e5d4",
            &format!("-tb '{}' {flags}", corpus("syzygy")),
        )
    };
    assert_eq!([quiet(0, ""), quiet(0, "--dialect cutechess")], [long, win]);
    assert_eq!([quiet(95, "--dialect cutechess"), quiet(95, "--dialect cutechess -tbignore50")], [draw, win]);

    assert_eq!(quiet(0, "--journal run"), long);
    let manifest = folder.read("run/journal.json");
    let mut manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
    manifest["settings"]["tables"].as_object_mut().unwrap().remove("only_after_zeroing").unwrap();
    folder.write("run/journal.json", manifest.to_string());
    assert_eq!(quiet(0, "--journal run -rounds 2"), win, "a journal from before that setting goes on as it began");
}
