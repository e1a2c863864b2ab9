//! Fetches a player's games from a site into a collection, and later only the new ones.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::sync::Arc;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_coach::find::parse_date;
use zeitnot_formats::pgn::Date;
use zeitnot_workflows::import::{Fetched, Known, Request, fetch as fetch_games};

use super::filter::given;
use super::import::{Import, import};
use crate::app::App;
use crate::error::{Result, refused};
use crate::feed::Sink;
use crate::job::{Work, perform};

#[derive(Serialize, Deserialize, TS)]
pub struct Account {
    /// `lichess` or `chesscom`.
    site: String,
    name: String,
}

pub fn list(app: &Arc<App>, (): ()) -> Result<Vec<Account>> {
    let sql = "SELECT site, name FROM accounts ORDER BY name, site";
    app.store.all(sql, [], |row| Ok(Account { site: row.get(0)?, name: row.get(1)? }))
}

#[derive(Deserialize, TS)]
pub struct Fetch {
    account: Account,
    /// With none, all games that have not been fetched before.
    since: Option<String>,
}

#[derive(Serialize, TS)]
pub struct FetchOutcome {
    added: u64,
    other_variants: u64,
    /// None if the account has no games.
    collection: Option<i64>,
    /// Why it ended early. The games that came before that are kept.
    failure: Option<String>,
}

pub fn fetch(app: &Arc<App>, (): &mut (), wanted: Fetch, sink: &Sink<'_, Work<FetchOutcome>>) -> Result<()> {
    let request = Request {
        site: wanted.account.site.parse().map_err(refused)?,
        account: wanted.account.name.parse().map_err(refused)?,
        since: given(&wanted.since, parse_date)?,
    };
    let (site, name) = (request.site.name(), request.account.to_string());
    let sql = "SELECT name, collection, latest FROM accounts WHERE site = ? AND name = ?";
    let earlier: Option<(String, i64, String)> = app.store.all(sql, [site, &name], |row| row.try_into())?.pop();
    let known = Known { latest: earlier.as_ref().and_then(|it| Date::parse(&it.2)), ..Known::default() };
    let (name, collection) = earlier.map_or((name, None), |(name, collection, _)| (name, Some(collection)));
    perform(app, sink, |context| {
        let path = app.uploads.scratch_file()?;
        let mut file = BufWriter::new(File::create(&path)?);
        let Fetched { added, other_variants, latest, failure } =
            fetch_games(&request, known, context, |game| write!(file, "{game}"))?;
        file.flush()?;
        let mut outcome =
            FetchOutcome { added: 0, other_variants, collection, failure: failure.map(|it| it.to_string()) };
        if added > 0 {
            // The import leaves out what the library has already.
            let into = format!("{name} ({})", request.site);
            let imported = import(app, Import { upload: app.uploads.adopt(path, &into), into })?;
            let collection = collection.filter(|_| imported.added == 0).unwrap_or(imported.into);
            (outcome.added, outcome.collection) = (imported.added, Some(collection));
            let row = params![site, name, collection, latest.map(|date| date.to_string()).unwrap_or_default()];
            app.store.db().execute("INSERT OR REPLACE INTO accounts VALUES (?, ?, ?, ?)", row)?;
        }
        Ok(outcome)
    })
}
