//! The library's opening books: building one from games, looking a position up, and changing a move.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_formats::size_text;
use zeitnot_lookup::Book;
use zeitnot_lookup::book::{self, Builder, Form, MOST_POSITIONS, Results, Standing};
use zeitnot_workflows::book::Whose;

use super::filter::Filter;
use super::search;
use crate::app::App;
use crate::board::{GameSoFar, read_move, san, uci};
use crate::error::{Error, Result, refused, require};
use crate::settings::Settings;
use crate::store::checked_name;
use crate::uploads::Upload;

/// Well inside what SQLite can hold in one value.
const LARGEST_BOOK: u64 = 512 << 20;

#[derive(Serialize, TS)]
pub struct BookRow {
    id: i64,
    name: String,
}

pub fn list(app: &Arc<App>, (): ()) -> Result<Vec<BookRow>> {
    app.store
        .all("SELECT id, name FROM books ORDER BY id", [], |row| Ok(BookRow { id: row.get(0)?, name: row.get(1)? }))
}

#[derive(Deserialize, TS)]
pub struct NewBook {
    name: String,
    filter: Filter,
    plies: usize,
    /// A position is kept if this many games reached it.
    least_games: u64,
    /// Take only the moves of the filter's player and colour.
    #[ts(optional)]
    one_side: Option<bool>,
}

pub fn build(app: &Arc<App>, NewBook { name, filter, plies, least_games, one_side }: NewBook) -> Result<i64> {
    checked_name(&name)?;
    let mut builder = Builder::new(Form::Native, MOST_POSITIONS);
    let criteria = one_side.unwrap_or(false).then(|| filter.criteria()).transpose()?.unwrap_or_default();
    let whose = Whose { player: criteria.player, colour: criteria.colour };
    search::each_game(app, &filter, |_, game| {
        if game.start().variant().is_standard() {
            whose.add(&mut builder, &game, plies, game.tags.outcome());
        }
        Ok(())
    })?;
    let rule = book::Filter { least_results: least_games, keeps_unknown: least_games <= 1, ..book::Filter::default() };
    require(builder.kept(&rule) > 0, "no position comes up in enough of these games of standard chess")?;
    let mut bytes = Vec::new();
    builder.write(&rule, &mut bytes)?;
    require(bytes.len() as u64 <= LARGEST_BOOK, format_args!("a book may have at most {}", size_text(LARGEST_BOOK)))?;
    insert(app, &name, &bytes)
}

/// A file in any form that [`Book`] reads.
pub fn import(app: &Arc<App>, upload: Upload) -> Result<i64> {
    let bytes = fs::read(upload.unpack(&app.uploads, LARGEST_BOOK)?)?;
    Book::from_reader(&upload.name, bytes.as_slice())?;
    insert(app, &upload.name, &bytes)
}

fn insert(app: &App, name: &str, bytes: &[u8]) -> Result<i64> {
    let db = app.store.db();
    db.execute("INSERT INTO books (name, bytes) VALUES (?, ?)", params![checked_name(name)?, bytes])?;
    Ok(db.last_insert_rowid())
}

pub fn delete(app: &Arc<App>, id: i64) -> Result<()> {
    app.store.db().execute("DELETE FROM books WHERE id = ?", [id])?;
    forget(app);
    Ok(())
}

/// Drops the copies of books that are kept outside the library.
pub fn forget(app: &App) {
    *app.last_book.lock() = None;
    let _ = fs::remove_dir_all(folder(app));
}

pub fn bytes(app: &App, id: i64) -> Result<Vec<u8>> {
    app.store.one("book", "SELECT bytes FROM books WHERE id = ?", [id], |row| row.get(0))
}

fn folder(app: &App) -> PathBuf {
    app.uploads.scratch.join("books")
}

/// A copy that an engine can open.
pub fn file(app: &App, id: i64) -> Result<PathBuf> {
    let path = folder(app).join(id.to_string());
    if !path.exists() {
        fs::create_dir_all(folder(app))?;
        zeitnot_formats::replace_file(&path, bytes(app, id)?)?;
    }
    Ok(path)
}

#[derive(Serialize, TS)]
pub struct BookMoveView {
    uci: String,
    san: String,
    /// How often it is chosen, from 0 to 100.
    percent: f64,
    /// White's wins, draws and Black's wins.
    results: Option<[u32; 3]>,
    /// In a Polyglot book, which has these in place of results.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    weight: Option<u64>,
}

/// From the book that the settings choose.
pub fn moves(app: &Arc<App>, so_far: GameSoFar) -> Result<Vec<BookMoveView>> {
    let (game, chosen) = (so_far.game()?, chosen(app)?);
    let offers = chosen.as_deref().unwrap_or_else(|| Book::main_lines()).moves(&game);
    let is_polyglot = chosen.as_ref().is_some_and(|book| book.form() == Form::Polyglot);
    let total = offers.iter().map(|offer| offer.weight).sum::<u64>().max(1) as f64;
    let views = offers.iter().map(|offer| BookMoveView {
        uci: uci(offer.played, game.position()),
        san: san(offer.played, game.position()),
        percent: 100.0 * offer.weight as f64 / total,
        results: offer.results.filter(|it| it.total() > 0).map(|it| [it.white_wins, it.draws, it.black_wins]),
        weight: is_polyglot.then_some(offer.weight),
    });
    Ok(views.collect())
}

#[derive(Deserialize, TS)]
pub struct BookEdit {
    game: GameSoFar,
    /// A move in that game's last position.
    text: String,
    change: BookChange,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum BookChange {
    /// With no results, or with the least weight. A move that is there stays as it is.
    Add,
    Remove,
    /// White's wins, draws and Black's wins.
    Results {
        results: [u32; 3],
    },
    Weight {
        weight: u16,
    },
}

/// Changes the book that the settings choose.
pub fn edit(app: &Arc<App>, BookEdit { game, text, change }: BookEdit) -> Result<()> {
    let (_alone, game) = (app.editing.lock(), game.game()?);
    let own = Settings::load(app)?.book.zip(chosen(app)?);
    let (id, book) = own.ok_or_else(|| refused("the main lines cannot be changed; build a book in the library"))?;
    let played = read_move(&text, game.position())?;
    let standing = match change {
        BookChange::Add if book.moves(&game).iter().any(|offer| offer.played == played) => return Ok(()),
        BookChange::Add if book.form() == Form::Polyglot => Standing::Weight(1),
        BookChange::Add => Standing::Results(Results::default()),
        BookChange::Remove => Standing::Absent,
        BookChange::Results { results: [white_wins, draws, black_wins] } => {
            Standing::Results(Results { white_wins, draws, black_wins })
        }
        BookChange::Weight { weight } => Standing::Weight(weight),
    };
    let bytes = book.edited(&game, played, standing).map_err(refused)?;
    app.store.db().execute("UPDATE books SET bytes = ? WHERE id = ?", params![bytes, id])?;
    forget(app);
    Ok(())
}

fn chosen(app: &App) -> Result<Option<Arc<Book>>> {
    let Some(id) = Settings::load(app)?.book else { return Ok(None) };
    let mut last = app.last_book.lock();
    if last.as_ref().is_none_or(|(known, _)| *known != id) {
        *last = match bytes(app, id) {
            Err(Error::Missing(_)) => None,
            bytes => Some((id, Arc::new(Book::from_reader("the book", bytes?.as_slice())?))),
        };
    }
    Ok(last.as_ref().map(|(_, book)| book.clone()))
}
