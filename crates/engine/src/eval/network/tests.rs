//! The kernels and both heads against their formulas, and the file.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use zeitnot_cpu::{Path, Portable, dispatch};

use super::deep::{PAIRS, Tail};
use super::*;

type Random = rand_chacha::ChaCha8Rng;

/// Evaluates `$body` with each kernel that this machine has, and gives the results.
macro_rules! with_each_kernel {
    (|$cpu:ident| $body:expr) => {{
        let mut results = Vec::new();
        for path in Path::all() {
            results.push(dispatch!(path, |$cpu| $body));
            #[cfg(target_arch = "x86_64")]
            if let Path::Avx2(cpu) = path {
                results.extend(cpu.wider().map(|$cpu| $body));
            }
        }
        results
    }};
}

fn released() -> Network {
    Network::from_bytes(include_bytes!("../../../tests/fixtures/network-2.znnet")).unwrap()
}

fn random_network(width: usize, rng: &mut Random) -> Network {
    let blocks = (0..ROWS * width / BLOCK).map(|_| Block(std::array::from_fn(|_| rng.random_range(-50..50)))).collect();
    let mut layers = || {
        let floats: Vec<f32> = (0..size_of::<Tail>() / 4).map(|_| rng.random_range(-0.2..0.2)).collect();
        let quads =
            (0..width / 4).map(|_| Quad(rng.random::<[[i8; 4]; SECOND]>().map(|four| four.map(|weight| weight / 4))));
        Deep { quads: quads.collect(), tail: bytemuck::pod_read_unaligned(bytemuck::cast_slice(&floats)) }
    };
    Network::new(blocks, (0..BUCKETS).map(|_| layers()).collect())
}

#[test]
fn every_kernel_squares_and_sums_by_the_formula_at_any_width_and_at_the_extremes() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut block = |usual: [i16; 2], range: std::ops::Range<i16>| {
        Block(std::array::from_fn(|_| [usual[0], usual[1], rng.random_range(range.clone())][rng.random_range(0..3)]))
    };
    let mut rows =
        vec![(vec![Block([i16::MAX; BLOCK]); MOST_WIDTH / BLOCK], vec![Block([127; BLOCK]); MOST_WIDTH / BLOCK])];
    rows.extend((1..=MOST_WIDTH / BLOCK).map(|length| {
        (0..length).map(|_| (block([i16::MIN, i16::MAX], -99..300), block([-127, 127], -127..127))).unzip()
    }));
    for (values, weights) in &rows {
        let terms = values.iter().zip(weights).flat_map(|(values, weights)| values.0.into_iter().zip(weights.0));
        let expected: i64 = terms.map(|(v, w)| i64::from(v).clamp(0, 255).pow(2) * i64::from(w)).sum();
        assert!(with_each_kernel!(|cpu| cpu.squared_dot(values, weights)).iter().all(|&sum| sum == expected));
    }
}

#[test]
fn every_kernel_multiplies_and_weighs_by_the_formula_at_any_width_and_at_the_extremes() {
    let mut rng = Random::seed_from_u64(3);
    for length in 1..=2 * MOST_WIDTH / BLOCK {
        let mut value = |_| [i16::MIN, i16::MAX, rng.random_range(-99..300)][rng.random_range(0..3)];
        let mut blocks: Vec<_> = (0..length).map(|_| Block(std::array::from_fn(&mut value))).collect();
        let mut quads: Vec<_> = (0..length * PAIRS / 4).map(|_| Quad(rng.random())).collect();
        if length % 16 == 0 {
            blocks.fill(Block([i16::MAX; BLOCK]));
            quads.fill(Quad([[if length % 32 == 0 { i8::MIN } else { i8::MAX }; 4]; SECOND]));
        }
        let value = |at: usize, half: usize| i32::from(blocks[at / PAIRS].0[half + at % PAIRS]).clamp(0, 255);
        let term =
            |at: usize, sum: usize| value(at, 0) * value(at, PAIRS) / 512 * i32::from(quads[at / 4].0[sum][at % 4]);
        let expected = std::array::from_fn(|sum| (0..length * PAIRS).map(|at| term(at, sum)).sum::<i32>());
        let sums = with_each_kernel!(
            |cpu| cpu.weigh(&blocks.iter().map(|block| cpu.products(block)).collect::<Vec<_>>(), &quads)
        );
        assert!(sums.iter().all(|&sums| sums == expected), "{length}: {sums:?}");
    }
}

