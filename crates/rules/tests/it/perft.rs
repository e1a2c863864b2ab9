//! Leaf counts beside published ones, and beside Fairy-Stockfish's.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use zeitnot_rules::{Position, Variant, perft};

use crate::{chess, position, random};

const DEEPEST: usize = 5;

fn corpus(name: &str) -> String {
    let folder = env::var_os("ZEITNOT_CORPUS").expect("ZEITNOT_CORPUS names the data folder");
    fs::read_to_string(Path::new(&folder).join("perft").join(name)).unwrap()
}

/// Checks lines such as `FEN ;D1 20 ;D2 400`, and says how many there were.
fn check_epd(variant: Variant, name: &str) -> usize {
    let text = corpus(name);
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let check = |line: &&str| {
        let (fen, counts) = line.split_once(';').unwrap();
        for field in counts.split(';') {
            let (depth, leaves) = field.trim().trim_start_matches('D').split_once(' ').unwrap();
            let depth: u32 = depth.parse().unwrap();
            if depth as usize <= DEEPEST {
                assert_eq!(perft(&position(variant, fen), depth).to_string(), leaves, "{fen} to depth {depth}");
            }
        }
    };
    let share = lines.len().div_ceil(thread::available_parallelism().map_or(1, usize::from));
    thread::scope(|scope| lines.chunks(share).for_each(|lines| drop(scope.spawn(|| lines.iter().for_each(check)))));
    lines.len()
}

#[test]
fn the_well_known_positions_have_their_published_counts() {
    for (fen, depth, leaves) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 0, 1),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", 1, 218),
    ] {
        assert_eq!(perft(&chess(fen), depth), leaves, "{fen}");
    }
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_chess_counts_agree() {
    assert!(check_epd(Variant::Chess, "standard.epd") >= 127);
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_chess960_counts_agree() {
    assert_eq!(check_epd(Variant::Chess960, "chess960.epd"), 960);
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_variant_counts_agree() {
    let text = corpus("variants.tsv");
    assert!(text.lines().count() > 15);
    for line in text.lines().skip(1) {
        let [variant, fen, counts] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let start = position(variant.parse().unwrap(), fen);
        for (depth, leaves) in (1..).zip(counts.split(' ')) {
            assert_eq!(perft(&start, depth).to_string(), leaves, "{line} to depth {depth}");
        }
    }
}

fn agrees_with_fairy_stockfish(variant: Variant) {
    let mut peer = Command::new("fairy-stockfish").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut commands, mut replies) = (peer.stdin.take().unwrap(), BufReader::new(peer.stdout.take().unwrap()).lines());
    writeln!(commands, "uci\nsetoption name UCI_Variant value {variant}").unwrap();
    let mut compare = |position: &Position, depth: u32| {
        writeln!(commands, "position fen {position}\ngo perft {depth}").unwrap();
        let leaves = replies.find_map(|line| Some(line.unwrap().strip_prefix("Nodes searched: ")?.to_owned()));
        assert_eq!(Some(perft(position, depth).to_string()), leaves, "{position} to depth {depth}");
    };
    compare(&Position::start(variant), 5);
    for game in (0..60).map(|seed| random::game(variant, seed)) {
        // The last positions of a game are where the variants' own endings cut the tree.
        let (early, late) = game.positions().split_at(game.moves().len() - 4);
        for position in early.iter().step_by(10).chain(late) {
            // The peer plays on with two bare kings, so the tree must stop there.
            let captures_left = position.board().occupied().count().saturating_sub(2);
            if captures_left > 0 {
                compare(position, captures_left.min(3));
            }
        }
    }
    drop(commands);
    peer.wait().unwrap();
}

#[test]
#[ignore = "needs fairy-stockfish"]
fn peer_kinglet_counts_agree() {
    agrees_with_fairy_stockfish(Variant::Kinglet);
}

#[test]
#[ignore = "needs fairy-stockfish"]
fn peer_shatranj_counts_agree() {
    agrees_with_fairy_stockfish(Variant::Shatranj);
}
