//! `cargo xtask dist`: a tarball and a Debian package, which need neither Rust nor Node.

mod credits;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::programs::{WORKSPACE, build, locate, output};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "share/bash-completion/completions/zeitnot"),
    ("zsh", "share/zsh/vendor-completions/_zeitnot"),
    ("fish", "share/fish/vendor_completions.d/zeitnot.fish"),
];

/// Build a tarball and, where there is dpkg-deb, a Debian package
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The program to pack [default: a release build]
    #[arg(long, value_name = "PATH")]
    zeitnot: Option<PathBuf>,
    /// [default: dist in cargo's target folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let zeitnot = args.zeitnot.as_deref().map_or_else(build, locate)?;
    let out = std::path::absolute(
        args.out.map_or_else(|| std::env::current_exe().map(|it| it.with_file_name("../dist")), Ok)?,
    )?;
    fs::create_dir_all(&out).with_context(|| out.display().to_string())?;
    let (out, scratch) = (out.canonicalize()?, tempfile::tempdir()?);

    let name = format!("zeitnot-{VERSION}-{}-{}", std::env::consts::ARCH, std::env::consts::OS);
    let (tree, tarball) = (scratch.path().join(&name), out.join(format!("{name}.tar.gz")));
    lay_out(&zeitnot, &tree)?;
    output(Command::new("tar").arg("-czf").arg(&tarball).arg("-C").arg(scratch.path()).arg(&name))?;
    println!("{}", tarball.display());
    match locate(Path::new("dpkg-deb")) {
        Ok(_) => println!("{}", debian_package(&tree, &scratch.path().join("debian"), &out)?.display()),
        Err(error) => eprintln!("SKIPPED: the Debian package, as {error}"),
    }
    Ok(())
}

/// As under `/usr` or `~/.local`.
fn lay_out(zeitnot: &Path, tree: &Path) -> Result<()> {
    let place = |name: &str| {
        let path = tree.join(name);
        fs::create_dir_all(path.parent().unwrap_or(tree)).map(|()| path)
    };
    // It refuses the missing file only after it has found its page.
    let refusal = Command::new(zeitnot).args(["gui", "--no-open", "--data"]).arg(zeitnot).output()?.stderr;
    ensure!(
        !String::from_utf8_lossy(&refusal).contains("without the browser app"),
        "the build needs Node.js for its page"
    );
    fs::copy(zeitnot, place("bin/zeitnot")?)?;
    output(Command::new(zeitnot).args(["man", "--out"]).arg(tree.join("share/man/man1")))?;
    for (shell, name) in COMPLETIONS {
        fs::write(place(name)?, output(Command::new(zeitnot).args(["completions", shell]))?)?;
    }
    let mut waiting = ["README.md", "ARCHITECTURE.md", "CHANGELOG.md", "LICENSE", "docs"].map(String::from).to_vec();
    while let Some(name) = waiting.pop() {
        let path = Path::new(WORKSPACE).join(&name);
        if path.is_file() {
            fs::copy(path, place(&format!("share/doc/zeitnot/{name}"))?)?;
            continue;
        }
        for entry in path.read_dir()? {
            waiting.push(format!("{name}/{}", entry?.file_name().display()));
        }
    }
    Ok(fs::write(place("share/doc/zeitnot/copyright")?, credits::text()?)?)
}

fn debian_package(tree: &Path, root: &Path, out: &Path) -> Result<PathBuf> {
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
