//! Plays a match's rounds, and keeps its score and its files.

use anyhow::Result;
use zeitnot_jobs::Flow;

use super::game_file::{GameFile, GameFileKind};
use super::result::Scorekeeper;
use super::venue::Venue;
use super::{Event, KIND, MatchResult, Request, stored_settings};
use crate::Context;

/// Fails if the games cannot begin. After that there is a result, whose `outcome` says how the match ended.
pub fn play(
    request: &Request,
    context: &Context,
    mut take: impl FnMut(Event<'_>) -> Result<()>,
) -> Result<MatchResult> {
    let mut venue = Venue::prepare(request, context, stored_settings(&context.run)?)?;
    venue.options.growing = Some("/schedule/rounds");
    if request.needs_journal && venue.options.journal.is_none() {
        venue.options.journal = Some(zeitnot_jobs::new_journal(KIND)?);
    }
    let mut runner = venue.open(KIND, &venue.settings)?;
    runner.journal().map_or(Ok(()), |journal| take(Event::JournalOpened(journal)))?;
    // A Slurm task has the request of the process that submitted it, and leaves the output to that one.
    let files = [(GameFileKind::Pgn, &request.run.pgn), (GameFileKind::Epd, &request.run.epd)];
    let files = files.into_iter().filter(|_| !context.run.is_slurm_task());
    let files = files.filter_map(|(kind, file)| Some((kind, file.as_ref()?)));
    let files = files.map(|(kind, file)| GameFile::open(kind, &file.path, file.append, runner.journal()));
    let keeper = Scorekeeper::new(&venue.settings, files.collect::<Result<_, _>>()?, venue.openings.count());
    take(Event::Began(&venue.settings))?;

    let result = keeper.run(|keeper, settings, games| {
        venue.play(&mut runner, (settings, games), &|_, _| Vec::new(), std::convert::identity, |done| {
            // Other shards may share the journal.
            if context.run.shard.is_some_and(|shard| !shard.owns(done.job)) {
                keeper.pass_over(&done);
                return Ok(Flow::Continue);
            }
            let flow = keeper.add(&done, &mut take)?;
            venue.heed(&done, done.result.failure.as_ref()).map(|()| flow)
        })
    });
    Ok(MatchResult { skipped_openings: venue.openings.skipped, ..result })
}