#[test]
fn every_path_gives_the_same_scores_at_any_width() {
    let mut rng = Random::seed_from_u64(4);
    for network in [64, 192, MOST_WIDTH].map(|width| random_network(width, &mut rng)).iter().chain([&released()]) {
        let mut seen = std::collections::BTreeSet::new();
        for game in crate::bench::games() {
            let scores = with_each_kernel!(|cpu| Accumulators::new(network).evaluate(cpu, game.position()));
            assert!(scores.iter().all(|&score| score == scores[0]), "{scores:?}");
            seen.insert(scores[0]);
        }
        assert!(seen.len() > 15, "{seen:?}");
    }
}

#[test]
fn a_released_network_gives_the_scores_that_its_format_defines() {
    // Worked out from the file by another program.
    for (fen, units) in [
        ("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -", 80),
        ("r3k3/1pp2p2/8/3n4/8/2B5/5PPP/5RK1 b - -", 189),
        ("8/1k6/2p5/8/4K3/2P5/2P5/8 w - -", 430),
    ] {
        let position = fen.parse::<zeitnot_rules::Fen>().unwrap().to_position(zeitnot_rules::Variant::Chess).unwrap().0;
        assert_eq!(Accumulators::new(&released()).evaluate(Portable, &position), units, "{fen}");
    }
}

#[test]
fn a_version_2_network_of_another_width_with_the_same_sum_gives_the_same_scores() {
    // The neurons are spread out among idle ones, over a width that is no whole number of blocks.
    let (usual, mut bytes) = (released(), [&b"ZNNET\0\x02\0"[..], &767_u16.to_le_bytes()].concat());
    let stored = usual.to_bytes();
    let (rows, biases) = stored[10..].split_at(stored.len() - 10 - 4 * BUCKETS);
    for row in rows.chunks(2 * 256) {
        bytes.extend((0..767).flat_map(|at| if at % 3 == 1 { [row[at / 3 * 2], row[at / 3 * 2 + 1]] } else { [0, 0] }));
    }
    let wide = Network::from_bytes(&[&bytes, biases].concat()).unwrap();
    assert_eq!(Network::from_bytes(&wide.to_bytes()).unwrap(), wide);
    for game in crate::bench::games() {
        let score = |network| Accumulators::new(network).evaluate(Portable, game.position());
        assert_eq!(score(&wide), score(&usual));
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let refusal = |bytes: &[u8]| Network::from_bytes(bytes).unwrap_err();
    for (network, from_end, large) in
        [(random_network(64, &mut Random::seed_from_u64(5)), 2, [0xC0, 0x7F]), (released(), 34, [0, 0x80])]
    {
        let mut bytes = network.to_bytes();
        assert_eq!(Network::from_bytes(&bytes).unwrap(), network);
        assert!(matches!(refusal(&bytes[..999]), NetworkError::Length(length) if length == bytes.len()));
        // The last weight becomes not a number, or the least 16-bit one.
        let last = bytes.len() - from_end;
        bytes[last..][..2].copy_from_slice(&large);
        assert!(matches!(refusal(&bytes), NetworkError::WeightTooLarge));
    }
    assert!(matches!(refusal(b"ZNNET\0\x02\0\0\0"), NetworkError::Width(0)));
    assert!(matches!(refusal(b"ZNNET\0\x02\0\x01\x08"), NetworkError::Width(2049)));
    assert!(matches!(refusal(b"ZNNET\0\x03\0\x41\0"), NetworkError::BrokenBlock(65)));
    assert!(matches!(refusal(b"ZNNET\0\x04\0\x40\0"), NetworkError::Version(4)));
    assert!(matches!(refusal(b"PK"), NetworkError::NotANetwork));
}

#[test]
fn updating_move_by_move_equals_starting_afresh() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
    let network = Network::embedded();
    for _ in 0..60 {
        let mut line = vec![Position::chess960(rng.random_range(0..960)).unwrap()];
        let mut running = Accumulators::new(network);
        for _ in 0..200 {
            let position = line[line.len() - 1].clone();
            if rng.random_bool(0.4) {
                let fresh = Accumulators::new(network).evaluate(Portable, &position);
                assert_eq!(running.evaluate(Portable, &position), fresh, "{position}");
            }
            match position.legal_moves().choose(&mut rng) {
                Some(&played) if line.len() == 1 || (line.len() < 120 && rng.random_bool(0.8)) => {
                    running.push(&position, played);
                    line.push(position.after(played));
                }
                _ => {
                    running.pop();
                    line.pop();
                }
            }
        }
    }
}
