//! A moment of fuzzing for each target, with no guidance and the same inputs every time.

use std::panic::catch_unwind;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_fuzz::TARGETS;

const MUTANTS: usize = 300;

fn mutate(bytes: &mut Vec<u8>, words: &[&str], rng: &mut impl Rng) {
    let start = rng.random_range(0..=bytes.len());
    let end = bytes.len().min(start + [0, 1, 2, 8].choose(rng).unwrap());
    let new = match rng.random_range(0..6) {
        0 => Vec::new(),
        1 => vec![rng.random(); end - start],
        2 => bytes[rng.random_range(0..=bytes.len())..].iter().copied().take(rng.random_range(1..30)).collect(),
        _ => words.choose(rng).unwrap().as_bytes().to_vec(),
    };
    bytes.splice(start..end, new);
}

#[test]
fn each_target_reads_its_seeds_and_withstands_their_mutants() {
    for target in TARGETS {
        let (seeds, words) = ((target.seeds)(), target.words().collect::<Vec<_>>());
        for seed in &seeds {
            assert!((target.run)(seed) > 0, "{} reads nothing in {}", target.name, seed.escape_ascii());
        }
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..MUTANTS {
            let mut mutant = seeds.choose(&mut rng).unwrap().clone();
            (0..rng.random_range(1..5)).for_each(|_| mutate(&mut mutant, &words, &mut rng));
            assert!(catch_unwind(|| (target.run)(&mutant)).is_ok(), "{} on {}", target.name, mutant.escape_ascii());
        }
    }
}
