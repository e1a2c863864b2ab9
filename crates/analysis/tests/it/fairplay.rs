//! Fair-play figures worked by hand, and the model on simulated players whose truth is known.

use std::sync::LazyLock;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_analysis::fairplay::{
    Baseline, Choice, DEFAULT_LIMIT, Dilemma, Findings, Helper, Inquiry, Judged, Level, Listed, Player, Prospect,
    Sample, Screening, Seat, Settings, Tally, Timing, Verdict,
};
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{PgnGame, Reader};
use zeitnot_rules::{Color, Role, Variant};

const POOL: &str = "club";

fn choice(scores: &[i32], played: usize) -> Choice {
    let listed =
        |&score| Listed { score, role: Role::Rook, captures: false, recaptures: false, checks: false, retreats: false };
    Choice {
        listed: scores.iter().take(4).map(listed).collect(),
        rank: Some(played).filter(|&rank| rank < 4),
        score: scores[played],
        move_number: 20,
        legal_moves: scores.len() as u32,
        men: 20,
        variant: Variant::Chess,
    }
}

#[test]
fn plain_figures_are_those_worked_by_hand() {
    let mut tally = Tally::default();
    tally.add_game(&[
        choice(&[30, 20, 10, 0], 0),
        // A tie with the first choice.
        choice(&[0, 0, -60, -70], 1),
        // Forced, so it counts for no T.
        choice(&[100, 0, -10, -20], 0),
        // Clear by the fourth line.
        choice(&[0, -40, -80, -120], 1),
        // Allows a mate.
        choice(&[10, 5, 0, -5, -1000], 4),
    ]);
    let figures = tally.figures();
    let value = |figure: Option<zeitnot_analysis::fairplay::Figure>| {
        figure.map(|figure| (figure.estimate.value, figure.moves)).unwrap()
    };
    assert_eq!([figures.cv, figures.ae].map(value), [(0.6, 5), (-210.0, 5)]);
    assert_eq!([figures.t1, figures.t2, figures.t3].map(value), [(0.5, 4), (2.0 / 3.0, 3), (0.5, 2)]);
    assert_eq!(
        figures.losses.iter().map(|band| band.share.estimate.value).collect::<Vec<_>>(),
        [0.4, 0.4, 0.4, 0.2, 0.2, 0.2, 0.2]
    );
    assert_eq!(figures.cv.unwrap().estimate.interval(), None, "one game gives no interval");
}

fn normal(rng: &mut impl Rng) -> f64 {
    (0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0
}

static PGN: LazyLock<PgnGame> = LazyLock::new(|| {
    let text = "[White \"One\"] [Black \"Two\"] [BlackElo \"1800\"] 1. e4 1-0";
    Reader::new(Input::from_text("game", text), drop).next().unwrap().unwrap()
});

/// Each move has its own appeal to people. The player misjudges each by an amount that falls with strength, and takes
/// the one that seems best, which is not the model's own form. Strength varies from game to game. `help` is the share
/// of moves that come from an engine, which feels no appeal and differs a little from the judge.
fn game(strength: f64, help: f64, rng: &mut impl Rng) -> Judged {
    let blur = 45.0 * (-(strength + 150.0 * normal(rng) - 2000.0) / 900.0).exp();
    let one = |_| {
        let mut scores = vec![rng.random_range(-100..100)];
        (0..7).for_each(|index| scores.push(scores[index] - rng.random_range(1..50)));
        let appeal: Vec<_> = scores.iter().map(|_| 2.0 * normal(rng)).collect();
        let (blur, heed) = if rng.random_bool(help) { (8.0, 0.0) } else { (blur, 1.0) };
        let seems =
            |at: usize| f64::from(scores[at]) + blur * (heed * appeal[at] + (rng.random::<f64>().recip() - 1.0).ln());
        let played = (0..8).map(seems).enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;
        let total = appeal.iter().map(|it| it.exp()).sum::<f64>().ln();
        let dilemma = Dilemma {
            ply: 0,
            move_number: 20,
            men: 20,
            scores: scores[..4].to_vec(),
            prospects: appeal
                .iter()
                .map(|it| Prospect { moves: 1, logs: [(it - total) as f32; 2], glance: 0 })
                .collect(),
            played,
            score: scores[played],
            best: PGN.main_line().moves()[0].to_bits(),
            timing: None,
        };
        (choice(&scores, played), dilemma)
    };
    let (choices, dilemmas) = (0..15).map(one).unzip();
    Judged { choices, dilemmas }
}

/// A rating, and a strength that differs from it.
fn person(rng: &mut impl Rng) -> (u32, f64) {
    let rating = rng.random_range(1400..2600);
    (rating, f64::from(rating) + 200.0 * normal(rng))
}

static BASELINE: LazyLock<Baseline> = LazyLock::new(|| {
    let (mut rng, mut samples) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    for number in 0..120 {
        let (rating, strength) = person(&mut rng);
        let sample =
            |_| Sample { player: number.to_string(), rating, dilemmas: game(strength, 0.0, &mut rng).dilemmas };
        samples.extend((0..4).map(sample));
    }
    let lessons: Vec<_> = (0..40).flat_map(|_| game(2000.0, 1.0, &mut rng).dilemmas).collect();
    Baseline::fit(POOL, Settings::new("Judge", &[], DEFAULT_LIMIT), Helper::fit(lessons.iter()), &samples).unwrap()
});

const ALONE: Screening = Screening { screened: 1, looks: 1 };

fn seat(rating: u32) -> Seat<'static> {
    Seat { pgn: &PGN, colour: Color::White, rating: Some(rating), pool: POOL, is_earlier: false }
}

