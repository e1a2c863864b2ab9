//! Finding and running the programs that a task needs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use zeitnot_players::Player;

pub const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Makes a release build of `zeitnot`.
pub fn build() -> Result<PathBuf> {
    build_for(None)
}

/// The same for another system, if one is named.
pub fn build_for(target: Option<&str>) -> Result<PathBuf> {
    let mut command = cargo();
    command.args(["build", "--release", "--locked", "--package=zeitnot", "--message-format=json-render-diagnostics"]);
    let messages = output(command.args(target.map(|target| format!("--target={target}"))))?;
    let program = |line: &str| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into());
    messages.lines().rev().find_map(program).context("cargo has built no program")
}

pub fn cargo() -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(WORKSPACE);
    command
}

/// A full path, since the programs work in another directory.
pub fn locate(program: &Path) -> Result<PathBuf> {
    let found = Player::named(program.to_owned()).program();
    found.with_context(|| format!("{} is missing", program.display()))
}

/// What a command that must succeed prints.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Made-up openings, as EPD.
pub fn write_openings(zeitnot: &Path, count: u32, file: &Path) -> Result<()> {
    let lines = output(Command::new(zeitnot).arg(format!("genfens {count} seed 1 book None")))?;
    Ok(std::fs::write(file, lines.replace("info string genfens ", ""))?)
}

pub fn json(command: &mut Command) -> Result<Value> {
    Ok(serde_json::from_str(&output(command)?)?)
}
