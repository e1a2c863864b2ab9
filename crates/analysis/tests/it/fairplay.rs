//! Fair-play figures worked by hand, and the model on simulated players whose truth is known.

use std::sync::LazyLock;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_analysis::fairplay::{
    Baseline, Choice, DEFAULT_LIMIT, Findings, Inquiry, Level, Listed, Sample, Seat, Settings, Tally, Verdict,
};
use zeitnot_rules::{Role, Variant};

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

/// The player misjudges each move by an amount that falls with strength, and takes the one that seems best. That is
/// not the model's own form. Strength varies from game to game.
fn game(strength: f64, rng: &mut impl Rng) -> Vec<Choice> {
    let blur = 45.0 * (-(strength + 150.0 * normal(rng) - 2000.0) / 900.0).exp();
    let one = |_| {
        let mut scores = vec![rng.random_range(-100..100)];
        (0..7).for_each(|index| scores.push(scores[index] - rng.random_range(1..50)));
        let seems = scores.iter().map(|&score| f64::from(score) + blur * (rng.random::<f64>().recip() - 1.0).ln());
        choice(&scores, seems.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0)
    };
    (0..15).map(one).collect()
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
        samples.extend((0..4).map(|_| Sample {
            player: number.to_string(),
            rating,
            choices: game(strength, &mut rng),
        }));
    }
    Baseline::fit(POOL, Settings::new("Judge", &[], DEFAULT_LIMIT), &samples).unwrap()
});

fn inquire<'a>(games: impl IntoIterator<Item = (Seat<'a>, Vec<Choice>)>, screened: u64) -> Findings {
    let mut inquiry = Inquiry::new(vec![Level { limit: DEFAULT_LIMIT, baselines: vec![BASELINE.clone()] }]);
    games.into_iter().for_each(|(seat, choices)| inquiry.add(seat, &[choices]));
    inquiry.finish("Judge", screened)
}

#[test]
fn honest_players_are_seldom_flagged_and_their_intervals_hold_their_ratings() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let players = (0..150).map(|_| {
        let (rating, strength) = person(&mut rng);
        let seat = Seat { name: "One", rating: Some(rating), pool: POOL };
        inquire((0..8).map(|_| (seat, game(strength, &mut rng))), 1).players.remove(0).measures
    });
    let players: Vec<_> = players.collect();
    let flagged = players.iter().filter(|player| player.verdict == Verdict::Unusual).count();
    let held =
        players.iter().filter(|player| (player.rating_low..=player.rating_high).contains(&player.rating)).count();
    let deviation = (players.iter().map(|player| player.z.unwrap().powi(2)).sum::<f64>() / 150.0).sqrt();
    let error =
        players.iter().map(|player| player.rating.unwrap().abs_diff(player.rating_estimate.unwrap())).sum::<u32>()
            / 150;
    // Without the allowance for people differing, the deviation would be over 1.5. Always guessing 2000 errs by 300.
    assert!(
        flagged <= 4 && held >= 135 && (0.75..1.15).contains(&deviation) && error < 240,
        "{flagged} {held} {deviation} {error}"
    );
}

#[test]
fn play_far_above_a_rating_is_unusual_until_enough_players_were_screened() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let games: Vec<_> =
        (0..10).map(|_| (Seat { name: "One", rating: Some(1800), pool: POOL }, game(3200.0, &mut rng))).collect();
    let alone = inquire(games.clone(), 1).players.remove(0);
    assert!(alone.measures.verdict == Verdict::Unusual && alone.measures.rating_low > Some(2000), "{alone:?}");
    let crowd = alone.measures.one_in.unwrap() as u64;
    let among = inquire(games, crowd).players.remove(0);
    assert_eq!((among.measures.verdict, among.measures.z), (Verdict::Ordinary, alone.measures.z));
    assert!((among.measures.one_in_screened.unwrap() - 1.0 / (1.0 - (-1_f64).exp())).abs() < 0.01);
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
        let games = (0..games).map(|_| (Seat { name: "One", rating, pool }, game(2000.0, &mut rng)));
        let measures = inquire(games, 1).players.remove(0).measures;
        assert_eq!((measures.verdict, measures.rating_estimate.is_some(), measures.z), (verdict, has_estimate, None));
    }
}

#[test]
fn games_of_another_pool_count_only_in_the_plain_figures() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let pools = [POOL, POOL, "other", POOL, POOL];
    let player = inquire(pools.map(|pool| (Seat { name: "One", rating: Some(2000), pool }, game(2000.0, &mut rng))), 1)
        .players
        .remove(0);
    assert_eq!((player.games, player.measures.figures.moves, player.measures.compared_moves), (5, 75, 60));
    assert!(player.notes[0].contains("do not look like club (1)"));
}

#[test]
fn a_baseline_comes_back_from_its_file() {
    assert_eq!(Baseline::from_json(&BASELINE.to_json()).unwrap(), *BASELINE);
}
