//! One search: starts the threads, and turns what they find into a decision.
//!
//! Every thread searches the same root and shares only the hash table (lazy SMP).

mod deepen;
mod extensions;
mod learning;
mod moves;
mod node;
mod pruning;
mod quiescence;
mod root;
mod worker;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use zeitnot_protocol::{Control, Decision, Limits, Line, Progress, Score};
use zeitnot_rules::{Game, Outcome};

use self::root::{RootMove, root_moves};
use self::worker::{Lead, Worker};
use crate::eval::network::{Kernel, Network};
use crate::history::History;
use crate::settings::Settings;
use crate::table::Table;
use crate::time::Timer;

const IDLE_POLL: Duration = Duration::from_micros(500);

/// What is to be searched, and with what.
pub struct Task<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub settings: &'a Settings,
    pub table: &'a Table,
    /// None for the classical evaluation.
    pub network: Option<&'a Network>,
}

/// What the threads tell each other.
#[derive(Default)]
struct Team {
    stop: AtomicBool,
    /// A little behind until a thread ends.
    nodes: AtomicU64,
    table_hits: AtomicU64,
}

pub fn run<K: Kernel>(
    cpu: K,
    task: &Task,
    memories: &mut [History],
    progress: &mut dyn FnMut(Progress<'_>),
) -> Decision {
    let timer = Timer::start(task.limits, task.game.position().turn(), task.settings);
    let roots = root_moves(task);
    let decision = if roots.is_empty() {
        let line = finished_line(task);
        progress(Progress::Line(&line));
        Decision { line: Some(line), nodes: Some(0), ..Decision::default() }
    } else {
        think(cpu, task, roots, memories, Lead { timer, progress })
    };
    let control = task.control;
    while !control.is_stopped() && (task.limits.infinite || (task.limits.ponder && !control.is_ponder_hit())) {
        std::thread::sleep(IDLE_POLL);
    }
    decision
}

fn think<K: Kernel>(cpu: K, task: &Task, roots: Vec<RootMove>, memories: &mut [History], lead: Lead) -> Decision {
    let team = &Team::default();
    // Each thread gets its own share of a node limit, so that the total is exact with no shared counter to fight over.
    let threads = memories.len() as u64;
    let share =
        |thread: u64| task.limits.nodes.map_or(u64::MAX, |all| all / threads + u64::from(thread < all % threads));
    let (own, others) = memories.split_first_mut().expect("there is at least one thread");
    let mut leader = Worker::new(cpu, task, team, own, roots.clone(), share(0), Some(lead));
    std::thread::scope(|scope| {
        for (history, thread) in others.iter_mut().zip(1..) {
            let (roots, share) = (roots.clone(), share(thread));
            let help = move || Worker::new(cpu, task, team, history, roots, share, None).deepen();
            // If the system has no more threads to give, the search goes on with fewer.
            let _ = std::thread::Builder::new().spawn_scoped(scope, help);
        }
        leader.deepen();
        if !leader.has_spent_its_nodes() {
            team.stop.store(true, Relaxed);
        }
    });
    leader.decide()
}

fn finished_line(task: &Task) -> Line {
    let position = task.game.position();
    let score = match position.verdict().map(|verdict| verdict.outcome) {
        Some(Outcome::Win(winner)) if winner == position.turn() => Score::Mate(1),
        Some(Outcome::Win(_)) => Score::Mate(0),
        _ => Score::Centipawns(0),
    };
    Line { rank: 1, score, ..Line::default() }
}
