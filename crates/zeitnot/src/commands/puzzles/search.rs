//! The flags that say who searches puzzles, and how far.

use std::num::NonZeroUsize;

use zeitnot_puzzles::Limit;

use crate::counts::positive;
use crate::engine_flags::EngineFlags;
use crate::run_flags::RunFlags;

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    #[command(flatten)]
    pub engine: EngineFlags,
    /// Give each search this many nodes
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    nodes: Option<u64>,
    /// Give each search this many plies
    #[arg(long, value_name = "PLIES", value_parser = positive::<u32>)]
    depth: Option<u32>,
    /// Give each search this many milliseconds
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=u64::from(u32::MAX)))]
    movetime: Option<u64>,
    /// Engines to run at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    jobs: Option<NonZeroUsize>,
}

impl SearchFlags {
    pub fn limit(&self) -> Limit {
        Limit { depth: self.depth, nodes: self.nodes, milliseconds: self.movetime }
    }

    pub fn run_flags(&self) -> RunFlags {
        RunFlags { jobs: self.jobs, ..RunFlags::default() }
    }
}
