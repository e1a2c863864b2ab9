//! `-autosaveinterval` and `-config`: fastchess's way to resume, which here is a file that points to a journal.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};

use super::flag::{Flag, boolean, text, unknown_key, whole};
use super::{fastchess_config, plan};

const FORMAT: u64 = 1;
const USUAL_NAME: &str = "config.json";

#[derive(Serialize, Deserialize)]
struct Config {
    zeitnot_format: u64,
    /// Each is a name and its words.
    flags: Vec<Vec<String>>,
    journal: PathBuf,
}

/// A config file that is to be written.
pub struct Save {
    path: PathBuf,
}

/// Puts the flags that `-config` stands for in its place.
pub fn expand(given: Vec<Flag>) -> anyhow::Result<(Vec<Flag>, Option<Save>)> {
    let (mut flags, mut name, mut autosave) = (Vec::new(), None, None);
    for flag in given {
        if flag.name == "-autosaveinterval" {
            autosave = Some(flag.value(whole::<u64>)? > 0);
        } else if flag.name == "-config" {
            let (mut file, mut discard, mut results) = (None, false, true);
            flag.pairs(|key, value| {
                match key {
                    "file" => file = Some(text(value)?),
                    "outname" => name = Some(text(value)?),
                    "discard" => discard = boolean(value)?,
                    "stats" => results = boolean(value)?,
                    _ => return unknown_key(key, "file outname discard stats"),
                }
                Ok(())
            })?;
            if let Some(file) = file.filter(|_| !discard) {
                flags.extend(load(&file, results)?);
            }
        } else {
            flags.push(flag);
        }
    }
    let save = (name.is_some() || autosave == Some(true)).then(|| name.as_deref().unwrap_or(USUAL_NAME).into());
    Ok((flags, save.map(|path| Save { path })))
}

fn load(file: &str, with_results: bool) -> anyhow::Result<Vec<Flag>> {
    if !Path::new(file).exists() {
        bail!("{file}: there is no such file; a match writes one if it has -autosaveinterval or -config outname=");
    }
    let json: serde_json::Value = serde_json::from_str(&plan::read_text(file.as_ref())?).context(file.to_owned())?;
    let mut flags = match json["zeitnot_format"].as_u64() {
        None => fastchess_config::flags(&json, with_results).context(file.to_owned())?,
        Some(FORMAT) => {
            let config = Config::deserialize(&json).context(file.to_owned())?;
            let saved = config.flags.iter().filter_map(|flag| flag.split_first());
            let mut flags: Vec<_> = saved.map(|(name, words)| Flag::new(name, words)).collect();
            if with_results {
                flags.push(Flag::new("--journal", [config.journal.display()]));
            } else {
                flags.retain(|flag| flag.name != fastchess_config::PRIOR_RESULTS);
            }
            flags
        }
        Some(format) => bail!("{file}: format {format} needs a newer Zeitnot; this one reads {FORMAT}"),
    };
    flags.iter_mut().for_each(|flag| flag.origin = Some(file.to_owned()));
    Ok(flags)
}

impl Save {
    pub fn write(&self, flags: &[Flag], journal: &Path) -> anyhow::Result<()> {
        let words = |flag: &Flag| [flag.name.as_str()].into_iter().chain(flag.texts()).map(String::from).collect();
        let flags = flags.iter().filter(|flag| flag.name != "--journal").map(words).collect();
        let config = Config { zeitnot_format: FORMAT, flags, journal: journal.into() };
        Ok(zeitnot_formats::replace_file(&self.path, serde_json::to_string_pretty(&config)? + "\n")?)
    }
}
