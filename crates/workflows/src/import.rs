//! Fetches a player's games from a site, and later only the new ones.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context as _, Result, anyhow};
use serde::Serialize;
use zeitnot_formats::pgn::{Date, GameId, PgnGame, Reader};
use zeitnot_formats::{AtomicFile, FileEncoding, Input, counted, open_to_append};
use zeitnot_rules::Color;
use zeitnot_sites::{Account, Error, Listener, Site, Wanted};

use crate::Context;

/// A file is replaced whole after so many games, so that no kill leaves one cut short.
const GAMES_A_SAVE: u64 = 500;

pub struct Request {
    pub site: Site,
    pub account: Account,
    /// With none, all games that have not been fetched before.
    pub since: Option<Date>,
}

/// What is there from earlier fetches.
#[derive(Default)]
pub struct Known {
    pub games: HashSet<GameId>,
    pub latest: Option<Date>,
}

#[derive(Debug, Default, Serialize)]
pub struct Fetched {
    pub added: u64,
    pub other_variants: u64,
    /// The day on which the latest game began, from which the next fetch goes on.
    #[serde(skip)]
    pub latest: Option<Date>,
    /// Why it ended early. What came before that is whole.
    #[serde(skip)]
    pub failure: Option<Error>,
}

struct Receiver<'a> {
    request: &'a Request,
    context: &'a Context,
    known: HashSet<GameId>,
    take: &'a mut dyn FnMut(&PgnGame) -> io::Result<()>,
    fetched: Fetched,
    taken: io::Result<()>,
}

impl Listener for Receiver<'_> {
    fn game(&mut self, pgn: &str) {
        for game in self.context.games(Input::from_text(&self.request.site.to_string(), pgn)) {
            // A month's archive may start before the day that was asked for.
            let is_wanted = game.tags.date() >= self.request.since && game.plies().next().is_some();
            self.fetched.latest = self.fetched.latest.max(game.tags.date());
            if is_wanted && self.taken.is_ok() && self.known.insert(GameId::of(&game)) {
                self.taken = (self.take)(&game);
                self.fetched.added += 1;
                self.context.progress().set_done(self.fetched.added);
            }
        }
    }

    fn other_variant(&mut self) {
        self.fetched.other_variants += 1;
    }

    fn waiting(&mut self, seconds: u64) {
        self.context.note(format_args!(
            "{} asks for a pause; waiting {}",
            self.request.site,
            counted(seconds, "second")
        ));
    }

    fn is_stopped(&self) -> bool {
        self.taken.is_err() || self.context.check_cancelled().is_err()
    }
}

/// Hands each new game to `take`.
pub fn fetch(
    request: &Request,
    known: Known,
    context: &Context,
    mut take: impl FnMut(&PgnGame) -> io::Result<()>,
) -> io::Result<Fetched> {
    let wanted = request.since.map(Wanted::Since).or(known.latest.map(Wanted::After)).unwrap_or(Wanted::All);
    let fetched = Fetched { latest: known.latest, ..Fetched::default() };
    let mut receiver = Receiver { request, context, known: known.games, take: &mut take, fetched, taken: Ok(()) };
    context.progress().set_message(format!("games from {}", request.site));
    context.progress().start(0, None);
    let failure = zeitnot_sites::fetch(request.site, &request.account, wanted, &mut receiver).err();
    context.progress().clear();
    receiver.taken.map(|()| Fetched { failure, ..receiver.fetched })
}

/// Adds to a file of games, which itself shows how far earlier fetches came.
pub fn into_file(request: &Request, path: &Path, context: &Context) -> Result<Fetched> {
    let known = if path.is_file() { read_known(request, path)? } else { Known::default() };
    let (mut waiting, mut count) = (String::new(), 0_u64);
    let fetched = fetch(request, known, context, |game| {
        waiting += &game.to_string();
        count += 1;
        if count.is_multiple_of(GAMES_A_SAVE) { append(path, &std::mem::take(&mut waiting)) } else { Ok(()) }
    })?;
    append(path, &waiting)?;
    Ok(fetched)
}

fn read_known(request: &Request, path: &Path) -> Result<Known> {
    open_to_append(path).with_context(|| path.display().to_string())?;
    let (mut known, account) = (Known::default(), request.account.to_string());
    for game in Reader::new(Input::open(path)?, drop) {
        // A game that cannot be read may be one that would be fetched again, and so stand there twice.
        let game = game.map_err(|problem| anyhow!("{problem}; mend that, or name another file"))?;
        let is_own = |side| game.tags.player(side).is_some_and(|name| name.eq_ignore_ascii_case(&account));
        if Color::ALL.into_iter().any(is_own) && game.tags.get("Site").is_some_and(|tag| request.site.is_named_by(tag))
        {
            known.latest = known.latest.max(game.tags.date());
            known.games.insert(GameId::of(&game));
        }
    }
    Ok(known)
}

fn append(path: &Path, games: &str) -> io::Result<()> {
    if games.is_empty() {
        return Ok(());
    }
    let mut file = AtomicFile::create(path)?;
    if path.is_file() && io::copy(&mut File::open(path)?, &mut file)? > 0 {
        // Another program's last line may have no end.
        file.write_all(b"\n")?;
    }
    file.write_all(&FileEncoding::of(path)?.encode(games)?)?;
    file.commit()
}
