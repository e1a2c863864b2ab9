//! Gains, from a witness whose scores are known.

use zeitnot_analysis::gains::{GainTally, witness_game, witness_whole_game};
use zeitnot_protocol::{Control, Engine, Limits, Line, Score};
use zeitnot_rules::{Color, Fen, Game, San, Variant};

use crate::scripted;

/// By the number of plies played.
const WHITES_SCORES: [i32; 8] = [0, 0, 20, 5, 900, 250, 260, 270];

/// What `work` makes of a game that starts at move 8, and the ply of each search.
fn witnessed<T>(work: impl FnOnce(&mut dyn Engine, (&Limits, &Control), &Game) -> T) -> (T, Vec<usize>) {
    let fen: Fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 8".parse().unwrap();
    let (mut game, mut plies) = (Game::new(fen.to_position(Variant::Chess).unwrap().0), Vec::new());
    for text in "e4 e5 Nf3 Nc6 Bb5 a6 Ba4".split(' ') {
        game.play(text.parse::<San>().unwrap().to_move(game.position()).unwrap());
    }
    let script = |game: &Game, _: &Limits| {
        plies.push(game.moves().len());
        let white = WHITES_SCORES[game.moves().len()];
        vec![Line { score: Score::Centipawns(game.position().turn().pick(white, -white)), ..Line::default() }]
    };
    let result = work(&mut scripted::engine(script), (&Limits::depth(1), &Control::default()), &game);
    (result, plies)
}

fn counted(sides: &[Color]) -> (Vec<i16>, Vec<usize>) {
    witnessed(|witness, search, game| witness_game(witness, search, game, 0, sides).unwrap())
}

#[test]
fn only_undecided_moves_past_the_opening_count_and_each_from_its_movers_side() {
    assert_eq!(counted(&Color::ALL), (vec![-15, -300, -10, 10], vec![2, 3, 4, 5, 6, 7]));
    assert_eq!(counted(&[Color::White]), (vec![-15, 10], vec![2, 3, 4, 5, 6, 7]));
}

#[test]
fn a_whole_game_has_every_move_after_the_book_and_counts_the_same_ones() {
    let ([_, black], plies) = witnessed(|witness, search, game| witness_whole_game(witness, search, game, 1).unwrap());
    assert_eq!((black.all, black.counted), (vec![-20, -300, -10], vec![-300, -10]));
    assert_eq!(plies, [1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn a_tally_takes_two_games() {
    let mut tally = GainTally::default();
    tally.add_game(&[-300, -10]);
    assert_eq!(tally.gains(), None);
    tally.add_game(&[-15, 10]);
    let found = tally.gains().unwrap();
    assert_eq!((found.moves, found.mean_gain, found.histogram[0], found.histogram[310]), (4, -78.75, 1, 1));
}
