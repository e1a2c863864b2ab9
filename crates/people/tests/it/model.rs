use rand::{Rng, SeedableRng};
use zeitnot_cpu::Path;
use zeitnot_people::{Clocks, Model, Pool, Scout, Situation, Speed};
use zeitnot_rules::{Game, Position, San, Variant};

use crate::{after, game};

fn blitz(rating: u32, left: f32) -> Situation {
    let clocks = Clocks { left: [left, 120.0], increment: 0.0, spending: Default::default() };
    Situation { clocks: Some(clocks), ..Situation::among(Pool::Lichess, Speed::Blitz, rating) }
}

fn chance(game: &Game, situation: Situation, text: &str) -> f32 {
    let played = text.parse::<San>().unwrap().to_move(game.position()).unwrap();
    let index = game.position().legal_moves().iter().position(|&it| it == played).unwrap();
    Model::shipped().appraise(&mut Scout::default(), game).forecast(situation).chances()[index]
}

#[test]
fn along_random_games_the_chances_are_sound_and_the_same_on_every_path_whatever_was_asked_before() {
    let (portable, mut scout) = (Model::on_path(Path::Portable), Scout::default());
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for start in [Position::start(Variant::Chess), Position::chess960(3).unwrap()] {
        let mut game = Game::new(start);
        while game.verdict().is_none() && game.moves().len() < 150 {
            let left = rng.random_range(0.0..20.0_f32).powi(3);
            let situation =
                Situation { pool: Pool::ALL[rng.random_range(0..3)], ..blitz(rng.random_range(0..4000), left) };
            let appraisals = [
                Model::shipped().appraise(&mut scout, &game),
                portable.appraise(&mut Scout::on_path(Path::Portable), &game),
            ];
            let [ours, twin] = appraisals.each_ref().map(|appraisal| appraisal.forecast(situation));
            let (chances, longest) = (ours.chances(), ours.thinking_time().unwrap().quantile(1.0));
            assert_eq!((&chances, ours.endings()), (&twin.chances(), twin.endings()), "{}", game.position());
            assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-4 && chances.iter().all(|&chance| chance > 0.0));
            assert!(longest > 0.0 && longest <= left.max(0.001) * 1.0001, "{longest} of {left}");
            game.play(game.position().legal_moves()[rng.random_range(0..chances.len())]);
        }
    }
}

#[test]
fn a_composed_position_with_the_most_moves_or_very_many_men_is_appraised() {
    for fen in [
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -",
        "nnnnknnn/nnnnnnnn/pppppppp/8/8/PPPPPPPP/NNNNNNNN/NNNNKNNN w - -",
    ] {
        let game = game(fen);
        let chances = Model::shipped().appraise(&mut Scout::default(), &game).forecast(blitz(1500, 60.0)).chances();
        assert_eq!(chances.len(), game.position().count_moves() as usize);
        assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-4);
    }
}

#[test]
fn beginners_allow_the_scholars_mate_more_often_than_masters() {
    let game = after("e4 e5 Bc4 Nc6 Qh5");
    let [beginner, master] = [700, 2400].map(|rating| chance(&game, blitz(rating, 170.0), "Nf6"));
    assert!(beginner > 2.0 * master && master < 0.05, "{beginner} {master}");
}

#[test]
fn a_recapture_is_quicker_than_a_quiet_move_and_a_short_clock_quicker_than_a_long_one() {
    let line = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O d4 Bg4 h3";
    let median = |moves: &str, left| {
        let game = after(moves);
        let appraisal = Model::shipped().appraise(&mut Scout::default(), &game);
        appraisal.forecast(blitz(1800, left)).thinking_time().unwrap().quantile(0.5)
    };
    let (recapture, quiet) = (format!("{line} Bxf3"), format!("{line} Bxf3 Qxf3 exd4"));
    assert!(median(&recapture, 150.0) < median(&quiet, 150.0));
    assert!(2.0 * median(&quiet, 8.0) < median(&quiet, 150.0) && 1.5 * median(&quiet, 150.0) < median(&quiet, 900.0));
}

#[test]
fn people_resign_when_lost_agree_draws_when_level_and_flag_when_short() {
    let endings = |fen: &str, situation| {
        let game = game(fen);
        Model::shipped().appraise(&mut Scout::default(), &game).forecast(situation).endings()
    };
    let (lost, level) = ("6k1/5ppp/8/8/8/8/Q4PPP/1R4K1 b - - 0 35", "2r3k1/5ppp/8/8/8/6P1/5PKP/1R6 b - - 4 42");
    let master = Situation::among(Pool::Fide, Speed::Classical, 2500);
    assert!(endings(lost, master).resigns > 0.2 && endings(level, master).resigns == 0.0);
    assert!(endings(level, master).would_draw > 3.0 * endings(lost, master).would_draw);
    assert!(endings(level, blitz(1500, 0.5)).flags > 0.1 && endings(level, blitz(1500, 100.0)).flags == 0.0);
}
