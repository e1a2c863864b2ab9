use zeitnot_engine::Builtin;
use zeitnot_engine::personality::BUILT_IN;
use zeitnot_protocol::{Engine, Limits, Score};
use zeitnot_rules::{Color, Ending, Game, Outcome, Position, San, Variant};

use crate::{engine, first_move, game, play_out, search};

const MANY_NODES: u64 = 20_000;

fn level(elo: u32, seed: u32) -> Builtin {
    engine(&[("UCI_LimitStrength", "true"), ("UCI_Elo", &elo.to_string()), ("Seed", &seed.to_string())])
}

fn start() -> Game {
    Game::new(Position::start(Variant::Chess))
}

#[test]
fn greedy_takes_a_guarded_pawn_with_its_queen_but_prefers_a_mate() {
    for (fen, expected) in [("4k3/2p5/3p4/8/8/8/8/3QK3 w - -", "Qxd6"), ("6k1/5ppp/8/8/8/1r6/P7/3QK3 w - -", "Qd8#")] {
        let line =
            search(&mut engine(&[("Personality", "greedy")]), &game(fen), &Limits::depth(9)).decision.line.unwrap();
        assert_eq!((first_move(&game(fen), &line).as_str(), line.depth), (expected, 1));
    }
}

/// In centipawns, by the plain attacker's file.
fn minimax(position: &Position, depth: u32) -> i32 {
    if depth > 0 {
        return position.legal_moves().iter().map(|&next| -minimax(&position.after(next), depth - 1)).max().unwrap();
    }
    let worth = |square: zeitnot_rules::Square| {
        let piece = position.board().piece_at(square).unwrap();
        let steps = i32::from(square.relative_to(piece.color).rank());
        let value = [100, 300, 300, 500, 900].get(piece.role.index()).map_or(0, |value| value + 5 * steps);
        if piece.color == position.turn() { value } else { -value }
    };
    position.board().occupied().into_iter().map(worth).sum()
}

#[test]
fn the_plain_search_equals_minimax_over_its_tables() {
    for start in zeitnot_engine::bench::games().step_by(3) {
        for depth in 1..=3 {
            let heard = search(&mut engine(&[("Personality", "plain-attacker")]), &start, &Limits::depth(depth));
            let Score::Centipawns(found) = heard.decision.line.unwrap().score else { panic!("{}", start.position()) };
            assert!((found - minimax(start.position(), depth)).abs() <= 1, "{} at depth {depth}", start.position());
        }
    }
}

#[test]
fn every_personality_plays_whole_games_in_every_variant_and_at_a_level() {
    for (&(name, _), &variant) in BUILT_IN.iter().zip(Variant::ALL.iter().cycle()) {
        let mut engines = [engine(&[]), level(900, 1)];
        engines.iter_mut().for_each(|engine| engine.set_option("Personality", name).unwrap());
        assert!(play_out(Game::new(Position::start(variant)), &mut engines, 500).moves().len() > 6, "{name}");
    }
}

#[test]
fn a_personalitys_own_openings_are_played_and_a_bad_file_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("good.toml"), folder.path().join("bad.toml"));
    std::fs::write(&good, "\u{feff}[openings]\r\nwhite = [\"1. h4 e5\"]\r\nblack = [\"1. a4 e5\"]\r\n").unwrap();
    std::fs::write(&bad, "[pieces]\npawn = -1").unwrap();
    let mut engine = engine(&[("Personality", good.to_str().unwrap())]);
    let error = engine.set_option("Personality", bad.to_str().unwrap()).unwrap_err().to_string();
    assert!(error.contains("bad.toml:2: pawn must be from 0 to 2000"), "{error}");
    let best = search(&mut engine, &start(), &Limits::nodes(1000)).decision.best.unwrap();
    assert_eq!(San::from_move(best, start().position()).to_string(), "h4");
}

#[test]
fn a_level_plays_the_same_game_whatever_its_threads_and_hash_and_another_with_another_seed() {
    let moves = |seed, options: &[(&str, &str)]| {
        let mut engines = [level(1500, seed), level(1500, seed)];
        options.iter().for_each(|(name, value)| engines[0].set_option(name, value).unwrap());
        play_out(start(), &mut engines, MANY_NODES).moves().to_vec()
    };
    assert_eq!(moves(1, &[]), moves(1, &[("Threads", "3"), ("Hash", "1")]));
    assert_ne!(moves(1, &[]), moves(2, &[]));
}

#[test]
fn a_far_higher_level_wins() {
    for (seed, low) in (1..).zip([400, 800, 1200, 1600]) {
        let ended = play_out(start(), &mut [level(low, seed), level(low + 1200, seed)], MANY_NODES);
        assert_eq!(ended.verdict().unwrap().outcome, Outcome::Win(Color::Black), "{low}");
    }
}

#[test]
fn from_1200_a_level_mates_with_a_queen_or_a_rook() {
    for (seed, name) in (1..).zip(["default", "aggressive", "defensive", "endgamer"]) {
        for fen in ["8/8/8/4k3/8/8/8/1Q5K w - -", "8/8/8/4k3/8/8/8/R6K w - -"] {
            let mut engines = [level(1200, seed), engine(&[])];
            engines[0].set_option("Personality", name).unwrap();
            assert_eq!(play_out(game(fen), &mut engines, MANY_NODES).verdict().unwrap().ending, Ending::Checkmate);
        }
    }
}

#[test]
fn analysis_ignores_the_level_and_the_personality_and_what_they_played_before() {
    let mut weak = level(400, 1);
    search(&mut weak, &start(), &Limits::depth(8));
    weak.set_option("Personality", "greedy").unwrap();
    let limits = Limits { search_moves: start().position().legal_moves().to_vec(), ..Limits::depth(8) };
    let nodes = |engine: &mut Builtin| search(engine, &start(), &limits).decision.nodes;
    assert_eq!(nodes(&mut weak), nodes(&mut engine(&[])));
}

#[test]
fn a_level_position_is_shown_as_about_level_whatever_the_errors_and_wishes() {
    for seed in 1..20 {
        let mut engine = level(1500, seed);
        engine.set_option("Personality", "endgamer").unwrap();
        let score = search(&mut engine, &start(), &Limits::nodes(MANY_NODES)).decision.line.unwrap().score;
        assert!(score.clamped(1000).abs() < 200, "{score:?}");
    }
}

#[test]
fn a_plain_search_that_is_cut_short_plays_its_last_whole_iterations_move() {
    let hanging_queen = game("rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3");
    for nodes in (50..3000).step_by(97) {
        let heard = search(&mut engine(&[("Personality", "plain-attacker")]), &hanging_queen, &Limits::nodes(nodes));
        assert_eq!(first_move(&hanging_queen, &heard.decision.line.unwrap()), "Nxh4", "{nodes}");
    }
}
