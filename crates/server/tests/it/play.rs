use serde_json::{Value, json};

use crate::{User, column};

pub fn person() -> Value {
    json!({ "kind": "person", "name": "Ada" })
}

pub fn computer() -> Value {
    json!({ "kind": "computer", "opponent": { "kind": "zeitnot", "personality": "default", "level": null } })
}

pub fn depth(plies: u32) -> Value {
    json!({ "kind": "depth", "plies": plies })
}

pub fn setup(fen: Option<&str>, seats: [Value; 2], timing: Value) -> Value {
    json!({ "start": { "variant": "chess", "fen": fen }, "seats": seats, "colours": { "kind": "as_seated" }, "timing": timing })
}

pub struct Game<'a> {
    user: &'a User,
    pub id: Value,
}

impl<'a> Game<'a> {
    pub fn start(user: &'a User, setup: Value) -> Game<'a> {
        Game { user, id: user.call("play/start", setup) }
    }

    pub fn tab(&self) -> crate::Tab {
        self.user.follow("play/watch", self.id.clone())
    }

    fn view(&self) -> Value {
        self.tab().until(|_| true)
    }

    fn act(&self, action: Value) -> Result<Value, String> {
        self.user.ask("play/act", json!({ "id": self.id, "action": action }))
    }

    pub fn press(&self, kind: &str) -> Value {
        self.act(json!({ "kind": kind })).unwrap();
        self.view()
    }

    pub fn play(&self, text: &str) -> Result<Value, String> {
        // While a tab is open, looking at the game does not change it.
        let tab = self.tab();
        self.act(json!({ "kind": "move", "text": text, "revision": tab.until(|_| true)["revision"] }))
    }
}

pub fn plies(view: &Value) -> usize {
    view["moves"].as_array().unwrap().len()
}

#[test]
fn taking_back_undoes_a_resignation_or_a_draw_and_then_a_whole_move() {
    let user = User::new();
    let game = Game::start(&user, setup(None, [person(), computer()], depth(1)));
    let tab = game.tab();
    game.play("nf3").unwrap();
    tab.until(|view| plies(view) == 2);
    assert_eq!(game.press("resign")["end"]["result"], "0-1");
    let resumed = game.press("take_back");
    assert_eq!((plies(&resumed), &resumed["end"]), (2, &Value::Null));
    assert_eq!(plies(&game.press("take_back")), 0);

    let friends = Game::start(&user, setup(None, [person(), person()], depth(1)));
    assert_eq!(friends.press("offer_draw")["end"]["result"], "1/2-1/2");
    assert_eq!(friends.press("take_back")["end"], Value::Null);
}

#[test]
fn switching_sides_depends_on_who_plays() {
    let user = User::new();
    let waiting = json!({ "kind": "until_stopped" });
    for (before, after) in [
        ([person(), computer()], ["computer", "person"]),
        ([person(), person()], ["computer", "person"]),
        ([computer(), computer()], ["computer", "computer"]),
    ] {
        let game = Game::start(&user, setup(None, before, waiting.clone()));
        assert_eq!(column(&game.press("switch_sides")["seats"], "kind"), after);
    }
}

#[test]
fn until_stopped_waits_for_move_now_and_stop_makes_no_move() {
    let user = User::new();
    let fen = "4k3/8/8/8/8/8/4P3/4K2R w - - 0 1";
    let game = Game::start(&user, setup(Some(fen), [computer(), person()], json!({ "kind": "until_stopped" })));
    let tab = game.tab();
    assert_eq!(plies(&tab.until(|view| view["thinking"]["depth"].as_u64() > Some(2))), 0);
    assert_eq!(game.play("e4").unwrap_err(), "it is the computer's move");
    let stopped = game.press("stop");
    assert_eq!((plies(&stopped), &stopped["is_thinking"]), (0, &json!(false)));
    game.play("e3").unwrap();
    game.play("Kd7").unwrap();
    game.press("move_now");
    tab.until(|view| plies(view) == 3);
}

/// Plays 1. e4, 2. Nf3 and 3. Bb5, expects 1... e5 and 2... Nc6, and keeps what it is told in the file `heard`.
#[cfg(unix)]
const PONDERER: &str = r#"
while read -r line; do
    echo "$line" >> heard
    case $line in
        uci) printf 'id name Ponderer\noption name Ponder type check default false\nuciok\n' ;;
        isready) echo readyok ;;
        position*d7d6 | position*b8c6) answer=f1b5 ;;
        position*e7e5) answer='g1f3 ponder b8c6' ;;
        position*) answer='e2e4 ponder e7e5' ;;
        'go ponder'*) ;;
        go* | ponderhit | stop) echo "bestmove $answer" ;;
    esac
done"#;