fn inquire<'a>(games: impl IntoIterator<Item = (Seat<'a>, Judged)>, screening: Screening) -> Findings {
    let mut inquiry = Inquiry::new(vec![Level { limit: DEFAULT_LIMIT, baselines: vec![BASELINE.clone()] }]);
    games.into_iter().for_each(|(seat, judged)| inquiry.add(seat, &[judged]));
    inquiry.finish("Judge", screening)
}

fn alone<'a>(games: impl IntoIterator<Item = (Seat<'a>, Judged)>) -> Player {
    inquire(games, ALONE).players.remove(0)
}

/// Of a player who is rightly rated 1800.
fn games(count: usize, help: f64, rng: &mut impl Rng) -> Vec<(Seat<'static>, Judged)> {
    (0..count).map(|_| (seat(1800), game(1800.0, help, rng))).collect()
}

#[test]
fn honest_players_are_seldom_flagged_and_their_intervals_hold_their_ratings() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let players = (0..150).map(|_| {
        let (rating, strength) = person(&mut rng);
        alone((0..8).map(|_| (seat(rating), game(strength, 0.0, &mut rng)))).measures
    });
    let players: Vec<_> = players.collect();
    let flagged = players.iter().filter(|player| player.verdict.stands_out()).count();
    let held =
        players.iter().filter(|player| (player.rating_low..=player.rating_high).contains(&player.rating)).count();
    let deviation = (players.iter().map(|player| player.z.unwrap().powi(2)).sum::<f64>() / 150.0).sqrt();
    let error =
        players.iter().map(|player| player.rating.unwrap().abs_diff(player.rating_estimate.unwrap())).sum::<u32>()
            / 150;
    // Always guessing 2000 errs by 300.
    assert!(
        flagged <= 4 && held >= 135 && (0.75..1.15).contains(&deviation) && error < 240,
        "{flagged} {held} {deviation} {error}"
    );
}

#[test]
fn help_on_one_move_in_three_is_seen_and_its_share_is_found() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    let players: Vec<_> = (0..40).map(|_| alone(games(15, 1.0 / 3.0, &mut rng))).collect();
    let flagged = players.iter().filter(|player| player.measures.verdict.stands_out()).count();
    let shares = || players.iter().map(|player| player.measures.engine_share.unwrap());
    let (share, held) =
        (shares().map(|it| it.value).sum::<f64>() / 40.0, shares().filter(|it| it.low < 0.34 && it.high > 0.33));
    assert!(flagged >= 20 && (0.27..0.4).contains(&share) && held.count() >= 36, "{flagged} {share}");
    let moves = &players[0].weightiest_moves;
    assert!(moves.len() == 6 && moves.is_sorted_by(|a, b| a.ratio >= b.ratio) && moves[0].found_by < 0.1, "{moves:?}");
}

#[test]
fn one_who_is_unusual_alone_is_still_watched_in_a_crowd_or_after_many_looks() {
    let games = games(6, 0.5, &mut ChaCha8Rng::seed_from_u64(3));
    let alone = alone(games.clone()).measures;
    assert_eq!(alone.verdict, Verdict::Unusual);
    let with = |screened: f64, looks| inquire(games.clone(), Screening { screened: screened as u64, looks });
    let crowd = with(alone.one_in.unwrap(), 1);
    let among = &crowd.players[0];
    assert_eq!((among.measures.verdict, among.measures.p_value), (Verdict::Watch, alone.p_value));
    assert!((among.measures.one_in_screened.unwrap() - 1.0 / (1.0 - (-1_f64).exp())).abs() < 0.01);
    assert!(crowd.summary.starts_with("1 player is to be watched") && !among.summary.contains("Nothing stands out"));
    let verdicts = [1, 9].map(|looks| with(alone.one_in.unwrap() / 150.0, looks).players[0].measures.verdict);
    assert_eq!(verdicts, [Verdict::Unusual, Verdict::Watch]);
}

