//! Real files, and what other programs make of them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use zeitnot_formats::Input;
use zeitnot_formats::pgn::{Element, Notation, PgnGame};
use zeitnot_rules::UciMove;

use crate::{corpus, input, read_games};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

fn wild_games() -> Vec<PgnGame> {
    files(&corpus("wild-pgn")).iter().flat_map(|file| read_games(Input::open(file).unwrap()).good).collect()
}

fn export(games: &[PgnGame], notation: Notation) -> String {
    games.iter().map(|game| game.to_text(notation)).collect()
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_only_bad_games_and_unknown_variants_are_refused() {
    let errors = files(&corpus("wild-pgn")).into_iter().flat_map(|file| read_games(Input::open(file).unwrap()).errors);
    let (variants, moves): (Vec<_>, Vec<_>) = errors.partition(|error| error.contains("unknown variant"));
    assert_eq!((variants.len(), moves.len()), (7, 3), "{moves:?}");
    for (error, end) in moves.iter().zip(["write Rad1 or Rfd1", "into check", "\"Kx\" is not a move"]) {
        assert!(error.ends_with(end), "{error}");
    }
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_export_form_is_read_back_unchanged() {
    let games = wild_games();
    assert!(games.len() > 500);
    for notation in [Notation::San, Notation::Uci] {
        let again = read_games(input(export(&games, notation))).clean();
        assert!(export(&again, Notation::San) == export(&games, Notation::San));
    }
}

/// Prints the moves of each game, in every line, in the order of the text.
const PYTHON: &str = r#"
import sys, chess.pgn
class Moves(chess.pgn.BaseVisitor):
    def begin_game(self): self.moves = []
    def visit_move(self, board, move): self.moves.append(board.uci(move))
    def result(self): return " ".join(self.moves)
for name in sys.argv[1:]:
    with open(name, encoding="latin-1") as file:
        while (moves := chess.pgn.read_game(file, Visitor=Moves)) is not None: print(moves)
"#;

#[test]
#[ignore = "needs ZEITNOT_CORPUS and python-chess"]
fn corpus_peer_python_chess_finds_the_same_moves_in_the_originals_and_in_our_export() {
    let folder = tempfile::tempdir().unwrap();
    let mut compared = ["lichess-study-variations", "chessbase-latin1-hartwig", "chess960-twic"]
        .map(|name| corpus(&format!("wild-pgn/{name}.pgn")))
        .map(|path| (read_games(Input::open(&path).unwrap()).good, path))
        .to_vec();
    fs::write(folder.path().join("ours.pgn"), export(&wild_games(), Notation::San)).unwrap();
    compared.push((wild_games(), folder.path().join("ours.pgn")));
    for (games, path) in compared {
        let theirs = run(Command::new("python3").args(["-c", PYTHON]).arg(&path));
        assert_eq!(theirs.lines().count(), games.len(), "{}", path.display());
        for (game, theirs) in games.iter().zip(theirs.lines()) {
            let name = |element| match element {
                Element::Move(Some(played)) => Some(UciMove::from_move(played, game.start().variant()).to_string()),
                Element::Move(None) => Some("0000".to_owned()),
                _ => None,
            };
            assert_eq!(game.elements().filter_map(name).collect::<Vec<_>>().join(" "), theirs, "{game}");
        }
    }
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS and pgn-extract"]
fn corpus_peer_pgn_extract_writes_the_same_moves_for_a_tournament() {
    let path = corpus("games/world-blitz-2017.pgn");
    let games = read_games(Input::open(&path).unwrap()).clean();
    let words = |text: &str| -> Vec<String> {
        text.lines().filter(|line| !line.starts_with('[')).flat_map(str::split_whitespace).map(str::to_owned).collect()
    };
    let theirs = run(Command::new("pgn-extract").arg("--quiet").arg("-s").arg(&path));
    assert!(games.len() == 671 && words(&export(&games, Notation::San)) == words(&theirs));
    let long = run(Command::new("pgn-extract").args(["--quiet", "-s", "-Wxlalg"]).arg(&path));
    assert!(words(&export(&read_games(input(long)).clean(), Notation::San)) == words(&theirs));
}
