//! `zeitnot fairplay` and its baselines. The statistics are tested in the analysis crate.

use serde_json::Value;

use super::{Folder, assert_has, stderr, stdout};

/// The fixture's journal answers for its engine, which cannot search.
const STORED: &str = "fairplay games.pgn --engine ./engine --no-store --journal journal";
const LIVE: &str = "fairplay games.pgn --depth 2";

/// With four games between two players.
fn folder() -> Folder {
    let folder = Folder(tempfile::tempdir().unwrap());
    folder.copy("fairplay-1/.", ".");
    folder
}

fn json(folder: &Folder, words: &str) -> Value {
    serde_json::from_str(&folder.output(&format!("{words} --json"))).unwrap()
}

fn refusal(folder: &Folder, words: &str, status: i32) -> String {
    stderr(&folder.run(words).code(status).stdout(""))
}

#[test]
fn a_baseline_and_a_journal_of_format_1_give_what_they_first_gave() {
    let findings = json(&folder(), &format!("{STORED} --baseline baseline.json"));
    let players = findings["players"].as_array().unwrap().iter().map(|player| {
        let figures = ["games", "moves", "rating_estimate", "rating_low", "rating_high"].map(|key| &player[key]);
        format!("{} {} {:.3}", player["name"], serde_json::json!(figures), player["z"].as_f64().unwrap())
    });
    assert_eq!(
        players.collect::<Vec<_>>(),
        [r#""Engine, Slów" [4,74,3263,2534,3992] 3.695"#, r#""Engine, Quick" [4,75,3181,2463,3900] 3.544"#]
    );
    assert_eq!((&findings["screened"], &findings["baselines"][0]["pool"]), (&2.into(), &"otb-classical".into()));
}

#[test]
fn text_and_report_are_careful_and_keep_names_as_text() {
    let folder = folder();
    folder.write("games.pgn", &folder.read("games.pgn").replace("Engine, Quick", "<script>&"));
    let text = folder.output(&format!("{STORED} --baseline baseline.json --rating 1500 --screened 40 --report r.html"));
    let page = folder.read("r.html");
    for view in [&text, &page] {
        for part in ["can and cannot show", "otb-classical", "at a rating of 1500", "honest player in", "Among 40 "] {
            assert_has(&view.replace('\n', " "), part);
        }
        assert!(!view.to_lowercase().contains("cheat"));
    }
    assert!(page.contains("&lt;script&gt;&amp;") && !page.contains("<script") && page.matches("<figure").count() == 5);
    assert_has(
        &refusal(&folder, &format!("{STORED} --baseline baseline.json --report baseline.json"), 2),
        "write over",
    );
}

#[test]
fn a_baseline_from_other_settings_is_refused_before_any_search() {
    let folder = folder();
    let run = "fairplay games.pgn --baseline baseline.json --journal new";
    for flags in
        ["", "--engine ./engine --depth 9", "--engine ./engine --nodes 900", "--engine ./engine --option MultiPV=9"]
    {
        assert_has(
            &refusal(&folder, &format!("{run} {flags}"), 2),
            "baseline.json: it was fitted with Lister at depth 8",
        );
    }
    assert_has(&refusal(&folder, &format!("{run} --engine ./engine --pool otb-blitz"), 2), "it is for otb-classical");
    assert_has(&refusal(&folder, &format!("{LIVE} --pool otb-blitz"), 2), "no baseline for otb-blitz");
    assert!(!folder.path("new").exists());
}

#[test]
fn a_baseline_is_read_as_editors_save_it_but_not_damaged_or_from_a_later_release() {
    let folder = folder();
    let (whole, run) = (folder.read("baseline.json"), format!("{STORED} --baseline baseline.json"));
    let first = folder.output(&run);
    folder.write("baseline.json", &format!("\u{feff}{}", whole.replace('\n', "\r\n")));
    assert_eq!(folder.output(&run), first);
    for (text, cause) in [
        (whole.replace("\"format\": 1", "\"format\": 3"), "needs a later Zeitnot"),
        (whole.replace("\"within\": ", "\"within\": -"), "numbers that no fit gives"),
        (whole[..whole.len() / 2].to_owned(), "at line"),
    ] {
        folder.write("baseline.json", &text);
        assert_has(&refusal(&folder, &run, 1), cause);
    }
}

#[test]
fn without_a_baseline_there_are_plain_figures_and_word_of_what_is_missing() {
    let run = folder().run(&format!("{STORED} --json")).success();
    assert_has(&stderr(&run), "there is no baseline for otb-classical with Lister at depth 8");
    let player = &serde_json::from_str::<Value>(&stdout(&run)).unwrap()["players"][0];
    assert!(
        ["z", "rating_estimate", "rating_low", "rating_high"].iter().all(|key| player.get(key) == Some(&Value::Null))
    );
    let [low, value, high] = ["low", "value", "high"].map(|key| player["cv"][key].as_f64().unwrap());
    assert!(low < value && value < high && player["verdict"] == "no_baseline");
}

#[test]
fn a_player_is_found_however_spelled_and_has_the_same_figures_alone() {
    let folder = folder();
    folder.write("games.pgn", &folder.read("games.pgn").replacen("Engine, Slów", "ENGINE,SLOW", 1));
    let all = json(&folder, &format!("{LIVE} --no-store --jobs 2"))["players"].take();
    let alone = json(&folder, &format!("{LIVE} --no-store --jobs 1 --player 'éngine ,  slow'"))["players"].take();
    let (all, alone) = (all.as_array().unwrap(), alone.as_array().unwrap());
    assert!(all.len() == 2 && alone.len() == 1 && all.contains(&alone[0]) && alone[0]["games"] == 4);
    assert_has(&refusal(&folder, &format!("{LIVE} --player Quik"), 1), "the nearest names are:\n  Engine, Quick\n");
}

#[test]
fn naming_a_player_changes_nothing_of_their_verdict() {
    let folder = folder();
    let field: String =
        (0..20).map(|board| format!("[White \"W{board}\"]\n[Black \"B{board}\"]\n1. e4 *\n\n")).collect();
    folder.write("field.pgn", &field);
    let [mut all, mut named] =
        ["", "--player 'Engine, Slow'"].map(|flag| json(&folder, &format!("fairplay games.pgn field.pgn {flag}")));
    assert_eq!([&all["screened"], &named["screened"]], [42, 42]);
    let player = named["players"][0].take();
    assert!(player["one_in_screened"].is_number() && all["players"].take().as_array().unwrap().contains(&player));
}

#[test]
fn games_of_an_unclear_speed_get_no_verdict_until_the_pool_is_named() {
    let folder = folder();
    let (games, run) = (folder.read("games.pgn"), "fairplay games.pgn --player 'Engine, Slow'");
    let player = |tag: &str, flags: &str| {
        folder.write("games.pgn", &games.replace("[White ", &format!("{tag}\n[White ")));
        let mut player = json(&folder, &format!("{run} {flags}"))["players"][0].take();
        player["by_game"].as_array_mut().unwrap().iter_mut().for_each(|game| game["event"] = Value::Null);
        player
    };
    let (classical, unclear) = (player("[TimeControl \"5400+5\"]", ""), player("[Event \"Rapid & Blitz\"]", ""));
    assert!(classical["z"].is_number() && unclear["z"].is_null() && unclear["verdict"] == "unclear_speed");
    assert_has(unclear["summary"].as_str().unwrap(), "--pool");
    assert_eq!(player("[Event \"Rapid & Blitz\"]", "--pool otb-classical"), classical);
    assert_eq!(player("[TimeControl \"90+5\"]", ""), classical);
}

#[test]
fn only_undecided_choices_after_the_book_count() {
    let folder = folder();
    let moves = |game: &str, flags: &str| {
        folder.write("games.pgn", game);
        let players = json(&folder, &format!("{LIVE} {flags}"))["players"].take();
        assert_eq!(players[0]["verdict"], "too_few_moves");
        [0, 1].map(|index| players[index]["moves"].as_u64().unwrap()).iter().sum::<u64>()
    };
    let opening = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *";
    assert_eq!([moves(opening, ""), moves(&format!("[BookDepth \"2\"]\n{opening}"), "")], [0, 4]);
    // The start position's key and e2e4, from Polyglot's specification.
    let entry = [0x463b_9618_1691_fc9c_u64.to_be_bytes(), [0x03, 0x1c, 0, 1, 0, 0, 0, 0]];
    std::fs::write(folder.path("book.bin"), entry.as_flattened()).unwrap();
    assert_eq!(moves(opening, "--book book.bin"), 5);
    assert_eq!(
        moves("[BookDepth \"0\"]\n1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 *", ""),
        4,
        "a repeated position counts once"
    );
    assert_eq!(moves("[FEN \"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"]\n1. e4 e5 2. d4 d5 *", ""), 0);
    assert_has(&folder.output(LIVE), "Too few moves");
}

#[test]
fn a_fitted_baseline_serves_its_own_depth_among_several() {
    let folder = folder();
    let fit = "fairplay baseline many.pgn --depth 2 --pool club --out club.json";
    let copy = |number: u32| {
        folder
            .read("games.pgn")
            .replace("Engine,", &format!("Engine {number},"))
            .replace("Elo \"20", &format!("Elo \"{}", 8 + number))
    };
    folder.write("many.pgn", &copy(0));
    assert_has(&refusal(&folder, fit, 1), "a baseline needs 2000 moves from 100 games by 20");
    folder.write("many.pgn", &(0..24).map(copy).collect::<String>());
    assert_has(&folder.output(fit), "from 192 games by 48 players");

    let several = json(&folder, "fairplay games.pgn --depths 3,1,2 --baseline club.json")["players"][0].take();
    let depths =
        several["depths"].as_array().unwrap().iter().map(|at| (at["depth"].as_u64().unwrap(), at["z"].is_number()));
    assert_eq!(depths.collect::<Vec<_>>(), [(1, false), (2, true), (3, false)]);
    let one = json(&folder, &format!("{LIVE} --baseline club.json"))["players"][0].take();
    assert!(one["z"] == several["z"] && one["cv"] == several["depths"][1]["cv"] && one["pool"] == "club");

    // The same name, but a program with other bytes.
    folder.write("same-name", &format!("#!/bin/sh\nexec '{}'\n", env!("CARGO_BIN_EXE_zeitnot")));
    std::fs::set_permissions(folder.path("same-name"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let refused = refusal(&folder, &format!("{LIVE} --baseline club.json --engine ./same-name"), 2);
    assert_has(&refused, "club.json: it was fitted with another build of Zeitnot");
}

#[test]
fn a_shard_says_nothing_of_anyone_until_it_is_joined() {
    let folder = folder();
    for shard in [1, 2] {
        assert_eq!(
            folder.output(&format!("{LIVE} --no-store --shard {shard}/2 --journal {shard} --report r.html")),
            ""
        );
    }
    assert!(!folder.path("r.html").exists());
    folder.output("merge 1 2 --journal all");
    assert_eq!(folder.output(&format!("{LIVE} --journal all")), folder.output(LIVE));
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_finds_what_one_machine_does() {
    let folder = folder();
    assert_eq!(folder.output(&format!("{LIVE} --no-store --slurm 2")), folder.output(LIVE));
}

#[test]
fn an_engine_of_one_line_is_refused() {
    assert_has(&refusal(&Folder::new(), "fairplay games.pgn --engine ./engine", 2), "name an engine that has MultiPV");
}

#[test]
fn an_engine_entered_as_a_club_player_stands_out_with_its_moves_and_the_next_round_adds_only_its_games() {
    let (folder, run) =
        (folder(), "fairplay games.pgn --player 'Engine, Slow' --rating 1500 --screened 120 --store store");
    let stored = || {
        let files =
            folder.path("store/v1").read_dir().unwrap().flat_map(|part| part.unwrap().path().read_dir().unwrap());
        files.map(|file| file.unwrap().metadata().unwrap().modified().unwrap()).collect::<Vec<_>>()
    };
    let whole = folder.read("games.pgn");
    folder.write("games.pgn", &whole[..whole.rfind("[White ").unwrap()]);
    folder.output(run);
    let before = stored();
    folder.write("games.pgn", &whole);
    let findings = json(&folder, &format!("{run} --report r.html"));
    assert!(3 * stored().len() == 4 * before.len() && before.iter().all(|time| stored().contains(time)));

    let player = &findings["players"][0];
    assert!(player["verdict"] == "unusual" && player["p_value"].as_f64().unwrap() < 1e-4, "{player}");
    assert!(player["engine_share"]["value"].as_f64().unwrap() > 0.5 && findings["expected_to_watch"] == 1.2);
    assert!(player["by_game"].as_array().unwrap().len() == 4 && findings["baselines"][0]["pool"] == "otb-classical");
    let first = &player["weightiest_moves"][0];
    assert!(first["found_by"].as_f64().unwrap() < 0.1);
    for key in ["move", "fen"] {
        assert_has(&folder.read("r.html"), first[key].as_str().unwrap());
    }
}

#[test]
fn a_baseline_of_format_2_opens_and_fills_in_a_journal_that_was_kept_without_one() {
    let folder = folder();
    folder.copy("baseline-2.json", "club.json");
    let run = format!("{LIVE} --no-store --baseline club.json");
    folder.output(&format!("{LIVE} --no-store --journal plain"));
    let findings = json(&folder, &run);
    assert!(findings["players"][0]["engine_share"].is_object());
    assert_eq!(json(&folder, &format!("{run} --journal plain")), findings);

    folder.write("old.pgn", &folder.read("games.pgn").replace("[White ", "[Date \"1999.01.01\"]\n[White "));
    let mut compared = json(&folder, &format!("{run} --earlier old.pgn --earlier games.pgn"));
    let earlier = compared["players"][0]["earlier"].take();
    assert!(earlier["games"] == 4 && earlier["p_value"] == 0.5, "the same moves show no change: {earlier}");
    assert_eq!(
        [&compared["screened"], &compared["players"][0]["z"]],
        [&findings["screened"], &findings["players"][0]["z"]]
    );
}

#[test]
fn each_round_is_a_look() {
    let folder = folder();
    let games: Vec<_> = folder.read("games.pgn").split("[White ").skip(1).map(str::to_owned).collect();
    let round = |(game, round): (&String, _)| format!("[Round \"{round}\"]\n[White {game}");
    folder.write("games.pgn", &games.iter().zip(["1.1", "1.2", "2.1", "3"]).map(round).collect::<String>());
    assert_eq!(
        [json(&folder, LIVE)["looks"].take(), json(&folder, &format!("{LIVE} --looks 1"))["looks"].take()],
        [3, 1]
    );
}

#[test]
fn csv_has_a_row_for_each_player_or_game_and_no_formula() {
    let folder = folder();
    folder.write("games.pgn", &folder.read("games.pgn").replace("Engine, Quick", "=SUM(1,2)"));
    let run = format!("{STORED} --baseline baseline.json --csv");
    let (players, games) = (folder.output(&run), folder.output(&format!("{run} --by-game")));
    assert_eq!([players.lines().count(), games.lines().count()], [3, 9]);
    assert_has(&players, "\n\"'=SUM(1,2)\",unusual,1.97e-4,3.544,4,");
    assert_eq!([games.matches("\"'=SUM").count(), games.matches("=SUM").count()], [8, 8]);
}
