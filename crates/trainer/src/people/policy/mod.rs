//! Trains the policy on the labelled positions.

mod gradient;
mod lesson;
mod optimiser;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_cpu::{Cpu, Fused, dispatch};
use zeitnot_people::policy::Policy;
use zeitnot_people::rows::{Row, ZERO};

use self::gradient::{Backward, transpose};
use self::lesson::Lesson;
use self::optimiser::Optimiser;
use super::labels::{self, Example};
use super::{Data, Score};

const WARMING_STEPS: f32 = 100.0;
/// The rates fall to nothing over this last share of the time.
const COOLING: f32 = 0.8;
const SECONDS_BETWEEN_SAVES: f32 = 120.0;
/// The first games are kept out, to measure it.
const UNSEEN_GAMES: usize = 250;

/// Train the policy on the labels
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    data: Data,
    #[arg(long, value_name = "DIR")]
    labels: PathBuf,
    /// How long to train, so that designs are compared at equal cost
    #[arg(long)]
    minutes: f32,
    /// The minutes that were done already, to resume a run from its last file
    #[arg(long, default_value_t = 0.0, requires = "from")]
    done: f32,
    /// Start from this policy
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The layers of the men and of the moves, in a new policy
    #[arg(long, num_args = 2, default_values_t = [2, 3], conflicts_with = "from", value_parser = clap::value_parser!(u8).range(..=8))]
    layers: Vec<u8>,
    /// A factor for the rates of learning
    #[arg(long, default_value_t = 1.0)]
    rate: f32,
    #[arg(long, default_value_t = 512)]
    batch: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// [default: all cores]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// It is written every two minutes
    #[arg(long)]
    out: PathBuf,
}

pub fn read(path: &Path) -> Result<Policy> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Policy::from_bytes(&bytes).with_context(|| format!("{} is no policy of this version", path.display()))
}

pub fn run(args: &Args) -> Result<()> {
    let records = args.data.records()?;
    let files = labels::load(&args.labels, records.len())?;
    let mut examples = labels::examples(&records, &files)?;
    let unseen = examples.partition_point(|example| example.number < UNSEEN_GAMES);
    let (unseen, training) = examples.split_at_mut(unseen);
    anyhow::ensure!(training.len() >= args.batch, "there are too few labels");
    println!("{} positions to learn from", training.len());
    dispatch!(zeitnot_cpu::Path::in_use(), |cpu| train(Fused(cpu), args, training, unseen))
}

fn train<C: Cpu>(cpu: C, args: &Args, training: &mut [Example], unseen: &[Example]) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed ^ u64::from(args.done.to_bits()));
    let fresh = |rng| Ok(optimiser::untrained([args.layers[0], args.layers[1]], rng));
    let mut policy = args.from.as_deref().map_or_else(|| fresh(&mut rng), read)?;
    let threads = args.threads.map_or_else(std::thread::available_parallelism, Ok)?.get();
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let mut gradients = vec![vec![ZERO; policy.weights.len()]; threads];
    let (mut optimiser, started, mut saved) = (Optimiser::new(&policy.layout), Instant::now(), Instant::now());
    let mut steps = 0;
    loop {
        training.shuffle(&mut rng);
        for batch in training.chunks_exact(args.batch) {
            let minutes = args.done + started.elapsed().as_secs_f32() / 60.0;
            if minutes >= args.minutes || saved.elapsed().as_secs_f32() > SECONDS_BETWEEN_SAVES {
                zeitnot_formats::replace_file(&args.out, policy.to_bytes())?;
                let sample = unseen.iter().step_by(if minutes >= args.minutes { 1 } else { 4 });
                println!("{minutes:.1} minutes, {} positions: {}", steps * args.batch, measure(cpu, &policy, sample));
                if minutes >= args.minutes {
                    return Ok(());
                }
                saved = Instant::now();
            }
            add_gradients(cpu, &pool, &policy, batch, &mut gradients, rng.random());
            steps += 1;
            let share = (steps as f32 / WARMING_STEPS).min((1.0 - minutes / args.minutes) / COOLING).min(1.0);
            optimiser.step(cpu, &mut policy, &mut gradients, args.rate * share);
        }
    }
}

fn add_gradients<C: Cpu>(
    cpu: C,
    pool: &rayon_core::ThreadPool,
    policy: &Policy,
    batch: &[Example],
    gradients: &mut [Vec<Row>],
    seed: u64,
) {
    let (layout, queue) = (&policy.layout, &std::sync::Mutex::new(batch.iter().zip(0..)));
    let transposed = &transpose(&policy.weights[layout.matrices.clone()]);
    pool.scope(|scope| {
        for gradient in gradients {
            scope.spawn(move |_| {
                let mut backward = Backward { cpu, layout, transposed, gradient };
                for (example, number) in std::iter::from_fn(|| queue.lock().ok()?.next()) {
                    let mut rng = ChaCha8Rng::seed_from_u64(seed.wrapping_add(number));
                    Lesson::new(example).learn(policy, &mut backward, &mut rng);
                }
            });
        }
    });
}

fn measure<'a, C: Cpu>(cpu: C, policy: &Policy, examples: impl Iterator<Item = &'a Example<'a>>) -> String {
    let ([mut ours, mut maia], mut divergence) = ([Score::default(); 2], 0.0);
    for lesson in examples.filter(|example| example.ply >= 10).map(Lesson::new) {
        let [as_maia, as_player] = lesson.chances(cpu, policy);
        ours.add(&as_player, lesson.played);
        maia.add(&lesson.taught, lesson.played);
        divergence += lesson.taught.iter().zip(as_maia).map(|(p, q)| p * (p / q).ln()).sum::<f32>();
    }
    format!("{ours}; Maia {maia}; divergence from Maia {:.4}", f64::from(divergence) / ours.moves)
}
