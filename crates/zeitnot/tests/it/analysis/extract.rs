//! `zeitnot extract`, on XML whose figures are worked out here.

use serde_json::{Value, json};

use super::{Folder, assert_has, stderr, stdout};

/// White's differences are 0, -25 and a missed mate; Black's are -10 and an equal mate.
fn game(white: &str, black: &str) -> String {
    let scores = [
        ("white", "e2e4", "30", "30"),
        ("black", "e7e5", "-20", "-30 U"),
        ("white", "g1f3", "40", "15"),
        ("black", "b8c6", "mate -3", "mate -3"),
        ("white", "f1b5", "mate 2", "500"),
    ];
    let moves = scores.map(|(player, played, best, own)| {
        format!(
            "<move player = \"{player}\" >\n<played>{played}</played>\n<evaluation move = \"a2a3\" value = \"{best}\" />\n\
             <evaluation move = \"{played}\" value = \"{own}\" />\n</move>\n"
        )
    });
    format!(
        "<game>\n<tags>\n<tag name = \"White\" value = \"{white}\" />\n<tag name = \"Black\" value = \"{black}\" />\n</tags>\n\
         <moves>\ne2e4 e7e5 g1f3 b8c6 f1b5 1/2-1/2\n</moves>\n<analysis bookDepth = \"0\" searchDepth = \"9\" >\n{}</analysis>\n</game>\n",
        moves.concat()
    )
}

fn folder(games: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a.xml", &format!("<gamelist>\n{games}</gamelist>\n"));
    folder
}

fn lines(folder: &Folder, flags: &str) -> Vec<String> {
    folder.output(&format!("extract a.xml --minlength 1 {flags}")).lines().skip(2).map(str::to_owned).collect()
}

#[test]
fn two_players_named_alike_keep_their_own_figures() {
    assert_eq!(
        lines(&folder(&game("?", "?")), "--fullstats"),
        [
            "????:?                             :W:  0:  3: 9:  -12.50:  12.5: 0.50:1/2:00000000:0:-25:?:",
            "????:?                             :B:  0:  2: 9:   -5.00:   5.0: 0.50:1/2:00000000:-10:0:",
        ]
    );
}

#[test]
fn selectors_join_and_thresholds_narrow() {
    let folder = folder(&game("Émile", "A: name that is longer than thirty letters"));
    let all = lines(&folder, "");
    folder.write("ids", &format!("{}\r\n\r\n", all[1]));
    folder.write("none", "");
    for (flags, expected) in [
        ("--player éMILE", &all[..1]),
        ("--player Émi", &[]),
        ("--player <Black>", &all[1..]),
        ("--player <WhiteOrBlack>", &all),
        ("--id ????:Émile:W:0:3", &all[..1]),
        ("--id ????:Émile:W:0:2", &[]),
        ("--idfile ids", &all[1..]),
        ("--idfile none", &[]),
        ("--idfile ids --player <White>", &all),
        ("--AEthreshold -5", &all[1..]),
        ("--AEthreshold -5 --CVthreshold 0.5", &all),
        ("--CVthreshold 0.6", &[]),
    ] {
        assert_eq!(lines(&folder, flags), expected, "{flags}");
    }
    assert_eq!(folder.output("extract a.xml --minlength 3").lines().count(), 2, "a move with a mate does not count");
}

#[test]
fn a_name_that_no_game_has_gets_a_warning_with_the_nearest() {
    let folder = folder(&game("Tal, Mihail", "Botvinnik, Mikhail"));
    let warnings = |flags: &str| stderr(&folder.run(&format!("extract a.xml {flags}")).success());
    assert_has(&warnings("--player Tal"), "no player is named \"Tal\"; the nearest names are:\n  Tal, Mihail\n");
    assert_eq!(warnings("--player 'tal, mihail' --player <White>"), "");
}

#[test]
fn random_is_a_seeded_sample_of_whole_games() {
    let folder = folder(&(0..200).map(|number| game(&number.to_string(), "?")).collect::<String>());
    let sample = lines(&folder, "--random 0.25");
    assert!((60..140).contains(&sample.len()) && sample.len().is_multiple_of(2), "{}", sample.len());
    assert_eq!(sample, lines(&folder, "--random 0.25"));
    assert_ne!(sample, lines(&folder, "--random 0.25 --seed 2"));
    assert!(lines(&folder, "--random 1 --CVthreshold 0.9").is_empty());
}

#[test]
fn names_stay_text_in_csv_json_and_pgn() {
    let folder = folder(&game("=A, &quot;B&quot;}", "bare < & signs"));
    let json: Value = serde_json::from_str(&folder.output("extract a.xml --minlength 1 --json")).unwrap();
    assert_eq!(json["players"][1]["player"], "bare < & signs");
    assert_eq!(json["players"][0]["differences"], json!([0, -25, null]));
    let csv = folder.output("extract a.xml --minlength 1 --csv --fullstats --matching --annotate notes.pgn");
    assert_has(&csv, ",\"'=A, \"\"B\"\"}\",white,0,9,3,2,-12.5,12.5,0.5,1/2-1/2,,0 -25 ?\n");
    assert_has(&folder.output("pgn matching.pgn"), "1. e4 e5 2. Nf3 Nc6 3. Bb5 1/2-1/2");
    assert_has(&folder.read("notes.pgn"), "g1f3 { 15 } ( a2a3 { 40 }) b8c6 { mate -3 } f1b5");
    assert_has(&stderr(&folder.run("extract a.xml --annotate ./a.xml").code(2)), "would write over the input");
}

#[test]
fn a_bad_game_is_reported_by_its_line_and_the_rest_are_listed() {
    let good = game("A", "B");
    let folder = folder(&[good.replace("\"15\"", "\"x\"").as_str(), &good, &good[..200]].concat());
    let run = folder.run("extract a.xml games.pgn --minlength 1").code(1);
    assert_has(&stderr(&run), "error: a.xml:24: \"x\" is not a score\nerror: a.xml:");
    assert_has(&stderr(&run), "error: games.pgn: this is not an analysis in XML");
    assert_eq!(stdout(&run).lines().count(), 4);
}

#[test]
fn our_own_xml_is_read_and_its_ids_match_without_a_bookdepth_tag() {
    let folder = Folder::new();
    folder.write("a.xml", &folder.output("analyse games.pgn --engine ./engine --searchdepth 3 --bookdepth 1"));
    let all = lines(&folder, "");
    assert_has(&all[0], ":B:  1:  1: 3:  -25.00:");
    assert_eq!(lines(&folder, &format!("--id '{}'", &all[0][..45])), all);
}
