//! `cargo xtask dist`: a tarball and a Debian package, or a zip for Windows. They need neither Rust nor Node.

mod credits;
mod debian;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::programs::{WORKSPACE, build_for, locate, output};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "share/bash-completion/completions/zeitnot"),
    ("zsh", "share/zsh/vendor-completions/_zeitnot"),
    ("fish", "share/fish/vendor_completions.d/zeitnot.fish"),
];

/// Build a zip for Windows, or else a tarball and, where there is dpkg-deb, a Debian package
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The program to pack [default: a release build]
    #[arg(long, value_name = "PATH")]
    zeitnot: Option<PathBuf>,
    /// Build for another system, such as x86_64-pc-windows-gnu. Cargo's variable for its runner must be set
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// [default: dist in cargo's target folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// The program to pack, which may be for another system.
struct Program {
    path: PathBuf,
    target: String,
}

impl Program {
    fn find(args: &Args) -> Result<Program> {
        let host = || output(Command::new("rustc").args(["--print", "host-tuple"])).map(|it| it.trim().to_owned());
        let target = args.target.clone().map_or_else(host, Ok)?;
        let path = args.zeitnot.as_deref().map_or_else(|| build_for(args.target.as_deref()), locate)?;
        Ok(Program { path, target })
    }

    fn command(&self) -> Command {
        let runner = std::env::var(format!("CARGO_TARGET_{}_RUNNER", self.target.to_uppercase().replace('-', "_")));
        let mut words = runner.iter().flat_map(|runner| runner.split_whitespace().map(Path::new)).chain([&*self.path]);
        let mut command = Command::new(words.next().expect("the program is among them"));
        command.args(words);
        command
    }

    fn require_page(&self) -> Result<()> {
        // It refuses a file as its folder only after it has found its page.
        let refusal = self.command().args(["gui", "--no-open", "--data"]).arg(&self.path).output()?.stderr;
        let refusal = String::from_utf8_lossy(&refusal);
        ensure!(refusal.contains("cannot keep a library"), "the program cannot show the app: {refusal}");
        Ok(())
    }
}

pub fn run(args: Args) -> Result<()> {
    let zeitnot = Program::find(&args)?;
    zeitnot.require_page()?;
    let out = std::path::absolute(
        args.out.map_or_else(|| std::env::current_exe().map(|it| it.with_file_name("../dist")), Ok)?,
    )?;
    fs::create_dir_all(&out).with_context(|| out.display().to_string())?;
    let (out, scratch) = (out.canonicalize()?, tempfile::tempdir()?);

    let (processor, rest) = zeitnot.target.split_once('-').context("a target is written as x86_64-pc-windows-gnu")?;
    let system = rest.split('-').nth(1).unwrap_or(rest).replace("darwin", "macos");
    let name = format!("zeitnot-{VERSION}-{processor}-{system}");
    if system == "windows" {
        let zip = out.join(format!("{name}.zip"));
        write_zip(&zeitnot, &zip)?;
        println!("{}", zip.display());
        return Ok(());
    }
    let (tree, tarball) = (scratch.path().join(&name), out.join(format!("{name}.tar.gz")));
    lay_out(&zeitnot, &tree)?;
    output(Command::new("tar").arg("-czf").arg(&tarball).arg("-C").arg(scratch.path()).arg(&name))?;
    println!("{}", tarball.display());
    match locate(Path::new("dpkg-deb")) {
        Ok(_) if args.target.is_some() => eprintln!("SKIPPED: the Debian package, which is made only for this machine"),
        Ok(_) => println!("{}", debian::package(&tree, &scratch.path().join("debian"), &out)?.display()),
        Err(error) => eprintln!("SKIPPED: the Debian package, as {error}"),
    }
    Ok(())
}

/// The manual and the licences, each with its name.
fn documents(target: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let mut found = vec![("copyright".to_owned(), credits::text(target)?.into_bytes())];
    let mut waiting = ["README.md", "ARCHITECTURE.md", "CHANGELOG.md", "LICENSE", "docs"].map(String::from).to_vec();
    while let Some(name) = waiting.pop() {
        let path = Path::new(WORKSPACE).join(&name);
        if path.is_file() {
            found.push((name, fs::read(path)?));
            continue;
        }
        for entry in path.read_dir()? {
            waiting.push(format!("{name}/{}", entry?.file_name().display()));
        }
    }
    Ok(found)
}

/// With no folder around it all, since Windows makes one when it unpacks.
fn write_zip(zeitnot: &Program, path: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(File::create(path).with_context(|| path.display().to_string())?);
    for (name, content) in
        [("zeitnot.exe".into(), fs::read(&zeitnot.path)?)].into_iter().chain(documents(&zeitnot.target)?)
    {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&content)?;
    }
    Ok(zip.finish().map(drop)?)
}

/// As under `/usr` or `~/.local`.
fn lay_out(zeitnot: &Program, tree: &Path) -> Result<()> {
    let place = |name: &str| {
        let path = tree.join(name);
        fs::create_dir_all(path.parent().unwrap_or(tree)).map(|()| path)
    };
    fs::copy(&zeitnot.path, place("bin/zeitnot")?)?;
    output(zeitnot.command().args(["man", "--out"]).arg(tree.join("share/man/man1")))?;
    for (shell, name) in COMPLETIONS {
        fs::write(place(name)?, output(zeitnot.command().args(["completions", shell]))?)?;
    }
    for (name, content) in documents(&zeitnot.target)? {
        fs::write(place(&format!("share/doc/zeitnot/{name}"))?, content)?;
    }
    Ok(())
}
