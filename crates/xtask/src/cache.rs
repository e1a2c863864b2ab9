//! Where measurements keep their games and searches, so that each can be resumed and none is done twice.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use zeitnot_jobs::{Flow, Job, Options, Progress};
use zeitnot_players::Player;
use zeitnot_protocol::Engine;
use zeitnot_workflows::{Context, Unfinished, journal};

const USUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/measurements");

#[derive(clap::Args)]
pub struct Cache {
    /// Where games and searches are kept [default: in cargo's target folder]
    #[arg(long, value_name = "DIR", default_value = USUAL, hide_default_value = true)]
    store: PathBuf,
    /// Jobs to run at once [default: all cores]
    #[arg(long)]
    jobs: Option<NonZeroUsize>,
}

impl Cache {
    /// Each version of our engine has its own folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.store.join(&zeitnot_engine::SIGNATURE[..12]).join(name)
    }

    /// With the journal of that name.
    pub fn context(&self, name: &str) -> Context {
        let (journal, progress) = (Some(self.path(name)), Progress::with_bar());
        progress.set_message(name);
        let mut context = Context::new(Options { threads: self.jobs, journal, progress, ..Options::default() });
        context.store = Some(self.path("analysis"));
        context
    }
}

/// What `work` makes of each item, with an engine for each of the `players`.
pub fn search_each<T: Sync, R: Serialize + DeserializeOwned + Send>(
    items: &[T],
    players: &[Player],
    context: &Context,
    work: impl Fn(&mut [Box<dyn Engine>], &T, &Job<'_>) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let (builds, mut results) = (|| journal::builds_of(players), Vec::new());
    let outcome = journal::open(context.run.clone(), "xtask", &(players, items.len()), builds)?.run(
        0..items.len() as u64,
        || anyhow::Ok(players.iter().map(Player::start).collect::<Result<Vec<_>, _>>()?),
        |engines, job| work(engines, &items[job.number() as usize], job),
        |done| {
            results.push(done.result);
            Ok(Flow::Continue)
        },
    )?;
    Unfinished::check(outcome)?;
    Ok(results)
}
