//! chess.com keeps a player's games in an archive for each month in which they ended.

use serde::Deserialize;

use crate::client::Client;
use crate::{Account, Error, Site, Wanted};

#[derive(Deserialize)]
struct Player {
    #[serde(default)]
    status: String,
}

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    games: Vec<Game>,
}

#[derive(Deserialize)]
struct Game {
    rules: String,
    /// Bughouse has none.
    pgn: Option<String>,
}

pub fn fetch(client: &mut Client<'_>, account: &Account, wanted: Wanted) -> Result<(), Error> {
    let (player, unknown) =
        (format!("/pub/player/{account}").to_lowercase(), || Error::Unknown(Site::ChessCom, account.clone()));
    if client.get_json::<Player>(&player)?.ok_or_else(unknown)?.status.starts_with("closed") {
        return Err(Error::Closed(Site::ChessCom, account.clone()));
    }
    let first = match wanted {
        Wanted::All => (0, 0),
        Wanted::Since(date) | Wanted::After(date) => (date.year, date.month.unwrap_or(1)),
    };
    let Archives { archives } = client.get_json(&format!("{player}/games/archives"))?.ok_or_else(unknown)?;
    // Only the month is taken from each address, so that no answer can send us to another server.
    let mut months = archives.iter().map(|address| month_of(address)).collect::<Result<Vec<_>, _>>()?;
    months.sort_unstable();
    for (year, month) in months.into_iter().filter(|&month| month >= first) {
        // To pass over a month would lose its games, since the next fetch starts after it.
        let Month { games } =
            client.get_json(&format!("{player}/games/{year}/{month:02}"))?.ok_or(Error::Status(Site::ChessCom, 404))?;
        for game in games {
            match (game.rules.as_str(), game.pgn) {
                ("chess" | "chess960" | "oddschess", Some(pgn)) => client.listener.game(&pgn),
                _ => client.listener.other_variant(),
            }
        }
    }
    Ok(())
}

fn month_of(address: &str) -> Result<(u16, u8), Error> {
    let mut parts = address.trim_end_matches('/').rsplit('/');
    let (month, year) = (parts.next().and_then(|it| it.parse().ok()), parts.next().and_then(|it| it.parse().ok()));
    year.zip(month).ok_or_else(|| Error::Garbled(Site::ChessCom, "an archive names no month".into()))
}
