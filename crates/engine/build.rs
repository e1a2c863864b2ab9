//! Picks the network to embed, and signs all that decides the engine's moves.

use std::{env, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=ZEITNOT_EVALFILE");
    let folder = env::var("CARGO_MANIFEST_DIR").expect("cargo names the crate's folder");
    let chosen = env::var("ZEITNOT_EVALFILE").ok().filter(|path| !path.is_empty());
    let network = chosen.unwrap_or(format!("{folder}/weights/network.znnet"));
    println!("cargo::rustc-env=ZEITNOT_NETWORK={network}");

    zeitnot_signature::emit(&["src", "personalities", "weights", &network])
}
