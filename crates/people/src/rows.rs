//! Weights come in rows, and a feature that holds picks one of them.

use arrayvec::ArrayVec;
use zeitnot_cpu::Eight;

use crate::matrix::floats;

pub const EIGHTS: usize = 8;
pub const WIDTH: usize = 8 * EIGHTS;
pub type Row = crate::matrix::Row<EIGHTS>;
pub const ZERO: Row = [Eight::ZERO; EIGHTS];

/// A row is stored as its step, and then a byte for each weight.
const STORED: usize = 4 + WIDTH;

pub(crate) fn write(rows: &[Row], bytes: &mut Vec<u8>) {
    for row in rows.iter().map(floats) {
        let step = row.iter().fold(f32::MIN_POSITIVE, |most, weight| weight.abs().max(most)) / 127.0;
        bytes
            .extend(step.to_le_bytes().into_iter().chain(row.iter().map(|weight| (weight / step).round() as i8 as u8)));
    }
}

/// Takes that many rows off the front of the bytes.
pub(crate) fn read(count: usize, bytes: &mut &[u8]) -> Option<Vec<Row>> {
    let row = |[a, b, c, d, weights @ ..]: &[u8; STORED]| {
        let step = f32::from_le_bytes([*a, *b, *c, *d]);
        std::array::from_fn(|at| Eight(std::array::from_fn(|lane| step * f32::from(weights[8 * at + lane] as i8))))
    };
    Some(bytes.split_off(..count * STORED)?.as_chunks().0.iter().map(row).collect())
}

/// Gives each kind of feature its own rows, in the order in which the kinds are added.
#[derive(Clone)]
pub struct Picks {
    pub rows: ArrayVec<u16, 96>,
    pub(crate) next: usize,
}

pub(crate) fn band<T: PartialOrd>(value: T, edges: &[T]) -> usize {
    edges.iter().filter(|&edge| *edge <= value).count()
}

/// The number whose binary digits these are, the highest first.
#[inline(always)]
pub(crate) fn bits<const N: usize>(flags: [bool; N]) -> usize {
    flags.into_iter().fold(0, |number, flag| 2 * number + usize::from(flag))
}

impl Picks {
    pub(crate) fn starting_at(next: usize) -> Picks {
        Picks { rows: ArrayVec::new(), next }
    }

    /// A value past the kind's `count` is its last.
    #[inline(always)]
    pub(crate) fn one(&mut self, value: usize, count: usize) {
        self.any([value], count);
    }

    #[inline(always)]
    pub(crate) fn any(&mut self, values: impl IntoIterator<Item = usize>, count: usize) {
        for value in values {
            self.rows.push((self.next + value.min(count - 1)) as u16);
        }
        self.next += count;
    }

    pub(crate) fn band<T: PartialOrd>(&mut self, value: impl Into<Option<T>>, edges: &[T]) {
        self.any(value.into().map(|value| band(value, edges)), edges.len() + 1);
    }
}

/// Rows that count in part, so that an effect changes smoothly with a rating or a clock.
#[derive(Clone, Default)]
pub struct Blend {
    pub parts: Vec<(usize, f32)>,
    pub(crate) next: usize,
}

impl Blend {
    pub(crate) fn amount(&mut self, amount: f32) {
        self.parts.push((self.next, amount));
        self.next += 1;
    }

    pub(crate) fn one(&mut self, value: usize, count: usize) {
        self.parts.push((self.next + value, 1.0));
        self.next += count;
    }

    /// Shares one between the two knots on either side of the value.
    pub(crate) fn between(&mut self, value: f32, knots: &[f32]) {
        let above = band(value, knots).clamp(1, knots.len() - 1);
        let share = ((value - knots[above - 1]) / (knots[above] - knots[above - 1])).clamp(0.0, 1.0);
        self.parts.extend([(self.next + above - 1, 1.0 - share), (self.next + above, share)]);
        self.next += knots.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_row_comes_back_within_half_a_step() {
        let rows = [ZERO, std::array::from_fn(|at| Eight(std::array::from_fn(|lane| (at * lane) as f32 - 30.0)))];
        let mut bytes = Vec::new();
        write(&rows, &mut bytes);
        let again = read(2, &mut &bytes[..]).unwrap();
        assert_eq!(again[0], ZERO);
        assert!(floats(&again[1]).iter().zip(floats(&rows[1])).all(|(a, b)| (a - b).abs() <= 15.0 / 127.0 + 1e-5));
        assert!(read(3, &mut &bytes[..]).is_none());
    }

    #[test]
    fn a_blend_interpolates_and_stops_at_its_ends() {
        let parts = |value| {
            let mut blend = Blend::default();
            blend.between(value, &[0.0, 10.0, 30.0]);
            blend.parts
        };
        assert_eq!(parts(15.0), [(1, 0.75), (2, 0.25)]);
        assert_eq!(parts(-5.0), [(0, 1.0), (1, 0.0)]);
        assert_eq!(parts(99.0), [(1, 0.0), (2, 1.0)]);
    }
}
