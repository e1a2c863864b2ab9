//! Our side of XBoard, against a script.

use std::collections::BTreeMap;

use super::{Folder, fixture, lines_with};

/// The script has White, and the other side shuffles a knight. Gives the folder, and how each game ended.
fn play(arguments: &str, flags: &str) -> (Folder, Vec<String>) {
    let folder = Folder::new();
    std::fs::copy(fixture("xboard.sh"), folder.path("xboard.sh")).unwrap();
    let output = folder.play(&format!(
        "-engine proto=xboard \"args=xboard.sh {arguments}\" -engine 'args=engine.sh sound' -each cmd=sh -noswap {flags}"
    ));
    let endings =
        lines_with(&output, "Finished game").iter().map(|line| line.split_once("): ").unwrap().1.into()).collect();
    (folder, endings)
}

const ONE_GAME: &str = "-each depth=1 -rounds 1 -games 1";

#[test]
fn an_engine_that_cannot_be_reused_has_a_fresh_process_with_its_options_for_each_game() {
    for (feature, expected) in [("reuse=0", vec![[1, 1]; 3]), ("reuse=1", vec![[1, 3]])] {
        let (folder, endings) = play(&format!("{feature} resign"), "-each depth=1 option.Hash=2 -rounds 3 -games 1");
        assert_eq!(endings, ["0-1 {White resigns}"; 3]);
        let (heard, mut counts) = (folder.read("heard"), BTreeMap::<&str, [u32; 2]>::new());
        for (process, command) in heard.lines().filter_map(|line| line.trim_end().split_once(' ')) {
            let [options, games] = counts.entry(process).or_default();
            *options += u32::from(command == "memory 2");
            *games += u32::from(command == "go");
        }
        assert_eq!(counts.into_values().collect::<Vec<_>>(), expected);
        assert_eq!(lines_with(&heard, "accepted reuse").len(), expected.len());
    }
}

#[test]
fn a_resignation_is_no_forfeit_before_a_move_or_after_one() {
    for answer in ["White resigns", "computer resigns", "move g1f3\\n0-1 {White resigns}", "move g1f3\\nresign"] {
        assert_eq!(play(&format!("san=0 '{answer}'"), ONE_GAME).1, ["0-1 {White resigns}"], "{answer}");
    }
}

#[test]
fn a_draw_may_be_claimed_before_the_move_that_makes_it() {
    let claiming = |fen: &str| {
        let book = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&book, fen).unwrap();
        let flags = format!("{ONE_GAME} -openings 'file={}'", book.path().display());
        play("san=0 '1/2-1/2 {Fifty moves}\\nmove a1a2'", &flags).1
    };
    assert_eq!(claiming("7k/8/8/8/8/8/8/R6K w - - 99 90"), ["1/2-1/2 {Draw by fifty moves rule}"]);
    assert_eq!(claiming("7k/8/8/8/8/8/8/R6K w - - 9 90"), ["0-1 {White makes an illegal move}"]);
}

#[test]
fn a_period_that_repeats_is_announced_once() {
    let (folder, endings) =
        play("san=0 'move Nf3' 'move Ng1' 'move Nf3' 'move Ng1'", "-each tc=2/600 -rounds 1 -games 1");
    assert_eq!(endings, ["1/2-1/2 {Draw by 3-fold repetition}"]);
    let heard = folder.read("heard");
    let levels: Vec<_> = lines_with(&heard, " level ").iter().map(|line| line.split_once(' ').unwrap().1).collect();
    assert_eq!(levels, ["level 2 10:00 0"]);
}
