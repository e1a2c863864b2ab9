//! The Debian package, made from the tree of the tarball.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::VERSION;
use crate::programs::output;

pub fn package(tree: &Path, root: &Path, out: &Path) -> Result<PathBuf> {
    fs::create_dir_all(root.join("DEBIAN"))?;
    fs::rename(tree, root.join("usr"))?;
    output(Command::new("gzip").arg("-9nr").arg(root.join("usr/share/man")))?;
    output(Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(root))?;
    let architecture = output(Command::new("dpkg").arg("--print-architecture"))?.trim().to_owned();
    let sizes = output(Command::new("du").arg("-sk").arg(root.join("usr")))?;
    let libc =
        newest_glibc(&fs::read(root.join("usr/bin/zeitnot"))?).context("the program names no version of glibc")?;
    let control = format!(
        "Package: zeitnot\nVersion: {VERSION}\nArchitecture: {architecture}\nMaintainer: The Zeitnot developers\n\
         Installed-Size: {}\nDepends: libc6 (>= 2.{libc}), libgcc-s1\nSuggests: xdg-utils\nSection: games\nPriority: optional\n\
         Description: chess workbench\n \
         A chess engine, a browser app to play and train in, a match runner, game\n analysis, and fair Armageddon clocks.\n",
        sizes.split_whitespace().next().unwrap_or_default()
    );
    fs::write(root.join("DEBIAN/control"), control)?;
    let package = out.join(format!("zeitnot_{VERSION}_{architecture}.deb"));
    output(Command::new("dpkg-deb").args(["--root-owner-group", "-Zgzip", "--build"]).arg(root).arg(&package))?;
    Ok(package)
}

/// The 34 of `GLIBC_2.34`, among the symbols' versions.
fn newest_glibc(program: &[u8]) -> Option<u32> {
    let versions =
        program.split(|&byte| byte == 0).filter_map(|name| str::from_utf8(name.strip_prefix(b"GLIBC_2.")?).ok());
    versions.filter_map(|version| version.split('.').next()?.parse().ok()).max()
}
