//! Joins the journals of a run's shards into the result of a single run.

use std::path::PathBuf;

use anyhow::{Result, bail};
use zeitnot_arena::tournament::Settings;
use zeitnot_jobs::Runner;

use super::game_file::{GameFile, GameFileKind};
use super::result::Scorekeeper;
use super::{Event, KIND, MatchResult};
use crate::{Context, journal};

pub struct MergeRequest {
    pub journals: Vec<PathBuf>,
    /// Gets each game that it lacks.
    pub pgn: Option<PathBuf>,
    /// Gets each game's last position that it lacks.
    pub epd: Option<PathBuf>,
}

/// Also copies all the results into the context's journal. For any job but a match that is all, and there is no result.
pub fn merge(
    request: &MergeRequest,
    context: &Context,
    mut take: impl FnMut(Event<'_>) -> Result<()>,
) -> Result<Option<MatchResult>> {
    let mut runner = Runner::merge(&request.journals)?;
    journal::check_notes(&request.journals, runner.manifest().builds())?;
    if let Some(dir) = &context.run.journal {
        runner.save_as(dir)?;
    }
    let settings: Settings = match runner.manifest().kind() {
        KIND => runner.manifest().settings()?,
        _ if context.run.journal.is_some() => return Ok(None),
        kind => {
            bail!("these are journals of `zeitnot {kind}`: join them with --journal DIR, then run that command on DIR")
        }
    };
    let files = [(GameFileKind::Pgn, &request.pgn), (GameFileKind::Epd, &request.epd)];
    let files = files.into_iter().filter_map(|(kind, path)| Some(GameFile::complete(kind, path.as_ref()?)));
    let keeper = Scorekeeper::new(&settings, files.collect::<Result<_, _>>()?, None);
    let mut result = keeper.run(|keeper, _, games| {
        runner.run(
            games,
            || Ok(()),
            |(), _| unreachable!("a merge does no job"),
            |done| {
                context.check_cancelled()?;
                keeper.add(&done, &mut take)
            },
        )
    });
    result.outcome = Ok(result.outcome?);
    Ok(Some(result))
}
