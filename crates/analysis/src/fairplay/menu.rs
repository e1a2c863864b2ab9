//! The options of a dilemma, and their traits. Stored baselines are weights for those, so to change them is to make a
//! new format.
//!
//! The judge has not scored the moves outside its list, so each of those is an option in several sizes of loss.

use zeitnot_stats::choice::Menu;

use super::{Dilemma, Prospect};
use crate::accuracy::SCORE_LIMIT;
use crate::scoring::BOOK_PLIES;

pub const TRAITS: usize = 31;
/// The first traits, whose weights change with rating.
pub const SKILLED: usize = 10;
/// A move outside the list is sorted by how far it falls below the last listed move: from this, and typically by that.
const SIZES: [(i32, i32); 5] = [(i32::MIN, -10), (0, 12), (25, 48), (80, 125), (200, 380)];
const USUAL_SIZE: usize = 2;
/// The seconds on the clock under which haste sets in.
const HASTE: f64 = 20.0;

struct Offer {
    /// Among the prospects.
    place: usize,
    /// A place in [`SIZES`], for a move outside the list.
    size: Option<usize>,
    score: i32,
}

/// The listed moves come first.
fn offers(dilemma: &Dilemma) -> impl Iterator<Item = Offer> {
    let (count, last) = (dilemma.scores.len(), dilemma.scores[dilemma.scores.len() - 1]);
    let listed = dilemma.scores.iter().enumerate().map(|(place, &score)| Offer { place, size: None, score });
    let sizes =
        move |place| (0..SIZES.len()).map(move |size| Offer { place, size: Some(size), score: last - SIZES[size].1 });
    listed.chain((count..dilemma.prospects.len()).flat_map(sizes))
}

/// Those of the options, in centipawns.
pub fn losses(dilemma: &Dilemma) -> Vec<i32> {
    offers(dilemma).map(|offer| dilemma.scores[0] - offer.score).collect()
}

pub fn menu(dilemma: &Dilemma) -> Menu<TRAITS> {
    let (best, count, last) = (dilemma.scores[0], dilemma.scores.len(), dilemma.scores[dilemma.scores.len() - 1]);
    let usual = offers(dilemma).filter(|offer| offer.size.is_none_or(|size| size == USUAL_SIZE));
    let chance =
        |offer: &Offer| dilemma.prospects[offer.place].logs.iter().map(|&log| f64::from(log).exp() / 2.0).sum::<f64>();
    // People look harder where the natural moves lose much.
    let stake = (usual.map(|offer| chance(&offer) * loss(best, offer.score)).sum::<f64>() / 0.15).ln_1p() - 1.0;
    let (early, full) = (earliness(dilemma.move_number), (f64::from(dilemma.men) - 20.0) / 10.0);
    let (gap, last_cost) = (dilemma.scores.get(1).map_or(0.0, |&second| cost(best, second)), cost(best, last));
    let (slow, haste) = dilemma.timing.map_or((0.0, 0.0), |timing| {
        let slow = f64::from((timing.taken + 0.5) / (timing.usual + 0.5)).ln().clamp(-2.0, 2.0);
        (slow, (-f64::from(timing.left) / HASTE).exp())
    });
    let traits = |Offer { place, size, score }| {
        let Prospect { logs: [weak, strong], glance, moves } = dilemma.prospects[place];
        let (natural, refined) = (f64::from(weak.midpoint(strong)), f64::from(strong - weak));
        let (cost, other) = (cost(best, score), f64::from(size.is_some()));
        let (rank, sized) = (|rank| f64::from(place == rank), |wanted| f64::from(size == Some(wanted)));
        [
            cost,
            loss(best, score),
            (loss(best, score) / 0.03).ln_1p(),
            rank(0),
            other,
            natural,
            refined,
            cost * early,
            refined * early,
            cost * full,
            // The rest count alike at every rating.
            rank(1),
            rank(2),
            sized(0),
            sized(2),
            sized(3),
            sized(4),
            f64::from(moves > 1),
            if moves > 1 { 0.0 } else { (f64::from(glance.max(0)) / 30.0).ln_1p() },
            rank(0) * gap,
            other * last_cost,
            other * early,
            other * full,
            natural * natural / 10.0,
            natural * early,
            natural * cost,
            natural * other,
            natural * stake,
            natural * slow,
            other * slow,
            cost * slow,
            cost * haste,
        ]
    };
    let size = SIZES.partition_point(|&(from, _)| from <= last - dilemma.score) - 1;
    let chosen = dilemma.played.checked_sub(count).map_or(dilemma.played, |other| count + other * SIZES.len() + size);
    Menu { options: offers(dilemma).map(traits).collect(), chosen }
}

/// A move's loss, on a scale where small errors count and one blunder does not swamp them.
pub fn cost(best: i32, score: i32) -> f64 {
    (loss(best, score) / 0.15).ln_1p()
}

/// In pawns, each of which matters less the further the game is from level.
pub fn loss(best: i32, score: i32) -> f64 {
    let felt = |score: i32| 2.0 * (f64::from(score.abs().min(SCORE_LIMIT)) / 200.0).ln_1p() * f64::from(score.signum());
    (felt(best) - felt(score)).max(0.0)
}

/// From 1 at the first move that counts, towards 0.
pub fn earliness(move_number: u32) -> f64 {
    (-(f64::from(move_number) - (BOOK_PLIES / 2 + 1) as f64).max(0.0) / 12.5).exp()
}
