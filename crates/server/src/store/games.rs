//! Reading and writing one stored game.

use rusqlite::{Connection, ToSql, Transaction};
use zeitnot_coach::find;
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{GameId, PgnGame, Reader};
use zeitnot_rules::Color;

use super::words::words;
use super::{Store, index};
use crate::error::{Error, Result, refused};

const COLUMNS: &str =
    "white, black, white_rating, black_rating, event, date, result, variant, plies, play, pgn, words, identity";
const VALUES: &str = "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?";

/// A game, ready to be written.
pub struct Entry {
    game: PgnGame,
    text: String,
    play: Option<String>,
    indexed: find::Entry,
    pub identity: GameId,
}

impl Entry {
    pub fn new(game: PgnGame, play: Option<String>) -> Entry {
        Entry { text: game.to_string(), identity: GameId::of(&game), indexed: find::Entry::of(&game), game, play }
    }

    pub fn insert(&self, db: &Connection, collection: i64) -> Result<i64> {
        all_or_nothing(db, || {
            self.execute(
                db,
                &format!("INSERT INTO games ({COLUMNS}, collection) VALUES ({VALUES}, ?)"),
                &[collection],
            )?;
            let id = db.last_insert_rowid();
            index::add(db, id, &self.indexed).map(|()| id)
        })
    }

    /// Replaces that revision of a game with the next.
    pub fn replace(&self, db: &Connection, id: i64, revision: i64) -> Result<()> {
        let sql =
            format!("UPDATE games SET ({COLUMNS}) = ({VALUES}), revision = revision + 1 WHERE id = ? AND revision = ?");
        all_or_nothing(db, || match self.execute(db, &sql, &[id, revision])? {
            1 => index::remove(db, id).and_then(|()| index::add(db, id, &self.indexed)),
            _ => Err(Error::Stale),
        })
    }

    fn execute(&self, db: &Connection, sql: &str, keys: &[i64]) -> Result<usize> {
        let tags = &self.game.tags;
        let [white, black] = Color::ALL.map(|color| tags.player(color).unwrap_or_default());
        let [white_rating, black_rating] = Color::ALL.map(|color| tags.rating(color));
        let date = tags.date().map(|date| date.to_string().replace(".??", "")).unwrap_or_default();
        let (event, result) = (tags.known("Event").unwrap_or_default(), tags.known("Result").unwrap_or("*"));
        let (variant, plies) = (self.game.start().variant().name(), self.game.plies().count() as i64);
        let words = words([white, black, event, &date], variant);
        let values: [&dyn ToSql; 13] = [
            &white,
            &black,
            &white_rating,
            &black_rating,
            &event,
            &date,
            &result,
            &variant,
            &plies,
            &self.play,
            &self.text,
            &words,
            &self.identity.0,
        ];
        let keys = keys.iter().map(|key| key as &dyn ToSql);
        Ok(db.prepare_cached(sql)?.execute(rusqlite::params_from_iter(values.into_iter().chain(keys)))?)
    }
}

/// In a transaction of its own, unless the caller has begun one.
fn all_or_nothing<T>(db: &Connection, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let own = db.is_autocommit().then(|| db.unchecked_transaction()).transpose()?;
    let outcome = work()?;
    own.map(Transaction::commit).transpose()?;
    Ok(outcome)
}

pub struct Stored {
    pub revision: i64,
    pub play: Option<String>,
    pub pgn: String,
}

pub fn load(store: &Store, id: i64) -> Result<Stored> {
    store.one("game", "SELECT revision, play, pgn FROM games WHERE id = ?", [id], |row| {
        Ok(Stored { revision: row.get(0)?, play: row.get(1)?, pgn: row.get(2)? })
    })
}

pub fn parse(pgn: &str) -> Result<PgnGame> {
    Ok(Reader::new(Input::from_text("the game", pgn), drop).next().ok_or_else(|| refused("the game is empty"))??)
}

/// In the user's own time zone, as PGN writes it.
pub fn today(store: &Store) -> Result<String> {
    Ok(store.db().query_row("SELECT strftime('%Y.%m.%d', 'now', 'localtime')", [], |row| row.get(0))?)
}
