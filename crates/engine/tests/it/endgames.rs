use zeitnot_protocol::{Engine, Limits, Score};
use zeitnot_rules::{Color, Outcome};

use crate::{engine, game, play_out, search};

fn tables() -> String {
    std::env::var("ZEITNOT_CORPUS").unwrap() + "/syzygy"
}

#[test]
fn the_basic_mates_are_given_without_tables() {
    for pieces in ["Q3K3", "R3K3", "2B1KB2", "1N2KB2"] {
        let start = game(&format!("8/8/8/3k4/8/8/8/{pieces} w - - 0 1"));
        let ended = play_out(start, &mut [engine(&[]), engine(&[])], 60_000);
        assert_eq!(ended.verdict().unwrap().outcome, Outcome::Win(Color::White), "{pieces}");
    }
}

#[test]
fn a_folder_without_tables_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let error = engine(&[]).set_option("SyzygyPath", folder.path().to_str().unwrap()).unwrap_err();
    assert!(error.to_string().contains("no Syzygy table"), "{error}");
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_tables_win_hard_endings_with_next_to_no_search() {
    for fen in
        ["8/8/8/3k4/8/8/8/1N2KB2 w - - 0 1", "8/8/2r5/3k4/8/8/8/Q3K3 w - - 0 1", "8/8/8/8/8/k7/4P3/4K3 w - - 0 1"]
    {
        let mut engines = [(); 2].map(|()| engine(&[("SyzygyPath", &tables())]));
        assert_eq!(
            play_out(game(fen), &mut engines, 50).verdict().unwrap().outcome,
            Outcome::Win(Color::White),
            "{fen}"
        );
    }
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_tables_are_probed_below_a_root_that_they_lack() {
    let mut engine = engine(&[("SyzygyPath", &tables())]);
    let mut line = |fen| search(&mut engine, &game(fen), &Limits::depth(6)).decision.line.unwrap();
    let won = line("8/8/2r5/3k4/8/8/n7/Q3K3 w - - 0 1");
    assert!(won.table_hits > 0 && won.score > Score::Centipawns(19_000), "{won:?}");
    assert_eq!(line("7k/8/8/8/8/8/7P/4KB2 w - - 0 1").score, Score::Centipawns(0));
}
