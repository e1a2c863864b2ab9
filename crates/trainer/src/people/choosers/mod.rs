//! Trains the choosers, on games that the policy has not learned from, and on all the slow games that have clocks.

mod learner;
mod moments;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use zeitnot_cpu::{Cpu, Fused, Path, dispatch};
use zeitnot_jobs::{Flow, Options, Outcome, Progress, Runner};
use zeitnot_people::chooser::Chooser;
use zeitnot_people::{Choosers, Model, Scout};

use self::learner::Learner;
use self::moments::Moment;
use super::{Data, Score, policy};

const NAMES: [&str; 4] = ["second thoughts", "timing", "ending", "agreement"];
/// The first only corrects the policy, and has little to learn.
const RATES: [f32; 4] = [0.25, 0.8, 0.4, 0.4];

/// Train the networks that correct the policy, and that give times, resignations and draws
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    data: Data,
    /// How many of the games the policy learned from
    #[arg(long)]
    skip: usize,
    #[arg(long, value_name = "FILE")]
    policy: PathBuf,
    /// Keeps the searches, so that a run resumes
    #[arg(long, value_name = "DIR")]
    journal: PathBuf,
    #[arg(long, default_value_t = 2)]
    passes: usize,
    #[arg(long)]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let (records, mut rng) = (args.data.records()?, rand_chacha::ChaCha8Rng::seed_from_u64(0));
    let (known, new) = records.split_at_checked(args.skip).context("--skip leaves no game")?;
    let records: Vec<_> = new.iter().chain(known.iter().filter(|record| record.is_slow_with_clocks())).collect();
    let choosers = Choosers::new(|| Some(learner::untrained(&mut rng))).expect("each is made");
    let mut model = Model { policy: policy::read(&args.policy)?, choosers, path: Path::in_use() };
    let options = Options { journal: Some(args.journal.clone()), progress: Progress::with_bar(), ..Options::default() };
    let (settings, mut all) = ((args.skip, crc32fast::hash(&model.policy.to_bytes())), Vec::new());
    let outcome = Runner::open(options, "people", &settings)?.run(
        0..records.len() as u64,
        || anyhow::Ok(Scout::default()),
        |scout, job| Ok(moments::impressions(&model, scout, records[job.number() as usize])),
        |done| {
            all.push(done.result);
            Ok(Flow::Continue)
        },
    )?;
    ensure!(outcome == Outcome::Complete, "the searches were stopped; the same command resumes them");
    let moments = (records.iter().zip(&all).enumerate())
        .flat_map(|(place, (record, impressions))| moments::moments(record, impressions, place < new.len()));
    let (held_out, mut training): (Vec<_>, Vec<_>) = moments.partition(|it| it.record.is_held_out(it.ply));
    println!("{} turns to learn from, and {} of other players", training.len(), held_out.len());
    let Choosers { second_thoughts, timing, ending, agreement } = &mut model.choosers;
    let mut learners = [second_thoughts, timing, ending, agreement].map(Learner::new);
    let steps = (args.passes * training.len()) as f32;
    for pass in 0..args.passes {
        training.shuffle(&mut rng);
        for (step, moment) in (pass * training.len()..).zip(&training) {
            let (weight, share) = (moment.record.weight(moment.ply), 1.0 - step as f32 / steps);
            let weights = [weight, weight * moment.slowness(), weight, weight];
            for (((learner, rate), weight), lesson) in
                learners.iter_mut().zip(RATES).zip(weights).zip(moment.lessons(rng.random()))
            {
                if let Some((choice, chosen)) = lesson {
                    dispatch!(model.path, |cpu| learner.learn(Fused(cpu), &choice, chosen, weight, rate * share));
                }
            }
        }
        dispatch!(model.path, |cpu| measure(cpu, learners.each_ref().map(|it| &*it.chooser), &held_out));
    }
    Ok(zeitnot_formats::replace_file(&args.out, model.choosers.to_bytes())?)
}

fn measure<C: Cpu>(cpu: C, choosers: [&Chooser; 4], moments: &[Moment]) {
    let mut scores = [[Score::default(); 2]; 4];
    for moment in moments {
        for ((chooser, [before, after]), lesson) in choosers.iter().zip(&mut scores).zip(moment.lessons(0.5)) {
            if let Some((choice, chosen)) = lesson {
                before.add(&zeitnot_people::chooser::softmax(choice.options.iter().map(|it| it.1).collect()), chosen);
                after.add(&chooser.weigh(cpu, &choice).1, chosen);
            }
        }
    }
    for (name, [before, after]) in NAMES.iter().zip(scores) {
        println!("{name}: {after}; without it, {before}");
    }
}
