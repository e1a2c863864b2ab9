//! Where a board lies in a picture: a perspective view of a grid, bent a little as a page is.

use zeitnot_stats::regression::least_squares;

use crate::picture::{Point, distance};

/// How far a corner's misfit is felt, in squares.
const BEND_REACH: f32 = 1.3;
/// With few corners near, their misfit may be noise. It is drawn to zero as by this many that fit.
const BEND_STIFFNESS: f32 = 0.6;

/// A place on the grid, in squares, and where it is in the picture.
pub type Match = (Point, Point);

#[derive(Clone)]
pub struct Frame {
    origin: Point,
    unit: f32,
    terms: [f32; 8],
    matches: Vec<Match>,
}

impl Frame {
    /// It takes three matches that are not in a line. The perspective sets in as more come.
    pub fn fit(matches: Vec<Match>) -> Frame {
        let ((first, origin), (last, end)) = (matches[0], matches[matches.len() - 1]);
        let unit = distance(origin, end) / distance(first, last);
        let equations = |&([u, v], [x, y]): &Match| {
            let [u, v, x, y] = [u, v, (x - origin[0]) / unit, (y - origin[1]) / unit].map(f64::from);
            [([u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x], x), ([0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y], y)]
        };
        let stiffness = [1e-6, 1e-6, 1e-6, 1e-6, 1e-6, 1e-6, 4.0, 4.0];
        let terms = least_squares(&matches.iter().flat_map(equations).collect::<Vec<_>>(), stiffness);
        Frame { origin, unit, terms: terms.map(|term| term as f32), matches }
    }

    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    /// The same corners, numbered or placed anew.
    pub fn changed(&self, change: impl Fn(Match) -> Match) -> Frame {
        Frame::fit(self.matches.iter().copied().map(change).collect())
    }

    /// Of a whole board, as if the picture were turned by a quarter.
    pub fn turned(&self) -> Frame {
        self.changed(|([u, v], seen)| ([8.0 - v, u], seen))
    }

    /// As if the page were flat.
    #[inline]
    pub fn flat(&self, [u, v]: Point) -> Point {
        let [a, b, c, d, e, f, g, h] = self.terms;
        let scale = self.unit / (g * u + h * v + 1.0);
        [self.origin[0] + scale * (a * u + b * v + c), self.origin[1] + scale * (d * u + e * v + f)]
    }

    /// What the page's bend adds to that, in pixels.
    fn bend(&self, place: Point) -> Point {
        let (mut sum, mut total) = ([0.0; 2], BEND_STIFFNESS);
        for &(corner, seen) in &self.matches {
            let (weight, flat) = ((-0.5 * (distance(corner, place) / BEND_REACH).powi(2)).exp(), self.flat(corner));
            sum = [0, 1].map(|axis| sum[axis] + weight * (seen[axis] - flat[axis]));
            total += weight;
        }
        sum.map(|sum| sum / total)
    }

    /// Where the places near that one are in the picture.
    pub fn around(&self, centre: Point) -> impl Fn(Point) -> Point {
        let bend = self.bend(centre);
        move |place| {
            let [x, y] = self.flat(place);
            [x + bend[0], y + bend[1]]
        }
    }

    /// The side of a square there, in pixels.
    pub fn side(&self, [u, v]: Point) -> f32 {
        let here = self.flat([u, v]);
        (distance(here, self.flat([u + 1.0, v])) * distance(here, self.flat([u, v + 1.0]))).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inner_corners_of_a_slanted_board_give_its_outer_ones() {
        let seen =
            |[u, v]: Point| [40.0 * u + 3.0 * v + 90.0, 37.0 * v - 2.0 * u + 60.0].map(|it| it / (1.0 + 0.03 * v));
        let inner = (1..8).flat_map(|u| (1..8).map(move |v| [u as f32, v as f32]));
        let frame = Frame::fit(inner.map(|place| (place, seen(place))).collect());
        for place in [[0.0, 0.0], [8.0, 0.0], [0.0, 8.0], [8.0, 8.0]] {
            assert!(distance(frame.around(place)(place), seen(place)) < 0.5, "{place:?}");
        }
    }
}
