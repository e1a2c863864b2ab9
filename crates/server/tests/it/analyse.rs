use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::play::{Game, depth, person, setup};
use crate::{User, column};

pub fn open(user: &User, id: &Value) -> Value {
    user.call("analysis/open", json!({ "kind": "saved", "id": id }))
}

pub fn edit(user: &User, study: &Value, at: impl Into<Value>, edit: Value) -> Result<Value, String> {
    let source = json!({ "kind": "saved", "id": study["id"] });
    user.ask("analysis/edit", json!({ "source": source, "revision": study["revision"], "at": at.into(), "edit": edit }))
}

pub fn moves(texts: &[&str]) -> Value {
    json!({ "kind": "moves", "moves": texts })
}

pub fn movetext(study: &Value) -> String {
    study["pgn"].as_str().unwrap().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

/// The moves of a game as the library gives it out.
pub fn stored(user: &User, id: &Value) -> String {
    let pgn = user.download(json!({ "kind": "game", "id": id, "event": "" }));
    movetext(&json!({ "pgn": String::from_utf8(pgn).unwrap() }))
}

#[test]
fn edits_keep_the_rest_of_an_annotated_game() {
    let user = User::new();
    let text = "{Start} 1. e4 $1 {Best [%clk 0:03:00]} ({Or} 1. d4 d5 (1... -- 2. c4)) 1... e5 *";
    let study = open(&user, &user.import(text)["last"]);
    assert_eq!(study["nodes"][1]["comment"], "Best");
    let study = edit(&user, &study, 1, json!({ "kind": "comment", "text": "a } b" })).unwrap();
    let study = edit(&user, &study, 1, moves(&["c5", "Nf3"])).unwrap();
    let study = edit(&user, &study, study["at"].clone(), json!({ "kind": "promote" })).unwrap();
    assert_eq!(study["nodes"][study["at"].as_u64().unwrap() as usize]["san"], "Nf3");
    let wanted = "{Start} 1. e4 $1 {a ) b [%clk 0:03:00]} ({Or} 1. d4 d5 (1... -- 2. c4)) 1... c5 (1... e5) 2. Nf3 *";
    assert_eq!(movetext(&open(&user, &study["id"])), wanted);
}

#[test]
fn a_comment_that_is_sent_as_it_is_typed_has_each_command_once() {
    let user = User::new();
    let mut study = open(&user, &user.import("1. e4 {[%clk 0:03:00]} *")["last"]);
    for text in ["See [%csl", "See [%csl Ge4]", "See [%csl Ge4] here"] {
        study = edit(&user, &study, 1, json!({ "kind": "comment", "text": text })).unwrap();
    }
    assert_eq!(movetext(&study), "1. e4 {See [%csl Ge4] here [%clk 0:03:00]} *");
}

#[test]
fn any_run_of_edits_can_be_undone_step_by_step() {
    let (user, mut rng) = (User::new(), rand_chacha::ChaCha8Rng::seed_from_u64(1));
    let mut history = vec![open(&user, &user.import("1. e4 e5 2. Nf3 *")["last"])];
    for _ in 0..60 {
        let study = history.last().unwrap();
        let at = rng.random_range(0..study["nodes"].as_array().unwrap().len());
        let played =
            study["nodes"][at]["board"]["moves"].as_array().unwrap().choose(&mut rng).unwrap().as_str().unwrap();
        let change = match rng.random_range(0..10) {
            0 if at > 0 => json!({ "kind": "delete" }),
            1 => json!({ "kind": "promote" }),
            2 => json!({ "kind": "comment", "text": "(so) [it] \"goes\"; 1-0" }),
            _ => moves(&[played]),
        };
        history.push(edit(&user, study, at, change).unwrap());
    }
    let mut study = history.pop().unwrap();
    for earlier in history.iter().rev() {
        study =
            edit(&user, &study, earlier["at"].clone(), json!({ "kind": "restore", "pgn": earlier["pgn"] })).unwrap();
        assert_eq!((&study["nodes"], &study["at"]), (&earlier["nodes"], &earlier["at"]));
    }
}

#[test]
fn a_second_tab_cannot_write_over_the_first() {
    let user = User::new();
    let both = open(&user, &user.import("1. e4 *")["last"]);
    edit(&user, &both, 1, moves(&["e5"])).unwrap();
    assert!(edit(&user, &both, 1, moves(&["c5"])).unwrap_err().contains("another tab"));
    assert_eq!(movetext(&open(&user, &both["id"])), "1. e4 e5 *");
}

#[test]
fn analysing_a_played_game_changes_a_copy() {
    let user = User::new();
    let game = Game::start(&user, setup(None, [person(), person()], depth(1)));
    game.play("e4").unwrap();
    let study = open(&user, &game.id);
    assert_eq!(edit(&user, &study, 0, moves(&["e4"])).unwrap()["id"], game.id);
    let copy = edit(&user, &study, 0, moves(&["d4"])).unwrap();
    assert_eq!([movetext(&copy), stored(&user, &game.id)], ["1. e4 (1. d4) *", "1. e4 *"]);
    let again = edit(&user, &open(&user, &game.id), 0, moves(&["c4"])).unwrap();
    assert_eq!((&again["id"], movetext(&again).as_str()), (&copy["id"], "1. e4 (1. d4) (1. c4) *"));
    assert_eq!(user.count_games(), 2);
}

#[test]
fn lines_are_scored_for_white_and_end_with_their_tab() {
    let user = User::new();
    let game = json!({ "start": { "variant": "chess", "fen": null }, "moves": ["f2f3", "e7e5", "g2g4"] });
    let tab = user.follow("analysis/lines", json!({ "game": game, "lines": 2 }));
    let lines = tab.until(|opinion| opinion["lines"].as_array().unwrap().len() == 2)["lines"].clone();
    assert_eq!([&lines[0]["score"], &lines[0]["text"]], ["#-1", "2… Qh4#"]);
    assert_ne!(column(&lines, "moves")[1][0].as_str().unwrap(), "d8h4");
}

#[test]
fn the_editor_finds_the_position_in_what_is_pasted() {
    let user = User::new();
    let check = |text: &str| user.ask("editor/check", json!({ "variant": "chess", "fen": text }));
    for text in [
        "\u{feff}6k1/8/6K1/8/8/8/8/5R2 w - - 0 1\r\n",
        "6k1/8/6K1/8/8/8/8/5R2",
        "6k1/8/6K1/8/8/8/8/5R2 w - - bm Rf7; id \"one\";",
        "[SetUp \"1\"]\n[FEN \"6k1/8/6K1/8/8/8/8/5R2 w - - 0 1\"]",
    ] {
        assert_eq!(check(text).unwrap()["fen"], "6k1/8/6K1/8/8/8/8/5R2 w - - 0 1", "{text}");
    }
    assert!(check("6k1/8/6K1/8/8/8/8/5R2 w - - x 1").unwrap_err().contains("halfmove clock"));
}

#[test]
fn the_editor_does_not_approve_a_mate_or_a_stalemate() {
    let user = User::new();
    for (fen, end) in [("R5k1/8/6K1/8/8/8/8/8 b", "checkmate"), ("7k/5Q2/6K1/8/8/8/8/8 b", "stalemate")] {
        let checked = user.call("editor/check", json!({ "variant": "chess", "fen": fen }));
        assert!(checked["problem"].as_str().unwrap().contains(end) && checked["is_over"] == true, "{checked}");
    }
}

#[test]
fn the_editor_refuses_more_men_than_a_game_has() {
    let user = User::new();
    let problem =
        |variant, fen| user.call("editor/check", json!({ "variant": variant, "fen": fen }))["problem"].clone();
    for variant in ["chess", "chess960", "kinglet", "selftake", "shatranj"] {
        assert_eq!(problem(variant, "4k3/8/8/8/8/PPPPPPPP/PPPPPPPP/4K3"), "White has 16 pawns");
        let two_queens = problem(variant, "2qqk3/pppppppp/8/8/8/8/8/4K3");
        assert_eq!(two_queens, "Black has more pieces than its missing pawns could be");
        assert_eq!(problem(variant, "2qqk3/ppppppp1/8/8/8/8/P7/4K3"), Value::Null);
    }
}
