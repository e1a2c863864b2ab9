//! The puzzles that come with Zeitnot.

use std::collections::HashSet;

use zeitnot_puzzles::{Claim, Finding, Goal, Puzzle, Theme, starter_set};

use crate::with_solver;

#[test]
fn it_has_every_theme_and_a_hundred_for_beginners_of_each_that_they_are_taught() {
    let set = starter_set();
    assert!(set.len() >= 3000 && set.iter().map(Puzzle::key).collect::<HashSet<_>>().len() == set.len());
    assert!(set.iter().filter(|puzzle| (600..=1400).contains(&puzzle.rating)).count() > 2000);
    for theme in Theme::all() {
        assert!(set.iter().any(|puzzle| puzzle.themes.contains(&theme)), "{theme}");
    }
    let taught = "hangingPiece fork pin skewer discoveredAttack backRankMate mateIn1 mateIn2 promotion pawnEndgame \
        winMaterial saveThePiece stopTheMate";
    for theme in taught.split(' ').map(Theme::named) {
        let easy = set.iter().filter(|puzzle| puzzle.rating < 1000 && puzzle.themes.contains(&theme)).count();
        assert!(easy >= 100, "{theme} has {easy}");
    }
}

/// A rating rests on the engine, so any change to that shuffles some.
#[test]
fn its_themes_are_todays_and_its_ratings_are_near_todays() {
    let (sample, advice) = (starter_set().iter().step_by(10), "run `cargo xtask puzzles starter`");
    let drift: u32 = sample.clone().map(|puzzle| puzzle.rating.abs_diff(puzzle.own_rating())).sum();
    assert!(drift as usize <= 40 * sample.len(), "{advice}");
    sample.for_each(|puzzle| assert_eq!(puzzle.themes, puzzle.own_themes(), "{advice}"));
}

#[test]
fn its_mates_are_sound() {
    for puzzle in starter_set().iter().filter(|puzzle| matches!(puzzle.goal, Goal::Mate(_))).step_by(10) {
        let claim = Claim { goal: Some(puzzle.goal), solution: puzzle.solution.clone(), unplayable: None };
        let audit = with_solver(|examiner| examiner.check(&puzzle.position, &claim)).unwrap();
        assert_eq!(audit.finding, Finding::Sound, "{}", puzzle.position);
    }
}
