//! Signs all that decides a player's moves, for build scripts. Internal to Zeitnot: its API may change in any release.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Gives the crate that is being built the variable `ZEITNOT_SIGNATURE`, made from those files and folders.
pub fn emit(paths: &[&str]) -> io::Result<()> {
    let mut signature = blake3::Hasher::new();
    for path in paths {
        println!("cargo::rerun-if-changed={path}");
        sign(Path::new(path), &mut signature)?;
    }
    println!("cargo::rustc-env=ZEITNOT_SIGNATURE={}", signature.finalize());
    Ok(())
}

/// Comments, tests, spacing and line ends change no move, so they are left out.
fn sign(path: &Path, signature: &mut blake3::Hasher) -> io::Result<()> {
    if path.is_dir() {
        let mut paths = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>()?;
        paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
        paths.sort();
        return paths.iter().try_for_each(|path| sign(path, signature));
    }
    match String::from_utf8(fs::read(path)?) {
        Ok(text) => {
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            for word in lines.filter(|line| !line.trim_start().starts_with("//")).flat_map(str::split_whitespace) {
                signature.update(word.as_bytes());
            }
        }
        Err(binary) => drop(signature.update(binary.as_bytes())),
    }
    Ok(())
}
