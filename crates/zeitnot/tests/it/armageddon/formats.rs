//! `zeitnot armageddon test`.

use serde_json::Value;
use zeitnot_formats::{Input, pgn};
use zeitnot_rules::{Color, Outcome};

use super::{assert_refused, copy_of_fixture, file_in, json, number, openings, run};

fn test(clocks: [&str; 2], games: &str, more: &[&str]) -> Value {
    json(
        &[&["test", "--white", clocks[0], "--black", clocks[1], "--games", games, "--option", "Hash=1"], more].concat(),
    )
}

fn read(path: &str) -> Vec<pgn::PgnGame> {
    pgn::Reader::new(Input::open(path).unwrap(), |problem| panic!("{problem}")).map(Result::unwrap).collect()
}

#[test]
fn lopsided_clocks_get_a_verdict_that_the_saved_games_bear_out() {
    let folder = tempfile::tempdir().unwrap();
    let [games, report] = ["games.pgn", "report.html"].map(|name| file_in(folder.path(), name));
    let trial = test(["60000n", "1000n"], "16", &["--literal", "--pgn", &games, "--report", &report]);
    let wins = read(&games).iter().filter(|game| game.tags.outcome() == Some(Outcome::Win(Color::White))).count();
    assert_eq!(
        (trial["verdict"].as_str(), number(&trial, "/white_win_probability")),
        (Some("favours_white"), wins as f64 / 16.0)
    );
    assert!(number(&trial, "/white/mean_depth") > number(&trial, "/black/mean_depth") + 2.0, "{trial}");
    assert!(std::fs::read_to_string(report).unwrap().contains("Favours White"));
    assert_eq!(json(&["observed", &games])["white_wins"], wins);
    assert_eq!(test(["1000n", "60000n"], "8", &[])["verdict"], "favours_black");
}

#[test]
fn shards_give_the_games_of_a_single_run() {
    let folder = tempfile::tempdir().unwrap();
    let [journal, whole, joined] = ["journal", "whole.pgn", "joined.pgn"].map(|name| file_in(folder.path(), name));
    let plan = ["test", "--format", "norway-2025", "--nodes", "3000", "--games", "6", "--contempt", "20"];
    json(&[&plan[..], &["--pgn", &whole]].concat());
    assert_eq!(run(&[&plan[..], &["--journal", &journal, "--shard", "1/2"]].concat()).1, "");
    json(&[&plan[..], &["--journal", &journal, "--shard", "2/2", "--pgn", &joined]].concat());
    assert_eq!(std::fs::read(&whole).unwrap(), std::fs::read(&joined).unwrap());
    let tags = &read(&whole)[0].tags;
    assert_eq!(tags.get("BlackTimeControl"), Some("2100n+5n@41"));
    assert!(
        tags.get("White").unwrap().ends_with("Contempt 20") && tags.get("Black").unwrap().ends_with("Contempt -20")
    );
}

#[test]
fn a_journal_of_format_1_gives_its_games_again() {
    let folder = copy_of_fixture("armageddon-test-journal-1");
    let games = file_in(folder.path(), "games.pgn");
    let trial = test(["2000n", "1000n"], "2", &["--journal", folder.path().to_str().unwrap(), "--pgn", &games]);
    assert_eq!((number(&trial, "/white/nodes_per_second"), read(&games).len()), (112248.0, 2));
}

#[test]
fn larger_scales_search_deeper() {
    let trial = test(["4000n", "3200n"], "4", &["--scales", "8,0.5"]);
    assert_eq!([&trial["scales"][0]["white_clock"], &trial["scales"][1]["black_clock"]], ["2000n", "25600n"]);
    assert!(number(&trial, "/scales/1/white/mean_depth") > number(&trial, "/scales/0/white/mean_depth") + 1.0);
    assert_eq!(test(["400n", "320n"], "1", &["--scales"])["scales"].as_array().unwrap().len(), 5);
}

