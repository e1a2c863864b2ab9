//! Changes on the analysis board that are not saved yet. They are kept beside the game, which stays as it is.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{PgnGame, Reader};
use zeitnot_rules::{Color, Variant};

use super::source::{Opened, Source};
use super::study::{Change, edited, is_same};
use super::tree::Tree;
use super::view::{Place, Study};
use crate::app::App;
use crate::board::{Start, fen_within};
use crate::error::{Error, Result, refused, require};
use crate::library::collections::MY_GAMES;
use crate::store::games::{self, Entry};
use zeitnot_coach::numbered;

/// Enough to know a board without names by.
const TITLE_PLIES: usize = 6;

/// What the analysis board shows: a saved game, or its draft if it has one.
struct Shown {
    saved: Opened,
    draft: Option<Draft>,
}

struct Draft {
    id: i64,
    /// The revision of the saved game from which it began.
    base: i64,
    game: PgnGame,
}

impl Shown {
    fn open(app: &App, source: &Source) -> Result<Shown> {
        let saved = source.open(app)?;
        let named = if let Source::Draft { id } = source { Some(id) } else { None };
        let sql = "SELECT id, base, followed, pgn FROM drafts WHERE id = ?1 OR (?1 IS NULL AND game = ?2)";
        let read = |(id, base, followed, pgn): (i64, i64, Option<i64>, String)| -> Result<Draft> {
            let game = games::parse(&pgn)?;
            let game = match &saved.played {
                Some(played) => played.bring_up_to_date(game, followed)?,
                None => game,
            };
            Ok(Draft { id, base, game })
        };
        let draft = app.store.all(sql, params![named, saved.id], |row| row.try_into())?.pop().map(read).transpose()?;
        Ok(Shown { saved, draft })
    }

    /// The same, unless it is no longer what a page saw as `revision`.
    fn open_as_seen(app: &App, source: &Source, revision: i64) -> Result<Shown> {
        let shown = Shown::open(app, source)?;
        let is_empty_board = shown.saved.id.is_none() && shown.draft.is_none();
        if is_empty_board || shown.revision() == revision { Ok(shown) } else { Err(Error::Stale) }
    }

    fn game(&self) -> &PgnGame {
        self.draft.as_ref().map_or(&self.saved.game, |draft| &draft.game)
    }

    /// It follows from the text, as drafts come and go. JavaScript's numbers hold 53 bits.
    fn revision(&self) -> i64 {
        (BuildHasherDefault::<DefaultHasher>::new().hash_one(self.game().to_string()) >> 11) as i64
    }

    fn view(&self, app: &App, path: &[usize]) -> Result<Study> {
        let draft = self.draft.as_ref().map(|draft| draft.id);
        Study::new(app, Place { id: self.saved.id, draft, revision: self.revision() }, self.game(), path)
    }

    /// Makes `game` the draft. One that says no more than the saved game is dropped.
    fn change_to(&mut self, app: &App, game: PgnGame) -> Result<()> {
        let (saved, old) = (&self.saved, self.draft.take());
        let (id, base) = (old.as_ref().map(|draft| draft.id), old.map_or(saved.revision, |draft| draft.base));
        if is_same(&game, &saved.game)? {
            app.store.db().execute("DELETE FROM drafts WHERE id = ?", [id])?;
            return Ok(());
        }
        let followed = saved.played.as_ref().map(|played| played.revision);
        let (values, db) = (params![id, saved.id, base, followed, title(&game), game.to_string()], app.store.db());
        db.execute("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?)", values)?;
        self.draft = Some(Draft { id: db.last_insert_rowid(), base, game });
        Ok(())
    }
}

fn title(game: &PgnGame) -> String {
    let moves: Vec<_> = game.plies().map_while(|ply| ply.played).take(TITLE_PLIES).collect();
    match Color::ALL.map(|color| game.tags.player(color)) {
        [None, None] if moves.is_empty() => "A position".to_owned(),
        [None, None] => numbered(&moves, game.start()),
        [white, black] => format!("{} – {}", white.unwrap_or("?"), black.unwrap_or("?")),
    }
}

