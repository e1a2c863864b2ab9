//! Training data from a match.

use zeitnot_workflows::training::sample;

use super::*;

/// Black mates, after a capture and a check by each side. The script scores every move 7 for the mover.
const MOVES: &str = "e2e4 d7d5 e4d5 d8d5 f1b5 d5b5 f2f3 e7e5 g2g4 f8e7 g1h3 a7a6 h3g5 e7g5 h2h3 g5h4";

fn scripted(folder: &Folder, flags: &str) -> Ran {
    let each = format!("cmd=sh arg=engine.sh arg=sound 'args={MOVES}' nodes=100");
    folder.try_match(&format!("-engine name=A -engine name=B -each {each} -rounds 1 -games 1 {flags}"))
}

#[test]
fn the_text_has_whites_score_and_result_for_each_quiet_position() {
    let folder = Folder::new();
    folder.write("book.pgn", "1. e4 *");
    let ran = scripted(&folder, "-openings file=book.pgn --positions data.txt --min-ply 0");
    assert_has(&ran.stderr, "Wrote 11 positions.");
    let text = folder.read("data.txt");
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[0], "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1 | -7 | 0.0");
    assert_eq!(lines[1], "rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3 | 7 | 0.0");

    for (number, (flags, count)) in
        [("--min-ply 0 --keep-tactics", 16), ("--min-ply 12", 3), ("--min-ply 0 --max-score 6", 0)]
            .into_iter()
            .enumerate()
    {
        scripted(&folder, &format!("--positions {number}.txt {flags}"));
        assert_eq!(folder.read(&format!("{number}.txt")).lines().count(), count, "{flags}");
    }
}

#[test]
fn our_format_has_the_movers_score_and_result() {
    let (folder, mut samples) = (Folder::new(), Vec::new());
    scripted(&folder, "--positions data.zndata --min-ply 14");
    sample::read(&folder.path("data.zndata"), &mut samples).unwrap();
    assert_eq!(
        samples.iter().map(|it| (it.centipawns, it.points())).collect::<Vec<_>>(),
        [(7, Some(0.0)), (7, Some(1.0))]
    );
}

#[test]
fn results_are_those_on_the_board_and_a_forfeit_gives_nothing() {
    let folder = Folder::new();
    folder.play(&format!("{SCRIPTS} nodes=100 -rounds 1 --armageddon --positions drawn.txt --min-ply 0"));
    assert_eq!(lines_with(&folder.read("drawn.txt"), "| 0.5").len(), 16);
    folder.play(&format!("{} nodes=100 --positions none.txt --min-ply 0", SCRIPTS.replace("sound", "illegal")));
    assert_eq!(folder.read("none.txt"), "");
}

#[test]
fn a_resumed_run_and_merged_shards_give_the_file_of_a_single_run() {
    let folder = Folder::new();
    folder.play(&format!("{UNEQUAL} -rounds 2 --positions whole.txt"));
    for rounds in [1, 2] {
        folder.play(&format!("{UNEQUAL} -rounds {rounds} --journal run --positions resumed.txt"));
        folder.play(&format!("{UNEQUAL} -rounds 2 --journal shard{rounds} --shard {rounds}/2"));
    }
    assert_eq!(folder.run("merge shard1 shard2 --positions merged.txt").code, 0);
    let whole = folder.read("whole.txt");
    assert!(whole.lines().count() > 10);
    assert_eq!([folder.read("resumed.txt"), folder.read("merged.txt")], [whole.as_str(); 2]);
}

#[test]
fn another_runs_positions_are_not_written_over() {
    let folder = Folder::new();
    folder.write("data.txt", "days of work");
    let ran = scripted(&folder, "--positions data.txt");
    assert_eq!((ran.code, folder.read("data.txt").as_str()), (2, "days of work"));
    assert_has(&scripted(&folder, "--positions new.txt -pgnout games.pgn min").stderr, "drop min");
}
