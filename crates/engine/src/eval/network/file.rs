//! The network's file: a header, then the weights in the order of the fields, all little-endian.

use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use zeitnot_rules::Variant;

use super::{BUCKETS, HIDDEN, INPUTS, MOST_OUTPUT_WEIGHT, Network, Row};

const MAGIC: &[u8; 6] = b"ZNNET\0";
const VERSION: u16 = 2;
const ROWS: usize = INPUTS + 1 + 2 * BUCKETS;
/// After the magic come the version and the hidden layer's width.
const FILE_BYTES: usize = MAGIC.len() + 4 + 2 * HIDDEN * ROWS + 4 * BUCKETS;

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("this is not a Zeitnot network")]
    NotANetwork,
    #[error("the network has format version {0}, and this program reads version {VERSION}")]
    Version(u16),
    #[error("the network is {0} wide, and this program runs networks that are {HIDDEN} wide")]
    Width(u16),
    #[error("the file is cut short or too long; it should have {FILE_BYTES} bytes")]
    Length,
    #[error("an output weight is beyond {MOST_OUTPUT_WEIGHT}, and would overflow")]
    WeightTooLarge,
}

impl Network {
    /// The network for chess.
    pub fn embedded() -> &'static Network {
        static CHESS: LazyLock<Network> = LazyLock::new(|| Network::trusted(include_bytes!(env!("ZEITNOT_NETWORK"))));
        &CHESS
    }

    /// Kinglet's and Shatranj's pieces and aims are too unlike chess's for its network.
    pub fn shipped(variant: Variant) -> Option<&'static Network> {
        static SELFTAKE: LazyLock<Network> =
            LazyLock::new(|| Network::trusted(include_bytes!("../../../weights/selftake.znnet")));
        match variant {
            Variant::Selftake => Some(&SELFTAKE),
            _ => variant.is_orthodox().then(Network::embedded),
        }
    }

    fn trusted(bytes: &[u8]) -> Network {
        Network::from_bytes(bytes).expect("the shipped networks are sound")
    }

    pub fn load(path: &Path) -> Result<Network, NetworkError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let (header, body) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk::<4>).ok_or(NetworkError::NotANetwork)?;
        let (version, width) = (u16::from_le_bytes([header[0], header[1]]), u16::from_le_bytes([header[2], header[3]]));
        match () {
            () if version != VERSION => return Err(NetworkError::Version(version)),
            () if usize::from(width) != HIDDEN => return Err(NetworkError::Width(width)),
            () if bytes.len() != FILE_BYTES => return Err(NetworkError::Length),
            () => {}
        }
        let (weights, biases) = body.split_at(2 * HIDDEN * ROWS);
        let (weights, biases) = (weights.as_chunks().0, biases.as_chunks().0);
        let row = |index: usize| Row(std::array::from_fn(|at| i16::from_le_bytes(weights[index * HIDDEN + at])));
        let network = Network {
            input_weights: (0..INPUTS).map(row).collect(),
            hidden_biases: row(INPUTS),
            output_weights: std::array::from_fn(|bucket| [0, 1].map(|side| row(INPUTS + 1 + 2 * bucket + side))),
            output_biases: std::array::from_fn(|bucket| i32::from_le_bytes(biases[bucket])),
        };
        let mut outputs = network.output_weights.as_flattened().iter().flat_map(|row| row.0);
        if outputs.any(|weight| weight.unsigned_abs() > MOST_OUTPUT_WEIGHT.unsigned_abs()) {
            return Err(NetworkError::WeightTooLarge);
        }
        Ok(network)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &(HIDDEN as u16).to_le_bytes()].concat();
        let rows = self.input_weights.iter().chain([&self.hidden_biases]).chain(self.output_weights.as_flattened());
        bytes.extend(rows.flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        bytes.extend(self.output_biases.into_iter().flat_map(i32::to_le_bytes));
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_file_is_refused_with_its_cause() {
        let mut network = Network::embedded().clone();
        let bytes = network.to_bytes();
        assert_eq!(Network::from_bytes(&bytes).unwrap(), network);
        assert!(matches!(Network::from_bytes(&bytes[..999]), Err(NetworkError::Length)));
        assert!(matches!(Network::from_bytes(b"PK"), Err(NetworkError::NotANetwork)));
        network.output_weights[3][1].0[5] = i16::MIN;
        assert!(matches!(Network::from_bytes(&network.to_bytes()), Err(NetworkError::WeightTooLarge)));
    }
}
