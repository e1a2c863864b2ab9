//! The players that the app may use. A request names one; only the user's own flags and files say what it runs.

use std::time::Duration;

use zeitnot_engine::personality::Personality;
use zeitnot_players::{Player, Start, offer};
use zeitnot_protocol::child::Deadlines;
use zeitnot_protocol::{Engine, EngineError};
use zeitnot_rules::Variant;
use zeitnot_workflows::Analyst;

use crate::app::App;
use crate::error::{Result, refused, require};
use crate::library::books;
use crate::opponent::Opponent;
use crate::settings::Settings;

/// A deep search can be silent for long, and the user can stop it at any time.
const PATIENCE: Duration = Duration::from_secs(24 * 60 * 60);

pub fn registered(app: &App, name: &str) -> Result<Player> {
    let found = app.engines.iter().find(|engine| engine.name == name).map(|engine| engine.player.clone());
    found.ok_or_else(|| refused(format_args!("the engine \"{name}\" is not registered; see `zeitnot gui --help`")))
}

/// With none of the user's settings.
pub fn player(app: &App, opponent: &Opponent) -> Result<Player> {
    let (personality, level) = match opponent {
        Opponent::Outside { name } => return registered(app, name),
        Opponent::Sparring { level, pool, .. } => {
            return Ok(Player::builtin().at_level(*level).with("Rating Pool", pool));
        }
        Opponent::Zeitnot { personality, level } => (personality, level),
    };
    // The option would take any other name for a path.
    require(Personality::text_of(personality).is_some(), "there is no such personality")?;
    let player = Player::builtin().with("Personality", personality);
    Ok(level.iter().fold(player, |player, &level| player.at_level(level)))
}

/// Ready for a game, with none of the user's settings.
pub fn start_plain(app: &App, opponent: &Opponent, variant: Variant) -> Result<Box<dyn Engine>> {
    let mut engine = start(&player(app, opponent)?)?;
    engine.new_game(variant)?;
    Ok(engine)
}

/// Ready to play a game as the settings say.
pub fn start_opponent(
    app: &App,
    opponent: &Opponent,
    settings: &Settings,
    variant: Variant,
) -> Result<Box<dyn Engine>> {
    let mut player = player(app, opponent)?;
    if let Opponent::Zeitnot { level, .. } = opponent {
        player.options.extend(settings.own_engine().options);
        if settings.plays_from_book {
            // A level knows the openings of people with its rating, which the main lines would hide.
            player = player.with("Fallback to Internal Book", level.is_none());
            if let Some(path) = settings.book.and_then(|id| books::file(app, id).ok()) {
                player = player.with("OwnBook", true).with("Book File", path.display());
            }
        }
    }
    let mut engine = start(&player)?;
    offer(&mut *engine, "Ponder", &settings.ponders.to_string())?;
    engine.new_game(variant)?;
    Ok(engine)
}

fn start(player: &Player) -> Result<Box<dyn Engine>, EngineError> {
    let start = Start { deadlines: Deadlines { silence: PATIENCE, ..Deadlines::default() }, ..Start::default() };
    player.start_as(&start).map_err(|failure| failure.error)
}

/// Who analyses as the settings say, and its engine, ready for the variant. Ours stands in for one that cannot play it.
pub fn analyst(app: &App, settings: &Settings, variant: Variant) -> Result<(Analyst, Box<dyn Engine>)> {
    let ready = |player| {
        let analyst = Analyst { player, silence: PATIENCE };
        let mut engine = analyst.start()?;
        engine.new_game(variant).map(|()| (analyst, engine))
    };
    match settings.analyst.as_ref().and_then(|name| registered(app, name).ok()).map(ready) {
        None | Some(Err(EngineError::UnsupportedVariant(_))) => Ok(ready(settings.own_engine())?),
        Some(started) => Ok(started?),
    }
}
