//! A match or tournament as values: its [`Settings`], each [`FinishedGame`], and the [`Standings`] that those make.

mod check;
mod draw;
mod export;
mod finished_game;
mod live_game;
mod prior_results;
mod repeats;
mod run_settings;
mod settings;
mod standings;
mod swiss;

pub use draw::{Placing, Placings, Tie};
pub use finished_game::{EngineFailure, FinishedGame};
pub use live_game::{LiveGame, LiveSide};
pub use prior_results::PriorResults;
pub use run_settings::{Inspection, OutputFile, RunSettings};
pub use settings::{
    BookFormat, CommentField, Dialect, Entrant, Notation, OpeningOrder, OpeningSettings, PgnStyle, Profile, Settings,
    TableSettings, TableUse,
};
pub use standings::{Forfeits, Standings, Summary};
