//! Counts and times the parts of a search, for the search log. Switched off, it costs one predictable branch a call.

use std::cell::Cell;
use std::fmt::Write;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub enum Part {
    MakeMove,
    Generate,
    Hash,
    Evaluate,
}

const NAMES: [&str; 4] = ["make", "generate", "hash", "evaluate"];

/// One thread's figures.
#[derive(Default)]
pub struct Meter {
    is_on: bool,
    calls: [Cell<u64>; 4],
    times: [Cell<Duration>; 4],
    probes: Cell<u64>,
    hits: Cell<u64>,
    moves: Cell<u64>,
}

fn add<T: Copy + std::ops::Add<Output = T>>(cell: &Cell<T>, amount: T) {
    cell.set(cell.get() + amount);
}

impl Meter {
    pub fn new(is_on: bool) -> Meter {
        Meter { is_on, ..Meter::default() }
    }

    #[inline(always)]
    pub fn start(&self) -> Option<Instant> {
        if self.is_on { Some(now()) } else { None }
    }

    #[inline(always)]
    pub fn stop(&self, part: Part, started: Option<Instant>) {
        if let Some(started) = started {
            self.record(part, started);
        }
    }

    #[inline(always)]
    pub fn stop_probing(&self, started: Option<Instant>, is_hit: bool) {
        if let Some(started) = started {
            self.record(Part::Hash, started);
            add(&self.probes, 1);
            add(&self.hits, is_hit.into());
        }
    }

    #[inline(always)]
    pub fn stop_generating(&self, started: Option<Instant>, moves: usize) {
        if let Some(started) = started {
            self.record(Part::Generate, started);
            add(&self.moves, moves as u64);
        }
    }

    #[cold]
    fn record(&self, part: Part, started: Instant) {
        add(&self.times[part as usize], started.elapsed());
        add(&self.calls[part as usize], 1);
    }

    /// `name=value` pairs on one line. Reading the clock takes as long as some parts do, so its cost is taken off.
    pub fn summary(&self, nodes: u64, time: Duration) -> String {
        let reading = (0..100).map(|_| now().elapsed()).min().unwrap_or_default();
        let mean_moves = self.moves.get() as f64 / self.calls[Part::Generate as usize].get().max(1) as f64;
        let (speed, millis) = ((nodes as f64 / time.as_secs_f64()) as u64, |time: Duration| time.as_secs_f64() * 1e3);
        let (probes, hits) = (self.probes.get(), self.hits.get());
        let mut text = format!(
            "nodes={nodes} ms={:.1} nps={speed} hash_probes={probes} hash_hits={hits} mean_moves={mean_moves:.1}",
            millis(time)
        );
        for ((name, calls), time) in NAMES.iter().zip(&self.calls).zip(&self.times) {
            let time = time.get().saturating_sub(reading.mul_f64(calls.get() as f64));
            write!(text, " {name}_calls={} {name}_ms={:.1}", calls.get(), millis(time))
                .expect("a string takes any text");
        }
        text
    }
}

#[cold]
fn now() -> Instant {
    Instant::now()
}
