//! `cargo xtask fairplay`: fits the baselines that `zeitnot fairplay` ships, and measures them on players they never saw.

mod corpus;
mod lab;
mod trials;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use zeitnot_analysis::fairplay::{Baseline, Sample, Shipped};

use self::corpus::{FOLDS, Side};
use self::lab::Lab;

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../analysis/baselines.json");
const STORE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/fairplay-store");

/// Fit the shipped fair-play baselines again, as any change to the engine's play requires, and print their figures
///
/// Analysis is stored under the engine's bench count, so a run can be resumed, and a new model costs no new searches.
#[derive(clap::Args)]
pub struct Args {
    /// The folder of public games that docs/fairplay.md lists
    games: PathBuf,
    /// A release build of Zeitnot [default: built by cargo]
    #[arg(long, value_name = "PATH")]
    zeitnot: Option<PathBuf>,
    /// Scales the games that are taken from each file; a larger share holds every smaller one
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// The engine whose moves the assisted players take
    #[arg(long, value_name = "PATH", default_value = "stockfish")]
    helper: PathBuf,
    /// For each of its moves
    #[arg(long, default_value_t = 60_000)]
    helper_nodes: u64,
    /// The games that it helps in
    #[arg(long, default_value_t = 100)]
    helped_games: usize,
    /// The players who are analysed several times on two threads
    #[arg(long, default_value_t = 5)]
    wander_players: usize,
    #[arg(long, value_name = "DIR", default_value = STORE, hide_default_value = true)]
    store: PathBuf,
    /// Write the baselines here, and not into the source
    #[arg(long, value_name = "FILE", default_value = SHIPPED, hide_default_value = true)]
    out: PathBuf,
    /// Engines to run at once [default: all cores]
    #[arg(long)]
    jobs: Option<NonZeroUsize>,
}

/// One pool's games, with baselines that each leave out one fold of its players.
struct Pool {
    name: &'static str,
    games: Vec<(Side, Sample)>,
    blind: Vec<Baseline>,
}

pub fn run(args: Args) -> Result<()> {
    let lab = Lab::open(&args)?;
    let (mut pools, mut baselines) = (Vec::new(), Vec::new());
    for (name, sides) in corpus::read(&args.games, args.scale)? {
        let samples = lab.analyse(name, &sides)?;
        let games: Vec<_> = sides.into_iter().zip(samples).collect();
        let fit = |without: Option<usize>| {
            let samples = games.iter().filter(|(side, _)| Some(side.fold) != without).map(|(_, sample)| sample);
            Baseline::fit(name, lab.settings(), samples)
        };
        match (0..FOLDS).map(|fold| fit(Some(fold))).collect() {
            Ok(blind) => {
                baselines.push(fit(None)?);
                pools.push(Pool { name, games, blind });
            }
            Err(error) => eprintln!("{name} is left out: {error}"),
        }
    }
    let shipped = Shipped { bench_nodes: lab.bench_nodes, baselines };
    std::fs::write(&args.out, serde_json::to_string(&shipped)? + "\n")
        .with_context(|| args.out.display().to_string())?;

    println!("{}, bench {}", lab.settings(), lab.bench_nodes);
    trials::baselines(&shipped.baselines);
    trials::false_flags(&pools);
    trials::single_games(&pools);
    let classical =
        pools.iter().find(|pool| pool.name == corpus::CLASSICAL).context("there are too few classical games")?;
    trials::ratings(classical);
    trials::catches(classical, &lab, args.helped_games)?;
    trials::wander(classical, &lab, args.wander_players)
}
