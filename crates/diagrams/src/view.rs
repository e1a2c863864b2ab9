//! A board as if it were seen from straight above in even light, and the tiles that the networks are shown of it.

use crate::find::{Frame, Sizes, shade};
use crate::picture::{Picture, Point, quantile};

/// A tile's side, in pixels.
pub const TILE: usize = 32;
/// The squares that a square's tile spans. Its neighbours' edges show what is light and what is dark.
pub const SPAN: f32 = 32.0 / 27.0;
/// The least that is stretched to the whole range of greys, so that an empty board stays one.
const LEAST_RANGE: f32 = 0.25;

pub struct View<'a> {
    sizes: &'a Sizes,
    pub frame: Frame,
    /// The light on each square, as a share of the mean.
    light: Picture,
    darkest: f32,
    range: f32,
}

impl<'a> View<'a> {
    pub fn new(sizes: &'a Sizes, frame: Frame) -> View<'a> {
        let (small, to_small) = sizes.near(frame.side([4.0; 2]) / 16.0);
        let shades = Picture::from_fn(8, 8, |u, v| {
            let at = frame.around([u as f32 + 0.5, v as f32 + 0.5]);
            shade(small, |place| to_small(at(place)), [u as f32, v as f32]).max(0.05)
        });
        // Any four squares round a corner are two light and two dark.
        let corners = Picture::from_fn(7, 7, |u, v| shades.at([u as f32 + 0.5, v as f32 + 0.5])).blurred(1.0);
        let mean = corners.values.iter().sum::<f32>() / corners.values.len() as f32;
        let light = Picture::from_fn(8, 8, |u, v| corners.at([u as f32 - 0.5, v as f32 - 0.5]) / mean);
        let mut view = View { sizes, frame, light, darkest: 0.0, range: 1.0 };
        let mut greys: Vec<f32> = squares().flat_map(|centre| view.cut(centre, 0.9, TILE / 2).values).collect();
        view.darkest = quantile(&mut greys, 0.002);
        view.range = (quantile(&mut greys, 0.998) - view.darkest).max(LEAST_RANGE);
        view
    }

    /// The tile round that centre, so many squares wide.
    pub fn tile(&self, centre: Point, span: f32) -> Picture {
        self.cut(centre, span, 2 * TILE).halved()
    }

    pub fn shows(&self, place: Point) -> bool {
        self.sizes.near(1.0).0.contains(self.frame.flat(place))
    }

    /// For people.
    pub fn whole(&self, side: usize) -> Picture {
        self.cut([4.0; 2], 8.0, side)
    }

    fn cut(&self, centre: Point, span: f32, side: usize) -> Picture {
        let step = span / side as f32;
        let ((picture, to_picture), at) = (self.sizes.near(self.frame.side(centre) * step), self.frame.around(centre));
        let first = centre.map(|middle| middle - (span - step) / 2.0);
        Picture::from_fn(side, side, |x, y| {
            let [u, v] = [first[0] + step * x as f32, first[1] + step * y as f32];
            let grey = picture.at(to_picture(at([u, v]))) / self.light.at([u - 0.5, v - 0.5]);
            (grey - self.darkest) / self.range
        })
    }
}

/// Their centres, row by row from the top.
pub fn squares() -> impl Iterator<Item = Point> {
    (0..64).map(|index| [(index % 8) as f32 + 0.5, (index / 8) as f32 + 0.5])
}
