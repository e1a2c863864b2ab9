//! Elo and SPRT, against fishtest's and fastchess's figures and against simulated matches.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_stats::{Model, Pairs, Sample, Score, Sprt, Verdict, Wdl, elo_from_score};

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

fn sprt(elo0: f64, elo1: f64, model: Model) -> Sprt {
    Sprt::new(elo0, elo1, 0.05, 0.05, model).unwrap()
}

#[test]
fn figures_match_fishtest() {
    let (games, pairs) = (Sample::of_games, Sample::of_pairs);
    for (sample, [elo0, elo1], [elo, error, los, logistic, normalised]) in [
        (games([4181, 7515, 4300]), [0.0, 5.0], [2.5847, 3.9206, 90.1864, 0.105948, 0.695592]),
        (games([759, 1863, 880]), [0.0, 5.0], [12.0093, 7.8729, 99.8617, 2.947224, 2.182962]),
        (pairs([43, 61, 144, 55, 37]), [0.0, 2.0], [-9.1990, 20.9272, 19.4072, -0.179035, -0.140636]),
        (pairs([39, 2226, 31451, 2412, 40]), [0.5, 2.5], [0.9030, 0.6625, 99.6222, -10.414590, 2.337900]),
        (pairs([5, 40, 100, 120, 35]), [0.0, 5.0], [82.5896, 19.1771, 100.0, 3.475440, 2.614735]),
    ] {
        assert_near(sample.elo().value, elo, 5e-5);
        assert_near(sample.elo().error, error, 5e-5);
        assert_near(100.0 * sample.los(), los, 5e-5);
        assert_near(sprt(elo0, elo1, Model::Logistic).llr(&sample), logistic, 1e-6);
        assert_near(sprt(elo0, elo1, Model::Normalized).llr(&sample), normalised, 1e-6);
    }
}

#[test]
fn figures_match_a_fastchess_match() {
    let pairs = Pairs { counts: [4, 0, 8, 2, 6], win_and_loss: 8 };
    let (elo, nelo) = (pairs.sample().elo(), pairs.sample().normalised_elo());
    let found = [elo.value, elo.error, nelo.value, nelo.error, 100.0 * pairs.sample().los(), pairs.pairs_ratio()];
    for (found, expected) in found.into_iter().zip([52.51, 114.70, 51.99, 107.67, 82.80, 2.0]) {
        assert_near(found, expected, 0.005);
    }
    assert_eq!((pairs.draw_ratio(), pairs.wl_dd_ratio()), (0.4, f64::INFINITY));
    let status = Sprt::default().status(&pairs.sample());
    assert_near(status.llr, 0.08, 0.005);
    assert_near(status.upper_bound, 2.94, 0.005);
    assert_near(Wdl { wins: 22, draws: 2, losses: 16 }.los_from_decisive_games(), 0.835, 0.0005);
}

#[test]
fn a_win_and_a_loss_is_told_from_two_draws() {
    let mut pairs = Pairs::default();
    for (first, second) in [(Score::Win, Score::Loss), (Score::Draw, Score::Draw), (Score::Loss, Score::Draw)] {
        pairs.count(first, second);
    }
    assert_eq!(pairs, Pairs { counts: [0, 1, 2, 0, 0], win_and_loss: 1 });
}

#[test]
fn senseless_tests_are_refused() {
    for [elo0, elo1, alpha, beta] in
        [[5.0, 0.0, 0.05, 0.05], [0.0, f64::NAN, 0.05, 0.05], [0.0, 5.0, 0.0, 0.05], [0.0, 5.0, 0.5, 0.5]]
    {
        assert!(Sprt::new(elo0, elo1, alpha, beta, Model::Logistic).is_err());
    }
}

#[test]
fn the_llr_is_finite_and_symmetric_for_any_counts_and_bounds() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..150 {
        let counts: [u64; 5] = std::array::from_fn(|_| rng.random_range(0..2) * rng.random_range(0..2000));
        let mut mirrored = counts;
        mirrored.reverse();
        let elo1 = [2.0, 50.0, 300.0, 1000.0][rng.random_range(0..4)];
        for model in [Model::Logistic, Model::Normalized] {
            let llr = sprt(0.0, elo1, model).llr(&Sample::of_pairs(counts));
            let mirror = sprt(-elo1, 0.0, model).llr(&Sample::of_pairs(mirrored));
            assert!((llr + mirror).abs() <= 1e-4 * llr.abs().max(1.0), "{counts:?} {elo1} {model:?}: {llr} {mirror}");
        }
    }
}

/// Three scores and a fixed lead leave one free number, the draw rate, so the best fit can be found by scanning it.
#[test]
fn wide_normalised_bounds_agree_with_a_direct_search() {
    let best = |[losses, draws, wins]: [f64; 3], elo: f64| {
        let lead = elo * std::f64::consts::LN_10 / 800.0;
        let fit = |draw: f64| {
            let margin = lead * ((1.0 - draw) / (1.0 + lead * lead)).sqrt();
            let (win, loss) = ((1.0 - draw + margin) / 2.0, (1.0 - draw - margin) / 2.0);
            losses * loss.ln() + draws * draw.ln() + wins * win.ln()
        };
        (1..20_000).map(|step| fit(f64::from(step) / 20_000.0)).fold(f64::NEG_INFINITY, f64::max)
    };
    for counts in [[10, 20, 30], [1, 5, 60], [40, 10, 3], [5, 80, 5]] {
        for elo1 in [20.0, 200.0, 400.0, 1000.0] {
            let expected = best(counts.map(|n| n as f64), elo1) - best(counts.map(|n| n as f64), 0.0);
            assert_near(sprt(0.0, elo1, Model::Normalized).llr(&Sample::of_games(counts)), expected, 0.01);
        }
    }
}

#[test]
fn simulated_tests_err_about_as_often_as_promised() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let test = sprt(0.0, elo_from_score(0.6), Model::Logistic);
    for (win_rate, wrong) in [(0.3, Verdict::H1), (0.4, Verdict::H0)] {
        let mut verdict = || {
            let mut counts = [0; 3];
            loop {
                for roll in rng.random::<[f64; 6]>() {
                    counts[usize::from(roll > 0.6 - win_rate) + usize::from(roll > 1.0 - win_rate)] += 1;
                }
                if let Some(verdict) = test.status(&Sample::of_games(counts)).accepted {
                    return verdict;
                }
            }
        };
        let errors = (0..400).filter(|_| verdict() == wrong).count();
        assert!((4..=30).contains(&errors), "{errors} of 400");
    }
}
