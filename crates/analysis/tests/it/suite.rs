//! Reading suites, and judging scripted searches.

use zeitnot_analysis::suite::{Attempt, Exercise, Mates, Points, Stopping, Tally, attempt, read_exercises};
use zeitnot_formats::{Input, epd};
use zeitnot_protocol::Bound::{Exact, Lower, Upper};
use zeitnot_protocol::Score::{Centipawns, Mate};
use zeitnot_protocol::{Bound, Control, Limits, Line, Score};
use zeitnot_rules::Variant;

use crate::scripted;

const FEN: &str = "6k1/1P3ppp/8/8/8/8/5PPP/R5K1 w - -";

fn read(text: &str) -> Result<Exercise, String> {
    let mut all = read_exercises(Input::from_text("f", text), Variant::Chess, |warning| panic!("{warning}"));
    all.remove(0).map_err(|problem| problem.to_string())
}

fn exercise(operations: &str) -> Exercise {
    read(&format!("{FEN} {operations}")).unwrap()
}

/// The attempt, and whether it stopped the search.
fn run(exercise: &Exercise, stopping: Stopping, script: &[(u32, &'static str, Score, Bound)]) -> (Attempt, bool) {
    let line = |&(depth, best, score, bound): &(u32, &str, Score, Bound)| {
        let moves = vec![epd::read_move(best, &exercise.position).unwrap()];
        Line { rank: 1, depth, score, bound, moves, ..Line::default() }
    };
    let (mut engine, control) = (scripted::engine(|_, _| script.iter().map(line).collect()), Control::default());
    (attempt(&mut engine, exercise, &Limits::default(), stopping, &control).unwrap(), control.is_stopped())
}

fn answer(exercise: &Exercise, best: &'static str, score: Score) -> Attempt {
    run(exercise, Stopping::AtLimits, &[(1, best, score, Exact)]).0
}

#[test]
fn a_solution_meets_every_condition() {
    for (operations, best, score, is_solved) in [
        ("bm Ra8 Ra7;", "Ra7", Centipawns(0), true),
        ("bm Ra8 Ra7;", "Ra6", Centipawns(0), false),
        ("am Ra8;", "Ra6", Centipawns(0), true),
        ("am Ra8;", "Ra8", Centipawns(0), false),
        ("dm 3;", "Ra6", Mate(3), true),
        ("bm #3;", "Ra6", Mate(2), true),
        ("dm 3;", "Ra6", Mate(4), false),
        ("dm 3;", "Ra6", Mate(-3), false),
        ("dm 3;", "Ra6", Centipawns(9999), false),
        ("bm #-3;", "Ra6", Mate(-3), true),
        ("bm #-3;", "Ra6", Mate(-4), false),
        ("bm Ra8; dm 3;", "Ra6", Mate(3), false),
    ] {
        assert_eq!(
            answer(&exercise(operations), best, score).solution.is_some(),
            is_solved,
            "{operations} {best} {score:?}"
        );
    }
}

#[test]
fn points_are_read_in_either_form_and_other_comments_are_left_alone() {
    for operations in
        ["c0 \"Ra8#=10, b8=Q+=3\";", "bm Ra8; c8 \"10 3\"; c9 \"a1a8 b7b8q\";", "c7 \"Ra8 b8=Q\"; c8 \"10 3\";"]
    {
        let results = ["Ra8", "b8=Q", "h3"].map(|best| answer(&exercise(operations), best, Centipawns(0)));
        assert_eq!(
            results.map(|result| (result.points, result.solution.is_some())),
            [(Some(10), true), (Some(3), false), (Some(0), false)]
        );
    }
    for comment in ["easy", "depth=10", "Ra8=1 is best"] {
        assert_eq!(exercise(&format!("bm Ra8; c0 \"{comment}\";")).most_points(), None);
    }
}

#[test]
fn a_position_that_cannot_be_judged_says_why() {
    for (line, cause) in [
        (format!("{FEN} id \"x\";"), "has no answer"),
        (format!("{FEN} bm Rb2;"), "f:1: bm \"Rb2\" is illegal"),
        (format!("{FEN} bm Ra8; dm many;"), "number of moves"),
        (format!("{FEN} bm Ra8; c0 \"Rb2=4\";"), "among the points"),
        ("k7/2Q5/1K6/8/8/8/8/8 b - - dm 1;".to_owned(), "the game is over"),
    ] {
        assert!(read(&line).unwrap_err().contains(cause), "{line}");
    }
}

#[test]
fn a_solution_dates_from_the_last_change_of_mind() {
    let script =
        [(1, "Ra8"), (2, "h3"), (3, "Ra8"), (4, "Ra8")].map(|(depth, best)| (depth, best, Centipawns(1), Exact));
    let (result, _) = run(&exercise("bm Ra8"), Stopping::AtLimits, &script);
    assert_eq!((result.effort.depth, result.solution.unwrap().depth), (4, 3));
    assert_eq!(run(&exercise("bm Ra8"), Stopping::AtLimits, &script[..2]).0.solution, None);
}

#[test]
fn only_a_whole_iteration_stops_the_search() {
    let script = [
        (1, "Ra8", Centipawns(1), Exact),
        (1, "h3", Centipawns(2), Exact),
        (2, "Ra8", Centipawns(3), Lower),
        (3, "Ra8", Centipawns(4), Exact),
        (4, "h3", Centipawns(5), Exact),
        (5, "h3", Centipawns(6), Exact),
    ];
    let (result, was_stopped) = run(&exercise("bm Ra8"), Stopping::WhenFound, &script);
    assert_eq!((result.played.as_deref(), result.score, was_stopped), (Some("Ra8#"), Some(Centipawns(4)), true));
    assert_eq!((result.effort.depth, result.solution.unwrap().depth), (3, 3));
}

#[test]
fn a_search_cut_short_on_a_bound_keeps_its_last_exact_score() {
    let script = [(7, "Ra8", Mate(3), Exact), (8, "Ra8", Centipawns(900), Upper)];
    let (result, _) = run(&exercise("dm 3"), Stopping::AtLimits, &script);
    assert_eq!((result.score, result.effort.depth, result.solution.is_some()), (Some(Mate(3)), 7, true));
}

#[test]
fn a_lower_bound_proves_a_mate_only_for_the_side_to_move() {
    let score = |claim| {
        let script = [(7, "Ra8", Centipawns(9), Exact), (8, "h3", claim, Lower)];
        run(&exercise("dm 3"), Stopping::AtLimits, &script).0.score
    };
    assert_eq!((score(Mate(3)), score(Mate(-3))), (Some(Mate(3)), None));
}

#[test]
fn a_tally_counts_points_and_doubtful_mates() {
    let (mut tally, exercise) = (Tally::default(), exercise("dm 3; c0 \"Ra8=10, h3=4\""));
    for (best, score) in [("Ra8", Mate(2)), ("Ra8", Mate(3)), ("h3", Mate(8)), ("g3", Mate(-1)), ("g3", Centipawns(5))]
    {
        tally.add(&exercise, &answer(&exercise, best, score));
    }
    assert_eq!((tally.solved, tally.total, tally.points), (2, 5, Some(Points { earned: 24, possible: 50 })));
    assert_eq!(tally.mates, Some(Mates { total: 5, found: 3, shorter: 1, wrong_side: 1 }));
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_suites_load_whole() {
    let folder =
        std::path::PathBuf::from(std::env::var_os("ZEITNOT_CORPUS").expect("ZEITNOT_CORPUS names the data folder"));
    for (name, count, points) in [
        ("STS1-STS15_LAN_v3", 1500, 15_000),
        ("bratko-kopec", 24, 0),
        ("ecmgcp", 183, 0),
        ("kaufman", 25, 0),
        ("mates2000", 2000, 0),
        ("wacnew", 300, 0),
    ] {
        let input = Input::open(folder.join(format!("suites/{name}.epd"))).unwrap();
        let all: Vec<Exercise> = read_exercises(input, Variant::Chess, drop).into_iter().map(Result::unwrap).collect();
        assert_eq!((all.len(), all.iter().filter_map(Exercise::most_points).sum::<u32>()), (count, points), "{name}");
    }
}
