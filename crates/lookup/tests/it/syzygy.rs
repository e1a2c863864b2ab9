//! Syzygy tables.

use std::fs;

use zeitnot_lookup::{Tablebase, Wdl};
use zeitnot_rules::{Ending, Fen, Game, Position, Variant};

use crate::{corpus, position};

fn tables() -> Tablebase {
    Tablebase::open(corpus("syzygy")).unwrap()
}

/// Each position with its `wdl` and `dtz`.
fn answers() -> Vec<(Position, i32, i32)> {
    let read = |line: &str| {
        let value = |name| line.split(name).nth(1).unwrap().split(';').next().unwrap().parse().unwrap();
        (position(line.split(" wdl_table").next().unwrap()), value(" wdl "), value(" dtz "))
    };
    fs::read_to_string(corpus("syzygy/answers.epd")).unwrap().lines().map(read).collect()
}

#[test]
fn a_folder_without_sound_tables_is_an_error_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let error = |path: &std::path::Path| Tablebase::open(path).unwrap_err().to_string();
    assert!(error(folder.path()).contains("no Syzygy table"));
    assert!(error(&folder.path().join("absent")).contains("absent: cannot read"));
    fs::write(folder.path().join("KQvK.rtbw"), [0; 17]).unwrap();
    assert!(error(folder.path()).contains("KQvK.rtbw"));
}

#[test]
fn a_damaged_table_is_an_error_and_a_missing_one_is_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), [0; 80]).unwrap();
    let tables = Tablebase::open(folder.path()).unwrap();
    assert_eq!((tables.files(), tables.most_pieces()), (1, 3));
    assert!(tables.wdl(&position("4k3/8/8/8/8/8/8/4K2R w - -")).unwrap_err().to_string().contains("KRvK"));
    let kinglet = "4k3/8/8/8/8/8/8/4K2R w".parse::<Fen>().unwrap().to_position(Variant::Kinglet).unwrap().0;
    for outside in [position("4k3/8/8/8/8/8/8/4K2Q w - -"), position("4k3/8/8/8/8/8/8/4K2R w K -"), kinglet] {
        assert_eq!(tables.wdl(&outside).unwrap(), None, "{outside}");
    }
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_answers_are_found_from_several_threads() {
    let (tables, answers) = (tables(), answers());
    assert!(answers.len() > 100);
    let check = || {
        for (position, wdl, dtz) in &answers {
            assert_eq!(tables.wdl(position).unwrap().unwrap() as i32, *wdl, "{position}");
            assert_eq!(tables.dtz(position).unwrap(), Some(*dtz), "{position}");
            if let Some(best) = tables.rank_moves(position).unwrap().unwrap().first() {
                assert_eq!(best.wdl as i32, *wdl, "{position}");
                assert!(best.dtz.abs_diff(*dtz) <= 1, "{position}");
            }
        }
    };
    std::thread::scope(|scope| drop([scope.spawn(check), scope.spawn(check)]));
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_best_moves_reach_the_promised_result() {
    let tables = tables();
    for (start, ..) in answers().into_iter().step_by(5) {
        let promised = tables.wdl(&start).unwrap().unwrap().outcome(start.turn());
        let mut game = Game::new(start);
        while game.verdict().is_none() {
            game.play(tables.rank_moves(game.position()).unwrap().unwrap()[0].played);
        }
        assert_eq!(game.verdict().unwrap().outcome, promised, "{}", game.start());
    }
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_fifty_move_rule_spoils_a_slow_win_but_not_a_mate() {
    let tables = tables();
    let wdl = |fen| tables.wdl(&position(fen)).unwrap().unwrap();
    assert_eq!(wdl("8/8/8/4k3/8/8/8/KBN5 w - - 10 60"), Wdl::Win);
    assert_eq!(wdl("8/8/8/4k3/8/8/8/KBN5 w - - 80 60"), Wdl::CursedWin);
    assert_eq!(wdl("8/8/8/4k3/8/8/8/KBN5 b - - 4294967295 60"), Wdl::BlessedLoss);
    assert_eq!(wdl("k7/8/1K6/8/8/8/8/7R w - - 99 60"), Wdl::Win);
    let last_chance = position("k7/8/1K6/8/8/8/8/7R w - - 99 60");
    let ranked = tables.rank_moves(&last_chance).unwrap().unwrap();
    let mated = last_chance.after(ranked[0].played);
    assert_eq!(mated.verdict().unwrap().ending, Ending::Checkmate);
    assert_eq!((ranked[1].wdl, tables.wdl(&mated).unwrap()), (Wdl::CursedWin, Some(Wdl::Loss)));
}
