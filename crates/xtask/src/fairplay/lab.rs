//! Gets analysis from the store, or else from engines on every core.

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use zeitnot_analysis::fairplay::{Choice, DEFAULT_LIMIT, Sample, Settings};
use zeitnot_analysis::scoring::{Analysis, Key, Method, Plan, Store, Subject, score_game, score_substitutes};
use zeitnot_protocol::child::Launch;
use zeitnot_protocol::{Control, Engine, Limits};

use super::Args;
use super::corpus::Side;
use crate::programs::build;

const PLAN: Plan = Plan { method: Method::Choices, limit: DEFAULT_LIMIT };
/// Sides between two lines of progress.
const REPORT_EVERY: usize = 500;

pub struct Lab {
    pub bench_nodes: u64,
    /// The helper's name and limit.
    pub helper: String,
    name: String,
    programs: [PathBuf; 2],
    helper_limits: Limits,
    store: Store,
    jobs: usize,
}

/// The judge, and the engine that helps players.
type Engines = [Box<dyn Engine>; 2];

impl Lab {
    pub fn open(args: &Args) -> Result<Lab> {
        let programs = [args.zeitnot.clone().map_or_else(build, Ok)?, args.helper.clone()];
        let [judge, helper] = start(&programs)?;
        let bench = String::from_utf8(Command::new(&programs[0]).arg("bench").output()?.stdout)?;
        Ok(Lab {
            bench_nodes: bench.split(' ').next().unwrap_or_default().parse().context("bench gave no count")?,
            helper: format!("{} at {} nodes", helper.identity().name, args.helper_nodes),
            name: judge.identity().name.clone(),
            programs,
            helper_limits: Limits { nodes: Some(args.helper_nodes), ..Limits::default() },
            store: Store::new(args.store.clone()),
            jobs: args.jobs.map_or_else(std::thread::available_parallelism, Ok)?.get(),
        })
    }

    pub fn settings(&self) -> Settings {
        Settings::new(&self.name, &[], DEFAULT_LIMIT)
    }

    /// As `zeitnot fairplay` does.
    pub fn analyse(&self, title: &str, sides: &[Side]) -> Result<Vec<Sample>> {
        self.run(title, "as played", self.jobs, sides, &|[judge, _], subject| {
            Ok(score_game(&mut **judge, subject, &PLAN, &Control::default())?)
        })
    }

    /// With the helper's move in place of each that was played.
    pub fn analyse_helped(&self, sides: &[Side]) -> Result<Vec<Sample>> {
        self.run(&self.helper, &self.helper, self.jobs, sides, &|[judge, helper], subject| {
            helper.new_game(subject.game.start().variant())?;
            Ok(score_substitutes(&mut **judge, subject, PLAN.limit, &mut |game, played| {
                Ok(helper.search(game, &self.helper_limits, &Control::default(), &mut |_| {})?.best.unwrap_or(played))
            })?)
        })
    }

    /// One game at a time, so that both threads really run at once.
    pub fn analyse_on_two_threads(&self, run: usize, sides: &[Side]) -> Result<Vec<Sample>> {
        let manner = format!("two threads, run {run}");
        self.run(&manner, &manner, 1, sides, &|[judge, _], subject| {
            judge.set_option("Threads", "2")?;
            Ok(score_game(&mut **judge, subject, &PLAN, &Control::default())?)
        })
    }

    /// `manner` tells this `search` from the others in the store.
    fn run(
        &self,
        title: &str,
        manner: &str,
        jobs: usize,
        sides: &[Side],
        search: &(dyn Fn(&mut Engines, &Subject) -> Result<Analysis> + Sync),
    ) -> Result<Vec<Sample>> {
        let key = |side: &Side| Key::new(&format!("bench {}, {manner}", self.bench_nodes), &PLAN, &side.subject);
        let missing: Vec<_> = sides.iter().filter(|side| self.store.get(&key(side)).is_none()).collect();
        let next = AtomicUsize::new(0);
        let work = || -> Result<()> {
            let mut engines = start(&self.programs)?;
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let Some(side) = missing.get(number) else { return Ok(()) };
                if number.is_multiple_of(REPORT_EVERY) {
                    eprintln!("{title}: {} of {} sides to go", missing.len() - number, sides.len());
                }
                self.store.put(&key(side), &search(&mut engines, &side.subject)?)?;
            }
        };
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..jobs.min(missing.len())).map(|_| scope.spawn(work)).collect();
            threads.into_iter().try_for_each(|thread| thread.join().expect("a worker does not panic"))
        })?;
        let sample = |side: &Side| {
            let choices = Choice::all_of(&side.subject, &self.store.get(&key(side))?)?;
            Some(Sample { player: side.player.clone(), rating: side.rating, choices })
        };
        sides.iter().map(sample).collect::<Option<_>>().context("the store is damaged")
    }
}

fn start(programs: &[PathBuf; 2]) -> Result<Engines> {
    let [judge, helper] =
        programs.each_ref().map(|command| Launch { command: command.clone(), ..Launch::default() }.start());
    Ok([judge?, helper?])
}
