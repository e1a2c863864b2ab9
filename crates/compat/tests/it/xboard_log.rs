//! XBoard's debug logs.

use zeitnot_compat::xboard_log::{self, LoggedEnd, Seat};
use zeitnot_formats::Input;
use zeitnot_rules::{Color, Outcome};

use crate::input;

fn game(header: &str, result: &str) -> String {
    format!(
        "5 >first : new\n{header}\n9 >first : result {result}\n9 >second: result {result}\nGameEnds(0, (null), 2)\n"
    )
}

#[test]
fn each_game_counts_once_with_its_colours_and_its_ending() {
    let text = [
        "StartChildProcess (dir=\".\") java -jar bin/alpha.jar\n1 >first : xboard\n2 <second: feature myname=\"Beta 2\"\n",
        &game("6 >first : go\n7 <first : move e2e4", "1-0 {White mates}"),
        &game("6 <second: move e2e4\n7 >first : e2e4", "1-0 {Black resigns}"),
        &game("New game (2): a-b (w)", "0-1 {Black wins on time}"),
        &game("New game (3): a-b (b)", "1/2-1/2 {Draw by repetition}"),
        "5 >first : new\n6 >first : go\n",
    ];
    let log = xboard_log::read(input(text.concat())).unwrap();
    assert_eq!(log.names, [Some("alpha".into()), Some("Beta 2".into())]);
    let games: Vec<_> = log.games.iter().map(|game| (game.white, game.winner(), game.ending)).collect();
    let expected = [
        (Seat::First, Some(Seat::First), LoggedEnd::Mate),
        (Seat::Second, Some(Seat::Second), LoggedEnd::Resignation),
        (Seat::First, Some(Seat::Second), LoggedEnd::FlagFall),
        (Seat::Second, None, LoggedEnd::Repetition),
        (Seat::First, None, LoggedEnd::Other),
    ];
    assert_eq!(games, expected);
    assert_eq!(Seat::ALL.map(|seat| log.games[2].ran_out_of_time(seat)), [true, false]);
}

#[test]
fn an_endless_name_is_cut() {
    let text = format!("1 <first : feature myname=\"{}\"", "é".repeat(9000));
    assert_eq!(xboard_log::read(input(text)).unwrap().names[0], Some("é".repeat(255)));
}

#[test]
fn a_pgn_is_no_log() {
    let text = "[Event \"x\"]\n1. e4 {\n1 >first : go\n} *";
    assert!(!xboard_log::sniff(&mut input(text)));
    assert!(xboard_log::read(input("1. e4 *")).unwrap_err().to_string().contains("no XBoard log"));
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_logs_have_the_results_that_xboard_sent() {
    for (name, expected) in [
        ("winboard-short", [0, 0, 0, 1]),
        ("xboard-4.6.2-two-engines", [0, 0, 1, 0]),
        ("xboard-4.7.3-one-engine", [0, 0, 0, 1]),
        ("xboard-4.9.1-two-engines-long", [5, 5, 0, 0]),
    ] {
        let folder = std::env::var("ZEITNOT_CORPUS").expect("ZEITNOT_CORPUS names the data folder");
        let log = xboard_log::read(Input::open(format!("{folder}/xboard-logs/{name}.debug")).unwrap()).unwrap();
        let results = [Some(Outcome::Win(Color::White)), Some(Outcome::Win(Color::Black)), Some(Outcome::Draw), None];
        assert_eq!(results.map(|result| log.games.iter().filter(|game| game.outcome == result).count()), expected);
    }
}
