//! Carries the slope of the loss back through the policy.

use zeitnot_cpu::{Cpu, Eight};
use zeitnot_people::matrix::{add_row, add_scaled, dots, multiply, multiply_transposed};
use zeitnot_people::policy::layer::{HIDDEN_ROWS, Layer, Normed, SCORE_SCALE, Trace};
use zeitnot_people::policy::{Inputs, Layout, Pass, TASTE_ROWS, Taste};
use zeitnot_people::rows::{Blend, EIGHTS, Picks, Row, WIDTH, ZERO};

pub struct Backward<'a, C> {
    pub cpu: C,
    pub layout: &'a Layout,
    /// The matrices, each transposed, from the first of them on.
    pub transposed: &'a [Row],
    /// For each row of weights.
    pub gradient: &'a mut [Row],
}

/// One reading of the head, with the slope of the loss by each logit.
pub struct Reading {
    pub standing: Blend,
    pub taste: Taste,
    pub slopes: Vec<f32>,
}

impl<C: Cpu> Backward<'_, C> {
    pub fn run(&mut self, inputs: &Inputs, pass: &Pass, readings: &[Reading]) {
        let (cpu, layout) = (self.cpu, self.layout);
        let mut by_hidden = [(); HIDDEN_ROWS].map(|()| vec![ZERO; inputs.moves.len()]);
        for reading in readings {
            cpu.run(
                #[inline(always)]
                || self.head(pass, reading, &mut by_hidden),
            );
        }
        let (mut by_normed, mut by_moves) = (vec![ZERO; inputs.moves.len()], vec![ZERO; inputs.moves.len()]);
        for (matrix, by_hidden) in layout.head.into_iter().zip(&by_hidden) {
            self.product(matrix, &pass.moves.rows, by_hidden, &mut by_normed);
        }
        self.norm(&pass.moves, &by_normed, &mut by_moves);

        let (mut by_normed, mut by_men) = (vec![ZERO; inputs.men.len()], vec![ZERO; inputs.men.len()]);
        for (layer, trace) in layout.moves.iter().zip(&pass.move_traces).rev() {
            self.layer(layer, trace, &mut by_moves, Some((&pass.men.rows, &mut by_normed)), &inputs.move_relations);
        }
        let mut by_shared = ZERO;
        for ((picks, &mover), slope) in inputs.moves.iter().zip(&inputs.movers).zip(&by_moves) {
            self.embedding(picks, slope);
            add_row(&mut by_shared, slope);
            add_row(&mut by_normed[mover], slope);
        }
        self.embedding(&inputs.shared, &by_shared);
        self.norm(&pass.men, &by_normed, &mut by_men);
        for (layer, trace) in layout.men.iter().zip(&pass.man_traces).rev() {
            self.layer(layer, trace, &mut by_men, None, &inputs.man_relations);
        }
        for (picks, slope) in inputs.men.iter().zip(&by_men) {
            self.embedding(picks, slope);
        }
    }

    #[inline(always)]
    fn head(&mut self, pass: &Pass, reading: &Reading, by_hidden: &mut [Vec<Row>; HIDDEN_ROWS]) {
        let mut by_taste = Taste::default();
        for (part, [by_shift, by_gain]) in by_taste.iter_mut().enumerate() {
            let [shift, gain] = &reading.taste[part];
            for ((hidden, by_hidden), &slope) in pass.hidden[part].iter().zip(&mut by_hidden[part]).zip(&reading.slopes)
            {
                for at in 0..EIGHTS {
                    let active = (hidden[at] + shift[at]).max(Eight::ZERO);
                    let through =
                        (gain[at] * slope).zip(active, |slope, active| if active > 0.0 { slope } else { 0.0 });
                    by_gain[at] += active * slope;
                    by_shift[at] += through;
                    by_hidden[at] += through;
                }
            }
        }
        for &(part, amount) in &reading.standing.parts {
            let rows = &mut self.gradient[self.layout.tastes.start + part * TASTE_ROWS..];
            for (sum, slope) in rows.iter_mut().zip(by_taste.as_flattened()) {
                add_scaled(self.cpu, sum, Eight::splat(amount), slope);
            }
        }
    }

    fn embedding(&mut self, picks: &Picks, slope: &Row) {
        self.cpu.run(
            #[inline(always)]
            || {
                let slope = *slope;
                for &row in &picks.rows {
                    add_row(&mut self.gradient[usize::from(row)], &slope);
                }
            },
        );
    }

    fn product(&mut self, matrix: usize, inputs: &[Row], by_outputs: &[Row], by_inputs: &mut [Row]) {
        multiply_transposed(self.cpu, &mut self.gradient[matrix..], inputs, by_outputs);
        multiply(self.cpu, by_inputs, by_outputs, &self.transposed[matrix - self.layout.matrices.start..]);
    }

    fn norm(&self, normed: &Normed, by_normed: &[Row], by_inputs: &mut [Row]) {
        self.cpu.run(
            #[inline(always)]
            || {
                for (((row, &scale), slope), sum) in
                    normed.rows.iter().zip(&normed.scales).zip(by_normed).zip(by_inputs)
                {
                    let along = dots(self.cpu, row, slope).sum() / WIDTH as f32;
                    add_scaled(self.cpu, sum, Eight::splat(scale), slope);
                    add_scaled(self.cpu, sum, Eight::splat(-along * scale), row);
                }
            },
        );
    }

    /// Turns the slope by the layer's output into that by its input. `men` come with the slope by them.
    fn layer(
        &mut self,
        layer: &Layer,
        trace: &Trace,
        by_tokens: &mut [Row],
        men: Option<(&[Row], &mut [Row])>,
        relations: &[[u16; 2]],
    ) {
        let (cpu, blank) = (self.cpu, |like: &[Row]| vec![ZERO; like.len()]);
        let mut by_feeding = blank(by_tokens);
        for (part, [hidden, squared]) in trace.hidden.iter().enumerate() {
            let mut by_hidden = blank(hidden);
            self.product(layer.down[part], squared, by_tokens, &mut by_hidden);
            let by_bias = &mut self.gradient[layer.biases[part]];
            cpu.run(
                #[inline(always)]
                || {
                    for (slope, hidden) in by_hidden.iter_mut().zip(hidden) {
                        for at in 0..EIGHTS {
                            slope[at] = slope[at] * (hidden[at] + hidden[at]);
                        }
                        add_row(by_bias, slope);
                    }
                },
            );
            self.product(layer.up[part], &trace.feeding.rows, &by_hidden, &mut by_feeding);
        }
        self.norm(&trace.feeding, &by_feeding, by_tokens);

        let (mut by_gathered, mut by_asking) = (blank(by_tokens), blank(by_tokens));
        self.product(layer.merge, &trace.gathered, by_tokens, &mut by_gathered);
        let [by_queries, by_keys, by_values] = cpu.run(
            #[inline(always)]
            || self.attention(layer, trace, &by_gathered, relations),
        );
        self.product(layer.query, &trace.asking.rows, &by_queries, &mut by_asking);
        let (men, by_men) = men.map_or((&trace.asking.rows[..], &mut by_asking[..]), |(men, by_men)| (men, by_men));
        self.product(layer.key, men, &by_keys, by_men);
        self.product(layer.value, men, &by_values, by_men);
        self.norm(&trace.asking, &by_asking, by_tokens);
    }

    #[inline(always)]
    fn attention(
        &mut self,
        layer: &Layer,
        trace: &Trace,
        by_gathered: &[Row],
        relations: &[[u16; 2]],
    ) -> [Vec<Row>; 3] {
        let (cpu, men, slot) = (self.cpu, trace.keys.len(), layer.relations.1 % EIGHTS);
        let (by_biases, mut by_scores) = (&mut self.gradient[layer.relations.0..], trace.attention.clone());
        let [mut by_queries, mut by_keys, mut by_values] = [by_gathered.len(), men, men].map(|count| vec![ZERO; count]);
        for (token, (scores, relations)) in by_scores.chunks_mut(men).zip(relations.chunks(men)).enumerate() {
            let (slope, mut by_query) = (by_gathered[token], ZERO);
            let mean = dots(cpu, &slope, &trace.gathered[token]);
            for ((score, value), &[place, tactics]) in scores.iter_mut().zip(&trace.values).zip(relations) {
                let by_score = *score * (dots(cpu, &slope, value) - mean);
                by_biases[usize::from(place)][slot] += by_score;
                by_biases[usize::from(tactics)][slot] += by_score;
                *score = by_score * SCORE_SCALE;
            }
            for (&by_score, key) in scores.iter().zip(&trace.keys) {
                add_scaled(cpu, &mut by_query, by_score, key);
            }
            by_queries[token] = by_query;
        }
        for (sums, factors, rows) in
            [(&mut by_keys, &by_scores, &trace.queries[..]), (&mut by_values, &trace.attention, by_gathered)]
        {
            for (man, total) in sums.iter_mut().enumerate() {
                let mut sum = ZERO;
                for (token, row) in rows.iter().enumerate() {
                    add_scaled(cpu, &mut sum, factors[token * men + man], row);
                }
                *total = sum;
            }
        }
        [by_queries, by_keys, by_values]
    }
}

