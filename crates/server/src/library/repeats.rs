//! Which games of a file the library has already.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use rusqlite::Connection;
use zeitnot_formats::pgn::GameId;

use crate::error::Result;

/// A game's id and collection.
type Kept = (i64, i64);

/// What becomes of a good record.
pub enum Placing {
    New,
    /// With the id and the shelf of the one that the library had before, unless it came first in this file.
    Repeat(Option<(i64, i64)>),
}

/// A match may have had the same game several times, so each of the library's stands for one playing only.
#[derive(Default)]
pub struct Matcher {
    /// For each game that the file has had so far, the library's like it that no playing has claimed.
    unclaimed: HashMap<GameId, Vec<Kept>>,
    /// The playings that the file has had, with the game that each has claimed.
    seen: HashMap<GameId, Option<Kept>>,
}

impl Matcher {
    /// `game` is what the library knows a game by, and `playing` its id in its file.
    pub fn place(&mut self, db: &Connection, game: GameId, playing: Option<GameId>) -> Result<Placing> {
        let Some(playing) = playing else { return Ok(Placing::New) };
        if let Some(&kept) = self.seen.get(&playing) {
            return Ok(Placing::Repeat(kept));
        }
        let unclaimed = match self.unclaimed.entry(game) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let mut like =
                    db.prepare_cached("SELECT id, collection FROM games WHERE identity = ? ORDER BY id DESC")?;
                new.insert(like.query_map([game.0], |row| row.try_into())?.collect::<Result<_, _>>()?)
            }
        };
        let kept = unclaimed.pop();
        self.seen.insert(playing, kept);
        Ok(if kept.is_some() { Placing::Repeat(kept) } else { Placing::New })
    }
}
