//! `zeitnot merge`: joins the journals of a run's shards into the result of a single run.

use std::convert::Infallible;
use std::path::PathBuf;

use anyhow::bail;
use zeitnot_arena::contest::{GameFile, GameFileKind, Settings};
use zeitnot_jobs::{Outcome, Runner};

use super::matches::{self, Console, ResultFlags, Scorer};
use crate::exit::Status;
use crate::outputs::check_distinct;
use crate::run_flags::RunFlags;
use zeitnot_workflows::journal::check_notes;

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
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    args.results.check()?;
    let mut runner = Runner::merge(&args.journals)?;
    check_notes(&args.journals, runner.manifest().builds())?;
    let outputs = [("--pgnout", &args.pgnout), ("--epdout", &args.epdout), ("--report", &args.results.report)];
    check_distinct(outputs.map(|(flag, path)| (flag, path.as_deref())), &[])?;
    if let Some(dir) = &args.journal {
        runner.save_as(dir)?;
    }
    let outcome = match runner.manifest().kind() {
        matches::KIND => merge_match(&mut runner, &args)?,
        _ if args.journal.is_some() => return Ok(Status::Done),
        kind => {
            bail!("these are journals of `zeitnot {kind}`: join them with --journal DIR, then run that command on DIR")
        }
    };
    Ok(RunFlags::default().conclude(&outcome))
}

fn merge_match(runner: &mut Runner, args: &Args) -> anyhow::Result<Outcome> {
    let settings: Settings = runner.manifest().settings()?;
    let files = [(GameFileKind::Pgn, &args.pgnout), (GameFileKind::Epd, &args.epdout)];
    let files = files.into_iter().filter_map(|(kind, path)| Some(GameFile::complete(kind, path.as_ref()?)));
    let console = Console { progress: runner.progress(), quiet: args.results.json };
    let mut scorer = Scorer::new(&settings, &console, files.collect::<Result<_, _>>()?);
    let outcome = runner.run(
        settings.games(),
        || Ok(()),
        |(), _| unreachable!("a merge does no job"),
        |done| scorer.take(&done),
    )?;
    scorer.finish(Some(&outcome), &args.results)?;
    Ok(outcome)
}

/// `file=NAME`, as `zeitnot match` has it, is taken too.
fn file(text: &str) -> Result<PathBuf, Infallible> {
    Ok(text.strip_prefix("file=").unwrap_or(text).into())
}
