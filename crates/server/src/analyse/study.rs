//! Opens a game as it is saved, and saves an edit at once. The page explores in `drafts` instead.

use std::sync::Arc;

use serde::Deserialize;
use ts_rs::TS;
use zeitnot_formats::pgn::PgnGame;

use super::edit::{Edit, apply};
use super::source::{Opened, Source};
use super::tree::Tree;
use super::view::{Place, Study};
use crate::app::App;
use crate::error::{Error, Result};
use crate::store::games;

#[derive(Deserialize, TS)]
pub struct Change {
    pub(super) source: Source,
    pub(super) revision: i64,
    /// The node that the edit is about.
    pub(super) at: usize,
    pub(super) edit: Edit,
}

pub fn open(app: &Arc<App>, source: Source) -> Result<Study> {
    view(app, &source.open(app)?, &[])
}

pub fn edit(app: &Arc<App>, Change { source, revision, at, edit }: Change) -> Result<Study> {
    let _alone = app.editing.lock();
    let opened = source.open(app)?;
    if opened.revision != revision && !opened.is_uncopied() {
        return Err(Error::Stale);
    }
    let (game, path) = edited(app, &opened.game, at, edit)?;
    if is_same(&game, &opened.game)? {
        return view(app, &opened, &path);
    }
    let id = app.store.at_once(|db| opened.save(db, game))?;
    view(app, &Opened::load(app, id)?, &path)
}

fn view(app: &App, opened: &Opened, path: &[usize]) -> Result<Study> {
    Study::new(app, Place { id: opened.id, draft: None, revision: opened.revision }, &opened.game, path)
}

/// The game after an edit, and the path to the node to show.
pub(super) fn edited(app: &App, game: &PgnGame, at: usize, edit: Edit) -> Result<(PgnGame, Vec<usize>)> {
    let (game, path) = apply(app, game.clone(), at, edit)?;
    // What is stored must open again, whatever its depth and size.
    let game = games::parse(&game.to_string())?;
    Tree::of(&game)?;
    Ok((game, path))
}

/// But for how the same moves and notes are written.
pub(super) fn is_same(one: &PgnGame, other: &PgnGame) -> Result<bool> {
    let text = |game: &PgnGame| Tree::of(game).map(|tree| tree.to_pgn(&game.tags).to_string());
    Ok(text(one)? == text(other)?)
}
