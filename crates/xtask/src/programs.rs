//! Finding the programs that a benchmark runs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

/// Makes a release build of `zeitnot`.
pub fn build() -> anyhow::Result<PathBuf> {
    let status = Command::new(env!("CARGO")).args(["build", "--release", "--package", "zeitnot"]).status()?;
    ensure!(status.success(), "zeitnot did not build");
    Ok(std::env::current_exe()?.with_file_name("zeitnot"))
}

/// A full path, since the programs work in another directory.
pub fn locate(program: &Path) -> anyhow::Result<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut places = [program.to_owned()].into_iter().chain(std::env::split_paths(&path).map(|dir| dir.join(program)));
    let found = places.find(|place| place.is_file()).with_context(|| format!("{} is missing", program.display()))?;
    Ok(std::path::absolute(found)?)
}
