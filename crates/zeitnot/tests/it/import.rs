//! `zeitnot import`, against a mock that is written from the two sites' specifications.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::zeitnot;

/// 1 January 2024, in milliseconds.
const START: u64 = 1_704_067_200_000;
const HOUR: u64 = 3_600_000;

#[derive(Default)]
struct State {
    /// The hours after the start at which Ann's finished games began, each with its Lichess speed.
    games: Vec<(u64, &'static str)>,
    /// The next requests that get a 429.
    refusals: usize,
    /// The next answer with games is cut off after this share of its bytes.
    cut: Option<f64>,
    paths: Vec<String>,
}

struct Site {
    state: Arc<Mutex<State>>,
    address: String,
    folder: TempDir,
}

fn pgn(site: &str, hour: u64) -> String {
    let (month, day) = if hour / 24 < 31 { (1, hour / 24 + 1) } else { (2, hour / 24 - 30) };
    format!(
        "[Site \"{site}\"]\n[Date \"2024.{month:02}.{day:02}\"]\n[White \"Ann\"]\n[Black \"Bob\"]\n[Result \"1-0\"]\n\
         [UTCTime \"{:02}:00:00\"]\n\n1. e4 {{ [%clk 0:03:00] }} e5 1-0\n",
        hour % 24
    )
}

fn lichess_games(state: &State, query: &str) -> String {
    let value = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    let number = |name| value(name).map(|text| text.parse::<u64>().unwrap());
    assert_eq!([value("sort"), value("pgnInJson"), value("clocks")], [Some("dateAsc"), Some("true"), Some("true")]);
    assert!(number("since").into_iter().chain(number("until")).all(|time| time >= 1_356_998_400_070));
    let times = number("since").unwrap_or(0)..=number("until").unwrap_or(u64::MAX);
    let mut games = state.games.clone();
    games.retain(|&(hour, perf)| {
        times.contains(&(START + hour * HOUR)) && value("perfType").is_none_or(|it| it == perf)
    });
    games.sort_unstable();
    let line = |&(hour, perf): &(u64, &str)| {
        let (variant, pgn) = (if perf == "atomic" { perf } else { "standard" }, pgn("https://lichess.org/abcd", hour));
        json!({ "createdAt": START + hour * HOUR, "variant": variant, "status": "resign", "pgn": pgn }).to_string()
            + "\n"
    };
    games.iter().take(number("max").unwrap_or(u64::MAX) as usize).map(line).collect()
}

fn answer(state: &State, path: &str) -> Option<String> {
    let month_of = |hour: u64| if hour / 24 < 31 { "2024/01" } else { "2024/02" };
    let (path, query) = path.split_once('?').unwrap_or((path, ""));
    let json = match path.to_lowercase().as_str() {
        "/api/user/ann" => json!({ "id": "ann", "username": "Ann" }),
        "/api/user/gone" => json!({ "id": "gone", "username": "Gone", "disabled": true }),
        "/api/games/user/ann" => return Some(lichess_games(state, query)),
        "/pub/player/ann" => json!({ "username": "ann", "status": "basic" }),
        "/pub/player/gone" => json!({ "username": "gone", "status": "closed:fair_play_violations" }),
        "/pub/player/ann/games/archives" => {
            let mut months: Vec<_> = state.games.iter().map(|game| month_of(game.0)).collect();
            months.dedup();
            let address = |month| format!("https://api.chess.com/pub/player/ann/games/{month}");
            json!({ "archives": Value::from_iter(months.into_iter().map(address)) })
        }
        other => {
            let month = other.strip_prefix("/pub/player/ann/games/")?;
            let game = |&(hour, perf): &(u64, &str)| match perf {
                "atomic" => json!({ "rules": "bughouse" }),
                _ => json!({ "rules": "chess", "pgn": pgn("Chess.com", hour) }),
            };
            json!({ "games": Value::from_iter(state.games.iter().filter(|it| month_of(it.0) == month).map(game)) })
        }
    };
    Some(json.to_string())
}

impl Site {
    fn with(hours: impl IntoIterator<Item = u64>) -> Site {
        let games = hours.into_iter().map(|hour| (hour, "blitz")).collect();
        let (listener, state) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(State { games, ..State::default() })));
        let (address, shared) = (format!("http://{}", listener.local_addr().unwrap()), state.clone());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let head: Vec<_> =
                    BufReader::new(&stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
                assert!(head.iter().any(|line| line.to_lowercase().starts_with("user-agent: zeitnot/")));
                let (path, mut state) = (head[0].split(' ').nth(1).unwrap(), shared.lock().unwrap());
                state.paths.push(path.to_owned());
                let (status, body) = match answer(&state, path) {
                    _ if state.refusals > 0 => ("429 Too Many Requests\r\nRetry-After: 1", String::new()),
                    Some(body) => ("200 OK", body),
                    None => ("404 Not Found", String::new()),
                };
                state.refusals = state.refusals.saturating_sub(1);
                let sent = (body.len() as f64 * state.cut.take_if(|_| body.contains("pgn")).unwrap_or(1.0)) as usize;
                let _ = write!(
                    stream,
                    "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{}",
                    body.len(),
                    &body[..sent]
                );
            }
        });
        Site { state, address, folder: TempDir::new().unwrap() }
    }

    /// Whether it succeeded, and all that it said.
    fn import(&self, site: &str, name: &str) -> (bool, String) {
        let mut command = zeitnot();
        command.args(["import", site, name, "-o", "games.pgn"]).current_dir(&self.folder).env("NO_PROXY", "127.0.0.1");
        let output = command
            .envs(["ZEITNOT_LICHESS_URL", "ZEITNOT_CHESSCOM_URL"].map(|it| (it, &self.address)))
            .output()
            .unwrap();
        (output.status.success(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
    }

    fn saved(&self) -> usize {
        fs::read_to_string(self.folder.path().join("games.pgn")).unwrap_or_default().matches("[%clk").count()
    }
}

#[test]
fn all_games_come_once_and_later_only_the_new_ones() {
    for name in ["lichess", "chesscom"] {
        // More than two of Lichess's pages, in two months.
        let site = Site::with(0..1100);
        site.state.lock().unwrap().games[5].1 = "atomic";
        assert_eq!(
            site.import(name, "ANN"),
            (true, "left out 1 game of other variants\nAdded 1,099 games to games.pgn.\n".into())
        );
        assert!(site.import(name, "ann").1.starts_with("ann has no new games at"));
        let mut state = site.state.lock().unwrap();
        state.games.extend([(1100, "blitz"), (1200, "blitz")]);
        state.paths.clear();
        drop(state);
        assert_eq!((site.import(name, "ann").1.as_str(), site.saved()), ("Added 2 games to games.pgn.\n", 1101));
        // The latest game that was there began on 15 February.
        let last = if name == "lichess" { format!("since={}", START + 44 * 24 * HOUR) } else { "2024/02".into() };
        let paths = &site.state.lock().unwrap().paths;
        assert!(paths.len() == 3 && paths[2].ends_with(&last), "{paths:?}");
    }
}

#[test]
fn a_game_by_correspondence_comes_though_later_ones_were_fetched_before_it_ended() {
    let site = Site::with([900]);
    site.import("lichess", "ann");
    site.state.lock().unwrap().games.push((3, "correspondence"));
    assert_eq!((site.import("lichess", "ann").0, site.saved()), (true, 2));
}

#[test]
fn after_a_broken_connection_nothing_is_lost_or_doubled() {
    for (name, kept) in [("lichess", 4), ("chesscom", 0)] {
        let site = Site::with((0..10).map(|day| day * 100));
        site.state.lock().unwrap().cut = Some(0.45);
        let (is_done, said) = site.import(name, "ann");
        assert!(!is_done && said.contains("broke") && site.saved() == kept, "{said}");
        assert_eq!((site.import(name, "ann").0, site.saved()), (true, 10));
    }
}

#[test]
fn it_waits_after_a_429_and_gives_up_after_several() {
    let site = Site::with([0]);
    site.state.lock().unwrap().refusals = 5;
    let (is_done, said) = site.import("lichess", "ann");
    assert!(!is_done && said.matches("waiting 1 second").count() == 3 && said.contains("too many requests"), "{said}");
    assert_eq!((site.import("lichess", "ann").0, site.saved()), (true, 1));
}

#[test]
fn an_unknown_a_closed_and_an_empty_account_are_told_apart() {
    let site = Site::with([]);
    for name in ["lichess", "chesscom"] {
        for (account, is_done, words) in [
            ("nobody", false, "has no account named nobody"),
            ("gone", false, "is closed"),
            ("ann", true, "has no games"),
            ("../x", false, "only letters"),
        ] {
            let said = site.import(name, account);
            assert!(said.0 == is_done && said.1.contains(words), "{said:?}");
        }
    }
    assert_eq!(fs::read_dir(&site.folder).unwrap().count(), 0);
}
