//! The AdamW optimiser, and the loss that it lowers.

use zeitnot_engine::eval::network::CENTIPAWNS_PER_LOGIT;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.999;
/// The rate ends at this share of its first value.
const LAST_RATE_SHARE: f32 = 0.01;

/// The usual curve is flat beyond a piece or so. A second, this much wider, keeps won positions in order.
const WIDE_CURVE: f32 = 4.0;
const WIDE_WEIGHT: f32 = 0.25;

/// The squared error in expected score for a prediction in logits, and its derivative.
#[inline(always)]
pub fn loss(logit: f32, centipawns: i16) -> (f32, f32) {
    let target = f32::from(centipawns) / CENTIPAWNS_PER_LOGIT as f32;
    let on_curve = |width: f32| {
        let sigmoid = |x: f32| 1.0 / (1.0 + (-x / width).exp());
        let (predicted, error) = (sigmoid(logit), sigmoid(logit) - sigmoid(target));
        (error * error, 2.0 * error * predicted * (1.0 - predicted) / width)
    };
    let (usual, wide) = (on_curve(1.0), on_curve(WIDE_CURVE));
    (usual.0 + WIDE_WEIGHT * wide.0, usual.1 + WIDE_WEIGHT * wide.1)
}

pub struct Adam {
    mean: Vec<f32>,
    variance: Vec<f32>,
    first_rate: f32,
    decay: f32,
    step: u32,
    steps: u32,
    /// The present step's rate, freed of the moments' bias, and what decay leaves of a parameter.
    stride: f32,
    shrink: f32,
}

impl Adam {
    /// The rate falls along a cosine over `steps`.
    pub fn new(parameters: usize, first_rate: f32, decay: f32, steps: usize) -> Adam {
        Adam {
            mean: vec![0.0; parameters],
            variance: vec![0.0; parameters],
            first_rate,
            decay,
            step: 0,
            steps: steps as u32,
            stride: 0.0,
            shrink: 1.0,
        }
    }

    /// Moves the parameters, keeps them within `most` either way, and zeroes the gradient. Its scale does not matter.
    #[inline(always)]
    pub fn step(&mut self, parameters: &mut [f32], gradient: &mut [f32], most: f32) {
        self.begin_step();
        self.apply(0, parameters, gradient, most);
    }

    pub fn begin_step(&mut self) {
        let cosine = 0.5 + 0.5 * (std::f32::consts::PI * self.step as f32 / self.steps as f32).cos();
        let rate = self.first_rate * (LAST_RATE_SHARE + (1.0 - LAST_RATE_SHARE) * cosine);
        self.step += 1;
        let unbias = |momentum: f32| 1.0 - momentum.powf(self.step as f32);
        self.stride = rate * unbias(VARIANCE_MOMENTUM).sqrt() / unbias(MOMENTUM);
        self.shrink = 1.0 - rate * self.decay;
    }

    /// The step that was last begun, for the parameters from `first` on.
    #[inline(always)]
    pub fn apply(&mut self, first: usize, parameters: &mut [f32], gradient: &mut [f32], most: f32) {
        let (stride, shrink, range) = (self.stride, self.shrink, first..first + parameters.len());
        let moments = self.mean[range.clone()].iter_mut().zip(&mut self.variance[range]);
        for ((parameter, slope), (mean, variance)) in parameters.iter_mut().zip(gradient).zip(moments) {
            // The moments of an input that is never seen would decay into denormals, which are slow.
            let slope = std::mem::take(slope) + 1e-15;
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope;
            *variance = VARIANCE_MOMENTUM * *variance + (1.0 - VARIANCE_MOMENTUM) * slope * slope;
            *parameter = (*parameter * shrink - stride * *mean / (variance.sqrt() + 1e-6)).clamp(-most, most);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn descending_the_loss_reaches_the_label() {
        let (mut logit, mut adam) = ([0.0], Adam::new(1, 0.05, 0.0, 1000));
        for _ in 0..1000 {
            let mut gradient = [loss(logit[0], 286).1];
            adam.step(&mut logit, &mut gradient, 10.0);
        }
        assert!((logit[0] - 2.0).abs() < 0.01, "{logit:?}");
    }
}
