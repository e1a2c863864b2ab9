//! PGN that is untidy, but has one right reading.

use std::time::Duration;

use zeitnot_formats::pgn::{Award, Eval, Notation, PgnGame};
use zeitnot_rules::{Color, Outcome, Variant};

use crate::{input, movetext, read_games};

#[track_caller]
fn game(text: &str) -> PgnGame {
    let [game] = read_games(input(text)).clean().try_into().unwrap();
    game
}

#[track_caller]
fn all_read_as(clean: &str, spellings: &[&str]) {
    for text in spellings {
        assert_eq!(movetext(&game(text)), clean, "{text}");
    }
}

#[test]
fn the_export_form_has_the_roster_first_and_short_lines() {
    let moves = "Nf3 Nf6 Ng1 Ng8 ".repeat(5);
    let text = game(&format!("[ECO \"A04\"][black \"B\"][White \"W\"] {moves} 1/2")).to_text(Notation::San);
    let expected = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"W\"]\n[Black \"B\"]\n\
        [Result \"1/2-1/2\"]\n[ECO \"A04\"]\n\n\
        1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. Nf3 Nf6 6. Ng1 Ng8 7. Nf3 Nf6\n\
        8. Ng1 Ng8 9. Nf3 Nf6 10. Ng1 Ng8 1/2-1/2\n\n";
    assert_eq!(text, expected);
}

#[test]
fn each_game_is_found_however_they_are_divided() {
    for text in [
        "[Event \"1\"]\n\n1. e4 *\n\u{feff}[Event \"2\"]\n\n1. d4 *\n",
        "[Event \"1\"]\n1. e4 *\n[Event \"2\"]\n1. d4 *",
        "[Event \"1\"] 1. e4 *[Event \"2\"] 1. d4 *",
        "[Event \"1\"]\n\n[Site \"S\"]\n\n\n1. e4\n[Event \"2\"]\n\n1. d4",
        "[White \"A\"]\n1. e4\n[White \"B\"]\n1. d4\n",
        "1. e4 * 1. d4 *",
        "1. e4\n\n1. d4\n",
        "[Event \"1\"]\r\r1. e4 *\r\r[Event \"2\"]\r\r1. d4 *\r\u{1a}",
    ] {
        let games = read_games(input(text)).clean();
        assert_eq!(games.iter().map(movetext).collect::<Vec<_>>(), ["1. e4 *", "1. d4 *"], "{text:?}");
    }
}

#[test]
fn a_title_or_a_mail_header_is_skipped_with_a_warning() {
    for above in ["My best games\n", "From: tal@example.org\nSubject: 1. e4 [draft]\n\n", "1. e4 for beginners\n"] {
        let read = read_games(input(format!("{above}[Event \"1\"]\n1. d4 *")));
        assert_eq!((read.good.len(), read.errors.len(), read.warnings.len()), (1, 0, 1), "{above}");
        assert!(read.warnings[0].starts_with("f:1: skipped text"));
    }
}

