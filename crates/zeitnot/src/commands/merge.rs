//! `zeitnot merge`: joins the journals of a run's shards into the result of a single run.

use std::convert::Infallible;
use std::path::PathBuf;

use zeitnot_workflows::matches::{self, MergeRequest};

use super::matches::{PositionFlags, Printer, ResultFlags};
use crate::exit::Status;
use crate::outputs::check_distinct;
use crate::run_flags::RunFlags;

/// Join the journals of a match's shards into one result
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot merge shard1 shard2 shard3 --pgnout games.pgn --report match.html")]
pub struct Args {
    /// Journals of one run, as written by --journal
    #[arg(required = true, value_name = "DIR")]
    journals: Vec<PathBuf>,
    /// Add to this file each game that it lacks
    #[arg(long, value_name = "FILE.pgn", value_parser = file)]
    pgnout: Option<PathBuf>,
    /// Add to this file each game's last position that it lacks
    #[arg(long, value_name = "FILE.epd", value_parser = file)]
    epdout: Option<PathBuf>,
    /// Also copy all the results into this journal, from which the run can go on
    #[arg(long, value_name = "DIR")]
    journal: Option<PathBuf>,
    #[command(flatten)]
    results: ResultFlags,
    #[command(flatten)]
    training: PositionFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    args.results.check()?;
    let outputs = [
        ("--pgnout", &args.pgnout),
        ("--epdout", &args.epdout),
        ("--report", &args.results.report),
        ("--positions", &args.training.positions),
    ];
    check_distinct(outputs.map(|(flag, path)| (flag, path.as_deref())), &[])?;
    let run = RunFlags { journal: args.journal, ..RunFlags::default() };
    let (context, request) =
        (run.context(), MergeRequest { journals: args.journals, pgn: args.pgnout, epd: args.epdout });
    let mut positions = args.training.open()?;
    let Some(result) = matches::merge(&request, &context, |event| Ok(positions.take(&event)?))? else {
        return Ok(Status::Done);
    };
    positions.finish()?;
    Printer::new(args.results.console(context.progress()), Default::default()).finish(&result, &args.results)?;
    Ok(RunFlags::default().conclude(&result.outcome?))
}

/// `file=NAME`, as `zeitnot match` has it, is taken too.
fn file(text: &str) -> Result<PathBuf, Infallible> {
    Ok(text.strip_prefix("file=").unwrap_or(text).into())
}
