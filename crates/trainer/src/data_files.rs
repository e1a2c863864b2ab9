//! Fills a folder with numbered data files, each of which depends only on the seed and its number.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use zeitnot_rules::Variant;
use zeitnot_workflows::training::sample::{self, Sample};

#[derive(clap::Args)]
pub struct DataFiles {
    /// The folder for the data
    #[arg(long)]
    out: PathBuf,
    /// How many positions to make
    #[arg(long)]
    positions: u64,
    /// Files made side by side
    #[arg(long, default_value_t = 2)]
    jobs: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What a data file's name starts with. Those of chess start with a digit.
pub fn prefix(variant: Variant) -> String {
    if variant.is_standard() { String::new() } else { format!("{variant}.") }
}

impl DataFiles {
    /// Makes the files that are not there yet. `make` gives at least as many positions as it is asked for.
    pub fn fill(
        &self,
        variant: Variant,
        per_file: usize,
        make: impl Fn(usize, ChaCha8Rng) -> Result<Vec<Sample>> + Sync,
    ) -> Result<()> {
        std::fs::create_dir_all(&self.out).with_context(|| self.out.display().to_string())?;
        let (next_file, wanted) = (AtomicU64::new(0), per_file.min(self.positions as usize));
        let work = || -> Result<()> {
            loop {
                let number = next_file.fetch_add(1, Ordering::Relaxed);
                if number >= self.positions.div_ceil(per_file as u64) {
                    return Ok(());
                }
                let path = self.out.join(format!("{}{}-{number:05}.{}", prefix(variant), self.seed, sample::EXTENSION));
                if sample::count_in(&path) < wanted {
                    let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
                    rng.set_stream(number);
                    sample::write(&path, &make(wanted, rng)?[..wanted]).with_context(|| path.display().to_string())?;
                    eprintln!("wrote {}", path.display());
                }
            }
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs.max(1)).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("a worker does not panic"))
        })
    }
}