pub fn open(app: &Arc<App>, source: Source) -> Result<Study> {
    let _alone = app.editing.lock();
    Shown::open(app, &source)?.view(app, &[])
}

/// Puts a FEN or one game on a new board, and says where that is. The library's games do not change.
pub fn paste(app: &Arc<App>, text: String) -> Result<Source> {
    let is_position = !text.contains('[') && text.split_whitespace().take(2).any(|word| word.matches('/').count() > 2);
    if is_position {
        let start = Start { variant: Variant::Chess.name().into(), fen: Some(fen_within(&text)) };
        return Ok(Source::Fresh { start: Start::of(&start.position()?) });
    }
    let mut games = Reader::new(Input::from_text("the pasted text", text), drop);
    let game = games.next().ok_or_else(|| refused("the text holds no game and no position"))??;
    require(games.next().is_none(), "the text holds several games; paste those in the library")?;
    Tree::of(&game)?;
    let sql = "INSERT INTO drafts (base, title, pgn) VALUES (0, ?, ?) RETURNING id";
    Ok(Source::Draft { id: app.store.one("draft", sql, [title(&game), game.to_string()], |row| row.get(0))? })
}

pub fn edit(app: &Arc<App>, Change { source, revision, at, edit }: Change) -> Result<Study> {
    let _alone = app.editing.lock();
    let mut shown = Shown::open_as_seen(app, &source, revision)?;
    let (game, path) = edited(app, shown.game(), at, edit)?;
    shown.change_to(app, game)?;
    shown.view(app, &path)
}

/// A board as a page saw it, so that nobody saves or discards changes that they have not seen.
#[derive(Deserialize, TS)]
pub struct Seen {
    source: Source,
    revision: i64,
}

pub fn save(app: &Arc<App>, Seen { source, revision }: Seen) -> Result<Study> {
    let _alone = app.editing.lock();
    let shown = Shown::open_as_seen(app, &source, revision)?;
    let (saved, game) = (&shown.saved, shown.game().clone());
    if shown.draft.is_none() && saved.id.is_some() {
        return shown.view(app, &[]);
    }
    // `analysis/edit` has changed the game since. Both versions are somebody's work.
    let is_overtaken = shown.draft.as_ref().is_some_and(|draft| draft.base != saved.revision) && !saved.is_uncopied();
    let id = app.store.at_once(|db| {
        db.execute("DELETE FROM drafts WHERE id = ?", [shown.draft.as_ref().map(|draft| draft.id)])?;
        if is_overtaken { Entry::new(game, None).insert(db, MY_GAMES) } else { saved.save(db, game) }
    })?;
    Shown::open(app, &Source::Saved { id })?.view(app, &[])
}

pub fn discard(app: &Arc<App>, Seen { source, revision }: Seen) -> Result<Study> {
    let _alone = app.editing.lock();
    let mut shown = Shown::open_as_seen(app, &source, revision)?;
    shown.change_to(app, shown.saved.game.clone())?;
    shown.view(app, &[])
}

#[derive(Serialize, TS)]
pub struct DraftRow {
    id: i64,
    /// None for a new board.
    game: Option<i64>,
    title: String,
}

/// The newest first.
pub fn list(app: &Arc<App>, (): ()) -> Result<Vec<DraftRow>> {
    let sql = "SELECT id, game, title FROM drafts ORDER BY id DESC";
    app.store.all(sql, [], |row| Ok(DraftRow { id: row.get(0)?, game: row.get(1)?, title: row.get(2)? }))
}

/// A game of the library by its id, or what the analysis board shows, with its unsaved changes.
#[derive(Deserialize, TS)]
#[serde(untagged)]
pub enum Which {
    Stored(i64),
    Shown(Source),
}

impl Which {
    pub fn game(&self, app: &App) -> Result<PgnGame> {
        match self {
            Which::Stored(id) => games::parse(&games::load(&app.store, *id)?.pgn),
            Which::Shown(source) => Ok(Shown::open(app, source)?.game().clone()),
        }
    }
}
