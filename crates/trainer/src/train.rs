//! `train`: fits the network to labelled positions.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use zeitnot_cpu::{Cpu, Path, dispatch};

use crate::adam::Adam;
use crate::model::{MOST_WEIGHT, Model, Scratch};
use crate::sample::{self, Sample};

/// Train a network. It is written after every pass
#[derive(clap::Args)]
pub struct Args {
    /// Folders that `label` filled. Their first file is kept out of training, to validate on
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network file to write
    #[arg(long)]
    out: PathBuf,
    /// Passes over the data
    #[arg(long, default_value_t = 14)]
    passes: usize,
    /// Positions for each step
    #[arg(long, default_value_t = 8192, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The first learning rate
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// Weight decay
    #[arg(long, default_value_t = 0.02)]
    decay: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let files = sample::files_in(&args.data)?;
    ensure!(files.len() >= 2, "training needs two data files or more, since one is kept for validation");
    let (mut validation, training) = (sample::read_distinct(&files[..1])?, sample::read_distinct(&files[1..])?);
    validation.retain(|sample| training.binary_search_by(|other| other.position_order(sample)).is_err());
    eprintln!("{} different positions to train on, and {} others to validate on", training.len(), validation.len());
    dispatch!(Path::in_use(), |cpu| fit(cpu, args, training, &validation))
}

fn fit(cpu: impl Cpu, args: &Args, mut training: Vec<Sample>, validation: &[Sample]) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed);
    let (mut model, mut gradient) = (Model::random(&mut rng), Model::zero());
    let steps = args.passes * training.len().div_ceil(args.batch as usize);
    let mut adam = Adam::new(model.values().len(), args.rate, args.decay, steps);
    for pass in 1..=args.passes {
        training.shuffle(&mut rng);
        let (mut total, mut scratch) = (0.0, Scratch::default());
        cpu.run(
            #[inline(always)]
            || {
                for batch in training.chunks(args.batch as usize) {
                    total += model.backward(batch, &mut gradient, &mut scratch);
                    adam.step(model.values(), gradient.values(), MOST_WEIGHT);
                }
            },
        );
        let (seen, unseen) = (total / training.len() as f64, model.loss(validation) / validation.len() as f64);
        eprintln!("pass {pass}: training loss {seen:.6}, validation loss {unseen:.6}");
        zeitnot_formats::replace_file(&args.out, model.quantise().to_bytes())
            .with_context(|| args.out.display().to_string())?;
    }
    Ok(())
}
