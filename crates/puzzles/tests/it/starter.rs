//! The puzzles that come with Zeitnot.

use std::collections::HashSet;

use zeitnot_puzzles::{Claim, Finding, Goal, Puzzle, Theme, starter_set};

use crate::with_solver;

#[test]
fn it_has_3000_different_puzzles_and_most_are_for_beginners() {
    let set = starter_set();
    assert_eq!((set.len(), set.iter().map(Puzzle::key).collect::<HashSet<_>>().len()), (3000, 3000));
    assert!(set.iter().filter(|puzzle| (600..=1400).contains(&puzzle.rating)).count() > 2000);
    for theme in Theme::all() {
        assert!(set.iter().any(|puzzle| puzzle.themes.contains(&theme)), "{theme}");
    }
}

#[test]
fn its_labels_are_todays() {
    for puzzle in starter_set().iter().step_by(10) {
        let advice = "run `cargo xtask puzzles starter crates/puzzles/starter.epd`";
        assert_eq!((&puzzle.themes, puzzle.rating), (&puzzle.own_themes(), puzzle.own_rating()), "{advice}");
    }
}

#[test]
fn its_mates_are_sound() {
    for puzzle in starter_set().iter().filter(|puzzle| matches!(puzzle.goal, Goal::Mate(_))).step_by(10) {
        let claim = Claim { goal: Some(puzzle.goal), solution: puzzle.solution.clone(), unplayable: None };
        let audit = with_solver(|examiner| examiner.check(&puzzle.position, &claim)).unwrap();
        assert_eq!(audit.finding, Finding::Sound, "{}", puzzle.position);
    }
}
