//! `train`: fits the network to labelled positions.

mod factors;
mod inputs;
mod model;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_cpu::{Cpu, Fused, Path, dispatch};
use zeitnot_engine::eval::network::{BLOCK, MOST_WIDTH, Network};
use zeitnot_workflows::training::sample::Sample;

use self::factors::{Factors, random_model};
use self::model::{Model, Scratch};
use crate::data::{self, Labels};

/// A position beyond this many centipawns is the less likely to be used in a pass, the more decided it is.
const OPEN_CENTIPAWNS: f32 = 160.0;
const LEAST_USE: f32 = 0.3;

/// Train a network. It is written after every pass
#[derive(clap::Args)]
pub struct Args {
    /// Folders that `label` filled. Their first file is kept out of training, to validate on
    #[arg(required = true)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    labels: Labels,
    /// The network file to write
    #[arg(long)]
    out: PathBuf,
    /// Start from this network, in place of a random one
    #[arg(long)]
    from: Option<PathBuf>,
    /// The hidden values for each side, rounded up to a multiple of 64
    #[arg(long, default_value_t = 512, conflicts_with = "from")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MOST_WIDTH as i64))]
    width: u16,
    /// Passes over the data
    #[arg(long, default_value_t = 10)]
    passes: usize,
    /// Positions for each step
    #[arg(long, default_value_t = 16_384, value_parser = clap::value_parser!(u32).range(1..=32_768))]
    batch: u32,
    /// The first learning rate
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// Weight decay
    #[arg(long, default_value_t = 0.02)]
    decay: f32,
    /// Threads that share each batch
    #[arg(long, default_value_t = 2)]
    jobs: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed);
    let load = |path| Model::of(&Network::load(path)?).context("a network of version 2 cannot be trained further");
    let model = match &args.from {
        Some(path) => load(path).with_context(|| path.display().to_string())?,
        None => random_model(usize::from(args.width).next_multiple_of(BLOCK), &mut rng),
    };
    let files = data::files_in(&args.data)?;
    ensure!(files.len() >= 2, "training needs two data files or more, since one is kept for validation");
    let (mut validation, training) = (args.labels.read_distinct(&files[..1])?, args.labels.read_distinct(&files[1..])?);
    validation.retain(|sample| training.binary_search_by(|other| other.position_order(sample)).is_err());
    eprintln!("{} different positions to train on, and {} others to validate on", training.len(), validation.len());
    dispatch!(Path::in_use(), |cpu| fit(Fused(cpu), args, model, training, &validation, rng))
}

/// The chance that a pass uses a position. A decided one takes as long to learn from, and teaches less.
fn chance_of_use(sample: &Sample) -> f32 {
    (OPEN_CENTIPAWNS / f32::from(sample.centipawns).abs()).clamp(LEAST_USE, 1.0)
}

fn fit(
    cpu: impl Cpu,
    args: &Args,
    mut model: Model,
    mut training: Vec<Sample>,
    validation: &[Sample],
    mut rng: ChaCha8Rng,
) -> Result<()> {
    let mut shares: Vec<_> = (0..args.jobs.max(1)).map(|_| (Model::zero(model.width()), Scratch::default())).collect();
    let in_a_pass: f64 = training.iter().map(|sample| f64::from(chance_of_use(sample))).sum();
    let steps = args.passes * (in_a_pass as usize).div_ceil(args.batch as usize);
    let (mut factors, mut batch) = (Factors::new(&model, args.rate, args.decay, steps), Vec::new());
    for pass in 1..=args.passes {
        training.shuffle(&mut rng);
        let mut drawn = training.iter().filter(|sample| rng.random::<f32>() < chance_of_use(sample)).peekable();
        let mut total = 0.0;
        while drawn.peek().is_some() {
            batch.clear();
            batch.extend(drawn.by_ref().take(args.batch as usize));
            total += add_gradient(cpu, &model, &batch, &mut shares);
            cpu.run(
                #[inline(always)]
                || factors.step(&mut model, &mut shares[0].0),
            );
        }
        let unseen = add_gradient(cpu, &model, validation, &mut shares.clone());
        let (seen, unseen) = (total / in_a_pass, unseen / validation.len() as f64);
        eprintln!("pass {pass}: loss {seen:.6} on the positions used, and {unseen:.6} on all those kept out");
        zeitnot_formats::replace_file(&args.out, model.to_network().to_bytes())
            .with_context(|| args.out.display().to_string())?;
    }
    Ok(())
}

/// Leaves the batch's gradient in the first share, and gives its loss.
fn add_gradient(cpu: impl Cpu, model: &Model, batch: &[Sample], shares: &mut [(Model, Scratch)]) -> f64 {
    let work = |(samples, (gradient, scratch)): (&[Sample], &mut (Model, Scratch))| {
        cpu.run(
            #[inline(always)]
            || model.backward(cpu, samples, gradient, scratch),
        )
    };
    let loss = std::thread::scope(|scope| {
        let mut parts = batch.chunks(batch.len().div_ceil(shares.len())).zip(&mut *shares);
        let own = parts.next().expect("a batch is not empty");
        let others: Vec<_> = parts.map(|part| scope.spawn(move || work(part))).collect();
        work(own) + others.into_iter().map(|other| other.join().expect("a thread does not panic")).sum::<f64>()
    });
    let ((sum, _), others) = shares.split_first_mut().expect("there is a thread");
    others.iter_mut().for_each(|(other, _)| sum.take_from(other));
    loss
}
