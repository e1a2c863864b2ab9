//! Steps the policy's weights: the matrices by Muon (Jordan and others, 2024), and each other row by RMSProp.

use rand::Rng;
use zeitnot_cpu::{Cpu, Eight};
use zeitnot_people::matrix::{add_row, add_scaled, dots, multiply, multiply_transposed};
use zeitnot_people::policy::{Layout, Policy};
use zeitnot_people::rows::{Row, WIDTH, ZERO};

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.98;
/// The rates of the features' rows, the relations, the tastes and biases, and the matrices.
const RATES: [f32; 4] = [0.005, 0.03, 0.0005, 0.005];
/// What a step takes off a weight, as a share of it and of the rate.
const DECAY: f32 = 0.03;

pub struct Optimiser {
    /// For each row that is not a matrix's. It follows only the steps in which the row was used.
    squares: Vec<f32>,
    momenta: Vec<Row>,
}

pub fn untrained(layers: [u8; 2], rng: &mut impl Rng) -> Policy {
    let layout = Layout::new(layers);
    let mut weights = vec![ZERO; layout.matrices.end];
    let mut scatter = |rows: &mut [Row], most: f32| {
        bytemuck::must_cast_slice_mut(rows).fill_with(|| rng.random_range(-most..most));
    };
    scatter(&mut weights[..layout.relations.start], 0.03);
    scatter(&mut weights[layout.matrices.clone()], (3.0 / WIDTH as f32).sqrt());
    for part in 0..layout.head.len() {
        scatter(&mut weights[layout.tastes.start + 2 * part + 1..][..1], 0.2);
    }
    // Each layer starts by changing nothing.
    for layer in layout.men.iter().chain(&layout.moves) {
        layer.down.into_iter().chain([layer.merge]).for_each(|matrix| weights[matrix..][..WIDTH].fill(ZERO));
    }
    Policy { layout, weights }
}

impl Optimiser {
    pub fn new(layout: &Layout) -> Optimiser {
        Optimiser { squares: vec![0.0; layout.matrices.start], momenta: vec![ZERO; layout.matrices.len()] }
    }

    /// Takes a step of that share of the full rates, and empties the gradients, of which each thread has one.
    pub fn step<C: Cpu>(&mut self, cpu: C, policy: &mut Policy, gradients: &mut [Vec<Row>], share: f32) {
        let (layout, rates) = (&policy.layout, RATES.map(|rate| rate * share));
        let mut take = |row: usize| {
            let mut sum = ZERO;
            for gradient in
                gradients.iter_mut().filter(|gradient| gradient[row][0].0[0] != 0.0 || row >= layout.relations.start)
            {
                add_row(&mut sum, &std::mem::replace(&mut gradient[row], ZERO));
            }
            sum
        };
        cpu.run(
            #[inline(always)]
            || {
                for (row, (weights, mean)) in policy.weights.iter_mut().zip(&mut self.squares).enumerate() {
                    let slope = take(row);
                    let square = dots(cpu, &slope, &slope).sum() / WIDTH as f32;
                    if square > 0.0 {
                        *mean = if *mean == 0.0 { 4.0 * square } else { square + SQUARE_MOMENTUM * (*mean - square) };
                        let rate =
                            rates[usize::from(row >= layout.relations.start) + usize::from(row >= layout.tastes.start)];
                        descend(cpu, weights, &slope, rate, 1.0 / (mean.sqrt() + 1e-12));
                    }
                }
            },
        );
        let matrices = policy.weights[layout.matrices.clone()].chunks_mut(WIDTH).zip(self.momenta.chunks_mut(WIDTH));
        for ((weights, momenta), first) in matrices.zip(layout.matrices.clone().step_by(WIDTH)) {
            let mut direction: Vec<Row> = (first..first + WIDTH).map(&mut take).collect();
            for (slope, momentum) in direction.as_flattened_mut().iter_mut().zip(momenta.as_flattened_mut()) {
                *momentum = *momentum * MOMENTUM + *slope;
                *slope += *momentum * MOMENTUM;
            }
            for (weights, slope) in weights.iter_mut().zip(&orthogonalised(cpu, direction)) {
                descend(zeitnot_cpu::Portable, weights, slope, rates[3], 1.0);
            }
        }
    }
}

#[inline(always)]
fn descend<C: Cpu>(cpu: C, weights: &mut Row, slope: &Row, rate: f32, scale: f32) {
    add_scaled(cpu, weights, Eight::splat(-rate * DECAY), &weights.clone());
    add_scaled(cpu, weights, Eight::splat(-rate * scale), slope);
}

/// Brings every singular value near to one, by a Newton-Schulz iteration.
fn orthogonalised<C: Cpu>(cpu: C, matrix: Vec<Row>) -> Vec<Row> {
    let scaled = |rows: &[Row], factor: f32| rows.iter().map(|row| row.map(|it| it * factor)).collect::<Vec<Row>>();
    let size = matrix.iter().map(|row| dots(zeitnot_cpu::Portable, row, row).sum()).sum::<f32>().sqrt();
    (0..5).fold(scaled(&matrix, 1.0 / (size + 1e-12)), |matrix, _| {
        let mut gram = vec![ZERO; WIDTH];
        multiply_transposed(cpu, &mut gram, &matrix, &matrix);
        let (mut factor, mut next) = (scaled(&gram, -4.775), scaled(&matrix, 3.4445));
        multiply(cpu, &mut factor, &scaled(&gram, 2.0315), &gram);
        multiply(cpu, &mut next, &matrix, &factor);
        next
    })
}