#[cfg(unix)]
#[test]
fn an_engine_ponders_on_the_move_that_it_expects_and_is_told_whether_that_came() {
    use std::time::{Duration, Instant};

    use zeitnot_players::Player;

    let folder = tempfile::TempDir::new().unwrap();
    let (heard, args) = (folder.path().join("heard"), vec!["-c".into(), PONDERER.into()]);
    let player = Player { args, dir: Some(folder.path().into()), ..Player::named("sh") };
    let user = User::with(folder, vec![crate::OutsideEngine { name: "Ponderer".into(), player }]);
    user.change_settings("ponders", json!(true)).unwrap();
    // Each search as the last move of its position and its `go`, and what ended it.
    let searches = || -> Vec<String> {
        let told = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
            ["position", .., last] | [last @ ("ponderhit" | "stop")] => Some(last.to_owned()),
            ["go", ..] => Some(if line.contains("ponder") { "ponder" } else { "go" }.to_owned()),
            _ => None,
        };
        std::fs::read_to_string(&heard).unwrap().lines().filter_map(told).collect()
    };
    let await_pondering = |times: usize| {
        let end = Instant::now() + crate::PATIENCE;
        while searches().iter().filter(|word| *word == "ponder").count() < times {
            assert!(Instant::now() < end, "nothing ponders: {:?}", searches());
            std::thread::sleep(Duration::from_millis(10));
        }
    };
    let engine = json!({ "kind": "computer", "opponent": { "kind": "outside", "name": "Ponderer" } });
    let game = Game::start(&user, setup(None, [engine, person()], depth(4)));
    let tab = game.tab();
    await_pondering(1);
    game.play("e5").unwrap();
    await_pondering(2);
    game.play("d6").unwrap();
    assert_eq!(column(&tab.until(|view| plies(view) == 5)["moves"], "san"), ["e4", "e5", "Nf3", "d6", "Bb5+"]);
    assert_eq!(searches()[1..], ["go", "e7e5", "ponder", "ponderhit", "b8c6", "ponder", "stop", "d7d6", "go"]);
}

