//! Trains one chooser, a choice at a time, by AdaGrad.

use rand::Rng;
use zeitnot_cpu::{Cpu, Eight};
use zeitnot_people::chooser::{CHOOSER_ROWS, Choice, Chooser, output};
use zeitnot_people::matrix::{add_row, add_scaled, dots};
use zeitnot_people::rows::{Row, ZERO};

const FIRST_SPREAD: f32 = 0.05;

pub struct Learner<'a> {
    pub chooser: &'a mut Chooser,
    /// For each row, the sum of its slopes' squares.
    squares: Vec<f32>,
}

pub fn untrained(rng: &mut impl Rng) -> Vec<Row> {
    let mut rows = vec![ZERO; CHOOSER_ROWS];
    bytemuck::must_cast_slice_mut(&mut rows).fill_with(|| rng.random_range(-FIRST_SPREAD..FIRST_SPREAD));
    rows
}

impl<'a> Learner<'a> {
    pub fn new(chooser: &'a mut Chooser) -> Learner<'a> {
        Learner { chooser, squares: vec![4.0; CHOOSER_ROWS] }
    }

    /// Takes one step down the log loss.
    pub fn learn<C: Cpu>(&mut self, cpu: C, choice: &Choice, chosen: usize, weight: f32, rate: f32) {
        let (hidden, chances) = self.chooser.weigh(cpu, choice);
        cpu.run(
            #[inline(always)]
            || {
                let mut shared = ZERO;
                for (index, ((picks, _), hidden)) in choice.options.iter().zip(&hidden).enumerate() {
                    let (error, mut slope) = (weight * (chances[index] - f32::from(index == chosen)), ZERO);
                    for (at, slope) in slope.iter_mut().enumerate() {
                        *slope = Eight::splat(error * output(at))
                            .zip(hidden[at], |it, sum| if sum > 0.0 { it } else { 0.0 });
                    }
                    add_row(&mut shared, &slope);
                    self.step(cpu, picks.rows.iter().map(|&row| (row.into(), 1.0)), &slope, rate);
                }
                let rows = choice.shared.rows.iter().map(|&row| (row.into(), 1.0));
                self.step(cpu, rows.chain(choice.standing.parts.iter().copied()), &shared, rate);
            },
        );
    }

    #[inline(always)]
    fn step<C: Cpu>(&mut self, cpu: C, rows: impl Iterator<Item = (usize, f32)>, slope: &Row, rate: f32) {
        let square = dots(cpu, slope, slope).sum();
        for (row, amount) in rows {
            self.squares[row] += square * amount * amount;
            let step = Eight::splat(-rate * amount / self.squares[row].sqrt());
            add_scaled(cpu, &mut self.chooser.weights[row], step, slope);
        }
    }
}
