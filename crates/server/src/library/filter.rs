//! Which of the library's games are meant: those of a collection, with some words, and with what else is asked.

use std::fmt::Display;

use serde::Deserialize;
use ts_rs::TS;
use zeitnot_coach::find::{self, Hit, parse_date, parse_position};

use crate::app::App;
use crate::board::Side;
use crate::error::{Result, refused};
use crate::store::words::plain;

const MOST_WORDS: usize = 16;

/// The keys from `player` on are the flags of `zeitnot pgn`. An empty text is none.
#[derive(Clone, Default, Deserialize, TS)]
#[ts(optional_fields = nullable)]
pub struct Filter {
    pub collection: Option<i64>,
    /// A game must have a word that starts with each of these.
    pub text: Option<String>,
    pub player: Option<String>,
    pub colour: Option<Side>,
    pub result: Option<String>,
    pub min_rating: Option<u16>,
    pub max_rating: Option<u16>,
    pub since: Option<String>,
    pub until: Option<String>,
    pub speed: Option<String>,
    pub opening: Option<String>,
    pub material: Option<String>,
    pub position: Option<String>,
}

/// Whether to count what is no game of its own: the analysis copy of a game, or a chapter of a repertoire.
#[derive(Clone, Copy, PartialEq)]
pub enum Counting {
    Everything,
    Games,
}

/// An empty text is none.
pub(super) fn given<T, E: Display>(text: &Option<String>, parse: impl Fn(&str) -> Result<T, E>) -> Result<Option<T>> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(parse).transpose().map_err(refused)
}

impl Filter {
    /// All but the collection and the words.
    pub fn criteria(&self) -> Result<find::Filter> {
        let criteria = find::Filter {
            player: given(&self.player, str::parse)?,
            colour: self.colour.map(Into::into),
            result: given(&self.result, str::parse)?,
            min_rating: self.min_rating,
            max_rating: self.max_rating,
            since: given(&self.since, parse_date)?,
            until: given(&self.until, parse_date)?,
            speed: given(&self.speed, str::parse)?,
            opening: given(&self.opening, str::parse)?,
            material: given(&self.material, str::parse)?,
            position: given(&self.position, parse_position)?,
        };
        criteria.check().map_err(refused).map(|()| criteria)
    }

    /// For the index of words. Only letters and digits get through, so nothing can pose as the search's own syntax.
    fn word_terms(&self) -> Vec<String> {
        let text = plain(self.text.as_deref().unwrap_or_default());
        text.split_whitespace().take(MOST_WORDS).map(|word| format!("words: \"{word}\"*")).collect()
    }

    /// A query for the ids of the games that have the collection and the words, as `rowid`, and the value of its `?1`.
    pub(super) fn ids(&self) -> (&'static str, String) {
        let mut terms = self.word_terms();
        terms.extend(self.collection.map(|id| format!("collection: \"{id}\"")));
        match terms.join(" AND ") {
            terms if terms.is_empty() => ("SELECT rowid FROM games WHERE ?1 = ''", terms),
            terms => ("SELECT rowid FROM game_words WHERE game_words MATCH ?1", terms),
        }
    }

    /// Hands over the games that have the collection and the words, and meet `criteria`, by rising id.
    pub fn find(
        &self,
        app: &App,
        criteria: &find::Filter,
        counting: Counting,
        mut take: impl FnMut(Hit<'_>),
    ) -> Result<()> {
        let ids = |sql: &str, terms: &[String]| {
            app.store.all(sql, rusqlite::params_from_iter(terms), |row| row.get::<_, i64>(0))
        };
        let worded = Some(self.word_terms()).filter(|terms| !terms.is_empty()).map(|terms| {
            ids("SELECT rowid FROM game_words WHERE game_words MATCH ? ORDER BY rowid", &[terms.join(" AND ")])
        });
        let mut worded = worded.transpose()?.map(|ids| ids.into_iter().peekable());
        let [copies, chapters] = match counting {
            Counting::Everything => Default::default(),
            Counting::Games => {
                [ids("SELECT game FROM copies ORDER BY game", &[])?, ids("SELECT collection FROM repertoires", &[])?]
            }
        };
        let mut copies = copies.into_iter().peekable();
        let mut is_open = |id, collection| {
            self.collection.map_or_else(|| !chapters.contains(&collection), |wanted| wanted == collection)
                && worded.as_mut().is_none_or(|ids| comes(ids, id))
                && !comes(&mut copies, id)
        };
        app.index.current(&app.store)?.search(criteria, &mut is_open, &mut take);
        Ok(())
    }
}

/// Whether rising ids have this one. Those before it are used up.
fn comes(ids: &mut std::iter::Peekable<std::vec::IntoIter<i64>>, id: i64) -> bool {
    while ids.next_if(|&next| next < id).is_some() {}
    ids.peek() == Some(&id)
}
