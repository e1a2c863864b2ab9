//! Grows a grid of corners outwards from one.

use std::collections::BTreeMap;
use std::ops::Range;

use super::corners::{Corner, Corners};
use super::frame::Frame;
use crate::picture::{Point, distance};

/// The sides of squares that one size of the picture serves for, in pixels.
const SIDES: Range<f32> = 9.0..46.0;
/// The cosine of the angle by which a neighbour may lie off an edge's direction.
const LEAST_ALIGNMENT: f32 = 0.96;
/// How far a corner may be from where the grid expects it, in squares.
const TOLERANCE: f32 = 0.15;
const LEAST_LIKENESS: f32 = 0.6;
const MOST_STRETCH: f32 = 1.7;
/// From one inner corner, no other of the same board is further.
const REACH: i32 = 6;
const FEWEST_CORNERS: usize = 10;

/// A grid whose origin is the seed, and the corners on it.
pub fn grow(corners: &Corners, seed: usize) -> Option<(Frame, Vec<usize>)> {
    let first = &corners.all[seed];
    let [across, down] = first.axes();
    let (across, down) = (neighbour(corners, first, across)?, neighbour(corners, first, down)?);
    let [one, other] = [across, down].map(|(_, index)| distance(first.at, corners.all[index].at));
    if one.max(other) > MOST_STRETCH * one.min(other) {
        return None;
    }
    let mut placed = BTreeMap::from([([0, 0], seed), ([across.0, 0], across.1), ([0, down.0], down.1)]);
    let point = |place: [i32; 2]| place.map(|it| it as f32);
    for round in 0.. {
        let frame = Frame::fit(placed.iter().map(|(&place, &index)| (point(place), corners.all[index].at)).collect());
        // Pieces hide corners, so once the grid is sure it steps over gaps.
        let (before, step) = (placed.clone(), if round < 2 { 1 } else { 2 });
        let is_near = |[u, v]: [i32; 2]| before.keys().any(|old| (old[0] - u).abs().max((old[1] - v).abs()) <= step);
        let reach = REACH.min(2 * round + 2);
        let places = (-reach..=reach).flat_map(|u| (-reach..=reach).map(move |v| [u, v]));
        for place in places.filter(|place| !before.contains_key(place) && is_near(*place)) {
            let sign = if (place[0] + place[1]) % 2 == 0 { 1.0 } else { -1.0 };
            let within = (TOLERANCE * frame.side(point(place))).min(SIDES.end);
            let fits = |corner: &Corner, _| sign * first.likeness(corner) > LEAST_LIKENESS;
            let found = corners.nearest(frame.flat(point(place)), within, fits);
            placed.extend(found.filter(|index| before.values().all(|old| old != index)).map(|index| (place, index)));
        }
        if placed.len() == before.len() && (round >= 2 || placed.len() < 6) {
            return (placed.len() >= FEWEST_CORNERS).then(|| (frame, placed.into_values().collect()));
        }
    }
    None
}

/// The next corner along an edge, and whether it lies ahead (1) or behind (-1).
fn neighbour(corners: &Corners, from: &Corner, axis: Point) -> Option<(i32, usize)> {
    let along = |to: &Corner| (to.at[0] - from.at[0]) * axis[0] + (to.at[1] - from.at[1]) * axis[1];
    let is_next = |to: &Corner, far: f32| {
        far >= SIDES.start
            && along(to).abs() >= LEAST_ALIGNMENT * far
            && from.likeness(to) < -LEAST_LIKENESS
            && (0.4..2.5).contains(&(to.contrast() / from.contrast()))
    };
    let index = corners.nearest(from.at, SIDES.end, is_next)?;
    Some((along(&corners.all[index]).signum() as i32, index))
}
