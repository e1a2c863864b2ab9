use serde_json::{Value, json};

use crate::{User, column, play};

pub const GAMES: &str = r#"[White "Ann"] [Black "Bob"] [Date "2024.01.05"] [WhiteElo "1500"] [BlackElo "1400"]
1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1
[White "Bob"] [Black "Ann"] [Date "2024.02.05"] [WhiteElo "1700"] 1. Nf3 Nc6 2. e4 e5 3. Bb5 1-0
[White "Cy"] [Black "Bob"] 1. d4 h5 1/2-1/2"#;
const KNIGHTS: [&str; 4] = ["e4", "e5", "Nf3", "Nc6"];

fn so_far(moves: &[&str]) -> Value {
    json!({ "start": { "variant": "chess", "fen": null }, "moves": moves })
}

pub fn explore(user: &User, moves: &[&str], filter: Value) -> Value {
    user.call("games/explore", json!({ "game": so_far(moves), "filter": filter }))
}

fn result(user: &User, feed: &str, request: Value) -> Value {
    user.follow(feed, request).until(|work| work["kind"] == "done")["value"].clone()
}

#[test]
fn the_explorer_and_the_list_find_a_position_however_it_was_reached() {
    let user = User::new();
    user.import(GAMES);
    let found = explore(&user, &KNIGHTS, json!({}));
    assert_eq!(column(&found["moves"], "san"), ["Bb5", "Bc4"]);
    let total =
        json!({ "games": 2, "results": [1, 0, 1], "score": 0.5, "mean_rating": 1600, "last_date": "2024.02.05" });
    assert_eq!(found["total"], total);
    for filter in
        [json!({ "player": "ann", "colour": "white" }), json!({ "text": "2024 01" }), json!({ "result": "0-1" })]
    {
        assert_eq!(column(&explore(&user, &KNIGHTS, filter)["moves"], "san"), ["Bc4"]);
    }
    let filter = json!({ "position": found["moves"][0]["fen"] });
    let listed = &user.call("games/search", json!({ "filter": filter }))["games"];
    assert_eq!((column(listed, "opening"), column(listed, "ply")), (vec![json!("C60 Ruy Lopez")], vec![json!(5)]));
    assert!(
        String::from_utf8(user.download(json!({ "kind": "games", "filter": filter })))
            .unwrap()
            .ends_with("3. Bb5 1-0\n\n")
    );
    assert!(user.ask("games/search", json!({ "filter": { "material": "rooks" } })).unwrap_err().contains("KRPvKR"));
}

#[test]
fn the_explorer_follows_edits_deletions_and_a_restore() {
    let user = User::new();
    let firsts = |user: &User| column(&explore(user, &[], json!({}))["moves"], "san");
    let last = user.import(GAMES)["last"].clone();
    assert_eq!(firsts(&user), ["Nf3", "e4", "d4"]);
    let backup = user.download(json!({ "kind": "library" }));
    let edit = json!({ "kind": "restore", "pgn": "1. c4 *" });
    user.call(
        "analysis/edit",
        json!({ "source": { "kind": "saved", "id": last }, "revision": 0, "at": 0, "edit": edit }),
    );
    user.call("games/delete", json!(1));
    assert_eq!(firsts(&user), ["Nf3", "c4"]);
    user.call("library/restore", user.upload("my.sqlite", backup));
    assert_eq!(firsts(&user), ["Nf3", "e4", "d4"]);
    assert_eq!(firsts(&user.restart()), ["Nf3", "e4", "d4"]);
}

#[test]
fn a_profiles_examples_lead_to_the_librarys_games() {
    let user = User::new();
    user.import("[White \"First\"] 1. a3 *");
    user.import(GAMES);
    let examples = &result(&user, "player/profile", json!({ "player": "ann" }))["findings"][0]["examples"];
    let trap = examples.as_array().unwrap().iter().find(|it| it["played"][0] == "5. Nxf7").unwrap();
    assert_eq!([&trap["game"], &trap["ply"]], [2, 8]);
}

#[test]
fn a_sparring_partner_plays_the_opponents_opening() {
    let user = User::new();
    user.import(GAMES);
    let partner = &result(&user, "player/dossier", json!({ "player": "bob" }))["partner"];
    assert_eq!(partner, &json!({ "kind": "sparring", "player": "Bob", "level": 1700, "pool": "fide" }));
    let seats = [play::person(), json!({ "kind": "computer", "opponent": partner })];
    let id = user.call("play/start", play::setup(None, seats, play::depth(1)));
    let tab = user.follow("play/watch", id.clone());
    user.call("play/act", json!({ "id": id, "action": { "kind": "move", "text": "d4", "revision": 0 } }));
    assert_eq!(tab.until(|view| play::plies(view) == 2)["moves"][1]["san"], "h5");
}

