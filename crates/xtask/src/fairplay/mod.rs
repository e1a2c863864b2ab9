//! `cargo xtask fairplay`: fits the baselines of `zeitnot fairplay`, and measures them on players they never saw.

mod analysis;
mod sample;
mod trials;

use std::path::PathBuf;

use anyhow::{Context, Result};
use zeitnot_analysis::fairplay::{Baseline, DEFAULT_LIMIT, Sample, Settings, Shipped};
use zeitnot_players::Player;

use self::analysis::Helper;
use self::sample::{CLASSICAL, FOLDS, Side};
use crate::corpus::Corpus;

/// Print how often the fair-play baselines flag honest players, and how often they catch helped ones
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    corpus: Corpus,
    /// Scales the games that are taken from each file; 1 is what ships, and a larger share holds every smaller one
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
}

/// One pool's games and its baseline.
struct Pool {
    name: &'static str,
    games: Vec<(Side, Sample)>,
    baseline: Baseline,
    /// Each leaves out one fold of its players.
    blind: Vec<Baseline>,
}

pub fn baselines(corpus: &Corpus, scale: f64) -> Result<Shipped> {
    Ok(Shipped { baselines: pools(corpus, scale)?.into_iter().map(|pool| pool.baseline).collect() })
}

fn pools(corpus: &Corpus, scale: f64) -> Result<Vec<Pool>> {
    let (settings, mut pools) =
        (Settings::new(&Player::builtin().start()?.identity().name, &[], DEFAULT_LIMIT), vec![]);
    for (name, sides) in sample::read(corpus, scale)? {
        let samples = analysis::as_played(&corpus.cache, name, &sides)?;
        let games: Vec<_> = sides.into_iter().zip(samples).collect();
        let fit = |without: Option<usize>| {
            let samples = games.iter().filter(|(side, _)| Some(side.fold) != without).map(|(_, sample)| sample);
            Baseline::fit(name, settings.clone(), samples)
        };
        match (0..FOLDS).map(|fold| fit(Some(fold))).collect() {
            Ok(blind) => pools.push(Pool { name, baseline: fit(None)?, games, blind }),
            Err(error) if scale < 1.0 => eprintln!("{name} is left out: {error}"),
            Err(error) => return Err(error).context(name),
        }
    }
    Ok(pools)
}

pub fn run(args: Args) -> Result<()> {
    let (pools, cache) = (pools(&args.corpus, args.scale)?, &args.corpus.cache);
    trials::baselines(&pools);
    trials::false_flags(&pools);
    trials::single_games(&pools);
    let classical = pools.iter().find(|pool| pool.name == CLASSICAL).context("there are too few classical games")?;
    trials::ratings(classical);
    let helper = Helper { player: Player::named(args.helper), nodes: args.helper_nodes };
    trials::catches(classical, cache, &helper, args.helped_games)?;
    trials::wander(classical, cache, args.wander_players)
}
