//! Learns each weight as a part that all the king's zones share, plus a part of the zone's own. A zone that is seldom
//! seen then still gains from all the data.

use std::ops::Range;

use zeitnot_engine::eval::network::{INPUTS, INPUTS_PER_ZONE, ZONES};

use crate::adam::Adam;
use crate::model::{LANES, MOST_WEIGHT, Model, ROWS};

/// The values of one slice of a model: its zones, then the rest.
const ZONE: usize = INPUTS_PER_ZONE * LANES;
const REST: Range<usize> = INPUTS * LANES..ROWS * LANES;
/// A zone's own part has less data behind it, so it is pulled towards zero this much harder.
const OWN_DECAY: f32 = 8.0;

/// Parameters, with their own optimiser.
struct Part {
    values: Vec<f32>,
    adam: Adam,
}

impl Part {
    fn new(values: Vec<f32>, rate: f32, decay: f32, steps: usize) -> Part {
        Part { adam: Adam::new(values.len(), rate, decay, steps), values }
    }

    #[inline(always)]
    fn step(&mut self, gradient: &mut [f32]) {
        self.adam.step(&mut self.values, gradient, MOST_WEIGHT);
    }
}

struct Slice {
    shared: Part,
    own: Part,
    rest: Part,
}

pub struct Factors {
    slices: Vec<Slice>,
    shared_gradient: Vec<f32>,
}

#[inline(always)]
fn add_zones(zones: &[f32], sums: &mut [f32]) {
    for zone in zones.chunks(ZONE) {
        for (sum, value) in sums.iter_mut().zip(zone) {
            *sum += value;
        }
    }
}

impl Factors {
    /// The rates are for the inputs' shared part, their own parts, and the rest.
    pub fn new(model: &mut Model, [shared_rate, own_rate, rate]: [f32; 3], decay: f32, steps: usize) -> Factors {
        let split = |slice: &[f32]| {
            let (zones, mut shared) = (&slice[..REST.start], vec![0.0; ZONE]);
            add_zones(zones, &mut shared);
            shared.iter_mut().for_each(|sum| *sum /= ZONES as f32);
            let own = zones.iter().zip(shared.iter().cycle()).map(|(value, mean)| value - mean).collect();
            Slice {
                shared: Part::new(shared, shared_rate, decay, steps),
                own: Part::new(own, own_rate, OWN_DECAY * decay, steps),
                rest: Part::new(slice[REST].to_vec(), rate, decay, steps),
            }
        };
        let slices = model.values().chunks(REST.end).map(split).collect();
        Factors { slices, shared_gradient: vec![0.0; ZONE] }
    }

    /// Moves the model against the gradient, and zeroes that.
    #[inline(always)]
    pub fn step(&mut self, model: &mut Model, gradient: &mut Model) {
        let values = model.values().chunks_mut(REST.end).zip(gradient.values().chunks_mut(REST.end));
        for (slice, (values, gradient)) in self.slices.iter_mut().zip(values) {
            add_zones(&gradient[..REST.start], &mut self.shared_gradient);
            slice.shared.step(&mut self.shared_gradient);
            slice.own.step(&mut gradient[..REST.start]);
            slice.rest.step(&mut gradient[REST]);
            for (zone, own) in values.chunks_mut(ZONE).zip(slice.own.values.chunks(ZONE)) {
                for ((value, own), shared) in zone.iter_mut().zip(own).zip(&slice.shared.values) {
                    *value = (own + shared).clamp(-MOST_WEIGHT, MOST_WEIGHT);
                }
            }
            values[REST].copy_from_slice(&slice.rest.values);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_one_zone_learns_reaches_the_others_in_part() {
        let (mut model, mut gradient) = (Model::zero(LANES), Model::zero(LANES));
        let mut factors = Factors::new(&mut model, [0.1, 0.05, 0.1], 0.0, 100);
        gradient.values()[5] = -1.0;
        factors.step(&mut model, &mut gradient);
        for (index, expected) in [(5, 0.15), (ZONE + 5, 0.1), (6, 0.0), (REST.start + 5, 0.0)] {
            assert!((model.values()[index] - expected).abs() < 1e-4, "{index}");
        }
        assert!(gradient.values().iter().all(|&slope| slope == 0.0));
    }
}
