//! A solution as a tree of moves, in which the solver and the defender take turns.

use zeitnot_rules::Move;

/// A move, and those that may follow it. Among siblings, the first is the main line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    pub played: Move,
    pub next: Vec<Branch>,
}

impl Branch {
    pub(crate) fn leaf(played: Move) -> Branch {
        Branch { played, next: Vec::new() }
    }

    /// The solver's move, then the defender's if the solver has more to find.
    pub(crate) fn answered(played: Move, reply: Move, next: Vec<Branch>) -> Branch {
        if next.is_empty() {
            Branch::leaf(played)
        } else {
            Branch { played, next: vec![Branch { played: reply, next }] }
        }
    }

    /// The tree of a single line.
    pub fn line(moves: &[Move]) -> Vec<Branch> {
        moves.iter().rev().fold(Vec::new(), |next, &played| vec![Branch { played, next }])
    }
}

pub fn main_line(tree: &[Branch]) -> Vec<Move> {
    std::iter::successors(tree.first(), |branch| branch.next.first()).map(|branch| branch.played).collect()
}

/// Every line from the root to an end, the main one first.
pub fn lines(tree: &[Branch]) -> Vec<Vec<Move>> {
    let from = |branch: &Branch| {
        let mut rests = if branch.next.is_empty() { vec![Vec::new()] } else { lines(&branch.next) };
        rests.iter_mut().for_each(|rest| rest.insert(0, branch.played));
        rests
    };
    tree.iter().flat_map(from).collect()
}

/// What follows those moves. It is nothing if they leave the tree.
pub fn after<'a>(tree: &'a [Branch], moves: &[Move]) -> &'a [Branch] {
    moves.iter().fold(tree, |tree, &played| find(tree, played).map_or(&[], |branch| &branch.next))
}

pub fn find(tree: &[Branch], played: Move) -> Option<&Branch> {
    tree.iter().find(|branch| branch.played == played)
}

/// Adds a line, and shares what it has in common with those already there.
pub fn graft(tree: &mut Vec<Branch>, line: &[Move]) {
    let Some((&played, rest)) = line.split_first() else { return };
    match tree.iter_mut().find(|branch| branch.played == played) {
        Some(branch) => graft(&mut branch.next, rest),
        None => tree.append(&mut Branch::line(line)),
    }
}

/// Ends every line on a move of the solver's.
pub fn trim(tree: &mut [Branch]) {
    for branch in tree {
        branch.next.retain(|defence| !defence.next.is_empty());
        branch.next.iter_mut().for_each(|defence| trim(&mut defence.next));
    }
}

/// The solver's moves in a line.
pub fn moves_in(line: &[Move]) -> u32 {
    line.len().div_ceil(2) as u32
}
