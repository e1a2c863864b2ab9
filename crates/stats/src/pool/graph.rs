//! Which players can be compared at all, and which at a finite distance.

use std::cmp::Reverse;

use super::Pairings;

/// The sets of players whom games connect, the largest first.
pub(super) fn groups(players: usize, pairings: &Pairings) -> Vec<Vec<usize>> {
    // Each player points towards the first of their group.
    let mut earlier: Vec<_> = (0..players).collect();
    let first_of = |earlier: &mut [usize], mut player: usize| {
        while earlier[player] != player {
            earlier[player] = earlier[earlier[player]];
            player = earlier[player];
        }
        player
    };
    for pairing in pairings.iter() {
        let [a, b] = [pairing.white, pairing.black].map(|player| first_of(&mut earlier, player));
        earlier[a.max(b)] = a.min(b);
    }
    let mut groups = vec![Vec::new(); players];
    (0..players).for_each(|player| groups[first_of(&mut earlier, player)].push(player));
    groups.retain(|group| !group.is_empty());
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}

/// Labels the strongly connected components of "took points from", by Kosaraju's method.
pub(super) fn circles(players: usize, pairings: &Pairings) -> Vec<usize> {
    let took_points = || {
        let both_ways =
            pairings.iter().flat_map(|p| [(p.white, p.black, p.results), (p.black, p.white, p.results.reversed())]);
        both_ways.filter(|(.., results)| results.points() > 0.0).map(|(taker, giver, _)| (taker, giver))
    };
    let (forwards, mut seen) = (neighbours(players, took_points()), vec![false; players]);
    let order: Vec<_> = (0..players).flat_map(|player| explore(player, &forwards, &mut seen)).collect();
    drop(forwards);

    let backwards = neighbours(players, took_points().map(|(taker, giver)| (giver, taker)));
    let (mut labels, mut seen) = (vec![0; players], vec![false; players]);
    for &root in order.iter().rev() {
        explore(root, &backwards, &mut seen).into_iter().for_each(|player| labels[player] = root);
    }
    labels
}

fn neighbours(players: usize, arrows: impl Iterator<Item = (usize, usize)>) -> Vec<Vec<u32>> {
    let mut neighbours = vec![Vec::new(); players];
    arrows.for_each(|(from, to)| neighbours[from].push(to as u32));
    neighbours
}

/// The unseen players within reach of `root`, in the order that a depth-first search leaves them.
fn explore(root: usize, neighbours: &[Vec<u32>], seen: &mut [bool]) -> Vec<usize> {
    let (mut left, mut path) = (Vec::new(), Vec::new());
    if !std::mem::replace(&mut seen[root], true) {
        path.push((root, neighbours[root].iter()));
    }
    while let Some((player, untried)) = path.last_mut() {
        if let Some(next) = untried.map(|&next| next as usize).find(|&next| !seen[next]) {
            seen[next] = true;
            path.push((next, neighbours[next].iter()));
        } else {
            left.push(*player);
            path.pop();
        }
    }
    left
}
