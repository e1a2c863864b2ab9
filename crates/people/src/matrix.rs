//! Products of small matrices. Sizes are counted in eights, and known when compiling.

use bytemuck::must_cast_slice;
use zeitnot_cpu::{Cpu, Eight};

pub type Row<const N: usize> = [Eight; N];

/// Twelve sums, two weights and a factor fill the registers of AVX2.
const ROWS_AT_ONCE: usize = 6;

#[inline(always)]
pub fn floats<const N: usize>(row: &Row<N>) -> &[f32] {
    must_cast_slice(row)
}

#[inline(always)]
pub fn add_row<const N: usize>(sum: &mut Row<N>, row: &Row<N>) {
    for index in 0..N {
        sum[index] += row[index];
    }
}

#[inline(always)]
pub fn add_scaled<C: Cpu, const N: usize>(cpu: C, sum: &mut Row<N>, factor: Eight, row: &Row<N>) {
    for index in 0..N {
        sum[index] = cpu.add_product(sum[index], factor, row[index]);
    }
}

/// A dot product for each lane.
#[inline(always)]
pub fn dots<C: Cpu, const N: usize>(cpu: C, a: &Row<N>, b: &Row<N>) -> Eight {
    let mut sum = a[0] * b[0];
    for index in 1..N {
        sum = cpu.add_product(sum, a[index], b[index]);
    }
    sum
}

/// Adds `inputs` times `weights`, which has a row for each of an input's values.
pub fn multiply<C: Cpu, const I: usize, const O: usize>(
    cpu: C,
    sums: &mut [Row<O>],
    inputs: &[Row<I>],
    weights: &[Row<O>],
) {
    let (inputs, weights) = (&inputs[..sums.len()], &weights[..8 * I]);
    for (sums, inputs) in sums.chunks_mut(ROWS_AT_ONCE).zip(inputs.chunks(ROWS_AT_ONCE)) {
        match sums.len() {
            1 => multiply_rows::<C, I, O, 1>(cpu, sums, inputs, weights),
            2 => multiply_rows::<C, I, O, 2>(cpu, sums, inputs, weights),
            3 => multiply_rows::<C, I, O, 3>(cpu, sums, inputs, weights),
            4 => multiply_rows::<C, I, O, 4>(cpu, sums, inputs, weights),
            5 => multiply_rows::<C, I, O, 5>(cpu, sums, inputs, weights),
            _ => multiply_rows::<C, I, O, 6>(cpu, sums, inputs, weights),
        }
    }
}

fn multiply_rows<C: Cpu, const I: usize, const O: usize, const R: usize>(
    cpu: C,
    sums: &mut [Row<O>],
    inputs: &[Row<I>],
    weights: &[Row<O>],
) {
    cpu.run(
        #[inline(always)]
        || {
            let (sums, inputs, weights) = (&mut sums[..R], &inputs[..R], &weights[..8 * I]);
            for column in (0..O / 2).map(|pair| 2 * pair) {
                let mut block = Block::<R>::load(sums, column);
                for (index, weights) in weights.iter().enumerate() {
                    block.add(cpu, |row| floats(&inputs[row])[index], [weights[column], weights[column + 1]]);
                }
                block.store(sums, column);
            }
        },
    );
}

/// Adds the transpose of `inputs` times `rows`, which is how a product's weights get their gradient.
pub fn multiply_transposed<C: Cpu, const I: usize, const O: usize>(
    cpu: C,
    sums: &mut [Row<O>],
    inputs: &[Row<I>],
    rows: &[Row<O>],
) {
    cpu.run(
        #[inline(always)]
        || {
            let sums = &mut sums[..8 * I];
            for first in (0..2 * I).map(|half| 4 * half) {
                for column in (0..O / 2).map(|pair| 2 * pair) {
                    let mut block = Block::<4>::load(&sums[first..], column);
                    for (input, row) in inputs.iter().zip(rows) {
                        block.add(cpu, |row| floats(input)[first + row], [row[column], row[column + 1]]);
                    }
                    block.store(&mut sums[first..], column);
                }
            }
        },
    );
}

/// Sixteen columns of a few rows, which stay in registers.
struct Block<const R: usize>([[Eight; 2]; R]);

impl<const R: usize> Block<R> {
    #[inline(always)]
    fn load<const O: usize>(sums: &[Row<O>], column: usize) -> Block<R> {
        const { assert!(O.is_multiple_of(2)) };
        let mut block = Block([[Eight::ZERO; 2]; R]);
        for (held, row) in block.0.iter_mut().zip(&sums[..R]) {
            *held = [row[column], row[column + 1]];
        }
        block
    }

    #[inline(always)]
    fn add<C: Cpu>(&mut self, cpu: C, factor: impl Fn(usize) -> f32, [left, right]: [Eight; 2]) {
        for (row, held) in self.0.iter_mut().enumerate() {
            let factor = Eight::splat(factor(row));
            *held = [cpu.add_product(held[0], factor, left), cpu.add_product(held[1], factor, right)];
        }
    }

    #[inline(always)]
    fn store<const O: usize>(&self, sums: &mut [Row<O>], column: usize) {
        for (held, row) in self.0.iter().zip(&mut sums[..R]) {
            [row[column], row[column + 1]] = *held;
        }
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_cpu::{Path, dispatch};

    use super::*;

    fn counting<const N: usize>(rows: usize, step: usize) -> Vec<Row<N>> {
        let value = |at: usize| (at * step % 11) as f32 - 5.0;
        let eight = |at: usize| Eight(std::array::from_fn(|lane| value(8 * at + lane)));
        (0..rows).map(|row| std::array::from_fn(|at| eight(row * N + at))).collect()
    }

    #[test]
    fn products_of_every_height_are_the_sums_that_define_them() {
        for rows in 1..=13 {
            let (inputs, weights, others) = (counting::<3>(rows, 3), counting::<4>(24, 7), counting::<4>(rows, 5));
            let (mut product, mut transposed) = (others.clone(), weights.clone());
            dispatch!(Path::best(), |cpu| {
                multiply(cpu, &mut product, &inputs, &weights);
                multiply_transposed(cpu, &mut transposed, &inputs, &others);
            });
            let (input, weight, other) =
                (|r, c| floats(&inputs[r])[c], |r, c| floats(&weights[r])[c], |r, c| floats(&others[r])[c]);
            for column in 0..32 {
                for (row, sums) in product.iter().enumerate() {
                    let sum: f32 = (0..24).map(|k| input(row, k) * weight(k, column)).sum();
                    assert_eq!(floats(sums)[column], other(row, column) + sum);
                }
                for (k, sums) in transposed.iter().enumerate() {
                    let sum: f32 = (0..rows).map(|row| input(row, k) * other(row, column)).sum();
                    assert_eq!(floats(sums)[column], weight(k, column) + sum);
                }
            }
        }
    }
}
