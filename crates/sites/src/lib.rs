//! Fetches a player's games by the sites' published APIs. No other crate reaches beyond this machine.
//! This crate is internal to Zeitnot, and its API may change in any release.
#![forbid(unsafe_code)]

mod chess_com;
mod client;
mod lichess;

use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use zeitnot_formats::pgn::Date;

use self::client::Client;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Lichess,
    ChessCom,
}

impl Site {
    /// As it is typed.
    pub fn name(self) -> &'static str {
        ["lichess", "chesscom"][self as usize]
    }

    /// Whether a game's `Site` tag is this site's.
    pub fn is_named_by(self, tag: &str) -> bool {
        tag.to_lowercase().contains(["lichess.org", "chess.com"][self as usize])
    }

    /// The variable of the environment that may name another server, and the usual one.
    fn address(self) -> (&'static str, &'static str) {
        [("ZEITNOT_LICHESS_URL", "https://lichess.org"), ("ZEITNOT_CHESSCOM_URL", "https://api.chess.com")]
            [self as usize]
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Lichess", "chess.com"][*self as usize])
    }
}

impl FromStr for Site {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Site, Self::Err> {
        let known = [Site::Lichess, Site::ChessCom]
            .into_iter()
            .find(|site| site.name() == text.to_lowercase().replace('.', ""));
        known.ok_or("the sites are lichess and chesscom")
    }
}

/// The name of an account. It is safe in an address, and in the name of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account(String);

impl FromStr for Account {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Account, Self::Err> {
        let name = text.trim().trim_start_matches('@');
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'));
        (is_plain && (1..=50).contains(&name.len()))
            .then(|| Account(name.to_owned()))
            .ok_or("the name of an account has only letters, digits, _ and -")
    }
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Which games are wanted. Some earlier ones may come too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    All,
    Since(Date),
    /// Those that have ended since an earlier fetch, whose latest game began on this day.
    After(Date),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} has no account named {1}")]
    Unknown(Site, Account),
    #[error("the account {1} at {0} is closed")]
    Closed(Site, Account),
    #[error("{0} cannot be reached: {1}")]
    Unreachable(Site, String),
    #[error("the connection to {0} broke: {1}")]
    Broken(Site, String),
    #[error("{0} still says that it has had too many requests; try again in some minutes")]
    Busy(Site),
    #[error("{0} refuses to answer; it may want a way to reach you, which ZEITNOT_CONTACT gives it")]
    Refused(Site),
    #[error("{0} answered with the status {1}; try again later")]
    Status(Site, u16),
    #[error("the answer of {0} is not understood: {1}")]
    Garbled(Site, String),
    #[error("interrupted")]
    Stopped,
}

/// Hears of a fetch as it goes.
pub trait Listener {
    /// A game of chess or Chess960, in PGN. They come in such an order that a fetch can go on from any of them.
    fn game(&mut self, pgn: &str);
    /// A game of another variant was left out.
    fn other_variant(&mut self);
    /// The site has asked for a pause of that many seconds.
    fn waiting(&mut self, seconds: u64);
    fn is_stopped(&self) -> bool;
}

pub fn fetch(site: Site, account: &Account, wanted: Wanted, listener: &mut dyn Listener) -> Result<(), Error> {
    /// Both sites ask for one request at a time.
    static TURN: Mutex<()> = Mutex::new(());
    let (_turn, mut client) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), Client::new(site, listener));
    match site {
        Site::Lichess => lichess::fetch(&mut client, account, wanted),
        Site::ChessCom => chess_com::fetch(&mut client, account, wanted),
    }
}
