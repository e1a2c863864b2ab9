//! What is written is read back the same, in every variant and notation.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_formats::pgn::{Notation, PgnGame};
use zeitnot_rules::{Color, Game, Outcome, Position, Variant};

use crate::{input, read_games};

fn random_game(start: Position, plies: usize, rng: &mut impl Rng) -> Game {
    let mut game = Game::new(start);
    while game.moves().len() < plies
        && let Some(&played) = game.position().legal_moves().choose(rng)
    {
        game.play(played);
    }
    game
}

/// Text full of what means something in PGN.
fn awkward_text(rng: &mut impl Rng) -> String {
    let pieces = [
        " ",
        " ",
        " ",
        "\n",
        "\n\n",
        "[",
        "]",
        "\"",
        "\"]",
        "\\",
        "{",
        "}",
        "(",
        ")",
        ";",
        "%",
        "*",
        "1-0",
        "1.",
        "e4",
        "é",
        "“",
        "[Event \"x\"]",
        "[%clk 0:01:00]",
        "lengthy-enough-to-wrap",
    ];
    (0..rng.random_range(0..25)).map(|_| *pieces.choose(rng).unwrap()).collect()
}

fn annotated_game(rng: &mut impl Rng) -> PgnGame {
    let first = match *Variant::ALL.choose(rng).unwrap() {
        Variant::Chess960 => Position::chess960(rng.random_range(0..960)).unwrap(),
        variant => Position::start(variant),
    };
    let start = random_game(first, rng.random_range(0..3) * 15, rng).position().clone();
    let game = random_game(start, rng.random_range(0..120), rng);
    let mut pgn = PgnGame::from_game(&game);
    for name in ["Event", "White", "Annotator"] {
        pgn.tags.set(name, awkward_text(rng));
    }
    let results = [None, Some(Outcome::Draw), Some(Outcome::Win(Color::White)), Some(Outcome::Win(Color::Black))];
    pgn.tags
        .set_outcome(game.position().verdict().map_or(*results.choose(rng).unwrap(), |verdict| Some(verdict.outcome)));
    for _ in 0..game.moves().len() / 4 {
        let ply = rng.random_range(0..game.moves().len());
        match rng.random_range(0..3) {
            0 => pgn.add_comment(ply, &awkward_text(rng)),
            1 => pgn.add_nag(ply, rng.random()),
            _ => pgn.add_variation(ply, random_game(game.positions()[ply].clone(), 4, rng).moves()),
        }
    }
    pgn
}

#[test]
fn random_annotated_games_come_back_whole() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let games: Vec<PgnGame> = (0..300).map(|_| annotated_game(&mut rng)).collect();
    for notation in [Notation::San, Notation::Uci] {
        let text: String = games.iter().map(|game| game.to_text(notation)).collect();
        let read = read_games(input(text)).clean();
        assert_eq!(read.len(), games.len());
        for (read, written) in read.iter().zip(&games) {
            assert_eq!(read.start(), written.start());
            assert_eq!(read.elements().collect::<Vec<_>>(), written.elements().collect::<Vec<_>>());
            for (name, value) in written.tags.iter() {
                assert_eq!(read.tags.get(name), Some(value));
            }
        }
    }
}
