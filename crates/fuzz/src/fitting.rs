//! Training data, and fair play's baselines.

use std::hint::black_box;

use zeitnot_analysis::fairplay::Baseline;
use zeitnot_workflows::training::sample;

use crate::Target;

pub const TARGET: Target = Target {
    name: "fitting",
    run,
    seeds: || {
        vec![
            include_bytes!("../../workflows/tests/fixtures/positions-1.zndata").into(),
            include_bytes!("../../workflows/tests/fixtures/positions-2.zndata").into(),
            include_bytes!("../../zeitnot/tests/fixtures/fairplay-1/baseline.json").into(),
            include_bytes!("../../zeitnot/tests/fixtures/baseline-2.json").into(),
        ]
    },
    dictionary: "ZNDATA|null|[]|{}|,|\"format\": |1e-320",
};

fn run(bytes: &[u8]) -> usize {
    let (file, mut samples) = (tempfile::NamedTempFile::new().unwrap(), Vec::new());
    std::fs::write(&file, bytes).unwrap();
    // What came before any damage is kept.
    let _ = sample::read(file.path(), &mut samples);
    for sample in &samples {
        assert_eq!(sample.board().occupied().count(), sample.piece_count());
        black_box(sample.points());
    }
    let baseline = Baseline::from_json(&String::from_utf8_lossy(bytes)).ok();
    assert!(baseline.iter().all(|baseline| Baseline::from_json(&baseline.to_json()).is_ok()));
    samples.len() + baseline.iter().len()
}
