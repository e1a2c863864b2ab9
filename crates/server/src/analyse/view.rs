//! A game under analysis, as the page shows it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_analysis::accuracy::Mark;
use zeitnot_analysis::review::{MoveReview, PlayerReview, Review};
use zeitnot_formats::pgn::{PgnGame, Tags};
use zeitnot_lookup::Opening;
use zeitnot_protocol::Score;

use super::review;
use super::tree::{Node, Tree, split_comment};
use crate::app::App;
use crate::board::{BoardView, NULL_MOVE, Side, Start, san, uci};
use crate::error::Result;
use zeitnot_coach::numbered;

/// Where a game is kept.
pub struct Place {
    pub id: Option<i64>,
    pub draft: Option<i64>,
    pub revision: i64,
}

#[derive(Serialize, TS)]
pub struct Study {
    /// None until it is saved.
    id: Option<i64>,
    /// Set while there are changes that are not saved.
    draft: Option<i64>,
    revision: i64,
    start: Start,
    pgn: String,
    heading: Heading,
    /// The root first.
    nodes: Vec<NodeView>,
    at: usize,
    review: Option<ReviewView>,
}

impl Study {
    /// Shown at the end of `path`.
    pub fn new(app: &App, Place { id, draft, revision }: Place, game: &PgnGame, path: &[usize]) -> Result<Study> {
        let tree = Tree::of(game)?;
        Ok(Study {
            id,
            draft,
            revision,
            start: Start::of(game.start()),
            pgn: game.to_string(),
            heading: Heading::of(&game.tags),
            nodes: tree.nodes.iter().map(|node| NodeView::new(node, &tree)).collect(),
            at: tree.walk(path),
            review: review::stored(app, game)?.as_ref().map(ReviewView::new),
        })
    }
}

#[derive(Serialize, Deserialize, TS)]
pub struct Heading {
    white: String,
    black: String,
    event: String,
    date: String,
    result: String,
}

impl Heading {
    const TAGS: [&str; 5] = ["White", "Black", "Event", "Date", "Result"];

    fn of(tags: &Tags) -> Heading {
        let [white, black, event, date, result] = Heading::TAGS.map(|name| tags.known(name).unwrap_or("").to_owned());
        Heading { white, black, event, date: date.replace("????", "").replace(".??", ""), result }
    }

    pub fn write(self, tags: &mut Tags) {
        let Heading { white, black, event, date, result } = self;
        for (name, value) in Heading::TAGS.into_iter().zip([white, black, event, date, result]) {
            if value.trim().is_empty() { tags.remove(name) } else { tags.set(name, value) }
        }
    }
}

#[derive(Serialize, TS)]
struct NodeView {
    parent: Option<usize>,
    /// The main move first.
    children: Vec<usize>,
    /// The number and side of the move that led here.
    number: u32,
    side: Side,
    san: String,
    uci: String,
    nags: Vec<u8>,
    preface: String,
    comment: String,
    /// The code and the name of this very position, if it has them.
    opening: Option<String>,
    board: BoardView,
}

impl NodeView {
    fn new(node: &Node, tree: &Tree) -> NodeView {
        let before = node.parent.map_or(&node.position, |parent| &tree.nodes[parent].position);
        NodeView {
            parent: node.parent,
            children: node.children.clone(),
            number: before.fullmove_number(),
            side: before.turn().into(),
            san: node.played.map_or("--".to_owned(), |played| san(played, before)),
            uci: node.played.map_or(NULL_MOVE.to_owned(), |played| uci(played, before)),
            nags: node.nags.clone(),
            preface: split_comment(&node.preface).0,
            comment: split_comment(&node.comment).0,
            opening: Opening::at(&node.position).map(|opening| opening.to_string()),
            board: BoardView::playable(&node.position, node.played),
        }
    }
}

#[derive(Serialize, TS)]
pub struct ReviewView {
    players: [PlayerView; 2],
    start_win_percent: f64,
    /// Those of the main line.
    moves: Vec<JudgedMove>,
    /// The mistakes that could have been avoided, the costliest first.
    avoidable: Vec<Remark>,
    praised: Vec<Remark>,
}

#[derive(Serialize, TS)]
struct Remark {
    /// From 1.
    ply: usize,
    label: String,
    among_peers: Option<String>,
}

#[derive(Serialize, TS)]
struct PlayerView {
    accuracy: Option<f64>,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
}

#[derive(Serialize, TS)]
struct JudgedMove {
    /// White's, after the move.
    win_percent: f64,
    score: Option<String>,
    fault: Option<Fault>,
}

#[derive(Serialize, TS)]
struct Fault {
    name: &'static str,
    nag: u8,
    /// The line to play instead, in UCI's notation and as text.
    better: Vec<String>,
    better_text: String,
    among_peers: Option<String>,
}

impl ReviewView {
    pub fn new(review: &Review) -> ReviewView {
        let player = |PlayerReview { total, .. }: &PlayerReview| PlayerView {
            accuracy: total.accuracy,
            inaccuracies: total.inaccuracies,
            mistakes: total.mistakes,
            blunders: total.blunders,
        };
        let judged = |one: &MoveReview| JudgedMove {
            win_percent: one.win_percent,
            score: one.eval.map(Score::in_pawns),
            fault: one.mark.map(|mark: Mark| Fault {
                name: mark.name(),
                nag: mark.nag(),
                better: one.detail.better.iter().map(|&played| uci(played, &one.detail.before)).collect(),
                better_text: numbered(&one.detail.better, &one.detail.before),
                among_peers: one.among_peers(),
            }),
        };
        let remark = |one: &MoveReview| Remark { ply: one.ply, label: one.label(), among_peers: one.among_peers() };
        ReviewView {
            players: [player(&review.white), player(&review.black)],
            start_win_percent: review.start_win_percent,
            moves: review.moves.iter().map(judged).collect(),
            avoidable: review.at_plies(&review.avoidable).map(remark).collect(),
            praised: review.moves.iter().filter(|one| one.praised).map(remark).collect(),
        }
    }
}
