//! The points at which four squares meet: light and dark change four times round them, and opposite sides are alike.

use std::f32::consts::FRAC_PI_4;

use crate::picture::{Picture, Point, distance};

const RADIUS: usize = 4;
/// Half of a circle of that radius. Each point has its opposite.
const RING: [[isize; 2]; 8] = [[4, 0], [4, 2], [3, 3], [2, 4], [0, 4], [-2, 4], [-3, 3], [-4, 2]];
/// About what squares give whose greys are 3% apart.
const LEAST_RESPONSE: f32 = 0.008;
/// How much it counts against a point that its opposite sides differ, as at an edge, or its centre, as on a line.
const LOPSIDED: f32 = 1.1;
const OFF_CENTRE: f32 = 1.2;
/// The side of the cells into which corners are sorted, in pixels.
const CELL: f32 = 16.0;

#[derive(Clone, Copy)]
pub struct Corner {
    pub at: Point,
    /// Its length is the contrast, and its angle twice that of the light squares. So a neighbour's points the other way.
    pub phase: Point,
    pub response: f32,
}

impl Corner {
    /// From 1 for a corner like this one, to -1 for one with light and dark exchanged.
    pub fn likeness(&self, other: &Corner) -> f32 {
        (self.phase[0] * other.phase[0] + self.phase[1] * other.phase[1]) / (self.contrast() * other.contrast())
    }

    pub fn contrast(&self) -> f32 {
        distance(self.phase, [0.0; 2])
    }

    /// The directions of the two edges that cross here.
    pub fn axes(&self) -> [Point; 2] {
        let (sin, cos) = (self.phase[1].atan2(self.phase[0]) / 2.0 + FRAC_PI_4).sin_cos();
        [[cos, sin], [-sin, cos]]
    }
}

pub struct Corners {
    /// The clearest first.
    pub all: Vec<Corner>,
    cells: Vec<Vec<usize>>,
    columns: usize,
}

impl Corners {
    /// The picture is blurred enough to turn hatching into grey.
    pub fn of(picture: &Picture) -> Corners {
        let mut all = if picture.width.min(picture.height) > 4 * RADIUS { peaks(picture) } else { Vec::new() };
        all.sort_by(|one, other| other.response.total_cmp(&one.response));
        let columns = cell_of(picture.width as f32) + 1;
        let mut cells = vec![Vec::new(); columns * (cell_of(picture.height as f32) + 1)];
        for (index, Corner { at, .. }) in all.iter().enumerate() {
            cells[cell_of(at[1]) * columns + cell_of(at[0])].push(index);
        }
        Corners { all, cells, columns }
    }

    /// The nearest of those within that distance that are wanted.
    pub fn nearest(&self, to: Point, within: f32, is_wanted: impl Fn(&Corner, f32) -> bool) -> Option<usize> {
        let span = |centre: f32, cells: usize| cell_of(centre - within)..=cell_of(centre + within).min(cells - 1);
        let mut best = (within, None);
        for row in span(to[1], self.cells.len() / self.columns) {
            for &index in span(to[0], self.columns).flat_map(|column| &self.cells[row * self.columns + column]) {
                let far = distance(self.all[index].at, to);
                if far < best.0 && is_wanted(&self.all[index], far) {
                    best = (far, Some(index));
                }
            }
        }
        best.1
    }
}

fn cell_of(coordinate: f32) -> usize {
    (coordinate / CELL) as usize
}

/// The phase and the response, from the centre and the pairs of opposite points.
#[inline(always)]
fn judge(centre: f32, pairs: [[f32; 2]; 8]) -> (Point, f32) {
    let mut means = [0.0; 8];
    let (mut lopsided, mut mean) = (0.0, 0.0);
    for index in 0..8 {
        let [one, other] = pairs[index];
        means[index] = (one + other) / 2.0;
        lopsided += (one - other).abs() / 16.0;
        mean += means[index] / 8.0;
    }
    let (rising, falling) = (0.707 * (means[1] - means[5]), 0.707 * (means[3] - means[7]));
    let phase = [(means[0] - means[4] + rising - falling) / 4.0, (means[2] - means[6] + rising + falling) / 4.0];
    let contrast = (phase[0] * phase[0] + phase[1] * phase[1]).sqrt();
    (phase, contrast - LOPSIDED * lopsided - OFF_CENTRE * (centre - mean).abs())
}

fn peaks(picture: &Picture) -> Vec<Corner> {
    let (width, inner) = (picture.width, picture.width - 2 * RADIUS);
    let shifted = |y: usize, [across, down]: [isize; 2]| {
        &picture.row(y.wrapping_add_signed(down))[RADIUS.wrapping_add_signed(across)..][..inner]
    };
    let ring = |y| RING.map(|[across, down]| [shifted(y, [across, down]), shifted(y, [-across, -down])]);
    let mut responses = Picture { values: vec![0.0; picture.values.len()], ..*picture };
    for y in RADIUS..picture.height - RADIUS {
        let (centres, ring, row) = (shifted(y, [0, 0]), ring(y), &mut responses.values[y * width + RADIUS..][..inner]);
        for x in 0..inner {
            row[x] = judge(centres[x], std::array::from_fn(|index| [ring[index][0][x], ring[index][1][x]])).1;
        }
    }
    let mut found = Vec::new();
    for y in RADIUS..picture.height - RADIUS {
        for x in (RADIUS..width - RADIUS).filter(|&x| responses.get(x, y) > LEAST_RESPONSE) {
            let response = responses.get(x, y);
            if (y - 2..=y + 2).any(|row| responses.row(row)[x - 2..=x + 2].iter().any(|&other| other > response)) {
                continue;
            }
            // The top of a parabola through the neighbours.
            let shift = |before: f32, after: f32| (after - before) / (2.0 * (2.0 * response - before - after) + 1e-9);
            let at = [
                x as f32 + shift(responses.get(x - 1, y), responses.get(x + 1, y)),
                y as f32 + shift(responses.get(x, y - 1), responses.get(x, y + 1)),
            ];
            let pairs = ring(y).map(|pair| pair.map(|row| row[x - RADIUS]));
            found.push(Corner { at, phase: judge(picture.get(x, y), pairs).0, response });
        }
    }
    found
}
