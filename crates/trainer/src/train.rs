//! `train`: fits the network to labelled positions.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use zeitnot_cpu::{Cpu, Path, dispatch};
use zeitnot_engine::eval::network::{MOST_WIDTH, Network};
use zeitnot_workflows::training::sample::Sample;

use crate::data::{self, Labels};
use crate::factors::Factors;
use crate::model::{Model, Scratch};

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
    /// The hidden values for each side, rounded up to a multiple of 16
    #[arg(long, default_value_t = 256, conflicts_with = "from")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MOST_WIDTH as i64))]
    width: u16,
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
    /// The rate for the input weights that all zones share, as a share of --rate; 0 leaves them as they are
    #[arg(long, default_value_t = 1.0)]
    input_rate: f32,
    /// The rate for what is special to each of the king's zones, as a share of --rate; 0 leaves them as they are
    #[arg(long, default_value_t = 0.5)]
    zone_rate: f32,
    /// Threads that share each batch
    #[arg(long, default_value_t = 2)]
    jobs: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let load = |path: &PathBuf| Network::load(path).with_context(|| path.display().to_string());
    let first = args.from.as_ref().map(load).transpose()?;
    let files = data::files_in(&args.data)?;
    ensure!(files.len() >= 2, "training needs two data files or more, since one is kept for validation");
    let (mut validation, training) = (args.labels.read_distinct(&files[..1])?, args.labels.read_distinct(&files[1..])?);
    validation.retain(|sample| training.binary_search_by(|other| other.position_order(sample)).is_err());
    eprintln!("{} different positions to train on, and {} others to validate on", training.len(), validation.len());
    dispatch!(Path::in_use(), |cpu| fit(cpu, args, first.as_ref(), training, &validation))
}

fn fit(
    cpu: impl Cpu,
    args: &Args,
    first: Option<&Network>,
    mut training: Vec<Sample>,
    validation: &[Sample],
) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed);
    let mut model = first.map_or_else(|| Model::random(args.width.into(), &mut rng), Model::of);
    let mut shares: Vec<_> = (0..args.jobs.max(1)).map(|_| (Model::zero(model.width()), Scratch::default())).collect();
    let steps = args.passes * training.len().div_ceil(args.batch as usize);
    let rates = [args.input_rate, args.zone_rate, 1.0].map(|share| share * args.rate);
    let mut factors = Factors::new(&mut model, rates, args.decay, steps);
    for pass in 1..=args.passes {
        training.shuffle(&mut rng);
        let mut total = 0.0;
        for batch in training.chunks(args.batch as usize) {
            total += add_gradient(cpu, &model, batch, &mut shares);
            cpu.run(
                #[inline(always)]
                || factors.step(&mut model, &mut shares[0].0),
            );
        }
        let (seen, unseen) = (total / training.len() as f64, model.loss(validation) / validation.len() as f64);
        eprintln!("pass {pass}: training loss {seen:.6}, validation loss {unseen:.6}");
        zeitnot_formats::replace_file(&args.out, model.quantise().to_bytes())
            .with_context(|| args.out.display().to_string())?;
    }
    Ok(())
}

/// Leaves the batch's gradient in the first share, and gives its loss.
fn add_gradient(cpu: impl Cpu, model: &Model, batch: &[Sample], shares: &mut [(Model, Scratch)]) -> f64 {
    let work = |(samples, (gradient, scratch)): (&[Sample], &mut (Model, Scratch))| {
        cpu.run(
            #[inline(always)]
            || model.backward(samples, gradient, scratch),
        )
    };
    let loss = std::thread::scope(|scope| {
        let mut parts = batch.chunks(batch.len().div_ceil(shares.len())).zip(&mut *shares);
        let own = parts.next().expect("a batch is not empty");
        let others: Vec<_> = parts.map(|part| scope.spawn(move || work(part))).collect();
        work(own) + others.into_iter().map(|other| other.join().expect("a thread does not panic")).sum::<f64>()
    });
    let ((sum, _), others) = shares.split_first_mut().expect("there is a thread");
    for (other, _) in others {
        sum.values().iter_mut().zip(other.values()).for_each(|(sum, part)| *sum += std::mem::take(part));
    }
    loss
}