#[test]
fn repeated_games_do_not_narrow_the_interval() {
    let folder = tempfile::tempdir().unwrap();
    let trial = test(["1000n", "900n"], "60", &["--openings", &openings(folder.path())]);
    assert!(trial["distinct_games"] == 4 && number(&trial, "/high") - number(&trial, "/low") > 0.45, "{trial}");
}

#[test]
fn games_follow_a_polyglot_book_for_the_plies_asked() {
    let folder = tempfile::tempdir().unwrap();
    let [book, games] = ["book.bin", "games.pgn"].map(|name| file_in(folder.path(), name));
    // The format's own example key for the start position, and a2a3 with a weight of 1.
    std::fs::write(&book, [&0x463b_9618_1691_fc9c_u64.to_be_bytes()[..], &[2, 16, 0, 1, 0, 0, 0, 0]].concat()).unwrap();
    for (plies, is_followed) in [("16", true), ("0", false)] {
        test(["2000n", "2000n"], "1", &["--openings", &book, "--plies", plies, "--pgn", &games]);
        assert_eq!(std::fs::read_to_string(&games).unwrap().contains("1. a3 {book}"), is_followed);
    }
}

#[test]
fn a_white_who_knows_the_rule_plays_other_games_and_draws_less() {
    let folder = tempfile::tempdir().unwrap();
    let ending = file_in(folder.path(), "ending.epd");
    // White is a rook down, and has a perpetual check that would do in an ordinary game.
    std::fs::write(&ending, "6k1/6p1/8/7Q/8/8/rq4PP/7K w - -\n").unwrap();
    let draws =
        |more: &[&str]| test(["90000n", "90000n"], "1", &[&["--openings", &ending], more].concat())["draws"].clone();
    assert_eq!([draws(&[]), draws(&["--draw-aware"])], [1, 0]);
}

#[test]
fn real_time_games_are_saved_with_their_clocks() {
    let folder = tempfile::tempdir().unwrap();
    let games = file_in(folder.path(), "games.pgn");
    test(["2s+0.01s", "0.1s+0.01s"], "1", &["--literal", "--pgn", &games, "--option", "Move Overhead=0"]);
    let game = &read(&games)[0];
    let first_clock = game.plies().find_map(|ply| ply.clock()).unwrap();
    assert!(first_clock <= std::time::Duration::from_millis(2020), "{game}");
}

#[test]
fn a_dear_halving_takes_more_from_black_than_the_engine_would_lose() {
    let plan = |more: &[&str]| test(["3+0", "2+0"], "30", &[&["--nodes", "4000"], more].concat());
    let (own, dear) = (plan(&[]), plan(&["--elo-per-doubling", "1000"]));
    assert!(number(&dear, "/black/mean_depth") < number(&own, "/black/mean_depth") - 0.3, "{own} {dear}");
    assert_eq!(dear["time_cost"]["source"], "given");
}

#[test]
fn wrong_formats_are_explained() {
    assert_refused(&[
        (&["test", "--white", "5"], 2, "--black"),
        (&["test", "--format", "norway"], 2, "norway-2019"),
        (&["test", "--white", "5", "--black", "4000n"], 2, "the other in nodes"),
        (&["test", "--white", "0+5", "--black", "0+4"], 2, "needs a base"),
        (&["test", "--format", "norway-2019", "--literal", "--rating", "1500"], 2, "drop --rating"),
        (&["test", "--format", "norway-2019", "--scales", "1,0"], 2, "factors"),
        (&["test", "--format", "norway-2019", "--games", "0"], 2, "--games"),
    ]);
}

#[test]
#[ignore = "needs stockfish"]
fn peer_stockfish_plays_a_format_but_has_no_contempt() {
    assert_eq!(test(["200000n", "2000n"], "8", &["--engine", "stockfish"])["verdict"], "favours_white");
    assert_refused(&[(
        &["test", "--format", "norway-2019", "--engine", "stockfish", "--contempt", "20"],
        2,
        "no option Contempt",
    )]);
}
