//! What is printed round a board: the names of its ranks and files, and a marker of the side to move.

use std::sync::LazyLock;

use zeitnot_rules::Color;

use crate::network::{Network, Plan};
use crate::picture::Point;
use crate::view::View;

/// Class 0 is anything else. These follow, and then a white and a black marker.
pub const NAMES: &str = "12345678abcdefgh";
const FIRST_RANK: usize = 1;
const FIRST_FILE: usize = 9;
pub const FIRST_MARKER: usize = 1 + NAMES.len();
pub const PLAN: &Plan = &[(5, 2, 16), (3, 2, 32), (3, 2, 64), (3, 2, 64), (2, 1, 64), (1, 1, FIRST_MARKER + 2)];

/// So many more names must fit one way round than the other.
const LEAST_NAMES: f32 = 3.0;
const LEAST_MARKER_CHANCE: f32 = 0.9;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(PLAN, include_bytes!("../weights/margins.zntiles")).expect("the shipped network is sound")
});

/// The side at the bottom, if the board's coordinates show it.
pub(crate) fn bottom(view: &View<'_>) -> Option<Color> {
    let (mut tiles, mut names) = (Vec::new(), Vec::new());
    for index in 0..8 {
        let along = index as f32;
        // Books print them outside, and sites in a corner of the squares at the edge.
        let outside = [-0.35, 8.35].map(|across| ([across, along + 0.5], 0.95));
        let corners = |across: f32| [0.18, 0.82].map(|within| ([across, along + within], 0.46));
        for ([across, along], span) in [outside, corners(0.18), corners(7.82)].concat() {
            tiles.extend([view.tile([across, along], span), view.tile([along, across], span)]);
            // As White would see it, and as Black would.
            names.extend([[FIRST_RANK + 7 - index, FIRST_RANK + index], [FIRST_FILE + index, FIRST_FILE + 7 - index]]);
        }
    }
    let odds = NETWORK.classify(&tiles);
    let lead: f32 =
        odds.outer_iter().zip(names).map(|(odds, [white, black])| odds[white].exp() - odds[black].exp()).sum();
    (lead.abs() >= LEAST_NAMES).then_some(if lead > 0.0 { Color::White } else { Color::Black })
}

/// The colour of a square, disc or triangle beside a corner of the board.
pub(crate) fn marker(view: &View<'_>) -> Option<Color> {
    let beside = [0.35, 0.6, 0.9].into_iter().flat_map(|out| [-out, 8.0 + out]);
    let places = beside.flat_map(|across| [0.35, 0.8, 7.2, 7.65].map(|along| [[across, along], [along, across]]));
    let places: Vec<Point> = places.flatten().filter(|&place| view.shows(place)).collect();
    let odds = NETWORK.classify(&places.iter().map(|&place| view.tile(place, 1.1)).collect::<Vec<_>>());
    let is_seen =
        |color: &Color| odds.column(FIRST_MARKER + color.index()).iter().any(|it| it.exp() > LEAST_MARKER_CHANCE);
    // Some programs mark each player's side.
    match Color::ALL.into_iter().filter(is_seen).collect::<Vec<_>>()[..] {
        [color] => Some(color),
        _ => None,
    }
}
