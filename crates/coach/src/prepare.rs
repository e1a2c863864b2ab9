//! What an opponent plays with each colour, where they score badly, and where they go wrong.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use serde::Serialize;
use zeitnot_analysis::review::color_name;
use zeitnot_lookup::Opening;
use zeitnot_people::Scout;
use zeitnot_rules::{Color, Game, Move, Position, Variant};

use crate::notation::{up_to, whole_line};
use crate::{Fault, OwnGame, OwnGames, Record, numbered};

/// Few games share more.
const PLIES: usize = 24;
/// The tree shows a move that came in this share of a colour's games, and in two at least if there are this many.
const LEAST_SHARE: f64 = 0.03;
const MANY_GAMES: usize = 12;
/// A line is weak if this many games in it fell this many standard errors short of what the ratings expected.
const FEWEST_GAMES: u64 = 4;
const SHORTFALL: f64 = 1.5;
/// The most played moves are searched, with these nodes each, for a loss of this much of the winning chances.
const MOST_SEARCHED: usize = 200;
/// With fewer, a refutation that takes a long attack is seen at one depth and lost at the next.
const NODES: u64 = 200_000;
const LEAST_LOSS: f32 = 7.0;
const MOST_LISTED: usize = 8;

#[derive(Debug, Serialize)]
pub struct Dossier {
    pub player: String,
    pub rating: u32,
    pub pool: &'static str,
    /// The engine's `UCI_Elo` and `Rating Pool` for a sparring partner.
    pub level: u32,
    pub level_pool: &'static str,
    pub colours: Vec<WithColour>,
}

#[derive(Debug, Serialize)]
pub struct WithColour {
    #[serde(serialize_with = "color_name")]
    pub colour: Color,
    #[serde(flatten)]
    pub record: Record,
    /// Each line comes before those that branch from it.
    pub tree: Vec<Line>,
    pub weak_lines: Vec<Line>,
    pub mistakes: Vec<Mistake>,
}

#[derive(Debug, Serialize)]
pub struct Line {
    /// The branchings above it in the tree.
    pub depth: usize,
    /// From the last branching, or in a weak line from the start.
    pub moves: String,
    pub fen: String,
    pub opening: Option<Opening>,
    /// Of the games that reached its last position, by any order of moves.
    #[serde(flatten)]
    pub record: Record,
}

#[derive(Debug, Serialize)]
pub struct Mistake {
    /// From the start, up to the mistake.
    pub line: String,
    pub played: String,
    /// Before the mistake.
    pub fen: String,
    pub better: String,
    /// The games in which it was made, and those that had its position.
    pub times: usize,
    pub games: usize,
    /// The player's winning chances after the better move and after the one played, from 0 to 100.
    pub win_percent: [f32; 2],
}

/// One colour's games from the usual start, by position.
pub struct Tree<'a> {
    colour: Color,
    games: Vec<&'a OwnGame>,
    nodes: HashMap<u64, Node>,
}

#[derive(Default)]
struct Node {
    /// Each game that came here, with the ply at which it first did.
    visits: Vec<(usize, usize)>,
    moves: Vec<(Move, usize)>,
}

/// A move of the player's that is to be searched.
pub struct Habit {
    game: Game,
    played: Move,
    times: usize,
    games: usize,
}

impl Habit {
    pub fn mistake(&self) -> Option<Mistake> {
        // The best move is looked for, and then both are searched.
        let scout = &mut Scout::with_room(3 * NODES);
        let (fault, position) = (Fault::of(scout, &self.game, self.played, NODES, LEAST_LOSS)?, self.game.position());
        Some(Mistake {
            line: whole_line(&self.game),
            played: numbered(&[self.played], position),
            fen: position.to_string(),
            better: numbered(&fault.better(position), position),
            times: self.times,
            games: self.games,
            win_percent: fault.chances,
        })
    }
}

