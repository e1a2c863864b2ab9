//! `cargo xtask calibrate`: measures the calibration that `zeitnot armageddon` ships.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::programs::{build, locate};

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../armageddon/calibration.json");

/// Measure the shipped calibration again, as any change to the engine's play requires
#[derive(clap::Args)]
pub struct Args {
    /// The games of the 2017 World Blitz, with ratings
    players: PathBuf,
    /// A release build of Zeitnot [default: built by cargo]
    #[arg(long, value_name = "PATH")]
    zeitnot: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let program = args.zeitnot.as_deref().map_or_else(build, locate)?;
    let zeitnot = |arguments: &[&OsStr]| output(&program, arguments);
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

fn output(program: &Path, arguments: &[&OsStr]) -> Result<String> {
    let output = Command::new(program).args(arguments).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "zeitnot failed");
    Ok(String::from_utf8(output.stdout)?)
}
