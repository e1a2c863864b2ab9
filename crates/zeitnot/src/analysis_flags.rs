//! The flags of every command that analyses games.

use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;
use zeitnot_analysis::scoring::Limit;
use zeitnot_players::Player;
use zeitnot_workflows::{Analyst, Context};

use crate::counts::positive;
use crate::exit::Status;
use crate::run_flags::RunFlags;

#[derive(clap::Args)]
pub struct AnalysisFlags {
    /// Search each position for this many nodes
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    nodes: Option<u64>,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=u64::from(u32::MAX)))]
    movetime: Option<u64>,
    #[command(flatten)]
    store: StoreFlags,
    /// Restart an engine that shows no progress for this long
    #[arg(long, value_name = "SECONDS", default_value_t = Analyst::USUAL_SILENCE_SECONDS, value_parser = positive::<u32>)]
    silence: u32,
    #[command(flatten)]
    run: RunFlags,
}

#[derive(clap::Args)]
pub struct StoreFlags {
    /// Keep finished analysis here [default: zeitnot/analysis in the cache folder]
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
    /// Neither read nor keep finished analysis
    #[arg(long, conflicts_with = "store")]
    no_store: bool,
}

impl StoreFlags {
    /// Does a job with this store, as those flags say.
    pub fn perform(&self, run: &RunFlags, job: impl FnOnce(&Context) -> anyhow::Result<()>) -> anyhow::Result<Status> {
        let mut context = run.context();
        context.store = self.store.clone().or_else(usual_store).filter(|_| !self.no_store);
        run.perform_in(&context, job)
    }
}

impl AnalysisFlags {
    pub fn limit(&self, depth: Option<u32>) -> Limit {
        Limit { depth, nodes: self.nodes, milliseconds: self.movetime }
    }

    pub fn analyst(&self, player: Player) -> Analyst {
        Analyst { player, silence: Duration::from_secs(self.silence.into()) }
    }

    /// Does a job as these flags say.
    pub fn perform(&self, job: impl FnOnce(&Context) -> anyhow::Result<()>) -> anyhow::Result<Status> {
        self.store.perform(&self.run, job)
    }
}

pub fn usual_store() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("zeitnot").join("analysis"))
}
