//! `cargo xtask refit`: makes every shipped figure again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{json, to_string, to_string_pretty};
use zeitnot_armageddon::people::Surface;

use crate::armageddon::{calibrate, surface};
use crate::corpus::Corpus;
use crate::{drift, fairplay, puzzles};

pub const CRATES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const LEVEL_GAMES: f64 = 200.0;
const FEWEST_LEVEL_GAMES: u64 = 50;

/// Measure all the figures that Zeitnot ships, and write them into the source
///
/// Run it when `cargo xtask drift` fails. Every game and search is kept, so the same command resumes it.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    corpus: Corpus,
    /// Scales the games that are played, and the fair-play sample; 1 is what ships
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// Write the figures under this folder instead
    #[arg(long, value_name = "DIR", default_value = CRATES, hide_default_value = true)]
    out: PathBuf,
}

pub fn run(Args { corpus, scale, out }: Args) -> Result<()> {
    ensure!(scale >= 1.0 || out != Path::new(CRATES), "a trial at a smaller --scale must not ship; give it --out DIR");
    let readings = drift::readings()?;
    check_cache(&corpus, &readings)?;
    let level_games = ((LEVEL_GAMES * scale) as u64).max(FEWEST_LEVEL_GAMES);
    let write = |file: &str, text: String| {
        let path = out.join(file);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text + "\n"));
        written.with_context(|| path.display().to_string()).inspect(|()| eprintln!("wrote {file}"))
    };
    write("puzzles/difficulty.json", to_string_pretty(&puzzles::fit_ratings(&corpus.data.join("puzzles"))?)?)?;
    write("armageddon/calibration.json", to_string(&calibrate::masters(&corpus)?)?)?;
    write("armageddon/levels.json", to_string(&calibrate::levels(&corpus, level_games)?)?)?;
    let winners = surface::winners(&corpus, (Surface::shipped().games as f64 * scale) as u64)?;
    write(surface::FILE, to_string(&surface::measure(&corpus, &winners, scale)?)?)?;
    write(surface::WINNERS, winners.trim_end().to_owned())?;
    write(fairplay::FILE, to_string(&fairplay::baselines(&corpus, scale)?)?)?;
    // The gauges come last, so that the test of drift goes by the oldest figures that ship.
    write("xtask/drift/readings.json", to_string_pretty(&readings)?)
}

/// Journals know their engine, but not the data or the code that measures. A change to those shows here.
fn check_cache(corpus: &Corpus, readings: &BTreeMap<&str, f64>) -> Result<()> {
    let mut sums = BTreeMap::new();
    for file in corpus.file("").read_dir().with_context(|| corpus.file("").display().to_string())? {
        let file = file?;
        sums.insert(file.file_name().display().to_string(), crc32fast::hash(&fs::read(file.path())?));
    }
    let (folder, now) = (corpus.cache.path(""), json!([readings, sums]).to_string());
    let is_same = fs::read_to_string(folder.join("basis.json")).ok().is_none_or(|then| then == now);
    ensure!(is_same, "{} was measured on other games or in another way; delete it", folder.display());
    fs::create_dir_all(&folder)?;
    Ok(fs::write(folder.join("basis.json"), now)?)
}
