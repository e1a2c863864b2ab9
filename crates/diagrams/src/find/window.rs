//! Picks the eight by eight squares of a grid that are a board, by their shades.

use std::f32::consts::PI;

use super::frame::Frame;
use crate::picture::{Picture, Point, quantile};

/// The squares each way from the grid's origin that are looked at: a board's, and one more.
const REACH: i32 = 8;
const SIDE: usize = 2 * REACH as usize;
/// Of a board's 49 inner corners, and of the 7 on each line. Highlights and pieces spoil the rest.
const FEWEST_CLEAR: usize = 32;
const FEWEST_ON_A_LINE: usize = 3;
/// A corner is clear if its light squares are lighter than its dark ones by this share of the usual contrast.
const CLEAR: f32 = 0.1;

/// The shade of a square, from near its corners, which pieces leave free.
pub fn shade(picture: &Picture, at: impl Fn(Point) -> Point, [u, v]: Point) -> f32 {
    const NEAR_A_CORNER: [Point; 5] = [[0.13, 0.13], [0.11, 0.22], [0.22, 0.11], [0.1, 0.34], [0.17, 0.17]];
    let mirrored = |[x, y]: Point| [[x, y], [1.0 - x, y], [x, 1.0 - y], [1.0 - x, 1.0 - y]];
    let mut shades = NEAR_A_CORNER.map(|point| mirrored(point).map(|[x, y]| picture.at(at([u + x, v + y]))));
    quantile(shades.as_flattened_mut(), 0.5)
}

/// The frame of the board, whose corners run from 0 to 8.
pub fn board_in(picture: &Picture, grid: &Frame) -> Option<Frame> {
    let clarity = clarity(picture, grid);
    let inner = |[left, top]: [usize; 2]| (1..8).flat_map(move |u| (1..8).map(move |v| [left + u, top + v]));
    let total = |window: &[usize; 2]| inner(*window).map(|[u, v]| clarity[u][v]).sum::<f32>();
    let windows = (1..SIDE - 8).flat_map(|left| (1..SIDE - 8).map(move |top| [left, top]));
    let [left, top] = windows.max_by(|one, other| total(one).total_cmp(&total(other)))?;

    let on_lines = |line: usize, least: f32| {
        let down = (1..8).filter(|v| clarity[left + line][top + v] > least).count();
        [down, (1..8).filter(|u| clarity[left + u][top + line] > least).count()]
    };
    let is_whole = inner([left, top]).filter(|&[u, v]| clarity[u][v] > CLEAR).count() >= FEWEST_CLEAR
        && (1..8).flat_map(|line| on_lines(line, CLEAR)).all(|clear| clear >= FEWEST_ON_A_LINE);
    // The pattern goes on past two sides of a tiled floor, or of a board for draughts.
    let open_sides = [0, 8].into_iter().flat_map(|line| on_lines(line, 0.5)).filter(|&clear| clear >= 6).count();
    let origin = [left, top].map(|first| first as f32 - REACH as f32);
    let moved = grid.matches().iter().map(|&([u, v], seen)| ([u - origin[0], v - origin[1]], seen));
    let matches: Vec<_> = moved.filter(|(place, _)| place.iter().all(|it| (1.0..=7.0).contains(it))).collect();
    (is_whole && open_sides < 2 && matches.len() >= 8)
        .then(|| Frame::fit(matches))
        .filter(|it| is_chequered(picture, it))
}

/// Chequers are two sets of diagonal stripes, equally strong. Lines of text fit a grid too, but make only one set.
fn is_chequered(picture: &Picture, board: &Frame) -> bool {
    const STEPS: usize = 48;
    const LEAST_BALANCE: f32 = 0.55;
    let places =
        (0..STEPS * STEPS).map(|index| [index % STEPS, index / STEPS].map(|it| 8.0 * (it as f32 + 0.5) / STEPS as f32));
    let [rising, falling] = places.fold([0.0; 2], |[rising, falling], [u, v]| {
        let grey = picture.at(board.flat([u, v]));
        [rising + grey * (PI * (u - v)).cos(), falling - grey * (PI * (u + v)).cos()]
    });
    (LEAST_BALANCE..1.0 / LEAST_BALANCE).contains(&(rising / falling))
}

/// For each corner, from 1 if its four squares are chequered as the grid's are, to -1.
fn clarity(picture: &Picture, grid: &Frame) -> [[f32; SIDE]; SIDE] {
    let shade_of = |u: usize, v: usize| {
        let [u, v] = [u, v].map(|it| it as f32 - REACH as f32);
        let at = grid.around([u + 0.5, v + 0.5]);
        picture.contains(at([u + 0.5, v + 0.5])).then(|| shade(picture, &at, [u, v]))
    };
    let shades: [[_; SIDE]; SIDE] = std::array::from_fn(|u| std::array::from_fn(|v| shade_of(u, v)));
    // The squares of even parity round a corner, and those of odd.
    let around = |u: usize, v: usize| {
        let (left, top) = (u.checked_sub(1)?, v.checked_sub(1)?);
        let pairs = [[shades[left][top]?, shades[u][v]?], [shades[left][v]?, shades[u][top]?]];
        Some(if (u + v).is_multiple_of(2) { pairs } else { [pairs[1], pairs[0]] })
    };
    let index = |coordinate: f32| (coordinate + REACH as f32) as usize;
    let matched = grid.matches().iter().filter_map(|&([u, v], _)| around(index(u), index(v)));
    let mut contrasts: Vec<_> = matched.map(|[even, odd]| (even[0] + even[1] - odd[0] - odd[1]) / 2.0).collect();
    let contrast = if contrasts.is_empty() { 0.0 } else { quantile(&mut contrasts, 0.5) };
    let judge = |[even, odd]: [[f32; 2]; 2]| {
        let [light, dark] = if contrast > 0.0 { [even, odd] } else { [odd, even] };
        ((light[0].min(light[1]) - dark[0].max(dark[1])) / contrast.abs().max(0.01)).clamp(-1.0, 1.0)
    };
    std::array::from_fn(|u| std::array::from_fn(|v| around(u, v).map_or(-0.2, judge)))
}
