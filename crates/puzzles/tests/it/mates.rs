//! Short mates: solved, audited and judged by the solver alone.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use zeitnot_formats::Input;
use zeitnot_puzzles::{Audit, Branch, Claim, Finding, Goal, Heading, Judgement, Puzzle, read_drafts, sans};
use zeitnot_rules::{Board, Color, Fen, Move, Position, Role, Square, Variant};

use crate::{moves, position, puzzles, with_solver};

const TWO_KEYS: &str = "3r4/p4rPk/1b1q1P2/2p1p3/8/5NR1/5P1P/6RK w - - 0 1";
const SEVEN_KEYS: &str = "6k1/8/6K1/8/8/8/8/5R2 w - - 0 1";

fn solve(position: &Position) -> Option<Puzzle> {
    with_solver(|examiner| examiner.check(position, &Claim::default())).ok()?.puzzle
}

fn audit(text: &str) -> Audit {
    let draft = read_drafts(Input::from_text("book", text), drop).next().unwrap().unwrap();
    with_solver(|examiner| examiner.check_draft(&draft)).unwrap()
}

fn keys(fen: &str) -> HashSet<String> {
    let puzzle = solve(&position(fen)).unwrap();
    puzzle.lines().iter().map(|line| sans(&puzzle.position, line).swap_remove(0)).collect()
}

#[test]
fn every_first_move_is_found() {
    assert_eq!(keys(TWO_KEYS), ["g8=Q+", "Rh3+"].map(String::from).into());
    assert_eq!(keys(SEVEN_KEYS), ["Rf2", "Rf3", "Rf4", "Rf5", "Rf6", "Rf7", "Kh6"].map(String::from).into());
}

/// The definition of a mate, and nothing else.
fn mates(position: &Position, first: Move, within: u32) -> bool {
    let after = position.after(first);
    let replies = after.legal_moves();
    let loses = |&reply: &Move| {
        let next = after.after(reply);
        next.legal_moves().iter().any(|&attack| mates(&next, attack, within - 1))
    };
    if replies.is_empty() { after.is_check() } else { within > 1 && replies.iter().all(loses) }
}

fn fastest(position: &Position, within: u32) -> Option<(u32, HashSet<Move>)> {
    let firsts = |moves| position.legal_moves().into_iter().filter(|&first| mates(position, first, moves)).collect();
    (1..=within).map(|moves| (moves, firsts(moves))).find(|(_, firsts): &(u32, HashSet<Move>)| !firsts.is_empty())
}

/// Each turn lists exactly the fastest moves, and each reply lasts as long as any.
fn assert_complete(position: &Position, tree: &[Branch], left: u32) {
    assert_eq!(fastest(position, left), Some((left, tree.iter().map(|branch| branch.played).collect())), "{position}");
    for branch in tree.iter().filter(|_| left > 1) {
        let defence = &branch.next[0];
        assert_complete(&position.after(branch.played).after(defence.played), &defence.next, left - 1);
    }
}

#[test]
fn solutions_agree_with_brute_force_on_random_positions() {
    let (mut rng, mut by_length) = (rand_chacha::ChaCha8Rng::seed_from_u64(8), [0; 5]);
    let squares: Vec<_> = (0..25).filter_map(|index| Square::new(index % 5, 7 - index / 5)).collect();
    let men = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook];
    while by_length.iter().any(|&count| count < 6) {
        let (mut board, mut places) =
            (Board::empty(), squares.choose_multiple(&mut rng, 5).copied().collect::<Vec<_>>());
        let [first, second] = [(); 2].map(|()| *men.choose(&mut rng).unwrap());
        let white = [Role::King, Role::Rook, first].map(|role| role.of(Color::White));
        for piece in white.into_iter().chain([Role::King, second].map(|role| role.of(Color::Black))) {
            board.set(places.pop().unwrap(), Some(piece));
        }
        let Ok((position, _)) = Fen::from_board(board, Color::White).to_position(Variant::Chess) else { continue };
        // With no mate, the engine is asked, and refuses.
        let puzzle = solve(&position);
        let length = puzzle.as_ref().map_or(0, Puzzle::moves);
        if by_length[length as usize] < if (1..=3).contains(&length) { 20 } else { 6 } {
            by_length[length as usize] += 1;
            match puzzle {
                Some(puzzle) => assert_complete(&position, &puzzle.solution, length),
                None => assert_eq!(fastest(&position, 4), None, "{position}"),
            }
        }
    }
}

