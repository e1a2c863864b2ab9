//! Lichess streams a player's games as lines of JSON, by the time at which they began.

use serde::Deserialize;
use zeitnot_formats::pgn::Date;

use crate::client::Client;
use crate::{Account, Error, Site, Wanted};

/// The games of one request. They come at 20 a second, so a stream that has stalled is soon known.
const PAGE: usize = 500;
/// Times are milliseconds since 1970. The API takes none before this.
const EARLIEST: i64 = 1_356_998_400_070;
const DAY: i64 = 86_400_000;
/// A game by correspondence may have begun this long before the last fetch, and have ended since.
const LONGEST_GAME: i64 = 730 * DAY;

#[derive(Deserialize)]
struct User {
    #[serde(default)]
    disabled: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    created_at: i64,
    variant: String,
    status: String,
    pgn: String,
}

pub fn fetch(client: &mut Client<'_>, account: &Account, wanted: Wanted) -> Result<(), Error> {
    match client.get_json::<User>(&format!("/api/user/{account}"))? {
        None => return Err(Error::Unknown(Site::Lichess, account.clone())),
        Some(user) if user.disabled => return Err(Error::Closed(Site::Lichess, account.clone())),
        Some(_) => {}
    }
    match wanted {
        Wanted::All => stream(client, account, EARLIEST, ""),
        Wanted::Since(date) => stream(client, account, start_of(date), ""),
        Wanted::After(date) => {
            // A game may have gone on over midnight.
            let since = start_of(date) - DAY;
            let slow = format!("&perfType=correspondence&until={}", since.max(EARLIEST));
            stream(client, account, since - LONGEST_GAME, &slow)?;
            stream(client, account, since, "")
        }
    }
}

fn start_of(Date { year, month, day }: Date) -> i64 {
    let month = time::Month::January.nth_next(month.unwrap_or(1) - 1);
    let first = time::Date::from_calendar_date(year.into(), month, 1).unwrap_or(time::Date::MAX);
    1000 * first.midnight().assume_utc().unix_timestamp() + DAY * i64::from(day.unwrap_or(1) - 1)
}

fn stream(client: &mut Client<'_>, account: &Account, since: i64, more: &str) -> Result<(), Error> {
    let mut since = since.max(EARLIEST);
    loop {
        let path =
            format!("/api/games/user/{account}?sort=dateAsc&pgnInJson=true&clocks=true&max={PAGE}&since={since}{more}");
        let body =
            client.get(&path, "application/x-ndjson")?.ok_or_else(|| Error::Unknown(Site::Lichess, account.clone()))?;
        let (mut count, asked) = (0, since);
        for game in serde_json::Deserializer::from_reader(body).into_iter::<Game>() {
            let game = game.map_err(|error| client.blame(error))?;
            // The next page starts with this page's last game, as another may have begun at the same instant.
            (count, since) = (count + 1, since.max(game.created_at));
            match (game.status.as_str(), game.variant.as_str()) {
                ("created" | "started" | "aborted" | "noStart", _) => {}
                (_, "standard" | "chess960" | "fromPosition") => client.listener.game(&game.pgn),
                _ => client.listener.other_variant(),
            }
            client.check_stopped()?;
        }
        if count < PAGE || since == asked {
            return Ok(());
        }
    }
}