#[test]
fn more_honest_players_are_expected_to_stand_out_in_a_field_that_is_underrated() {
    let named = |number| {
        let mut pgn = PGN.clone();
        pgn.tags.set("White", number);
        pgn
    };
    let (mut rng, field): (_, Vec<_>) = (ChaCha8Rng::seed_from_u64(9), (0..100).map(named).collect());
    let [fair, underrated] = [1800.0, 2200.0].map(|strength| {
        let seats = field.iter().flat_map(|pgn| [Seat { pgn, ..seat(1800) }; 6]);
        inquire(seats.map(|seat| (seat, game(strength, 0.0, &mut rng))), ALONE)
    });
    let listed = underrated.players.iter().filter(|player| player.measures.verdict.stands_out()).count() as f64;
    assert_eq!(fair.expected_to_watch, 1.0);
    assert!(underrated.expected_to_watch > listed.max(5.0) * 0.7, "{listed} {}", underrated.expected_to_watch);
}

#[test]
fn moves_too_quick_to_have_been_looked_up_say_less() {
    let timed = |taken: f32| {
        let mut games = games(10, 0.0, &mut ChaCha8Rng::seed_from_u64(7));
        // The best moves that few would find take that long, and all others ten seconds.
        for dilemma in games.iter_mut().flat_map(|game| &mut game.1.dilemmas) {
            let is_hard = dilemma.played == 0 && dilemma.prospects[0].logs[0] < -2.0;
            dilemma.timing = Some(Timing { taken: if is_hard { taken } else { 10.0 }, usual: 10.0, left: 100.0 });
        }
        alone(games).measures.z.unwrap()
    };
    assert!(timed(0.3) < timed(10.0) - 0.5, "{} {}", timed(0.3), timed(10.0));
}

#[test]
fn earlier_games_show_a_change_and_count_for_nothing_else() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    let now = games(10, 0.6, &mut rng);
    let [changed, same] = [0.0, 0.6].map(|help| {
        let earlier =
            games(20, help, &mut rng).into_iter().map(|(seat, game)| (Seat { is_earlier: true, ..seat }, game));
        alone(now.iter().cloned().chain(earlier))
    });
    assert_eq!((&changed.measures, changed.games), (&alone(now).measures, 10));
    let [changed, same] = [changed, same].map(|player| player.earlier.unwrap());
    assert!(
        changed.games == 20 && changed.p_value.unwrap() < 0.01 && same.p_value.unwrap() > 0.05,
        "{changed:?} {same:?}"
    );
}

#[test]
fn what_cannot_be_compared_is_said_and_gets_no_z() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for (games, rating, pool, verdict, has_estimate) in [
        (3, Some(2000), POOL, Verdict::TooFewMoves, false),
        (4, Some(2000), "other", Verdict::NoBaseline, false),
        (4, None, POOL, Verdict::NoRating, true),
        (4, Some(900), POOL, Verdict::RatingOutsideBaseline, true),
    ] {
        let measures =
            alone((0..games).map(|_| (Seat { rating, pool, ..seat(0) }, game(2000.0, 0.0, &mut rng)))).measures;
        assert_eq!((measures.verdict, measures.rating_estimate.is_some(), measures.z), (verdict, has_estimate, None));
    }
}

#[test]
fn games_of_another_pool_count_only_in_the_plain_figures() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let pools = [POOL, POOL, "other", POOL, POOL];
    let player = alone(pools.map(|pool| (Seat { pool, ..seat(2000) }, game(2000.0, 0.0, &mut rng))));
    assert_eq!((player.games, player.measures.figures.moves, player.measures.compared_moves), (5, 75, 60));
    assert!(player.notes[0].contains("do not look like club (1)"));
    assert_eq!(player.by_game.iter().map(|game| game.z.is_some()).collect::<Vec<_>>(), pools.map(|pool| pool == POOL));
    // Five wins, each from 200 points up.
    let points = player.points.unwrap();
    assert!(points.scored == 5.0 && (points.expected - 5.0 / (1.0 + 10_f64.powf(-0.5))).abs() < 1e-9);
}

#[test]
fn a_baseline_comes_back_from_its_file() {
    assert_eq!(Baseline::from_json(&BASELINE.to_json()).unwrap(), *BASELINE);
}
