//! What was played in one position, and how it went.

use std::cmp::Reverse;

use zeitnot_formats::pgn::Date;
use zeitnot_lookup::book::Results;
use zeitnot_rules::{Color, Move, Position};

use super::Hit;

const LATEST_GAMES: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// With those that have no result.
    pub games: u64,
    pub results: Results,
    pub last_date: Option<Date>,
    /// The sum of the movers' ratings, and their number.
    ratings: (u64, u64),
}

impl Tally {
    /// That of the players who were to move.
    pub fn mean_rating(&self) -> Option<u64> {
        (self.ratings.0 + self.ratings.1 / 2).checked_div(self.ratings.1)
    }

    pub fn score(&self, side: Color) -> Option<f64> {
        (self.results.total() > 0).then(|| self.results.half_points(side) as f64 / (2 * self.results.total()) as f64)
    }

    #[inline]
    fn add(&mut self, hit: &Hit<'_>, mover: Color) {
        self.games += 1;
        self.results += Results::of(hit.entry.outcome);
        self.last_date = self.last_date.max(hit.entry.date);
        if let Some(rating) = hit.entry.ratings[mover.index()] {
            self.ratings = (self.ratings.0 + u64::from(rating), self.ratings.1 + 1);
        }
    }
}

/// Takes the games that had a position.
pub struct Explorer {
    position: Position,
    /// With the games that ended there.
    pub total: Tally,
    /// By a move's bits, its place in `moves` from 1.
    places: Vec<u16>,
    moves: Vec<(Move, Tally)>,
    /// Each game's date, id and ply, the latest first.
    latest: Vec<(Option<Date>, i64, usize)>,
}

impl Explorer {
    pub fn new(position: &Position) -> Explorer {
        let moves: Vec<_> = position.legal_moves().into_iter().map(|played| (played, Tally::default())).collect();
        let mut places = vec![0; 1 << u16::BITS];
        moves.iter().zip(1..).for_each(|((played, _), place)| places[usize::from(played.to_bits())] = place);
        Explorer { position: position.clone(), total: Tally::default(), places, moves, latest: Vec::new() }
    }

    pub fn add(&mut self, hit: &Hit<'_>) {
        let mover = self.position.turn();
        self.total.add(hit, mover);
        if let Some(place) = hit.next.and_then(|bits| self.places[usize::from(bits)].checked_sub(1)) {
            self.moves[usize::from(place)].1.add(hit, mover);
        }
        let game = (hit.entry.date, hit.id, hit.ply);
        if self.latest.get(LATEST_GAMES - 1).is_none_or(|last| *last < game) {
            self.latest.truncate(LATEST_GAMES - 1);
            self.latest.insert(self.latest.partition_point(|later| *later > game), game);
        }
    }

    /// The most played first.
    pub fn moves(&self) -> Vec<(Move, Tally)> {
        let mut moves: Vec<_> = self.moves.iter().filter(|(_, tally)| tally.games > 0).copied().collect();
        moves.sort_by_key(|(_, tally)| Reverse((tally.games, tally.last_date)));
        moves
    }

    /// The ids of the latest few games, each with the ply at which it had the position.
    pub fn latest(&self) -> impl Iterator<Item = (i64, usize)> {
        self.latest.iter().map(|&(_, id, ply)| (id, ply))
    }
}
