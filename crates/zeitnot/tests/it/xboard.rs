//! The engine's XBoard protocol, fed a script on stdin, and in the real XBoard.

use std::path::Path;
use std::process::Command;

use crate::uci::Dialogue;

fn talk(script: &str) -> Vec<String> {
    crate::uci::talk(&[], &format!("xboard\n{}\n", script.replace(';', "\n"))).lines().map(str::to_owned).collect()
}

#[test]
fn a_mate_is_played_and_announced_before_the_ping_is_answered() {
    assert_eq!(talk("new;sd 3;force;f2f3;usermove e7e5;g4;go;ping 7"), ["move d8h4", "0-1 {Black mates}", "pong 7"]);
}

#[test]
fn each_draw_is_announced_with_its_reason() {
    assert_eq!(talk("setboard 7k/8/6K1/8/8/8/8/5Q2 w - - 0 1;f1f7"), ["1/2-1/2 {Stalemate}"]);
    assert_eq!(talk("setboard 7k/8/8/8/8/8/8/K4Q2 w - - 99 90;f1f2"), ["1/2-1/2 {Draw by the 50-move rule}"]);
    assert_eq!(talk("new;force;Nf3;Nf6;Ng1;Ng8;Nf3;Nf6;Ng1;playother;Ng8"), ["1/2-1/2 {Draw by repetition}"]);
}

#[test]
fn an_illegal_move_gets_its_reason_and_changes_nothing() {
    let said = talk("force;setboard 4r2k/8/8/8/8/8/4N3/4K3 w - - 0 1;e2c3;e1d1;ping 1");
    assert!(
        said[0].starts_with("Illegal move (") && said[0].contains("check") && said[0].ends_with("): e2c3"),
        "{said:?}"
    );
    assert_eq!(said[1..], ["pong 1"]);
}

#[test]
fn the_first_protocol_edits_a_position_and_picks_sides() {
    assert_eq!(talk("new;sd 3;force;edit;#;Ke1;Ra1;c;Kg8;Pf7;Pg7;Ph7;.;white;go"), ["move a1a8", "1-0 {White mates}"]);
}

#[test]
fn naming_each_colour_in_turn_keeps_the_game() {
    assert_eq!(talk("new;force;e2e4;a7a6;e4e5;d7d5;black;time 100;white;e5d6;remove;remove;ping 1"), ["pong 1"]);
    assert_eq!(talk("new;sd 3;force;f3;e5;g4;a6;black;go")[0], "move d8h4");
}

#[test]
fn undo_and_remove_take_back_one_move_and_two() {
    assert_eq!(talk("new;sd 3;force;f3;e5;h3;h6;remove;a3;undo;g4;go")[0], "move d8h4");
}

#[test]
fn a_draw_offer_is_taken_only_when_behind() {
    let offers = |fen: &str| {
        let mut engine = Dialogue::new();
        engine.ask(&format!("force;sd 4;setboard {fen};go"), &["move "]);
        engine.ask("draw;ping 1", &["offer draw", "pong"]) == "offer draw"
    };
    assert!(offers("q3k3/pp6/8/8/8/8/6PP/6K1 w - - 0 1"));
    assert!(!offers("q3k3/pp6/8/8/8/8/6PP/6K1 b - - 0 1"));
}

/// White is a queen and two rooks behind, in a position that lasts.
const LOST: &str = "qrr1k3/pppp4/8/8/8/8/4PPPP/6K1 w - - 0 1";
/// Only the kings can move, and neither can pass.
const BLOCKED: &str = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 50";

#[test]
fn contempt_and_armageddon_count_in_the_answer_to_a_draw_offer() {
    let accepts = |setup: &str, fen: &str| {
        let mut engine = Dialogue::new();
        engine.ask(&format!("new;force;{setup};sd 8;setboard {fen};go"), &["move "]);
        engine.ask("draw;ping 1", &["offer draw", "pong"]) == "offer draw"
    };
    assert!(accepts("rating 2000 2000", BLOCKED) && !accepts("rating 2500 1500", BLOCKED));
    assert!(accepts("rating 2500 1500;option Rating Contempt=0", BLOCKED));
    assert!(!accepts("option Personality=aggressive", BLOCKED));
    assert!(accepts("option Armageddon=1", "4k3/pppp4/8/8/8/8/PPP5/4K3 b - - 0 1"));
    assert!(!accepts("option Armageddon=1", "4k3/pppp4/8/8/8/8/PPP5/4K3 w - - 0 50"));
}

#[test]
fn the_ratings_set_the_worth_of_a_draw_for_one_game() {
    let score = |setup: &str| {
        let said = talk(&format!("new;{setup};force;post;sd 3;setboard 4k3/8/8/8/8/8/8/R3K3 w - - 99 90;go"));
        said[0].split(' ').nth(1).unwrap().to_owned()
    };
    assert_eq!(["rating 2400 2100", "rating 2100 2400", "rating 2400 0"].map(score), ["-30", "30", "0"]);
    assert_eq!(["option Contempt=10;rating 2400 2100", "rating 2400 2100;new"].map(score), ["-40", "0"]);
}

