//! How many games are played at once, and on which CPUs.

use std::num::NonZeroUsize;

use zeitnot_arena::contest::{Cpus, Settings};

use super::Request;

impl Request {
    /// Settles the games at once, which takes the engines' threads and so waits until they have been tried out.
    pub fn share_out_cpus(&mut self, settings: &Settings) -> anyhow::Result<Option<Cpus>> {
        let (run, running, per_game) = (&mut self.args.run, &self.running, settings.cpus_per_game());
        let sized = |run: &crate::run_flags::RunFlags| zeitnot_jobs::Options {
            cpus_per_job: Some(per_game),
            ..run.context().run
        };
        let asked = match running.concurrency {
            Some(count @ 1..) => Some(count.unsigned_abs()),
            // The CPUs that count are a task's, not those of the machine that submits it.
            _ if run.slurm.is_some() && !sized(run).is_slurm_task() => None,
            Some(free) => Some(sized(run).cpus().get().saturating_sub(free.unsigned_abs()) / per_game),
            None => run.slurm.is_none().then_some(1),
        };
        run.jobs = run.jobs.or(asked.map(|games| NonZeroUsize::new(games).unwrap_or(NonZeroUsize::MIN)));
        if settings.is_timed() && !running.force_concurrency {
            zeitnot_workflows::journal::check_room(&sized(run), settings.schedule.total(), "-force-concurrency")?;
        }
        // Slurm gives each task its own.
        let chosen = running.affinity.clone().filter(|_| run.slurm.is_none());
        Ok(chosen.map(|chosen| Cpus::new(chosen, per_game.get(), sized(run).jobs_at_once().get())).transpose()?)
    }
}
