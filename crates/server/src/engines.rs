//! Starts the engines that the app may use. A request names one; only the user's own flags and files say what it runs.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_engine::Builtin;
use zeitnot_engine::personality::Personality;
use zeitnot_protocol::child::{Deadlines, Launch};
use zeitnot_protocol::{Control, Decision, Engine, EngineError, Identity, Limits, OptionSpec, Progress};
use zeitnot_rules::{Game, Outcome, Variant};

use crate::app::App;
use crate::error::{Result, refused, require};
use crate::library::books;
use crate::settings::Settings;

pub const DEFAULT_PERSONALITY: &str = "default";
/// A deep search can be silent for long, and the user can stop it at any time.
const PATIENCE: Duration = Duration::from_secs(24 * 60 * 60);

/// An engine that the user has registered.
pub struct OutsideEngine {
    pub name: String,
    pub launch: Launch,
    pub options: Vec<(String, String)>,
}

impl OutsideEngine {
    pub fn start(&self) -> Result<Box<dyn Engine>, EngineError> {
        let deadlines = Deadlines { silence: PATIENCE, ..Deadlines::default() };
        let mut engine = Launch { deadlines, ..self.launch.clone() }.start()?;
        self.options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
        Ok(engine)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Opponent {
    /// With no level, at full strength.
    Zeitnot {
        personality: String,
        level: Option<u32>,
    },
    Outside {
        name: String,
    },
}

impl Opponent {
    pub fn strongest() -> Opponent {
        Opponent::Zeitnot { personality: DEFAULT_PERSONALITY.to_owned(), level: None }
    }

    pub fn name(&self) -> String {
        match self {
            Opponent::Outside { name } => name.clone(),
            Opponent::Zeitnot { personality, level } => {
                let manner = (personality != DEFAULT_PERSONALITY).then(|| format!(" ({personality})"));
                let level = level.map(|level| format!(" {level}"));
                format!("Zeitnot{}{}", level.unwrap_or_default(), manner.unwrap_or_default())
            }
        }
    }

    /// With none of the user's settings.
    pub fn start_plain(&self, app: &App) -> Result<Box<dyn Engine>> {
        let (personality, level) = match self {
            Opponent::Outside { name } => return Ok(registered(app, name)?.start()?),
            Opponent::Zeitnot { personality, level } => (personality, level),
        };
        // The option would take any other name for a path.
        require(Personality::text_of(personality).is_some(), "there is no such personality")?;
        let mut engine = Box::new(Builtin::new());
        engine.set_option("Personality", personality)?;
        if let Some(level) = level {
            engine.set_option("UCI_LimitStrength", "true")?;
            engine.set_option("UCI_Elo", &level.to_string())?;
        }
        Ok(engine)
    }

    /// Ready to play a game as the settings say.
    pub fn start(&self, app: &App, settings: &Settings, variant: Variant) -> Result<Box<dyn Engine>> {
        let mut engine = self.start_plain(app)?;
        if let Opponent::Zeitnot { .. } = self {
            settings.apply(&mut *engine)?;
            if settings.plays_from_book {
                engine.set_option("Fallback to Internal Book", "true")?;
                if let Some(path) = settings.book.and_then(|id| books::file(app, id).ok()) {
                    engine.set_option("OwnBook", "true")?;
                    engine.set_option("Book File", &path.to_string_lossy())?;
                }
            }
        }
        offer(&mut *engine, "Ponder", &settings.ponders.to_string())?;
        engine.new_game(variant)?;
        Ok(engine)
    }
}

pub fn registered<'a>(app: &'a App, name: &str) -> Result<&'a OutsideEngine> {
    let found = app.engines.iter().find(|engine| engine.name == name);
    found.ok_or_else(|| refused(format_args!("the engine \"{name}\" is not registered; see `zeitnot gui --help`")))
}

/// The engine that the settings choose for analysis. Ours stands in where that one cannot play the variant.
pub fn analyst(app: &App, settings: &Settings, variant: Variant) -> Result<Box<dyn Engine>> {
    let ready = |mut engine: Box<dyn Engine>| {
        offer(&mut *engine, "UCI_AnalyseMode", "true")?;
        engine.new_game(variant).map(|()| engine)
    };
    if let Some(outside) = settings.analyst.as_ref().and_then(|name| registered(app, name).ok()) {
        match ready(outside.start()?) {
            Err(EngineError::UnsupportedVariant(_)) => {}
            started => return Ok(started?),
        }
    }
    let mut engine = Box::new(Builtin::new());
    settings.apply(&mut *engine)?;
    Ok(ready(engine)?)
}

/// Sets an option, if the engine has it.
pub fn offer(engine: &mut dyn Engine, name: &str, value: &str) -> Result<(), EngineError> {
    if OptionSpec::find(engine.options(), name).is_ok() { engine.set_option(name, value) } else { Ok(()) }
}

/// A search whose progress nobody follows.
pub fn consult(engine: &mut dyn Engine, game: &Game, limits: &Limits) -> Result<Decision> {
    Ok(engine.search(game, limits, &Control::default(), &mut |_| {})?)
}

/// An engine that shows each game that it is about to search.
pub struct Observed<F> {
    pub engine: Box<dyn Engine>,
    pub observer: F,
}

impl<F: FnMut(&Game) + Send> Engine for Observed<F> {
    fn identity(&self) -> &Identity {
        self.engine.identity()
    }

    fn options(&self) -> &[OptionSpec] {
        self.engine.options()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        self.engine.set_option(name, value)
    }

    fn new_game(&mut self, variant: Variant) -> Result<(), EngineError> {
        self.engine.new_game(variant)
    }

    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, EngineError> {
        (self.observer)(game);
        self.engine.search(game, limits, control, progress)
    }

    fn game_over(&mut self, game: &Game, outcome: Outcome, reason: &str) {
        self.engine.game_over(game, outcome, reason);
    }
}
