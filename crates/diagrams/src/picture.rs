//! A grey picture, and the few things that are done to one.

use std::io::Cursor;

use image::{GrayImage, ImageFormat};

/// Across, then down. A pixel's centre has whole numbers.
pub type Point = [f32; 2];

/// Each value runs from 0 for black to 1 for white. It has a pixel at least.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

impl Picture {
    pub fn from_fn(width: usize, height: usize, mut value: impl FnMut(usize, usize) -> f32) -> Picture {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Picture { width, height, values }
    }

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> f32 {
        self.values[y * self.width + x]
    }

    pub fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.width..][..self.width]
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        (-0.5..self.width as f32 - 0.5).contains(&x) && (-0.5..self.height as f32 - 0.5).contains(&y)
    }

    /// Between pixels it blends them, and outside it repeats the edge.
    #[inline]
    pub fn at(&self, [x, y]: Point) -> f32 {
        let (x, y) = (x.max(0.0).min((self.width - 1) as f32), y.max(0.0).min((self.height - 1) as f32));
        let (left, top) = (x as u32 as usize, y as u32 as usize);
        let (right, bottom) = ((left + 1).min(self.width - 1), (top + 1).min(self.height - 1));
        let blend = |from: f32, to: f32, share: f32| from + share * (to - from);
        let along = |row| blend(self.get(left, row), self.get(right, row), x - left as f32);
        blend(along(top), along(bottom), y - top as f32)
    }

    pub fn halved(&self) -> Picture {
        let (last_x, last_y) = (self.width - 1, self.height - 1);
        Picture::from_fn((self.width / 2).max(1), (self.height / 2).max(1), |x, y| {
            let pair = |y| self.get(2 * x, y) + self.get((2 * x + 1).min(last_x), y);
            (pair(2 * y) + pair((2 * y + 1).min(last_y))) / 4.0
        })
    }

    /// Smaller by a factor of up to 2.
    pub fn reduced(&self, factor: f32) -> Picture {
        let (soft, size) = (self.blurred(0.4 * factor), |side: usize| ((side as f32 / factor) as usize).max(1));
        let source = |index: usize| (index as f32 + 0.5) * factor - 0.5;
        Picture::from_fn(size(self.width), size(self.height), |x, y| soft.at([source(x), source(y)]))
    }

    /// By a Gaussian with that deviation, in pixels.
    pub fn blurred(&self, deviation: f32) -> Picture {
        let reach = (2.2 * deviation).ceil() as usize;
        let bell = |tap: usize| (-0.5 * ((tap as f32 - reach as f32) / deviation.max(0.01)).powi(2)).exp();
        let total: f32 = (0..=2 * reach).map(bell).sum();
        let weights: Vec<f32> = (0..=2 * reach).map(|tap| bell(tap) / total).collect();
        let add = |sums: &mut [f32], values: &[f32], weight: f32| {
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
        };
        let (mut values, mut padded) = (vec![0.0; self.values.len()], vec![0.0; self.width + 2 * reach]);
        for (y, row) in values.chunks_mut(self.width).enumerate() {
            padded.fill(0.0);
            for (tap, &weight) in weights.iter().enumerate() {
                add(&mut padded[reach..], self.row((y + tap).saturating_sub(reach).min(self.height - 1)), weight);
            }
            let (first, last) = (padded[reach], padded[reach + self.width - 1]);
            padded[..reach].fill(first);
            padded[reach + self.width..].fill(last);
            weights.iter().enumerate().for_each(|(tap, &weight)| add(row, &padded[tap..], weight));
        }
        Picture { values, ..*self }
    }

    pub fn to_png(&self) -> Vec<u8> {
        let bytes = self.values.iter().map(|value| (255.0 * value).round() as u8).collect();
        let image = GrayImage::from_raw(self.width as u32, self.height as u32, bytes).expect("the size fits");
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png).expect("memory takes any picture");
        png.into_inner()
    }
}

pub(crate) fn distance([x, y]: Point, [other_x, other_y]: Point) -> f32 {
    ((x - other_x).powi(2) + (y - other_y).powi(2)).sqrt()
}

/// The value below which that share of them lie. There is one at least.
pub(crate) fn quantile(values: &mut [f32], share: f32) -> f32 {
    *values.select_nth_unstable_by((share * (values.len() - 1) as f32).round() as usize, f32::total_cmp).1
}
