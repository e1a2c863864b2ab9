//! One change to a game's moves, notes or heading.

use std::ops::RangeInclusive;

use serde::Deserialize;
use ts_rs::TS;
use zeitnot_analysis::review::annotate;
use zeitnot_formats::pgn::PgnGame;

use super::review;
use super::tree::{ROOT, Tree, split_comment};
use super::view::Heading;
use crate::app::App;
use crate::board::read_move;
use crate::error::{Error, Result, refused, require};
use crate::store::games;

/// From `!` to `?!`.
const SIGNS: RangeInclusive<u8> = 1..=6;

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Edit {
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

/// The edited game, and the path to the node to show.
pub fn apply(app: &App, mut game: PgnGame, mut at: usize, edit: Edit) -> Result<(PgnGame, Vec<usize>)> {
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
        Edit::Comment { text } => {
            let kept = split_comment(&node.comment).1.into_iter().filter(|command| !text.contains(command));
            node.comment = [text.as_str()].into_iter().chain(kept).collect::<Vec<_>>().join(" ");
        }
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
    Ok((tree.to_pgn(&game.tags), tree.path_to(at)))
}
