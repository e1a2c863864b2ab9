//! Polyglot books.

use std::process::Command;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Position as _};
use zeitnot_lookup::{Book, polyglot_key};
use zeitnot_rules::{Game, Square, UciMove, Variant};

use crate::{corpus, game, position, start};

fn book(entries: &[(&Game, &str, u16, u16)]) -> Book {
    let square = |name: &str| Square::from_name(name).unwrap().index() as u128;
    let mut entries: Vec<u128> = entries
        .iter()
        .map(|&(game, played, promotion, weight)| {
            let code = u128::from(promotion) << 12 | square(&played[..2]) << 6 | square(&played[2..]);
            u128::from(polyglot_key(game)) << 64 | code << 48 | u128::from(weight) << 32
        })
        .collect();
    entries.sort();
    Book::from_reader("book.bin", &entries.iter().flat_map(|entry| entry.to_be_bytes()).collect::<Vec<_>>()[..])
        .unwrap()
}

fn offers(book: &Book, game: &Game) -> Vec<(String, u64)> {
    book.moves(game).iter().map(|m| (UciMove::from_move(m.played, Variant::Chess).to_string(), m.weight)).collect()
}

#[test]
fn keys_are_those_of_the_specification() {
    for (moves, key) in [
        ("", 0x463b96181691fc9c),
        ("e2e4", 0x823c9b50fd114196),
        ("e2e4 d7d5 e4e5 f7f5", 0x22a48b5a8e47ff78),
        ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fdd303c946bdd9),
        ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f9b829b279560),
    ] {
        assert_eq!(polyglot_key(&game(start(), moves)), key, "{moves}");
    }
}

#[test]
fn an_illegal_en_passant_capture_still_counts_in_the_key() {
    let pinned = game(position("4r1k1/3p4/8/4P3/8/8/8/4K3 b - -"), "d7d5");
    assert_eq!(pinned.position().en_passant(), None);
    assert_ne!(polyglot_key(&pinned), polyglot_key(&Game::new(pinned.position().clone())));
}

#[test]
fn keys_agree_with_shakmaty_in_random_games() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..50 {
        let (mut ours, mut theirs) = (Game::new(start()), shakmaty::Chess::default());
        while ours.verdict().is_none() && ours.moves().len() < 100 {
            let moves = ours.position().legal_moves();
            let played = moves[rng.random_range(0..moves.len())];
            let uci: shakmaty::uci::UciMove = UciMove::from_move(played, Variant::Chess).to_string().parse().unwrap();
            theirs.play_unchecked(uci.to_move(&theirs).unwrap());
            ours.play(played);
            assert_eq!(polyglot_key(&ours), theirs.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0);
        }
    }
}

#[test]
fn castling_and_promotions_are_read_and_illegal_moves_are_not() {
    let now = Game::new(position("4k3/P7/8/8/8/8/8/4K2R w K -"));
    let book = book(&[(&now, "e1h1", 0, 5), (&now, "a7a8", 1, 9), (&now, "a1a2", 0, 7), (&now, "a7a8", 7, 1)]);
    assert_eq!(offers(&book, &now), [("a7a8n".to_owned(), 9), ("e1g1".to_owned(), 5)]);
}

#[test]
fn a_walk_follows_the_weights_and_the_seed() {
    let (root, e4) = (game(start(), ""), game(start(), "e2e4"));
    let book = book(&[(&root, "e2e4", 0, 3), (&root, "d2d4", 0, 1), (&root, "f2f3", 0, 0), (&e4, "c7c5", 0, 1)]);
    let walks: Vec<Game> = (0..2000).map(|seed| book.walk(start(), 9, seed)).collect();
    let count = |moves| walks.iter().filter(|walk| **walk == game(start(), moves)).count();
    // The deviation is 19.
    assert!((1430..1570).contains(&count("e2e4 c7c5")));
    assert_eq!(count("e2e4 c7c5") + count("d2d4"), 2000);
    assert!((0..50).all(|seed| book.walk(start(), 1, seed).moves() == &walks[seed as usize].moves()[..1]));
}

#[test]
fn a_walk_around_a_loop_stops_before_the_draw() {
    let moves = ["g1f3", "g8f6", "f3g1", "f6g8"];
    let games = [0, 1, 2, 3].map(|plies| game(start(), &moves[..plies].join(" ")));
    let walk = book(&[0, 1, 2, 3].map(|ply| (&games[ply], moves[ply], 0, 1))).walk(start(), usize::MAX, 0);
    assert_eq!((walk.moves().len(), walk.verdict()), (7, None));
}

#[test]
fn a_file_that_is_no_book_says_why() {
    let error = |bytes: &[u8]| Book::from_reader("b.bin", bytes).unwrap_err().to_string();
    assert_eq!(error(b""), "b.bin: the book is empty");
    assert!(error(&[1; 20]).contains("cut short"));
    assert!(
        error(b"[Event \"Hastings\"]\n[Site \"Hastings ENG\"]\n[Date \"1895.08.17\"]\n\n1. e4 *")
            .contains("these are games")
    );
    assert!(error(&[[2; 16], [1; 16]].concat()).contains("entry 2 is out of order"));
    assert!(Book::open("absent.bin").unwrap_err().to_string().starts_with("absent.bin: cannot open it"));
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_book_has_the_tree_that_python_chess_finds() {
    fn weights(book: &Book, game: &mut Game, found: &mut Vec<u64>) {
        for offer in if game.moves().len() < 10 { book.moves(game) } else { Vec::new() } {
            found.push(offer.weight);
            game.play(offer.played);
            weights(book, game, found);
            game.undo();
        }
    }
    let mut found = Vec::new();
    weights(&Book::open(corpus("openings/performance.bin")).unwrap(), &mut Game::new(start()), &mut found);
    assert_eq!((found.len(), found.iter().sum::<u64>()), (950, 98148));
}

#[test]
#[ignore = "needs polyglot"]
fn peer_book_made_by_polyglot_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    let moves = "1. e4 Nf6 2. e5 d5 3. exd6 Nc6 4. dxc7 e5 5. cxd8=N Be7 6. Nf3 O-O";
    std::fs::write(folder.path().join("g.pgn"), format!("[Result \"1/2-1/2\"]\n\n{moves} 1/2-1/2\n")).unwrap();
    let arguments = ["make-book", "-pgn", "g.pgn", "-bin", "g.bin", "-min-game", "1"];
    assert!(Command::new("polyglot").args(arguments).current_dir(&folder).output().unwrap().status.success());
    let expected = game(start(), "e2e4 g8f6 e4e5 d7d5 e5d6 b8c6 d6c7 e7e5 c7d8n f8e7 g1f3 e8g8");
    assert_eq!(Book::open(folder.path().join("g.bin")).unwrap().walk(start(), 99, 0), expected);
}