#[test]
fn a_tags_value_is_kept_whatever_it_holds() {
    for (tag, value) in [
        (r#"[Event "Open [A]"]"#, "Open [A]"),
        (r#"[Event "C:\Games\"]"#, r"C:\Games\"),
        (r#"[Event "The "Immortal" game"]"#, r#"The "Immortal" game"#),
        (r#"[Event "a \"b\" \\ c"]"#, r#"a "b" \ c"#),
        ("[Event\u{a0}“Réti’s best”]", "Réti’s best"),
        ("[ Event  \"{x}; y\" ]", "{x}; y"),
    ] {
        let read = game(&format!("{tag}\n1. e4 *"));
        assert_eq!(read.tags.get("Event"), Some(value));
        assert_eq!(game(&read.to_string()).tags.get("Event"), Some(value));
    }
}

#[test]
fn move_numbers_may_take_any_form() {
    all_read_as(
        "1. d4 Nf6 2. c4 *",
        &[
            "1.d4 Nf6 2.c4",
            "1 d4 Nf6 2 c4",
            "1.d4 1...Nf6 2.c4",
            "1. d4 1. ... Nf6 2. c4",
            "1.d4 1…Nf6 2.c4",
            "1.\nd4 1...\nNf6 2.\nc4",
            "d4 Nf6 c4",
            "1.\u{a0}d4\u{2009}Nf6,\t2.\u{a0}c4\u{c}",
        ],
    );
}

#[test]
fn moves_may_be_spelt_loosely() {
    all_read_as(
        "1. e4 Nf6 2. e5 d5 3. exd6 Bg4 4. dxc7 e6 5. cxb8=Q Be7 6. Nf3 O-O *",
        &[
            "e4 Nf6 e5 d5 exd6 e.p. Bg4 dxc7 e6 cxb8Q Be7 Nf3 0-0",
            "e4 Nf6 e5 d5 ed6ep Bg4 dc7 e6 cb8(Q) Be7 Nf3 o-o",
            "e2-e4 Ng8-f6 e4-e5 d7-d5 e5xd6 Bc8-g4 d6:c7 e7-e6 c7xb8=q Bf8-e7 Ng1–f3 O–O",
            "e2e4 g8f6 e4e5 d7d5 e5d6 c8g4 d6c7 e7e6 c7b8q f8e7 g1f3 e8g8",
            "e4+ Ngxf6 e5 d5 exd6e.p. Bcg4 d×c7 e6 cxb8=Q# Be7 N1f3 O-O+",
            "e4 ♞f6 e5 d5 exd6 ♝g4 dxc7 e6 cxb8=♕ ♗e7 ♘f3 0-0",
            "e4 Sf6 e5 d5 exd6 Lg4 dxc7 e6 cxb8D Le7 Sf3 0-0",
            "e4 Cf6 e5 d5 exd6 Fg4 dxc7 e6 cxb8=D Fe7 Cf3 O-O",
            "e4 Pf6 e5 d5 exd6 Lg4 dxc7 e6 cxb8=D Le7 Pf3 O-O",
            "e4 Кf6 e5 d5 exd6 Сg4 dxc7 e6 cxb8=Ф Сe7 Кf3 0-0",
        ],
    );
}

#[test]
fn a_letter_means_what_the_games_language_says() {
    all_read_as("1. e4 e5 2. Ke2 Nc6 *", &["1. e4 e5 2. Re2 Cc6"]);
}

#[test]
fn null_moves_pass_the_turn() {
    all_read_as("1. e4 -- 2. d4 *", &["1. e4 -- 2. d4", "1. e4 Z0 2. d4", "1. e4 <> 2. d4", "1. e4 –– 2. d4"]);
    assert_eq!(game("1. e4 -- 2. d4").main_line().moves().len(), 1);
}

#[test]
fn signs_become_numbers_and_are_never_moves() {
    all_read_as(
        "1. e4 $5 $18 e5 $16 *",
        &["1. e4!? +- e5 ±", "1. e4!?+- e5+/-", "1. e4$5$18 e5 $16", r"1. e4!?\$18 e5 \$16"],
    );
}

#[test]
fn an_evaluation_may_be_typed_in_any_of_its_forms() {
    for (nag, signs) in
        [(10, "= =/="), (15, "=+ -/= =/-"), (16, "+/- +/− (+/-)"), (20, "+/--"), (44, "~/= =/~ ∞/= ©"), (132, "<=>")]
    {
        for sign in signs.split(' ') {
            all_read_as(&format!("1. e4 ${nag} e5 ${nag} *"), &[&format!("1. e4 {sign} e5{sign} *")]);
        }
    }
    let start = zeitnot_rules::Position::start(Variant::Chess);
    assert_eq!(zeitnot_formats::epd::read_move("Nf3!+/-", &start).unwrap().to().to_string(), "f3");
}

#[test]
fn comments_of_every_kind_are_kept_or_skipped() {
    all_read_as(
        "{Before} 1. e4 {not d4 (1-0)} 1... e5 *",
        &["{Before} 1. e4 ; not d4 (1-0)\n% Nf3 }\ne5", "%escaped\n{ Before }\n1.e4{not\n  d4 (1-0)}e5"],
    );
    all_read_as("1. e4 {a (b) c} *", &["1. e4 ; a {b} c"]);
    all_read_as("1. e4 {see [Event \"x\"] there} *", &["1. e4 {see\n[Event \"x\"]\nthere} *"]);
    all_read_as("1. e4 {resigned} 1-0", &["1. e4 1-0 {resigned}"]);
}

#[test]
fn variations_nest_and_leave_the_main_line_alone() {
    let text = "1. e4 (1. d4 d5 (1... Nf6 $1) 2. c4) (1. c4 {English}) 1... e5 (1... c5) 2. Nf3 *";
    all_read_as(text, &[text, "e4(d4 d5(Nf6!)c4)(c4{English})e5(c5)()Nf3"]);
    assert_eq!(game(text).main_line().moves().len(), 3);
}

#[test]
fn results_may_be_typeset() {
    all_read_as("1. e4 1/2-1/2", &["1. e4 ½-½", "1. e4 ½–½", "1. e4 1/2 - 1/2", "[Result \"½-½\"] 1. e4"]);
    all_read_as("1. e4 1-0", &["1. e4 1–0", "1. e4 1—0", "1. e4 1:0", "1. e4 1 - 0"]);
}

#[test]
fn of_two_results_a_mate_decides_and_then_the_tag() {
    for (moves, kept) in [("1. e4 0-1", Color::White), ("1. f3 e5 2. g4 Qh4# 0-1", Color::Black)] {
        let read = read_games(input(format!("[Result \"1-0\"]\n{moves}")));
        assert_eq!(read.good[0].tags.outcome(), Some(Outcome::Win(kept)));
        assert!(read.warnings[0].starts_with("f:2: game 1: the moves end in 0-1, but the Result tag says 1-0"));
    }
}

#[test]
fn a_mate_against_the_result_decides_with_a_warning() {
    for result in
        ["[Result \"1-0\"] 1. f3 e5 2. g4 Qh4# 1-0", "[Result \"1-0\"] 1. f3 e5 2. g4 Qh4", "1. f3 e5 2. g4 Qh4 1-0"]
    {
        let read = read_games(input(result));
        assert_eq!(read.good[0].tags.outcome(), Some(Outcome::Win(Color::Black)));
        assert_eq!(read.warnings, ["f:1: game 1: Black has mated, but the result is given as 1-0; took 0-1"]);
    }
    assert_eq!(game("1. f3 e5 2. g4 Qh4# *").tags.outcome(), None);
}

#[test]
fn a_result_may_be_glued_to_the_last_move() {
    all_read_as("1. e4 e5 2. Nf3 Qe7 0-1", &["1. e4 e5 2. Nf3 Qe70-1", "e4 e5 Nf3 Qd8-e70–1", "e4 e5 Nf3 Qe7+0:1"]);
    all_read_as("1. Nf3 e5 2. Ng1 $2 1-0", &["1. Nf3 e5 2. Ng1?1-0", "1. Nf3 e5 2. Ng1 $21-0"]);
    all_read_as("1. Nf3 e5 2. Ng1 1-0", &["1. Nf3 e5 2. Ng11-0"]);
    all_read_as("1. e4 e5 1/2-1/2", &["1. e4 e51/2-1/2", "1. e4 e5½-½"]);
    let castled = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 0-1";
    all_read_as(castled, &[&castled.replace("O-O ", "O-O"), &castled.replace("O-O ", "0-0")]);
}

#[test]
fn an_arbiters_result_is_no_move_and_no_sign_and_is_kept() {
    let (six, white, black) =
        ("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5", Award::Forfeit(Color::White), Award::Forfeit(Color::Black));
    for (result, moves, elements, award) in [
        ("0-0", format!("{six} 0-0"), 6, Award::Penalty),
        ("0-0", format!("{six} 4. 0-0"), 7, Award::Penalty),
        ("0-0", format!("{six} 4. 0-0 0-0"), 7, Award::Penalty),
        ("1/2-0", format!("{six} 1/2-0"), 6, Award::Penalty),
        ("*", format!("{six} 0-½"), 6, Award::Penalty),
        ("-/-", "-/-".into(), 0, Award::Penalty),
        ("+/-", "+/-".into(), 0, white),
        ("+/-", "1-0".into(), 0, white),
        ("1-0", "+/-".into(), 0, white),
        ("1F-0F", "1F-0F".into(), 0, white),
        ("-:+", "1. e4 -:+ {no show}".into(), 2, black),
        ("- - +", "*".into(), 0, black),
    ] {
        let read = game(&format!("[Result \"{result}\"]\n{moves}\n"));
        for game in [game(&read.to_string()), read] {
            assert_eq!(
                (game.elements().count(), game.tags.award(), game.tags.outcome()),
                (elements, Some(award), None),
                "{moves}"
            );
        }
    }
    assert_eq!(game("[Termination \"Forfeit\"] 0-1").tags.award(), Some(black));
    assert_eq!(game("[Termination \"Time forfeit\"] 1. e4 0-1").tags.award(), None);
    all_read_as(&format!("{six} 4. O-O *"), &[&format!("{six} 0-0")]);
    all_read_as("1. e4 $16 1-0", &["[Result \"1-0\"] 1. e4 +/-", "1. e4 +/- 1-0"]);
}

#[test]
fn a_stray_closing_mark_loses_no_game() {
    for (text, mark) in [("1. e4 {solid}} e5", '}'), ("1. e4 {solid} e5))", ')'), ("1. e4 {solid} e5]", ']')] {
        let read = read_games(input(text));
        assert_eq!(movetext(&read.good[0]), "1. e4 {solid} 1... e5 *");
        assert_eq!(read.warnings, [format!("f:1: game 1: skipped a {mark} that closes nothing")]);
    }
}

#[test]
fn a_draw_offer_is_no_evaluation() {
    all_read_as("1. e4 e5 2. Nf3 {(=)} 1/2-1/2", &["1. e4 e5 2. Nf3 (=) 1/2-1/2", "1. e4 e5 2. Nf3(=) ½-½"]);
}

#[test]
fn a_comment_keeps_its_lines() {
    for comment in ["Plans:\n\n1) castle\n2) play d4", &"A long line. ".repeat(20), "One\n % two\n [three]"] {
        let comment = comment.trim_end();
        let written = game(&format!("1. e4 {{{comment}}} e5")).to_string();
        assert!(written.contains(&format!("{{{comment}}}")), "{written}");
    }
}

#[test]
fn accents_are_composed() {
    assert_eq!(
        game("[White \"E\u{301}quipe Gene\u{300}ve\"] *").tags.player(Color::White),
        Some("\u{c9}quipe Gen\u{e8}ve")
    );
}

#[test]
fn ratings_and_dates_are_read_as_far_as_they_are_known() {
    let tags = |name, value| game(&format!("[{name} \"{value}\"] *")).tags;
    for (value, rating) in [("?", None), ("", None), ("-", None), ("0", None), ("2750", Some(2750))] {
        assert_eq!(tags("WhiteElo", value).rating(Color::White), rating);
    }
    for (value, date) in [
        ("2017.??.??", Some("2017.??.??")),
        ("2017-12-29", Some("2017.12.29")),
        ("29.12.2017", Some("2017.12.29")),
        ("01/02/2017", Some("2017.??.??")),
        ("????.??.??", None),
    ] {
        assert_eq!(tags("Date", value).date().map(|date| date.to_string()).as_deref(), date);
    }
}

#[test]
fn a_fen_is_used_with_or_without_setup() {
    let fen = "4k3/8/8/8/8/8/8/R3K3 b Q - 3 40";
    for setup in ["", "[Setup \"1\"]", "[SetUp \"1\"]"] {
        let text = game(&format!("{setup}[FEN \"{fen}\"] Kf7 O-O-O")).to_string();
        assert!(
            text.ends_with(&format!("\"*\"]\n[SetUp \"1\"]\n[FEN \"{fen}\"]\n\n40... Kf7 41. O-O-O *\n\n")),
            "{text}"
        );
    }
}

#[test]
fn the_variant_comes_from_its_tag_or_from_castling_that_only_chess960_has() {
    for (text, variant) in [
        ("[Variant \"From Position\"] 1. e4", Variant::Chess),
        ("[Variant \"SELFTAKE\"] 1. Qxd2", Variant::Selftake),
        ("[Variant \"Shatranj\"] 1. Be3", Variant::Shatranj),
        ("[Variant \"Fischerandom\"][FEN \"5krn/8/8/8/8/8/8/5KRN w Kk -\"] 1. Ng3", Variant::Chess960),
        ("[FEN \"5kr1/6p1/8/8/8/8/8/1RK5 w Qk -\"] 1. O-O-O", Variant::Chess960),
    ] {
        assert_eq!(game(text).start().variant(), variant);
        assert_eq!(game(&game(text).to_string()).main_line(), game(text).main_line());
    }
}

#[test]
fn clocks_and_scores_are_read_from_comments() {
    let read = game(
        "1. e4 {[%eval 0.31] [%clk 0:02:59.9]} (1. d4 {[%clk 9:00:00]}) e5 {[%eval #-3,20]} {[%clk\n1:00:00]} Nf3",
    );
    let notes: Vec<_> = read.plies().map(|ply| (ply.clock(), ply.eval().map(|eval| eval.score))).collect();
    let first = (Some(Duration::from_millis(179_900)), Some(Eval::Centipawns(31)));
    assert_eq!(notes, [first, (Some(Duration::from_secs(3600)), Some(Eval::Mate(-3))), (None, None)]);
}

#[test]
fn text_given_to_the_writer_stays_text() {
    let mut written = game("1. e4 e5");
    written.tags.set("White", "A\"]\n[Result \"1-0");
    written.add_comment(0, "} 1-0 {");
    let read = game(&written.to_string());
    assert_eq!(read.tags.get("White"), Some("A\"] [Result \"1-0"));
    assert_eq!(movetext(&read), "1. e4 {) 1-0 (} 1... e5 *");
}
