use std::time::Duration;

use zeitnot_engine::Builtin;
use zeitnot_people::Person;
use zeitnot_protocol::{ClockState, Control, Decision, Engine, Limits};
use zeitnot_rules::{Color, Ending, Game, Outcome, Position, San, Variant};

use crate::{after, game};

fn level(rating: u32, seed: u32, options: &[(&str, &str)]) -> Builtin {
    let mut engine = Builtin::new().with_stand_in(Box::new(Person::default()));
    let (rating, seed) = (rating.to_string(), seed.to_string());
    let usual = [("Hash", "1"), ("UCI_LimitStrength", "true"), ("UCI_Elo", &rating), ("Seed", &seed)];
    usual.iter().chain(options).for_each(|(name, value)| engine.set_option(name, value).unwrap());
    engine
}

fn decide(engine: &mut Builtin, game: &Game, limits: &Limits) -> Decision {
    engine.search(game, limits, &Control::default(), &mut |_| ()).unwrap()
}

/// Nobody resigns.
fn play_out(mut game: Game, engines: &mut [Builtin; 2]) -> Game {
    while game.verdict().is_none() {
        let engine = &mut engines[game.position().turn().index()];
        game.play(decide(engine, &game, &Limits::nodes(20_000)).best.unwrap());
    }
    game
}

fn on_clock(seconds: u64) -> Limits {
    Limits {
        clocks: [Some(ClockState { left: Duration::from_secs(seconds), increment: Duration::ZERO }); 2],
        ..Limits::default()
    }
}

#[test]
fn a_seed_repeats_a_game_whatever_the_threads_and_hash_in_chess_and_chess960() {
    for start in [Position::start(Variant::Chess), Position::chess960(100).unwrap()] {
        let moves = |seed, options| {
            play_out(Game::new(start.clone()), &mut [level(1200, seed, options), level(1200, seed, &[])])
                .moves()
                .to_vec()
        };
        assert_eq!(moves(1, &[]), moves(1, &[("Threads", "2"), ("Hash", "4")]));
        assert_ne!(moves(1, &[]), moves(2, &[]));
    }
}

#[test]
fn club_players_open_with_a_centre_pawn_but_not_always_the_same_one() {
    let (mut engine, start) = (level(1500, 1, &[]), after(""));
    let mut first = |seed: u32| {
        engine.set_option("Seed", &seed.to_string()).unwrap();
        San::from_move(decide(&mut engine, &start, &Limits::depth(5)).best.unwrap(), start.position()).to_string()
    };
    let firsts: Vec<_> = (1..=200).map(&mut first).collect();
    let [king, queen] = ["e4", "d4"].map(|wanted| firsts.iter().filter(|it| *it == wanted).count());
    assert!((90..140).contains(&king) && (35..85).contains(&queen), "{king} {queen}");
}

#[test]
fn a_far_higher_level_wins() {
    for (seed, low) in (1..).zip([400, 800, 1200]) {
        let ended = play_out(after(""), &mut [level(low, seed, &[]), level(low + 1400, seed, &[])]);
        assert_eq!(ended.verdict().unwrap().outcome, Outcome::Win(Color::Black), "{low}");
    }
}

#[test]
fn a_strong_club_player_mates_with_a_queen_or_a_rook() {
    for (seed, fen) in (1..=6).zip(["8/8/8/4k3/8/8/8/1Q5K w - -", "8/8/8/4k3/8/8/8/R6K w - -"].iter().cycle()) {
        let ended = play_out(game(fen), &mut [level(1900, seed, &[]), level(1900, seed, &[])]);
        assert_eq!(ended.verdict().unwrap().ending, Ending::Checkmate, "{fen} {seed}");
    }
}

#[test]
fn checking_a_move_takes_few_nodes_even_where_the_search_runs_to_its_greatest_depth() {
    // A mate in one, or a draw that is forced, lets a few thousand nodes reach any depth.
    for fen in [
        "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4",
        "6k1/5ppp/8/8/8/8/q4PPP/3R2K1 w - - 0 30",
    ] {
        for seed in 1..=10 {
            let nodes = decide(&mut level(1800, seed, &[]), &game(fen), &Limits::default()).nodes.unwrap();
            assert!(nodes < 150_000, "{nodes} in {fen}");
        }
    }
}

#[test]
fn a_time_is_drawn_unless_it_is_not_wanted_or_the_clock_is_for_engines() {
    let game = after("e4 e5 Nf3 Nc6 Bb5 a6");
    let time = |options, limits: &Limits| decide(&mut level(1500, 1, options), &game, limits).thinking_time;
    assert!(time(&[], &on_clock(180)).is_some_and(|time| time < Duration::from_secs(180)));
    assert!(time(&[], &Limits::move_time(Duration::from_millis(5))).is_some_and(|time| time.as_millis() <= 5));
    assert_eq!(time(&[("Simulate Time", "false")], &on_clock(180)), None);
    assert_eq!(time(&[], &on_clock(10)), None);
}

#[test]
fn a_level_at_twice_the_pace_takes_about_twice_as_long() {
    let game = after("e4 e5 Nf3 Nc6 Bb5 a6");
    let seconds = |pace| {
        let time = |seed| decide(&mut level(1500, seed, &[("Level Pace", pace)]), &game, &on_clock(600)).thinking_time;
        (1..=20).filter_map(time).sum::<Duration>().as_secs_f64()
    };
    assert!((1.8..2.2).contains(&(seconds("200") / seconds("100"))));
}

#[test]
fn variants_analysis_and_short_sighted_personalities_are_left_to_the_search() {
    let (start, kinglet) = (after(""), Game::new(Position::start("kinglet".parse().unwrap())));
    let is_person =
        |options, game: &Game| decide(&mut level(1500, 1, options), game, &Limits::depth(3)).thinking_time.is_some();
    assert!(is_person(&[("Personality", "aggressive")], &start) && !is_person(&[], &kinglet));
    for options in [&[("UCI_AnalyseMode", "true")], &[("Personality", "greedy")], &[("Play Like People", "false")]] {
        assert!(!is_person(options, &start), "{options:?}");
    }
}

#[test]
fn a_personality_that_likes_trades_makes_more_of_them() {
    let game = after("d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 Ne4 Bxe7 Qxe7 Qc2 f5 Bd3 c6");
    let trades = |name| {
        let mut engine = level(1500, 1, &[("Personality", name)]);
        let is_trade = |seed: &u32| {
            engine.set_option("Seed", &seed.to_string()).unwrap();
            San::from_move(decide(&mut engine, &game, &Limits::depth(3)).best.unwrap(), game.position())
                .to_string()
                .ends_with("xe4")
        };
        (1..=150).filter(is_trade).count()
    };
    assert!(trades("endgamer") > trades("aggressive"));
}

#[test]
fn in_armageddon_white_would_never_agree_a_draw() {
    let game = game("2r3k1/5ppp/8/8/8/6P1/5PKP/1R6 w - - 4 42");
    let would_draw = |is_armageddon| {
        (1..=20).any(|seed| {
            decide(&mut level(2400, seed, &[("Armageddon", is_armageddon)]), &game, &Limits::nodes(600)).would_draw
        })
    };
    assert!(would_draw("false") && !would_draw("true"));
}
