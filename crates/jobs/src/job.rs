//! What a job knows while it runs: its number, its seed, and whether it is still wanted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::signals::Signals;

/// Slurm signals a task's processes one by one, so a child can die this long before we hear of it.
const SIGNAL_LAG: Duration = Duration::from_millis(300);

/// A job in flight.
pub struct Job<'a> {
    pub(crate) number: u64,
    pub(crate) cancel: &'a Arc<AtomicBool>,
    pub(crate) signals: &'a Signals,
}

impl Job<'_> {
    pub fn number(&self) -> u64 {
        self.number
    }

    /// This job's seed in a run seeded with `seed`.
    pub fn seed(&self, seed: u64) -> u64 {
        job_seed(seed, self.number)
    }

    /// Whether the run is ending. Return anything at once: a cancelled job's result or error is thrown away.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed) || self.signals.interrupted()
    }

    /// Whether a signal is ending the run, and may have reached this job's child processes too.
    pub fn is_interrupted(&self) -> bool {
        self.signals.interrupted()
    }

    /// The flag behind [`Job::is_cancelled`], for code that knows nothing of jobs.
    pub fn cancel_flag(&self) -> &Arc<AtomicBool> {
        self.cancel
    }

    /// Waits a moment for a cancellation. Call it when a child process has died, before blaming the child:
    /// the signal that killed it may be on its way to us.
    pub fn is_about_to_be_cancelled(&self) -> bool {
        let start = Instant::now();
        while !self.is_cancelled() && start.elapsed() < SIGNAL_LAG {
            std::thread::sleep(Duration::from_millis(10));
        }
        self.is_cancelled()
    }
}

/// The seed of job `number` in a run seeded with `seed`. Journals rely on it never changing.
pub fn job_seed(seed: u64, number: u64) -> u64 {
    // Mixing the seed first keeps runs with neighbouring seeds from sharing jobs.
    splitmix(splitmix(seed, 0), number)
}

/// Output `index` of the SplitMix64 generator started at `state`.
fn splitmix(state: u64, index: u64) -> u64 {
    let z = state.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_follow_the_published_splitmix_sequence() {
        assert_eq!([splitmix(1234567, 0), splitmix(1234567, 1)], [6457827717110365317, 3203168211198807973]);
        assert_eq!(job_seed(1234567, 9), splitmix(6457827717110365317, 9));
    }

    #[test]
    fn neighbouring_runs_share_no_seed() {
        let seeds: std::collections::HashSet<_> = (0..50).flat_map(|s| (0..200).map(move |n| job_seed(s, n))).collect();
        assert_eq!(seeds.len(), 50 * 200);
    }
}
