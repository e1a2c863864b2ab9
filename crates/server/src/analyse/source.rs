//! Which stored game the analysis board means, and where it is saved. A played game is never changed: its one copy is.

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_formats::pgn::PgnGame;
use zeitnot_rules::Game;

use super::tree::Tree;
use crate::app::App;
use crate::board::Start;
use crate::error::Result;
use crate::library::collections::MY_GAMES;
use crate::store::games::{self, Entry};

#[derive(Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Source {
    /// For a game that was played here, its analysis copy if it has one.
    Saved {
        id: i64,
    },
    Fresh {
        start: Start,
    },
    /// The game or new board that a draft belongs to.
    Draft {
        id: i64,
    },
}

/// A game as it is saved.
pub struct Opened {
    pub game: PgnGame,
    pub id: Option<i64>,
    pub revision: i64,
    /// The game that was played here, if this is that game or its copy.
    pub played: Option<Played>,
}

pub struct Played {
    id: i64,
    pub revision: i64,
    game: PgnGame,
}

impl Source {
    pub fn open(&self, app: &App) -> Result<Opened> {
        match self {
            Source::Saved { id } => Opened::load(app, *id),
            Source::Fresh { start } => Opened::fresh(app, Game::new(start.position()?)),
            Source::Draft { id } => {
                let sql = "SELECT game, pgn FROM drafts WHERE id = ?";
                match app.store.one("draft", sql, [id], |row| <(Option<i64>, String)>::try_from(row))? {
                    (Some(game), _) => Opened::load(app, game),
                    (None, pgn) => Opened::fresh(app, Game::new(games::parse(&pgn)?.start().clone())),
                }
            }
        }
    }
}

impl Opened {
    fn fresh(app: &App, start: Game) -> Result<Opened> {
        let mut game = PgnGame::from_game(&start);
        game.tags.set("Event", "Analysis");
        game.tags.set("Date", games::today(&app.store)?);
        Ok(Opened { game, id: None, revision: 0, played: None })
    }

    pub fn load(app: &App, id: i64) -> Result<Opened> {
        let sql = "SELECT game, played, followed FROM copies WHERE game = ?1 OR played = ?1";
        let copy: Option<(i64, i64, i64)> = app.store.all(sql, [id], |row| row.try_into())?.pop();
        let id = copy.map_or(id, |(copy, ..)| copy);
        let games::Stored { revision, play, pgn } = games::load(&app.store, id)?;
        let game = games::parse(&pgn)?;
        let (game, played) = match copy {
            Some((_, id, followed)) => {
                let stored = games::load(&app.store, id)?;
                let played = Played { id, revision: stored.revision, game: games::parse(&stored.pgn)? };
                (played.bring_up_to_date(game, Some(followed))?, Some(played))
            }
            None => (game.clone(), play.map(|_| Played { id, revision, game })),
        };
        Ok(Opened { game, id: Some(id), revision, played })
    }

    /// Whether saving makes the copy of a played game, and so cannot write over anything.
    pub fn is_uncopied(&self) -> bool {
        self.played.as_ref().is_some_and(|played| Some(played.id) == self.id)
    }

    /// Saves another text of the game, and gives its id.
    pub fn save(&self, db: &Connection, game: PgnGame) -> Result<i64> {
        let entry = Entry::new(game, None);
        let id = match self.id.filter(|_| !self.is_uncopied()) {
            Some(id) => entry.replace(db, id, self.revision).map(|()| id)?,
            None => entry.insert(db, MY_GAMES)?,
        };
        if let Some(played) = &self.played {
            db.execute("INSERT OR REPLACE INTO copies VALUES (?, ?, ?)", params![id, played.id, played.revision])?;
            // Its draft now belongs to the copy, though it began from no revision of that.
            db.execute("UPDATE drafts SET game = ?, base = -1 WHERE game = ?", [id, played.id])?;
        }
        Ok(id)
    }
}

impl Played {
    /// Gives an analysis of this game the moves and the result that came after the revision `followed`.
    pub fn bring_up_to_date(&self, analysis: PgnGame, followed: Option<i64>) -> Result<PgnGame> {
        if followed == Some(self.revision) || analysis.start() != self.game.start() {
            return Ok(analysis);
        }
        let (mut tree, mut tags) = (Tree::of(&analysis)?, analysis.tags);
        tree.adopt_main_line(&Tree::of(&self.game)?);
        for name in ["Result", "Termination"] {
            match self.game.tags.get(name) {
                Some(value) => tags.set(name, value),
                None => tags.remove(name),
            }
        }
        games::parse(&tree.to_pgn(&tags).to_string())
    }
}