#[test]
fn a_built_puzzle_reads_back_the_same_and_is_sound() {
    for fen in [TWO_KEYS, SEVEN_KEYS, "8/8/8/8/8/2k5/8/1K1N2r1 b - - 0 40"] {
        let Some(puzzle) = solve(&position(fen)) else { panic!("{fen}") };
        let text = puzzle.to_pgn(&Heading::default(), 1).to_string();
        assert_eq!(puzzles(&text), [puzzle]);
        assert_eq!(audit(&text).finding, Finding::Sound);
    }
}

#[test]
fn a_claim_is_compared_with_the_truth() {
    let finding = |operations: &str| audit(&format!("{TWO_KEYS} {operations}")).finding;
    let truth = solve(&position(TWO_KEYS)).unwrap().moves();
    assert_eq!(finding("bm g8=Q+ Rh3+;"), Finding::Sound);
    assert_eq!(finding("bm Rh3+;"), Finding::MoreSolutions(vec![moves(&position(TWO_KEYS), "g8=Q+")]));
    assert_eq!(finding("dm 6;"), Finding::ShorterMate { stated: 6, found: truth });
    assert_eq!(finding("; Mate in six"), Finding::ShorterMate { stated: 6, found: truth });
    assert_eq!(finding("#6"), Finding::ShorterMate { stated: 6, found: truth });
    assert!(matches!(finding("bm Qh5;"), Finding::Unplayable(cause) if cause.contains("Qh5")));
}

#[test]
fn the_authors_key_stays_the_main_line() {
    for key in ["Rf2", "Kh6"] {
        let puzzle = audit(&format!("{SEVEN_KEYS} bm {key}; dm 2;")).puzzle.unwrap();
        assert_eq!((sans(&puzzle.position, &puzzle.main_line())[0].as_str(), puzzle.solution.len()), (key, 7));
    }
}

#[test]
fn a_position_that_no_game_reaches_is_illegal() {
    for (fen, cause) in [
        ("8/8/8/8/8/8/8/R3K3 w - -", "has no king"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", "9 pawns"),
        ("4k3/8/8/8/8/Q7/PPPPPPPP/3QK3 w - -", "more pieces"),
        ("4k3/8/8/8/8/8/8/4K4 w - -", "rank 1"),
        ("[FEN \"4k2P/8/8/8/8/8/8/4K3 w - - 0 1\"]\n*", "pawn on h8"),
    ] {
        let message = audit(fen).message;
        assert!(message.starts_with("the position is illegal") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_wrong_side_to_move_is_seen_behind_illegal_moves() {
    for text in ["6k1/5ppp/8/8/8/8/8/R5K1 b - - bm Ra8#;", "[FEN \"6k1/5ppp/8/8/8/8/8/R5K1 b - - 0 1\"]\n\n1. Ra8# 1-0"]
    {
        assert_eq!(audit(text).message, "it would work with White to move: mate in 1 by 1. Ra8#");
    }
}

#[test]
fn a_mate_as_fast_as_the_sets_is_right_though_the_set_lacks_it() {
    let puzzle = puzzles(&format!("{SEVEN_KEYS} pv Rf2 Kh8 Rf8#;")).remove(0);
    assert_eq!(puzzle.goal, Goal::Mate(2));
    let judge = |text: &str| {
        let line = moves(&puzzle.position, text);
        let (&answer, played) = line.split_last().unwrap();
        with_solver(|examiner| examiner.judge(&puzzle, played, answer)).unwrap()
    };
    for line in ["Rf2 Kh8 Rf8#", "Rf7 Kh8 Rf8#", "Kh6 Kh8 Rf8#"] {
        let played = moves(&puzzle.position, line);
        assert_eq!(judge(&line[..3]), Judgement::Right { reply: played[1] });
        assert_eq!(with_solver(|examiner| examiner.hint(&puzzle, &played[..2])).unwrap(), Some(played[2]));
        assert_eq!(judge(line), Judgement::Solved);
    }
}
