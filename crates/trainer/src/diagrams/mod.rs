//! `diagrams`: trains the networks that read pictures, on tiles that are drawn afresh for every step.

mod art;
mod canvas;
mod faults;
mod ground;
mod invented;
mod learner;
mod pieces;
mod sprite;
mod tiles;

use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use zeitnot_diagrams::network::Network;
use zeitnot_diagrams::{Picture, TILE, margins, squares};
use zeitnot_formats::replace_file;

use self::art::Art;
use self::canvas::Dice;
use self::faults::Faults;
use self::learner::{Optimiser, add_gradient};
use self::tiles::Painter;

/// The tiles that go through the network together, which stay in the cache, and how many such groups make a step.
const GROUP: usize = 16;
const GROUPS: usize = 16;
const STEPS_A_REPORT: usize = 250;
const INVENTED_SETS: usize = 120;
/// The tiles each way on a sheet of examples.
const SHEET: usize = 24;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    /// What stands on a square
    Squares,
    /// Coordinates, and markers of the side to move
    Margins,
}

/// Train a network that reads diagrams. It is written every few hundred steps
#[derive(clap::Args)]
pub struct Args {
    network: Subject,
    /// Where the packages with piece sets and fonts are installed or unpacked
    #[arg(long, value_name = "DIR", default_value = "/")]
    art: PathBuf,
    /// The network file to write
    #[arg(long)]
    out: PathBuf,
    /// Start from this network, in place of a random one
    #[arg(long)]
    from: Option<PathBuf>,
    /// Each takes 256 tiles
    #[arg(long, default_value_t = 16_000)]
    steps: usize,
    /// The learning rates, as a share of those that suit a new network
    #[arg(long, default_value_t = 1.0)]
    rate: f32,
    /// Write a picture of some tiles here
    #[arg(long, value_name = "FILE.png")]
    examples: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut dice = Dice(ChaCha8Rng::seed_from_u64(args.seed));
    let mut art = Art::load(&args.art)?;
    eprintln!("{} sets of pieces, and {} typefaces", art.sets.len(), art.typefaces.len());
    for lender in 0..INVENTED_SETS {
        art.sets.push(invented::set(&mut dice, &art.sets[lender]));
    }
    let painter = Painter { art, faults: Faults::new(&mut dice) };
    let plan = match args.network {
        Subject::Squares => squares::PLAN,
        Subject::Margins => margins::PLAN,
    };
    let draw = |dice: &mut Dice| match args.network {
        Subject::Squares => painter.square(dice),
        Subject::Margins => painter.margin(dice),
    };
    if let Some(path) = &args.examples {
        let tiles: Vec<_> = (0..SHEET * SHEET).map(|_| draw(&mut dice).0).collect();
        let grey = |x: usize, y: usize| tiles[y / TILE * SHEET + x / TILE].get(x % TILE, y % TILE);
        replace_file(path, Picture::from_fn(SHEET * TILE, SHEET * TILE, grey).to_png())?;
    }
    let mut network = match &args.from {
        Some(path) => Network::from_bytes(plan, &std::fs::read(path)?).context("--from is no network of that kind")?,
        None => Network::new(plan, |inputs| dice.about(3.0) / (inputs as f32).sqrt()),
    };
    let (mut gradient, mut optimiser) = (Network::new(plan, |_| 0.0), Optimiser::new(&network, args.steps, args.rate));
    let mut totals = [0.0; 2];
    for step in 1..=args.steps {
        for _ in 0..GROUPS {
            let (tiles, classes): (Vec<_>, Vec<_>) = (0..GROUP).map(|_| draw(&mut dice)).unzip();
            let [loss, wrong] = add_gradient(&network, &tiles, &classes, &mut gradient);
            totals = [totals[0] + loss, totals[1] + wrong];
        }
        optimiser.step(&mut network, &mut gradient);
        if step % STEPS_A_REPORT == 0 {
            let [loss, wrong] =
                std::mem::take(&mut totals).map(|total| total / (STEPS_A_REPORT * GROUPS * GROUP) as f32);
            eprintln!("step {step}: loss {loss:.4}, {:.2}% wrong", 100.0 * wrong);
        }
        if step % STEPS_A_REPORT == 0 || step == args.steps {
            replace_file(&args.out, network.to_bytes()).with_context(|| args.out.display().to_string())?;
        }
    }
    Ok(())
}
