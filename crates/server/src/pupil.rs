//! The few calls that a pupil's own address may make, each only about that pupil.

use std::sync::Arc;

use crate::app::App;
use crate::error::{Error, Result};
use crate::features::Features;
use crate::settings::Settings;
use crate::train::{self, profiles};

/// The pupil whose address the page was opened with. This is the answer for everyone else.
pub fn nobody(_: &Arc<App>, (): ()) -> Result<Option<i64>> {
    Ok(None)
}

/// `usual` answers the call as it would for the coach.
pub fn answer(
    features: &Features,
    pupil: i64,
    name: &str,
    request: &str,
    usual: impl FnOnce() -> Result<String>,
) -> Result<String> {
    let Features { app, sessions, .. } = features;
    // Read as the call itself will read it, so that the two cannot differ on whom it is about.
    let about = match name {
        "pupil" => return Ok(pupil.to_string()),
        "settings/read" => return Ok(serde_json::to_string(&Settings::load(app)?.looks())?),
        "profiles/list" => return Ok(serde_json::to_string(&[profiles::load(app, pupil)?])?),
        "sets/list" => Some(pupil),
        "profiles/progress" | "homework/own" => serde_json::from_str(request).ok(),
        "train/start" => serde_json::from_str::<train::Plan>(request).ok().map(|plan| plan.profile),
        "train/act" => serde_json::from_str(request).ok().map(|step| sessions.pupil_of(&step)).transpose()?,
        _ => None,
    };
    if about == Some(pupil) { usual() } else { Err(Error::Forbidden) }
}
