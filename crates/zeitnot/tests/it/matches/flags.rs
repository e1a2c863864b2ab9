//! Reading command lines and plans.

use super::{Folder, SCRIPTS, UNEQUAL, assert_has, lines_with, totals};

/// Each game's players, as in `AB BA`.
fn pairings(flags: &str) -> String {
    let output = Folder::new().play(&format!("{SCRIPTS} nodes=1 -maxmoves 1 {flags}"));
    let players = |line: &str| line.split_once('(').unwrap().1.replace(" vs ", "").replace(')', "");
    lines_with(&output, "Started game").into_iter().map(players).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_dialect_sets_how_many_games_are_played() {
    assert_eq!(pairings(""), "AB BA AB BA");
    assert_eq!(pairings("-games 3"), "AB BA AB BA AB BA");
    assert_eq!(pairings("-games 1 -repeat -rounds 1"), "AB BA");
    assert_eq!(pairings("--dialect cutechess"), "AB");
    assert_eq!(pairings("-games 4 -repeat --dialect=cutechess"), "AB BA AB BA");
    assert_eq!(pairings("-rounds 1 -noswap -reverse"), "BA BA");
}

#[test]
fn round_robins_and_gauntlets_pair_the_right_engines() {
    let more = "-engine name=C -engine name=D -rounds 1 -games 1";
    assert_eq!(pairings(&format!("{more} -tournament round-robin")), "AB AC AD BC BD CD");
    assert_eq!(pairings(&format!("{more} -tournament gauntlet")), "AB AC AD");
}

#[test]
fn each_wins_over_an_engines_own_keys_wherever_it_stands() {
    let output = Folder::new().play(
        "-each nodes=7 option.Hash=2 'cmd=sh engine.sh sound' -engine nodes=9 option.hash=3 initstr=hello -engine -debug",
    );
    assert!(output.contains("go nodes 7") && !output.contains("go nodes 9"));
    assert_eq!(["setoption", "setoption name Hash value 2"].map(|part| lines_with(&output, part).len()), [2, 2]);
    assert_has(&output, ">sh(0): hello\n");
    assert_has(&output, "(sh vs sh_2)");
}

#[test]
fn a_testing_frameworks_command_line_works_as_it_is() {
    let folder = Folder::new();
    folder.write("book.epd", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n");
    let output = folder.play(
        "-recover -repeat -games 2 -rounds 2 -tournament gauntlet -pgnout file=out.pgn notation=san nodes=true \
         seldepth=true nps=true timeleft=true pv=true -site https://example.org/t/1 -event 'Batch 1: a vs b' \
         -srand 1234567890123 -resign movecount=3 score=600 twosided=true -draw movenumber=34 movecount=8 score=20 \
         -variant standard -concurrency 2 -force-concurrency -openings file=book.epd format=epd order=random plies=16 \
         start=1 policy=round -engine name=New cmd=sh dir=. 'args=engine.sh sound' restart=on timemargin=250 -engine \
         name=Base cmd=sh arg=engine.sh arg=sound stderr=err.txt -each proto=uci tc=10:00+0.1 option.Hash=8 -testEnv \
         -ratinginterval 1 -scoreinterval 1 -autosaveinterval 0 -report penta=true -output format=fastchess -wait 1 \
         -startup-ms 90000 -ping-ms 90000 -epdout file=out.epd -log file=run.log level=info engine=true realtime=false",
    );
    assert_has(&output, "Results of New vs Base (600+0.1, NULL, 8MB, book.epd):");
    let game = &folder.games("out.pgn")[0];
    assert!(game.starts_with("\"Batch 1: a vs b\"] [Site \"https://example.org/t/1\"] [Round \"1\"]"), "{game}");
    assert_has(game, "n=100, sd=4, nps=");
    assert_has(game, "pv=\"f6g8\", Draw by 3-fold repetition} 1/2-1/2");
    assert_eq!(lines_with(&folder.read("out.epd"), "RNBQKBNR w KQkq - hmvc 8; fmvn 5;").len(), 4);
    assert_has(&folder.read("run.log"), "Finished game 4 (Base vs New)");
    assert_has(&folder.read("run.log"), ": bestmove g1f3");
}

#[test]
fn a_mistake_is_wrong_usage_with_a_way_to_mend_it() {
    let folder = Folder::new();
    for (flags, message) in [
        ("-concurency 2", "-concurency: unknown flag; did you mean -concurrency?"),
        ("--rounds 2", "did you mean -rounds?"),
        ("-journal run", "did you mean --journal?"),
        ("--armagedon", "did you mean --armageddon?"),
        ("-each node=5", "-each: node=5: unknown key; did you mean nodes?"),
        ("-each option.Hsh=5", "there is no option \"Hsh\"; did you mean \"Hash\"?"),
        ("-each option.Hash=0", "write a whole number from 1"),
        ("-each tc=fast", "\"fast\" is not a time control"),
        ("-each tc=5 st=1", "both a clock and st="),
        ("-each st=-1", "write the seconds"),
        ("-each nodes=0", "has no limit"),
        ("-rounds", "-rounds: a value is missing"),
        ("-rounds 0", "at least 1"),
        ("-rounds 9999999999999999999999", "too large"),
        ("-rounds 9999999999999", "more than"),
        ("-recover yes", "unexpected \"yes\""),
        ("-variant atomic", "the variants are chess"),
        ("-sprt elo0=5 elo1=0", "must be less than"),
        ("-sprt model=bayesian", "choose from normalized, logistic"),
        ("-openings format=epd", "file= is missing"),
        ("-openings file=a.pgn -pgnout a.pgn", "-pgnout would write over -openings, a.pgn"),
        ("--report games.pgn", "would write over the games"),
        ("--white-tc 5x", "is not a time control"),
        ("--shard 1/2", "--journal"),
    ] {
        let ran = folder.try_match(&format!("-engine -engine -each nodes=1 {flags}"));
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{flags}: {}", ran.stderr);
        assert_has(&ran.stderr, message);
    }
}

#[test]
fn a_plan_says_what_flags_say_and_the_command_line_comes_after_it() {
    let folder = Folder::new();
    folder.write(
        "plan.toml",
        format!("\u{feff}{}", std::fs::read_to_string(super::fixture("plan.toml")).unwrap().replace('\n', "\r\n")),
    );
    let planned = folder.json("--plan plan.toml -rounds 3");
    let flagged = folder.json(&format!("{UNEQUAL} -rounds 3 --armageddon -sprt elo0=0 elo1=2.5 -pgnout flagged.pgn"));
    assert_eq!((totals(&planned), &planned["games"]), (totals(&flagged), &6.into()));
    assert_eq!(folder.games("planned.pgn"), folder.games("flagged.pgn"));
}

#[test]
fn a_mistake_in_a_plan_is_named_by_its_line() {
    let folder = Folder::new();
    for (text, message) in [
        ("rounds = 2\nrouds = 3\n", "plan.toml:2: rouds: unknown flag; did you mean rounds?"),
        ("[[engine]]\nname = 'A'\n\ntc = 'x'\n", "plan.toml:4: engine: tc=x"),
        ("\nwhite-tc = 'x'\n", "plan.toml:2: white-tc: invalid value 'x'"),
        ("rounds = 2\n[each\n", "plan.toml:2: "),
        ("format = 2\n", "reads format 1"),
    ] {
        folder.write("plan.toml", text);
        let ran = folder.try_match("--plan plan.toml");
        assert_eq!(ran.code, 2);
        assert_has(&ran.stderr, message);
    }
}

#[test]
fn every_variant_is_played_and_an_engine_without_it_is_refused() {
    let folder = Folder::new();
    for variant in zeitnot_rules::Variant::ALL {
        let result = folder.json(&format!("-engine -engine -each nodes=30 -maxmoves 20 -rounds 1 -variant {variant}"));
        assert_eq!(
            [&result["games"], &result["forfeits"][0]["illegal_moves"], &result["forfeits"][1]["illegal_moves"]],
            [2, 0, 0]
        );
    }
    assert_has(&folder.try_match(&format!("{SCRIPTS} nodes=1 -variant shatranj")).stderr, "does not play shatranj");
}

#[test]
fn openings_in_another_format_than_was_said_are_refused_briefly() {
    let folder = Folder::new();
    folder.write("book.pgn", "[Event \"?\"]\n\n1. e4 *\n\n".repeat(500));
    let said = folder.try_match(&format!("{SCRIPTS} nodes=1 -openings file=book.pgn format=epd")).stderr;
    assert!(said.lines().count() < 30 && said.contains("looks like format=pgn"), "{said}");
}

#[test]
fn help_lists_the_flags_of_both_kinds() {
    for flags in ["", "-h", "-help", "-engine --help"] {
        let help = Folder::new().play(flags);
        assert!(help.contains("--journal <DIR>") && help.contains("-openings file="), "{help}");
    }
}

#[test]
fn an_engine_plays_the_same_games_in_process_in_uci_and_in_xboard() {
    let (folder, ours) = (Folder::new(), env!("CARGO_BIN_EXE_zeitnot"));
    let [builtin, uci, xboard] =
        ["".into(), format!("'cmd={ours}'"), format!("'cmd={ours}' proto=xboard")].map(|keys| {
            folder.play(&format!(
                "-engine name=A {keys} -engine name=B -each depth=3 -rounds 1 -maxmoves 12 \
             -pgnout file=games.pgn min=true append=false"
            ));
            folder.games("games.pgn")
        });
    assert_eq!(builtin.iter().filter(|game| game.contains(" 12. ")).count(), 2);
    assert_eq!([&uci, &xboard], [&builtin; 2]);
}
