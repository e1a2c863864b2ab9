//! Finds games by the words in their players' names, event, date and variant.

use std::sync::Arc;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::app::App;
use crate::error::Result;
use crate::store::BATCH;
use crate::store::words::plain;

const PAGE: i64 = 50;
const MOST_WORDS: usize = 16;

#[derive(Deserialize, TS)]
pub struct Filter {
    pub collection: Option<i64>,
    /// A game must have a word that starts with each of these.
    pub text: String,
}

impl Filter {
    /// A query for the ids of the games that pass, as `rowid`, and the value of its `?1`.
    fn ids(&self) -> (&'static str, String) {
        // Only letters and digits get through, so nothing can pose as the search's own syntax.
        let text = plain(&self.text);
        let words = text.split_whitespace();
        let mut terms: Vec<_> = words.take(MOST_WORDS).map(|word| format!("words: \"{word}\"*")).collect();
        terms.extend(self.collection.map(|id| format!("collection: \"{id}\"")));
        match terms.join(" AND ") {
            terms if terms.is_empty() => ("SELECT rowid FROM games WHERE ?1 = ''", terms),
            terms => ("SELECT rowid FROM game_words WHERE game_words MATCH ?1", terms),
        }
    }
}

#[derive(Deserialize, TS)]
pub struct Search {
    filter: Filter,
    /// The last game of the page before.
    before: Option<i64>,
}

#[derive(Serialize, TS)]
pub struct Found {
    total: i64,
    /// The newest first.
    games: Vec<GameRow>,
}

#[derive(Serialize, TS)]
struct GameRow {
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
    /// It was begun here, and can go on.
    is_in_play: bool,
    /// It was played here as an Armageddon, so Black has won it if it is drawn.
    is_armageddon: bool,
}

pub fn search(app: &Arc<App>, Search { filter, before }: Search) -> Result<Found> {
    let (ids, terms) = filter.ids();
    let total = match terms.as_str() {
        "" => app.store.db().query_row("SELECT count(*) FROM games", [], |row| row.get(0))?,
        _ => app.store.db().query_row(&format!("SELECT count(*) FROM ({ids})"), [&terms], |row| row.get(0))?,
    };
    let sql = format!(
        "SELECT id, white, black, white_rating, black_rating, event, date, result, variant, (plies + 1) / 2,
            play IS NOT NULL AND result = '*', play ->> '$.timing.kind' IS 'armageddon'
        FROM games WHERE id IN ({ids} AND rowid < ?2 ORDER BY rowid DESC LIMIT {PAGE}) ORDER BY id DESC"
    );
    let games = app.store.all(&sql, params![terms, before.unwrap_or(i64::MAX)], |row| {
        let (
            id,
            white,
            black,
            white_rating,
            black_rating,
            event,
            date,
            result,
            variant,
            moves,
            is_in_play,
            is_armageddon,
        ) = row.try_into()?;
        Ok(GameRow {
            id,
            white,
            black,
            white_rating,
            black_rating,
            event,
            date,
            result,
            variant,
            moves,
            is_in_play,
            is_armageddon,
        })
    })?;
    Ok(Found { total, games })
}

/// Hands over the id and PGN of each game that passes, the oldest first.
pub fn each_text(app: &App, filter: &Filter, take: impl FnMut(i64, &str) -> Result<()>) -> Result<()> {
    let (ids, terms) = filter.ids();
    let sql = format!(
        "SELECT id, pgn FROM games WHERE id IN ({ids} AND rowid > ?2 ORDER BY rowid LIMIT {BATCH}) ORDER BY id"
    );
    app.store.each_text(&sql, &terms, take)
}
