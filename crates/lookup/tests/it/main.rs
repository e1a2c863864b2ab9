//! Books and tables, through the public API.

mod polyglot;
mod syzygy;

use std::path::PathBuf;

use zeitnot_rules::{Fen, Position, Variant};

fn position(fen: &str) -> Position {
    fen.parse::<Fen>().unwrap().to_position(Variant::Chess).unwrap().0
}

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("ZEITNOT_CORPUS").expect("ZEITNOT_CORPUS names the data folder")).join(path)
}
