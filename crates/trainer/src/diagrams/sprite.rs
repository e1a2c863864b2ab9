//! A piece, ready to be drawn: cut to its outline, and with its distance from that outline at each point.

use zeitnot_diagrams::Picture;

/// A sprite's side. The piece's longer side takes `FILLED` of it, and the rest is for a halo.
pub const SIDE: usize = 72;
pub const FILLED: f32 = 54.0;

#[derive(Clone)]
pub struct Sprite {
    /// Grey and depth inside the outline, which is negative outside, in pixels.
    texels: Vec<[f32; 2]>,
    /// Its longer side, as a share of the longest in its set.
    pub size: f32,
    /// Half its height, as a share of its longer side.
    pub foot: f32,
}

impl Sprite {
    pub fn set(pieces: Vec<(Picture, Option<Picture>)>) -> Vec<Sprite> {
        let mut sprites: Vec<_> = pieces.into_iter().map(|(grey, opacity)| Sprite::new(grey, opacity)).collect();
        let longest = sprites.iter().fold(0.0, |longest: f32, sprite| longest.max(sprite.size));
        sprites.iter_mut().for_each(|sprite| sprite.size /= longest);
        sprites
    }

    fn new(grey: Picture, opacity: Option<Picture>) -> Sprite {
        let is_type = opacity.is_none();
        let cover = opacity.unwrap_or_else(|| Picture::from_fn(grey.width, grey.height, |x, y| 1.0 - grey.get(x, y)));
        let covered = || (0..cover.values.len()).filter(|&index| cover.values[index] > 0.5);
        let extent = |of: &dyn Fn(usize) -> usize| {
            [covered().map(of).min(), covered().map(of).max()].map(|it| it.unwrap_or(0) as f32)
        };
        let ([left, right], [top, bottom]) =
            (extent(&|index| index % cover.width), extent(&|index| index / cover.width));
        let size = (right - left).max(bottom - top) + 1.0;
        let fitted = |picture: &Picture, outside: f32| {
            let (soft, source) = (picture.blurred(0.3 * size / FILLED), |index: usize| {
                (index as f32 + 0.5 - SIDE as f32 / 2.0) * size / FILLED
            });
            Picture::from_fn(SIDE, SIDE, |x, y| {
                let point = [(left + right) / 2.0 + source(x), (top + bottom) / 2.0 + source(y)];
                if picture.contains(point) { soft.at(point) } else { outside }
            })
        };
        let (grey, cover) = (fitted(&grey, 1.0), fitted(&cover, 0.0));
        let body = if is_type { enclosed(&cover) } else { cover.values.iter().map(|&share| share > 0.5).collect() };
        let depth = Picture { values: depths(&body), ..cover }.blurred(0.6);
        // Grey was measured on white paper, which must not show at the edge of a dark piece on a dark square.
        let own = |index: usize| {
            if is_type {
                grey.values[index]
            } else {
                (1.0 - (1.0 - grey.values[index]) / cover.values[index].max(0.05)).clamp(0.0, 1.0)
            }
        };
        let texels =
            (0..SIDE * SIDE).map(|index| [own(index), depth.values[index] + if is_type { 0.5 } else { 0.0 }]).collect();
        Sprite { texels, size, foot: (bottom - top + 1.0) / size / 2.0 }
    }

    /// Grey and depth at a point, which is measured from the centre in longer sides.
    #[inline]
    pub fn at(&self, [x, y]: [f32; 2]) -> Option<[f32; 2]> {
        let [x, y] = [x * FILLED + (SIDE - 1) as f32 / 2.0, y * FILLED + (SIDE - 1) as f32 / 2.0];
        let inside = 0.0..(SIDE - 1) as f32;
        if !inside.contains(&x) || !inside.contains(&y) {
            return None;
        }
        let (left, top) = (x as u32 as usize, y as u32 as usize);
        let blend = |a: [f32; 2], b: [f32; 2], share: f32| [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];
        let along =
            |row: usize| blend(self.texels[row * SIDE + left], self.texels[row * SIDE + left + 1], x - left as f32);
        Some(blend(along(top), along(top + 1), y - top as f32))
    }
}

/// The ink and what it surrounds. Small gaps in an outline are bridged.
fn enclosed(ink: &Picture) -> Vec<bool> {
    const BRIDGE: f32 = 1.6;
    let to_ink = depths(&ink.values.iter().map(|&share| share < 0.3).collect::<Vec<_>>());
    let (mut outside, mut open) = (vec![false; SIDE * SIDE], vec![0]);
    while let Some(index) = open.pop() {
        if index < outside.len() && to_ink[index] > BRIDGE && !std::mem::replace(&mut outside[index], true) {
            open.extend([index + 1, index + SIDE, index.wrapping_sub(1), index.wrapping_sub(SIDE)]);
        }
    }
    depths(&outside).iter().zip(&to_ink).map(|(&out, &to_ink)| out < -BRIDGE || to_ink < 0.0).collect()
}

/// For each pixel, how far inside the shape it is, up to a limit.
fn depths(inside: &[bool]) -> Vec<f32> {
    const MOST: usize = 9;
    let depth = |index: usize| {
        let (x, y, mut least) = (index % SIDE, index / SIDE, MOST * MOST);
        let near = |centre: usize| centre.saturating_sub(MOST)..(centre + MOST).min(SIDE);
        for row in near(y) {
            for column in near(x).filter(|column| inside[row * SIDE + column] != inside[index]) {
                least = least.min(column.abs_diff(x).pow(2) + row.abs_diff(y).pow(2));
            }
        }
        ((least as f32).sqrt() - 0.5) * if inside[index] { 1.0 } else { -1.0 }
    };
    (0..inside.len()).map(depth).collect()
}
