//! Lists the games that pass a filter, a page at a time or all in turn.

use std::sync::Arc;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_formats::pgn::{PgnGame, Repeats};

use super::filter::{Counting, Filter};
use crate::app::App;
use crate::error::Result;
use crate::store::{BATCH, games};

const PAGE: usize = 50;

#[derive(Deserialize, TS)]
pub struct Search {
    filter: Filter,
    /// The last game of the page before.
    before: Option<i64>,
}

#[derive(Serialize, TS)]
pub struct Found {
    total: usize,
    /// The newest first.
    games: Vec<GameRow>,
}

#[derive(Serialize, TS)]
pub struct GameRow {
    id: i64,
    white: String,
    black: String,
    white_rating: Option<u32>,
    black_rating: Option<u32>,
    event: String,
    date: String,
    result: String,
    variant: String,
    moves: u32,
    /// Its code and its name, or nothing.
    opening: String,
    /// At which it has the position or the material that was asked for, or else 0.
    ply: usize,
    /// It was begun here, and can go on.
    is_in_play: bool,
    /// It was played here as an Armageddon, so Black has won it if it is drawn.
    is_armageddon: bool,
}

/// For ids, each with its ply. A game that has gone meanwhile is left out.
pub(super) fn rows(app: &App, hits: impl Iterator<Item = (i64, usize)>) -> Result<Vec<GameRow>> {
    let sql = "SELECT id, g.white, g.black, g.white_rating, g.black_rating, event, g.date, g.result, g.variant,
            (plies + 1) / 2, coalesce(opening, ''), ?2, play IS NOT NULL AND g.result = '*', play ->> '$.timing.kind' IS 'armageddon'
        FROM games g LEFT JOIN game_index ON game = id WHERE id = ?1";
    let row = |row: &rusqlite::Row| {
        Ok(GameRow {
            id: row.get(0)?,
            white: row.get(1)?,
            black: row.get(2)?,
            white_rating: row.get(3)?,
            black_rating: row.get(4)?,
            event: row.get(5)?,
            date: row.get(6)?,
            result: row.get(7)?,
            variant: row.get(8)?,
            moves: row.get(9)?,
            opening: row.get(10)?,
            ply: row.get(11)?,
            is_in_play: row.get(12)?,
            is_armageddon: row.get(13)?,
        })
    };
    hits.filter_map(|(id, ply)| app.store.all(sql, params![id, ply], row).map(|mut it| it.pop()).transpose()).collect()
}

pub fn search(app: &Arc<App>, Search { filter, before }: Search) -> Result<Found> {
    let (criteria, before) = (filter.criteria()?, before.unwrap_or(i64::MAX));
    if !criteria.is_empty() {
        let mut hits = Vec::new();
        filter.find(app, &criteria, Counting::Everything, |hit| hits.push((hit.id, hit.ply)))?;
        let page = hits[..hits.partition_point(|hit| hit.0 < before)].iter().rev().take(PAGE);
        return Ok(Found { total: hits.len(), games: rows(app, page.copied())? });
    }
    // SQLite answers this alone, and so need not wait for a large library's index to be read.
    let (ids, terms) = filter.ids();
    let total = match terms.as_str() {
        "" => app.store.db().query_row("SELECT count(*) FROM games", [], |row| row.get(0))?,
        _ => app.store.db().query_row(&format!("SELECT count(*) FROM ({ids})"), [&terms], |row| row.get(0))?,
    };
    let sql = format!("{ids} AND rowid < ?2 ORDER BY rowid DESC LIMIT {PAGE}");
    let page = app.store.all(&sql, params![terms, before], |row| Ok((row.get(0)?, 0)))?;
    Ok(Found { total, games: rows(app, page.into_iter())? })
}

/// Hands over the id, collection and PGN of each game that passes, the oldest first.
pub fn each_text(
    app: &App,
    filter: &Filter,
    counting: Counting,
    mut take: impl FnMut(i64, i64, &str) -> Result<()>,
) -> Result<()> {
    let (criteria, mut ids) = (filter.criteria()?, Vec::new());
    if criteria.is_empty() && counting == Counting::Everything {
        // A damaged game is in no index, and is still the user's to save.
        let (sql, terms) = filter.ids();
        ids = app.store.all(&format!("{sql} ORDER BY rowid"), [terms], |row| row.get(0))?;
    } else {
        filter.find(app, &criteria, counting, |hit| ids.push(hit.id))?;
    }
    for batch in ids.chunks(BATCH) {
        let sql = "SELECT id, collection, pgn FROM games WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id";
        let games: Vec<(i64, i64, String)> =
            app.store.all(sql, [serde_json::to_string(batch)?], |row| row.try_into())?;
        games.iter().try_for_each(|(id, collection, text)| take(*id, *collection, text))?;
    }
    Ok(())
}

/// Each game that passes, once, though it may be in several collections or have an analysis copy.
pub fn each_game(app: &App, filter: &Filter, mut take: impl FnMut(i64, PgnGame) -> Result<()>) -> Result<()> {
    let (mut repeats, mut last_collection) = (Repeats::default(), 0);
    each_text(app, filter, Counting::Games, |id, collection, text| {
        if std::mem::replace(&mut last_collection, collection) != collection {
            repeats.start_file();
        }
        let game = games::parse(text)?;
        if repeats.is_repeat(&game) { Ok(()) } else { take(id, game) }
    })
}

/// The names of those who have the most games.
pub fn players(app: &Arc<App>, (): ()) -> Result<Vec<String>> {
    Ok(app.index.current(&app.store)?.busiest_players(PAGE))
}
