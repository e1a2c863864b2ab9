//! One search: starts the threads, and turns what they find into a decision.
//!
//! Every thread searches the same root and shares the hash table (lazy SMP), and puts off moves that another is on.

mod claims;
mod deepen;
mod endgames;
mod extensions;
mod late_moves;
mod learning;
mod mates;
mod moves;
mod node;
mod plain;
mod pruning;
mod quiescence;
mod root;
mod scout;
mod worker;

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use rayon_core::ThreadPool;
use zeitnot_lookup::{TableError, Tablebase};
use zeitnot_protocol::{Control, Decision, Limits, Line, Progress, Score};
use zeitnot_rules::{Game, Outcome};

use self::claims::Claims;
use self::root::{RootMove, root_moves};
pub use self::scout::{Scout, Seen, Survey};
use self::worker::{Lead, Worker};
use crate::character::Character;
use crate::eval::network::{Kernel, Network};
use crate::history::History;
use crate::settings::Settings;
use crate::table::Table;
use crate::time::Timer;

#[cfg(feature = "tuning")]
pub static TUNABLES: [&[crate::tunable::Tunable]; 6] = [
    &extensions::TUNABLES,
    &late_moves::TUNABLES,
    &learning::TUNABLES,
    &moves::TUNABLES,
    &pruning::TUNABLES,
    &quiescence::TUNABLES,
];

const IDLE_POLL: Duration = Duration::from_micros(500);

/// What is to be searched, and with what.
pub struct Task<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub settings: &'a Settings,
    pub character: &'a Character<'a>,
    /// How much worse than level a draw is for the mover, in centipawns.
    pub contempt: i32,
    pub table: &'a Table,
    /// None for the classical evaluation.
    pub network: Option<&'a Network>,
    pub tables: Option<&'a Tablebase>,
    /// The threads beyond the first.
    pub helpers: Option<&'a ThreadPool>,
    pub is_metered: bool,
}

/// What the threads tell each other.
#[derive(Default)]
struct Team {
    stop: AtomicBool,
    /// A little behind until a thread ends.
    nodes: AtomicU64,
    table_hits: AtomicU64,
    table_error: OnceLock<TableError>,
    /// None with one thread.
    claims: Option<Box<Claims>>,
}

/// Gives the decision, and the first thread's figures if they were asked for.
pub fn run<K: Kernel>(
    cpu: K,
    mut task: Task,
    memories: &mut [History],
    progress: &mut dyn FnMut(Progress<'_>),
) -> (Decision, Option<String>) {
    let timer = Timer::start(task.limits, task.game.position().turn(), task.settings);
    let (mut roots, mut table_value) = (root_moves(&task), None);
    // Someone who asks for several lines, or for a mate, wants the search's own word on each move.
    if let Some(tables) = task.tables.filter(|_| task.settings.lines == 1 && task.limits.mate.is_none()) {
        match endgames::keep_best_roots(tables, task.game, &mut roots) {
            // Every move that is left keeps the result, so further probes could only hide the way to mate.
            Ok(Some(value)) => (table_value, task.tables) = (Some(value), None),
            Ok(None) => {}
            Err(error) => progress(Progress::Text(&error.to_string())),
        }
    }
    let ended = if roots.is_empty() {
        let line = finished_line(&task);
        progress(Progress::Line(&line));
        (Decision { line: Some(line), nodes: Some(0), ..Decision::default() }, None)
    } else {
        think(cpu, &task, roots, memories, Lead { timer, table_value, progress })
    };
    hold_back(task.limits, task.control);
    ended
}

/// Waits for as long as the limits forbid giving a move.
pub fn hold_back(limits: &Limits, control: &Control) {
    while !control.is_stopped() && (limits.infinite || (limits.ponder && !control.is_ponder_hit())) {
        std::thread::sleep(IDLE_POLL);
    }
}

fn think<K: Kernel>(
    cpu: K,
    task: &Task,
    roots: Vec<RootMove>,
    memories: &mut [History],
    lead: Lead,
) -> (Decision, Option<String>) {
    let table_hits = AtomicU64::new(if lead.table_value.is_some() { roots.len() as u64 } else { 0 });
    let team = &Team { table_hits, claims: (memories.len() > 1).then(Claims::new), ..Team::default() };
    // Each thread gets its own share of a node limit, so that the total is exact with no shared counter to fight over.
    let threads = memories.len() as u64;
    let share =
        |thread: u64| task.limits.nodes.map_or(u64::MAX, |all| all / threads + u64::from(thread < all % threads));
    let (own, others) = memories.split_first_mut().expect("there is at least one thread");
    let mut leader = Worker::new(cpu, task, team, own, roots.clone(), share(0), Some(lead));
    let mut opinions: Vec<Option<RootMove>> = vec![None; others.len()];
    match task.helpers {
        None => leader.deepen(),
        Some(helpers) => helpers.in_place_scope(|scope| {
            for ((history, opinion), thread) in others.iter_mut().zip(&mut opinions).zip(1..) {
                let (roots, share) = (roots.clone(), share(thread));
                scope.spawn(move |_| {
                    let mut helper = Worker::new(cpu, task, team, history, roots, share, None);
                    helper.deepen();
                    *opinion = Some(helper.roots.swap_remove(0));
                });
            }
            leader.deepen();
            if !leader.has_spent_its_nodes() {
                team.stop.store(true, Relaxed);
            }
        }),
    }
    if task.settings.lines == 1 && task.limits.mate.is_none() {
        opinions.into_iter().flatten().for_each(|opinion| leader.consider(opinion));
    }
    let lead = leader.lead.as_mut().expect("the first thread leads");
    if let Some(error) = team.table_error.get() {
        (lead.progress)(Progress::Text(&error.to_string()));
    }
    let figures = task.is_metered.then(|| leader.meter.summary(leader.nodes, lead.timer.elapsed()));
    (leader.decide(), figures)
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