#[test]
fn a_repertoire_is_drilled_and_set_beside_games_and_is_no_game_itself() {
    let user = User::new();
    user.import(GAMES);
    assert!(user.ask("repertoires/add", json!({ "name": "Club", "colour": "white" })).is_err());
    let id = user.call("repertoires/add", json!({ "name": "Spanish", "colour": "white" }));
    for text in ["1. e4 e5 2. Nf3 Nc6 3. Bb5 *", "1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 3. Bb5 *"] {
        assert_eq!(
            user.call("repertoires/import", json!({ "id": id, "upload": user.upload("lines.pgn", text) }))["added"],
            1
        );
    }
    assert_eq!(explore(&user, &[], json!({}))["total"]["games"], 3);
    let fen = &user.call("repertoires/drill", id.clone())["question"]["board"]["fen"];
    let verdict = user.call("repertoires/answer", json!({ "id": id, "fen": fen, "text": "d4" }));
    assert_eq!(verdict, json!({ "is_right": false, "moves": [["e4", "e2e4"]] }));
    let user = user.restart();
    let drill = user.call("repertoires/drill", id.clone());
    assert_eq!(["positions", "new", "due"].map(|key| &drill[key]), [4, 3, 1]);
    let sections = result(&user, "repertoires/check", json!({ "id": id, "filter": { "player": "ann" } }));
    assert_eq!(sections[0]["rows"], json!([["Ann – Bob, 2024.01.05", "Player", "3. Bc4", "Bb5"]]));
    assert_eq!(sections[0]["places"], json!([{ "kind": "game", "id": 1, "ply": 4 }]));
}

#[test]
fn a_book_of_either_kind_is_edited_move_by_move() {
    let user = User::new();
    let moves = || user.call("analysis/book", so_far(&[]));
    let edit = |text: &str, change: Value| {
        user.ask("books/edit", json!({ "game": so_far(&[]), "text": text, "change": change }))
    };
    assert!(edit("a4", json!({ "kind": "add" })).unwrap_err().contains("build a book"));
    // The start's key in Polyglot's specification, with e2e4 at a weight of 9.
    let polyglot = (0x463b_9618_1691_fc9c_u128 << 64 | 0x031c << 48 | 9 << 32).to_be_bytes().to_vec();
    let text = b"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 1 0 0\n".to_vec();
    let changes = [json!({ "kind": "weight", "weight": 27 }), json!({ "kind": "results", "results": [3, 0, 0] })];
    for (bytes, change) in [polyglot, text].into_iter().zip(changes) {
        user.change_settings("book", user.call("books/import", user.upload("book", bytes))).unwrap();
        edit("d4", json!({ "kind": "add" })).unwrap();
        assert_eq!(column(&moves(), "san"), ["e4", "d4"]);
        edit("d4", change).unwrap();
        assert_eq!(column(&moves(), "percent"), [75.0, 25.0]);
        edit("e4", json!({ "kind": "remove" })).unwrap();
        assert_eq!(column(&moves(), "san"), ["d4"]);
        assert!(edit("d4", json!({ "kind": "remove" })).is_err());
    }
}

#[test]
fn a_repetition_that_nobody_claimed_is_analysed() {
    let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2);
    let user = User::new();
    assert_eq!(
        user.follow("analysis/lines", json!({ "game": so_far(&moves), "lines": 1 })).until(|_| true)["kind"],
        "lines"
    );
}

#[test]
fn a_pasted_game_or_position_opens_on_a_board_of_its_own() {
    let user = User::new();
    let open = |text: &str| user.ask("drafts/paste", json!(text)).map(|source| user.call("drafts/open", source));
    assert_eq!(open(" 4k3/8/8/8/8/8/8/R3K3 b Q - \n").unwrap()["nodes"][0]["board"]["turn"], "black");
    assert_eq!(open("1. e4 c5 1/2-1/2").unwrap()["nodes"][2]["opening"], "B20 Sicilian Defense");
    assert!(open(GAMES).unwrap_err().contains("several games") && open("1. e5").is_err());
    assert_eq!(user.count_games(), 0);
}

#[test]
fn the_play_tab_opens_the_game_that_was_shown_last() {
    let user = User::new();
    let [first, _] =
        [(); 2].map(|()| user.call("play/start", play::setup(None, [play::person(), play::person()], play::depth(1))));
    user.follow("play/watch", first.clone()).until(|_| true);
    assert_eq!(user.restart().call("play/latest", Value::Null), first);
}
