//! Tunes an engine's options by games against itself. Each iteration is a round of jobs.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use zeitnot_arena::tournament::{EngineFailure, FinishedGame, Settings};
use zeitnot_arena::tuning::{Parameter, Spsa, Tuning};
use zeitnot_formats::Problem;
use zeitnot_jobs::{Flow, Options, Outcome};
use zeitnot_protocol::OptionSpec;
use zeitnot_stats::GameResult;

use super::Request;
use super::venue::Venue;
use crate::{Context, UsageError};

const KIND: &str = "tune";
/// Without openings of the user's, the games would all be alike.
const INVENTED_PLIES: usize = 8;

pub struct TuneRequest {
    /// Its settings have one engine, and their schedule does not count.
    pub games: Request,
    pub spsa: Spsa,
    /// Where the options were read from.
    pub file: PathBuf,
}

pub struct TuneResult {
    /// An error here cut the run short. The iterations before it stand.
    pub outcome: Result<Outcome>,
    pub tuning: Tuning,
    /// The conditions of the games, each with its label, for a report.
    pub facts: Vec<(&'static str, String)>,
    /// Of their file, which could not be used.
    pub skipped_openings: u64,
}

/// What a journal is held to. These names may not change.
#[derive(Serialize, Deserialize)]
struct Stored {
    games: Settings,
    spsa: Spsa,
}

/// All that a journal keeps of a game, as a run may have millions.
#[derive(Serialize, Deserialize)]
struct Kept {
    result: GameResult,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    failure: Option<EngineFailure>,
}

/// The games' settings that the journal was started with, if it is a tuning run's and has been started.
pub fn stored_tuning(options: &Options) -> Result<Option<Settings>> {
    let manifest = options.stored()?.filter(|manifest| manifest.kind() == KIND);
    Ok(manifest.map(|manifest| manifest.settings::<Stored>()).transpose()?.map(|stored| stored.games))
}

/// Fails if the games cannot begin. `show` is told of each iteration.
pub fn tune(request: TuneRequest, context: &Context, mut show: impl FnMut(&Tuning)) -> Result<TuneResult> {
    let TuneRequest { mut games, spsa, file } = request;
    ensure!(games.settings.engines.len() == 1, UsageError("name the one engine to tune, with -engine cmd=PATH".into()));
    games.settings = against_itself(games.settings, spsa.iterations.saturating_mul(spsa.pairs));
    let venue = Venue::prepare(&games, context, stored_tuning(&context.run)?)?;
    for parameter in &spsa.parameters {
        let at_line = |cause| Problem::at_line(&file.display().to_string(), parameter.line, cause);
        check_offered(parameter, &venue.offered[0]).map_err(at_line)?;
    }
    let mut runner = venue.open(KIND, &Stored { games: venue.settings.clone(), spsa: spsa.clone() })?;

    let (mut tuning, mut outcome) = (spsa.start(), Ok(Outcome::Complete));
    while tuning.iterations < spsa.iterations && matches!(outcome, Ok(Outcome::Complete)) {
        let (first, mut leads) = (tuning.games, vec![0; spsa.pairs as usize]);
        let round = (&venue.settings, first..first + 2 * spsa.pairs);
        let keep = |FinishedGame { result, failure, .. }| Kept { result, failure };
        outcome =
            venue.play(&mut runner, round, &|game, engine| spsa.options(&tuning, game / 2, engine), keep, |done| {
                let whites = i32::from(done.result.result == GameResult::WhiteWins)
                    - i32::from(done.result.result == GameResult::BlackWins);
                let is_white = venue.settings.schedule.pairing(done.job).white == 0;
                leads[(done.job - first) as usize / 2] += if is_white { whites } else { -whites };
                venue.heed(&done, done.result.failure.as_ref()).map(|()| Flow::Continue)
            });
        if matches!(outcome, Ok(Outcome::Complete)) {
            spsa.step(&mut tuning, &leads);
            show(&tuning);
        }
    }
    Ok(TuneResult { outcome, tuning, facts: facts(&venue.settings), skipped_openings: venue.openings.skipped })
}

fn against_itself(mut settings: Settings, pairs: u64) -> Settings {
    settings.engines.extend_from_within(..);
    settings.schedule = Settings::new(settings.engines.clone(), pairs).schedule;
    if settings.openings.is_none() {
        settings.invented_plies = INVENTED_PLIES;
    }
    settings
}

/// The engine must take both ends of the option's range, and any fraction if it is a float.
fn check_offered(parameter: &Parameter, offered: &[OptionSpec]) -> Result<(), zeitnot_protocol::EngineError> {
    let spec = OptionSpec::find(offered, &parameter.name)?;
    let inner = parameter.min + (parameter.max - parameter.min) / std::f64::consts::PI;
    let values = [parameter.min, parameter.max, inner].map(|value| parameter.settable(value, 0.0));
    values.iter().try_for_each(|value| spec.parse(&value.to_string()).map(drop))
}

fn facts(settings: &Settings) -> Vec<(&'static str, String)> {
    let openings = settings.openings_name().unwrap_or_else(|| "made up".into());
    let (engine, limit) = (settings.engines[0].name.clone(), settings.limit_label(0));
    vec![("Engine", engine), ("Limit", limit), ("Openings", openings), ("Seed", settings.seed.to_string())]
}
