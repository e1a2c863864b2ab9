//! Copies of a game or a draft, for another collection or for a file.

use std::sync::Arc;

use serde::Deserialize;
use ts_rs::TS;
use zeitnot_formats::pgn::PgnGame;

use super::drafts::Which;
use crate::app::App;
use crate::error::Result;
use crate::store;
use crate::store::games::Entry;

/// An empty `event` leaves the game's own.
pub fn with_event(app: &App, which: &Which, event: &str) -> Result<PgnGame> {
    let mut game = which.game(app)?;
    if !event.trim().is_empty() {
        game.tags.set("Event", store::checked_name(event)?);
    }
    Ok(game)
}

#[derive(Deserialize, TS)]
pub struct GameCopy {
    id: Which,
    /// Its name; a new one is made if need be.
    collection: String,
    event: String,
}

pub fn copy(app: &Arc<App>, GameCopy { id, collection, event }: GameCopy) -> Result<i64> {
    let entry = Entry::new(with_event(app, &id, &event)?, None);
    let db = app.store.db();
    entry.insert(&db, store::named(&db, "collections", &collection)?)
}
