//! The user's settings, and what there is to choose from.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use rusqlite::OptionalExtension;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_engine::personality::{BUILT_IN, Personality};
use zeitnot_players::Player;
use zeitnot_protocol::{OptionKind, OptionSpec};

use crate::app::App;
use crate::error::{Result, refused, require};
use crate::new_game::NewGame;
use crate::uploads::LARGEST_UPLOAD;

/// Options that the app sets itself, or that make no sense in it.
const MANAGED: [&str; 8] = [
    "Armageddon",
    "Simulate Time",
    "MultiPV",
    "Ponder",
    "nodestime",
    "OwnBook",
    "Fallback to Internal Book",
    "Book Learning",
];
pub const MOST_LINES: u8 = 5;

/// The options of our own engine that the user may set.
static OFFERED: LazyLock<Vec<OptionSpec>> = LazyLock::new(|| {
    let engine = Player::builtin().start().expect("our own engine starts when it is given no options");
    engine.options().iter().filter(|spec| is_offered(spec)).cloned().collect()
});

#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    /// The page knows the names of its themes, boards, pieces and backgrounds.
    theme: String,
    board: String,
    pieces: String,
    background: String,
    coordinates: bool,
    shows_moves: bool,
    explains_illegal_moves: bool,
    shows_thinking: bool,
    sounds: bool,
    premoves: bool,
    /// The user's name in the library's games.
    player: String,
    lines: u8,
    pub rating: u32,
    last_game: Option<NewGame>,
    pub ponders: bool,
    /// A level does not take a person's time over its moves.
    pub replies_at_once: bool,
    pub plays_from_book: bool,
    /// With none, the built-in main lines.
    pub book: Option<i64>,
    /// With none, Zeitnot's own engine.
    pub analyst: Option<String>,
    /// Of Zeitnot's own engine.
    options: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            theme: "system".into(),
            board: "walnut".into(),
            pieces: "classic".into(),
            background: "plain".into(),
            coordinates: true,
            shows_moves: true,
            explains_illegal_moves: true,
            shows_thinking: false,
            sounds: true,
            premoves: true,
            player: String::new(),
            lines: 3,
            rating: 1500,
            last_game: None,
            ponders: false,
            replies_at_once: false,
            plays_from_book: true,
            book: None,
            analyst: None,
            options: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn load(app: &App) -> Result<Settings> {
        let text: Option<String> =
            app.store.db().query_row("SELECT json FROM settings", [], |row| row.get(0)).optional()?;
        Ok(text.map(|text| serde_json::from_str(&text)).transpose()?.unwrap_or_default())
    }

    /// Only how a board looks and sounds, which is all that a pupil is given.
    pub fn looks(self) -> Settings {
        let Settings {
            theme, board, pieces, background, coordinates, shows_moves, explains_illegal_moves, sounds, ..
        } = self;
        Settings {
            theme,
            board,
            pieces,
            background,
            coordinates,
            shows_moves,
            explains_illegal_moves,
            sounds,
            ..Settings::default()
        }
    }

    /// With the user's options. One that it no longer offers is passed over.
    pub fn own_engine(&self) -> Player {
        let offered = self.options.iter().filter(|(name, _)| OFFERED.iter().any(|spec| spec.name == **name));
        offered.fold(Player::builtin(), |player, (name, value)| player.with(name, value))
    }

    /// Whether an engine that was started under `other` is as these settings would have it.
    pub fn starts_engines_like(&self, other: &Settings) -> bool {
        let of = |it: &Settings| (it.ponders, it.plays_from_book, it.book, it.analyst.clone(), it.options.clone());
        of(self) == of(other)
    }
}

/// No option that takes text is offered, since such text is a path.
fn is_offered(spec: &OptionSpec) -> bool {
    !matches!(spec.kind, OptionKind::Text { .. } | OptionKind::Button)
        && !spec.name.starts_with("UCI_")
        && !MANAGED.contains(&spec.name.as_str())
}

pub fn read(app: &Arc<App>, (): ()) -> Result<Settings> {
    Settings::load(app)
}

pub fn write(app: &Arc<App>, settings: Settings) -> Result<()> {
    require((1..=MOST_LINES).contains(&settings.lines), format_args!("the lines are from 1 to {MOST_LINES}"))?;
    if settings.options != Settings::load(app)?.options {
        settings.own_engine().start()?;
    }
    let text = serde_json::to_string(&settings)?;
    app.store.db().execute("INSERT OR REPLACE INTO settings (id, json) VALUES (1, ?)", [text])?;
    Ok(())
}

#[derive(Serialize, TS)]
pub struct Catalogue {
    version: &'static str,
    folder: String,
    largest_upload: u64,
    /// Each one's name and description.
    personalities: Vec<(&'static str, String)>,
    engines: Vec<String>,
    options: Vec<OptionView>,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum OptionView {
    Check { name: String, default: bool },
    Spin { name: String, default: i64, min: i64, max: i64 },
    Combo { name: String, default: String, choices: Vec<String> },
}

pub fn catalogue(app: &Arc<App>, (): ()) -> Result<Catalogue> {
    let view = |OptionSpec { name, kind }| match kind {
        OptionKind::Check { default } => Some(OptionView::Check { name, default }),
        OptionKind::Spin { default, min, max } => Some(OptionView::Spin { name, default, min, max }),
        OptionKind::Combo { default, choices } => Some(OptionView::Combo { name, default, choices }),
        OptionKind::Text { .. } | OptionKind::Button => None,
    };
    let described = |&(name, _): &(&'static str, _)| Ok((name, Personality::find(name).map_err(refused)?.description));
    Ok(Catalogue {
        version: env!("CARGO_PKG_VERSION"),
        folder: app.folder.display().to_string(),
        largest_upload: LARGEST_UPLOAD,
        personalities: BUILT_IN.iter().map(described).collect::<Result<_>>()?,
        engines: app.engines.iter().map(|engine| engine.name.clone()).collect(),
        options: OFFERED.iter().cloned().filter_map(view).collect(),
    })
}
