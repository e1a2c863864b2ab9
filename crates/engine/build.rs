//! Picks the network to embed: the shipped one, or the file that `ZEITNOT_EVALFILE` names.

use std::env;

fn main() {
    println!("cargo::rerun-if-env-changed=ZEITNOT_EVALFILE");
    let folder = env::var("CARGO_MANIFEST_DIR").expect("cargo names the crate's folder");
    let chosen = env::var("ZEITNOT_EVALFILE").ok().filter(|path| !path.is_empty());
    println!("cargo::rustc-env=ZEITNOT_NETWORK={}", chosen.unwrap_or(format!("{folder}/weights/network.znnet")));
}
