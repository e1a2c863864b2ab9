//! Reads one of Maia's networks, which are kept in Leela Chess Zero's format.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use prost::Message;

#[derive(Message)]
struct Net {
    #[prost(message, required, tag = "10")]
    weights: Weights,
}

#[derive(Message)]
pub struct Weights {
    #[prost(message, required, tag = "1")]
    pub first: Convolution,
    #[prost(message, repeated, tag = "2")]
    pub blocks: Vec<Block>,
    #[prost(message, required, tag = "11")]
    pub head: Convolution,
    #[prost(message, required, tag = "3")]
    pub last: Convolution,
}

#[derive(Message)]
pub struct Block {
    #[prost(message, required, tag = "1")]
    pub one: Convolution,
    #[prost(message, required, tag = "2")]
    pub two: Convolution,
    #[prost(message, required, tag = "3")]
    pub excitation: Excitation,
}

#[derive(Message)]
pub struct Excitation {
    #[prost(message, required, tag = "1")]
    pub squeeze: Layer,
    #[prost(message, required, tag = "2")]
    pub squeeze_biases: Layer,
    #[prost(message, required, tag = "3")]
    pub spread: Layer,
    #[prost(message, required, tag = "4")]
    pub spread_biases: Layer,
}

#[derive(Message)]
pub struct Convolution {
    #[prost(message, required, tag = "1")]
    weights: Layer,
    #[prost(message, required, tag = "2")]
    biases: Layer,
    #[prost(message, required, tag = "3")]
    means: Layer,
    #[prost(message, required, tag = "4")]
    variances: Layer,
    #[prost(message, required, tag = "5")]
    gammas: Layer,
    #[prost(message, required, tag = "6")]
    betas: Layer,
}

#[derive(Message)]
pub struct Layer {
    #[prost(float, tag = "1")]
    low: f32,
    #[prost(float, tag = "2")]
    high: f32,
    #[prost(bytes, tag = "3")]
    steps: Vec<u8>,
}

pub fn read(path: &Path) -> Result<Weights> {
    let decode = || {
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(std::fs::File::open(path)?).read_to_end(&mut bytes)?;
        anyhow::Ok(Net::decode(&bytes[..])?.weights)
    };
    decode().with_context(|| format!("cannot read {}", path.display()))
}

impl Layer {
    pub fn values(&self) -> Vec<f32> {
        let value = |&step| self.low + (self.high - self.low) * f32::from(u16::from_le_bytes(step)) / 65_535.0;
        self.steps.as_chunks().0.iter().map(value).collect()
    }
}

impl Convolution {
    /// For each output, a 3 by 3 kernel for each input and a bias, with the batch normalisation folded in.
    pub fn outputs(&self) -> Vec<(Vec<[f32; 9]>, f32)> {
        let [weights, biases, means, variances, gammas, betas] =
            [&self.weights, &self.biases, &self.means, &self.variances, &self.gammas, &self.betas].map(Layer::values);
        let kernels = weights.as_chunks::<9>().0;
        let output = |(index, kernels): (usize, &[[f32; 9]])| {
            let (mut scale, mut bias) = (1.0, biases.get(index).copied().unwrap_or(0.0));
            if !means.is_empty() {
                scale = gammas[index] / (variances[index] + 1e-5).sqrt();
                bias = (bias - means[index]) * scale + betas[index];
            }
            (kernels.iter().map(|kernel| kernel.map(|weight| weight * scale)).collect(), bias)
        };
        kernels.chunks(kernels.len() / means.len().max(biases.len()).max(1)).enumerate().map(output).collect()
    }
}
