//! The engine's own files: personalities and networks.

use zeitnot_engine::eval::network::{Network, NetworkError};
use zeitnot_engine::personality::{BUILT_IN, Personality};

use crate::{Target, input};

/// The magic, the version and the width.
const NETWORK_HEADER: usize = 10;

pub const TARGET: Target = Target {
    name: "engine-files",
    run: |bytes| usize::from(read_network(bytes).or_else(|| read_personality(bytes)).is_some()),
    seeds: || {
        let networks = [b"ZNNET\0\x02\0\x09\0\x01\0", b"ZNNET\0\x03\0\x40\0\x01\0"].map(Vec::from);
        BUILT_IN
            .iter()
            .map(|&(_, text)| text)
            .filter(|text| !may_name_a_file(text))
            .map(Vec::from)
            .chain(networks)
            .collect()
    },
    dictionary: "version = |depth = |contempt = |evaluation = \"tables\"|search = \"plain\"|[pieces]|[wishes]|[tables]|\
        [openings]|white = [|king = |attack = |\"1. e4 e5\"|'''|[|]|{|}|,|nan|0x",
};

/// A network is too large to fuzz whole, so what follows its header is repeated to fill it.
fn read_network(bytes: &[u8]) -> Option<()> {
    let (header, pattern) = bytes.split_at_checked(NETWORK_HEADER).filter(|(_, pattern)| !pattern.is_empty())?;
    let Err(NetworkError::Length(length)) = Network::from_bytes(bytes) else { return None };
    let mut whole = [header, &pattern.repeat(length / pattern.len() + 1)].concat();
    whole.truncate(length);
    assert!(Network::from_bytes(&whole).ok()?.to_bytes() == whole);
    Some(())
}

/// The key `book` names a file, and TOML can spell a key with escapes.
fn may_name_a_file(text: &str) -> bool {
    ["book", "\\u", "\\U", "\\x"].iter().any(|mark| text.contains(mark))
}

fn read_personality(bytes: &[u8]) -> Option<()> {
    // Read as the engine will read it, so that no character that is dropped can hide a key.
    let text = input(bytes).read_to_string(usize::MAX).ok().filter(|text| !may_name_a_file(text))?;
    let file = tempfile::NamedTempFile::new().unwrap();
    // Nor can it pass for a compressed file, once it starts with a blank line.
    std::fs::write(&file, format!("\n{text}")).unwrap();
    Personality::find(file.path().to_str()?).ok().map(drop)
}
