//! The answers of the model of people.

use serde_json::Value;

use super::{assert_refused, file_in, json, number, run};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn ask(line: &str) -> Value {
    json(&words(line))
}

#[test]
fn every_command_gives_one_answer_to_one_question() {
    let answer = json(&[]);
    assert_eq!(answer, ask("--rating 2750 --white 3+2"));
    assert_eq!([&answer["method"], &answer["time_cost"]["source"]], ["people"; 2]);

    let answer = ask("--rating 1800 --white 10+0");
    let black = number(&answer, "/black_seconds");
    let (table, bid) = (ask("table"), ask("bid --rating 1800 --white 10+0"));
    for other in [&table["columns"][2]["rows"][5], &bid] {
        for key in ["black_seconds", "black_seconds_low", "black_seconds_high", "time_cost"] {
            assert_eq!(other[key], answer[key], "{key}");
        }
    }
    let chance =
        |black| number(&ask(&format!("test --rating 1800 --white 10+0 --black {black}s")), "/white_win_probability");
    assert!((chance(black) - 0.5).abs() < 1e-4 && (chance(number(&answer, "/balanced_seconds/1")) - 0.47).abs() < 1e-4);
    assert_eq!(chance(420.0), number(&answer, "/usual_formats/1/white_wins/value"));
}

#[test]
fn the_answer_ends_with_a_rule_whose_time_can_be_set() {
    let question = "--rating 2400 --white 15+10";
    let seconds = (number(&ask(question), "/black_seconds") / 5.0).round() as u64 * 5;
    let black = format!("{} minutes {} seconds", seconds / 60, seconds % 60).replace(" 0 seconds", "");
    let text = run(&words(question)).1.replace('\n', " ");
    let rule = format!("Black has {black}, plus 10 seconds a move; and if it is drawn, Black wins. ");
    assert!(text.ends_with(&rule) && text.contains("at 5:00 against 4:00"), "{text}");
}

#[test]
fn a_cost_of_time_that_is_given_overrides_the_peoples_own() {
    let share = |cost| number(&ask(&format!("--white 10+0 --elo-per-doubling {cost}")), "/black_seconds") / 600.0;
    let own = ask("--white 10+0");
    let cost = number(&own, "/time_cost/elo_per_doubling");
    assert!(number(&own, "/time_cost/low") < cost && cost < number(&own, "/time_cost/high"));
    assert!((share(cost) - number(&own, "/black_seconds") / 600.0).abs() < 0.02);
    // Without an increment, twice the cost of a halving takes about half as many.
    assert!((share(2.0 * cost) - share(cost).sqrt()).abs() < 0.02);
}

#[test]
fn the_stronger_player_has_the_better_chance_and_gives_time_odds() {
    let [near, far] =
        [1900, 2000].map(|rating| ask(&format!("--white 5+0 --rating {rating} --opponent-rating {}", 3600 - rating)));
    assert_eq!(near["black_seconds"], ask("--white 5+0 --rating 1800")["black_seconds"]);
    // Elo's curve gives 76% for 200 points, and fast games a little less.
    for colour in ["white", "black"] {
        assert!((0.69..0.77).contains(&number(&near, &format!("/opponent/as_{colour}/value"))), "{near}");
    }
    let [near, far] = [near, far].map(|answer| number(&answer, "/opponent/time_odds/seconds/value"));
    assert!(10.0 < far && far < near && near < 200.0, "{near} {far}");
    assert!(ask("--white 1+10 --rating 2400 --opponent-rating 1200")["opponent"]["time_odds"].is_null());
}

#[test]
fn fresh_games_agree_with_the_shipped_ones_and_are_played_as_people_play() {
    let folder = tempfile::tempdir().unwrap();
    let [journal, games] = ["journal", "games.pgn"].map(|name| file_in(folder.path(), name));
    let question = "--rating 900 --white 1+0";
    let fresh = ask(&format!("{question} --games 640 --journal {journal}"));
    let [low, high] = [0, 1].map(|end| number(&fresh, &format!("/simulation_seconds/{end}")));
    let shipped = number(&ask(question), "/black_seconds");
    assert!((shipped - number(&fresh, "/black_seconds")).abs() < 0.75 * (high - low) && high - low < 25.0, "{fresh}");

    assert_eq!(ask(&format!("{question} --games 640 --journal {journal} --pgn {games}")), fresh);
    let games = std::fs::read_to_string(games).unwrap().replace('\n', " ");
    let count = |text| games.matches(text).count();
    assert_eq!([count("[Event "), count("Draw agreed"), count("{book}")], [640, 0, 0]);
    assert!(count("time forfeit") > 120 && count("resigns}") > 20 && count("[%clk") > 20_000);
}

#[test]
fn the_rating_and_the_pace_are_found_from_the_moves() {
    let folder = tempfile::tempdir().unwrap();
    let games = file_in(folder.path(), "games.pgn");
    let found = |rating: u32, pace: u32| {
        let play = format!("test --white 3+2 --black 3+2 --games 8 --rating {rating} --pgn {games}");
        json(&[&words(&play)[..], &["--option", &format!("Level Pace={pace}")]].concat());
        let text = std::fs::read_to_string(&games).unwrap();
        std::fs::write(&games, text.replace("Elo \"", "Hidden \"")).unwrap();
        let answer = ask(&format!("--players {games} --players-clock 3+2"));
        assert_eq!(number(&answer, "/rating"), number(&answer, "/likeliest/rating/value"));
        [number(&answer, "/rating"), number(&answer, "/likeliest/pace/value")]
    };
    let ([weak, quick], [strong, slow]) = (found(1000, 60), found(2200, 160));
    assert!(weak < 1500.0 && strong > 1900.0 && quick < 0.9 && slow > 1.1, "{weak} {quick} {strong} {slow}");
}

#[test]
fn what_the_model_of_people_cannot_do_is_explained() {
    assert_refused(&[
        (&words("--white 2s --games 50"), 2, "no person could play"),
        (&words("--games 50 --precision 5"), 2, "cannot be used with"),
        (&words("--opponent-rating 1500"), 2, "--rating"),
        (&words("--engine builtin --rating 1600 --opponent-rating 1500"), 2, "an engine stands in"),
        (&words("--nodes 999 --games 50"), 2, "an engine stands in"),
    ]);
    for (question, cause) in [("--white 90+30", "from 1+0 to 25+10"), ("--rating 400", "nearest rating")] {
        assert!(ask(question)["extrapolations"].to_string().contains(cause));
    }
    assert!(ask("test --white 5+3 --black 4+0")["extrapolations"].to_string().contains("same increment"));
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_the_best_of_the_world_blitz_are_found_to_be_grandmasters() {
    let games = format!("{}/games/world-blitz-2017.pgn", std::env::var("ZEITNOT_CORPUS").unwrap());
    let answer = json(&["--players", &games, "--min-elo", "2750", "--players-clock", "3+2"]);
    assert!((2500.0..=3000.0).contains(&number(&answer, "/rating")), "{}", answer["likeliest"]);
}
