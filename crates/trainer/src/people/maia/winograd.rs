//! A 3 by 3 convolution over the board in a quarter of the products, by Winograd's F(4×4, 3×3) (Lavin and Gray, 2015).

use zeitnot_cpu::{Cpu, Eight};
use zeitnot_people::matrix::{Row, multiply};

pub const EIGHTS: usize = 8;
pub type Channels = Row<EIGHTS>;
pub type Planes = [Channels; 64];
pub const EMPTY: Channels = [Eight::ZERO; EIGHTS];

/// A quarter of the board and its border make a tile of 6 by 6.
const POINTS: usize = 36;
const KERNEL_TRANSFORM: [[f32; 3]; 6] = [
    [1.0 / 4.0, 0.0, 0.0],
    [-1.0 / 6.0, -1.0 / 6.0, -1.0 / 6.0],
    [-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
    [1.0 / 24.0, 1.0 / 12.0, 1.0 / 6.0],
    [1.0 / 24.0, -1.0 / 12.0, 1.0 / 6.0],
    [0.0, 0.0, 1.0],
];

pub struct Convolution {
    /// By point of the tile, then input.
    weights: Vec<Channels>,
    biases: Channels,
}

pub fn channels(value: impl Fn(usize) -> f32) -> Channels {
    std::array::from_fn(|eight| Eight(std::array::from_fn(|lane| value(8 * eight + lane))))
}

#[inline(always)]
fn spread([a, b, c, d, e, f]: [Eight; 6]) -> [Eight; 6] {
    let (even, odd, near, far) = (e - c * 4.0, d - b * 4.0, e - c, (d - b) * 2.0);
    [(a - c) * 4.0 + near, even + odd, even - odd, near + far, near - far, f - d - (d - b) * 4.0]
}

#[inline(always)]
fn gather([a, b, c, d, e, f]: [Eight; 6]) -> [Eight; 4] {
    let (sum, difference, far_sum, far_difference) = (b + c, b - c, d + e, d - e);
    [a + sum + far_sum, difference + far_difference * 2.0, sum + far_sum * 4.0, difference + far_difference * 8.0 + f]
}

#[inline(always)]
fn column<const N: usize>(rows: &[[Eight; N]; 6], at: usize) -> [Eight; 6] {
    [rows[0][at], rows[1][at], rows[2][at], rows[3][at], rows[4][at], rows[5][at]]
}

impl Convolution {
    pub fn new(outputs: &[(Vec<[f32; 9]>, f32)]) -> Convolution {
        let row = |at: usize| {
            let (ranks, files) = (KERNEL_TRANSFORM[at / 64 / 6], KERNEL_TRANSFORM[at / 64 % 6]);
            channels(|output| (0..9).map(|k| ranks[k / 3] * files[k % 3] * outputs[output].0[at % 64][k]).sum())
        };
        Convolution { weights: (0..POINTS * 64).map(row).collect(), biases: channels(|output| outputs[output].1) }
    }

    /// No result is left under `floor`.
    pub fn apply<C: Cpu>(&self, cpu: C, boards: &mut [Planes], floor: f32, scratch: &mut Vec<Channels>) {
        // The odd row keeps the points of one tile out of each other's lines of the cache.
        let (tiles, stride) = (4 * boards.len(), 4 * boards.len() + 1);
        scratch.resize((POINTS + 1) * stride, EMPTY);
        for tile in 0..tiles {
            cpu.run(
                #[inline(always)]
                || spread_tile(&boards[tile / 4], tile % 4, &mut scratch[stride + tile..], stride),
            );
        }
        // Each point's products take the place of the point before it.
        for (point, weights) in self.weights.chunks(64).enumerate() {
            let (sums, inputs) = scratch[point * stride..].split_at_mut(stride);
            sums.fill(EMPTY);
            // Read in order, the weights come from the outer cache much sooner than the product would fetch them.
            std::hint::black_box(weights.as_flattened().iter().step_by(2).fold(0, |all, it| all ^ it.0[0].to_bits()));
            multiply(cpu, &mut sums[..tiles], inputs, weights);
        }
        for tile in 0..tiles {
            cpu.run(
                #[inline(always)]
                || self.gather_tile(&mut boards[tile / 4], tile % 4, &scratch[tile..], stride, floor),
            );
        }
    }

    #[inline(always)]
    fn gather_tile(&self, board: &mut Planes, quarter: usize, points: &[Channels], stride: usize, floor: f32) {
        let corner = quarter / 2 % 2 * 32 + quarter % 2 * 4;
        for (eight, &bias) in self.biases.iter().enumerate() {
            let mut rows = [[Eight::ZERO; 4]; 6];
            for (rank, row) in rows.iter_mut().enumerate() {
                let at = |file: usize| points[(6 * rank + file) * stride][eight];
                *row = gather([at(0), at(1), at(2), at(3), at(4), at(5)]);
            }
            for file in 0..4 {
                for (rank, sum) in gather(column(&rows, file)).into_iter().enumerate() {
                    board[corner + 8 * rank + file][eight] = (sum + bias).max(Eight::splat(floor));
                }
            }
        }
    }
}

#[inline(always)]
fn spread_tile(board: &Planes, quarter: usize, points: &mut [Channels], stride: usize) {
    let mut squares = [[&EMPTY; 6]; 6];
    for (point, square) in squares.as_flattened_mut().iter_mut().enumerate() {
        let (rank, file) =
            ((quarter / 2 * 4 + point / 6).wrapping_sub(1), (quarter % 2 * 4 + point % 6).wrapping_sub(1));
        if rank < 8 && file < 8 {
            *square = &board[8 * rank + file];
        }
    }
    for eight in 0..EIGHTS {
        let mut rows = [[Eight::ZERO; 6]; 6];
        for (row, [a, b, c, d, e, f]) in rows.iter_mut().zip(&squares) {
            *row = spread([a[eight], b[eight], c[eight], d[eight], e[eight], f[eight]]);
        }
        for file in 0..6 {
            for (rank, value) in spread(column(&rows, file)).into_iter().enumerate() {
                points[(6 * rank + file) * stride][eight] = value;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use zeitnot_people::matrix::floats;

    use super::super::around;
    use super::*;

    #[test]
    fn it_is_the_plain_convolution() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut draw = || rng.random_range(-1.0..1.0_f32);
        let outputs: Vec<_> =
            (0..64).map(|_| ((0..64).map(|_| std::array::from_fn(|_| draw())).collect::<Vec<_>>(), draw())).collect();
        let before: [Planes; 2] =
            [[[(); 8]; 64]; 2].map(|it| it.map(|it| it.map(|()| Eight([(); 8].map(|()| draw())))));
        let mut after = before;
        Convolution::new(&outputs).apply(zeitnot_cpu::Portable, &mut after, -3.0, &mut Vec::new());
        for (square, (output, (kernels, bias))) in (0..64).zip(outputs.iter().enumerate()) {
            let product = |(k, near): (usize, usize)| -> f32 {
                floats(&before[1][near]).iter().zip(kernels).map(|(value, kernel)| value * kernel[k]).sum()
            };
            let plain = (bias + around(square).map(product).sum::<f32>()).max(-3.0);
            assert!((floats(&after[1][square])[output] - plain).abs() < 1e-3);
        }
    }
}
