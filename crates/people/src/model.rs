//! The model: one network for the move and one for its time, and the file that holds both.

use std::sync::LazyLock;

use rand::Rng;

use crate::features::{self, MOVE_ROWS, TIME_BANDS, TIME_ROWS};
use crate::network::Network;
use crate::{Glance, Scene};

/// With the format's version at its end.
const HEADER: &[u8] = b"ZNPEOPLE\0\x01";
/// A band of time is this wide in ln(1 + seconds).
const BAND: f32 = 0.25;

pub struct Model {
    moves: Network,
    times: Network,
}

/// The chance of each band of time.
pub struct ThinkingTime(Vec<f32>);

impl ThinkingTime {
    /// The seconds within which that share of people would move.
    pub fn quantile(&self, share: f32) -> f32 {
        let mut left = share;
        let bands = self.0.iter().map(|&chance| {
            let part = (left / chance.max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
            left -= chance;
            part
        });
        (BAND * bands.sum::<f32>()).exp_m1()
    }
}

impl Model {
    pub fn shipped() -> &'static Model {
        static SHIPPED: LazyLock<Model> = LazyLock::new(|| {
            Model::from_bytes(include_bytes!("../weights/people.znppl")).expect("the shipped model is sound")
        });
        &SHIPPED
    }

    pub fn untrained(rng: &mut impl Rng) -> Model {
        Model { moves: Network::random(MOVE_ROWS, rng), times: Network::random(TIME_ROWS, rng) }
    }

    fn from_bytes(bytes: &[u8]) -> Option<Model> {
        let mut bytes = bytes.strip_prefix(HEADER)?;
        let model =
            Model { moves: Network::read(MOVE_ROWS, &mut bytes)?, times: Network::read(TIME_ROWS, &mut bytes)? };
        bytes.is_empty().then_some(model)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        [&self.moves, &self.times].into_iter().for_each(|network| network.write(&mut bytes));
        bytes
    }

    /// The chance of each legal move, in their order.
    pub fn chances(&self, scene: &Scene, glances: &[Glance]) -> Vec<f32> {
        self.moves.chances(&features::moves(scene, glances))
    }

    /// None without a clock. `chances` are those of the moves.
    pub fn thinking_time(&self, scene: &Scene, glances: &[Glance], chances: &[f32]) -> Option<ThinkingTime> {
        scene.situation.clocks.map(|_| ThinkingTime(self.times.chances(&features::times(scene, glances, chances))))
    }

    /// Learns from the move that was `chosen` and the seconds that it took. Gives the moves' chances from before.
    pub fn learn(
        &mut self,
        scene: &Scene,
        glances: &[Glance],
        chosen: usize,
        seconds: Option<f32>,
        rate: f32,
    ) -> Vec<f32> {
        let chances = self.moves.learn(&features::moves(scene, glances), chosen, rate);
        if let Some(seconds) = seconds {
            let band = ((seconds.ln_1p() / BAND) as usize).min(TIME_BANDS - 1);
            self.times.learn(&features::times(scene, glances, &chances), band, rate);
        }
        chances
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantile_lies_evenly_within_its_band() {
        let time = ThinkingTime(vec![0.25, 0.0, 0.5, 0.25]);
        for (share, bands) in [(0.0, 0.0), (0.125, 0.5), (0.5, 2.5), (1.0, 4.0)] {
            assert!((time.quantile(share).ln_1p() - bands * BAND).abs() < 1e-6, "{share}");
        }
    }
}
