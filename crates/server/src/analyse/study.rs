//! Opens a game for analysis, and saves each edit. The page holds no game of its own, so tabs cannot overwrite each other.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;
use ts_rs::TS;
use zeitnot_analysis::review::annotate;
use zeitnot_formats::pgn::PgnGame;
use zeitnot_rules::Game;

use super::review;
use super::tree::{ROOT, Tree, split_comment};
use super::view::{Heading, Study};
use crate::app::App;
use crate::board::{Start, read_move};
use crate::error::{Error, Result, refused, require};
use crate::library::collections::MY_GAMES;
use crate::library::games::{self, Entry};

/// From `!` to `?!`.
const SIGNS: RangeInclusive<u8> = 1..=6;

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Source {
    Saved {
        id: i64,
    },
    /// Saved at its first edit.
    Fresh {
        start: Start,
    },
}

struct Opened {
    game: PgnGame,
    id: Option<i64>,
    revision: i64,
    was_played_here: bool,
}

impl Source {
    fn open(&self, app: &App) -> Result<Opened> {
        Ok(match self {
            Source::Saved { id } => {
                let games::Stored { revision, play, pgn } = games::load(app, *id)?;
                Opened { game: games::parse(&pgn)?, id: Some(*id), revision, was_played_here: play.is_some() }
            }
            Source::Fresh { start } => {
                let mut game = PgnGame::from_game(&Game::new(start.position()?));
                game.tags.set("Event", "Analysis");
                game.tags.set("Date", games::today(app)?);
                Opened { game, id: None, revision: 0, was_played_here: false }
            }
        })
    }
}

pub fn open(app: &Arc<App>, source: Source) -> Result<Study> {
    let Opened { game, id, revision, .. } = source.open(app)?;
    Ok(Study::new(id, revision, &game, &Tree::of(&game)?, ROOT, review::stored(app, &game)?.as_ref()))
}

#[derive(Deserialize, TS)]
pub struct Change {
    source: Source,
    revision: i64,
    /// The node that the edit is about.
    at: usize,
    edit: Edit,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Edit {
    /// One after another, from the node.
    Moves {
        moves: Vec<String>,
    },
    Comment {
        text: String,
    },
    /// Gives the move that sign, or takes it away again.
    Sign {
        nag: u8,
    },
    Delete,
    Promote,
    Heading {
        heading: Heading,
    },
    /// Writes the stored review into the game.
    Annotate,
    /// Goes back to an earlier text, whose node `at` is.
    Restore {
        pgn: String,
    },
}

pub fn edit(app: &Arc<App>, Change { source, revision, at, edit }: Change) -> Result<Study> {
    let opened = source.open(app)?;
    // A game in play moves on by itself, but it is only copied.
    if opened.revision != revision && !opened.was_played_here {
        return Err(Error::Stale);
    }
    let before = with_tags(&Tree::of(&opened.game)?, &opened.game).to_string();
    let (edited, path) = apply(app, opened.game, at, edit)?;
    // What is stored must open again, whatever its depth and size.
    let game = games::parse(&edited.to_string())?;
    let (tree, entry) = (Tree::of(&game)?, Entry::new(game.clone(), None));
    let (id, revision) = match opened.id {
        _ if edited.to_string() == before => (opened.id, opened.revision),
        Some(id) if !opened.was_played_here => {
            (Some(id), entry.replace(&app.store.db(), id, revision).map(|()| revision + 1)?)
        }
        _ => (Some(entry.insert(&app.store.db(), MY_GAMES)?), 0),
    };
    Ok(Study::new(id, revision, &game, &tree, tree.walk(&path), review::stored(app, &game)?.as_ref()))
}

/// The edited game, and the path to the node to show.
fn apply(app: &App, mut game: PgnGame, mut at: usize, edit: Edit) -> Result<(PgnGame, Vec<usize>)> {
    if let Edit::Restore { pgn } = &edit {
        game = games::parse(pgn)?;
    }
    let mut tree = Tree::of(&game)?;
    let node = tree.nodes.get_mut(at).ok_or(Error::Stale)?;
    match edit {
        Edit::Moves { moves } => {
            for text in moves {
                at = tree.follow(at, read_move(&text, &tree.nodes[at].position)?);
            }
        }
        Edit::Comment { text } => node.comment = text + &split_comment(&node.comment).1,
        Edit::Sign { nag } => {
            require(SIGNS.contains(&nag) && at != ROOT, "only a move can have such a sign")?;
            let is_new = !node.nags.contains(&nag);
            node.nags.retain(|old| !SIGNS.contains(old));
            node.nags.splice(..0, is_new.then_some(nag));
        }
        Edit::Delete => at = tree.delete(at),
        Edit::Promote => tree.promote(at),
        Edit::Heading { heading } => heading.write(&mut game.tags),
        Edit::Annotate => {
            let review = review::stored(app, &game)?.ok_or_else(|| refused("the game has not been reviewed"))?;
            annotate(&mut game, &review);
            return Ok((game, tree.path_to(at)));
        }
        Edit::Restore { .. } => {}
    }
    Ok((with_tags(&tree, &game), tree.path_to(at)))
}

fn with_tags(tree: &Tree, tagged: &PgnGame) -> PgnGame {
    let mut game = tree.to_pgn();
    game.tags = tagged.tags.clone();
    game
}
