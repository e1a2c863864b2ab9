//! What is to be searched, and how. Journals and the store's keys hold these forms, so they must not change.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_protocol::Limits;
use zeitnot_rules::{Color, Game, UciMove};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Plan {
    pub method: Method,
    pub limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// From first move to last, the best `lines` moves and the one played. A game's tags may override `book_plies`.
    Lines { lines: usize, book_plies: usize, sides: Sides },
    /// From last move to first, the best move and the one played, compared in one search where they seem far apart.
    Review,
    /// From first move to last, the best four moves and the one played, only where the game is undecided.
    Choices,
    /// The same, deeper and under greater leads, with a second look at a sacrifice that was played.
    Contests,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sides {
    Both,
    White,
    Black,
}

impl Sides {
    pub fn includes(self, color: Color) -> bool {
        self == Sides::Both || self == color.pick(Sides::White, Sides::Black)
    }
}

/// Each search ends at the first of these that it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limit {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub milliseconds: Option<u64>,
}

impl Limit {
    /// This limit, unless it is empty.
    pub fn or(self, default: Limit) -> Limit {
        if self == Limit::default() { default } else { self }
    }

    pub(super) fn to_limits(self) -> Limits {
        let move_time = self.milliseconds.map(Duration::from_millis);
        Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
            self.milliseconds.map(|time| format!("{time} ms")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" or "))
    }
}

/// All that a game's analysis depends on. Names, comments and variations are not part of it.
#[derive(Clone, Debug)]
pub struct Subject {
    pub game: Game,
    /// The plies of book, where the game settles that itself.
    pub book_plies: Option<usize>,
    /// The one side whose [choices](Method::Choices) are wanted.
    pub side: Option<Color>,
}

impl Subject {
    pub fn of(pgn: &PgnGame) -> Subject {
        let tagged = || pgn.tags.known("BookDepth")?.parse().ok();
        Subject { game: pgn.main_line(), book_plies: pgn.tags.known("FEN").map(|_| 0).or_else(tagged), side: None }
    }

    /// The moves in UCI's notation.
    pub fn moves(&self) -> Vec<String> {
        let variant = self.game.start().variant();
        self.game.moves().iter().map(|&played| UciMove::from_move(played, variant).to_string()).collect()
    }

    /// One line that differs for any two subjects.
    pub fn describe(&self) -> String {
        let (start, book) = (self.game.start(), self.book_plies.map(|plies| plies.to_string()));
        let side = self.side.map_or("", |side| side.pick(";white", ";black"));
        format!("{};{start};{};{}{side}", start.variant().name(), book.unwrap_or_default(), self.moves().join(" "))
    }
}
