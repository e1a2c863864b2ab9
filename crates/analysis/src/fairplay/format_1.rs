//! The options and their traits in a baseline of format 1, which knows nothing of the model of people.
//!
//! The options are the listed moves, and "some other move" in several sizes of loss.

use zeitnot_rules::Role;
use zeitnot_stats::choice::Menu;

use super::menu::{cost, earliness, loss};
use super::{Choice, Listed};
use crate::scoring::LISTED;

pub const TRAITS: usize = 28;
/// The first traits, whose weights change with rating.
pub const SKILLED: usize = 12;
/// A move outside the list is sorted by how far it falls below the last listed move: from this, and typically by that.
const OTHERS: [(i32, i32); 7] = [(i32::MIN, -10), (0, 7), (15, 27), (40, 58), (80, 115), (160, 230), (320, 500)];

#[derive(Clone, Copy)]
enum Offer<'a> {
    /// With its rank.
    Listed(usize, &'a Listed),
    /// A place in [`OTHERS`].
    Other(usize),
}

pub fn menu(choice: &Choice) -> Menu<TRAITS> {
    let last = choice.listed[choice.listed.len() - 1].score;
    let listed =
        choice.listed.iter().enumerate().map(|(rank, one)| traits(choice, Offer::Listed(rank, one), one.score));
    let others = OTHERS.iter().enumerate().filter(|_| choice.legal_moves as usize > LISTED);
    let others = others.map(|(size, (_, typical))| traits(choice, Offer::Other(size), last - typical));
    let size = OTHERS.partition_point(|&(from, _)| from <= last - choice.score) - 1;
    Menu { options: listed.chain(others).collect(), chosen: choice.rank.unwrap_or(LISTED + size) }
}

fn traits(choice: &Choice, offer: Offer<'_>, score: i32) -> [f64; TRAITS] {
    let best = choice.listed[0].score;
    let (loss, cost) = (loss(best, score), |score| cost(best, score));
    let listed_cost = |rank: usize| choice.listed.get(rank).map_or(0.0, |one| cost(one.score));
    let (cost, lead) = (cost(score), f64::from(best) / 200.0);
    let earliness = earliness(choice.move_number);
    let fullness = (f64::from(choice.men) - 20.0) / 10.0;
    let rank = |wanted| f64::from(matches!(offer, Offer::Listed(rank, _) if rank == wanted));
    let size = |wanted| f64::from(matches!(offer, Offer::Other(size) if size == wanted));
    let is = |test: fn(&Listed) -> bool| f64::from(matches!(offer, Offer::Listed(_, one) if test(one)));
    let other = f64::from(matches!(offer, Offer::Other(_)));
    [
        cost,
        loss,
        rank(0),
        other,
        cost * lead,
        cost * lead.abs(),
        cost * earliness,
        cost * fullness,
        other * earliness,
        other * fullness,
        is(|one| one.recaptures),
        is(|one| one.role == Role::Pawn),
        // The rest count alike at every rating.
        is(|one| one.role == Role::Queen),
        is(|one| one.role == Role::King),
        is(|one| one.captures),
        is(|one| one.checks),
        is(|one| one.retreats),
        rank(0) * listed_cost(1),
        other * listed_cost(LISTED - 1),
        other * (f64::from(choice.legal_moves) / 30.0).ln(),
        rank(1),
        rank(2),
        size(0),
        size(2),
        size(3),
        size(4),
        size(5),
        size(6),
    ]
}
