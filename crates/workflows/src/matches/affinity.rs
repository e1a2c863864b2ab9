//! Ties each game's thread, and so the engines that it starts, to CPUs of its own.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Error;

pub struct Cpus {
    cpus: Vec<usize>,
    per_game: usize,
    taken: AtomicUsize,
}

impl Cpus {
    /// Shares out `chosen`, or if that is empty all that we may use, separate cores before their second threads.
    pub fn new(chosen: Vec<usize>, per_game: usize, games: usize) -> Result<Cpus, Error> {
        let allowed = system::allowed().map_err(refused)?;
        if let Some(cpu) = chosen.iter().find(|cpu| !allowed.contains(cpu)) {
            return Err(refused(format!("CPU {cpu} is not among those that this process may use")));
        }
        let cpus = if chosen.is_empty() { allowed } else { chosen };
        if cpus.len() < per_game.saturating_mul(games) {
            return Err(refused(format!(
                "{games} games at once need {per_game} CPUs each, but there are {}",
                cpus.len()
            )));
        }
        Ok(Cpus { cpus, per_game, taken: AtomicUsize::new(0) })
    }

    pub fn bind_this_thread(&self) -> Result<(), Error> {
        let share = self.cpus.chunks_exact(self.per_game).cycle().nth(self.taken.fetch_add(1, Ordering::Relaxed));
        system::bind(share.expect("there are CPUs for at least one game")).map_err(refused)
    }
}

fn refused(cause: impl std::fmt::Display) -> Error {
    Error::Setup(format!("-use-affinity: {cause}"))
}

#[cfg(target_os = "linux")]
mod system {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    pub fn allowed() -> std::io::Result<Vec<usize>> {
        let set = sched_getaffinity(None)?;
        let mut cpus: Vec<_> = (0..CpuSet::MAX_CPU).filter(|&cpu| set.is_set(cpu)).collect();
        cpus.sort_by_cached_key(|cpu| {
            let siblings =
                std::fs::read_to_string(format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list"));
            siblings.is_ok_and(|list| list.split([',', '-', '\n']).next() != Some(&cpu.to_string()))
        });
        Ok(cpus)
    }

    pub fn bind(cpus: &[usize]) -> std::io::Result<()> {
        let mut set = CpuSet::new();
        cpus.iter().for_each(|&cpu| set.set(cpu));
        Ok(sched_setaffinity(None, &set)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    const UNSUPPORTED: &str = "it works only on Linux";

    pub fn allowed() -> Result<Vec<usize>, &'static str> {
        Err(UNSUPPORTED)
    }

    pub fn bind(_: &[usize]) -> Result<(), &'static str> {
        Err(UNSUPPORTED)
    }
}
