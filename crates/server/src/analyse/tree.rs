//! A game's moves and notes as a tree that can be edited, from PGN and back.

use zeitnot_formats::pgn::{Element, PgnGame, Tags};
use zeitnot_rules::{Move, Position};

use crate::error::{Result, require};

pub const ROOT: usize = 0;
/// The page is sent every position, with its moves.
const MOST_NODES: usize = 20_000;

pub struct Tree {
    pub nodes: Vec<Node>,
}

pub struct Node {
    pub parent: Option<usize>,
    /// The main move first.
    pub children: Vec<usize>,
    /// None for the root and for a pass.
    pub played: Option<Move>,
    pub position: Position,
    /// The comment before a variation's first move.
    pub preface: String,
    pub comment: String,
    pub nags: Vec<u8>,
}

impl Node {
    fn new(parent: Option<usize>, played: Option<Move>, position: Position) -> Node {
        let (children, preface, comment, nags) = Default::default();
        Node { parent, children, played, position, preface, comment, nags }
    }
}

impl Tree {
    pub fn of(game: &PgnGame) -> Result<Tree> {
        let mut tree = Tree { nodes: vec![Node::new(None, None, game.start().clone())] };
        // The preface is open from the start of a variation to its first move.
        let (mut at, mut outer, mut preface) = (ROOT, Vec::new(), None::<String>);
        for element in game.elements() {
            match element {
                Element::Move(played) => {
                    at = tree.add(at, played);
                    tree.nodes[at].preface = preface.take().unwrap_or_default();
                    require(at < MOST_NODES, format_args!("a game may have at most {MOST_NODES} moves to be shown"))?;
                }
                Element::Nag(nag) => tree.nodes[at].nags.extend(preface.is_none().then_some(nag)),
                Element::Comment(text) => {
                    let comment = preface.as_mut().unwrap_or(&mut tree.nodes[at].comment);
                    comment.extend([if comment.is_empty() { "" } else { " " }, text]);
                }
                Element::StartVariation => {
                    outer.push(at);
                    (at, preface) = (tree.nodes[at].parent.unwrap_or(ROOT), Some(String::new()));
                }
                Element::EndVariation => (at, preface) = (outer.pop().unwrap_or(ROOT), None),
            }
        }
        Ok(tree)
    }

    pub fn to_pgn(&self, tags: &Tags) -> PgnGame {
        let mut elements = vec![Element::Comment(&self.nodes[ROOT].comment)];
        self.write_after(ROOT, &mut elements);
        let mut game = PgnGame::from_elements(self.nodes[ROOT].position.clone(), elements);
        game.tags = tags.clone();
        game
    }

    fn write_after<'a>(&'a self, mut at: usize, out: &mut Vec<Element<'a>>) {
        while let Some((&main, others)) = self.nodes[at].children.split_first() {
            self.write_move(main, out);
            for &other in others {
                out.push(Element::StartVariation);
                self.write_move(other, out);
                self.write_after(other, out);
                out.push(Element::EndVariation);
            }
            at = main;
        }
    }

    fn write_move<'a>(&'a self, at: usize, out: &mut Vec<Element<'a>>) {
        let node = &self.nodes[at];
        out.extend([Element::Comment(&node.preface), Element::Move(node.played)]);
        out.extend(node.nags.iter().map(|&nag| Element::Nag(nag)).chain([Element::Comment(&node.comment)]));
    }

    fn add(&mut self, parent: usize, played: Option<Move>) -> usize {
        let before = &self.nodes[parent].position;
        let position = played.map_or_else(|| before.after_pass().expect("the pass was checked"), |it| before.after(it));
        let id = self.nodes.len();
        self.nodes.push(Node::new(Some(parent), played, position));
        self.nodes[parent].children.push(id);
        id
    }

    /// The node of a legal move, which is added if it is new.
    pub fn follow(&mut self, at: usize, played: Move) -> usize {
        let known = self.nodes[at].children.iter().copied().find(|&child| self.nodes[child].played == Some(played));
        known.unwrap_or_else(|| self.add(at, Some(played)))
    }

    /// Makes another tree's main line this one's. A move that is new here brings its comment along.
    pub fn adopt_main_line(&mut self, other: &Tree) {
        let (mut at, mut there) = (ROOT, &other.nodes[ROOT]);
        while let Some((next, played)) = there.children.first().and_then(|&it| Some((it, other.nodes[it].played?))) {
            let known = self.nodes.len();
            (at, there) = (self.follow(at, played), &other.nodes[next]);
            if at == known {
                self.nodes[at].comment.clone_from(&there.comment);
            }
        }
        self.promote(at);
    }

    /// Cuts off a move and all that follows. At the root, that is every move. Gives the node before.
    pub fn delete(&mut self, at: usize) -> usize {
        let parent = self.nodes[at].parent.unwrap_or(ROOT);
        self.nodes[parent].children.retain(|&child| child != at && at != ROOT);
        parent
    }

    /// Makes the line through a node the main line.
    pub fn promote(&mut self, mut at: usize) {
        while let Some(parent) = self.nodes[at].parent {
            self.nodes[parent].children.sort_by_key(|&child| child != at);
            at = parent;
        }
    }

    /// Which child is taken at each step from the root. Unlike a node's number, that lasts through PGN.
    pub fn path_to(&self, mut at: usize) -> Vec<usize> {
        let mut path = Vec::new();
        while let Some(parent) = self.nodes[at].parent {
            path.extend(self.nodes[parent].children.iter().position(|&child| child == at));
            at = parent;
        }
        path.reverse();
        path
    }

    /// As far along a path as it leads.
    pub fn walk(&self, path: &[usize]) -> usize {
        let step = |at: usize, &index: &usize| self.nodes[at].children.get(index).copied().ok_or(at);
        path.iter().try_fold(ROOT, step).unwrap_or_else(|at| at)
    }
}

/// A comment's words for people, and its commands such as `[%clk 0:03:00]`.
pub fn split_comment(comment: &str) -> (String, Vec<&str>) {
    let (mut rest, mut words, mut commands) = (comment, String::new(), Vec::new());
    while let Some(end) = rest.find("[%").and_then(|first| Some(first + rest[first..].find(']')? + 1)) {
        // One that is still being typed has no end of its own.
        let start = rest[..end].rfind("[%").expect("one was found");
        words.push_str(&rest[..start]);
        commands.push(&rest[start..end]);
        rest = rest[end..].trim_start();
    }
    ((words + rest).trim().to_owned(), commands)
}
