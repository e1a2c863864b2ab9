//! `tune`: fits the classical evaluation's weights to labelled positions.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use zeitnot_engine::eval::UNITS_PER_PAWN;
use zeitnot_engine::eval::classical::{self, FULL_PHASE, FULL_SCALE, Tally, WEIGHT_COUNT, Weights};
use zeitnot_engine::eval::network::CENTIPAWNS_PER_LOGIT;
use zeitnot_rules::{Color, Variant};
use zeitnot_workflows::training::sample::Sample;

use crate::adam::{Adam, loss};
use crate::data::{self, Labels};
use crate::data_files::prefix;

const BATCH: usize = 4096;
/// In units of the search.
const FIRST_RATE: f32 = 2.0;
/// Pulls each weight towards material alone. Terms that can stand in for each other then leave a piece's worth in
/// its value, where the variants and personalities look for it.
const DECAY: f32 = 0.0004;
const VALIDATION_SHARE: usize = 20;
const UNITS_PER_LOGIT: f32 = (CENTIPAWNS_PER_LOGIT * UNITS_PER_PAWN) as f32 / 100.0;

/// Tune the classical evaluation, starting from material alone
#[derive(clap::Args)]
pub struct Args {
    /// Folders that `label` or `play` filled
    #[arg(required = true)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    labels: Labels,
    /// The weights file to write
    #[arg(long)]
    out: PathBuf,
    /// The variant that the data is of
    #[arg(long, default_value_t = Variant::Chess)]
    variant: Variant,
    /// The most data files to use
    #[arg(long, default_value_t = 20)]
    files: usize,
    /// Passes over the data
    #[arg(long, default_value_t = 12)]
    passes: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A position reduced to what the evaluation counts in it.
struct Counted {
    counts: Vec<(u16, i16)>,
    middlegame_share: f32,
    /// By which colour leads.
    endgame_shares: [f32; 2],
    centipawns: i16,
}

struct Counts([i16; WEIGHT_COUNT]);

impl Tally for Counts {
    fn add(&mut self, index: usize, times: i32) {
        self.0[index] += times as i16;
    }
}

impl Counted {
    fn of(sample: &Sample, variant: Variant) -> Counted {
        let (board, mut counts) = (sample.board(), Counts([0; WEIGHT_COUNT]));
        classical::count(&board, variant, Color::White, &mut counts);
        let middlegame_share = classical::phase(&board, variant) as f32 / FULL_PHASE as f32;
        let scale = |leader| classical::scale(&board, variant, leader) as f32 / FULL_SCALE as f32;
        Counted {
            counts: (0..).zip(counts.0).filter(|&(_, times)| times != 0).collect(),
            middlegame_share,
            endgame_shares: Color::ALL.map(|leader| (1.0 - middlegame_share) * scale(leader)),
            centipawns: sample.centipawns,
        }
    }

    /// Adds the gradient, and gives the loss.
    fn backward(&self, weights: &[[f32; 2]], gradient: &mut [[f32; 2]]) -> f64 {
        let mut sums = [0.0; 2];
        for &(index, times) in &self.counts {
            let weight = weights[usize::from(index)];
            sums = [0, 1].map(|phase| sums[phase] + f32::from(times) * weight[phase]);
        }
        let shares = [self.middlegame_share, self.endgame_shares[usize::from(sums[1] < 0.0)]];
        let (loss, slope) = loss((sums[0] * shares[0] + sums[1] * shares[1]) / UNITS_PER_LOGIT, self.centipawns);
        for &(index, times) in &self.counts {
            let slopes = &mut gradient[usize::from(index)];
            *slopes = [0, 1].map(|phase| slopes[phase] + slope * f32::from(times) * shares[phase]);
        }
        loss.into()
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut files = data::files_in(&args.data)?;
    let is_of_variant =
        |name: &str| name.strip_prefix(&prefix(args.variant)).is_some_and(|rest| rest.starts_with(char::is_numeric));
    files.retain(|path| path.file_name().is_some_and(|name| is_of_variant(&name.to_string_lossy())));
    files.truncate(args.files);
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed);
    let mut samples = args.labels.read_distinct(&files)?;
    ensure!(samples.len() >= VALIDATION_SHARE, "those folders hold too few positions of {}", args.variant);
    samples.shuffle(&mut rng);
    let counted: Vec<Counted> = samples.iter().map(|sample| Counted::of(sample, args.variant)).collect();
    let (validation, training) = counted.split_at(counted.len() / VALIDATION_SHARE);

    let material = Weights::material(args.variant).0;
    let (mut offsets, mut gradient) = ([[0.0; 2]; WEIGHT_COUNT], [[0.0; 2]; WEIGHT_COUNT]);
    let mut weights = material.map(|pair| pair.map(|value| value as f32));
    let mut adam = Adam::new(2 * WEIGHT_COUNT, FIRST_RATE, DECAY, args.passes * training.len().div_ceil(BATCH));
    for pass in 1..=args.passes {
        for batch in training.chunks(BATCH) {
            for position in batch {
                position.backward(&weights, &mut gradient);
            }
            adam.step(offsets.as_flattened_mut(), gradient.as_flattened_mut(), f32::MAX);
            weights =
                std::array::from_fn(|index| [0, 1].map(|phase| material[index][phase] as f32 + offsets[index][phase]));
        }
        let mut unused = gradient;
        let unseen: f64 = validation.iter().map(|position| position.backward(&weights, &mut unused)).sum();
        eprintln!("pass {pass}: validation loss {:.6}", unseen / validation.len() as f64);
    }
    let tuned = Weights(weights.map(|pair| pair.map(|value| value.round() as i32)));
    zeitnot_formats::replace_file(&args.out, tuned.to_string().as_bytes())
        .with_context(|| args.out.display().to_string())
}
