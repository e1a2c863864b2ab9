//! With Stockfish 15.1, against what Barnes's own programs wrote.

use std::path::PathBuf;

use super::{Folder, assert_has};

fn barnes() -> Folder {
    let dir = PathBuf::from(std::env::var_os("ZEITNOT_CORPUS").expect("ZEITNOT_CORPUS names the data"));
    let folder = Folder::new();
    for file in dir.join("barnes").read_dir().unwrap().flatten() {
        std::fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
    }
    folder
}

#[test]
#[ignore = "needs stockfish and the corpus"]
fn corpus_analyse_reproduces_the_original() {
    let folder = barnes();
    let analyse = |flags| folder.output(&format!("analyse --searchdepth 8 {flags}"));
    assert_eq!(analyse("three-uci.pgn"), folder.read("three.xml"));
    assert_eq!(analyse("opera-uci.pgn"), folder.read("opera.xml"));
    assert_eq!(analyse("opera-uci.pgn --annotate"), folder.read("opera-annotate.xml"));
    assert_eq!(analyse("opera-uci.pgn --annotatePGN"), folder.read("opera-annotatePGN.pgn").replace("&amp;", "&"));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_extract_reproduces_the_original() {
    let folder = barnes();
    for (flags, file) in [
        ("--stats --player <WhiteOrBlack>", "three-stats.txt"),
        ("--fullstats", "three-fullstats.txt"),
        ("--AEthreshold -20", "three-ae-20.txt"),
        ("--AEthreshold -20 --CVthreshold 0.8", "three-ae-20-cv0.8.txt"),
        ("--id '1960:Tal, Mihail:B:17:36'", "three-id-tal.txt"),
    ] {
        assert_eq!(folder.output(&format!("extract {flags} three.xml")), folder.read(file), "{flags}");
    }
    folder.output("extract opera.xml --annotate notes.pgn --matching");
    assert_eq!(folder.read("notes.pgn"), folder.read("opera-dataextract-annotated.pgn").replace("&amp;", "&"));
    assert_eq!(folder.read("matching.pgn"), folder.read("opera-uci.pgn"));
}

#[test]
#[ignore = "needs stockfish"]
fn impossible_castling_rights_do_not_reach_stockfish() {
    let folder = Folder::new();
    folder.write("a.pgn", "[FEN \"6k1/5ppp/8/8/8/8/5PPP/R5K1 w KQkq - 0 1\"]\n1. Ra8# 1-0");
    assert_has(&folder.output("analyse a.pgn --engine stockfish --nodes 2000"), "\"a1a8\" value = \"mate 1\"");
}
