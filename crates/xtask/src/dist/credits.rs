//! The licences of all that is built into the program, which must travel with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::programs::{WORKSPACE, cargo, json, output};

pub fn text(target: &str) -> Result<String> {
    let mut text = "Zeitnot is free software under the GPL, version 3 or later: see LICENSE.\n\
        It holds the libraries below, under their own licences.\n\nFrom npm:\n"
        .to_owned();
    let lock: Value =
        serde_json::from_slice(&fs::read(Path::new(WORKSPACE).join("crates/server/web/package-lock.json"))?)?;
    for (path, package) in lock["packages"].as_object().context("npm's lock lists no packages")? {
        let is_bundled = package["dev"] != true && !path.contains("esbuild");
        if let Some(name) = path.strip_prefix("node_modules/").filter(|_| is_bundled) {
            writeln!(text, "  {name} {} ({})", field(package, "version"), field(package, "license"))?;
        }
    }
    for (notice, crates) in notices(target)? {
        writeln!(text, "\n{}\n{}\n\n{notice}", "-".repeat(79), crates.join("\n"))?;
    }
    Ok(text)
}

fn field<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap_or_default()
}

/// Each licence's text, with the crates that have it.
fn notices(target: &str) -> Result<BTreeMap<String, Vec<String>>> {
    let tree = output(cargo().args([
        "tree",
        "--locked",
        "--package=zeitnot",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        "--target",
        target,
    ]))?;
    let linked: BTreeSet<_> = tree.lines().filter_map(|line| line.trim_end_matches(" (*)").split_once(" v")).collect();
    let metadata = json(cargo().args(["metadata", "--locked", "--format-version=1", "--filter-platform", target]))?;
    let mut notices = BTreeMap::<_, Vec<_>>::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let (name, version) = (field(package, "name"), field(package, "version"));
        if !linked.contains(&(name, version)) {
            continue;
        }
        let mut found = Vec::new();
        for entry in Path::new(field(package, "manifest_path")).with_file_name("").read_dir()? {
            let (path, starts) = (entry?.path(), ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"]);
            let file = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            if path.is_file() && starts.iter().any(|start| file.starts_with(start)) {
                found.push(String::from_utf8_lossy(&fs::read(path)?).trim().to_owned());
            }
        }
        for notice in if found.is_empty() { vec![String::new()] } else { found } {
            notices.entry(notice).or_default().push(format!("{name} {version} ({})", field(package, "license")));
        }
    }
    Ok(notices)
}
