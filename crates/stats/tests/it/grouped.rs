//! Intervals and spreads, on simulated games whose truth is known.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_stats::{Ratio, Spread, Surplus};

fn normal(rng: &mut impl Rng) -> f64 {
    (0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0
}

#[test]
fn intervals_hold_the_truth_though_each_game_has_a_level_of_its_own() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for games in [3, 10] {
        let mut held = [0; 2];
        for _ in 0..500 {
            let (mut share, mut loss) = (Ratio::default(), Ratio::default());
            for _ in 0..games {
                let (level, moves) = (rng.random_range(0.2..0.8), rng.random_range(10..40));
                share.add_group((0..moves).filter(|_| rng.random_bool(level)).count() as f64, moves.into());
                loss.add_group((0..moves).map(|_| -40.0 * level * rng.random::<f64>().ln()).sum(), moves.into());
            }
            for (count, (interval, truth)) in
                held.iter_mut().zip([(share.share_interval(), 0.5), (loss.amount_interval(), 20.0)])
            {
                *count += u32::from(interval.is_some_and(|[low, high]| (low..high).contains(&truth)));
            }
        }
        assert!(held.iter().all(|count| (455..=497).contains(count)), "{games} games: {held:?}");
    }
}

fn people(count: usize, games: usize) -> Vec<Vec<Surplus>> {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut person = || {
        let level = 0.1 * normal(&mut rng);
        let game = |_| {
            let variance: f64 = rng.random_range(4.0..16.0);
            Surplus { amount: level * variance + (1.5 * variance).sqrt() * normal(&mut rng), variance }
        };
        (0..games).map(game).collect()
    };
    (0..count).map(|_| person()).collect()
}

#[test]
fn differences_between_people_are_told_from_those_between_games() {
    let Spread { within, between } = Spread::fit(&people(2000, 8), 0.0);
    assert!((within - 1.5).abs() < 0.05 && (between - 0.01).abs() < 0.002, "{within} {between}");
}

#[test]
fn with_one_game_each_all_the_excess_is_put_down_to_people() {
    let Spread { within, between } = Spread::fit(&people(4000, 1), 0.0);
    assert!((within - 1.0).abs() < 1e-9 && (between - (0.01 + 0.5 * 10.0 / 112.0)).abs() < 0.01, "{within} {between}");
}
