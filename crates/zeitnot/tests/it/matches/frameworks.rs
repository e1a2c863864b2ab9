//! The command lines that the workers of OpenBench and fishtest build, and what they read from the output.

use super::*;

const SCRIPT: &str = "cmd=sh arg=engine.sh";

fn against(habit: &str, flags: &str) -> Ran {
    let engines = format!("-engine name=New {SCRIPT} arg={habit} -engine name=Base {SCRIPT} arg=sound");
    Folder::new().try_match(&format!("{engines} -each nodes=100 -rounds 1 -games 1 {flags}"))
}

#[test]
fn openbenchs_command_line_needs_no_subcommand_and_quotes_the_last_matching_line() {
    let folder = Folder::new();
    folder.write("book.epd", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n");
    let ran = folder.run(&format!(
        "-recover -variant standard -testEnv -concurrency 1 -rounds 1 -games 2 -resign movecount=3 score=400 \
         -engine dir=./ {SCRIPT} arg=chatty proto=uci tc=80.0+0.8 timemargin=250 option.Hash=8 name=X-dev \
         -engine dir=./ {SCRIPT} arg=sound proto=uci tc=80.0+0.8 timemargin=250 option.Hash=8 name=X-base \
         -openings file=book.epd format=epd order=random start=1 -srand 5 \
         -pgnout file=games.pgn seldepth=true nodes=true match_line='^info string note .*'"
    ));
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    assert!(ran.stdout.lines().all(|line| !line.is_empty()) && !ran.stdout.contains("Warning"), "{}", ran.stdout);
    assert_has(&ran.stdout, "Finished game 2 (X-base vs X-dev): 1/2-1/2 {");
    let game = &folder.games("games.pgn")[0];
    assert_eq!(game.matches("line=\"info string note ").count(), 4, "{game}");
    assert!(!game.contains("first") && folder.run("pgn games.pgn").code == 0, "{game}");
}

#[test]
fn the_checksum_is_that_of_the_whole_file_after_each_game() {
    let folder = Folder::new();
    folder.write("games.pgn", "1. e4 *\n\n");
    let output = folder.play(&format!("{SCRIPTS} nodes=100 -rounds 2 -pgnout file=games.pgn -crc32 pgn=true"));
    let (lines, sum) = (lines_with(&output, "CRC32"), crc32fast::hash(folder.read("games.pgn").as_bytes()));
    assert_eq!((lines.len(), lines[3]), (4, &*format!("File games.pgn has CRC32: {sum:#x}")));
}

#[test]
fn faults_are_told_in_the_words_that_fishtest_looks_for() {
    let told = "Warning; Illegal PV move - move a1h8 from New :: Info; info depth 1 score cp 0 pv a1h8 :: \
                Position; startpos :: Moves; g1f3 g8f6\n";
    assert_has(&against("dreamer", "-testEnv").stdout, told);
    assert_has(&against("dreamer", "").stdout, &told.replace(" :: ", "\n"));
    assert!(!against("dreamer", "--dialect cutechess").stdout.contains("Warning"));
    assert!(!against("boaster", "").stdout.contains("Warning"));
    assert_has(&against("boaster", "-check-mate-pvs").stdout, "Warning; Incomplete mating PV - from New\n");
    assert_has(&against("illegal", "").stdout, "Warning; Illegal move a1h8 played by New\n");
    assert_has(&against("crash", "-recover").stdout, "Warning; Engine New is not responsive\n");
    assert_has(&against("sound option.Hush=1", "-testEnv").stdout, "Warning; New doesn't have option Hush\n");
    assert_has(&against("sound option.Hash=-3", "-testEnv").stdout, "Warning; Invalid value for option Hash; -3\n");
}

#[test]
fn a_strict_match_ends_after_the_first_game_with_a_warning() {
    let ran = against("dreamer", "-rounds 5 -strict");
    assert_eq!((ran.code, lines_with(&ran.stdout, "Finished game").len()), (1, 1));
    assert_has(&ran.stderr, "-strict: Illegal PV move - move a1h8 from New");
    assert_eq!(against("sound", "-strict").code, 0);
}

#[test]
fn each_moves_latency_is_shown_on_request() {
    assert_eq!(lines_with(&against("sound", "-show-latency").stdout, "Engine New latency: ").len(), 4);
}

#[test]
fn quick_stands_for_a_whole_match_and_later_flags_change_it() {
    let folder = Folder::new();
    folder.write("book.pgn", "1. Nf3 *\n");
    let output =
        folder.play("-quick cmd=sh cmd=sh book=book.pgn -each arg=engine.sh arg=sound -rounds 1 -pgnout games.pgn");
    assert_has(&output, "Score of sh1 vs sh2: 0 - 0 - 2");
    assert_has(&folder.games("games.pgn")[0], "[TimeControl \"10+0.1\"]");
    assert_has(&folder.try_match("-quick cmd=sh book=book.pgn").stderr, "write cmd=ENGINE cmd=ENGINE book=FILE");
}
