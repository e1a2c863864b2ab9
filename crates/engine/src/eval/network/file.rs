//! The network's file: a header, the rows of weights and the output's biases, all little-endian.

use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use zeitnot_rules::Variant;

use super::{BUCKETS, MOST_OUTPUT_WEIGHT, MOST_WIDTH, Network, OUTPUT_WEIGHTS, ROWS};

const MAGIC: &[u8; 6] = b"ZNNET\0";
const VERSION: u16 = 2;

/// After the magic come the version and the hidden layer's width.
fn file_bytes(width: usize) -> usize {
    MAGIC.len() + 4 + 2 * width * ROWS + 4 * BUCKETS
}

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("this is not a Zeitnot network")]
    NotANetwork,
    #[error("the network has format version {0}, and this program reads version {VERSION}")]
    Version(u16),
    #[error("the network is {0} wide, and this program runs networks from 1 to {MOST_WIDTH} wide")]
    Width(u16),
    #[error("the file is cut short or too long; it should have {0} bytes")]
    Length(usize),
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
        std::fs::File::open(path)?.take(file_bytes(MOST_WIDTH) as u64 + 1).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let (header, body) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk::<4>).ok_or(NetworkError::NotANetwork)?;
        let (version, width) = (u16::from_le_bytes([header[0], header[1]]), u16::from_le_bytes([header[2], header[3]]));
        let width = match usize::from(width) {
            _ if version != VERSION => return Err(NetworkError::Version(version)),
            width @ 1..=MOST_WIDTH if bytes.len() == file_bytes(width) => width,
            width @ 1..=MOST_WIDTH => return Err(NetworkError::Length(file_bytes(width))),
            _ => return Err(NetworkError::Width(width)),
        };
        let (weights, biases) = body.split_at(2 * width * ROWS);
        let (weights, biases) = (weights.as_chunks().0, biases.as_chunks().0);
        let biases = std::array::from_fn(|bucket| i32::from_le_bytes(biases[bucket]));
        let network = Network::new(width, |row, at| i16::from_le_bytes(weights[row * width + at]), biases);
        if (OUTPUT_WEIGHTS..ROWS)
            .flat_map(|row| network.weights(row))
            .any(|weight| weight.unsigned_abs() > MOST_OUTPUT_WEIGHT.unsigned_abs())
        {
            return Err(NetworkError::WeightTooLarge);
        }
        Ok(network)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &(self.width as u16).to_le_bytes()].concat();
        bytes.extend((0..ROWS).flat_map(|row| self.weights(row)).flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(self.output_biases.into_iter().flat_map(i32::to_le_bytes));
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_file_is_refused_with_its_cause() {
        let network = Network::embedded().clone();
        let bytes = network.to_bytes();
        assert_eq!(Network::from_bytes(&bytes).unwrap(), network);
        assert!(matches!(Network::from_bytes(&bytes[..999]), Err(NetworkError::Length(_))));
        for header in [b"ZNNET\0\x02\0\0\0", b"ZNNET\0\x02\0\x01\x08"] {
            assert!(matches!(Network::from_bytes(header), Err(NetworkError::Width(0 | 2049))));
        }
        assert!(matches!(Network::from_bytes(b"PK"), Err(NetworkError::NotANetwork)));
        let network = Network::new(9, |row, at| if (row, at) == (ROWS - 3, 5) { i16::MIN } else { 0 }, [0; BUCKETS]);
        assert!(matches!(Network::from_bytes(&network.to_bytes()), Err(NetworkError::WeightTooLarge)));
    }
}