/// The first word of its answer to `go`, and to each of the opponent's moves.
fn said_in_moves(setup: &str, fen: &str, replies: &[&str]) -> Vec<String> {
    let mut engine = Dialogue::new();
    let mut said =
        vec![engine.ask(&format!("new;force;{setup};sd 6;setboard {fen};go"), &["move ", "resign", "offer"])];
    for reply in replies {
        said.push(engine.ask(reply, &["move ", "resign", "offer", "Illegal"]));
    }
    said.iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn it_resigns_only_if_allowed_and_only_to_an_opponent_who_has_time() {
    let after = |setup| said_in_moves(setup, LOST, &["a7a6", "a6a5"]);
    assert_eq!(after("option Resign=1"), ["move", "move", "resign"]);
    assert_eq!(after("option Resign=1;otim 500"), ["move"; 3]);
    assert_eq!(after("option Resign=0"), ["move"; 3]);
}

#[test]
fn it_offers_a_draw_after_ten_level_moves_if_allowed() {
    let offered_at = |setup| {
        let fen = BLOCKED.replace("0 50", "60 50");
        said_in_moves(setup, &fen, &["e8d8", "d8c8", "c8b8", "b8a8", "a8a7", "a7b7", "b7c7", "c7d7", "d7e7"])
            .iter()
            .position(|word| word != "move")
    };
    assert_eq!([offered_at("option Offer Draws=1"), offered_at("option Offer Draws=0")], [Some(9), None]);
}

#[test]
fn it_greets_and_reports_only_on_a_server() {
    let on = |host: &str| {
        let script = format!(
            "xboard\nics {host}\noption Greeting=Hello; resign\noption Report Score=whisper\nnew\nname B\nforce\nsd 3\nf3\ne5\ng4\ngo\n"
        );
        crate::uci::talk(&[], &script)
    };
    let said = "tellopponent Hello, resign\nmove d8h4\ntellothers #1 at depth 3: 2... Qh4#\n0-1 {Black mates}\n";
    assert_eq!([on("localhost"), on("-")], [said, "move d8h4\n0-1 {Black mates}\n"]);
}

#[test]
fn nothing_is_played_from_a_refused_position_or_variant_and_go_says_so() {
    for bad in ["setboard 8/8/8/8/8/8/8/8 w - - 0 1", "variant atomic", &format!("setboard {}", "8".repeat(1 << 21))] {
        let said = talk(&format!("new;sd 1;force;{bad};go;e2e4"));
        let refusals = ["Error (no legal position is set up): go", "Illegal move (no legal position is set up): e2e4"];
        assert_eq!(said[1..], refusals);
    }
}

#[test]
fn a_clock_may_be_fractional_or_negative() {
    assert_eq!(talk("new;time 100.5;otim -3;sd 3.0;force;f3;e5;g4;go"), ["move d8h4", "0-1 {Black mates}"]);
}

/// The real XBoard, set for a match with no window.
pub fn xboard_in(folder: &Path) -> Command {
    let mut command = Command::new("xvfb-run");
    // XBoard can spin for ever once an engine has died, and would outlive a kill of `xvfb-run`.
    command.args(["-a", "timeout", "--signal=KILL", "120", "xboard", "-noGUI", "-xexit", "-xponder"]);
    command.args(["-matchPause", "10", "-saveSettingsOnExit", "false", "-soundMove", ""]);
    // Fairy-Max 5.0b reads `computer` as a move, with squares from unset memory, and on some machines crashes.
    command.args(["-firstComputerString", "", "-secondComputerString", ""]);
    command.env("HOME", folder).current_dir(folder);
    command
}

/// Two games in the real program, which forfeits an engine for an illegal move or a false claim.
fn games_in_xboard(variant: &str, opponent: &str) {
    let folder = tempfile::tempdir().unwrap();
    let pgn = folder.path().join("games.pgn");
    let mut command = xboard_in(folder.path());
    command.args(["-mg", "2", "-tc", "1", "-inc", "0", "-depth", "4", "-variant", variant, "-scp", opponent]);
    command.args(["-firstComputerString", "computer\n", "-fcp", env!("CARGO_BIN_EXE_zeitnot"), "-sgf"]).arg(&pgn);
    let output = command.output().unwrap();
    let games = std::fs::read_to_string(pgn).unwrap_or_else(|_| panic!("{output:?}"));
    let results = games.lines().filter(|line| line.starts_with("[Result") && !line.contains('*')).count();
    let flat = games.replace('\n', " ").to_lowercase();
    assert!(
        results == 2 && !["forfeit", "false", "illegal", "exited"].iter().any(|word| flat.contains(word)),
        "{games}"
    );
    // Fairy-Max plays by lot, and now and then walks into a mate sooner.
    let is_whole = |game: &&str| game.contains(" 12. ") || game.contains("checkmate");
    assert_eq!(flat.split("[event ").filter(is_whole).count(), 2, "{games}");
}

#[test]
#[ignore = "needs xboard, xvfb and fairymax"]
fn peer_xboard_hosts_whole_games_of_chess() {
    games_in_xboard("normal", "fairymax");
}

#[test]
#[ignore = "needs xboard, xvfb and shamax"]
fn peer_xboard_hosts_whole_games_of_shatranj() {
    games_in_xboard("shatranj", "shamax");
}

#[test]
fn levels_and_personalities_are_among_the_options() {
    let features = talk("protover 2").join("\n");
    for name in ["UCI_LimitStrength", "UCI_Elo", "Personality"] {
        assert!(features.contains(&format!("option=\"{name} -")), "{features}");
    }
    let script = "option Personality=greedy;force;setboard 4k3/2p5/3p4/8/8/8/8/3QK3 w - - 0 1;sd 6;go";
    assert_eq!(talk(script), ["move d1d6"]);
}
