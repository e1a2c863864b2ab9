//! `cargo xtask calibrate`: measures the calibration that `zeitnot armageddon` ships.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../armageddon/calibration.json");

/// Measure the shipped calibration again, as any change to the engine's play requires
#[derive(clap::Args)]
pub struct Args {
    /// The games of the 2017 World Blitz, with ratings
    players: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let bench = zeitnot(&["bench".as_ref()])?;
    let bench_nodes: u64 = bench.split(' ').next().unwrap_or_default().parse().context("bench gave no count")?;
    // The search that follows the calibration is not wanted, so it is made as short as can be.
    let flags =
        ["armageddon", "--json", "--precision", "100", "--min-elo", "2750", "--players-clock", "3+2", "--players"];
    let answer: Value =
        serde_json::from_str(&zeitnot(&[&flags.map(OsStr::new)[..], &[args.players.as_ref()]].concat())?)?;
    let shipped = json!({ "bench_nodes": bench_nodes, "calibration": answer["calibration"] });
    std::fs::write(SHIPPED, format!("{shipped}\n")).context(SHIPPED)
}

fn zeitnot(arguments: &[&OsStr]) -> Result<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--release", "--package", "zeitnot", "--"]).args(arguments);
    let output = cargo.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "zeitnot failed");
    Ok(String::from_utf8(output.stdout)?)
}