/// Each of the square matrices that the rows make up.
pub fn transpose(rows: &[Row]) -> Vec<Row> {
    let turned = |matrix: &[Row], column: usize| -> Row {
        std::array::from_fn(|at| Eight(std::array::from_fn(|lane| matrix[8 * at + lane][column / 8].0[column % 8])))
    };
    rows.chunks(WIDTH).flat_map(|matrix| (0..WIDTH).map(move |column| turned(matrix, column))).collect()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use zeitnot_cpu::Portable;
    use zeitnot_people::policy::{Policy, logits};
    use zeitnot_people::{Pool, Scout, Situation, Speed, glance};
    use zeitnot_rules::{Game, Position, Variant};

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_that_small_steps_show_in_every_kind_of_weight() {
        let (mut rng, mut game) =
            (rand_chacha::ChaCha8Rng::seed_from_u64(1), Game::new(Position::start(Variant::Chess)));
        (0..9).for_each(|ply| game.play(game.position().legal_moves()[2 * ply]));
        let inputs = Inputs::new(&game, &glance(&mut Scout::default(), &game), 0..3);
        let layout = Layout::new([1, 2]);
        let mut policy = Policy { weights: vec![ZERO; layout.matrices.end], layout };
        bytemuck::must_cast_slice_mut(&mut policy.weights).fill_with(|| rng.random_range(-0.15..0.15_f32));
        let (standing, slopes) =
            (Situation::among(Pool::Fide, Speed::Rapid, 1800).standing(5, false), vec![1.0, -0.5, 0.25]);
        let loss = |policy: &Policy| -> f32 {
            let logits = logits(Portable, &policy.pass(Portable, &inputs).hidden, &policy.taste(Portable, &standing));
            logits.iter().zip(&slopes).map(|(logit, slope)| logit * slope).sum()
        };
        let (layout, mut gradient) = (&policy.layout, vec![ZERO; policy.weights.len()]);
        let reading =
            Reading { standing: standing.clone(), taste: policy.taste(Portable, &standing), slopes: slopes.clone() };
        let transposed = &transpose(&policy.weights[layout.matrices.clone()]);
        Backward { cpu: Portable, layout, transposed, gradient: &mut gradient }.run(
            &inputs,
            &policy.pass(Portable, &inputs),
            &[reading],
        );

        let kinds = [0..layout.relations.start, layout.relations.clone(), layout.tastes.clone(), layout.biases.clone()];
        for rows in kinds.into_iter().chain(layout.matrices.clone().step_by(WIDTH).map(|first| first..first + WIDTH)) {
            let square: f32 = gradient[rows.clone()].iter().map(|row| dots(Portable, row, row).sum()).sum();
            let stepped = |step: f32| {
                let mut moved = Policy { layout: Layout::new([1, 2]), weights: policy.weights.clone() };
                rows.clone().for_each(|row| {
                    add_scaled(Portable, &mut moved.weights[row], Eight::splat(step / square), &gradient[row])
                });
                loss(&moved)
            };
            // A longer step would switch some values on or off, and so bend the slope.
            let step = 0.001 * square.sqrt();
            let ratio = (stepped(step) - stepped(-step)) / (2.0 * step);
            assert!((ratio - 1.0).abs() < 0.05, "{rows:?}: {ratio}");
        }
    }
}