impl<'a> Tree<'a> {
    /// None if there is no such game.
    pub fn of(own: &'a OwnGames, colour: Color) -> Option<Tree<'a>> {
        let start = Position::start(Variant::Chess);
        let games: Vec<_> = own.games.iter().filter(|it| it.colour == colour && *it.pgn.start() == start).collect();
        let mut nodes = HashMap::<u64, Node>::new();
        for (index, game) in games.iter().map(|own| own.line()).enumerate() {
            for (ply, position) in game.positions().iter().enumerate().take(PLIES + 1) {
                let node = nodes.entry(position.key()).or_default();
                if node.visits.last().is_some_and(|last| last.0 == index) {
                    continue;
                }
                node.visits.push((index, ply));
                let Some(&played) = game.moves().get(ply).filter(|_| ply < PLIES) else { continue };
                match node.moves.iter_mut().find(|known| known.0 == played) {
                    Some(known) => known.1 += 1,
                    None => node.moves.push((played, 1)),
                }
            }
        }
        nodes.values_mut().for_each(|node| node.moves.sort_by_key(|&(_, times)| Reverse(times)));
        (!games.is_empty()).then_some(Tree { colour, games, nodes })
    }

    /// The most played first, and then the earliest.
    pub fn habits(&self) -> Vec<Habit> {
        let is_own = |node: &&Node| node.visits[0].1 % 2 == self.colour.index();
        let moves = self.nodes.values().filter(is_own).flat_map(|node| node.moves.iter().map(move |it| (node, *it)));
        let mut moves: Vec<_> = moves.collect();
        moves.sort_by_key(|(node, (played, times))| {
            (Reverse((*times, node.visits.len())), node.visits[0].1, Reverse(node.visits[0].0), played.to_bits())
        });
        let habit = |(node, (played, times)): (&Node, _)| Habit {
            game: self.way_to(node),
            played,
            times,
            games: node.visits.len(),
        };
        moves.into_iter().take(MOST_SEARCHED).map(habit).collect()
    }

    /// `mistakes` are those of its habits, in their order, so that the likeliest to come again are kept.
    pub fn finish(&self, mut mistakes: Vec<Mistake>) -> WithColour {
        mistakes.truncate(MOST_LISTED);
        let mut tree = Vec::new();
        self.branch(&mut Game::new(Position::start(Variant::Chess)), 0, &mut HashSet::new(), &mut tree);
        let record = Record::of(self.games.iter().copied());
        WithColour { colour: self.colour, record, tree, weak_lines: self.weak_lines(), mistakes }
    }

    /// By the latest game's order of moves.
    fn way_to(&self, node: &Node) -> Game {
        let (game, ply) = node.visits[node.visits.len() - 1];
        up_to(&self.games[game].line(), ply)
    }

    fn record(&self, node: &Node) -> Record {
        Record::of(node.visits.iter().map(|&(game, _)| self.games[game]))
    }

    fn line(&self, game: &Game, from: usize, depth: usize) -> Line {
        Line {
            depth,
            moves: numbered(&game.moves()[from..], &game.positions()[from]),
            fen: game.position().to_string(),
            opening: Opening::of(game.positions()),
            record: self.record(&self.nodes[&game.position().key()]),
        }
    }

    fn usual_moves(&self, position: &Position) -> Vec<(Move, usize)> {
        let least = (LEAST_SHARE * self.games.len() as f64).max(if self.games.len() < MANY_GAMES { 1.0 } else { 2.0 });
        self.nodes[&position.key()].moves.iter().copied().filter(|&(_, times)| times as f64 >= least).collect()
    }

    /// A line runs on for as long as most of its games do. A position that has been shown is not followed again.
    fn branch(&self, game: &mut Game, depth: usize, shown: &mut HashSet<u64>, lines: &mut Vec<Line>) {
        let from = game.moves().len();
        for (first, times) in self.usual_moves(game.position()) {
            game.play(first);
            let mut is_new = shown.insert(game.position().key());
            while is_new
                && let [(only, again)] = self.usual_moves(game.position())[..]
                && 4 * again >= 3 * times
            {
                game.play(only);
                is_new = shown.insert(game.position().key());
            }
            lines.push(self.line(game, from, depth));
            if is_new {
                self.branch(game, depth + 1, shown, lines);
            }
            while game.moves().len() > from {
                game.undo();
            }
        }
    }

    /// Lines that share most of their games count once.
    fn weak_lines(&self) -> Vec<Line> {
        let usual = Record::of(self.games.iter().copied());
        let nodes =
            self.nodes.values().filter(|node| (FEWEST_GAMES..usual.games).contains(&(node.visits.len() as u64)));
        let mut weak: Vec<_> =
            nodes.map(|node| (self.record(node).surplus, node)).filter(|it| it.0 <= -SHORTFALL).collect();
        weak.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.visits.cmp(&b.1.visits)));
        let (mut counted, mut lines) = (HashSet::new(), Vec::new());
        for (_, node) in weak {
            let known = node.visits.iter().filter(|visit| counted.contains(&visit.0)).count();
            if 3 * known <= node.visits.len() && lines.len() < MOST_LISTED {
                counted.extend(node.visits.iter().map(|visit| visit.0));
                lines.push(self.line(&self.way_to(node), 0, 0));
            }
        }
        lines
    }
}
