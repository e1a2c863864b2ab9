//! Puts the page's bundle in `OUT_DIR`: the one that a package carries, or one made with npm, or an empty one.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const BUNDLE: [&str; 2] = ["app.js", "app.css"];
const LOCK: &str = "package-lock.json";
const MANIFESTS: [&str; 3] = ["package.json", LOCK, "tsconfig.json"];

fn main() -> io::Result<()> {
    let (web, out) = (Path::new("web"), PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")));
    for input in MANIFESTS.into_iter().chain(["src"]) {
        println!("cargo::rerun-if-changed=web/{input}");
    }
    // Only `cargo package` makes that file. In a checkout, `web/dist` may be stale.
    if Path::new("Cargo.toml.orig").exists() && web.join("dist").exists() {
        return copy_folder(&web.join("dist"), &out);
    }
    // A build script may not write beside its sources.
    let work = out.join("web");
    if let Err(cause) = install(web, &work) {
        println!("cargo::warning=`zeitnot gui` is left out, as {cause}");
        println!("cargo::rustc-env=ZEITNOT_NO_PAGE={cause}");
        println!("cargo::rerun-if-env-changed=PATH");
        return BUNDLE.into_iter().try_for_each(|name| fs::write(out.join(name), ""));
    }
    let _ = fs::remove_dir_all(work.join("src"));
    copy_folder(&web.join("src"), &work.join("src"))?;
    npm(&work, &["run", "build"]).map_err(io::Error::other)?;
    copy_folder(&work.join("dist"), &out)
}

fn install(web: &Path, work: &Path) -> Result<(), String> {
    // What an earlier build installed is no sign that npm is still there.
    npm(Path::new("."), &["--version"])?;
    let (installed, lock) = (work.join("installed-lock.json"), fs::read(web.join(LOCK)).ok());
    let copy_manifests = || {
        fs::create_dir_all(work)?;
        MANIFESTS.into_iter().try_for_each(|name| fs::copy(web.join(name), work.join(name)).map(drop))
    };
    copy_manifests().map_err(|error| format!("its sources could not be copied: {error}"))?;
    if fs::read(&installed).ok() != lock {
        npm(work, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"])?;
        fs::copy(web.join(LOCK), installed).map_err(|error| error.to_string())?;
    }
    Ok(())
}

fn npm(folder: &Path, args: &[&str]) -> Result<(), String> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    match Command::new(program).args(args).current_dir(folder).stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(format!("`npm {}` failed", args[0])),
        Err(_) => Err("npm was not found".to_owned()),
    }
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
