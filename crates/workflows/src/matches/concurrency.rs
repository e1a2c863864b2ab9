//! How many games are played at once, and on which CPUs.

use std::num::NonZeroUsize;

use zeitnot_arena::tournament::{RunSettings, Settings};
use zeitnot_jobs::Options;

use super::affinity::Cpus;
use crate::journal::check_room;

/// Settles the games at once, which takes the engines' threads and so waits until they have been tried out.
pub fn share_out_cpus(options: &mut Options, settings: &Settings, run: &RunSettings) -> anyhow::Result<Option<Cpus>> {
    let per_game = settings.cpus_per_game();
    options.cpus_per_job = Some(per_game);
    let asked = match run.concurrency {
        Some(count @ 1..) => Some(count.unsigned_abs()),
        // The CPUs that count are a task's, not those of the machine that submits it.
        _ if options.slurm.is_some() && !options.is_slurm_task() => None,
        Some(free) => Some(options.cpus().get().saturating_sub(free.unsigned_abs()) / per_game),
        None => options.slurm.is_none().then_some(1),
    };
    options.threads = options.threads.or(asked.map(|games| NonZeroUsize::new(games).unwrap_or(NonZeroUsize::MIN)));
    if settings.is_timed() && !run.force_concurrency {
        check_room(options, settings.schedule.total(), "-force-concurrency")?;
    }
    // Slurm gives each task its own.
    let chosen = run.affinity.clone().filter(|_| options.slurm.is_none());
    Ok(chosen.map(|chosen| Cpus::new(chosen, per_game.get(), options.jobs_at_once().get())).transpose()?)
}
