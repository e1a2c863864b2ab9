use serde_json::{Value, json};

use crate::analyse::{self, moves, movetext, stored};
use crate::play::{Game, depth, person, setup};
use crate::{User, column};

fn open(user: &User, id: &Value) -> Value {
    user.call("drafts/open", json!({ "kind": "saved", "id": id }))
}

fn seen(study: &Value) -> Value {
    let source = match (&study["id"], &study["draft"]) {
        (Value::Null, Value::Null) => json!({ "kind": "fresh", "start": study["start"] }),
        (Value::Null, draft) => json!({ "kind": "draft", "id": draft }),
        (id, _) => json!({ "kind": "saved", "id": id }),
    };
    json!({ "source": source, "revision": study["revision"] })
}

fn try_moves(user: &User, study: &Value, at: usize, texts: &[&str]) -> Result<Value, String> {
    let mut change = seen(study);
    (change["at"], change["edit"]) = (at.into(), moves(texts));
    user.ask("drafts/edit", change)
}

#[test]
fn exploring_leaves_a_game_as_it_is_until_it_is_saved_and_outlasts_the_server() {
    let user = User::new();
    let id = user.import("[White \"Tal\"] 1. e4 e5 *")["last"].clone();
    let explored = try_moves(&user, &open(&user, &id), 1, &["c5"]).unwrap();
    assert_eq!([stored(&user, &id), stored(&user, &seen(&explored)["source"])], ["1. e4 e5 *", "1. e4 e5 (1... c5) *"]);

    let user = user.restart();
    assert_eq!(column(&user.call("drafts/list", Value::Null), "title"), ["Tal – ?"]);
    let saved = user.call("drafts/save", seen(&open(&user, &id)));
    assert_eq!((&saved["id"], stored(&user, &id).as_str()), (&id, "1. e4 e5 (1... c5) *"));
    assert_eq!((user.call("drafts/list", Value::Null), user.count_games()), (json!([]), json!(1)));

    let discarded = user.call("drafts/discard", seen(&try_moves(&user, &saved, 0, &["d4"]).unwrap()));
    assert_eq!((movetext(&discarded), user.call("drafts/list", Value::Null)), (movetext(&saved), json!([])));
}

#[test]
fn a_new_board_is_no_game_until_it_is_saved() {
    let user = User::new();
    let empty = user.call("drafts/open", json!({ "kind": "fresh", "start": { "variant": "chess", "fen": null } }));
    let [first, _] = ["e4", "d4"].map(|text| try_moves(&user, &empty, 0, &[text]).unwrap());
    let first = try_moves(&user, &first, 1, &["e5"]).unwrap();
    assert_eq!(column(&user.call("drafts/list", Value::Null), "title"), ["1. d4", "1. e4 e5"]);
    assert_eq!(user.count_games(), 0);
    assert_eq!(stored(&user, &user.call("drafts/save", seen(&first))["id"]), "1. e4 e5 *");
    assert_eq!(column(&user.call("drafts/list", Value::Null), "title"), ["1. d4"]);
}

#[test]
fn a_tab_can_neither_change_nor_save_nor_discard_what_it_has_not_seen() {
    let user = User::new();
    let both = open(&user, &user.import("1. e4 *")["last"]);
    try_moves(&user, &both, 1, &["e5"]).unwrap();
    let ended = ["drafts/save", "drafts/discard"].map(|name| user.ask(name, seen(&both)));
    for refused in ended.into_iter().chain([try_moves(&user, &both, 1, &["c5"])]) {
        assert!(refused.unwrap_err().contains("another tab"));
    }
    assert_eq!(movetext(&open(&user, &both["id"])), "1. e4 e5 *");
}

#[test]
fn a_draft_is_saved_beside_a_game_that_a_program_has_changed_meanwhile() {
    let user = User::new();
    let id = user.import("1. e4 *")["last"].clone();
    let draft = try_moves(&user, &open(&user, &id), 1, &["e5"]).unwrap();
    analyse::edit(&user, &analyse::open(&user, &id), 1, moves(&["c5"])).unwrap();
    let saved = user.call("drafts/save", seen(&draft));
    assert_eq!([stored(&user, &id), stored(&user, &saved["id"])], ["1. e4 c5 *", "1. e4 e5 *"]);
}

#[test]
fn a_played_game_has_one_copy_which_keeps_up_with_it() {
    let user = User::new();
    let game = Game::start(&user, setup(None, [person(), person()], depth(1)));
    game.play("e4").unwrap();
    try_moves(&user, &open(&user, &game.id), 1, &["c5"]).unwrap();
    assert_eq!(user.count_games(), 1);

    game.play("e5").unwrap();
    let copy = user.call("drafts/save", seen(&open(&user, &game.id)));
    assert_eq!(stored(&user, &copy["id"]), "1. e4 e5 (1... c5) *");

    game.play("Nf3").unwrap();
    game.press("resign");
    let again = user.call("drafts/save", seen(&try_moves(&user, &open(&user, &game.id), 0, &["d4"]).unwrap()));
    assert_eq!((&again["id"], user.count_games()), (&copy["id"], json!(2)));
    assert_eq!(stored(&user, &copy["id"]), "1. e4 (1. d4) 1... e5 (1... c5) 2. Nf3 1-0");
    assert_eq!(stored(&user, &game.id), "1. e4 e5 2. Nf3 1-0");
}
