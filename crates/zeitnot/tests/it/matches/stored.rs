//! Files from format 1, which every later version must open. Never make these fixtures again.

use std::fs;

use super::{Folder, assert_has, fixture, lines_with};

/// Holds the journal of a match with three of its four games played, and the config file that points to it.
fn stored() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("journal")).unwrap();
    for name in ["config.json", "journal/journal.json", "journal/shard-1-of-1.results", "transcript.txt"] {
        fs::copy(fixture("format-1").join(name), folder.path(name)).unwrap();
    }
    folder
}

#[test]
fn a_format_1_journal_merges() {
    let folder = stored();
    let ran = folder.run("merge journal --pgnout games.pgn");
    assert_has(&ran.stdout, "Games: 3, Wins: 3, Losses: 0, Draws: 0");
    assert_has(&ran.stderr, "1 job is missing (4)");
    assert_eq!(lines_with(&folder.read("games.pgn"), "[Termination \"illegal move\"]").len(), 3);
}

#[test]
fn a_format_1_config_resumes_its_journal() {
    let folder = stored();
    folder.write("book.pgn", "1. Nf3 *\n");
    let output = folder.play("-config file=config.json");
    assert_eq!(lines_with(&output, "Started"), ["Started game 4 of 4 (B vs A)"]);
    assert_has(&output, "Games: 4, Wins: 4, Losses: 0, Draws: 0");
    assert_eq!(folder.games("games.pgn").len(), 4);
}

#[test]
fn a_format_1_transcript_replays() {
    let ran = stored().try_match("--replay transcript.txt -engine 'cmd=sh engine.sh illegal'");
    assert_eq!(ran.stdout, "It failed again: the engine answered \"bestmove a1h8\"\n");
}

#[test]
fn a_transcript_that_was_saved_again_as_utf_16_replays() {
    let folder = stored();
    let text = format!("\u{feff}{}", folder.read("transcript.txt").replace('\n', "\r\n"));
    fs::write(folder.path("transcript.txt"), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    let ran = folder.try_match("--replay transcript.txt -engine 'cmd=sh engine.sh illegal'");
    assert_eq!(ran.stdout, "It failed again: the engine answered \"bestmove a1h8\"\n");
}