#[test]
fn a_running_clock_is_saved_while_the_game_is_watched_and_a_move_on_its_way_still_fits() {
    let user = User::new();
    let timing = json!({ "kind": "increment", "minutes": 10, "increment": 0 });
    let game = Game::start(&user, setup(None, [person(), person()], timing));
    game.play("e4").unwrap();
    let (tab, end) = (game.tab(), std::time::Instant::now() + crate::PATIENCE);
    let revision = tab.until(|_| true)["revision"].clone();
    while user.db().query_row("SELECT play ->> 'spent' < 1000 FROM games", [], |row| row.get(0)).unwrap() {
        assert!(std::time::Instant::now() < end, "the clock is never saved");
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    game.act(json!({ "kind": "move", "text": "e5", "revision": revision })).unwrap();
    assert!(game.view()["clocks"][1].as_u64().unwrap() <= 599_000);
}

#[test]
fn a_move_from_an_old_view_is_refused() {
    let user = User::new();
    let game = Game::start(&user, setup(None, [person(), person()], depth(1)));
    let old = game.view()["revision"].clone();
    game.play("e4").unwrap();
    assert!(game.act(json!({ "kind": "move", "text": "e5", "revision": old })).unwrap_err().contains("another tab"));
    assert_eq!(column(&game.view()["moves"], "san"), ["e4"]);
}

#[test]
fn illegal_moves_and_stalemate_are_explained() {
    let user = User::new();
    let game = Game::start(&user, setup(Some("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"), [person(), person()], depth(1)));
    assert_eq!(game.play("g6g7").unwrap_err(), "that would leave your king in check");
    assert_eq!(game.play("f1g3").unwrap_err(), "the queen cannot get there");
    assert!(game.play("é4").unwrap_err().contains("is not a move"));
    game.play("Qc4").unwrap();
    assert_eq!(
        game.view()["end"]["reason"],
        "Stalemate: Black is not in check, but has no legal move. The king cannot step away, since the queen on c4 \
         guards g8, and the king on g6 guards g7, h7"
    );
}

#[test]
fn the_engine_takes_a_draw_only_when_it_is_worse() {
    let user = User::new();
    let offer = |fen| {
        Game::start(&user, setup(Some(fen), [person(), computer()], depth(1))).act(json!({ "kind": "offer_draw" }))
    };
    assert!(offer("4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 1").is_ok());
    assert_eq!(offer("3qk3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 1").unwrap_err(), "Zeitnot would rather play on");
}

#[test]
fn the_lower_bid_plays_black_with_that_clock_and_wins_a_draw() {
    let user = User::new();
    let timing = json!({ "kind": "armageddon", "white_seconds": 300, "black_seconds": 240, "increment": 0 });
    for (bid, black, clock) in [(200, "Ada", 200_000), (250, "Bo", 240_000)] {
        let mut setup = setup(None, [person(), json!({ "kind": "person", "name": "Bo" })], timing.clone());
        setup["colours"] = json!({ "kind": "by_bid", "seconds": bid });
        let view = Game::start(&user, setup).press("offer_draw");
        assert_eq!((&view["names"][1], &view["clocks"]), (&json!(black), &json!([300_000, clock])));
        assert_eq!(view["end"]["winner"], "black");
        assert_eq!(
            view["bidding"],
            json!({ "names": view["names"], "seconds": [f64::from(bid.max(240)), f64::from(clock / 1000)] })
        );
    }
    let found = user.call("games/search", json!({ "filter": { "text": "" } }));
    assert_eq!([&found["games"][0]["result"], &found["games"][0]["is_armageddon"]], [&json!("1/2-1/2"), &json!(true)]);
}

#[test]
fn in_armageddon_the_computer_as_black_takes_a_draw_sooner_than_a_queen() {
    let user = User::new();
    let fen = "r1bqkb1r/pppppppp/2n2n2/8/6Q1/4P3/PPPP1PPP/RNB1KBNR b - - 99 80";
    let armageddon = json!({ "kind": "armageddon", "white_seconds": 20, "black_seconds": 20, "increment": 0 });
    let reply = |timing| {
        Game::start(&user, setup(Some(fen), [person(), computer()], timing)).tab().until(|view| plies(view) == 1)
    };
    assert_eq!(reply(depth(2))["moves"][0]["san"], "Nxg4");
    assert_eq!(reply(armageddon)["end"]["winner"], "black");
}

#[test]
fn a_repeating_clock_is_refilled_and_a_flag_against_a_bare_king_is_a_draw() {
    let user = User::new();
    let game = Game::start(
        &user,
        setup(None, [person(), person()], json!({ "kind": "repeating", "moves": 1, "minutes": 10 })),
    );
    game.play("e4").unwrap();
    assert_eq!(game.view()["clocks"][0], 1_200_000);

    let timing = json!({ "kind": "increment", "minutes": 0.002, "increment": 0 });
    let game = Game::start(&user, setup(Some("4k3/8/8/8/8/8/8/R3K3 b - - 0 1"), [person(), person()], timing));
    game.play("Kd7").unwrap();
    assert_eq!(game.tab().until(|view| !view["end"].is_null())["end"]["result"], "1/2-1/2");
}

#[test]
fn every_drill_starts_with_mating_material_out_of_the_lone_kings_reach() {
    let user = User::new();
    for (drill, men) in [
        ("two_rooks", "KRRk"),
        ("queen", "KQk"),
        ("rook", "KRk"),
        ("two_bishops", "BBKk"),
        ("bishop_and_knight", "BKNk"),
    ] {
        let view = Game { user: &user, id: user.call("play/drill", json!({ "drill": drill, "name": "Ada" })) }.view();
        let placement = view["boards"][0]["fen"].as_str().unwrap().split(' ').next().unwrap();
        let mut letters: Vec<_> = placement.chars().filter(char::is_ascii_alphabetic).collect();
        letters.sort_unstable();
        assert_eq!((String::from_iter(letters).as_str(), &view["end"]), (men, &Value::Null));
        assert_eq!(placement.split('/').skip(3).take(3).collect::<String>(), "888");
    }
}

fn level(rating: u32) -> Value {
    json!({ "kind": "computer", "opponent": { "kind": "zeitnot", "personality": "default", "level": rating } })
}

#[test]
fn a_level_takes_a_persons_time_unless_it_is_to_reply_at_once() {
    // With a day on the clock, nobody moves here within seconds, and `Seed` settles that this level does not.
    let middlegame = Some("r1bq1rk1/1p2bppp/p1nppn2/8/3NPP2/2N1B3/PPP1B1PP/R2Q1RK1 w - - 0 14");
    let (user, timing) = (User::new(), json!({ "kind": "increment", "minutes": 600, "increment": 60 }));
    user.change_settings("options", json!({ "Seed": "1" })).unwrap();
    let slow = Game::start(&user, setup(middlegame, [level(2000), person()], timing.clone()));
    let tab = slow.tab();
    user.change_settings("shows_thinking", json!(true)).unwrap();
    tab.until(|view| !view["thinking"].is_null());
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert_eq!(plies(&slow.view()), 0);

    user.change_settings("replies_at_once", json!(true)).unwrap();
    Game::start(&user, setup(middlegame, [level(2000), person()], timing)).tab().until(|view| plies(view) == 1);
    assert_eq!(plies(&slow.view()), 0);
    slow.press("move_now");
    tab.until(|view| plies(view) == 1);
}

#[test]
fn a_level_does_not_resign_a_position_that_was_set_up_for_practice() {
    let user = User::new();
    user.change_settings("replies_at_once", json!(true)).unwrap();
    user.change_settings("options", json!({ "Seed": "1" })).unwrap();
    for rating in [2000, 2400, 2800] {
        let game =
            Game::start(&user, setup(Some("8/8/4k3/8/8/8/1QR5/1K6 b - - 0 50"), [person(), level(rating)], depth(3)));
        assert_eq!(game.tab().until(|view| plies(view) == 1 || !view["end"].is_null())["end"], Value::Null);
    }
}
