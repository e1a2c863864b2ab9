//! The network's file: a header, the rows of weights and the head, all little-endian.

use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use bytemuck::Zeroable;
use zeitnot_rules::Variant;

use super::deep::{Deep, Quad, SECOND, Tail};
use super::shallow::{MOST_WEIGHT, Shallow};
use super::{BLOCK, BUCKETS, Block, Head, MOST_WIDTH, Network, ROWS};

const MAGIC: &[u8; 6] = b"ZNNET\0";
const SHALLOW: u16 = 2;
const DEEP: u16 = 3;
/// With none larger, no sum of a tail can pass what a float holds.
const MOST_FLOAT: f32 = 1000.0;

/// After the magic come the version and the hidden layer's width.
fn file_bytes(version: u16, width: usize) -> usize {
    let for_a_bucket = if version == SHALLOW { 4 * width + 4 } else { SECOND * width + size_of::<Tail>() };
    MAGIC.len() + 4 + 2 * width * ROWS + BUCKETS * for_a_bucket
}

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("this is not a Zeitnot network")]
    NotANetwork,
    #[error("the network has format version {0}, and this program reads versions {SHALLOW} and {DEEP}")]
    Version(u16),
    #[error("the network is {0} wide, and this program runs networks from 1 to {MOST_WIDTH} wide")]
    Width(u16),
    #[error("the network is {0} wide, and one of version {DEEP} must be a multiple of {BLOCK} wide")]
    BrokenBlock(u16),
    #[error("the file is cut short or too long; it should have {0} bytes")]
    Length(usize),
    #[error("a weight after the hidden layer is too large, and would overflow")]
    WeightTooLarge,
}

impl Network {
    pub fn embedded() -> &'static Network {
        const BYTES: &[u8] = include_bytes!(env!("ZEITNOT_NETWORK"));
        static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(BYTES).expect("the network is sound"));
        &NETWORK
    }

    /// Kinglet's and Shatranj's pieces and aims are too unlike chess's for its network.
    pub fn shipped(variant: Variant) -> Option<&'static Network> {
        (variant.is_orthodox() || variant == Variant::Selftake).then(Network::embedded)
    }

    pub fn load(path: &Path) -> Result<Network, NetworkError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(file_bytes(DEEP, MOST_WIDTH) as u64 + 1).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let (header, body) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk::<4>).ok_or(NetworkError::NotANetwork)?;
        let (version, width) = (u16::from_le_bytes([header[0], header[1]]), u16::from_le_bytes([header[2], header[3]]));
        let width = match usize::from(width) {
            _ if version != SHALLOW && version != DEEP => return Err(NetworkError::Version(version)),
            whole if !(1..=MOST_WIDTH).contains(&whole) => return Err(NetworkError::Width(width)),
            whole if version == DEEP && !whole.is_multiple_of(BLOCK) => return Err(NetworkError::BrokenBlock(width)),
            width if bytes.len() == file_bytes(version, width) => width,
            width => return Err(NetworkError::Length(file_bytes(version, width))),
        };
        let (rows, head) = body.split_at(2 * width * ROWS);
        let head = match version {
            SHALLOW => Head::Shallow(read_shallow(head, width)?),
            _ => Head::Deep(head.chunks(head.len() / BUCKETS).map(read_deep).collect::<Result<_, _>>()?),
        };
        Ok(Network { width, blocks: read_rows(rows, width), head })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let version = if matches!(self.head, Head::Shallow(_)) { SHALLOW } else { DEEP };
        let mut bytes = [&MAGIC[..], &version.to_le_bytes(), &(self.width as u16).to_le_bytes()].concat();
        write_rows(&self.blocks, self.width, &mut bytes);
        match &self.head {
            Head::Shallow(head) => {
                write_rows(&head.rows, self.width, &mut bytes);
                bytes.extend(head.biases.into_iter().flat_map(i32::to_le_bytes));
            }
            Head::Deep(buckets) => {
                for Deep { quads, tail } in buckets {
                    let floats: &[f32] = bytemuck::cast_slice(std::slice::from_ref(tail));
                    bytes.extend(bytemuck::cast_slice::<Quad, u8>(quads));
                    bytes.extend(floats.iter().flat_map(|float| float.to_le_bytes()));
                }
            }
        }
        bytes
    }
}

fn read_rows(bytes: &[u8], width: usize) -> Vec<Block> {
    let block = |bytes: &[u8]| {
        let mut block = Block::zeroed();
        block.0.iter_mut().zip(bytes.as_chunks().0).for_each(|(weight, &bytes)| *weight = i16::from_le_bytes(bytes));
        block
    };
    bytes.chunks(2 * width).flat_map(|row| row.chunks(2 * BLOCK).map(block)).collect()
}

fn write_rows(blocks: &[Block], width: usize, bytes: &mut Vec<u8>) {
    for row in blocks.chunks(width.div_ceil(BLOCK)) {
        bytes.extend(row.iter().flat_map(|block| block.0).take(width).flat_map(i16::to_le_bytes));
    }
}

fn read_shallow(bytes: &[u8], width: usize) -> Result<Shallow, NetworkError> {
    let (rows, biases) = bytes.split_at(bytes.len() - 4 * BUCKETS);
    let (rows, biases) = (read_rows(rows, width), biases.as_chunks().0);
    if rows.iter().flat_map(|block| block.0).any(|weight| weight.unsigned_abs() > MOST_WEIGHT) {
        return Err(NetworkError::WeightTooLarge);
    }
    Ok(Shallow { rows, biases: std::array::from_fn(|bucket| i32::from_le_bytes(biases[bucket])) })
}

fn read_deep(bytes: &[u8]) -> Result<Deep, NetworkError> {
    let (quads, tail) = bytes.split_at(bytes.len() - size_of::<Tail>());
    let floats: Vec<f32> = tail.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    if !floats.iter().all(|float| float.abs() <= MOST_FLOAT) {
        return Err(NetworkError::WeightTooLarge);
    }
    let quads = quads.chunks(size_of::<Quad>()).map(bytemuck::pod_read_unaligned).collect();
    Ok(Deep { quads, tail: bytemuck::pod_read_unaligned(bytemuck::cast_slice(&floats)) })
}
