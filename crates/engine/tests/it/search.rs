use zeitnot_cpu::Path;
use zeitnot_engine::{Builtin, bench};
use zeitnot_protocol::{ClockState, Engine, Limits, Score};
use zeitnot_rules::{Game, Position, San, Variant};

use crate::{engine, first_move, game, play_out, search};

fn bench_nodes(mut engine: Builtin, depth: u32) -> u64 {
    bench::run(&mut engine, &Limits::depth(depth)).unwrap().nodes
}

#[test]
fn every_path_searches_the_same_nodes() {
    for network in ["true", "false"] {
        let count = |path| {
            let mut engine = Builtin::on_path(path);
            engine.set_option("Use Network", network).unwrap();
            bench_nodes(engine, 7)
        };
        let counts: Vec<_> = Path::all().into_iter().map(count).collect();
        assert!(counts.iter().all(|&count| count == counts[0]), "{counts:?}");
    }
}

#[test]
fn a_node_limit_is_exact_on_any_number_of_threads() {
    for (threads, start) in ["1", "2", "3"].into_iter().cycle().zip(bench::games().take(6)) {
        for nodes in [1, 2, 37, 512, 513, 30_001] {
            let heard = search(&mut engine(&[("Threads", threads)]), &start, &Limits::nodes(nodes));
            assert_eq!(heard.decision.nodes, Some(nodes));
            assert!(start.position().is_legal(heard.decision.best.unwrap()));
        }
    }
}

#[test]
fn after_a_new_game_a_search_repeats_exactly() {
    let (mut engine, games) = (engine(&[]), bench::games().collect::<Vec<_>>());
    let mut lines = |game: &Game| {
        engine.new_game(Variant::Chess).unwrap();
        let heard = search(&mut engine, game, &Limits::nodes(30_000));
        heard.lines.into_iter().map(|line| (line.nodes, line.score, line.moves)).collect::<Vec<_>>()
    };
    let first = lines(&games[1]);
    assert_ne!(lines(&games[2]), first);
    assert_eq!(lines(&games[1]), first);
}

#[test]
fn every_switch_changes_the_search() {
    let changes = [
        ("Null Move", "false"),
        ("Null Move Reduction", "1"),
        ("Null Move Min Pieces", "4"),
        ("Minimal Window", "false"),
        ("Check Extension", "true"),
        ("Single Reply Extension", "false"),
        ("Recapture Extension", "true"),
        ("Pawn Push Extension", "seventh"),
        ("Pawn Push Extension", "sixth"),
        ("Max Extensions", "0"),
        ("Killers", "false"),
        ("Aspiration Window", "100"),
        ("Hash Levels", "one"),
        ("Hash Replacement", "nodes"),
        ("Hash Read Depth", "2"),
        ("Hash Write Depth", "2"),
        ("Contempt", "100"),
    ];
    let nodes = |change| bench_nodes(engine(&[("Hash", "1"), change]), 9);
    let mut seen = vec![nodes(("Hash", "1"))];
    for change in changes {
        let count = nodes(change);
        assert!(!seen.contains(&count), "{change:?}");
        seen.push(count);
    }
}

#[test]
fn in_an_armageddon_a_draw_is_lost_for_white_and_won_for_black() {
    let score = |turn: &str| {
        let drawn = crate::game(&format!("8/8/4k3/8/1b6/8/4K3/6B1 {turn} - -"));
        search(&mut engine(&[("Armageddon", "true")]), &drawn, &Limits::depth(4)).decision.line.unwrap().score
    };
    assert_eq!([score("w"), score("b")], [-2000, 2000].map(zeitnot_protocol::Score::Centipawns));
}

#[test]
fn several_lines_differ_and_come_best_first_from_the_moves_asked_for() {
    let start = Game::new(Position::start(Variant::Chess));
    let search_moves = start.position().legal_moves()[..4].to_vec();
    let limits = Limits { search_moves: search_moves.clone(), ..Limits::depth(6) };
    let lines = search(&mut engine(&[("MultiPV", "9")]), &start, &limits).lines;
    let last = &lines[lines.len() - 4..];
    assert!(last.iter().map(|line| (line.rank, line.depth)).eq([(1, 6), (2, 6), (3, 6), (4, 6)]));
    assert!(last.is_sorted_by(|a, b| a.score >= b.score));
    assert!(search_moves.iter().all(|wanted| last.iter().any(|line| line.moves[0] == *wanted)));
}

#[test]
fn it_plays_whole_games_in_every_variant() {
    for &variant in Variant::ALL.iter() {
        let ended = play_out(Game::new(Position::start(variant)), &mut [engine(&[]), engine(&[])], 1500);
        assert!(ended.moves().len() > 20, "{variant}");
    }
}

#[test]
fn a_lost_side_takes_a_perpetual_check() {
    let start = game("6k1/6p1/8/7Q/8/1r6/q4PPP/r4NK1 w - - 0 1");
    let line = search(&mut engine(&[]), &start, &Limits::depth(12)).decision.line.unwrap();
    assert_eq!((first_move(&start, &line).as_str(), line.score), ("Qe8+", Score::Centipawns(0)));
}

#[test]
fn under_nodestime_a_whole_game_stays_within_its_budget() {
    let (mut engine, mut played, mut spent) = (engine(&[("nodestime", "1")]), bench::games().next().unwrap(), [0; 2]);
    let clock = ClockState { left: std::time::Duration::from_millis(200_000), ..ClockState::default() };
    while played.verdict().is_none() && played.moves().len() < 120 {
        let decision = search(&mut engine, &played, &Limits { clocks: [Some(clock); 2], ..Limits::default() }).decision;
        spent[played.position().turn().index()] += decision.nodes.unwrap();
        played.play(decision.best.unwrap());
    }
    assert!(spent.iter().all(|side| (50_000..200_000).contains(side)), "{spent:?}");
}

#[test]
fn the_search_log_counts_what_the_search_did_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (log, start) = (folder.path().join("search.log"), bench::games().next().unwrap());
    let logged = search(&mut engine(&[("Search Log", log.to_str().unwrap())]), &start, &Limits::depth(8)).decision;
    assert_eq!(logged.nodes, search(&mut engine(&[]), &start, &Limits::depth(8)).decision.nodes);
    let text = std::fs::read_to_string(log).unwrap();
    let figure = |name: &str| text.split(' ').find_map(|pair| pair.strip_prefix(name)).unwrap().parse::<f64>().unwrap();
    let nodes = logged.nodes.unwrap() as f64;
    assert_eq!(figure("nodes="), nodes);
    assert!((0.8 * nodes..=nodes).contains(&figure("make_calls=")), "{text}");
    assert!((1.0..figure("hash_probes=")).contains(&figure("hash_hits=")), "{text}");
    assert!((2.0..60.0).contains(&figure("mean_moves=")) && figure("evaluate_calls=") > 0.0, "{text}");
}

#[test]
fn a_shallow_search_sees_a_quiet_mate_in_reply() {
    let start = game("rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2");
    let fools_move = "g4".parse::<San>().unwrap().to_move(start.position()).unwrap();
    let limits = Limits { search_moves: vec![fools_move], ..Limits::depth(2) };
    assert_eq!(search(&mut engine(&[]), &start, &limits).decision.line.unwrap().score, Score::Mate(-1));
}
