//! What a tile is drawn on: twice its size, with places measured in squares from its centre.

use std::ops::Range;

use rand::Rng;
use rand_chacha::ChaCha8Rng;
use zeitnot_cpu::ROUNDER;
use zeitnot_diagrams::{Picture, Point, TILE};

pub const SIDE: usize = 2 * TILE;

/// Draws by lot.
pub struct Dice(pub ChaCha8Rng);

impl Dice {
    pub fn within(&mut self, range: Range<f32>) -> f32 {
        self.0.random_range(range)
    }

    /// Up to that much either way, and more often little.
    pub fn about(&mut self, most: f32) -> f32 {
        most * (self.0.random::<f32>() - self.0.random::<f32>())
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.0.random_bool(chance)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}

pub struct Canvas {
    pub picture: Picture,
    /// The place of the top left pixel, and the steps to the next one across and down.
    origin: Point,
    across: Point,
    down: Point,
    /// A pixel's side, in squares.
    pub pixel: f32,
}

impl Canvas {
    /// It spans that many squares, and is as far off as a board's frame may be.
    pub fn new(span: f32, dice: &mut Dice) -> Canvas {
        let pixel = span * (1.0 + dice.about(0.08)) / SIDE as f32;
        let (turn, slip) = (dice.about(0.05), if dice.chance(0.25) { 0.14 } else { 0.05 });
        let (across, down) =
            ([pixel, pixel * turn], [pixel * (dice.about(0.03) - turn), pixel * (1.0 + dice.about(0.05))]);
        let origin = [0, 1].map(|axis| dice.about(slip) - (across[axis] + down[axis]) * (SIDE - 1) as f32 / 2.0);
        Canvas { picture: Picture::from_fn(SIDE, SIDE, |_, _| 1.0), origin, across, down, pixel }
    }

    pub fn moved_to(self, [x, y]: Point) -> Canvas {
        Canvas { origin: [self.origin[0] + x, self.origin[1] + y], ..self }
    }

    /// Gives each pixel the grey that `paint` makes of its place and its old grey.
    #[inline]
    pub fn paint(&mut self, mut paint: impl FnMut(Point, f32) -> f32) {
        for (y, row) in self.picture.values.chunks_mut(SIDE).enumerate() {
            let start = [0, 1].map(|axis| self.origin[axis] + y as f32 * self.down[axis]);
            for (x, grey) in row.iter_mut().enumerate() {
                let x = x as i32 as f32;
                *grey = paint([start[0] + x * self.across[0], start[1] + x * self.across[1]], *grey);
            }
        }
    }

    /// Fills a shape, which is given as the depth of each place inside it.
    pub fn fill(&mut self, grey: f32, opacity: f32, depth: impl Fn(Point) -> f32) {
        let pixel = self.pixel;
        self.paint(|place, old| blend(old, grey, opacity * ramp(depth(place) / pixel)));
    }

    /// A letter's ink, that high and with its centre there.
    pub fn write(&mut self, ink: &Picture, centre: Point, height: f32, grey: f32) {
        let scale = (ink.height - 2) as f32 / height;
        let (soft, middle) =
            (ink.blurred(0.35 * scale * self.pixel), [ink.width, ink.height].map(|side| (side - 1) as f32 / 2.0));
        self.paint(|[x, y], old| {
            let point = [middle[0] + scale * (x - centre[0]), middle[1] + scale * (y - centre[1])];
            if soft.contains(point) { blend(old, grey, soft.at(point)) } else { old }
        });
    }
}

#[inline]
pub fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + share * (to - from)
}

/// How much of a pixel a shape covers, from the depth of its centre in pixels.
#[inline]
pub fn ramp(depth: f32) -> f32 {
    (depth + 0.5).clamp(0.0, 1.0)
}

/// How far a number is from the nearest whole one. It needs no instruction that the plainest processor lacks.
#[inline]
pub fn off_whole(number: f32) -> f32 {
    (number - ((number + ROUNDER) - ROUNDER)).abs()
}
